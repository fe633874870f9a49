//! Conversions between grids and slices or arrays of numbers.

use super::digit::Digit;
use super::place::Cell;
use super::puzzle::Puzzle;
use super::shape::{Shape, ShapeError};
use super::values::Grid;
use super::wording::plural;

/// Why a list of numbers is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The number of values differs from the number of cells.
    #[error("a grid cannot be made of {}; give one for each cell, such as 81 for a 9x9 grid", plural(*.0, "value"))]
    Length(usize),
    /// The values make a square, but no sudoku has its size.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A value is larger than the size of the grid. Passing characters instead of numbers causes
    /// this.
    #[error(
        "{cell} is {value}, which is too large; give the digits as numbers, with 0 for a blank, or parse the text"
    )]
    #[non_exhaustive]
    Value {
        /// The first such cell.
        cell: Cell,
        /// The value in that cell.
        value: u8,
    },
}

/// Builds a grid from its values in reading order, with 0 for a blank. The boxes are those of
/// [`Shape::of_size`].
///
/// ```
/// let values = [0, 0, 0, 3, 0, 0, 4, 1, 1, 4, 0, 0, 3, 0, 0, 0];
/// assert_eq!(sudoku::Grid::try_from(&values[..])?.as_bytes(), values);
/// # Ok::<(), sudoku::GridError>(())
/// ```
impl TryFrom<&[u8]> for Grid {
    type Error = GridError;

    fn try_from(values: &[u8]) -> Result<Self, GridError> {
        let size = values.len().isqrt();
        if size * size != values.len() {
            return Err(GridError::Length(values.len()));
        }
        let shape = Shape::of_size(size)?;
        match values.iter().position(|&value| usize::from(value) > size) {
            Some(index) => Err(GridError::Value { cell: shape.cell(index), value: values[index] }),
            None => Ok(Self::from_cells(shape, values.iter().copied().map(Digit::new))),
        }
    }
}

/// Builds a grid from its rows, with 0 for a blank.
///
/// ```
/// let rows = [[0, 0, 0, 3], [0, 0, 4, 1], [1, 4, 0, 0], [3, 0, 0, 0]];
/// let grid = sudoku::Grid::try_from(rows)?;
/// assert_eq!(<[[u8; 4]; 4]>::try_from(&grid)?, rows);
/// # Ok::<(), sudoku::GridError>(())
/// ```
impl<const SIZE: usize> TryFrom<[[u8; SIZE]; SIZE]> for Grid {
    type Error = GridError;

    fn try_from(rows: [[u8; SIZE]; SIZE]) -> Result<Self, GridError> {
        rows.as_flattened().try_into()
    }
}

/// Returns the rows, with 0 for a blank. Fails unless it is a single grid of size `SIZE`.
impl<const SIZE: usize> TryFrom<&Grid> for [[u8; SIZE]; SIZE] {
    type Error = GridError;

    fn try_from(grid: &Grid) -> Result<Self, GridError> {
        let values = grid.as_bytes();
        if grid.shape().size() != SIZE || grid.shape().is_overlapping() {
            return Err(GridError::Length(values.len()));
        }
        Ok(std::array::from_fn(|row| std::array::from_fn(|column| values[row * SIZE + column])))
    }
}

/// Builds a puzzle from its givens in reading order, with 0 for a blank.
impl TryFrom<&[u8]> for Puzzle {
    type Error = GridError;

    fn try_from(values: &[u8]) -> Result<Self, GridError> {
        Grid::try_from(values).map(Self::from)
    }
}

/// Builds a puzzle from the rows of its givens, with 0 for a blank.
impl<const SIZE: usize> TryFrom<[[u8; SIZE]; SIZE]> for Puzzle {
    type Error = GridError;

    fn try_from(rows: [[u8; SIZE]; SIZE]) -> Result<Self, GridError> {
        Grid::try_from(rows).map(Self::from)
    }
}
