//! The reference search without recursion: a cursor walks along the list of empty cells.

use super::dfs::fits;
use super::types::guesses::Guesses;
use super::types::halt::{Deadline, Halt, Visit};
use crate::grid::{Cell, Puzzle};

/// Visits every solution in ascending order. The givens must not clash.
pub(super) fn search(puzzle: &Puzzle, mut deadline: Deadline, visit: Visit) -> Result<(), Halt> {
    let mut grid = puzzle.givens().clone();
    let empty_cells: Vec<Cell> = grid.blanks().collect();
    let mut cursor = Some(0_usize);
    while let Some(position) = cursor {
        deadline.tick()?;
        let advance = match empty_cells.get(position) {
            Some(&cell) => {
                // Raise the digit to the next that fits, or clear the cell if none does.
                let current = grid.get(cell);
                let mut higher = puzzle.allowed(cell).iter().filter(|&digit| Some(digit) > current);
                let next = higher.find(|&digit| fits(puzzle, &grid, cell, digit));
                grid.set(cell, next);
                Guesses { made: next.is_some().into(), taken_back: current.is_some().into() }
                    .record();
                next.is_some()
            }
            None => {
                visit(&grid)?;
                false
            }
        };
        cursor = if advance { Some(position + 1) } else { position.checked_sub(1) };
    }
    Ok(())
}
