//! Cells that stand together: a row of a grid, or a whole puzzle in sequence.

use super::symbol::{Symbol, Token};
use crate::parser::input::Line;
use crate::parser::types::{Fault, ParseError};

/// How the cells of a row are set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separation {
    Words,
    Fields,
    /// Between bars, this many cells to a box where that shows.
    Ruled(Option<usize>),
    /// Nine characters for each cell's pencil marks.
    Slots,
}

/// The cells of a line or a list, with what is needed to point at one later.
#[derive(Clone)]
pub(crate) struct CellRow {
    pub(crate) tokens: Vec<Token>,
    pub(crate) separation: Separation,
    /// It shows no digit and might as well be a separator: empty fields, or a line of dashes.
    pub(crate) is_empty: bool,
    pub(crate) line: Line,
    /// The line and column of each cell of a list, whose `line` is only made up to be shown.
    pub(crate) places: Vec<(u64, usize)>,
}

impl CellRow {
    pub(crate) fn new(line: &Line, tokens: Vec<Token>, separation: Separation) -> Self {
        let is_empty = tokens.iter().all(|token| token.symbol == Symbol::Empty);
        Self { tokens, separation, is_empty, line: line.clone(), places: Vec::new() }
    }

    pub(crate) fn width(&self) -> usize {
        self.tokens.len()
    }

    pub(crate) fn last_line(&self) -> u64 {
        self.places.last().map_or(self.line.number, |&(line, _)| line)
    }

    /// Whether its line holds no word or number but its cells.
    pub(crate) fn stands_alone(&self) -> bool {
        let (Some(first), Some(last)) = (self.tokens.first(), self.tokens.last()) else {
            return false;
        };
        let text = self.line.text();
        let after = text.iter().skip(last.at).skip_while(|byte| byte.is_ascii_alphanumeric());
        !text.iter().take(first.at).rev().chain(after).any(u8::is_ascii_alphanumeric)
    }

    /// Whether something stands between its first two cells.
    pub(crate) fn is_spaced_out(&self) -> bool {
        matches!(&self.tokens[..], [first, second, ..] if second.at > first.at + 1)
    }

    pub(crate) fn symbols(&self) -> impl DoubleEndedIterator<Item = Symbol> + Clone {
        self.tokens.iter().map(|token| token.symbol)
    }

    /// An error at the `nth` cell, or just past the last.
    pub(crate) fn error(&self, nth: usize, fault: Fault) -> ParseError {
        let past_last = self.tokens.last().map_or(0, |last| last.at + 1);
        let error = self.line.error(self.tokens.get(nth).map_or(past_last, |it| it.at), fault);
        match self.places.get(nth).or(self.places.last()) {
            Some(&(line, column)) => error.moved_to(line, column),
            None => error,
        }
    }
}
