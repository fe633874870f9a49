//! Regions that are drawn: a bar between two cells of a row, and a stroke between two of a column.
//!
//! ```text
//!   +-------+---+
//!   | 1   . | 3 |
//!   +---+   +   +
//! ```

use super::frame::Frame;
use crate::grid::rules::LARGEST_VARIANT;
use crate::grid::{Cell, Shape};
use crate::parser::cells::{Symbol, maps};
use crate::parser::text::row::parsed::{Row, RowKind, Separation};

/// Whether a row is a border that is open in places, as it is inside a region.
pub(crate) fn is_broken_border(row: &Row) -> bool {
    row.kind == RowKind::Border
        && row.text().trim_ascii().windows(3).any(|three| three == b"   ")
        && !row.text().iter().any(u8::is_ascii_alphanumeric)
}

/// Whether a line of bars and spaces lies between two rows of a drawn jigsaw, and so is no empty row.
pub(crate) fn is_open_wall(all: &[Row], row: &Row) -> bool {
    const DISTANCE_OF_DRAWN_CELLS: usize = 4;
    let Some(above) =
        all[..row.index].last().filter(|above| above.kind == RowKind::Cells && !above.is_empty)
    else {
        return false;
    };
    let near =
        row.index.saturating_sub(LARGEST_VARIANT)..all.len().min(row.index + LARGEST_VARIANT);
    let is_wide_and_written = || {
        above.tokens[1].at >= above.tokens[0].at + DISTANCE_OF_DRAWN_CELLS
            && above.separation != Separation::Ruled(None)
            && above.symbols().all(|symbol| symbol != Symbol::Empty)
    };
    matches!(row.separation, Separation::Ruled(_))
        && (is_wide_and_written() || all[near].iter().any(is_broken_border))
}

/// The region of each cell, if a grid has a border above every row, and its walls make no boxes.
pub(crate) fn drawn_regions(all: &[Row], grid: Frame) -> Option<Vec<Option<usize>>> {
    let is_border = |row: &&Row| row.kind == RowKind::Border || row.is_empty;
    let above = |row: &&Row| all[..row.index].last().filter(is_border);
    let borders: Vec<&Row> = grid.rows.iter().map(above).collect::<Option<_>>()?;
    if grid.size > LARGEST_VARIANT
        || !borders.iter().any(|border| is_broken_border(border))
        || grid.check(grid.size).is_err()
    {
        return None;
    }
    let at = |cell: Cell| grid.cells_of(grid.rows[cell.row()])[cell.column()].at;
    let are_joined = |a: Cell, b: Cell| match a.row() == b.row() {
        true => !grid.rows[a.row()].text()[at(a)..at(b)].contains(&b'|'),
        false => borders[b.row()].text().get(at(b)).is_none_or(|&byte| byte == b' '),
    };
    let shape = Shape::without_boxes(grid.size);
    let labels = shape.connected_areas(are_joined);
    let regions = maps::groups(shape, labels.iter().copied());
    // A wall too many or too few spoils two regions, and is reported when the rules are checked.
    let misfits = regions.iter().filter(|(_, cells)| cells.len() != grid.size).count();
    (misfits <= 2 && !regions.iter().all(|(_, cells)| maps::is_rectangle(cells))).then_some(labels)
}
