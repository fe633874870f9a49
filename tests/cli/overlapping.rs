//! Overlapping grids in each command.

use crate::support::overlapping::*;
use crate::support::*;
use crate::{Scratch, piped};

fn samurai() -> (Canvas, Canvas) {
    Canvas::proper(SAMURAI, &mut seeded_random(1))
}

#[test]
fn overlapping_grids_survive_every_text_format() {
    let mut random = seeded_random(2);
    let mut lines = vec![WING.to_owned()];
    for layout in KNOWN_LAYOUTS.into_iter().chain([UNNAMED]) {
        let (puzzle, solution) = Canvas::proper(layout, &mut random);
        let with_rules = format!("{}; group: r7c7 r8c8; thermo: r7c8 r7c9", puzzle.line());
        lines.extend([puzzle.line(), Canvas::empty(layout).line(), solution.line(), with_rules]);
    }
    lines.push(INKALA.to_owned());
    for command in [
        "convert -f line",
        "convert -f grid",
        "convert -f plain",
        "convert -f plain --with-source",
        "convert -f line --with-source",
        "count --limit 1 -q -f json",
        "count --limit 1 -q -f csv",
    ] {
        let written = piped(command, lines.join("\n")).out;
        assert_eq!(piped("convert -f line", written).lines(), lines, "{command}");
    }
}

#[test]
fn a_solution_reads_back_with_its_layout() {
    let mut random = seeded_random(3);
    for layout in KNOWN_LAYOUTS.into_iter().chain([UNNAMED]) {
        let (puzzle, solution) = Canvas::proper(layout, &mut random);
        assert_eq!(piped("solve -q -f line", puzzle.line()).lines(), [solution.bare_cells()]);
        for format in ["grid", "plain"] {
            let written = piped(&format!("solve -f {format}"), puzzle.line()).out;
            assert_eq!(piped("convert -f line", &written).lines(), [solution.line()], "{written}");
        }
    }
}

#[test]
fn plain_draws_the_canvas_with_spaces_where_there_is_no_cell() {
    let (puzzle, _) = samurai();
    let rows = puzzle.rows(".", Some(" "), " ");
    let expected = Vec::from_iter(rows.iter().map(|row| row.trim_end()));
    assert_eq!(piped("convert -f plain", puzzle.line()).assert_quiet(0).lines(), expected);
}

#[test]
fn a_drawing_has_every_digit_of_the_canvas() {
    let (puzzle, _) = samurai();
    let givens = puzzle.cells.values().filter(|&&cell| cell != '.').count();
    let digit_count = |command| piped(command, puzzle.line()).out.matches("</text>").count();
    assert_eq!((digit_count("convert -f svg"), digit_count("solve -f svg")), (givens, 369));
}

#[test]
fn a_book_has_one_overlapping_puzzle_on_a_page_unless_told_otherwise() {
    let scratch = Scratch::new().with("four.txt", (samurai().0.line() + "\n").repeat(4));
    for (flags, pages) in [("", 4), (" --with-solutions", 6), (" --per-page 4", 1)] {
        scratch.run(&format!("convert four.txt -o book.pdf{flags}")).assert_quiet(0);
        let book = std::fs::read(scratch.path("book.pdf")).unwrap();
        assert!(String::from_utf8_lossy(&book).contains(&format!("/Count {pages}")), "{flags}");
    }
}

#[test]
fn check_finds_a_typo_anywhere_on_the_canvas() {
    let (_, solution) = samurai();
    // With this many givens, only one correction gives a solution.
    let puzzle = solution.with_random_blanks(0.8, &mut seeded_random(4));
    for (row, column) in [(0, 0), (7, 7), (10, 10), (20, 20)] {
        let right = solution.cells[&(row, column)];
        let wrong = if right == '9' { '1' } else { '9' };
        let mut mistyped = puzzle.clone();
        mistyped.cells.insert((row, column), wrong);
        let checked = piped("check -f line", mistyped.text(".", Some(" "), " "));
        let cell = format!("r{}c{}", row + 1, column + 1);
        let finding = format!("the {wrong} in {cell} should be {right}");
        assert!(checked.out.contains(&finding), "{finding}: {}", checked.out);
    }
}

#[test]
fn five_grids_are_one_samurai_in_every_command() {
    let (puzzle, solution) = samurai();
    let grids = puzzle.grids().join("\n");
    assert_eq!(
        piped("solve -f line", &grids).assert(0, "samurai").lines(),
        [solution.bare_cells()]
    );
    assert_eq!(piped("count", &grids).lines(), ["1"]);
    assert_eq!(piped("check -f line", &grids).first_fields(), ["proper"]);
    for command in ["hint", "explain", "rate"] {
        assert_eq!(
            piped(&format!("{command} -f json"), &grids).assert(0, "samurai").json().len(),
            1
        );
    }
    piped("convert --marks", &grids).assert(2, "single 9x9 grid");
    piped("convert --canonical", &grids).assert(2, "only a classic 9x9");
    piped("solve --rules diagonal", &grids).assert(2, "overlapping");
}

#[test]
fn a_samurai_keeps_its_row_of_a_table() {
    let (puzzle, solution) = samurai();
    let table = format!("id,puzzle,answer\n7,{},{}\n", puzzle.line(), solution.bare_cells());
    let records = piped("solve --keep -f json", &table).json();
    assert_eq!(records.len(), 1);
    assert_eq!(records[0]["solution"], solution.bare_cells());
    assert_eq!(piped("check --answers", &table).status, 0);
    let wrong = table.replace(&solution.bare_cells(), &solution.bare_cells().replace('1', "2"));
    assert_eq!(piped("check --answers", wrong).status, 1);
}

#[cfg(feature = "pdf")]
#[test]
fn no_grid_in_a_picture_of_a_samurai_is_read_as_a_classic_puzzle() {
    let scratch = Scratch::new().with("samurai.txt", samurai().0.line());
    let mut refusals = 0;
    for command in ["convert", "solve"] {
        for per_page in [1, 2, 4] {
            scratch.run(&format!("{command} samurai.txt --per-page {per_page} -o page.pdf"));
            let read = scratch.run("convert page.pdf -f line");
            assert!(
                read.status == 2 && read.lines().iter().all(|&line| line == "invalid"),
                "{read:#?}"
            );
            refusals += read.err.matches("overlapping grids").count();
        }
    }
    assert!(refusals > 0, "no grid was found, so none had to be refused");
}
