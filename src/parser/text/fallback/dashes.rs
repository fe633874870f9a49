//! Reads grids with a dash for each blank, in which a word processor has merged adjacent dashes
//! into en dashes and em dashes.

use crate::grid::{CLASSIC_CELLS, Digit, Grid, Shape};
use crate::parser::cells::{Fit, fit};
use crate::parser::input::is_number;
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::MIN_GIVENS;
use crate::parser::types::{Entry, Fault, Layout};

const SIZE: usize = Shape::CLASSIC.size();

/// The candidate readings: the number of blanks in an en dash, and the number in an em dash.
const DASH_WIDTHS: [(usize, usize); 4] = [(2, 3), (2, 2), (3, 2), (1, 2)];

/// Reads the grids in `rows` that have merged dashes.
pub(crate) fn read(rows: &[&Row]) -> Vec<Match> {
    let is_cells = |row: &Row| {
        let text = row.text();
        let is_digits_and_dashes =
            text.iter().all(|byte| b"123456789- |".contains(byte)) && text.contains(&b'-');
        let is_full_row = row.kind == RowKind::Cells && is_number(text);
        is_digits_and_dashes || is_full_row
    };
    let mut matches = Vec::new();
    for group in
        rows.split(|row| !is_cells(row)).filter(|group| group.iter().any(|row| has_long_dash(row)))
    {
        let are_one_line_puzzles = group.iter().all(|row| row.text().len() > 2 * Shape::MAX_SIZE);
        matches.extend(
            group.chunks_exact(if are_one_line_puzzles { 1 } else { SIZE }).filter_map(read_grid),
        );
    }
    matches
}

fn has_long_dash(row: &Row) -> bool {
    (0..row.text().len()).any(|offset| matches!(row.line.character(offset), '–' | '—'))
}

/// Reads one puzzle from one line or nine. Returns `None` if there is no sign of merged dashes.
fn read_grid(rows: &[&Row]) -> Option<Match> {
    let cells = |row: &Row, (en, em): (usize, usize)| {
        let cells = row.text().iter().enumerate().flat_map(|(offset, &byte)| {
            match (byte, row.line.character(offset)) {
                (_, '–') => vec![None; en],
                (_, '—') => vec![None; em],
                (b' ' | b'|', _) => Vec::new(),
                _ => vec![Digit::new(byte.saturating_sub(b'0'))],
            }
        });
        Some(cells.collect::<Vec<_>>()).filter(|cells| cells.len() * rows.len() == CLASSIC_CELLS)
    };
    let read = |widths| {
        let cells: Vec<Vec<_>> =
            rows.iter().map(|row| cells(row, widths)).collect::<Option<_>>()?;
        Some((Grid::from_cells(Shape::CLASSIC, cells.concat()), ()))
    };
    let first = &rows[0].line;
    let last = rows[rows.len() - 1].line.number;
    let digits = rows.iter().flat_map(|row| row.text()).filter(|byte| byte.is_ascii_digit());
    let has_merged_dashes = || rows.iter().any(|row| has_long_dash(row)) && read((1, 1)).is_none();
    if digits.count() < MIN_GIVENS || !has_merged_dashes() {
        return None;
    }
    let layout = if rows.len() == 1 { Layout::Line } else { Layout::Rows };
    Some(match fit::choose(DASH_WIDTHS.into_iter().filter_map(read), Fit::NoClash) {
        Some((grid, ())) => Match::guess(
            Entry::new(grid, first.number, layout),
            last,
            "with each long dash standing for several blanks".into(),
        ),
        None => Match { last, ..Match::invalid(first.error(0, Fault::JoinedDashes)) },
    })
}
