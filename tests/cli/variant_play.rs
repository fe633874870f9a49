//! Hints, new puzzles and links for variants, through the command.

use sudoku::logic::{Analyst, Band};

use crate::support::variant_solver::assert_well_made;
use crate::support::*;
use crate::{Scratch, piped, run};

#[test]
fn a_hint_for_a_killer_has_its_levels_and_goes_on_from_moves() {
    let hint =
        |flags: &str| piped(&format!("hint -f line {flags}"), KILLER).assert_quiet(0).out.clone();
    assert_eq!(hint("--level 1"), "1. Look at box 3, and the cages there.\n");
    assert_eq!(hint("--level 2"), "1. Look at box 3, and the cages there. Technique: Outie.\n");
    assert!(hint("--level 3").starts_with("1. Outie (1.4): r4c9 is 3."));
    assert!(hint("--progress r9c3=9").starts_with("1. Last cell of a cage (1.2): r9c4 is 1."));
    assert!(hint("--progress r9c3=8").contains("r9c3 is wrong"));
}

#[test]
fn a_step_names_the_mark_that_it_uses_and_a_low_level_hides_the_sum_of_one_cell() {
    let text = piped("explain -f line", "...4.13...4.1...; odd: r4c1 r3c2 r1c3 r2c2")
        .out
        .replace("\n   ", " ");
    let marks = Vec::from_iter(text.split("By the odd mark at ").skip(1));
    assert!(!marks.is_empty() && marks.iter().all(|rest| rest[..4] == rest[6..10]), "{text}");
    let hint = piped(
        "hint --level 2 -f line",
        "................; cage 4: r2c2; cage 3: r1c1 r2c1; cage 5: r1c2 r1c3; cage 4: r3c1 r3c2; cage 5: r2c3 r3c3; thermo: r1c1 r2c1",
    );
    assert!(hint.assert_quiet(0).out.starts_with("1. Look at the cage at r2c2."), "{hint:#?}");
}

#[test]
fn a_grid_of_progress_needs_no_rules_of_its_own() {
    let solution = piped("solve -f line", JIGSAW).out;
    let scratch =
        Scratch::new().with("jigsaw", JIGSAW).with("mine", with_cell(solution.trim(), 0, '.'));
    let hint = scratch.run("hint jigsaw --progress mine");
    assert!(
        hint.assert_quiet(0).out.contains("r1c1 is 8") && hint.out.contains("the region at r1c1"),
        "{hint:#?}"
    );
    // The grid has the walls of the regions, and its labels.
    assert!(hint.out.contains("r2 | 4 ") && hint.out.contains("   |  "), "{hint:#?}");
}

#[test]
fn the_picture_of_a_step_has_the_cages() {
    let picture = piped("hint -f svg", KILLER).assert_quiet(0).out.clone();
    assert!(
        picture.contains("stroke-dasharray")
            && picture.contains(">26</text>")
            && picture.contains("Outie")
    );
}

#[test]
fn each_kind_has_its_flag_and_its_seed_gives_the_same_on_any_number_of_threads() {
    for (flags, statement) in [
        ("--variant killer", "; cage "),
        ("--variant jigsaw --size 7", "; regions: "),
        ("--variant samurai", "; layout: samurai"),
        ("--variant killer --rules diagonal,anti-king", "; diagonal; anti-king; cage "),
        ("--rules windoku --symmetry none", "; windoku"),
    ] {
        let command =
            format!("generate -n 3 --difficulty easy,hard --seed 5 --with-solutions {flags}");
        let made = run(&format!("{command} -j 1"));
        assert_eq!(
            (made.assert_quiet(0).lines().len(), &made.out),
            (6, &run(&format!("{command} -j 3")).out)
        );
        for (line, solution) in made.lines().iter().map(|line| line.split_once('\t').unwrap()) {
            assert!(line.contains(statement), "{line}");
            assert_well_made(line, solution);
        }
        let bands = piped("rate -f json", made.first_fields().join("\n")).json();
        assert_eq!([&bands[2]["band"], &bands[3]["band"]], ["easy", "hard"]);
    }
}

#[test]
fn flags_that_do_not_suit_a_kind_are_refused() {
    for (flags, cause) in [
        ("--variant killer --symmetry mirror", "--symmetry"),
        ("--variant samurai --size 6", "--size"),
        ("--variant samurai -f link", "single grid"),
        ("--variant killer --size 6 --technique jellyfish --timeout 0.01", "timeout"),
        ("--size 7", "--variant jigsaw"),
        ("--size 4 --difficulty easy,hard", "--difficulty hard"),
    ] {
        assert_eq!(run(&format!("generate {flags}")).assert(2, cause).out, "");
    }
}

#[test]
fn links_are_written_one_on_each_line_and_read_back() {
    let command = "generate -n 3 --variant killer --seed 1";
    let links = run(&format!("{command} -f link --with-solutions"));
    assert_eq!(
        piped("convert -f line", &links.assert_quiet(0).out).assert_quiet(0).out,
        run(command).out
    );
    let mixed = piped("convert -f link", format!("{WING}\n{WING}; sum 9: r1c2 r1c3\n{INKALA}\n"));
    let lines = mixed.assert(2, "<stdin>:2: invalid: a link cannot hold the rule `sum 9").lines();
    assert!(
        lines.len() == 3 && lines[1] == "invalid" && lines[2].starts_with("https://"),
        "{lines:?}"
    );
    piped("solve -f link", WING).assert(2, "sudoku convert -f link");
}

#[test]
fn a_file_of_links_in_an_input_folder_is_replaced_only_if_their_puzzles_remain() {
    let scratch = Scratch::new().with("d/a.txt", WING).with("d/b.txt", KILLER);
    assert_eq!(scratch.run("convert d -f link -o d/links.txt").status, 0);
    assert_eq!(scratch.run("convert d -f line -o d/links.txt").status, 0);
    assert_eq!(scratch.run("convert d -f link -o d/links.txt").status, 0);
    let scratch = scratch.with("d/a.txt", INKALA);
    scratch.run("convert d -f link -o d/links.txt").assert(2, "would replace a file");
}

#[test]
#[ignore = "takes minutes, so only .ci/samples runs it"]
fn a_thousand_new_puzzles_of_each_kind_are_proper_and_in_their_band() {
    let variants = ["killer", "jigsaw", "samurai"].map(|kind| format!("--variant {kind}"));
    let rules = "diagonal windoku anti-knight anti-king disjoint non-consecutive".split(' ');
    for flags in variants
        .into_iter()
        .chain(rules.map(|rule| format!("--rules {rule}")))
        .chain(["--size 6".into()])
    {
        for band in Band::all() {
            let made = run(&format!(
                "generate -n 250 --seed 1 --with-solutions --difficulty {band} {flags}"
            ));
            assert_eq!(made.assert_quiet(0).lines().len(), 250);
            for (line, solution) in made.lines().iter().map(|line| line.split_once('\t').unwrap()) {
                assert_well_made(line, solution);
                assert_eq!(
                    Analyst::new().rate(&line.parse().unwrap()).unwrap().rating.band(),
                    band,
                    "{line}"
                );
            }
        }
    }
}
