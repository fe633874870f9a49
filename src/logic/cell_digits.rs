//! The digits that each cell may have, in a form that is cheap to copy and to change.

use super::tables::{CellId, CellSet, IndexSet};
use crate::grid::DigitSet;

/// A set of digits for each cell of a grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellDigits(pub(super) [IndexSet; CellId::COUNT]);

impl CellDigits {
    #[inline]
    pub(super) fn get(&self, cell: CellId) -> DigitSet {
        self.0[cell.index()].to_digits()
    }

    #[inline]
    pub(super) fn set(&mut self, cell: CellId, digits: DigitSet) {
        self.0[cell.index()] = IndexSet(digits.bits() as u16);
    }

    /// Keeps only these digits in a cell.
    #[inline]
    pub(super) fn keep(&mut self, cell: CellId, digits: DigitSet) {
        self.set(cell, self.get(cell) & digits);
    }

    /// The digits that at least one of the cells may have.
    #[inline]
    pub(super) fn in_any(&self, cells: CellSet) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |digits, cell| digits | self.get(cell))
    }

    /// Those of the cells that may have any of the digits.
    #[inline]
    pub(super) fn places(&self, cells: CellSet, digits: impl Into<DigitSet>) -> CellSet {
        let digits = digits.into();
        cells.iter().filter(|&cell| !(self.get(cell) & digits).is_empty()).collect()
    }

    /// Gives the cells back as many of the digits that they had `earlier` as they can have while a
    /// conclusion still `holds`. The digits that stay out are those that it depends on.
    pub(super) fn loosened(
        mut self,
        cells: CellSet,
        earlier: &Self,
        holds: impl Fn(&Self) -> bool,
    ) -> Self {
        let mut try_to_add = |cell: CellId, digits: DigitSet| {
            let before = self.get(cell);
            self.set(cell, before | digits);
            let is_added = self.get(cell) == before || holds(&self);
            if !is_added {
                self.set(cell, before);
            }
            is_added
        };
        // Whole cells come first, so that the conclusion depends on few of them.
        let needed: CellSet =
            cells.iter().filter(|&cell| !try_to_add(cell, earlier.get(cell))).collect();
        for cell in needed.iter() {
            earlier.get(cell).iter().for_each(|digit| _ = try_to_add(cell, digit.into()));
        }
        self
    }
}
