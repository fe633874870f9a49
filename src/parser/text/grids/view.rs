//! Divides a run of rows into grids, leaving out titles, labels, and the unused rows and columns of
//! a spreadsheet.

use std::mem::discriminant;
use std::ops::Range;

use super::margins::{Margins, is_column_labels};
use crate::grid::{Cell, Shape};
use crate::parser::cells::{Symbol, Symbols, Token};
use crate::parser::text::row::parsed::{Row, Separation};
use crate::parser::text::row::rule_line::MAX_LABEL_LENGTH;
use crate::parser::thresholds::LINES_TO_DECIDE_SIZE;
use crate::parser::types::{Entry, Fault, Layout, ParseError, ReadOptions};

/// A borrowed view of some rows, restricted to the columns that are cells.
#[derive(Clone, Copy)]
pub(crate) struct GridView<'r, 'a> {
    pub(crate) rows: &'r [&'a Row],
    pub(crate) margins: Margins,
    /// The number of cells in most rows.
    pub(crate) size: usize,
}

impl<'r, 'a> GridView<'r, 'a> {
    /// A view of `rows` without a first row that is a title or column labels, or a last row that is
    /// column labels.
    pub(crate) fn new(rows: &'r [&'a Row]) -> Self {
        let whole = Self::with_all_rows(rows);
        let Some((first, rest)) = rows.split_first().filter(|(_, rest)| !rest.is_empty()) else {
            return whole;
        };
        // Removing a row from a square would leave no grid, so a square loses its first row only if
        // that row is labels.
        let last = rest[rest.len() - 1];
        if rows.len() == whole.size && first.width() == last.width() && !is_column_labels(first) {
            return whole;
        }
        let below = Self::with_all_rows(rest);
        let has_letters = |row: &&Row| row.symbols().any(Symbol::is_letter);
        let has_other_separation =
            |row: &&Row| discriminant(&first.separation) != discriminant(&row.separation);
        let is_separated_differently = rest.iter().take(Shape::MAX_SIZE).all(has_other_separation);
        let is_unlike_rest = is_separated_differently
            || first.width() != most_common_width(rest)
            || has_letters(first) != rest.iter().any(has_letters);
        let counts_from_zero =
            below.size <= 9 && first.symbols().next() == Some(Symbol::Char(b'0'));
        let is_unlike_cells =
            || is_unlike_rest || counts_from_zero || has_other_separation(&rest[0]);
        let is_grid_below = || below.margins.left > 0 || rest.len() == below.size;
        let causes_clash = || whole.has_clash_where(|cell| cell.row() == 0);
        let is_header =
            is_column_labels(first) && (is_unlike_cells() || is_grid_below() || causes_clash());
        // The test is stricter if the last row is empty. Otherwise a damaged first row could be
        // dropped as a title, and the empty row would hide the loss.
        let is_title = if last.is_empty {
            is_separated_differently && rest.len() >= below.size
        } else {
            is_unlike_rest && rest.len() % below.size == 0
        };
        if is_header || is_title && !first.is_empty {
            return below;
        }
        let above = Self::with_all_rows(&rows[..rest.len()]);
        if is_column_labels(last) && above.rows.len() == above.size { above } else { whole }
    }

    fn with_all_rows(rows: &'r [&'a Row]) -> Self {
        let width = most_common_width(rows);
        let margins = Margins::detect(rows, width);
        Self { rows, margins, size: (width - margins.left - margins.right).max(1) }
    }

    pub(crate) fn with_rows(self, range: Range<usize>) -> Self {
        Self { rows: &self.rows[range], ..self }
    }

    /// The grids, if there is exactly one way to divide the rows into grids.
    pub(crate) fn grids(self) -> Option<Vec<Self>> {
        let count = self.rows.len();
        let size = self.size;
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
            // There is one grid among empty rows, and it must be clear which of the empty rows
            // belong to it.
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

    /// The starts of grids whose first and last rows are not empty, with only empty rows between
    /// them.
    fn starts_between_empty_rows(self) -> Option<Vec<usize>> {
        let mut starts = Vec::new();
        let mut next = 0;
        while let Some(start) = (next..self.rows.len()).find(|&index| !self.rows[index].is_empty) {
            next = start + self.size;
            if self.rows.get(next - 1)?.is_empty {
                return None;
            }
            starts.push(start);
        }
        Some(starts)
    }

    /// The starts of grids that are `step` rows apart, with empty rows between them. `first` and
    /// `last` are the outermost rows that are not empty.
    fn starts_every(self, step: usize, first: usize, last: usize) -> Option<Vec<usize>> {
        let fits = |&offset: &usize| {
            let mut between = (offset..=last).filter(|index| (index - offset) % step >= self.size);
            last - (last - offset) % step + self.size <= self.rows.len()
                && between.all(|index| self.rows[index].is_empty)
        };
        let mut offsets = ((first + 1).saturating_sub(self.size)..=first).filter(fits);
        let offset = offsets.next().filter(|&offset| offset == 0 || offsets.next().is_none())?;
        Some((offset..=last).step_by(step).collect())
    }

    /// The complete grids at the start of an unfinished run. A wrong cut may also divide into grids
    /// by chance, but those grids clash, so the cut with the most clash-free grids is chosen.
    pub(crate) fn without_last_grid(self, options: &ReadOptions) -> Self {
        let count_without_clash = |start: &Self| {
            let grids = start.grids()?.into_iter().take(LINES_TO_DECIDE_SIZE);
            Some(grids.filter(|grid| grid.has_no_clash(options)).count())
        };
        let ends = self.rows.len().saturating_sub(2 * self.size).max(1)..=self.rows.len();
        ends.map(|end| self.with_rows(0..end)).max_by_key(count_without_clash).unwrap_or(self)
    }

    /// The left and right halves of the view, if it is a grid with a map to its right.
    pub(crate) fn givens_beside_map(self) -> Option<[Self; 2]> {
        let size = self.rows.len();
        let Margins { left, right } = self.margins;
        let halves = [Margins { left, right: right + size }, Margins { left: left + size, right }];
        let halves = halves.map(|margins| Self { margins, size, ..self });
        let is_two_squares = self.size == 2 * size && size >= Shape::MIN_SIZE;
        (is_two_squares && halves[1].is_map() && !halves[0].is_map()).then_some(halves)
    }

    /// The tokens of `row` without the margins.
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
            (0..self.cells_of(row).len()).map(move |index| row.label(self.margins.left + index))
        });
        labels.map(|label| (!label.is_empty()).then_some(label))
    }

    /// Whether the rows are a map: neighbouring cells are equal more often than typos in a sudoku
    /// could explain.
    pub(crate) fn is_map(self) -> bool {
        if !self.rows.iter().any(|row| row.may_repeat) {
            return false;
        }
        let columns = self.margins.left..self.margins.left + self.size;
        let across =
            self.rows.iter().map(|row| count_equal_neighbours(row, row, 1, columns.clone()));
        let down = self
            .rows
            .windows(2)
            .map(|pair| count_equal_neighbours(pair[0], pair[1], 0, columns.clone()));
        let across: usize = across.sum();
        // Words that are too long for labels are pencil marks, which neighbouring cells often
        // share.
        across > 0
            && across + down.sum::<usize>() > self.rows.len()
            && self.labels().flatten().all(|label| label.len() <= MAX_LABEL_LENGTH)
    }

    /// The width of a box, if the bars of every row show it.
    pub(crate) fn box_width(self) -> Option<usize> {
        let Separation::Ruled(width) = self.rows[0].separation else { return None };
        width.filter(|_| self.rows.iter().all(|row| row.separation == self.rows[0].separation))
    }

    /// An error at the cell with this position in reading order.
    pub(crate) fn error(self, index: usize, fault: Fault) -> ParseError {
        let row = self.rows[(index / self.size).min(self.rows.len() - 1)];
        row.error(self.margins.left + index % self.size, fault)
    }

    /// Checks that there are `size` rows, with as many cells in each.
    pub(crate) fn check(self, size: usize) -> Result<(), ParseError> {
        let refuses_gaps = self.refuses_gaps();
        self.rows.iter().try_for_each(|row| self.check_row(row, size, refuses_gaps))?;
        match self.rows.len() {
            found if found == size => Ok(()),
            found => Err(self.error(0, Fault::RowCount { found, size })),
        }
    }

    /// Checks that a row has `size` cells. If `refuses_gaps` is set, a gap in a box is not a cell.
    pub(crate) fn check_row(
        self,
        row: &'a Row,
        size: usize,
        refuses_gaps: bool,
    ) -> Result<(), ParseError> {
        let cells = self.cells_of(row);
        let is_gap = |token: &Token| token.symbol == Symbol::Empty;
        let (found, index) = if cells.len() != size {
            (cells.len(), cells.len().min(size))
        } else if refuses_gaps
            && has_boxes(row)
            && let Some(gap) = cells.iter().position(is_gap)
        {
            (cells.iter().filter(|token| !is_gap(token)).count(), gap)
        } else {
            return Ok(());
        };
        Err(row.error(self.margins.left + index, Fault::RowLength { found, expected: size }))
    }

    /// Whether some box has a gap although most blanks are written, so that a cell was left out.
    pub(crate) fn refuses_gaps(self) -> bool {
        let is_gap = |symbol: Symbol| symbol == Symbol::Empty;
        self.rows.iter().any(|row| has_boxes(row) && row.symbols().any(is_gap)) && {
            let gaps = self.symbols().filter(|&symbol| is_gap(symbol)).count();
            let written = self.symbols().filter(|symbol| symbol.is_explicit_blank()).count();
            // One zero in each row may be a digit.
            written > gaps.max(self.rows.len())
        }
    }

    /// The puzzle that the rows make.
    pub(crate) fn read(self, options: &ReadOptions) -> Result<Entry, ParseError> {
        self.check(self.size)?;
        let mut symbols = Vec::with_capacity(self.size * self.size);
        for row in self.rows {
            symbols.extend(self.cells_of(row).iter().map(|token| token.symbol));
        }
        let line = self.rows[0].line.number;
        let box_width = self.box_width();
        Symbols { symbols: &symbols, box_width, line, layout: Layout::Rows }
            .into_entry(options)
            .map_err(|(index, fault)| self.error(index, fault))
    }

    /// Whether the rows form an unsolved puzzle with a clash whose first cell satisfies
    /// `is_wanted`.
    pub(crate) fn has_clash_where(self, is_wanted: impl Fn(Cell) -> bool) -> bool {
        self.read(&ReadOptions::new()).is_ok_and(|entry| {
            let givens = entry.puzzle.givens();
            !givens.is_full() && givens.clashes().any(|clash| is_wanted(clash.first))
        })
    }

    /// Whether the rows make a grid in which no givens clash.
    pub(crate) fn has_no_clash(self, options: &ReadOptions) -> bool {
        self.read(options).is_ok_and(|entry| !entry.puzzle.givens().has_clash())
    }
}

