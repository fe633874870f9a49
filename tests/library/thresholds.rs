//! Tests each threshold of the parser with an input on either side of it.

#[allow(dead_code, reason = "two thresholds are tested beside the code that uses them")]
#[path = "../../src/parser/thresholds.rs"]
mod values;

use std::io::Read;

use sudoku::Puzzle;
use sudoku::parser::{ErrorKind, Event, ReadError, Reader};

use self::values::*;
use crate::support::overlapping::{Canvas, SAMURAI};
use crate::support::{PausingReader, WING, WING_SOLVED, seeded_random};

/// Enough text that a doubtful puzzle is not accepted without other support.
const PROSE: &str = "One line\nand another\nand more\nand the last\n";

/// A letter for each event: a `p`uzzle, `i`nvalid, a `n`ote, or `-` for no puzzle at all.
fn event_summary(text: &str) -> String {
    let mut reader = Reader::new(text.as_bytes());
    let letter = |event| match event {
        Event::Puzzle(_) => 'p',
        Event::Error(ReadError::Invalid(_)) => 'i',
        Event::Error(_) => '-',
        Event::Note(_) => 'n',
        other => panic!("{other:?}"),
    };
    std::iter::from_fn(|| reader.next_event()).map(letter).collect()
}

/// Checks the event summaries of the texts `write(limit)` and `write(limit + 1)`.
#[track_caller]
fn assert_threshold(
    limit: usize,
    write: impl Fn(usize) -> String,
    at_limit: &str,
    past_limit: &str,
) {
    let texts = [limit, limit + 1].map(write);
    assert_eq!(
        texts.each_ref().map(|text| event_summary(text)),
        [at_limit, past_limit],
        "{texts:#?}"
    );
}

fn in_rows(cells: &str, size: usize) -> String {
    cells.as_bytes().chunks(size).map(|row| format!("{}\n", row.escape_ascii())).collect()
}

/// The puzzle with its first blanks written as these symbols.
fn with_blanks_as(symbols: &str) -> String {
    symbols
        .chars()
        .fold(WING.into(), |cells: String, symbol| cells.replacen('.', &symbol.to_string(), 1))
}

/// The first `count` cells of the solution, followed by blanks.
fn first_cells(count: usize) -> String {
    format!("{:.<81}", &WING_SOLVED[..count])
}

#[test]
fn wrong_symbols() {
    assert_threshold(MAX_WRONG_SYMBOLS, |count| with_blanks_as(&"@".repeat(count)), "i", "n-");
}

#[test]
fn wrong_symbols_in_rows() {
    let write = |count: usize| {
        let mut rows: Vec<String> = in_rows(WING, 9).lines().map(String::from).collect();
        for index in 0..count {
            rows[index % 9] = rows[index % 9].replacen('.', "k", 1);
        }
        rows.join("\n")
    };
    assert_threshold(9, write, "i", "n-");
}

#[test]
fn cell_count_tolerance() {
    assert_threshold(CELL_COUNT_TOLERANCE, |count| format!("{PROSE}{}", &WING[count..]), "i", "n-");
}

#[test]
fn missing_rows() {
    assert_threshold(
        ROW_COUNT_TOLERANCE,
        |count| format!("{PROSE}{}", in_rows(&WING[9 * count..], 9)),
        "i",
        "n-",
    );
}

#[test]
fn repeats() {
    // Each 7 after the first repeats in the first row, and the first three in their box too.
    let write = |sevens: usize| format!("{PROSE}{}", with_blanks_as(&"7".repeat(sevens)));
    assert_threshold(2, write, "p", "n-");
    assert!(MAX_REPEAT_SHARE.is_exceeded(4, 31) && !MAX_REPEAT_SHARE.is_exceeded(4, 32));
}

#[test]
fn implausible_clash_count() {
    // The ones are all in one column of a 22x22 grid, so only that column has repeats.
    let column =
        |ones: usize| in_rows(&format!("{:.<484}", format!("{:.<22}", 1).repeat(ones)), 22);
    assert_threshold(IMPLAUSIBLE_CLASH_COUNT, column, "p", "n-");
}

#[test]
fn blanks() {
    let write =
        |blanks: usize| format!("{PROSE}id 7 {}{}", "0".repeat(blanks), &WING_SOLVED[blanks..80]);
    assert_threshold(15, write, "-", "i");
    assert!(MIN_BLANK_SHARE.is_reached(16, 80) && !MIN_BLANK_SHARE.is_reached(15, 80));
}

#[test]
fn min_distinct_digits() {
    assert_threshold(
        MIN_DISTINCT_DIGITS - 1,
        |kinds| format!("{PROSE}{}", first_cells(kinds)),
        "n-",
        "p",
    );
}

#[test]
fn min_ones_in_mask() {
    let write =
        |ones: usize| format!("{WING}\n{}", in_rows(&format!("{:0<81}", "1".repeat(ones)), 9));
    assert_threshold(MIN_ONES_IN_MASK - 1, write, "pp", "p");
}

