//! Strings and saved games of other programs. The givens are the puzzle, and the rest is progress.

use sudoku::parser::{ReadOptions, Reader};
use sudoku::{Cell, Digit, DigitSet, Puzzle};

use crate::assert_reads;
use crate::support::*;
use crate::writers::boxed_grid;

// In each game the player has put 6 in r1c2, and has left the marks 3 and 9 in r1c3.
const PLACED_CELL: usize = 1;
const MARKED_CELL: usize = 2;
const MARKS_MASK: u32 = 1 << 2 | 1 << 8;

/// Joins what `write` returns for the index and the digit of each cell of `WING`. A blank is 0.
fn each_cell(write: impl Fn(usize, u32) -> String) -> String {
    WING.char_indices().map(|(index, cell)| write(index, cell.to_digit(10).unwrap_or(0))).collect()
}

/// Writes a number as two digits in this base.
fn in_base(base: u32, number: u32) -> String {
    [number / base, number % base]
        .map(|digit| char::from_digit(digit, base).unwrap())
        .iter()
        .collect()
}

fn opensudoku(version: u8, notes: impl Fn(bool) -> &'static str) -> String {
    let cell = |index, given| {
        let value = if index == PLACED_CELL { 6 } else { given };
        format!("{value}|{}|{}|", notes(index == MARKED_CELL), u8::from(given == 0))
    };
    format!(
        "<opensudoku><game state='0' data='version: {version}&#10;{}'/></opensudoku>",
        each_cell(cell)
    )
}

