//! Tries the reader of each program's format on a line.

use super::{
    exchange, hodoku, iss, killer, link, lz_link, opensudoku, own, simple_sudoku, solo, sudokuwiki,
};
use crate::grid::CLASSIC_CELLS;
use crate::parser::input::{Line, has_letter};
use crate::parser::matching::Match;
use crate::parser::thresholds::CELL_COUNT_TOLERANCE;
use crate::parser::types::ReadOptions;

/// Reads a line if it is the string of some program.
pub(crate) fn read_string(line: &Line, options: &ReadOptions) -> Option<Match> {
    if let Some(found) = own::read(line, options).or_else(|| killer::read_jigsaw(line)) {
        return Some(found);
    }
    // Most lines have only digits, blanks and delimiters. No program's string is like that, so
    // those lines are rejected early.
    let is_typical_of_strings = |byte: &u8| {
        matches!(byte, b'A'..=b'Z' | b':' | b'+' | b'|' | b'=' | b'/' | b'~' | b'#' | b'<')
    };
    let text = line.text();
    let is_short_row = text.len() + CELL_COUNT_TOLERANCE < CLASSIC_CELLS && !has_letter(text);
    let has_typical =
        |part: &[u8]| part.iter().fold(false, |found, byte| found | is_typical_of_strings(byte));
    if is_short_row || !text.chunks(128).any(has_typical) {
        return None;
    }
    let readers = [
        iss::read,
        simple_sudoku::read,
        lz_link::read,
        sudokuwiki::read,
        link::read,
        exchange::read,
        killer::read,
        solo::read,
        hodoku::read,
        opensudoku::read,
    ];
    readers.iter().find_map(|read| read(line))
}