#[test]
fn min_zero_digits() {
    // With its ones as zeros, and the other digits one lower, the grid is still a proper puzzle.
    let write = |zeros: usize| {
        let lower = |cell: char| char::from(cell as u8 - 1);
        let cells: String = WING_SOLVED.chars().map(lower).collect();
        in_rows(&cells.replacen('0', ".", 9 - zeros), 9)
    };
    assert_threshold(MIN_ZERO_DIGITS - 1, write, "p", "i");
}

#[test]
fn stray_digits() {
    let first_result = |digits: usize| {
        let cells = format!("{:.<81}", format!("abcd.....{}", &"567"[..digits]));
        format!("{:?}", Reader::new(cells.as_bytes()).next())
    };
    assert!(first_result(MAX_STRAY_DIGITS).contains("first: \"a\""));
    assert!(!first_result(MAX_STRAY_DIGITS + 1).contains("first: \"a\""));
}

#[test]
fn lines_to_decide_size() {
    // The writer pauses after the lines, so only the puzzles recognised by then are ready.
    let ready = |lines: usize| {
        let text = "...3..4114..3...\n".repeat(lines);
        let mut input = PausingReader(vec![text.as_bytes(), b"...3..4114..3...\n"]);
        let mut reader = Reader::<&mut dyn Read>::new(&mut input);
        reader.next();
        reader.ready() + 1
    };
    assert_eq!(
        [LINES_TO_DECIDE_SIZE - 2, LINES_TO_DECIDE_SIZE].map(ready),
        [LINES_TO_DECIDE_SIZE - 1, LINES_TO_DECIDE_SIZE]
    );
}

#[test]
fn max_clashing_grid_share() {
    let (valid, clashing) = (in_rows(WING, 9), in_rows(&with_blanks_as("7"), 9));
    let first = |in_twenty: usize| {
        event_summary(&(valid.repeat(20 - in_twenty) + &clashing.repeat(in_twenty)).repeat(200))
            .remove(0)
    };
    assert_eq!([2, 3].map(first), ['p', 'i']);
    assert!(MAX_CLASHING_GRID_SHARE.is_exceeded(3, 20));
}

#[test]
fn max_text_lines_per_record() {
    let write = |texts: usize| format!("{}{}", "A title\n".repeat(texts), first_cells(2));
    assert_threshold(MAX_TEXT_LINES_PER_RECORD as usize, write, "p", "n-");
}

#[test]
fn min_fragment_lengths() {
    assert_threshold(
        MAX_VERSION_LENGTH,
        |length| format!("{WING}\n{}", &"1.2.3.4.5.6.7.8.9"[..length]),
        "p",
        "pi",
    );
    let zeros = WING.replace('.', "0");
    assert_threshold(
        MIN_FRAGMENT_LENGTH - 1,
        |length| format!("{WING}\n{}", &WING[..length]),
        "p",
        "pi",
    );
    assert_threshold(
        MIN_DIGIT_FRAGMENT_LENGTH - 1,
        |length| format!("{zeros}\n{}", &zeros[..length]),
        "p",
        "pi",
    );
}

#[test]
fn max_missing_cell_share() {
    assert_threshold(53, |length| format!("{WING}\n{} {WING}", &WING[..length]), "pp", "pip");
    assert!(MAX_MISSING_CELL_SHARE.is_exceeded(81 - 53, 81));
}

#[test]
fn max_grids_per_record() {
    let write = |grids: usize| {
        let members: String = (1..grids)
            .map(|index| format!(", \"g{index}\": \"{}\"", first_cells(20 + index)))
            .collect();
        format!("{{\"start\": \"{}\"{members}}}", first_cells(20))
    };
    assert_threshold(MAX_GRIDS_PER_RECORD, write, "np", &"p".repeat(MAX_GRIDS_PER_RECORD + 1));
}

#[test]
fn max_title_length_and_distance() {
    assert_threshold(
        MAX_TITLE_LENGTH,
        |length| format!("{:!<length$}\n{WING}", "Killer"),
        "np",
        "p",
    );
    assert_threshold(
        MAX_TITLE_DISTANCE as usize,
        |lines| format!("Killer{}{WING}", "\n".repeat(lines)),
        "np",
        "p",
    );
}

#[test]
fn max_name_length() {
    let write = |length: usize| format!("{},variant\n{WING},killer", "n".repeat(length));
    assert_threshold(MAX_NAME_LENGTH, write, "i", "np");
}

#[test]
fn max_extra_columns() {
    let cells: String = WING.chars().map(|cell| format!(",{cell}")).collect();
    let write = |extra: usize| format!("{PROSE}{}{cells}", vec!["42"; extra].join(","));
    assert_threshold(MAX_EXTRA_COLUMNS, write, "np", "-");
}

#[test]
fn min_givens() {
    let given =
        |(index, digit): (usize, char)| format!("{} {} {digit}\n", index / 9 + 1, index % 9 + 1);
    let write =
        |count| WING_SOLVED.char_indices().rev().step_by(4).take(count).map(given).collect();
    assert_threshold(MIN_GIVENS - 1, write, "-", "np");
}

