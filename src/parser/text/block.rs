//! The one buffer of lines that have been tokenized and not yet read.
//!
//! Rules may follow their grid, and a grid may have blank lines inside it. So rows are held until
//! something shows that they are complete. `boundary` decides how many are.

use super::grids::frame::equal_neighbours;
use super::row::parsed::{Row, RowKind};
use crate::grid::CLASSIC_CELLS;
use crate::parser::thresholds::LINES_OF_PROSE;

/// A block is read in part once it has so many rows or bytes, if there is a safe place to end it.
const USUAL_ROWS: usize = 256;
const USUAL_BYTES: usize = 64 << 10;

/// A block never has more.
const MOST_ROWS: usize = 36_000;
const MOST_BYTES: usize = 4 << 20;

/// Why a block may end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The input has ended, or something follows that cannot belong to the block.
    Certain,
    /// The block has grown large.
    Size,
    /// The writer has paused, and may be waiting for an answer.
    Pause,
    /// The input could not be read to its end.
    Failure,
}

#[derive(Default)]
pub(crate) struct Block {
    pub(crate) rows: Vec<Row>,
    bytes: usize,
    /// The rows and the bytes that were left when it was last read.
    left_over: (usize, usize),
    /// How many lines of prose it ends with.
    lines_of_prose: usize,
}

impl Block {
    #[inline(always)]
    pub(crate) fn push(&mut self, row: Row) {
        if row.kind == RowKind::Nested && self.is_full() {
            // The literal is too long for any general reader, so its lines are not needed.
            let lines =
                self.rows.iter().rev().take_while(|row| row.kind == RowKind::Nested).count();
            self.rows.truncate(self.rows.len() - lines);
            self.bytes = self.rows.iter().map(size_in_bytes).sum();
        }
        self.rows.push(Row { index: self.rows.len(), ..row });
        self.count_last_row();
    }

    fn count_last_row(&mut self) {
        let Some(row) = self.rows.last() else { return };
        let is_words = row.kind == RowKind::Text
            || row.kind == RowKind::Labels && equal_neighbours(row, row, 1, 0..row.width()) == 0;
        if is_words && row.rule_line.is_none() && is_words_without_digits(row.text()) {
            self.lines_of_prose += 1;
        } else if row.kind != RowKind::Blank {
            self.lines_of_prose = 0;
        }
        self.bytes += size_in_bytes(row);
    }

    /// Why it should end after its last row, if it should.
    pub(crate) fn ending(&self) -> Option<Ending> {
        // Waiting until it has doubled keeps the time linear when there is no safe place.
        let is_large = self.rows.len() >= USUAL_ROWS.max(2 * self.left_over.0)
            || self.bytes >= USUAL_BYTES.max(2 * self.left_over.1);
        match self.lines_of_prose {
            LINES_OF_PROSE.. => Some(Ending::Certain),
            _ if self.rows.last().is_some_and(|row| row.kind == RowKind::Nested) => None,
            _ => (is_large || self.is_full()).then_some(Ending::Size),
        }
    }

    /// Whether it starts with a title or a comment.
    pub(crate) fn has_text(&self) -> bool {
        let first = self.rows.iter().find(|row| row.kind != RowKind::Blank);
        first.is_some_and(|row| {
            matches!(row.kind, RowKind::Text | RowKind::Labels | RowKind::Comment)
        })
    }

    pub(crate) fn is_full(&self) -> bool {
        self.rows.len() >= MOST_ROWS || self.bytes >= MOST_BYTES
    }

    /// Removes the rows that have been read.
    pub(crate) fn remove_first(&mut self, count: usize) {
        self.rows.drain(..count);
        self.rows.iter_mut().enumerate().for_each(|(index, row)| row.index = index);
        self.bytes = self.rows.iter().map(size_in_bytes).sum();
        (self.left_over, self.lines_of_prose) = ((self.rows.len(), self.bytes), 0);
    }
}

fn size_in_bytes(row: &Row) -> usize {
    row.text().len() + CLASSIC_CELLS * row.matches.borrow().len()
}

/// Whether a line is words without a digit. A row of nothing but `Nothing` is not.
fn is_words_without_digits(text: &[u8]) -> bool {
    let mut words = text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() > 1);
    !text.iter().any(u8::is_ascii_digit)
        && words.next().is_some_and(|first| words.any(|other| other != first))
}
