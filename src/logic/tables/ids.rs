//! Cells and houses as small numbers. They are numbered as in a 9x9 grid, whatever the puzzle's size.

use std::fmt;

use crate::grid::geometry::HouseKind;
use crate::grid::{CLASSIC_CELLS, Cell, Shape};

/// A cell, as nine times its row plus its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellId(u8);

/// A house, as an index: 0 to 8 are the boxes or regions, 9 to 17 the rows, and 18 to 26 the columns.
/// Any other houses follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HouseId(u8);

impl CellId {
    pub(in crate::logic) const COUNT: usize = CLASSIC_CELLS;
    pub(in crate::logic) const FIRST: Self = Self(0);
    pub(super) const LAST: Self = Self(Self::COUNT as u8 - 1);

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub(in crate::logic) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Cell> for CellId {
    fn from(cell: Cell) -> Self {
        Self::from_index(Shape::CLASSIC.index(cell))
    }
}

impl From<CellId> for Cell {
    fn from(cell: CellId) -> Self {
        Shape::CLASSIC.cell(cell.index())
    }
}

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::from(*self).fmt(f)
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
