//! Links that cannot be read: their puzzle lies on a server, is in a format of drawings, or is declared a variant.

use crate::grid::Shape;
use crate::parser::input::{Line, split_at};
use crate::parser::matching::Match;
use crate::parser::names::{KeyValue, declared_variant, named_variant};
use crate::parser::types::Fault;

/// What marks such a link to one puzzle. The first that fits decides.
const SITES: [(&str, Fault); 11] = [
    ("sudokupad.app/scl", PAD),
    ("sudokupad.app/ctc", PAD),
    ("/sudoku/sclN4", PAD),
    ("/sudoku/ctcN4", PAD),
    ("puzzleid=scl", PAD),
    ("puzzleid=ctc", PAD),
    ("sudokupad.app/scf", PAD),
    ("sudokupad.app/", Fault::Link("a puzzle on SudokuPad's server")),
    ("crackingthecryptic.com/sudoku/", Fault::Link("a puzzle on SudokuPad's server")),
    ("f-puzzles.com/?", Fault::Link("a puzzle on the server of f-puzzles")),
    ("sudokumaker.app/?", Fault::OwnFormat("Sudoku Maker")),
];

const PAD: Fault = Fault::OwnFormat("SudokuPad");

pub(crate) fn read(line: &Line) -> Option<Match> {
    memchr::memchr(b'/', line.text())?;
    let mut words = split_at(line.text(), |byte| b" \t\"'<>()".contains(&byte));
    let (at, fault) = words.find_map(|(at, word)| Some((at, fault(word)?)))?;
    Some(Match::invalid(line.error(at, fault)))
}

fn fault(link: &[u8]) -> Option<Fault> {
    let has_more_than = |mark: &str| {
        memchr::memmem::find(link, mark.as_bytes()).is_some_and(|at| at + mark.len() < link.len())
    };
    if let Some((_, fault)) = SITES.iter().find(|(mark, _)| has_more_than(mark)) {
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
    parameters().any(|(_, value)| is_puzzle(value)).then_some(())?;
    let by_parameter = |(key, value): (&[u8], &[u8])| match key {
        b"jigmap" => named_variant(b"jigsaw"),
        _ => declared_variant(key, KeyValue::Text(value.get(1..)?)),
    };
    named_variant(page).or_else(|| parameters().find_map(by_parameter)).map(Fault::Variant)
}
