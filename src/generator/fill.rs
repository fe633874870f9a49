//! A random full grid. It uses no solver, so that it cannot change when an engine does.

use super::random::Random;
use crate::grid::{Cell, Digit, DigitSet, Grid, Shape};

/// Placements for each cell after which a fill has gone astray, and starts again.
const PATIENCE: usize = 8;

pub(super) fn full_grid(shape: Shape, random: &mut Random) -> Grid {
    let size = shape.size();
    let slot = |cell: Cell| Slot {
        cell,
        houses: [cell.row(), size + cell.column(), 2 * size + shape.box_of(cell)]
            .map(|house| house as u8),
    };
    let mut open: Vec<Slot> = shape.cells().map(slot).collect();
    loop {
        let placements_left = PATIENCE * shape.cell_count();
        let mut fill =
            Fill { grid: Grid::empty(shape), unused: [shape.digits(); _], placements_left, random };
        if fill.fill(&mut open) {
            return fill.grid;
        }
        open.sort_unstable_by_key(|slot| slot.cell);
    }
}

#[derive(Clone, Copy)]
struct Slot {
    cell: Cell,
    /// Positions in `Fill::unused`.
    houses: [u8; 3],
}

struct Fill<'a> {
    grid: Grid,
    /// The digits that each row, column and box lacks.
    unused: [DigitSet; 3 * Shape::MAX_SIZE],
    placements_left: usize,
    random: &'a mut Random,
}

impl Fill<'_> {
    fn options(&self, slot: Slot) -> DigitSet {
        let [row, column, its_box] = slot.houses.map(|house| self.unused[usize::from(house)]);
        row & column & its_box
    }

    fn fill(&mut self, open: &mut [Slot]) -> bool {
        if open.is_empty() {
            return true;
        }
        // Small grids fill well in reading order. Larger ones need the tightest cell first.
        if self.grid.shape().size() > Shape::CLASSIC.size() {
            let tightest = (0..open.len()).min_by_key(|&nth| self.options(open[nth]).len());
            open.swap(0, tightest.unwrap_or(0));
        }
        let slot = open[0];
        let mut options = self.options(slot);
        while let Some(digit) = self.pick(options) {
            options -= digit;
            slot.houses.iter().for_each(|&house| self.unused[usize::from(house)] -= digit);
            if self.fill(&mut open[1..]) {
                self.grid.set(slot.cell, Some(digit));
                return true;
            }
            slot.houses.iter().for_each(|&house| self.unused[usize::from(house)] |= digit);
        }
        false
    }

    fn pick(&mut self, options: DigitSet) -> Option<Digit> {
        options.lowest()?;
        self.placements_left = self.placements_left.checked_sub(1)?;
        options.iter().nth(if options.has_several() { self.random.below(options.len()) } else { 0 })
    }
}
