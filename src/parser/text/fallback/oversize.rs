//! Detects a grid that is larger than any supported size, so that it gets one error rather than one
//! for each row.

use std::collections::BTreeSet;

use crate::grid::{Shape, ShapeError};
use crate::parser::cells::Symbol;
use crate::parser::input::Line;
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::Row;
use crate::parser::thresholds::ROW_COUNT_TOLERANCE;
use crate::parser::types::Fault;

/// A line that has more cells than any supported row, and no repeated given.
struct WideRow<'a> {
    line: &'a Line,
    width: usize,
    givens: BTreeSet<&'a [u8]>,
}

/// An error for each oversize grid in `lines`.
pub(crate) fn read(lines: &[&Row]) -> Vec<Match> {
    let rows: Vec<Option<WideRow>> =
        lines.iter().filter(|row| !row.is_gap()).map(|row| wide_row(&row.line)).collect();
    let width = |row: &Option<WideRow>| row.as_ref().map(|row| row.width);
    let oversize_error = |run: &[Option<WideRow>]| {
        let (first, last) = (run[0].as_ref()?, run[run.len() - 1].as_ref()?);
        let givens = || run.iter().flatten().flat_map(|row| &row.givens);
        let size = first.width;
        let distinct_count = givens().collect::<BTreeSet<_>>().len();
        // Rule out a list of one-line puzzles, which have no more distinct symbols than the square
        // root of their length.
        let is_large = distinct_count > size.isqrt() || givens().any(|word| word.len() > 1);
        let has_enough_rows = run.len() + ROW_COUNT_TOLERANCE >= size;
        let has_blanks = givens().count() < size * run.len();
        let is_grid = has_enough_rows && distinct_count <= size && has_blanks;
        let error = first.line.error(0, Fault::Shape(ShapeError::OutOfRange(size)));
        (is_large && is_grid).then(|| Match { last: last.line.number, ..Match::invalid(error) })
    };
    rows.chunk_by(|a, b| width(a) == width(b)).filter_map(oversize_error).collect()
}

fn wide_row(line: &Line) -> Option<WideRow<'_>> {
    let words =
        line.text().split(|byte| b" \t,;|[]{}\"".contains(byte)).filter(|word| !word.is_empty());
    let mut cells: Vec<&[u8]> = words.collect();
    if let [word] = cells[..] {
        cells = word.chunks(1).collect();
    }
    let width = Some(cells.len()).filter(|&width| width > Shape::MAX_SIZE)?;
    cells.retain(|cell| !Symbol::from_word(cell).is_blank());
    let givens: BTreeSet<&[u8]> = cells.iter().copied().collect();
    let is_cell =
        |cell: &&[u8]| cell.len() == 1 || cell.len() <= 3 && cell.iter().all(u8::is_ascii_digit);
    (givens.len() == cells.len() && cells.iter().all(is_cell)).then_some(WideRow {
        line,
        width,
        givens,
    })
}
