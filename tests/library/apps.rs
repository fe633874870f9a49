//! The strings and saves of other programs: the givens are the puzzle, and the rest is progress.

use sudoku::parser::{ReadOptions, Reader};
use sudoku::{Cell, Digit, DigitSet, Puzzle};

use crate::assert_reads;
use crate::formats::ruled;
use crate::support::*;

/// In each game the player has put 6 in r1c2, and has left the marks 3 and 9 in r1c3.
const PLACED: usize = 1;
const MARKED: usize = 2;
const MASK: u32 = 1 << 2 | 1 << 8;

fn each_cell(write: impl Fn(usize, u32) -> String) -> String {
    WING.char_indices().map(|(at, cell)| write(at, cell.to_digit(10).unwrap_or(0))).collect()
}

fn in_base(base: u32, number: u32) -> String {
    [number / base, number % base].map(|it| char::from_digit(it, base).unwrap()).iter().collect()
}

fn opensudoku(version: u8, notes: impl Fn(bool) -> &'static str) -> String {
    let cell = |at, given| {
        let value = if at == PLACED { 6 } else { given };
        format!("{value}|{}|{}|", notes(at == MARKED), u8::from(given == 0))
    };
    format!(
        "<opensudoku><game state='0' data='version: {version}&#10;{}'/></opensudoku>",
        each_cell(cell)
    )
}

fn games() -> Vec<(&'static str, String)> {
    let erased = || [1, 2, 4, 5, 6, 7, 8].into_iter();
    let deleted = erased().map(|digit| format!("{digit}13")).collect::<Vec<_>>().join(" ");
    let moves: String = erased().map(|digit| format!("E0200{digit}\n")).collect();
    let gnome = |at: usize, given| {
        let (value, marks) =
            (if at == PLACED { 6 } else { given }, if at == MARKED { "3, 9" } else { "" });
        let fixed = given > 0;
        format!(
            r#"{{"position": [{}, {}], "value": {value}, "fixed": {fixed}, "earmarks": [{marks}]}},"#,
            at / 9,
            at % 9
        )
    };
    let packed = |at, given| {
        in_base(
            36,
            [(PLACED, 15), (MARKED, 18 + MASK)]
                .iter()
                .find(|it| it.0 == at)
                .map_or(given, |it| it.1),
        )
    };
    let flagged = |at, given: u32| match at {
        PLACED => in_base(32, 2 << 5),
        MARKED => in_base(32, 2 * MASK),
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
            format!("{}\nI016\n{moves}", ruled(WING, ".", "", ["|", "|", "|"], "|---+---+---|")),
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
        |digits: &[u8]| digits.iter().filter_map(|&it| Digit::new(it)).collect::<DigitSet>();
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
fn a_board_beside_its_mask_or_its_start_is_progress() {
    let board = with_cell(WING, PLACED, '6');
    let fixed: Vec<bool> = WING.chars().map(|cell| cell != '.').collect();
    for text in [
        format!(r#"{{"board": "{board}", "fixed": {fixed:?}}}"#),
        format!(r#"{{"now": "{board}", "start": "{WING}"}}"#),
        format!("puzzle,progress\n{WING},{board}\n"),
        format!("[Puzzle]\n{}\n[State]\n{}\n", rows(WING).join("\n"), rows(&board).join("\n")),
    ] {
        let options = ReadOptions::new().await_progress(true);
        let entries: Vec<_> = Reader::with_options(text.as_bytes(), options).flatten().collect();
        let read: Vec<_> = entries
            .iter()
            .map(|it| (it.puzzle.to_string(), it.progress().map(Puzzle::to_string)))
            .collect();
        assert_eq!(read, [(WING.into(), Some(board.clone()))], "{text}");
    }
}

#[test]
fn packed_strings_are_unpacked_and_damaged_ones_are_refused() {
    let runs = |write: &dyn Fn(char, usize) -> String| -> String {
        let starts: Vec<usize> = (0..81).filter(|&at| &WING[at..=at] != ".").chain([81]).collect();
        starts
            .windows(2)
            .map(|it| write(WING.as_bytes()[it[0]].into(), it[1] - it[0] - 1))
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
    let letter = |at: usize| {
        WING.as_bytes()[at % 9 * 9 + at / 9].checked_sub(b'0').map_or('_', |it| (b'a' + it).into())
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
fn saves_are_read_past_their_histories() {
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
