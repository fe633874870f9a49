//! Grids with a dash for each blank, in which a word processor has joined the dashes that touch.

use crate::grid::{CLASSIC_CELLS, Digit, Grid, Shape};
use crate::parser::cells::{Fit, fit};
use crate::parser::input::is_number;
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::FEWEST_GIVENS;
use crate::parser::types::{Entry, Fault, Layout};

const SIZE: usize = Shape::CLASSIC.size();

/// How many dashes an en dash and an em dash may have been.
const WIDTHS: [(usize, usize); 4] = [(2, 3), (2, 2), (3, 2), (1, 2)];

pub(crate) fn read(rows: &[&Row]) -> Vec<Match> {
    let is_cells = |row: &Row| {
        row.text().iter().all(|byte| b"123456789- |".contains(byte)) && row.text().contains(&b'-')
            || row.kind == RowKind::Cells && is_number(row.text())
    };
    let mut matches = Vec::new();
    for stretch in rows
        .split(|row| !is_cells(row))
        .filter(|stretch| stretch.iter().any(|row| has_long_dash(row)))
    {
        let are_lines = stretch.iter().all(|row| row.text().len() > 2 * Shape::MAX_SIZE);
        matches.extend(stretch.chunks_exact(if are_lines { 1 } else { SIZE }).filter_map(grid));
    }
    matches
}

fn has_long_dash(row: &Row) -> bool {
    (0..row.text().len()).any(|at| matches!(row.line.character(at), '–' | '—'))
}

fn grid(rows: &[&Row]) -> Option<Match> {
    let cells = |row: &Row, (en, em): (usize, usize)| {
        let cells = row.text().iter().enumerate().flat_map(|(at, &byte)| {
            match (byte, row.line.character(at)) {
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
    let (first, last) = (&rows[0].line, rows[rows.len() - 1].line.number);
    let digits = rows.iter().flat_map(|row| row.text()).filter(|byte| byte.is_ascii_digit());
    if digits.count() < FEWEST_GIVENS
        || !rows.iter().any(|row| has_long_dash(row))
        || read((1, 1)).is_some()
    {
        return None;
    }
    let layout = if rows.len() == 1 { Layout::Line } else { Layout::Rows };
    Some(match fit::choose(WIDTHS.into_iter().filter_map(read), Fit::NoClash) {
        Some((grid, ())) => Match::guess(
            Entry::new(grid, first.number, layout),
            last,
            "with each long dash as the blanks that were joined in it".into(),
        ),
        None => Match { last, ..Match::invalid(first.error(0, Fault::JoinedDashes)) },
    })
}
