//! Whether a line of labels is a row of a map, which only the lines around it show.

use super::frame::equal_neighbours;
use crate::grid::rules::LARGEST_VARIANT;
use crate::parser::cells::Symbol;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::text::row::rule_line::{RuleLine, Section};

/// Whether a row that no sudoku could have is like its neighbours, or follows the heading of a map.
pub(crate) fn is_row_of_map(all: &[Row], row: &Row) -> bool {
    let is_written =
        |other: &&Row| !matches!(other.kind, RowKind::Blank | RowKind::Border | RowKind::Comment);
    let above = || all[..row.index].iter().rev().take(3 * LARGEST_VARIANT).filter(is_written);
    let below = all[row.index + 1..].iter().take(3).find(is_written);
    let has_cells = |other: &&Row| other.width() > 0 && other.rule_line.is_none();
    let neighbours = [above().next(), below].into_iter().flatten().filter(has_cells);
    let equal = |row: &Row, other: &Row, shift| equal_neighbours(row, other, shift, 0..row.width());
    let is_like = |other: &Row| {
        other.width().abs_diff(row.width()) <= 1
            && (equal(row, other, 0) > 1 || equal(row, row, 1) > 0 && equal(other, other, 1) > 0)
    };
    let is_under_heading = |other: &Row| {
        let first_text = above().take(other.width()).find(|earlier| !has_cells(earlier));
        let heading = first_text.and_then(|text| text.rule_line);
        other.width().abs_diff(row.width()) <= 2
            && matches!(heading, Some(RuleLine::Heading(Section::Regions | Section::Cages)))
    };
    // A row of a large grid may have that of its map beside it.
    let has_map_on_right = || {
        row.width().is_multiple_of(2)
            && !row
                .symbols()
                .skip(row.width() / 2)
                .any(|symbol| symbol.is_blank() || symbol == Symbol::Junk)
    };
    row.width() <= 2 * LARGEST_VARIANT + 1
        && (row.kind == RowKind::Labels || has_map_on_right())
        && neighbours.into_iter().any(|other| is_like(other) || is_under_heading(other))
}
