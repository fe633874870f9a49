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
/// rules that make the puzzle a variant.
#[inline(always)]
pub(super) fn fits(puzzle: &Puzzle, grid: &Grid, cell: Cell, digit: Digit) -> bool {
    let shape = grid.shape();
    if shape.is_overlapping() {
        return fits_every_grid(grid, cell, digit) && puzzle.rules_allow(grid, cell, digit);
    }
    let (row, column, all) = (cell.row(), cell.column(), 0..shape.size());
    let (top, left) = (row - row % shape.box_rows(), column - column % shape.box_columns());
    let in_row = || holds(grid, row..row + 1, all.clone(), digit);
    let in_column = || holds(grid, all.clone(), column..column + 1, digit);
    let in_box =
        || holds(grid, top..top + shape.box_rows(), left..left + shape.box_columns(), digit);
    !in_row() && !in_column() && !in_box() && puzzle.rules_allow(grid, cell, digit)
}

/// The same test of the houses for overlapping grids, where a cell has a row and a column in each.
#[cold]
fn fits_every_grid(grid: &Grid, cell: Cell, digit: Digit) -> bool {
    let shape = grid.shape();
    let mut peers = shape.houses_of(cell).into_iter().flat_map(|house| shape.cells_of(house));
    peers.all(|peer| grid.get(peer) != Some(digit))
}

/// Whether `digit` stands where these rows cross these columns.
#[inline(always)]
fn holds(grid: &Grid, mut rows: Range<usize>, columns: Range<usize>, digit: Digit) -> bool {
    let (values, size) = (grid.as_bytes(), grid.shape().size());
    rows.any(|row| columns.clone().any(|column| values[row * size + column] == digit.get()))
}
