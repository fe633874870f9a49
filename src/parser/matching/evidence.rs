//! What the cells of a raw grid say about whether it is a puzzle.
//!
//! Dates, checksums, banners and tables of numbers all look like cells. What sets a sudoku apart,
//! even a mistyped one, is that it has few different symbols and seldom repeats one in a house.

use super::raw_grid::RawGrid;
use crate::grid::{Cell, Digit, DigitSet, Shape};
use crate::parser::cells::Symbol;
use crate::parser::thresholds::*;
use crate::parser::types::{Entry, Layout};

/// In a bit set of symbols, bits 0 to 99 are the numbers, and the letters start at this bit.
const FIRST_LETTER_BIT: usize = 100;

/// Counts taken from the cells of a raw grid.
#[derive(Default)]
pub(crate) struct Evidence {
    size: usize,
    pub(crate) cells: usize,
    pub(crate) blanks: usize,
    /// Blanks that are not zeros, and so would not be in a table of numbers.
    nonzero_blanks: usize,
    /// Cells that are not blank.
    pub(crate) filled: usize,
    /// How many different symbols the filled cells have.
    distinct_symbols: usize,
    /// Symbols that are invalid in a grid of this size.
    pub(crate) foreign_symbols: usize,
    cells_with_marks: usize,
    /// How often a symbol is repeated in a row, a column or a box.
    pub(crate) repeats: usize,
    ones: usize,
    pub(crate) letters: usize,
    /// Blanks that are dots, zeros or empty fields. Unlike dashes, these do not form separator
    /// lines.
    common_blanks: usize,
}

impl Evidence {
    pub(crate) fn from_grid(grid: &RawGrid) -> Self {
        let mut evidence = Self { size: grid.size, ..Self::default() };
        for token in grid.rows.iter().copied().flatten() {
            let symbol = token.symbol;
            evidence.cells += 1;
            evidence.nonzero_blanks +=
                usize::from(symbol.is_blank() && symbol != Symbol::Char(b'0'));
            evidence.common_blanks +=
                usize::from(matches!(symbol, Symbol::Empty | Symbol::Char(b'.' | b'0')));
            evidence.ones += usize::from(symbol == Symbol::Char(b'1'));
            evidence.cells_with_marks +=
                usize::from(matches!(symbol, Symbol::Digits { marks: Some(_), .. }));
        }
        match &grid.reading {
            Ok(entry) => evidence.count_digits(entry),
            Err(_) => evidence.count_symbols(grid),
        }
        evidence
    }

    /// Takes the counts from cells that form a valid grid.
    fn count_digits(&mut self, entry: &Entry) {
        let (givens, shape) = (entry.puzzle.givens(), entry.puzzle.shape());
        // Boxes that are not square may lie the other way, so clashes in them say nothing.
        let has_boxes = shape.box_rows() == shape.box_columns();
        let mut houses = [[DigitSet::EMPTY; Shape::MAX_SIZE]; 3];
        let mut all_digits = DigitSet::EMPTY;
        for (row, values) in givens.as_bytes().chunks(self.size).enumerate() {
            let digits = values
                .iter()
                .enumerate()
                .filter_map(|(column, &value)| Some((column, Digit::new(value)?)));
            for (column, digit) in digits {
                let box_index = shape.box_of(Cell::new(row as u8, column as u8));
                let house_indices =
                    [row, column, box_index].into_iter().take(2 + usize::from(has_boxes));
                for (seen, house) in houses.iter_mut().zip(house_indices) {
                    self.repeats += usize::from(seen[house].contains(digit));
                    seen[house] |= digit;
                }
                all_digits |= digit;
                self.filled += 1;
            }
        }
        self.blanks = self.cells - self.filled;
        self.distinct_symbols = all_digits.len();
    }

    /// Takes the counts from cells that do not form a valid grid.
    fn count_symbols(&mut self, grid: &RawGrid) {
        // If a cell is missing from a line, the later cells fall into the wrong columns.
        let has_columns = grid.layout == Layout::Rows || grid.size_difference == 0;
        let has_columns = has_columns && grid.rows.len() <= self.size + ROW_COUNT_TOLERANCE;
        let mut seen = 0_u128;
        let mut in_columns = [0_u128; Shape::MAX_SIZE];
        let mut letters = 0;
        for row in &grid.rows {
            let mut in_row = 0;
            for (column, symbol) in row.iter().map(|token| token.symbol).enumerate() {
                // Using the letter O for every blank is a mistake to report, not a reason to skip
                // the grid.
                if symbol.is_blank() || (symbol.is_letter_o() && self.size <= Shape::CLASSIC.size())
                {
                    self.blanks += 1;
                    continue;
                }
                self.filled += 1;
                letters += usize::from(symbol.is_letter());
                let bit = match symbol.ordinal() {
                    Some(letter) if symbol.is_letter() => 1 << (FIRST_LETTER_BIT + letter),
                    Some(number) if number <= self.size => 1 << number,
                    _ => 0,
                };
                self.foreign_symbols += usize::from(bit == 0);
                self.repeats += usize::from(in_row & bit != 0);
                seen |= bit;
                in_row |= bit;
                if let Some(in_column) = in_columns.get_mut(column).filter(|_| has_columns) {
                    self.repeats += usize::from(*in_column & bit != 0);
                    *in_column |= bit;
                }
            }
        }
        self.distinct_symbols = seen.count_ones() as usize;
        self.letters = letters;
        // In a line that is far from a puzzle's length, letters are words. Otherwise letters and
        // digits should not mix, and the rarer kind is out of place.
        let is_words = grid.layout == Layout::Line && grid.size_difference > CELL_COUNT_TOLERANCE;
        let minority_symbols = if is_words { letters } else { letters.min(self.filled - letters) };
        let is_small = self.size <= Shape::CLASSIC.size();
        let surplus = self.distinct_symbols.saturating_sub(self.size);
        self.foreign_symbols += if is_small { surplus.max(minority_symbols) } else { surplus };
    }

    pub(crate) fn has_many_repeats(&self) -> bool {
        MAX_REPEAT_SHARE
            .is_exceeded(self.repeats.saturating_sub(MAX_REPEATS_FROM_TYPO), self.filled)
    }

    /// Whether there are enough givens for an absence of repeats to mean something.
    pub(crate) fn has_enough_digits(&self) -> bool {
        self.distinct_symbols >= MIN_DISTINCT_DIGITS.min(self.size - 1)
    }

    pub(crate) fn has_blanks(&self) -> bool {
        MIN_BLANK_SHARE.is_reached(self.blanks, self.cells)
    }

    pub(crate) fn has_nonzero_blanks(&self) -> bool {
        MIN_BLANK_SHARE.is_reached(self.nonzero_blanks, self.cells)
    }

    /// Whether the cells are only a line of dashes, stars or the like.
    pub(crate) fn is_separator_line(&self) -> bool {
        self.filled == 0 && self.cells_with_marks == 0 && self.common_blanks < self.cells
    }

    /// Whether the cells are only zeros and ones, which mark cells and are not givens.
    pub(crate) fn is_mask(&self) -> bool {
        self.ones == self.filled && self.ones >= MIN_ONES_IN_MASK && self.nonzero_blanks == 0
    }

    /// Whether this is a 9x9 grid of pencil marks, with few symbols of any other kind.
    pub(crate) fn has_marks(&self) -> bool {
        self.size == Shape::CLASSIC.size()
            && self.cells_with_marks > self.size
            && self.foreign_symbols.saturating_sub(self.cells_with_marks) <= MAX_WRONG_SYMBOLS
    }
}
