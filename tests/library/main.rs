//! The library, through its public face.

mod accounting;
mod apps;
mod cage_lists;
mod collections;
mod diagnosis;
mod drawings;
mod f_puzzles;
mod formats;
mod general;
mod generator;
mod grids;
mod kinds;
mod layouts;
mod logic;
mod pages;
mod reading;
mod refusals;
mod rule_lines;
mod rules;
mod sheets;
mod solvers;
mod thresholds;
mod variants;
mod workbooks;
mod writers;
mod written_variants;

#[path = "../support/mod.rs"]
mod support;

use std::io::Read;

use sudoku::Puzzle;
use sudoku::parser::{Event, ReadError, ReadOptions, Reader};
use sudoku::printer::Figure;

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Each record of an input: a puzzle as one line, `invalid`, or `nothing` if it holds no puzzle.
fn read(input: impl AsRef<[u8]>) -> Vec<String> {
    read_with(input.as_ref(), ReadOptions::new())
}

fn read_with(mut input: impl Read, options: ReadOptions) -> Vec<String> {
    let describe = |record: Result<sudoku::parser::Entry, ReadError>| match record {
        Ok(entry) => Figure::new(&entry.puzzle).alphabet(&entry.alphabet).to_string(),
        Err(ReadError::Invalid(_)) => "invalid".into(),
        Err(ReadError::NoPuzzle(_)) => "nothing".into(),
        Err(_) => "unreadable".into(),
    };
    // The parser is compiled again for each type of input, so all are read as one type.
    Reader::<&mut dyn Read>::with_options(&mut input, options).map(describe).collect()
}

/// The notes on an input, each as `line kind: text`.
fn notes(input: impl AsRef<[u8]>, options: ReadOptions) -> Vec<String> {
    let mut reader = Reader::with_options(input.as_ref(), options);
    let describe = |event| match event {
        Event::Note(note) => Some(format!("{} {:?}: {note}", note.lines().start(), note.kind())),
        _ => None,
    };
    std::iter::from_fn(|| reader.next_event()).filter_map(describe).collect()
}

/// Checks that each named text gives its records, at once and however it is split.
#[track_caller]
fn assert_reads(fixtures: &[(&str, String, &[&str])]) {
    let wrong = |(name, text, expected): &(&str, String, &[&str])| {
        let trickle = support::Trickle(text.as_bytes(), support::random(1));
        let (whole, split) = (read(text), read_with(trickle, ReadOptions::new()));
        (whole != *expected || split != whole).then(|| format!("{name}:\n{text}\n=> {whole:?}\n"))
    };
    let wrong: String = fixtures.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{wrong}");
}
