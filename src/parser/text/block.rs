//! The buffer of lines that have been tokenized but not yet read as puzzles.
//!
//! Rules may follow their grid, and a grid may contain blank lines, so rows are held until
//! something shows that they are complete. `boundary` decides how many rows are complete.

use super::grids::view::count_equal_neighbours;
use super::row::parsed::{Row, RowKind};
use crate::grid::CLASSIC_CELLS;
use crate::parser::thresholds::PROSE_LINES_TO_END_BLOCK;

/// Once a block has this many rows or bytes, its first part is read if there is a safe place to
/// split it.
const SOFT_MAX_ROWS: usize = 256;
const SOFT_MAX_BYTES: usize = 64 << 10;

/// A block with this many rows or bytes is split even if there is no safe place.
const MAX_ROWS: usize = 36_000;
const MAX_BYTES: usize = 4 << 20;

/// Why a block may end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EndReason {
    /// The input has ended, or something follows that cannot belong to the block.
    Certain,
    /// The block has grown large.
    Size,
    /// The writer has paused, and may be waiting for an answer.
    Pause,
    /// The input could not be read to its end.
    Failure,
}

/// The rows that are waiting to be read.
#[derive(Default)]
pub(crate) struct Block {
    pub(crate) rows: Vec<Row>,
    bytes: usize,
    /// The number of rows that remained after the block was last read.
    left_over_rows: usize,
    /// The size of those rows in bytes.
    left_over_bytes: usize,
    /// The number of lines of prose at the end of the block.
    lines_of_prose: usize,
}

impl Block {
    #[inline(always)]
    pub(crate) fn push(&mut self, row: Row) {
        if row.kind == RowKind::Nested && self.is_full() {
            // The literal is too long for any fallback reader, so its lines are not needed.
            let lines =
                self.rows.iter().rev().take_while(|row| row.kind == RowKind::Nested).count();
            self.rows.truncate(self.rows.len() - lines);
            self.bytes = self.rows.iter().map(size_in_bytes).sum();
        }
        self.rows.push(Row { index: self.rows.len(), ..row });
        self.count_last_row();
    }

    /// Updates the size and the prose count for the row that was just added.
    fn count_last_row(&mut self) {
        let Some(row) = self.rows.last() else { return };
        let is_words = row.kind == RowKind::Text
            || row.kind == RowKind::Labels
                && count_equal_neighbours(row, row, 1, 0..row.width()) == 0;
        if is_words && row.rule_line.is_none() && is_words_without_digits(row.text()) {
            self.lines_of_prose += 1;
        } else if row.kind != RowKind::Blank {
            self.lines_of_prose = 0;
        }
        self.bytes += size_in_bytes(row);
    }

    /// The reason to end the block after its last row, if there is one.
    pub(crate) fn ending(&self) -> Option<EndReason> {
        // If the last attempt found no safe place to split, waiting until the block has doubled
        // keeps the total time linear.
        let is_large = self.rows.len() >= SOFT_MAX_ROWS.max(2 * self.left_over_rows)
            || self.bytes >= SOFT_MAX_BYTES.max(2 * self.left_over_bytes);
        match self.lines_of_prose {
            PROSE_LINES_TO_END_BLOCK.. => Some(EndReason::Certain),
            _ if self.rows.last().is_some_and(|row| row.kind == RowKind::Nested) => None,
            _ => (is_large || self.is_full()).then_some(EndReason::Size),
        }
    }

    /// Whether the block starts with a title or a comment.
    pub(crate) fn has_text(&self) -> bool {
        let first = self.rows.iter().find(|row| row.kind != RowKind::Blank);
        first.is_some_and(|row| {
            matches!(row.kind, RowKind::Text | RowKind::Labels | RowKind::Comment)
        })
    }

    pub(crate) fn is_full(&self) -> bool {
        self.rows.len() >= MAX_ROWS || self.bytes >= MAX_BYTES
    }

    /// Removes the rows that have been read.
    pub(crate) fn remove_first(&mut self, count: usize) {
        self.rows.drain(..count);
        self.rows.iter_mut().enumerate().for_each(|(index, row)| row.index = index);
        self.bytes = self.rows.iter().map(size_in_bytes).sum();
        self.left_over_rows = self.rows.len();
        self.left_over_bytes = self.bytes;
        self.lines_of_prose = 0;
    }
}

fn size_in_bytes(row: &Row) -> usize {
    row.text().len() + CLASSIC_CELLS * row.matches.borrow().len()
}

/// Whether a line has at least two different words and no digit. A line that only repeats one word,
/// such as `Nothing`, may be an empty row of a grid.
fn is_words_without_digits(text: &[u8]) -> bool {
    let mut words = text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() > 1);
    !text.iter().any(u8::is_ascii_digit)
        && words.next().is_some_and(|first| words.any(|other| other != first))
}
