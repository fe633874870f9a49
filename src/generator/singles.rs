//! A quick test of whether singles give back some givens that have just been removed.
//!
//! The solution is known, so the test need only ask of each empty cell whether its digit has become a
//! single. That takes a tenth of the time of a search or a rating.

use std::sync::Arc;

use crate::grid::{Cell, Grid, Puzzle};
use crate::logic::Rating;
use crate::logic::tables::{CellId, CellSet, Tables};

/// The lowest ratings that allow hidden singles outside boxes, and naked singles.
const HIDDEN_IN_LINES: Rating = Rating::from_tenths(15);
const NAKED: Rating = Rating::from_tenths(23);

/// Follows the givens of a single grid of up to 9x9 while they are removed.
pub(super) struct Singles {
    tables: Arc<Tables>,
    /// For each cell, the index of its digit in the solution.
    digits: [usize; CellId::COUNT],
    givens: CellSet,
    ceiling: Rating,
}

impl Singles {
    /// Starts with every cell given. Only the singles up to `ceiling` are used.
    pub(super) fn new(empty: &Puzzle, solution: &Grid, ceiling: Rating) -> Self {
        let tables = Tables::for_each_grid(empty).next().expect("a puzzle has a grid");
        let mut digits = [0; CellId::COUNT];
        for (id, (_, digit)) in tables.all_cells.iter().zip(solution.filled()) {
            digits[id.index()] = digit.index();
        }
        Self { givens: tables.all_cells, tables, digits, ceiling }
    }

    pub(super) fn remove(&mut self, group: &[Cell]) {
        self.givens -= self.tables.subgrid.ids(group.iter().copied());
    }

    /// Whether singles find the digits of a group from the other givens.
    pub(super) fn finds(&self, group: &[Cell]) -> bool {
        let (tables, group) = (&*self.tables, self.tables.subgrid.ids(group.iter().copied()));
        let mut empty = (tables.all_cells - self.givens) | group;
        // For each digit, the cells that see it.
        let mut seeing = [CellSet::EMPTY; 9];
        seeing[tables.size()..].fill(tables.all_cells);
        for cell in (tables.all_cells - empty).iter() {
            seeing[self.digits[cell.index()]] |= tables.peers(cell);
        }
        let house_count = if self.ceiling < HIDDEN_IN_LINES { 1 } else { usize::MAX };
        loop {
            let before = empty;
            let naked =
                if self.ceiling < NAKED { CellSet::EMPTY } else { seeing_all_but_one(&seeing) };
            for cell in (empty & group).iter().chain((empty - group).iter()) {
                let digit = self.digits[cell.index()];
                let others = empty - seeing[digit] - cell;
                let mut houses = tables.houses_of(cell).take(house_count);
                if naked.contains(cell)
                    || houses.any(|house| (others & tables.cells(house)).is_empty())
                {
                    empty -= cell;
                    seeing[digit] |= tables.peers(cell);
                    if (empty & group).is_empty() {
                        return true;
                    }
                }
            }
            if empty == before {
                return false;
            }
        }
    }
}

/// The cells that are missing from at most one of the sets.
fn seeing_all_but_one(seeing: &[CellSet; 9]) -> CellSet {
    let add = |(all, all_but_one): (CellSet, CellSet), &cells: &CellSet| {
        (all & cells, all | (all_but_one & cells))
    };
    seeing.iter().fold((CellSet::ALL, CellSet::ALL), add).1
}
