//! The reference solver: recursive depth-first backtracking.
//!
//! It fills cells 0 to 80 in reading order and tries digits in ascending order, so it meets the
//! solutions in ascending order. What it finds is by definition the right answer: every other
//! engine is tested against it.

use super::halt::{Deadline, Halt, Visit};
use crate::grid::{Cell, Digit, Grid, House, Puzzle};

/// Visits every solution in ascending order. The givens must not clash.
pub(super) fn search(puzzle: &Puzzle, deadline: Deadline, visit: Visit) -> Result<(), Halt> {
    Search { puzzle, grid: puzzle.givens().clone(), deadline, visit }.fill(0)
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    grid: Grid,
    deadline: Deadline,
    visit: Visit<'a>,
}

impl Search<'_> {
    /// Fills cell `n` and those after it in every possible way, given the cells before it.
    fn fill(&mut self, n: usize) -> Result<(), Halt> {
        let shape = self.grid.shape();
        if n == shape.cell_count() {
            return (self.visit)(&self.grid);
        }
        let cell = shape.cell(n);
        if self.grid.get(cell).is_some() {
            return self.fill(n + 1);
        }
        self.deadline.tick()?;
        for digit in self.puzzle.allowed(cell).iter() {
            if fits(&self.grid, cell, digit) {
                self.grid.set(cell, Some(digit));
                self.fill(n + 1)?;
                self.grid.set(cell, None);
            }
        }
        Ok(())
    }
}

/// Whether `digit` is absent from the row, the column and the box of `cell`.
pub(super) fn fits(grid: &Grid, cell: Cell, digit: Digit) -> bool {
    let [its_box, its_row, its_column] = grid.shape().houses_of(cell);
    !holds(grid, its_row, digit) && !holds(grid, its_column, digit) && !holds(grid, its_box, digit)
}

#[inline]
fn holds(grid: &Grid, house: House, digit: Digit) -> bool {
    grid.shape().cells_of(house).any(|cell| grid.get(cell) == Some(digit))
}
