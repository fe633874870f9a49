//! Cells and houses as small numbers. They are numbered as in a 9x9 grid, whatever the puzzle's size.

use crate::grid::CLASSIC_CELLS;
use crate::grid::geometry::HouseKind;

/// A cell, as nine times its row plus its column. Each of several overlapping grids numbers its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellId(u8);

/// A house, as an index: 0 to 8 are the boxes or regions, 9 to 17 the rows, and 18 to 26 the columns.
/// Any other houses follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HouseId(u8);

impl CellId {
    pub(crate) const COUNT: usize = CLASSIC_CELLS;
    pub(in crate::logic) const FIRST: Self = Self(0);
    pub(super) const LAST: Self = Self(Self::COUNT as u8 - 1);

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// The cell in this row and column of its grid, counted from 0.
    #[inline]
    pub(crate) const fn at(row: usize, column: usize) -> Self {
        Self::from_index(9 * row + column)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(in crate::logic) const fn row(self) -> usize {
        self.index() / 9
    }

    pub(in crate::logic) const fn column(self) -> usize {
        self.index() % 9
    }
}

impl HouseId {
    /// This leaves room for the diagonals, the windows and the disjoint groups together.
    pub(in crate::logic) const COUNT: usize = 42;

    /// The house of this kind with this number, counted from 0.
    #[inline]
    pub(in crate::logic) const fn new(kind: HouseKind, number: usize) -> Self {
        Self(9 * kind as u8 + number as u8)
    }

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// The houses of this kind with these numbers.
    pub(in crate::logic) fn each(
        kind: HouseKind,
        numbers: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = Self> + Clone {
        numbers.map(move |number| Self::new(kind, number))
    }

    #[inline]
    pub(in crate::logic) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn kind(self) -> HouseKind {
        match self.0 / 9 {
            0 => HouseKind::Box,
            1 => HouseKind::Row,
            2 => HouseKind::Column,
            _ => HouseKind::Extra,
        }
    }
}
