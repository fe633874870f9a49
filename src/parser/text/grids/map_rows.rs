//! Decides whether a line of labels is a row of a map, which depends on the lines around it.

use super::view::count_equal_neighbours;
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::parser::cells::Symbol;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::text::row::rule_line::{RuleLine, Section};

/// Whether a row that cannot belong to a sudoku is a row of a map, because it resembles a
/// neighbouring row or is under the heading of a map.
pub(crate) fn is_row_of_map(block_rows: &[Row], row: &Row) -> bool {
    let has_content =
        |other: &&Row| !matches!(other.kind, RowKind::Blank | RowKind::Border | RowKind::Comment);
    let above =
        || block_rows[..row.index].iter().rev().take(3 * MAX_VARIANT_SIZE).filter(has_content);
    let below = block_rows[row.index + 1..].iter().take(3).find(has_content);
    let has_cells = |other: &&Row| other.width() > 0 && other.rule_line.is_none();
    let neighbours = [above().next(), below].into_iter().flatten().filter(has_cells);
    let equal =
        |row: &Row, other: &Row, shift| count_equal_neighbours(row, other, shift, 0..row.width());
    let is_similar = |other: &Row| {
        let shares_labels = || equal(row, other, 0) > 1;
        let both_repeat_labels = || equal(row, row, 1) > 0 && equal(other, other, 1) > 0;
        other.width().abs_diff(row.width()) <= 1 && (shares_labels() || both_repeat_labels())
    };
    let is_under_heading = |other: &Row| {
        let first_text = above().take(other.width()).find(|earlier| !has_cells(earlier));
        let heading = first_text.and_then(|text| text.rule_line);
        other.width().abs_diff(row.width()) <= 2
            && matches!(heading, Some(RuleLine::Heading(Section::Regions | Section::Cages)))
    };
    // A row of a large grid may have the matching row of its map on the same line.
    let has_map_on_right = || {
        row.width().is_multiple_of(2)
            && !row
                .symbols()
                .skip(row.width() / 2)
                .any(|symbol| symbol.is_blank() || symbol == Symbol::Junk)
    };
    row.width() <= 2 * MAX_VARIANT_SIZE + 1
        && (row.kind == RowKind::Labels || has_map_on_right())
        && neighbours.into_iter().any(|other| is_similar(other) || is_under_heading(other))
}
