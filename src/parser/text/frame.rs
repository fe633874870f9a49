//! Match the grids in a run of rows, past titles, labels and a sheet's spare rows and columns.

use std::ops::Range;

use crate::grid::Shape;
use crate::parser::cells::{CellRow, Cells, Separation, Symbol, Token};
use crate::parser::matching::RawGrid;
use crate::parser::types::{Entry, Fault, Layout, ParseError, ReadOptions};

/// The part of a run of rows that is cells.
pub(crate) struct Frame<'a> {
    pub(crate) rows: &'a [CellRow],
    margins: Margins,
    /// The number of cells in most rows.
    pub(crate) size: usize,
}

/// How many columns on either side are not cells.
#[derive(Clone, Copy, Default)]
struct Margins {
    left: usize,
    right: usize,
}

impl<'a> Frame<'a> {
    /// Leaves out a first row that is a title or the labels of columns, or a last row of labels.
    pub(crate) fn new(rows: &'a [CellRow]) -> Self {
        let whole = Self::bare(rows);
        let Some((first, rest)) = rows.split_first().filter(|(_, rest)| !rest.is_empty()) else {
            return whole;
        };
        let below = Self::bare(rest);
        let is_alien = (rest.iter().take(Shape::MAX_SIZE))
            .all(|row| !same_kind(first.separation, row.separation));
        let is_odd = is_alien
            || first.width() != usual_width(rest)
            || has_letters(first) != rest.iter().any(has_letters);
        let counts_from_zero =
            below.size <= 9 && first.symbols().next() == Some(Symbol::Char(b'0'));
        let is_header = is_labels(first)
            && (is_odd
                || counts_from_zero
                || !same_kind(first.separation, rest[0].separation)
                || below.margins.left > 0
                || rest.len() == below.size
                || whole.clashes_in_first_row());
        // Were a damaged first row taken for a title, a spare row would make up for it.
        let is_title = match rest[rest.len() - 1].is_empty {
            true => is_alien && rest.len() >= below.size,
            false => is_odd && rest.len() % below.size == 0,
        };
        if is_header || is_title && !first.is_empty {
            return below;
        }
        let above = Self::bare(&rows[..rest.len()]);
        if is_labels(&rest[rest.len() - 1]) && above.rows.len() == above.size {
            above
        } else {
            whole
        }
    }

    /// All these rows, less any columns that are labels or spare.
    fn bare(rows: &'a [CellRow]) -> Self {
        let width = usual_width(rows);
        let margins = label_columns(rows, width).unwrap_or_else(|| spare_columns(rows, width));
        Self { rows, margins, size: (width - margins.left - margins.right).max(1) }
    }

    /// The rows of each grid, if the rows divide into grids in just one way.
    pub(crate) fn grids(&self) -> Option<Vec<Range<usize>>> {
        let (count, size) = (self.rows.len(), self.size);
        let is_solid = |row: &CellRow| !row.is_empty;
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
            && self.rows.iter().skip(size).step_by(size + 1).all(|row| row.is_empty);
        self.solid_grids()
            .or_else(|| is_separated.then(|| every(size + 1)))
            .or_else(|| (count % size == 0).then(|| every(size)))
    }

    /// Grids whose first and last rows are not is_empty, with only is_empty rows between them.
    fn solid_grids(&self) -> Option<Vec<Range<usize>>> {
        let (mut grids, mut next) = (Vec::new(), 0);
        while let Some(start) = (next..self.rows.len()).find(|&row| !self.rows[row].is_empty) {
            next = start + self.size;
            self.rows.get(next - 1).filter(|last| !last.is_empty)?;
            grids.push(start..next);
        }
        Some(grids)
    }