/// The same game in the format of each program, with a name for the format.
fn games() -> Vec<(&'static str, String)> {
    let erased = || [1, 2, 4, 5, 6, 7, 8].into_iter();
    let deleted = erased().map(|digit| format!("{digit}13")).collect::<Vec<_>>().join(" ");
    let moves: String = erased().map(|digit| format!("E0200{digit}\n")).collect();
    let gnome = |index: usize, given| {
        let value = if index == PLACED_CELL { 6 } else { given };
        let marks = if index == MARKED_CELL { "3, 9" } else { "" };
        let fixed = given > 0;
        format!(
            r#"{{"position": [{}, {}], "value": {value}, "fixed": {fixed}, "earmarks": [{marks}]}},"#,
            index / 9,
            index % 9
        )
    };
    let packed = |index, given| match index {
        PLACED_CELL => in_base(36, 15),
        MARKED_CELL => in_base(36, 18 + MARKS_MASK),
        _ => in_base(36, given),
    };
    let flagged = |index, given: u32| match index {
        PLACED_CELL => in_base(32, 2 << 5),
        MARKED_CELL => in_base(32, 2 * MARKS_MASK),
        _ => in_base(32, if given > 0 { (1 << given) + 1 } else { 0 }),
    };
    vec![
        ("library-lines", format!(":0000:x:7+6{}:{deleted}:::", &WING[2..])),
        ("plus-placed", format!("7+6{}:{deleted}", &WING[2..])),
        ("export-v1", opensudoku(1, |is_marked| if is_marked { "3,9," } else { "-" })),
        ("export-v2", opensudoku(2, |is_marked| if is_marked { "260|" } else { "0|" })),
        ("export-v4", opensudoku(4, |is_marked| if is_marked { "4|256" } else { "0|0" })),
        (
            "saved-game",
            format!(
                "{}\nI016\n{moves}",
                boxed_grid(WING, ".", "", ["|", "|", "|"], "|---+---+---|")
            ),
        ),
        ("gnome-save", format!(r#"{{"time_elapsed": 1.5, "cells": [{}]}}"#, each_cell(gnome))),
        ("sudokuwiki-s9b", format!("https://example.org/sudoku.htm?bd=S9B{}", each_cell(packed))),
        ("sudokuwiki-base-32", format!("https://example.org/sudoku.htm?bd={}", each_cell(flagged))),
    ]
}

#[test]
fn a_saved_game_is_its_givens_and_the_players_progress() {
    let puzzle: Puzzle = WING.parse().unwrap();
    let marks =
        |digits: &[u8]| digits.iter().filter_map(|&digit| Digit::new(digit)).collect::<DigitSet>();
    let progress = Puzzle::from_marks(|cell| match cell {
        _ if cell == Cell::new(0, 1) => marks(&[6]),
        _ if cell == Cell::new(0, 2) => marks(&[3, 9]),
        _ => puzzle.allowed(cell),
    });
    for (name, text) in games() {
        assert_reads(&[(name, text.clone(), &[WING])]);
        let options = ReadOptions::new().await_progress(true);
        let entry = Reader::with_options(text.as_bytes(), options).next().unwrap().unwrap();
        assert_eq!(entry.progress(), Some(&progress), "{name}");
    }
}

#[test]
fn a_board_beside_its_mask_or_its_starting_grid_is_progress() {
    let board = with_cell(WING, PLACED_CELL, '6');
    let fixed: Vec<bool> = WING.chars().map(|cell| cell != '.').collect();
    for text in [
        format!(r#"{{"board": "{board}", "fixed": {fixed:?}}}"#),
        format!(r#"{{"board": "{board}", "fixed": {fixed:?}, "x": "{}"}}"#, &INKALA[2..]),
        format!(r#"{{"now": "{board}", "start": "{WING}"}}"#),
        format!("puzzle,progress\n{WING},{board}\n"),
        format!("[Puzzle]\n{}\n[State]\n{}\n", rows(WING).join("\n"), rows(&board).join("\n")),
    ] {
        let options = ReadOptions::new().await_progress(true);
        let entries: Vec<_> = Reader::with_options(text.as_bytes(), options).flatten().collect();
        let read: Vec<_> = entries
            .iter()
            .map(|entry| (entry.puzzle.to_string(), entry.progress().map(Puzzle::to_string)))
            .collect();
        assert_eq!(read, [(WING.into(), Some(board.clone()))], "{text}");
    }
}

#[test]
fn packed_strings_are_unpacked_and_damaged_ones_are_refused() {
    // Writes each given together with the number of blanks that follow it.
    let runs = |write: &dyn Fn(char, usize) -> String| -> String {
        let starts: Vec<usize> =
            (0..81).filter(|&index| &WING[index..=index] != ".").chain([81]).collect();
        starts
            .windows(2)
            .map(|pair| write(WING.as_bytes()[pair[0]].into(), pair[1] - pair[0] - 1))
            .collect()
    };
    let numbers = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";
    let code = |number: usize| char::from(numbers[number]).to_string();
    let exchange = runs(&|digit, blanks| match (digit as usize - 48, blanks) {
        (digit, ..=5) => code(10 * blanks + digit),
        (digit, _) => code(50 + digit) + &code(10 * (blanks - 6)),
    });
    let solo = runs(&|digit, blanks| {
        format!("{digit}{}", if blanks == 0 { '_' } else { (96 + blanks as u8).into() })
    });
    let letter = |index: usize| {
        WING.as_bytes()[index % 9 * 9 + index / 9]
            .checked_sub(b'0')
            .map_or('_', |digit| (b'a' + digit).into())
    };
    let ksudoku = |kind: &str| {
        let values: String = (0..81).map(letter).collect();
        format!(
            "<ksudoku><puzzle><graph order='9' specific-type='{kind}'/><values>{values}</values></puzzle></ksudoku>"
        )
    };
    assert_reads(&[
        ("exchange-link", format!("https://sudokuexchange.com/play/?s={exchange}&d=2"), &[WING]),
        (
            "exchange-link-cut",
            format!("https://sudokuexchange.com/play/?s={}", &exchange[..20]),
            &["invalid"],
        ),
        ("solo-game-id", format!("3x3:{solo}"), &[WING]),
        ("solo-game-id-cut", format!("3x3:{}", &solo[..40]), &["invalid"]),
        ("solo-diagonal", format!("3x3x:{solo}"), &[&format!("{WING}; diagonal")]),
        ("ksudoku", ksudoku("Plain"), &[WING]),
        ("ksudoku-variant", ksudoku("Jigsaw"), &["invalid"]),
        ("sudokuwiki-cut", format!("bd=S9B{}", "07".repeat(60)), &["invalid"]),
        ("hodoku-cut", format!("7+6{}", &WING[4..]), &["invalid"]),
        ("f-puzzles-link", "https://f-puzzles.com/?id=abc".into(), &["invalid"]),
    ]);
}

#[test]
fn a_saved_game_is_read_without_its_undone_moves_or_its_undo_history() {
    let givens = WING.chars().map(|cell| if cell == '.' { "a".into() } else { format!("{cell}_") });
    let entries = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection".into()),
        ("GAME", "Solo".into()),
        ("CPARAMS", "3x3".into()),
        ("DESC", givens.collect::<String>()),
        ("STATEPOS", "2".into()),
        ("MOVE", "R1,0,6".into()),
        ("MOVE", "R2,0,3".into()),
    ];
    let save: String =
        entries.iter().map(|(key, value)| format!("{key:8}:{}:{value}\n", value.len())).collect();
    let entry = sudoku::parser::Reader::new(save.as_bytes()).next().unwrap().unwrap();
    assert_eq!(entry.puzzle.to_string(), WING);
    assert_eq!(entry.progress().unwrap().to_string(), with_cell(WING, 1, '6'));

    let history = "1|c5|81|".to_owned() + &"0|1|0|".repeat(81);
    let game = format!("<opensudoku><game data='{WING}' command_stack='{history}'/></opensudoku>");
    assert_eq!(crate::read(game), [WING]);
}
