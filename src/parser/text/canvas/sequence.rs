//! Collects the lines of a block that may be rows of canvases.

use super::row::{CanvasRow, MIN_WIDE_ROW};
use crate::grid::{BOX_SIDE, MAX_CANVAS_SIDE, Shape};
use crate::parser::cells::Symbol;
use crate::parser::text::row::parsed::{Row, RowKind, Separation};
use crate::parser::thresholds::HALF;
use crate::parser::types::ReadOptions;

/// Whether a line may lie between two rows of a canvas.
pub(super) fn is_between_rows(row: &Row) -> bool {
    use RowKind::*;
    row.rule_line.is_none()
        && (matches!(row.kind, Blank | Comment | Border | Dashes | Nested)
            || row.kind != Value && row.is_gap())
}

/// Each sequence of lines that may be rows of canvases, with only blank lines, borders and comments
/// among them.
pub(super) fn sequences<'a>(rows: &'a [Row], options: &ReadOptions) -> Vec<Vec<CanvasRow<'a>>> {
    let mut all = vec![Vec::new()];
    for row in rows {
        match (CanvasRow::new(row, options), all.last_mut()) {
            (Some(row), Some(last)) => last.push(row),
            (None, Some(last)) if last.is_empty() || is_between_rows(row) => {}
            _ => all.push(Vec::new()),
        }
    }
    for rows in &mut all {
        // The rows of one canvas are enough to show how its blanks are written.
        let near = |index: usize| {
            &rows[index.saturating_sub(MAX_CANVAS_SIDE)..rows.len().min(index + MAX_CANVAS_SIDE)]
        };
        let are_rows = (0..rows.len())
            .map(|index| rows[index].has_digits() || rows[index].is_empty_row(near(index)));
        let mut are_rows = Vec::from_iter(are_rows).into_iter();
        rows.retain(|_| are_rows.next() == Some(true));
        crop_spare_fields(rows);
    }
    all.retain(|sequence| !sequence.is_empty());
    all
}

/// Drops the unused rows and columns around a canvas in a spreadsheet, if those that are used make
/// whole boxes.
fn crop_spare_fields(rows: &mut Vec<CanvasRow>) {
    let width = rows.iter().map(|row| row.symbols.len()).max().unwrap_or(0);
    let is_used = |symbol: &Symbol| *symbol != Symbol::Empty;
    let used_range = |count: usize, is_used: &dyn Fn(usize) -> bool| {
        let range = (0..count).find(|&index| is_used(index))?
            ..(0..count).rfind(|&index| is_used(index))? + 1;
        (range.len().is_multiple_of(BOX_SIDE) && range.len() >= MIN_WIDE_ROW).then_some(range)
    };
    if rows.iter().any(|row| row.row.separation != Separation::Fields) {
        return;
    }
    let full_rows = || rows.iter().filter(|row| row.symbols.len() == width);
    if !HALF.is_reached(full_rows().count(), rows.len()) {
        return;
    }
    let columns = used_range(width, &|column| full_rows().any(|row| is_used(&row.symbols[column])));
    let used_rows = used_range(rows.len(), &|row| rows[row].symbols.iter().any(is_used));
    let is_known = |height: usize, width: usize| {
        Shape::known_layouts()
            .iter()
            .any(|shape| (shape.height(), shape.width()) == (height, width))
    };
    if let (Some(columns), Some(used_rows), false) =
        (columns, used_rows, is_known(rows.len(), width))
    {
        rows.truncate(used_rows.end);
        rows.drain(..used_rows.start);
        rows.iter_mut()
            .filter(|row| row.symbols.len() == width)
            .for_each(|row| row.crop(columns.clone()));
    }
}
