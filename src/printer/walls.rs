//! A grid without boxes as text. A *wall* is a border that is drawn wherever two regions meet.

use super::text::{CellTable, Look};
use crate::grid::Cell;
use crate::grid::rules::Surroundings;
use crate::grid::rules::layout::RuleLayout;

impl RuleLayout<'_> {
    /// Whether a wall runs along the top of a cell, and along its left. The cell may lie just
    /// outside the grid, for the walls at the bottom and on the right.
    pub(super) fn walls(self, row: usize, column: usize) -> [bool; 2] {
        let size = self.shape.size();
        let region = |row: usize, column: usize| {
            (row < size && column < size)
                .then(|| self.region_of(Cell::new(row as u8, column as u8)))
        };
        let others = [region(row.wrapping_sub(1), column), region(row, column.wrapping_sub(1))];
        others.map(|other| other != region(row, column))
    }
}

impl CellTable {
    /// Appends the line above a row, with the walls that run along it or across it.
    pub(super) fn append_walls(
        &self,
        out: &mut Vec<u8>,
        look: Look,
        layout: RuleLayout,
        row: usize,
    ) {
        for column in 0..=layout.shape.size() {
            let [right, below] = layout.walls(row, column);
            let above = layout.walls(row.wrapping_sub(1), column)[1];
            let left = layout.walls(row, column.wrapping_sub(1))[0];
            out.extend(look.junction([above, below, left, right]).bytes());
            let length = self.width(column).map_or(0, |width| width + 2);
            out.extend(look.stroke(right).repeat(length).bytes());
        }
        out.push(b'\n');
    }
}
