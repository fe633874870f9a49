//! A grid without boxes as text: a wall stands wherever two regions meet.

use super::text::{Columns, Look};
use crate::grid::Cell;
use crate::grid::rules::layout::RuleLayout;

/// By the walls that meet there: 1 from above, 2 from below, 4 from the left and 8 from the right.
const CORNERS: [&str; 16] =
    [" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼"];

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

impl Columns {
    pub(super) fn append_walled(&self, out: &mut Vec<u8>, look: Look, layout: RuleLayout) {
        let size = layout.shape.size();
        let [stroke, bar] = if look.box_drawing { ["─", "│"] } else { ["-", "|"] };
        let drawn = |is_wall: bool, wall: &'static str| if is_wall { wall } else { " " };
        for row in 0..=size {
            for column in 0..=size {
                let [right, below] = layout.walls(row, column);
                let above = layout.walls(row.wrapping_sub(1), column)[1];
                let left = layout.walls(row, column.wrapping_sub(1))[0];
                let meeting = [right, left, below, above]
                    .iter()
                    .fold(0, |all, &it| 2 * all + usize::from(it));
                out.extend(
                    match CORNERS[meeting] {
                        corner if look.box_drawing || corner == " " => corner,
                        "─" => stroke,
                        "│" => bar,
                        _ => "+",
                    }
                    .bytes(),
                );
                out.extend(
                    drawn(right, stroke).repeat(self.width(column).map_or(0, |it| it + 2)).bytes(),
                );
            }
            out.push(b'\n');
            for column in (0..size).filter(|_| row < size) {
                out.extend(drawn(layout.walls(row, column)[1], bar).bytes().chain([b' ']));
                self.append_cell(out, row, column);
                out.push(b' ');
            }
            out.extend(bar.bytes().chain([b'\n']).filter(|_| row < size));
        }
    }
}
