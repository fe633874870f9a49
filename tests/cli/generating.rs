//! The `generate` command, and output as SVG and PDF.

use std::collections::HashSet;

use crate::support::*;
use crate::{piped, run};

#[test]
fn a_seed_gives_the_same_puzzles_as_the_library_on_any_number_of_threads() {
    let band = sudoku::logic::Band::Medium.ratings();
    let puzzles = sudoku::generator::Generator::new(9).ratings(band).puzzles().unwrap().take(200);
    let expected: Vec<String> =
        puzzles.map(|generated| generated.puzzle.givens().to_string()).collect();
    for threads in [1, 2, 8] {
        assert_eq!(
            run(&format!("generate -n 200 --seed 9 --difficulty medium -j{threads}")).lines(),
            expected
        );
    }
}

#[test]
fn without_a_seed_runs_differ_and_stats_shows_how_to_repeat_one() {
    let first = run("generate --stats");
    assert_ne!(first.out, run("generate").out);
    assert_eq!(
        run(&format!("generate --seed {}", first.err.rsplit(' ').next().unwrap())).out,
        first.out
    );
}

#[test]
fn solutions_come_beside_their_puzzles_and_are_not_read_back_as_puzzles() {
    let puzzles = run("generate -n 3 --seed 1").out;
    assert_solutions_beside_puzzles(&run("generate -n 3 --seed 1 --with-solutions").out, 3);
    assert_eq!(puzzles.lines().count(), 3);
    for format in ["line", "grid", "plain", "json", "csv"] {
        assert_eq!(
            piped(
                "convert -f line",
                run(&format!("generate -n 3 --seed 1 --with-solutions -f {format}")).out
            )
            .out,
            puzzles
        );
    }
}

#[test]
fn an_impossible_request_is_refused_and_a_rare_one_obeys_the_timeout() {
    run("generate --rating 3.1").assert(2, "no puzzle has the rating 3.1");
    run("generate --difficulty easy --rating 5-6").assert(2, "no rating fits");
    for size in [3, 11, 18] {
        run(&format!("generate --size {size}"))
            .assert(2, "expected 4, 6, 8, 9, 10, 12, 14, 15 or 16");
    }
    run("generate --seed x").assert(2, "expected a whole number");
    run("generate --size 8 --clues 3").assert(2, "an 8x8 puzzle");
    run("generate --size 10 --difficulty hard").assert(2, "9x9");
    run("generate --clues 10-16").assert(2, "at least 17 givens");
    run("generate --clues 81-").assert(2, "only 81 cells");
    run("generate --clues 42-43 --symmetry rotate90").assert(2, "symmetry");
    run("generate --clues 40-30").assert(2, "smaller number first");
    run("generate --clues many").assert(2, "such as 36-40");
    run("generate --rating 11.9 --timeout 0.2").assert(2, "timeout");
}

#[test]
fn a_booklet_has_its_puzzles_in_front_and_its_answers_at_the_back() {
    let pdf = run("generate -n 7 --seed 1 --difficulty hard --with-solutions -f pdf --per-page 2 --paper letter").out;
    assert!(
        pdf.starts_with("%PDF-")
            && pdf.contains("/Count 6")
            && pdf.contains("/MediaBox [0 0 612 792]")
    );
    assert!(pdf.rfind("(Sudoku) Tj").unwrap() < pdf.find("(Solution 1)").unwrap());
}

/// The captions of a PDF's grids, in order.
fn captions(pdf: &str) -> Vec<&str> {
    let texts = pdf.lines().filter_map(|line| line.strip_prefix('(')?.strip_suffix(") Tj"));
    texts.filter(|text| text.starts_with("Puzzle ") || text.starts_with("Solution ")).collect()
}

#[test]
fn the_grids_of_a_pdf_are_numbered_by_their_puzzles() {
    let input = [WING, &clashing_puzzle(), INKALA].join("\n");
    assert_eq!(
        captions(&piped("convert -f pdf", &input).out),
        ["Puzzle 1", "Puzzle 2", "Puzzle 3"]
    );
    assert_eq!(
        captions(&piped("solve -f pdf", &input).out),
        ["Solution 1", "Puzzle 2", "Solution 3"]
    );
    let several = piped("solve --all --limit 2 -f pdf", [SIX_SOLUTIONS, WING].join("\n")).out;
    assert_eq!(captions(&several), ["Solution 1", "Solution 1", "Solution 2"]);
}

