//! Reads jigsaw regions that are drawn with walls: a bar between two cells of a row, or a
//! horizontal line between two cells of a column.
//!
//! ```text
//!   +-------+---+
//!   | 1   . | 3 |
//!   +---+   +   +
//! ```

use super::view::GridView;
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::grid::{Cell, Shape};
use crate::parser::cells::{Symbol, maps};
use crate::parser::text::row::parsed::{Row, RowKind, Separation};

/// Whether a row is a border with openings, as it has where a region spans two rows.
pub(crate) fn is_border_with_openings(row: &Row) -> bool {
    row.kind == RowKind::Border
        && row.text().trim_ascii().windows(3).any(|three| three == b"   ")
        && !row.text().iter().any(u8::is_ascii_alphanumeric)
}

/// Whether a line of bars and spaces lies between two rows of a drawn jigsaw, and so is a border
/// rather than an empty row.
pub(crate) fn is_open_wall(block_rows: &[Row], row: &Row) -> bool {
    const DISTANCE_OF_DRAWN_CELLS: usize = 4;
    let Some(above) = block_rows[..row.index]
        .last()
        .filter(|above| above.kind == RowKind::Cells && !above.is_empty)
    else {
        return false;
    };
    let near = row.index.saturating_sub(MAX_VARIANT_SIZE)
        ..block_rows.len().min(row.index + MAX_VARIANT_SIZE);
    let is_wide_and_written = || {
        above.tokens[1].offset >= above.tokens[0].offset + DISTANCE_OF_DRAWN_CELLS
            && above.separation != Separation::Ruled(None)
            && above.symbols().all(|symbol| symbol != Symbol::Empty)
    };
    matches!(row.separation, Separation::Ruled(_))
        && (is_wide_and_written() || block_rows[near].iter().any(is_border_with_openings))
}

/// The region of each cell, if the grid has a border above every row and its walls enclose
/// something other than rectangular boxes.
pub(crate) fn drawn_regions(block_rows: &[Row], grid: GridView) -> Option<Vec<Option<usize>>> {
    let is_border = |row: &&Row| row.kind == RowKind::Border || row.is_empty;
    let above = |row: &&Row| block_rows[..row.index].last().filter(is_border);
    let borders: Vec<&Row> = grid.rows.iter().map(above).collect::<Option<_>>()?;
    if grid.size > MAX_VARIANT_SIZE
        || !borders.iter().any(|border| is_border_with_openings(border))
        || grid.check(grid.size).is_err()
    {
        return None;
    }
    let offset = |cell: Cell| grid.cells_of(grid.rows[cell.row()])[cell.column()].offset;
    let are_joined = |a: Cell, b: Cell| {
        if a.row() == b.row() {
            !grid.rows[a.row()].text()[offset(a)..offset(b)].contains(&b'|')
        } else {
            borders[b.row()].text().get(offset(b)).is_none_or(|&byte| byte == b' ')
        }
    };
    let shape = Shape::without_boxes(grid.size);
    let labels = shape.connected_areas(are_joined);
    let regions = maps::groups(shape, labels.iter().copied());
    // One extra or missing wall spoils up to two regions. That is allowed here, and reported when
    // the rules are checked.
    let wrong_size_count = regions.iter().filter(|(_, cells)| cells.len() != grid.size).count();
    let are_boxes = regions.iter().all(|(_, cells)| maps::is_rectangle(cells));
    (wrong_size_count <= 2 && !are_boxes).then_some(labels)
}
