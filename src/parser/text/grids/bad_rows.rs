//! Completes the error of a damaged grid, so that the user can correct the whole grid at once.
//!
//! This runs only for a grid that is reported, so it does not slow the search for grids.

use super::area::GridArea;
use super::view::GridView;
use crate::parser::cells::{Symbol, Symbols};
use crate::parser::text::row::parsed::Row;
use crate::parser::types::{Fault, Layout, ParseError, ReadOptions, WhySkipped};

/// Adds the mistakes in the other rows of a grid of this `size` to its first `error`.
pub(crate) fn with_other_bad_rows(
    error: ParseError,
    view: GridView,
    size: usize,
    options: &ReadOptions,
) -> ParseError {
    let refuses_gaps = view.refuses_gaps();
    let mut errors = Vec::new();
    let mut whole_rows = Vec::new();
    for &row in view.rows {
        match view.check_row(row, size, refuses_gaps) {
            Ok(()) => whole_rows.push(row),
            Err(error) => errors.push(error),
        }
    }
    // The labels of a map may be any symbols.
    while !view.is_map()
        && let Some((index, error)) = first_bad_cell(view, &whole_rows, size, options)
    {
        whole_rows.remove(index);
        errors.push(error);
    }
    // Any other error is about the grid as a whole, and its rows may then mean something else.
    if !errors.contains(&error) && !matches!(error.fault(), Fault::RowCount { .. }) {
        return error;
    }
    errors.retain(|other| *other != error);
    errors.sort_by_key(|other| (other.line(), other.column()));
    error.with_others(errors)
}

/// If `error` says that the grid lacks rows, names the line that is most likely to be one of them.
pub(crate) fn with_skipped_row(
    error: ParseError,
    area: &GridArea,
    block_rows: &[Row],
    options: &ReadOptions,
) -> ParseError {
    let &Fault::RowCount { found, size } = error.fault() else { return error };
    let skipped = area.skipped_rows(block_rows, options).into_iter();
    // A short line above the grid is usually a title, so any other line is preferred.
    match skipped.min_by_key(|&(line, reason)| reason == WhySkipped::Text && line < error.line()) {
        Some((line, reason)) if found < size => {
            error.with_fault(Fault::SkippedRow { found, size, line, reason })
        }
        _ => error,
    }
}

/// The error for the first bad cell in some rows of `size` cells, and the index of its row.
fn first_bad_cell<'a>(
    view: GridView<'_, 'a>,
    rows: &[&'a Row],
    size: usize,
    options: &ReadOptions,
) -> Option<(usize, ParseError)> {
    // The alphabet is inferred from a whole grid, so the rows are repeated to fill one.
    let cells = rows.iter().cycle().take(size).flat_map(|row| view.cells_of(row));
    let symbols: Vec<Symbol> = cells.map(|token| token.symbol).collect();
    let grid = Symbols { symbols: &symbols, box_width: None, line: 0, layout: Layout::Rows };
    match grid.into_entry(options) {
        Err((index, fault @ (Fault::Symbol { .. } | Fault::MarksAmongBlanks))) => {
            let row = index / size % rows.len();
            Some((row, rows[row].error(view.margins.left + index % size, fault)))
        }
        _ => None,
    }
}
