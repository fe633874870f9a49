//! Regions that are drawn: a bar between two cells of a row, and a stroke between two of a column.
//!
//! ```text
//!   +-------+---+
//!   | 1   . | 3 |
//!   +---+   +   +
//! ```

use super::blocks::Block;
use super::sorts::Sort;
use crate::grid::rules::LARGEST_VARIANT;
use crate::grid::{Cell, Shape};
use crate::parser::cells::maps;

/// Whether a border is open in places, as it is inside a region.
pub(crate) fn is_broken(border: &[u8]) -> bool {
    border.trim_ascii().windows(3).any(|it| it == b"   ")
}

/// The region of each cell, if a block has a border above every row, and its walls make a jigsaw.
pub(crate) fn regions(block: &Block) -> Option<Vec<Option<usize>>> {
    let borders: Vec<&[u8]> = block.lines.iter().step_by(2).map(|(_, line)| line.text()).collect();
    let alternate = block.lines.iter().step_by(2).all(|(sort, _)| *sort == Sort::Border);
    let is_whole = borders.len() == block.size + 1
        && block.size <= LARGEST_VARIANT
        && block.check(block.size).is_ok();
    (alternate && is_whole && borders.iter().any(|it| is_broken(it))).then_some(())?;
    let at = |cell: Cell| block.rows[cell.row()].1[cell.column()].0;
    let joined = |a: Cell, b: Cell| match a.row() == b.row() {
        true => !block.rows[a.row()].0.text()[at(a)..at(b)].contains(&b'|'),
        false => borders[b.row()].get(at(b)).is_none_or(|&byte| byte == b' '),
    };
    let shape = Shape::without_boxes(block.size);
    let labels = shape.patches(joined);
    let regions = maps::groups(shape, labels.iter().copied());
    let is_jigsaw = regions.iter().all(|(_, cells)| cells.len() == block.size)
        && !regions.iter().all(|(_, cells)| is_rectangle(cells));
    is_jigsaw.then_some(labels)
}

/// The cells are in reading order.
fn is_rectangle(cells: &[Cell]) -> bool {
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let columns = first.column()..last.column() + 1;
    cells.iter().all(|cell| columns.contains(&cell.column()))
        && columns.len() * (last.row() + 1 - first.row()) == cells.len()
}
