//! The geometry of a grid.

use std::str::FromStr;

use super::digit::{Digit, DigitSet};
use super::place::{Cell, House};
use super::wording::a_size;

/// The number of cells in a 9x9 grid.
pub(crate) const CLASSIC_CELLS: usize = 81;

/// The geometry of a grid, given by its boxes: boxes of 2 rows by 3 columns make a 6x6 grid.
///
/// The shape of a jigsaw has no boxes. It is represented as having boxes of one row each, which add
/// no constraint.
///
/// ```
/// use sudoku::Shape;
///
/// assert_eq!(Shape::of_size(12)?, Shape::new(3, 4)?);
/// assert_eq!("3x3".parse::<Shape>()?, Shape::CLASSIC);
/// assert!(Shape::of_size(7).is_err());
/// # Ok::<(), sudoku::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// Why a size or a text does not describe a shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The size is below 4 or above 25.
    #[error("{grid} grid is too {end}, because the sizes run from 4x4 to 25x25", grid = a_size(*.0), end = if *.0 < Shape::MIN_SIZE { "small" } else { "large" })]
    OutOfRange(usize),
    /// The size is prime, or a box would be a single row or column.
    #[error("{grid} grid needs boxes of {0} cells that are at least two cells high and two wide", grid = a_size(*.0))]
    NoBoxes(usize),
    /// The text is not two numbers joined by an `x`.
    #[error("write the size of a box as its rows and columns, such as 2x3")]
    Syntax,
}

impl Shape {
    /// The usual 9x9 grid.
    pub const CLASSIC: Self = Self::square(3);

    pub(crate) const MIN_SIZE: usize = 4;
    pub(crate) const MAX_SIZE: usize = Digit::MAX_VALUE;

    /// The shape whose boxes have this many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        let size = box_rows.saturating_mul(box_columns);
        if !(Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size) {
            Err(ShapeError::OutOfRange(size))
        } else if box_rows == 1 || box_columns == 1 {
            Err(ShapeError::NoBoxes(size))
        } else {
            Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8 })
        }
    }

    /// The shape whose boxes are squares of this side, which must be from 2 to 5.
    pub(crate) const fn square(side: usize) -> Self {
        Self { box_rows: side as u8, box_columns: side as u8 }
    }

    /// The shape of a jigsaw or a Latin square, whose size must be in range.
    pub(crate) const fn without_boxes(size: usize) -> Self {
        Self { box_rows: 1, box_columns: size as u8 }
    }

    /// The shape of this size whose boxes have `width` columns, if there is one.
    pub(crate) fn with_box_width(size: usize, width: usize) -> Option<Self> {
        Self::new(size / width, width).ok().filter(|shape| shape.size() == size)
    }

    /// The usual shape of this size: boxes as square as they can be, and no taller than wide.
    pub fn of_size(size: usize) -> Result<Self, ShapeError> {
        let tallest = size.min(Self::MAX_SIZE).isqrt();
        let box_rows = (2..=tallest).rfind(|rows| size.is_multiple_of(*rows)).unwrap_or(1);
        Self::new(box_rows, size / box_rows)
    }

    #[inline]
    pub(crate) const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// The number of rows in a box.
    #[inline]
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The number of columns in a box.
    #[inline]
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of rows, of columns, of boxes and of digits.
    #[inline]
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let size = self.size() as u8;
        (0..size).flat_map(move |row| (0..size).map(move |column| Cell::new(row, column)))
    }

    /// Every digit.
    #[inline]
    pub const fn digits(self) -> DigitSet {
        DigitSet::up_to(self.size())
    }

    #[inline]
    pub(crate) const fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// The position of `cell` in reading order.
    #[inline]
    pub(crate) const fn index(self, cell: Cell) -> usize {
        assert!(cell.row() < self.size() && cell.column() < self.size(), "cell outside the grid");
        cell.row() * self.size() + cell.column()
    }

    /// The cell at this position in reading order.
    #[inline]
    pub(crate) const fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.size()) as u8, (index % self.size()) as u8)
    }

    /// The cell that is `down` rows below `cell` and `right` columns to its right, if that is
    /// inside the grid.
    pub(crate) fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let moved =
            |line: usize, by| line.checked_add_signed(by).filter(|&moved| moved < self.size());
        Some(Cell::new(moved(cell.row(), down)? as u8, moved(cell.column(), right)? as u8))
    }

    /// The cells that share an edge with `cell`.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Labels the connected areas of the grid, with one label for each cell in reading order. Two
    /// cells get the same label if a path of `joined` neighbours connects them. `joined` is passed
    /// the earlier cell first.
    pub(crate) fn connected_areas(self, joined: impl Fn(Cell, Cell) -> bool) -> Vec<Option<usize>> {
        let mut labels = vec![None; self.cell_count()];
        for start in self.cells() {
            let mut pending = vec![start];
            while let Some(cell) = pending.pop() {
                if labels[self.index(cell)].is_none() {
                    labels[self.index(cell)] = Some(self.index(start));
                    let joins = |&other: &Cell| joined(cell.min(other), cell.max(other));
                    pending.extend(self.neighbours(cell).filter(joins));
                }
            }
        }
        labels
    }

    /// Every house: the rows, the columns, then any boxes.
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        let numbers = 0..self.size() as u8;
        [House::Row, House::Column, House::Box]
            .into_iter()
            .take(2 + usize::from(self.has_boxes()))
            .flat_map(move |kind| numbers.clone().map(kind))
    }

    /// The box, the row and the column of `cell`.
    #[inline]
    pub(crate) const fn houses_of(self, cell: Cell) -> [House; 3] {
        [
            House::Box(self.box_of(cell) as u8),
            House::Row(cell.row() as u8),
            House::Column(cell.column() as u8),
        ]
    }

    /// The number of the box that `cell` is in.
    #[inline]
    pub(crate) const fn box_of(self, cell: Cell) -> usize {
        cell.row() / self.box_rows() * self.box_rows() + cell.column() / self.box_columns()
    }

    /// The cells of `house`, in reading order.
    ///
    /// If the shape does not have this house, the cells lie outside the grid.
    #[inline]
    pub fn cells_of(self, house: House) -> impl Iterator<Item = Cell> + Clone {
        let Self { box_rows, box_columns } = self;
        (0..box_rows * box_columns).map(move |index| match house {
            House::Row(row) => Cell::new(row, index),
            House::Column(column) => Cell::new(index, column),
            House::Box(number) => Cell::new(
                (number / box_rows * box_rows).saturating_add(index / box_columns),
                number % box_rows * box_columns + index % box_columns,
            ),
        })
    }
}

/// Reads the rows and columns of one box, such as `2x3`.
impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        Self::new(number(rows)?, number(columns)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_with_boxes_are_the_composite_ones() {
        let sizes: Vec<_> = (0..40).filter(|&size| Shape::of_size(size).is_ok()).collect();
        assert_eq!(sizes, [4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25]);
        assert_eq!(Shape::of_size(7), Err(ShapeError::NoBoxes(7)));
        assert_eq!(Shape::of_size(36), Err(ShapeError::OutOfRange(36)));
    }

    #[test]
    fn a_cell_is_in_exactly_its_own_houses() {
        for shape in ["2x3", "3x2", "3x3", "4x5"].map(|text| text.parse::<Shape>().unwrap()) {
            for (house, cell) in
                shape.houses().flat_map(|house| shape.cells().map(move |cell| (house, cell)))
            {
                let listed = shape.cells_of(house).any(|member| member == cell);
                assert_eq!(listed, shape.houses_of(cell).contains(&house), "{house} {cell}");
            }
        }
    }
}
