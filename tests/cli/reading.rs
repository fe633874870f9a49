//! Puzzles given as arguments, the reader's notes, and a player's progress in the input.

use crate::support::*;
use crate::{Scratch, piped, run};

#[test]
fn the_error_for_a_bad_argument_says_what_it_looks_like() {
    run("solve https://example.org/daily").assert(2, "this link does not contain a puzzle");
    run(&format!("solve {}", &WING[..20])).assert(2, "it has 20 cells");
    run(&format!("solve {}", &WING[..70])).assert(2, "has 70 cells");
    run("solve 2024.txt").assert(2, "2024.txt: No such file");
}

#[test]
fn rows_or_cells_as_arguments_are_one_puzzle() {
    let cells: Vec<String> = WING.replace('.', "0").chars().map(String::from).collect();
    for pieces in [rows(WING).join(" "), rows(&WING.replace('.', "-")).join(" "), cells.join(" ")] {
        assert_eq!(run(&format!("solve -f line {pieces}")).assert_quiet(0).lines(), [WING_SOLVED]);
    }
    run(&format!("solve {}", rows(WING)[1..].join(" "))).assert(2, "the grid has 8 rows");
}

#[test]
fn why_says_what_each_range_of_lines_was_read_as() {
    let result = piped("convert --why -f line", format!("Monday\n{}\n", rows(WING).join("\n")));
    assert_eq!(result.lines(), [WING]);
    assert_eq!(
        result.err,
        "<stdin>:1: a title, a header or other text\n<stdin>:2-10: a 9x9 puzzle in rows\n"
    );
}

#[test]
fn a_near_miss_is_the_nearest_miss_of_a_named_file_and_a_warning_in_a_folder() {
    let notes = format!("Some\nlines\nof\ntext\n{}\n", &WING[..60]);
    let scratch = Scratch::new().with("d/notes", notes).with("d/puzzle", WING);
    scratch.run("solve d/notes").assert(2, "d/notes:5: note: some text here was skipped");
    assert!(!scratch.run("solve d").assert(0, "1 file without").err.contains("note: "));
    scratch.run("solve d").assert(0, "d/notes:5: warning: some text here was skipped");
}

#[test]
fn a_wrong_digit_of_the_player_is_progress_and_does_not_change_the_puzzle() {
    let game = format!("7+9{}", &WING[2..]);
    assert_eq!(run(&format!("solve {game} -f line")).lines(), [WING_SOLVED]);
    assert_eq!(run(&format!("hint {game} -f line")).lines(), ["The digit in r1c2 is wrong."]);
    assert_eq!(
        run(&format!("hint {game} --progress {WING}")).assert_quiet(0),
        &run(&format!("hint {WING}"))
    );
    let records = run(&format!("convert {game} {WING} -f json")).json();
    assert_eq!(records[0]["puzzle"], WING);
    assert_eq!(records[0]["progress"], with_cell(WING, 1, '9'));
    assert!(records[1]["progress"].is_null() && records[1].get("progress").is_some());
}

#[test]
fn every_bad_row_of_a_grid_is_shown_in_one_result() {
    let mut rows = rows(WING);
    (rows[1], rows[4], rows[7]) = (".41..6..", ".18k.7...", ".86..5....");
    // Every second row of this 25x25 grid lacks a cell.
    let large_row = |row: usize| {
        let start = format!("{}{}", ".".repeat(row % 20), row % 9 + 1);
        format!("{start:.<width$}\n", width = 25 - row % 2)
    };
    let large = (0..25).map(large_row).collect::<String>();
    let scratch = Scratch::new().with("grid", rows.join("\n")).with("large", large);
    let run = scratch.run("solve grid -f json");
    assert!(run.out.lines().count() == 1 && run.out.contains("\"line\":2,"), "{}", run.out);
    for (line, column) in [(5, 4), (8, 10)] {
        assert!(run.out.contains(&format!("line {line}, column {column}")), "{}", run.out);
        assert!(run.err.contains(&format!("grid:{line}:{column}: invalid: ")), "{}", run.err);
        assert!(run.err.contains(rows[line - 1]), "{}", run.err);
    }
    let errors = scratch.run("convert large");
    assert_eq!(errors.err.matches(": invalid: ").count(), 10, "{}", errors.err);
    assert!(errors.err.contains("12 mistakes"), "{}", errors.err);
}
