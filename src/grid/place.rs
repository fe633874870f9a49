//! Places on a grid: cells and houses.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// A cell, by its row and column counted from 0. It prints counted from 1, as players write it.
///
/// ```
/// assert_eq!(sudoku::Cell::new(3, 5).to_string(), "r4c6");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// Cells sort in reading order.
impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Comparing the row and the column as one number avoids a branch.
        let key = |cell: &Self| u16::from_be_bytes([cell.row, cell.column]);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

/// The error for a text that is not the name of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a cell such as r1c5, which is in row 1 and column 5")]
#[non_exhaustive]
pub struct CellNameError;

/// Reads a name such as `r4c6`, in either letter case.
impl FromStr for Cell {
    type Err = CellNameError;

    fn from_str(name: &str) -> Result<Self, CellNameError> {
        parse_cell_name(name.as_bytes()).ok_or(CellNameError)
    }
}

/// The cell that a word such as `r4c10` names, in either letter case.
#[inline]
pub(crate) fn parse_cell_name(word: &[u8]) -> Option<Cell> {
    // Even the shortest row, such as `r4`, takes two characters.
    let row_length = 2 + word.get(2..)?.iter().position(|byte| byte.eq_ignore_ascii_case(&b'c'))?;
    let (row, column) = word.split_at(row_length);
    Some(Cell::new(parse_line_index(row, b'r')?, parse_line_index(column, b'c')?))
}

/// The number, from 0, of the row or column that a word such as `r4` names.
#[inline]
pub(super) fn parse_line_index(word: &[u8], letter: u8) -> Option<u8> {
    let (_, digits) =
        word.split_first().filter(|(first, _)| first.eq_ignore_ascii_case(&letter))?;
    u8::try_from(parse_number(digits)?).ok()?.checked_sub(1)
}

#[inline]
pub(super) fn parse_number(word: &[u8]) -> Option<u16> {
    parse_digits(word, 10)?.try_into().ok()
}

/// Parses one or more digits in the given base. `from_str_radix` would need a check for UTF-8 first,
/// which takes longer than the parsing.
#[inline]
pub(crate) fn parse_digits(digits: &[u8], base: u32) -> Option<u32> {
    let append = |number: u32, &byte: &u8| {
        number.checked_mul(base)?.checked_add(char::from(byte).to_digit(base)?)
    };
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())
}

/// A group of cells that holds every digit once. Houses count from 0 and print counted from 1.
///
/// Overlapping grids have several houses in one row or column of their canvas, so each of their
/// houses is known by its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum House {
    /// A box. Boxes are numbered in reading order.
    Box(u8),
    /// A row.
    Row(u8),
    /// A column.
    Column(u8),
    /// A box of overlapping grids.
    BoxAt(Cell),
    /// A row of one of several overlapping grids.
    RowAt(Cell),
    /// A column of one of several overlapping grids.
    ColumnAt(Cell),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = match *self {
            Self::Box(number) => ("box", number),
            Self::Row(number) => ("row", number),
            Self::Column(number) => ("column", number),
            Self::BoxAt(first) => return write!(f, "the box that starts at {first}"),
            Self::RowAt(first) => return write!(f, "the row that starts at {first}"),
            Self::ColumnAt(first) => return write!(f, "the column that starts at {first}"),
        };
        write!(f, "{kind} {}", usize::from(number) + 1)
    }
}
