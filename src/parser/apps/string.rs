//! Trying the reader of each program on a line.

use super::{
    exchange, hodoku, iss, killer, link, lz_link, opensudoku, own, simple_sudoku, solo, sudokuwiki,
};
use crate::grid::CLASSIC_CELLS;
use crate::parser::input::{Line, has_letter};
use crate::parser::matching::Match;
use crate::parser::thresholds::SPARE_CELLS;
use crate::parser::types::ReadOptions;

/// What a line holds, if it is some program's string.
pub(crate) fn read_string(line: &Line, options: &ReadOptions) -> Option<Match> {
    if let Some(found) = own::read(line, options).or_else(|| killer::read_jigsaw(line)) {
        return Some(found);
    }
    // Most lines are digits, blanks and delimiters, which no program's string is made of alone.
    let is_in_strings_only = |byte: &u8| {
        matches!(byte, b'A'..=b'Z' | b':' | b'+' | b'|' | b'=' | b'/' | b'~' | b'#' | b'<')
    };
    let text = line.text();
    let is_short_row = !has_letter(text) && text.len() + SPARE_CELLS < CLASSIC_CELLS;
    if is_short_row || !text.iter().fold(false, |found, byte| found | is_in_strings_only(byte)) {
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