    /// Proposes these rows as a grid.
    pub(crate) fn propose(&self, range: Range<usize>, options: &ReadOptions) -> RawGrid<'a> {
        self.proposal(&self.rows[range.clone()], self.read(range, options))
    }

    /// Proposes all the rows, which make no grids, as a damaged one.
    pub(crate) fn propose_damaged(&self) -> RawGrid<'a> {
        self.proposal(self.rows, Err(self.refusal()))
    }

    fn proposal(&self, rows: &'a [CellRow], reading: Result<Entry, ParseError>) -> RawGrid<'a> {
        let is_cells = |row: &&CellRow| {
            reading.is_ok() || !row.is_empty && (!is_labels(row) || rows.len() > 1)
        };
        let solid = || rows.iter().filter(is_cells).take(self.size);
        let uneven = solid().filter(|row| self.cells_of(row).len().abs_diff(self.size) > 1).count();
        let beyond = rows.len() % self.size;
        let missing = match rows.iter().filter(is_cells).count() {
            _ if rows.len() < self.size => self.size - beyond,
            // The rest are a sheet's spare rows.
            solid if solid <= self.size => 0,
            _ => beyond.min(self.size - beyond),
        };
        let is_apart =
            |row: &&CellRow| row.stands_alone() || matches!(row.separation, Separation::Ruled(_));
        RawGrid {
            rows: solid().map(|row| self.cells_of(row)).collect(),
            size: self.size,
            misses_by: missing + uneven,
            layout: Layout::Rows,
            stands_alone: solid().all(|row| is_apart(&row)),
            is_separated: rows[0].is_spaced_out(),
            first_line: rows[0].line.number,
            last_line: rows[rows.len() - 1].last_line(),
            reading,
        }
    }

    fn read(&self, range: Range<usize>, options: &ReadOptions) -> Result<Entry, ParseError> {
        let rows = &self.rows[range];
        let mut symbols = Vec::with_capacity(self.size * self.size);
        for row in rows {
            let cells = self.cells_of(row);
            if cells.len() != self.size {
                let fault = Fault::RowLength { found: cells.len(), expected: self.size };
                return Err(row.error(self.margins.left + cells.len().min(self.size), fault));
            }
            symbols.extend(cells.iter().map(|token| token.symbol));
        }
        let box_width = match rows[0].separation {
            Separation::Ruled(width)
                if rows.iter().all(|row| row.separation == rows[0].separation) =>
            {
                width
            }
            _ => None,
        };
        let cells =
            Cells { symbols: &symbols, box_width, line: rows[0].line.number, layout: Layout::Rows };
        cells.into_entry(options).map_err(|(nth, fault)| {
            rows[nth / self.size].error(self.margins.left + nth % self.size, fault)
        })
    }

    fn clashes_in_first_row(&self) -> bool {
        let grid =
            (self.rows.len() == self.size).then(|| self.read(0..self.size, &ReadOptions::new()));
        let has_clash =
            |entry: &Entry| entry.puzzle.givens().clashes().any(|it| it.first.row() == 0);
        grid.is_some_and(|grid| {
            grid.is_ok_and(|entry| !entry.puzzle.givens().is_full() && has_clash(&entry))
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

    fn cells_of(&self, row: &'a CellRow) -> &'a [Token] {
        row.tokens
            .get(self.margins.left..row.width().saturating_sub(self.margins.right))
            .unwrap_or_default()
    }

    /// Why the rows make no grids.
    fn refusal(&self) -> ParseError {
        let (found, size) = (self.rows.len(), self.size);
        let fault = match self.rows.iter().filter(|row| !row.is_empty).count() {
            solid if found > size && solid < found && solid <= size => {
                Fault::EmptyRows { found, size }
            }
            _ if found > size + 2 => {
                Fault::RunOfRows { found, size, last_line: self.rows[found - 1].last_line() }
            }
            _ => Fault::RowCount { found, size },
        };
        self.rows[0].error(0, fault)
    }
}

fn has_letters(row: &CellRow) -> bool {
    row.symbols().any(Symbol::is_letter)
}

fn same_kind(a: Separation, b: Separation) -> bool {
    std::mem::discriminant(&a) == std::mem::discriminant(&b)
}

/// The width of most rows; where widths tie, that of a 9x9 grid or else the greater.
fn usual_width(rows: &[CellRow]) -> usize {
    const SAMPLE: usize = 2 * Shape::MAX_SIZE;
    let widths = rows.iter().take(SAMPLE).map(CellRow::width);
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

fn is_labels(row: &CellRow) -> bool {
    let labels = row.symbols().skip_while(|&symbol| symbol == Symbol::Empty);
    labels.clone().count() >= Shape::MIN_SIZE && counts_up(labels)
}

fn label_columns(rows: &[CellRow], width: usize) -> Option<Margins> {
    let left = usize::from(counts_up(rows.iter().filter_map(|row| row.symbols().next())));
    let right = usize::from(counts_up(rows.iter().filter_map(|row| row.symbols().next_back())));
    if left == 1
        && width == 10
        && rows.len() > 3
        && rows[0].symbols().next() == Some(Symbol::Char(b'0'))
    {
        // A data frame's index, however many rows there are.
        return Some(Margins { left: 1, right: 0 });
    }
    [(left, right), (left, 0), (0, right)]
        .into_iter()
        .find(|&(left, right)| left + right > 0 && rows.len() + left + right == width)
        .map(|(left, right)| Margins { left, right })
}

/// The empty columns around a 9x9 grid in a wider sheet, if it is clear which they are.
fn spare_columns(rows: &[CellRow], width: usize) -> Margins {
    let spare = width.saturating_sub(Shape::CLASSIC.size());
    let is_large = |symbol: Symbol| symbol.is_letter() || matches!(symbol, Symbol::Digits { .. });
    if spare == 0 || rows.iter().any(|row| row.symbols().any(is_large)) {
        return Margins::default();
    }
    let is_empty = |symbol: &Symbol| *symbol == Symbol::Empty;
    let left = rows.iter().map(|row| row.symbols().take_while(is_empty).count()).min().unwrap_or(0);
    let right =
        rows.iter().map(|row| row.symbols().rev().take_while(is_empty).count()).min().unwrap_or(0);
    let (fewest_left, most_left) = (spare.saturating_sub(right), left.min(spare));
    if fewest_left == most_left {
        Margins { left: most_left, right: spare - most_left }
    } else {
        Margins::default()
    }
}
