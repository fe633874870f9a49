//! Finding the grids in a run of rows, past titles, labels and a sheet's spare rows and columns.

use std::ops::Range;

use super::row::{Row, Separation};
use crate::grid::Shape;
use crate::parser::Finding;
use crate::parser::Layout;
use crate::parser::ReadOptions;
use crate::parser::cells::digits::Cells;
use crate::parser::cells::symbol::{Symbol, Token};
use crate::parser::error::{Fault, ParseError};
use crate::parser::judge::evidence as resemblance;

/// The part of a run of rows that is cells.
pub(crate) struct Frame<'a> {
    pub(crate) rows: &'a [Row],
    /// How many columns on the left and on the right are not cells.
    margins: (usize, usize),
    /// The number of cells in most rows.
    pub(crate) size: usize,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(rows: &'a [Row]) -> Self {
        let whole = Self::bare(rows);
        let Some((first, rest)) = rows.split_first().filter(|(_, rest)| !rest.is_empty()) else {
            return whole;
        };
        let below = Self::bare(rest);
        let is_odd = first.width() != usual_width(rest)
            || first.symbols().any(Symbol::is_letter) != rest.iter().any(has_letters);
        let counts_from_zero =
            below.size <= 9 && first.symbols().next() == Some(Symbol::Char(b'0'));
        let is_header = is_labels(first)
            && (is_odd
                || counts_from_zero
                || !same_kind(first.style, rest[0].style)
                || below.margins.0 > 0
                || rest.len() == below.size);
        if is_header || (is_odd && !first.hollow && rest.len() % below.size == 0) {
            return below;
        }
        let above = Self::bare(&rows[..rest.len()]);
        if is_labels(&rest[rest.len() - 1]) && above.rows.len() == above.size {
            above
        } else {
            whole
        }
    }

    fn bare(rows: &'a [Row]) -> Self {
        let width = usual_width(rows);
        let margins = label_columns(rows, width).unwrap_or_else(|| spare_columns(rows, width));
        Self { rows, margins, size: (width - margins.0 - margins.1).max(1) }
    }

    /// The rows of each grid, if the rows divide into grids in just one way.
    pub(crate) fn grids(&self) -> Option<Vec<Range<usize>>> {
        let (count, size) = (self.rows.len(), self.size);
        let is_solid = |row: &Row| !row.hollow;
        let (first, last) =
            (self.rows.iter().position(is_solid), self.rows.iter().rposition(is_solid));
        let (Some(first), Some(last), true) = (first, last, count != size) else {
            return (count == size).then(|| std::iter::once(0..size).collect());
        };
        if last - first < size && count > size {
            // One grid among spare rows: it must be clear which of them are its own.
            let (earliest, latest) = ((last + 1).saturating_sub(size), first.min(count - size));
            return (earliest == latest).then(|| std::iter::once(latest..latest + size).collect());
        }
        let every =
            |step: usize| (0..count).step_by(step).map(|start| start..start + size).collect();
        let is_separated = count > size + 1
            && count % (size + 1) % size == 0
            && self.rows.iter().skip(size).step_by(size + 1).all(|row| row.hollow);
        self.solid_grids()
            .or_else(|| is_separated.then(|| every(size + 1)))
            .or_else(|| (count % size == 0).then(|| every(size)))
    }

    /// Grids whose first and last rows are not hollow, with only hollow rows between them.
    fn solid_grids(&self) -> Option<Vec<Range<usize>>> {
        let (mut grids, mut next) = (Vec::new(), 0);
        while let Some(start) = (next..self.rows.len()).find(|&row| !self.rows[row].hollow) {
            next = start + self.size;
            self.rows.get(next - 1).filter(|last| !last.hollow)?;
            grids.push(start..next);
        }
        Some(grids)
    }

    pub(crate) fn read(&self, range: Range<usize>, options: &ReadOptions) -> Finding {
        let rows = &self.rows[range];
        let mut symbols = Vec::with_capacity(self.size * self.size);
        for row in rows {
            let cells = self.cells_of(row);
            if cells.len() != self.size {
                let fault = Fault::RowLength { found: cells.len(), expected: self.size };
                return Err(row.error(self.margins.0 + cells.len().min(self.size), fault));
            }
            symbols.extend(cells.iter().map(|token| token.symbol));
        }
        let box_width = match rows[0].style {
            Separation::Ruled(width) if rows.iter().all(|row| row.style == rows[0].style) => width,
            _ => None,
        };
        let cells =
            Cells { symbols: &symbols, box_width, line: rows[0].line, layout: Layout::Rows };
        cells.into_entry(options).map_err(|(nth, fault)| {
            rows[nth / self.size].error(self.margins.0 + nth % self.size, fault)
        })
    }

    /// Whether these rows make a grid in which no givens clash.
    pub(crate) fn is_sound(&self, range: Range<usize>, options: &ReadOptions) -> bool {
        let is_grid = range.len() == self.size && range.end <= self.rows.len();
        is_grid
            && self
                .read(range, options)
                .is_ok_and(|entry| entry.puzzle.givens().clashes().next().is_none())
    }

    fn cells_of(&self, row: &'a Row) -> &'a [Token] {
        row.tokens
            .get(self.margins.0..row.width().saturating_sub(self.margins.1))
            .unwrap_or_default()
    }

    /// Whether the rows are meant as grids at all. `known_size` is that of the last puzzle before them.
    pub(crate) fn is_meant(&self, known_size: Option<usize>) -> bool {
        let solid = || {
            self.rows.iter().filter(|row| !row.hollow && (!is_labels(row) || self.rows.len() > 1))
        };
        let (count, size) = (solid().count(), self.size);
        let is_square =
            self.rows.len() == size && self.rows.iter().all(|row| self.cells_of(row).len() == size);
        let has_blanks = || {
            solid().any(|row| {
                row.symbols().filter(|&symbol| symbol == Symbol::BLANK).count() > 2
                    || row.is_spaced_out()
            })
        };
        if size < Shape::MIN_SIZE {
            return false;
        }
        // Among puzzles, whatever is at all like one is a damaged one.
        let is_like =
            |known: usize| known.abs_diff(size) <= 1 || (known * known).abs_diff(size) <= known;
        if known_size
            .is_some_and(|known| (is_like(known) && (count > 1 || has_blanks())) || count > 3)
        {
            return true;
        }
        // Givens may clash as much as they like in a grid that is plainly one.
        let is_evident = || {
            self.rows.iter().all(Row::stands_alone)
                && self.read(0..size, &ReadOptions::new()).is_ok()
        };
        let symbols = |row: &'a Row| self.cells_of(row).iter().map(|token| token.symbol).collect();
        let first_grid = || solid().take(size).map(symbols).collect::<Vec<Vec<Symbol>>>();
        let is_enough =
            count >= if size.abs_diff(Shape::CLASSIC.size()) <= 1 { 2 } else { (size / 2).max(3) };
        let is_clear_of_words = || {
            2 * count
                <= 3 * solid()
                    .filter(|row| {
                        row.stands_alone()
                            || (size >= 6 && matches!(row.style, Separation::Ruled(_)))
                    })
                    .count()
        };
        (is_square && (size > Shape::MAX_SIZE || is_evident()))
            || ((is_square || (is_enough && is_clear_of_words()))
                && resemblance::rows(&first_grid(), size))
    }

    /// Why the rows make no grids.
    pub(crate) fn refusal(&self) -> ParseError {
        let (found, size) = (self.rows.len(), self.size);
        let fault = match self.rows.iter().filter(|row| !row.hollow).count() {
            solid if found > size && solid < found && solid <= size => {
                Fault::EmptyRows { found, size }
            }
            _ if found > size + 2 => {
                Fault::RunOfRows { found, size, last_line: self.rows[found - 1].line }
            }
            _ => Fault::RowCount { found, size },
        };
        self.rows[0].error(0, fault)
    }
}