/// Whether bars divide a row into boxes, and the row is not wholly empty.
fn has_boxes(row: &Row) -> bool {
    matches!(row.separation, Separation::Ruled(Some(_))) && !row.is_empty
}

/// Counts the cells in these `columns` of `row` that have the same label as the cell `shift`
/// columns to the right in `other`. Blanks do not count.
pub(crate) fn count_equal_neighbours(
    row: &Row,
    other: &Row,
    shift: usize,
    columns: Range<usize>,
) -> usize {
    let pairs = row.tokens.iter().zip(other.tokens.iter().skip(shift)).enumerate();
    let pairs = pairs.take(columns.end.saturating_sub(shift)).skip(columns.start);
    let are_equal = |&(index, (token, next)): &(usize, (&Token, &Token))| {
        token.symbol == next.symbol
            && !token.symbol.is_blank()
            && row.label(index) == other.label(index + shift)
    };
    pairs.filter(are_equal).count()
}

/// The most common width of the rows. A tie goes to 9, or else to the greater width.
fn most_common_width(rows: &[&Row]) -> usize {
    const SAMPLE_SIZE: usize = 2 * Shape::MAX_SIZE;
    let widths = rows.iter().take(SAMPLE_SIZE).map(|row| row.width());
    if widths.clone().all(|width| width == rows[0].width()) {
        return rows.first().map_or(1, |row| row.width());
    }
    let votes = |&width: &usize| {
        let count = widths.clone().filter(|&other| other == width).count();
        (count, width == Shape::CLASSIC.size(), width)
    };
    widths.clone().max_by_key(votes).unwrap_or(1)
}