#[test]
fn min_blanks_and_max_blank_candidates() {
    let write = |blanks: usize| format!("{}{}", "$".repeat(blanks), &WING_SOLVED[blanks..]);
    assert_threshold(MIN_BLANKS - 1, write, "-", "np");
    let noise = |kinds: usize| {
        "!&<>?~^"
            .chars()
            .take(kinds)
            .map(|symbol| symbol.to_string().repeat(99))
            .collect::<String>()
    };
    assert_threshold(
        MAX_BLANK_CANDIDATES - 1,
        |kinds| format!("{}\n{}", noise(kinds), write(40)),
        "np",
        "-",
    );
}

#[test]
fn lines_of_prose() {
    let (top, rest) =
        (in_rows(&WING[..36].replace('.', "$"), 9), in_rows(&WING[36..].replace('.', "$"), 9));
    let write = |lines: usize| format!("{top}{}{rest}", "some words\n".repeat(lines));
    assert_threshold(PROSE_LINES_TO_END_BLOCK - 1, write, "np", "-");
}

#[test]
fn half() {
    // Lines of sixteen cells are 4x4 puzzles if most of them use four digits.
    let write =
        |small: usize| "...3..4114..3...\n".repeat(small) + &"...9..4114..3...\n".repeat(6 - small);
    assert!(!event_summary(&write(3)).contains('p'));
    assert_eq!(event_summary(&write(4)).matches('p').count(), 4);
}

#[test]
fn letters_in_a_run() {
    let rest = in_rows(&WING[9..], 9);
    let write = |letters: usize| format!("{}{}\n{rest}", &"aBcD"[..letters], &WING[letters..9]);
    // Up to the limit, the line is a row with wrong cells. Past it, the line is a title.
    let kinds = [3, 4].map(|letters| write(letters).parse::<Puzzle>().unwrap_err().kind());
    assert_eq!(kinds, [ErrorKind::Symbol, ErrorKind::RowCount]);
}

#[test]
fn scattered_cages() {
    // The first 80 cells as 40 cages of two. Two cages that exchange a cell are both scattered.
    let write = |exchanges: usize| {
        let snake = |index: usize| {
            if (index / 9).is_multiple_of(2) { index } else { index / 9 * 9 + 8 - index % 9 }
        };
        let mut cells: Vec<usize> = (0..80).map(snake).collect();
        for index in 0..exchanges {
            cells.swap(2 * index, 60 + 2 * index);
        }
        String::from_iter(cells.chunks(2).map(|cage| format!("sum 10: {} {}\n", cage[0], cage[1])))
    };
    assert!(
        !MAX_SCATTERED_CAGE_SHARE.is_exceeded(10, 40)
            && MAX_SCATTERED_CAGE_SHARE.is_exceeded(11, 40)
    );
    assert!(event_summary(&write(5)).contains('p') && !event_summary(&write(6)).contains('p'));
}

#[test]
fn max_lines_of_short_text() {
    let write =
        |lines: usize| "Some words here\n".repeat(lines - 1) + "1 . . .\n. . 2 .\n. . . 4\n";
    assert_threshold(MAX_LINES_OF_SHORT_TEXT as usize, write, "n-", "-");
}

/// The five grids of a samurai as lines, with this many givens in all their shared boxes together.
fn samurai_grids(shared_givens: usize) -> String {
    let solution = Canvas::solved(SAMURAI, &mut seeded_random(1));
    // With so few givens, the solver cannot show that the grids belong together.
    let mut canvas = solution.with_random_blanks(0.2, &mut seeded_random(1));
    let is_shared = |index: usize| [2, 4].contains(&(index / 3));
    // Each box gets a given before any gets a second.
    let mut shared = Vec::from_iter(canvas.cells.keys().copied());
    shared.retain(|&(row, column)| is_shared(row) && is_shared(column));
    shared.sort_by_key(|&(row, column)| (row % 3, column % 3));
    for (index, cell) in shared.into_iter().enumerate() {
        canvas.cells.insert(cell, if index < shared_givens { solution.cells[&cell] } else { '.' });
    }
    canvas.grids().join("\n")
}

#[test]
fn separate_grids_are_joined_if_their_shared_boxes_agree_in_enough_givens() {
    let write = |shared_givens| format!("{WING}\n\n{}", samurai_grids(shared_givens));
    assert_threshold(MIN_SHARED_GIVENS - 1, write, "pppppp", "pnp");
}

#[test]
fn separate_grids_are_not_looked_for_far_down_a_list_of_classic_puzzles() {
    let limit = MAX_PUZZLES_BEFORE_SEPARATE_GRIDS;
    let write = |count| format!("{WING}\n\n").repeat(count) + &samurai_grids(12);
    assert_threshold(limit - 1, write, &("p".repeat(limit - 1) + "np"), &"p".repeat(limit + 5));
}
