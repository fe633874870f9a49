//! The reference solver: recursive depth-first backtracking.
//!
//! It fills cells 0 to 80 in reading order and tries digits in ascending order, so it meets the
//! solutions in ascending order. What it finds is by definition the right answer: every other
//! engine is tested against it.

use std::ops::Range;

use super::types::halt::{Deadline, Halt, Visit, Watch};
use crate::grid::{Cell, Digit, Grid, Puzzle};

/// Visits every solution in ascending order. The givens must not clash.
pub(super) fn search(
    puzzle: &Puzzle,
    deadline: Deadline,
    visit: Visit,
    watch: impl Watch,
) -> Result<(), Halt> {
    Search { puzzle, grid: puzzle.givens().clone(), deadline, visit, watch }.fill(0)
}

struct Search<'a, W> {
    puzzle: &'a Puzzle,
    grid: Grid,
    deadline: Deadline,
    visit: Visit<'a>,
    watch: W,
}

impl<W: Watch> Search<'_, W> {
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
            if fits(self.puzzle, &self.grid, cell, digit) {
                self.write(cell, Some(digit))?;
                self.fill(n + 1)?;
                self.write(cell, None)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), Halt> {
        self.grid.set(cell, digit);
        (self.watch)(cell, digit)
    }
}

/// Whether `digit` is absent from the row, the column and the box of `cell`, and keeps any
/// rules that make the puzzle a variant. Where grids overlap, a cell has a row and a column in each.
#[inline(always)]
pub(super) fn fits(puzzle: &Puzzle, grid: &Grid, cell: Cell, digit: Digit) -> bool {
    let shape = grid.shape();
    let (row, column, size) = (cell.row(), cell.column(), shape.size());
    let (top, left) = (row - row % shape.box_rows(), column - column % shape.box_columns());
    let in_row = |first: usize| holds(grid, row..row + 1, first..first + size, digit);
    let in_column = |first: usize| holds(grid, first..first + size, column..column + 1, digit);
    let in_box =
        || holds(grid, top..top + shape.box_rows(), left..left + shape.box_columns(), digit);
    !shape.corners_around(cell).any(|corner| in_row(corner.column()) || in_column(corner.row()))
        && !in_box()
        && puzzle.rules_allow(grid, cell, digit)
}

/// Whether `digit` stands where these rows cross these columns.
#[inline(always)]
fn holds(grid: &Grid, mut rows: Range<usize>, columns: Range<usize>, digit: Digit) -> bool {
    let (values, shape) = (grid.as_bytes(), grid.shape());
    rows.any(|row| {
        let first = shape.index(Cell::new(row as u8, columns.start as u8));
        values[first..first + columns.len()].iter().any(|&value| value == digit.get())
    })
}
