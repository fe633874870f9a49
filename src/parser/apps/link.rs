//! Links that cannot be read, because the puzzle is stored on a server, is in a format that only
//! describes drawings, or is declared to be a variant.

use crate::grid::Shape;
use crate::parser::input::{Line, split_with_offsets};
use crate::parser::matching::Match;
use crate::parser::names::{KeyValue, declared_variant, named_variant};
use crate::parser::types::Fault;

/// The text that identifies each kind of link, and its error. The first entry that matches is used.
const SITES: [(&str, Fault); 11] = [
    ("sudokupad.app/scl", SUDOKUPAD_FORMAT),
    ("sudokupad.app/ctc", SUDOKUPAD_FORMAT),
    ("/sudoku/sclN4", SUDOKUPAD_FORMAT),
    ("/sudoku/ctcN4", SUDOKUPAD_FORMAT),
    ("puzzleid=scl", SUDOKUPAD_FORMAT),
    ("puzzleid=ctc", SUDOKUPAD_FORMAT),
    ("sudokupad.app/scf", SUDOKUPAD_FORMAT),
    ("sudokupad.app/", Fault::Link("a puzzle on SudokuPad's server")),
    ("crackingthecryptic.com/sudoku/", Fault::Link("a puzzle on SudokuPad's server")),
    ("f-puzzles.com/?", Fault::Link("a puzzle on the server of f-puzzles")),
    ("sudokumaker.app/?", Fault::OwnFormat("Sudoku Maker")),
];

const SUDOKUPAD_FORMAT: Fault = Fault::OwnFormat("SudokuPad");

pub(crate) fn read(line: &Line) -> Option<Match> {
    memchr::memchr(b'/', line.text())?;
    let mut words = split_with_offsets(line.text(), |byte| b" \t\"'<>()".contains(&byte));
    let (offset, fault) = words.find_map(|(offset, word)| Some((offset, fault_of(word)?)))?;
    Some(Match::invalid(line.error(offset, fault)))
}

/// Why a link cannot be read, or `None` if it is not one of these links.
fn fault_of(link: &[u8]) -> Option<Fault> {
    let has_text_after = |marker: &str| {
        memchr::memmem::find(link, marker.as_bytes())
            .is_some_and(|offset| offset + marker.len() < link.len())
    };
    if let Some((_, fault)) = SITES.iter().find(|(marker, _)| has_text_after(marker)) {
        return Some(fault.clone());
    }
    let (page, query) = link.split_at(memchr::memchr2(b'?', b'#', link)?);
    let parameters = || {
        query[1..].split(|&byte| byte == b'&').map(|parameter| {
            parameter.split_at(parameter.iter().position(|&byte| byte == b'=').unwrap_or(0))
        })
    };
    let is_puzzle = |value: &[u8]| {
        value.iter().filter(|byte| byte.is_ascii_digit() || **byte == b'.').count()
            > 2 * Shape::MAX_SIZE
    };
    if !parameters().any(|(_, value)| is_puzzle(value)) {
        return None;
    }
    let by_parameter = |(key, value): (&[u8], &[u8])| match key {
        b"jigmap" => named_variant(b"jigsaw"),
        _ => declared_variant(key, KeyValue::Text(value.get(1..)?)),
    };
    named_variant(page).or_else(|| parameters().find_map(by_parameter)).map(Fault::Variant)
}