#[test]
fn several_runs_of_generate_make_one_book() {
    let runs = ["easy --clues 40", "hard"]
        .map(|difficulty| run(&format!("generate -n 2 --seed 1 --difficulty {difficulty}")).out);
    assert!(runs[0].lines().all(|line| line.matches('.').count() == 41));
    let book = piped("convert --with-solutions -f svg", runs.concat() + INKALA).out;
    let order = [
        "Puzzle 2 · easy (1.2)",
        "Puzzle 3 · hard (",
        "Puzzle 5 · diabolical<",
        "Solution 1",
        "Solution 5",
    ];
    assert!(order.map(|caption| book.find(caption).expect(caption)).is_sorted());
}

#[test]
fn several_bands_give_what_each_gives_alone_and_share_no_solution() {
    for flags in ["-j1", "-j2 --clues 30", "--rating 1.2-3.2", "--technique hidden-single"] {
        let generate = |bands: &str| {
            run(&format!("generate -n 20 --seed 4 --with-solutions --difficulty {bands} {flags}"))
        };
        let book = generate("hard,easy,medium");
        let alone = ["hard", "easy", "medium"].map(|band| generate(band).out).concat();
        assert_eq!(book.assert_quiet(0).out, alone);
        let solutions: HashSet<_> = book.out.lines().map(|line| line.split('\t').nth(1)).collect();
        assert_eq!(solutions.len(), 60);
    }
}

#[test]
fn a_band_that_is_named_again_goes_on_where_it_stopped() {
    let generate = |flags: &str| run(&format!("generate --seed 4 {flags}"));
    let (easy, hard) = (generate("-n 9 --difficulty easy"), generate("-n 3 --difficulty hard"));
    let expected = [&easy.lines()[..3], &hard.lines(), &easy.lines()[3..]].concat();
    for format in ["line", "grid", "plain", "json", "csv"] {
        let book = generate(&format!("-n 3 --difficulty easy,hard,easy,EASY -f {format}"));
        assert_eq!(piped("convert -f line", book.out).assert_quiet(0).lines(), expected);
    }
}

#[test]
fn several_bands_are_numbered_and_counted_as_one_run() {
    let book = run("generate -n 2 --seed 1 --difficulty easy,hard --with-solutions -f svg --stats");
    book.assert(0, "4 puzzles");
    let order = ["Puzzle 2 · easy (", "Puzzle 3 · hard (", "Solution 1", "Solution 4"];
    assert!(order.map(|caption| book.out.find(caption).expect(caption)).is_sorted());
    run("generate -n 70000 --difficulty easy,hard --with-solutions -f svg").assert(2, "at most");
}

#[test]
fn the_band_that_is_impossible_or_too_rare_is_named() {
    let impossible = run("generate --difficulty hard,easy --technique x-wing");
    assert_eq!(impossible.assert(2, "--difficulty easy: no such puzzle").out, "");
    let rare = run("generate -n 2 --difficulty easy,diabolical,easy --clues 78- --timeout 1");
    rare.assert(2, "after 2 of 6 puzzles, while making the diabolical ones");
    assert_eq!(rare.lines().len(), 2);
}

#[test]
fn a_technique_may_be_named_by_a_common_synonym() {
    for (synonym, name) in
        [("y-wing", "xy-wing"), ("naked-triple", "naked-triplet"), ("pointing-pair", "pointing")]
    {
        let generate = |technique| run(&format!("generate --seed 1 --technique {technique}"));
        assert_eq!(generate(synonym).assert_quiet(0), &generate(name));
    }
}

#[test]
fn an_svg_shows_the_givens_in_bold() {
    let svg = piped("solve -f svg", WING).out;
    assert_eq!(
        (svg.matches("<text").count(), svg.matches("bold").count()),
        (81, 81 - WING.matches('.').count())
    );
}
