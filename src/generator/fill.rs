//! Generates a random full grid. No solver is used, so a change to an engine cannot change the grid
//! that a seed gives.

use super::random::Random;
use crate::grid::{Cell, Digit, DigitSet, Grid, Shape};

/// A search that makes this many placements for each cell of the grid is stuck, and is restarted.
const MAX_PLACEMENTS_PER_CELL: usize = 8;

pub(super) fn full_grid(shape: Shape, random: &mut Random) -> Grid {
    let size = shape.size();
    let slot = |cell: Cell| Slot {
        cell,
        houses: [cell.row(), size + cell.column(), 2 * size + shape.box_of(cell)]
            .map(|house| house as u8),
    };
    let mut open: Vec<Slot> = shape.cells().map(slot).collect();
    loop {
        let placements_left = MAX_PLACEMENTS_PER_CELL * shape.cell_count();
        let mut fill = FillSearch {
            grid: Grid::empty(shape),
            unused: [shape.digits(); _],
            placements_left,
            random,
        };
        if fill.fill(&mut open) {
            return fill.grid;
        }
        open.sort_unstable_by_key(|slot| slot.cell);
    }
}

/// A cell to fill, with its houses.
#[derive(Clone, Copy)]
struct Slot {
    cell: Cell,
    /// The indices of the cell's row, column and box in `FillSearch::unused`.
    houses: [u8; 3],
}

/// A backtracking search that tries digits in random order.
struct FillSearch<'a> {
    grid: Grid,
    /// The digits that each row, column and box lacks.
    unused: [DigitSet; 3 * Shape::MAX_SIZE],
    placements_left: usize,
    random: &'a mut Random,
}

impl FillSearch<'_> {
    fn candidates(&self, slot: Slot) -> DigitSet {
        let [in_row, in_column, in_box] = slot.houses.map(|house| self.unused[usize::from(house)]);
        in_row & in_column & in_box
    }

    /// Fills all the cells in `open`. Returns false at a dead end, or if the placements run out.
    fn fill(&mut self, open: &mut [Slot]) -> bool {
        if open.is_empty() {
            return true;
        }
        // Reading order works well for small grids. Larger ones need the cell with the fewest
        // candidates first.
        if self.grid.shape().size() > Shape::CLASSIC.size() {
            let most_constrained =
                (0..open.len()).min_by_key(|&index| self.candidates(open[index]).len());
            open.swap(0, most_constrained.unwrap_or(0));
        }
        let slot = open[0];
        let mut candidates = self.candidates(slot);
        while let Some(digit) = self.pick(candidates) {
            candidates -= digit;
            slot.houses.iter().for_each(|&house| self.unused[usize::from(house)] -= digit);
            if self.fill(&mut open[1..]) {
                self.grid.set(slot.cell, Some(digit));
                return true;
            }
            slot.houses.iter().for_each(|&house| self.unused[usize::from(house)] |= digit);
        }
        false
    }

    /// Chooses one of the digits at random, unless there is none or the placements have run out. A
    /// forced choice draws no random number.
    fn pick(&mut self, candidates: DigitSet) -> Option<Digit> {
        if candidates.is_empty() {
            return None;
        }
        self.placements_left = self.placements_left.checked_sub(1)?;
        let index = if candidates.has_several() { self.random.below(candidates.len()) } else { 0 };
        candidates.iter().nth(index)
    }
}
