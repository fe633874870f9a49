//! Dividing a run of rows into grids, without titles, labels, or a sheet's spare rows and columns.

use std::mem::discriminant;
use std::ops::Range;

use super::margins::{Margins, is_labels};
use crate::grid::{Cell, Shape};
use crate::parser::cells::{Symbol, Symbols, Token};
use crate::parser::text::row::parsed::{Row, Separation};
use crate::parser::text::row::rule_line::LONGEST_LABEL;
use crate::parser::thresholds::DECISIVE_LINES;
use crate::parser::types::{Entry, Fault, Layout, ParseError, ReadOptions};

/// Some rows, and the columns in them that are cells.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'r, 'a> {
    pub(crate) rows: &'r [&'a Row],
    pub(crate) margins: Margins,
    /// The number of cells in most rows.
    pub(crate) size: usize,
}

impl<'r, 'a> Frame<'r, 'a> {
    /// Leaves out a first row that is a title or the labels of columns, or a last row of labels.
    pub(crate) fn new(rows: &'r [&'a Row]) -> Self {
        let whole = Self::of_all(rows);
        let Some((first, rest)) = rows.split_first().filter(|(_, rest)| !rest.is_empty()) else {
            return whole;
        };
        // One row fewer than a square is no grid, so only labels can be left out of a square.
        let last = rest[rest.len() - 1];
        if rows.len() == whole.size && first.width() == last.width() && !is_labels(first) {
            return whole;
        }
        let below = Self::of_all(rest);
        let has_letters = |row: &&Row| row.symbols().any(Symbol::is_letter);
        let is_set_apart =
            |row: &&Row| discriminant(&first.separation) != discriminant(&row.separation);
        let is_alien = rest.iter().take(Shape::MAX_SIZE).all(is_set_apart);
        let is_odd = is_alien
            || first.width() != usual_width(rest)
            || has_letters(first) != rest.iter().any(has_letters);
        let counts_from_zero =
            below.size <= 9 && first.symbols().next() == Some(Symbol::Char(b'0'));
        let is_header = is_labels(first)
            && (is_odd
                || counts_from_zero
                || is_set_apart(&rest[0])
                || below.margins.left > 0
                || rest.len() == below.size
                || whole.has_clash_where(|cell| cell.row() == 0));
        // If a damaged first row were taken for a title, a spare row would make up for it.
        let is_title = match last.is_empty {
            true => is_alien && rest.len() >= below.size,
            false => is_odd && rest.len() % below.size == 0,
        };
        if is_header || is_title && !first.is_empty {
            return below;
        }
        let above = Self::of_all(&rows[..rest.len()]);
        if is_labels(last) && above.rows.len() == above.size { above } else { whole }
    }

    fn of_all(rows: &'r [&'a Row]) -> Self {
        let width = usual_width(rows);
        let margins = Margins::of(rows, width);
        Self { rows, margins, size: (width - margins.left - margins.right).max(1) }
    }

    pub(crate) fn with_rows(self, range: Range<usize>) -> Self {
        Self { rows: &self.rows[range], ..self }
    }

    /// The grids, if the rows divide into grids in just one way.
    pub(crate) fn grids(self) -> Option<Vec<Self>> {
        let (count, size) = (self.rows.len(), self.size);
        if let Some(halves) = self.givens_beside_map() {
            return Some(halves.into());
        }
        let is_filled = |row: &&Row| !row.is_empty;
        let (first, last) =
            (self.rows.iter().position(is_filled), self.rows.iter().rposition(is_filled));
        let (Some(first), Some(last), true) = (first, last, count != size) else {
            return (count == size).then(|| vec![self]);
        };
        let starts = if last - first < size && count > size {
            // There is one grid among spare rows, and it must be clear which of them are its own.
            let (earliest, latest) = ((last + 1).saturating_sub(size), first.min(count - size));
            (earliest == latest).then(|| vec![latest])?
        } else {
            self.starts_between_empty_rows()
                .or_else(|| self.starts_every(size + 1, first, last))
                .or_else(|| self.starts_every(size, first, last).filter(|starts| starts[0] == 0))
                .or_else(|| self.starts_every(size + 2, first, last))?
        };
        Some(starts.into_iter().map(|start| self.with_rows(start..start + size)).collect())
    }

    /// The starts of grids whose first and last rows are not empty, with only empty rows between them.
    fn starts_between_empty_rows(self) -> Option<Vec<usize>> {
        let (mut starts, mut next) = (Vec::new(), 0);
        while let Some(start) = (next..self.rows.len()).find(|&nth| !self.rows[nth].is_empty) {
            next = start + self.size;
            self.rows.get(next - 1).filter(|last| !last.is_empty)?;
            starts.push(start);
        }
        Some(starts)
    }

    /// The starts of grids that are `step` rows apart, with empty rows between them. `first` and
    /// `last` are the outermost rows that are not empty.
    fn starts_every(self, step: usize, first: usize, last: usize) -> Option<Vec<usize>> {
        let fits = |&offset: &usize| {
            let mut between = (offset..=last).filter(|nth| (nth - offset) % step >= self.size);
            last - (last - offset) % step + self.size <= self.rows.len()
                && between.all(|nth| self.rows[nth].is_empty)
        };
        let mut offsets = ((first + 1).saturating_sub(self.size)..=first).filter(fits);
        let offset = offsets.next().filter(|&offset| offset == 0 || offsets.next().is_none())?;
        Some((offset..=last).step_by(step).collect())
    }

    /// The whole grids at the start of a run that is not finished. Cut at some rows it divides by
    /// chance, but then its grids clash.
    pub(crate) fn without_last_grid(self, options: &ReadOptions) -> Self {
        let without_clash = |start: &Self| {
            let grids = start.grids()?.into_iter().take(DECISIVE_LINES);
            Some(grids.filter(|grid| grid.has_no_clash(options)).count())
        };
        let ends = self.rows.len().saturating_sub(2 * self.size).max(1)..=self.rows.len();
        ends.map(|end| self.with_rows(0..end)).max_by_key(without_clash).unwrap_or(self)
    }

    /// Its two halves, if it is a grid with a map to the right of it.
    pub(crate) fn givens_beside_map(self) -> Option<[Self; 2]> {
        let (size, Margins { left, right }) = (self.rows.len(), self.margins);
        let halves = [Margins { left, right: right + size }, Margins { left: left + size, right }];
        let halves = halves.map(|margins| Self { margins, size, ..self });
        (self.size == 2 * size
            && size >= Shape::MIN_SIZE
            && halves[1].is_map()
            && !halves[0].is_map())
        .then_some(halves)
    }

    pub(crate) fn cells_of(self, row: &'a Row) -> &'a [Token] {
        let end = row.width().saturating_sub(self.margins.right);
        row.tokens.get(self.margins.left..end).unwrap_or_default()
    }

    pub(crate) fn symbols(self) -> impl Iterator<Item = Symbol> {
        self.rows.iter().flat_map(move |row| self.cells_of(row)).map(|token| token.symbol)
    }

    /// Each cell as the label of a map, or `None` for a blank.
    pub(crate) fn labels(self) -> impl Iterator<Item = Option<&'a [u8]>> {
        let labels = self.rows.iter().flat_map(move |&row| {
            (0..self.cells_of(row).len()).map(move |nth| row.label(self.margins.left + nth))
        });
        labels.map(|label| (!label.is_empty()).then_some(label))
    }

    /// Whether equal labels are neighbours more often than any mistake would make them in a sudoku.
    pub(crate) fn is_map(self) -> bool {
        if !self.rows.iter().any(|row| row.may_repeat) {
            return false;
        }
        let columns = self.margins.left..self.margins.left + self.size;
        let across = self.rows.iter().map(|row| equal_neighbours(row, row, 1, columns.clone()));
        let down =
            self.rows.windows(2).map(|pair| equal_neighbours(pair[0], pair[1], 0, columns.clone()));
        let across: usize = across.sum();
        // Longer words are pencil marks, which neighbours do share.
        across > 0
            && across + down.sum::<usize>() > self.rows.len()
            && self.labels().flatten().all(|label| label.len() <= LONGEST_LABEL)
    }

    /// The width of a box, if the bars of every row show it.
    pub(crate) fn box_width(self) -> Option<usize> {
        let Separation::Ruled(width) = self.rows[0].separation else { return None };
        width.filter(|_| self.rows.iter().all(|row| row.separation == self.rows[0].separation))
    }

    /// An error at the cell with this position in reading order.
    pub(crate) fn error(self, nth: usize, fault: Fault) -> ParseError {
        let row = self.rows[(nth / self.size).min(self.rows.len() - 1)];
        row.error(self.margins.left + nth % self.size, fault)
    }

    /// Checks that there are `size` rows, with as many cells in each.
    pub(crate) fn check(self, size: usize) -> Result<(), ParseError> {
        for row in self.rows {
            let found = self.cells_of(row).len();
            if found != size {
                let fault = Fault::RowLength { found, expected: size };
                return Err(row.error(self.margins.left + found.min(size), fault));
            }
        }
        match self.rows.len() {
            found if found == size => Ok(()),
            found => Err(self.error(0, Fault::RowCount { found, size })),
        }
    }

    /// The puzzle that the rows make.
    pub(crate) fn read(self, options: &ReadOptions) -> Result<Entry, ParseError> {
        self.check(self.size)?;
        let mut symbols = Vec::with_capacity(self.size * self.size);
        self.rows
            .iter()
            .for_each(|row| symbols.extend(self.cells_of(row).iter().map(|token| token.symbol)));
        let (line, box_width) = (self.rows[0].line.number, self.box_width());
        Symbols { symbols: &symbols, box_width, line, layout: Layout::Rows }
            .into_entry(options)
            .map_err(|(nth, fault)| self.error(nth, fault))
    }

    /// Whether the rows make a puzzle that has a clash at such a cell.
    pub(crate) fn has_clash_where(self, is_wanted: impl Fn(Cell) -> bool) -> bool {
        self.read(&ReadOptions::new()).is_ok_and(|entry| {
            let givens = entry.puzzle.givens();
            !givens.is_full() && givens.clashes().any(|clash| is_wanted(clash.first))
        })
    }

    /// Whether the rows make a grid in which no givens clash.
    pub(crate) fn has_no_clash(self, options: &ReadOptions) -> bool {
        self.read(options).is_ok_and(|entry| entry.puzzle.givens().clashes().next().is_none())
    }
}

