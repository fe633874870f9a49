//! The library, through its public face.

mod diagnosis;
mod formats;
mod generator;
mod grids;
mod logic;
mod pictures;
mod reading;
mod refusals;
mod solvers;

#[path = "../support/mod.rs"]
mod support;

use sudoku::Puzzle;
use sudoku::parser::{ReadError, ReadOptions, Reader};
use sudoku::printer::Figure;

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Each record of an input: a puzzle as one line, `invalid`, or `nothing` if it holds no puzzle.
fn read(input: impl AsRef<[u8]>) -> Vec<String> {
    read_with(input.as_ref(), ReadOptions::new())
}

fn read_with(input: impl std::io::Read, options: ReadOptions) -> Vec<String> {
    let describe = |record: Result<sudoku::parser::Entry, ReadError>| match record {
        Ok(entry) => Figure::new(&entry.puzzle).alphabet(&entry.alphabet).to_string(),
        Err(ReadError::Invalid(_)) => "invalid".into(),
        Err(ReadError::NoPuzzle(_)) => "nothing".into(),
        Err(_) => "unreadable".into(),
    };
    Reader::with_options(input, options).map(describe).collect()
}
