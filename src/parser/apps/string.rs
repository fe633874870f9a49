//! Trying the reader of each program on a line, and what those readers share.

use super::{
    exchange, hodoku, iss, killer, link, lz_link, opensudoku, own, simple_sudoku, solo, sudokuwiki,
};
use crate::grid::{Rule, Shape};
use crate::parser::cells::{GameCell, game, with_rules};
use crate::parser::input::{Line, split_at};
use crate::parser::matching::Match;
use crate::parser::types::{Fault, Layout, ReadOptions};

/// What a line holds, if it is some program's string.
pub(crate) fn read_string(line: &Line, options: &ReadOptions) -> Option<Match> {
    if let Some(found) = own::read(line, options).or_else(|| killer::read_jigsaw(line)) {
        return Some(found);
    }
    // Most lines are digits, blanks and delimiters, which no program's string is made of alone.
    let is_telling = |byte: &u8| {
        matches!(byte, b'A'..=b'Z' | b':' | b'+' | b'|' | b'=' | b'/' | b'~' | b'#' | b'<')
    };
    line.text().iter().fold(false, |found, byte| found | is_telling(byte)).then_some(())?;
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

/// How a program's string is called in messages: after "this is", and after "a puzzle".
pub(crate) struct Name {
    pub(crate) string: &'static str,
    pub(crate) manner: &'static str,
}

impl Name {
    /// The game of these cells, or a refusal of the string that starts at index `at`.
    pub(crate) fn classic(
        &self,
        line: &Line,
        at: usize,
        shape: Shape,
        squares: Option<Vec<GameCell>>,
    ) -> Match {
        self.variant(line, at, shape, squares, Vec::new())
    }

    /// The same, with rules.
    pub(crate) fn variant(
        &self,
        line: &Line,
        at: usize,
        shape: Shape,
        squares: Option<Vec<GameCell>>,
        rules: Vec<Rule>,
    ) -> Match {
        let entry = squares.and_then(|squares| game(&squares, shape, line.number, Layout::Line));
        let entry = entry.ok_or_else(|| line.error(at, Fault::Encoded(self.string)));
        let entry = entry.and_then(|it| with_rules(it, rules, |_, fault| line.error(at, fault)));
        Match::declared(entry, self.manner)
    }
}

/// The runs of letters and digits in a line, each with its index.
pub(crate) fn alphanumeric_words(line: &Line) -> impl Iterator<Item = (usize, &[u8])> {
    split_at(line.text(), |byte| !byte.is_ascii_alphanumeric())
}

pub(crate) fn number(digits: &[u8], base: u32) -> Option<u32> {
    u32::from_str_radix(std::str::from_utf8(digits).ok()?, base).ok()
}
