//! What the cells of a raw grid say about whether it is a puzzle.
//!
//! Dates, checksums, banners and tables of numbers all look like cells. What sets a sudoku apart,
//! even a mistyped one, is that it has few different symbols and seldom repeats one in a house.

use super::raw_grid::RawGrid;
use crate::grid::{Cell, Digit, DigitSet, Shape};
use crate::parser::cells::Symbol;
use crate::parser::thresholds::*;
use crate::parser::types::{Entry, Layout};

/// A set of symbols has a bit for each number up to 99, and from this one on for each letter.
const FIRST_LETTER: usize = 100;

#[derive(Default)]
pub(crate) struct Evidence {
    size: usize,
    pub(crate) cells: usize,
    pub(crate) blanks: usize,
    /// Blanks that are not zeros, and so would not be in a table of numbers.
    drawn_blanks: usize,
    /// Cells that are not blank.
    pub(crate) written: usize,
    /// How many different symbols those have.
    variety: usize,
    /// Symbols that no grid of the size has.
    pub(crate) foreign: usize,
    groups_of_marks: usize,
    /// How often a symbol comes again in a row, a column or a box.
    pub(crate) repeats: usize,
    ones: usize,
    pub(crate) letters: usize,
    /// Blanks that are dots, zeros or nothing, with which nobody draws a line.
    common_blanks: usize,
}

impl Evidence {
    pub(crate) fn of(grid: &RawGrid) -> Self {
        let mut evidence = Self { size: grid.size, ..Self::default() };
        for token in grid.rows.iter().copied().flatten() {
            let symbol = token.symbol;
            evidence.cells += 1;
            evidence.drawn_blanks += usize::from(symbol.is_blank() && symbol != Symbol::Char(b'0'));
            evidence.common_blanks +=
                usize::from(matches!(symbol, Symbol::Empty | Symbol::Char(b'.' | b'0')));
            evidence.ones += usize::from(symbol == Symbol::Char(b'1'));
            evidence.groups_of_marks +=
                usize::from(matches!(symbol, Symbol::Digits { marks: Some(_), .. }));
        }
        match &grid.reading {
            Ok(entry) => evidence.count_digits(entry),
            Err(_) => evidence.count_symbols(grid),
        }
        evidence
    }

    fn count_digits(&mut self, entry: &Entry) {
        let (givens, shape) = (entry.puzzle.givens(), entry.puzzle.shape());
        // Boxes that are not square may lie the other way, so clashes in them say nothing.
        let has_boxes = shape.box_rows() == shape.box_columns();
        let (mut houses, mut all) = ([[DigitSet::EMPTY; Shape::MAX_SIZE]; 3], DigitSet::EMPTY);
        for (row, values) in givens.as_bytes().chunks(self.size).enumerate() {
            let digits =
                values.iter().enumerate().filter_map(|(at, &value)| Some((at, Digit::new(value)?)));
            for (column, digit) in digits {
                let own_box = shape.box_of(Cell::new(row as u8, column as u8));
                let places = [row, column, own_box].into_iter().take(2 + usize::from(has_boxes));
                for (seen, place) in houses.iter_mut().zip(places) {
                    self.repeats += usize::from(seen[place].contains(digit));
                    seen[place] |= digit;
                }
                all |= digit;
                self.written += 1;
            }
        }
        (self.blanks, self.variety) = (self.cells - self.written, all.len());
    }

    fn count_symbols(&mut self, grid: &RawGrid) {
        // After a lost cell, the columns of a sequence are out of step.
        let has_columns = grid.layout == Layout::Rows || grid.misses_by == 0;
        let has_columns = has_columns && grid.rows.len() <= self.size + SPARE_ROWS;
        let (mut seen, mut in_columns, mut letters) = (0_u128, [0_u128; Shape::MAX_SIZE], 0);
        for row in &grid.rows {
            let mut in_row = 0;
            for (column, symbol) in row.iter().map(|token| token.symbol).enumerate() {
                // A letter O for every blank is a mistake to report, not a reason to pass over.
                if symbol.is_blank() || (symbol.is_letter_o() && self.size <= Shape::CLASSIC.size())
                {
                    self.blanks += 1;
                    continue;
                }
                self.written += 1;
                letters += usize::from(symbol.is_letter());
                let bit = match symbol.ordinal() {
                    Some(letter) if symbol.is_letter() => 1 << (FIRST_LETTER + letter),
                    Some(number) if number <= self.size => 1 << number,
                    _ => 0,
                };
                self.foreign += usize::from(bit == 0);
                self.repeats += usize::from(in_row & bit != 0);
                (seen, in_row) = (seen | bit, in_row | bit);
                if let Some(in_column) = in_columns.get_mut(column).filter(|_| has_columns) {
                    self.repeats += usize::from(*in_column & bit != 0);
                    *in_column |= bit;
                }
            }
        }
        (self.variety, self.letters) = (seen.count_ones() as usize, letters);
        // Letters that do not even come to the length of a puzzle are words.
        let is_words = grid.layout == Layout::Line && grid.misses_by > SPARE_CELLS;
        let of_other_script = if is_words { letters } else { letters.min(self.written - letters) };
        let is_small = self.size <= Shape::CLASSIC.size();
        let surplus = self.variety.saturating_sub(self.size);
        self.foreign += if is_small { surplus.max(of_other_script) } else { surplus };
    }

    pub(crate) fn has_many_repeats(&self) -> bool {
        REPEATS.is_exceeded(self.repeats.saturating_sub(REPEATS_OF_A_TYPO), self.written)
    }

    /// Whether there are enough givens for an absence of repeats to mean something.
    pub(crate) fn has_enough_digits(&self) -> bool {
        self.variety >= VARIETY.min(self.size - 1)
    }

    pub(crate) fn has_blanks(&self) -> bool {
        BLANKS.is_reached(self.blanks, self.cells)
    }

    pub(crate) fn has_drawn_blanks(&self) -> bool {
        BLANKS.is_reached(self.drawn_blanks, self.cells)
    }

    /// Whether it is only a line of dashes, stars or the like.
    pub(crate) fn is_ornament(&self) -> bool {
        self.written == 0 && self.groups_of_marks == 0 && self.common_blanks < self.cells
    }

    /// Whether it is only zeros and ones, which mark cells and are no givens.
    pub(crate) fn is_mask(&self) -> bool {
        self.ones == self.written && self.ones >= ONES_OF_A_MASK && self.drawn_blanks == 0
    }

    /// Whether nearly every cell has a digit or a group of pencil marks.
    pub(crate) fn has_marks(&self) -> bool {
        self.size == Shape::CLASSIC.size()
            && self.groups_of_marks > self.size
            && self.foreign.saturating_sub(self.groups_of_marks) <= WRONG_SYMBOLS
    }
}
