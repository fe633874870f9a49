//! The moves that a player makes.

use super::digit::Digit;
use super::place::Cell;
use super::puzzle::Puzzle;

/// Something that a player does in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Writes a digit.
    Place(Cell, Digit),
    /// Removes a pencil mark. A cell without marks starts with all of them.
    Erase(Cell, Digit),
    /// Rubs out the digit that the cell has, if any.
    Clear(Cell),
}

impl Puzzle {
    /// A player's grid after one more move. In such a grid, their own digits count as givens.
    ///
    /// ```
    /// use sudoku::{Cell, Digit, Puzzle, grid::Move};
    ///
    /// let puzzle: Puzzle = "...3..4114..3...".parse()?;
    /// let progress = puzzle.after(Move::Place(Cell::new(0, 0), Digit::new(4).unwrap()));
    /// assert_eq!(progress.to_string(), "4..3..4114..3...");
    /// # Ok::<(), sudoku::parser::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the cell or the digit does not fit the grid.
    #[must_use]
    pub fn after(&self, player_move: Move) -> Self {
        match player_move {
            Move::Place(cell, digit) => self.with_given(cell, Some(digit)),
            Move::Clear(cell) => self.with_given(cell, None),
            Move::Erase(erased, digit) => self.with_marks(|cell| {
                if cell == erased { self.allowed(cell) - digit } else { self.allowed(cell) }
            }),
        }
    }
}
