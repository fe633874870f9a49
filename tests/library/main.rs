//! Tests of the library through its public API.
//!
//! This file has the code that reads a text and describes the results. `writers.rs` writes puzzles
//! in the layouts that the tests read back. Every other module holds tests.

mod apps;
mod bad_rows;
mod cage_lists;
mod canonical_and_minimal;
mod diagnosis;
mod drawings;
mod f_puzzles;
mod fallback_readers;
mod formats;
mod generator;
mod grids;
mod layouts;
mod links;
mod logic;
mod overlapping;
mod parse_errors;
mod printed_variants;
mod reader_properties;
mod records_and_notes;
mod rule_lines;
mod rules;
mod sheets;
mod solvers;
mod surrounding_text;
mod thresholds;
mod typed_input;
mod typos;
mod variant_generator;
mod variant_logic;
mod variants;
mod web_pages;
mod workbooks;
mod writers;

#[path = "../support/mod.rs"]
mod support;

use std::io::Read;

use sudoku::Puzzle;
use sudoku::parser::{Event, ReadError, ReadOptions, Reader};
use sudoku::printer::Figure;

use crate::support::{ChunkedReader, seeded_random};

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Reads an input, and describes each record: a puzzle as one line, `invalid` for a bad record,
/// `nothing` if the input holds no puzzle, or `unreadable` for any other error.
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

/// Checks that each fixture gives its expected records, both when it is read whole and when it
/// arrives a few bytes at a time. A fixture is a name, a text and the records.
#[track_caller]
fn assert_reads(fixtures: &[(&str, String, &[&str])]) {
    let mut failures = String::new();
    for (name, text, expected) in fixtures {
        let chunks = ChunkedReader::short_chunks(text.as_bytes(), seeded_random(1));
        let whole = read(text);
        let split = read_with(chunks, ReadOptions::new());
        if whole != *expected || split != whole {
            failures += &format!("{name}:\n{text}\n=> {whole:?}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