fn has_letters(row: &Row) -> bool {
    row.symbols().any(Symbol::is_letter)
}

fn same_kind(a: Separation, b: Separation) -> bool {
    std::mem::discriminant(&a) == std::mem::discriminant(&b)
}

/// The width of most rows; where widths tie, that of a 9x9 grid or else the greater.
fn usual_width(rows: &[Row]) -> usize {
    const SAMPLE: usize = 2 * Shape::MAX_SIZE;
    let widths = rows.iter().take(SAMPLE).map(Row::width);
    let votes = |&width: &usize| {
        (
            widths.clone().filter(|&other| other == width).count(),
            width == Shape::CLASSIC.size(),
            width,
        )
    };
    widths.clone().max_by_key(votes).unwrap_or(1)
}

/// Whether the symbols count up from 0, 1 or A, as labels do.
fn counts_up(mut symbols: impl Iterator<Item = Symbol>) -> bool {
    let Some(start) = symbols.next().and_then(Symbol::ordinal).filter(|&start| start <= 1) else {
        return false;
    };
    // Chess-like labels skip the letter I.
    symbols.zip(start + 1..).all(|(symbol, expected)| {
        symbol.ordinal() == Some(expected) || (expected == 9 && symbol == Symbol::Char(b'J'))
    })
}

pub(crate) fn is_labels(row: &Row) -> bool {
    let labels = row.symbols().skip_while(|&symbol| symbol == Symbol::Empty);
    labels.clone().count() >= Shape::MIN_SIZE && counts_up(labels)
}

fn label_columns(rows: &[Row], width: usize) -> Option<(usize, usize)> {
    let left = usize::from(counts_up(rows.iter().filter_map(|row| row.symbols().next())));
    let right = usize::from(counts_up(rows.iter().filter_map(|row| row.symbols().next_back())));
    if left == 1
        && width == 10
        && rows.len() > 3
        && rows[0].symbols().next() == Some(Symbol::Char(b'0'))
    {
        // A data frame's index, however many rows there are.
        return Some((1, 0));
    }
    [(left, right), (left, 0), (0, right)]
        .into_iter()
        .find(|&(left, right)| left + right > 0 && rows.len() + left + right == width)
}

/// The empty columns around a 9x9 grid in a wider sheet, if it is clear which they are.
fn spare_columns(rows: &[Row], width: usize) -> (usize, usize) {
    let spare = width.saturating_sub(Shape::CLASSIC.size());
    let is_large = |symbol: Symbol| symbol.is_letter() || matches!(symbol, Symbol::Digits { .. });
    if spare == 0 || rows.iter().any(|row| row.symbols().any(is_large)) {
        return (0, 0);
    }
    let is_empty = |symbol: &Symbol| *symbol == Symbol::Empty;
    let left = rows.iter().map(|row| row.symbols().take_while(is_empty).count()).min().unwrap_or(0);
    let right =
        rows.iter().map(|row| row.symbols().rev().take_while(is_empty).count()).min().unwrap_or(0);
    let (fewest_left, most_left) = (spare.saturating_sub(right), left.min(spare));
    if fewest_left == most_left { (most_left, spare - most_left) } else { (0, 0) }
}
