//! Places on a grid: cells and houses.

use std::fmt;

/// A cell, by its row and column counted from 0. It prints counted from 1, as players write it.
///
/// ```
/// assert_eq!(sudoku::Cell::new(3, 5).to_string(), "r4c6");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// Formats cells as a list, such as `r1c2, r3c4`.
    #[doc(hidden)]
    pub fn list(cells: &[Self]) -> String {
        cells.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }

    /// The cell in this row and column, counted from 0.
    #[inline]
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// The row, counted from 0.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, counted from 0.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

/// A group of cells that holds every digit once. Houses count from 0 and print counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum House {
    /// A box. Boxes are numbered in reading order.
    Box(u8),
    /// A row.
    Row(u8),
    /// A column.
    Column(u8),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = match *self {
            Self::Box(number) => ("box", number),
            Self::Row(number) => ("row", number),
            Self::Column(number) => ("column", number),
        };
        write!(f, "{kind} {}", usize::from(number) + 1)
    }
}