/// How many cells in these columns of one row have the same label as the cell `shift` columns to
/// their right in another.
pub(crate) fn equal_neighbours(
    row: &Row,
    other: &Row,
    shift: usize,
    columns: Range<usize>,
) -> usize {
    let pairs = row.tokens.iter().zip(other.tokens.iter().skip(shift)).enumerate();
    let pairs = pairs.take(columns.end.saturating_sub(shift)).skip(columns.start);
    let are_equal = |&(nth, (token, next)): &(usize, (&Token, &Token))| {
        token.symbol == next.symbol
            && !token.symbol.is_blank()
            && row.label(nth) == other.label(nth + shift)
    };
    pairs.filter(are_equal).count()
}

/// The width of most rows. Where widths tie, it is that of a 9x9 grid, or else the greater.
fn usual_width(rows: &[&Row]) -> usize {
    const SAMPLE: usize = 2 * Shape::MAX_SIZE;
    let widths = rows.iter().take(SAMPLE).map(|row| row.width());
    if widths.clone().all(|width| width == rows[0].width()) {
        return rows.first().map_or(1, |row| row.width());
    }
    let votes = |&width: &usize| {
        let count = widths.clone().filter(|&other| other == width).count();
        (count, width == Shape::CLASSIC.size(), width)
    };
    widths.clone().max_by_key(votes).unwrap_or(1)
}
