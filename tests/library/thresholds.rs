//! Each threshold of the reader, with a text on either side of it.

#[allow(dead_code, reason = "two thresholds are tested beside the code that uses them")]
#[path = "../../src/parser/thresholds.rs"]
mod values;

use std::io::Read;

use sudoku::parser::{Event, ReadError, Reader};

use self::values::*;
use crate::support::{Pausing, WING, WING_SOLVED};

/// Enough text that a doubtful puzzle cannot stand by itself.
const PROSE: &str = "One line\nand another\nand more\nand the last\n";

/// A letter for each event: a `p`uzzle, `i`nvalid, a `n`ote, or `-` for no puzzle at all.
fn account(text: &str) -> String {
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

/// Checks the accounts of the texts that `write` makes of `limit`, and of one more.
#[track_caller]
fn assert_turns(limit: usize, write: impl Fn(usize) -> String, at: &str, beyond: &str) {
    let texts = [limit, limit + 1].map(write);
    assert_eq!(texts.each_ref().map(|text| account(text)), [at, beyond], "{texts:#?}");
}

fn in_rows(cells: &str, size: usize) -> String {
    cells.as_bytes().chunks(size).map(|row| format!("{}\n", row.escape_ascii())).collect()
}

/// The puzzle with its first blanks written as these symbols.
fn with_blanks_as(symbols: &str) -> String {
    symbols.chars().fold(WING.into(), |cells: String, it| cells.replacen('.', &it.to_string(), 1))
}

/// So many cells of the solution, and blanks after them.
fn first_cells(count: usize) -> String {
    format!("{:.<81}", &WING_SOLVED[..count])
}

#[test]
fn wrong_symbols() {
    assert_turns(WRONG_SYMBOLS, |count| with_blanks_as(&"@".repeat(count)), "i", "n-");
}

#[test]
fn spare_cells() {
    assert_turns(SPARE_CELLS, |count| format!("{PROSE}{}", &WING[count..]), "i", "n-");
}

#[test]
fn row_slips() {
    assert_turns(
        SPARE_ROWS,
        |count| format!("{PROSE}{}", in_rows(&WING[9 * count..], 9)),
        "i",
        "n-",
    );
}

#[test]
fn repeats() {
    // Each 7 after the first repeats in the first row, and the first three in their box too.
    let write = |sevens: usize| format!("{PROSE}{}", with_blanks_as(&"7".repeat(sevens)));
    assert_turns(2, write, "p", "n-");
    assert!(REPEATS.is_exceeded(4, 31) && !REPEATS.is_exceeded(4, 32));
}

#[test]
fn clashes_of_no_grid() {
    // Ones down a column of a 22x22 grid repeat in nothing else that counts.
    let column =
        |ones: usize| in_rows(&format!("{:.<484}", format!("{:.<22}", 1).repeat(ones)), 22);
    assert_turns(CLASHES_OF_NO_GRID, column, "p", "n-");
}

#[test]
fn blanks() {
    let write =
        |blanks: usize| format!("{PROSE}id 7 {}{}", "0".repeat(blanks), &WING_SOLVED[blanks..80]);
    assert_turns(15, write, "-", "i");
    assert!(BLANKS.is_reached(16, 80) && !BLANKS.is_reached(15, 80));
}

#[test]
fn variety() {
    assert_turns(VARIETY - 1, |kinds| format!("{PROSE}{}", first_cells(kinds)), "n-", "p");
}

#[test]
fn ones_of_a_mask() {
    let write =
        |ones: usize| format!("{WING}\n{}", in_rows(&format!("{:0<81}", "1".repeat(ones)), 9));
    assert_turns(ONES_OF_A_MASK - 1, write, "pp", "p");
}

#[test]
fn fewest_zero_digits() {
    // With its ones as zeros, and the other digits one lower, the grid is still a proper puzzle.
    let write = |zeros: usize| {
        let lower = |cell: char| char::from(cell as u8 - 1);
        let cells: String = WING_SOLVED.chars().map(lower).collect();
        in_rows(&cells.replacen('0', ".", 9 - zeros), 9)
    };
    assert_turns(FEWEST_ZERO_DIGITS - 1, write, "p", "i");
}

#[test]
fn stray_digits() {
    let remedy = |digits: usize| {
        let cells = format!("{:.<81}", format!("abcd.....{}", &"567"[..digits]));
        format!("{:?}", Reader::new(cells.as_bytes()).next())
    };
    assert!(remedy(STRAY_DIGITS).contains("first: \"a\""));
    assert!(!remedy(STRAY_DIGITS + 1).contains("first: \"a\""));
}

#[test]
fn decisive_lines() {
    // The writer pauses after the lines, so only what was settled by then comes first.
    let ready = |lines: usize| {
        let text = "...3..4114..3...\n".repeat(lines);
        let mut input = Pausing(vec![text.as_bytes(), b"...3..4114..3...\n"]);
        let mut reader = Reader::<&mut dyn Read>::new(&mut input);
        reader.next();
        reader.ready() + 1
    };
    assert_eq!(
        [DECISIVE_LINES - 2, DECISIVE_LINES].map(ready),
        [DECISIVE_LINES - 1, DECISIVE_LINES]
    );
}

#[test]
fn grids_out_of_step() {
    let (sound, clashing) = (in_rows(WING, 9), in_rows(&with_blanks_as("7"), 9));
    let first = |in_twenty: usize| {
        account(&(sound.repeat(20 - in_twenty) + &clashing.repeat(in_twenty)).repeat(200)).remove(0)
    };
    assert_eq!([2, 3].map(first), ['p', 'i']);
    assert!(GRIDS_OUT_OF_STEP.is_exceeded(3, 20));
}

#[test]
fn texts_for_a_record() {
    let write = |texts: usize| format!("{}{}", "A title\n".repeat(texts), first_cells(2));
    assert_turns(TEXTS_FOR_A_RECORD as usize, write, "p", "n-");
}

#[test]
fn shortest_fragments() {
    assert_turns(
        LONGEST_VERSION,
        |length| format!("{WING}\n{}", &"1.2.3.4.5.6.7.8.9"[..length]),
        "p",
        "pi",
    );
    let zeros = WING.replace('.', "0");
    assert_turns(SHORTEST_FRAGMENT - 1, |length| format!("{WING}\n{}", &WING[..length]), "p", "pi");
    assert_turns(
        SHORTEST_FRAGMENT_OF_DIGITS - 1,
        |length| format!("{zeros}\n{}", &zeros[..length]),
        "p",
        "pi",
    );
}

#[test]
fn shortfall_of_an_id() {
    assert_turns(53, |length| format!("{WING}\n{} {WING}", &WING[..length]), "pp", "pip");
    assert!(SHORTFALL_OF_AN_ID.is_exceeded(81 - 53, 81));
}

#[test]
fn grids_of_one_record() {
    let write = |grids: usize| {
        let members: String =
            (1..grids).map(|nth| format!(", \"g{nth}\": \"{}\"", first_cells(20 + nth))).collect();
        format!("{{\"start\": \"{}\"{members}}}", first_cells(20))
    };
    assert_turns(GRIDS_OF_ONE_RECORD, write, "np", &"p".repeat(GRIDS_OF_ONE_RECORD + 1));
}

#[test]
fn longest_title_and_its_distance() {
    assert_turns(LONGEST_TITLE, |length| format!("{:!<length$}\n{WING}", "Killer"), "np", "p");
    assert_turns(
        TITLE_DISTANCE as usize,
        |lines| format!("Killer{}{WING}", "\n".repeat(lines)),
        "np",
        "p",
    );
}

#[test]
fn longest_name() {
    let write = |length: usize| format!("{},variant\n{WING},killer", "n".repeat(length));
    assert_turns(LONGEST_NAME, write, "i", "np");
}

#[test]
fn most_extra_columns() {
    let cells: String = WING.chars().map(|cell| format!(",{cell}")).collect();
    let write = |extra: usize| format!("{PROSE}{}{cells}", vec!["42"; extra].join(","));
    assert_turns(MOST_EXTRA_COLUMNS, write, "np", "-");
}

#[test]
fn fewest_givens() {
    let given = |(at, digit): (usize, char)| format!("{} {} {digit}\n", at / 9 + 1, at % 9 + 1);
    let write =
        |count| WING_SOLVED.char_indices().rev().step_by(4).take(count).map(given).collect();
    assert_turns(FEWEST_GIVENS - 1, write, "-", "np");
}

#[test]
fn fewest_blanks_and_blanks_tried() {
    let write = |blanks: usize| format!("{}{}", "$".repeat(blanks), &WING_SOLVED[blanks..]);
    assert_turns(FEWEST_BLANKS - 1, write, "-", "np");
    let noise = |kinds: usize| {
        "!&<>?~^".chars().take(kinds).map(|it| it.to_string().repeat(99)).collect::<String>()
    };
    assert_turns(BLANKS_TRIED - 1, |kinds| format!("{}\n{}", noise(kinds), write(40)), "np", "-");
}

#[test]
fn lines_of_prose() {
    let (top, rest) =
        (in_rows(&WING[..36].replace('.', "$"), 9), in_rows(&WING[36..].replace('.', "$"), 9));
    let write = |lines: usize| format!("{top}{}{rest}", "some words\n".repeat(lines));
    assert_turns(LINES_OF_PROSE - 1, write, "np", "-");
}

#[test]
fn half() {
    // Lines of sixteen cells are 4x4 puzzles if most of them use four digits.
    let write =
        |small: usize| "...3..4114..3...\n".repeat(small) + &"...9..4114..3...\n".repeat(6 - small);
    assert!(!account(&write(3)).contains('p'));
    assert_eq!(account(&write(4)).matches('p').count(), 4);
}

#[test]
fn letters_in_a_run() {
    let rest = in_rows(&WING[9..], 9);
    let write = |letters: usize| format!("{}{}\n{rest}", &"aBcD"[..letters], &WING[letters..9]);
    assert_turns(3, write, "n-", "i");
}

#[test]
fn scattered_cages() {
    // The first 80 cells as 40 cages of two. Two cages that exchange a cell are both scattered.
    let write = |exchanges: usize| {
        let snake =
            |nth: usize| if (nth / 9).is_multiple_of(2) { nth } else { nth / 9 * 9 + 8 - nth % 9 };
        let mut cells: Vec<usize> = (0..80).map(snake).collect();
        (0..exchanges).for_each(|nth| cells.swap(2 * nth, 60 + 2 * nth));
        String::from_iter(cells.chunks(2).map(|cage| format!("sum 10: {} {}\n", cage[0], cage[1])))
    };
    assert!(!SCATTERED_CAGES.is_exceeded(10, 40) && SCATTERED_CAGES.is_exceeded(11, 40));
    assert!(account(&write(5)).contains('p') && !account(&write(6)).contains('p'));
}

#[test]
fn lines_of_a_long_text() {
    let write =
        |lines: usize| "Some words here\n".repeat(lines - 1) + "1 . . .\n. . 2 .\n. . . 4\n";
    assert_turns(LINES_OF_A_LONG_TEXT as usize, write, "n-", "-");
}
