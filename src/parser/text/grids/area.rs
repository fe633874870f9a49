//! The rows and columns of one grid, whole or damaged.

use std::ops::Range;

use super::frame::Frame;
use super::margins::{Margins, counts_up, is_labels};
use crate::grid::rules::LARGEST_VARIANT;
use crate::parser::cells::{Symbol, Token, usual_size_with};
use crate::parser::matching::RawGrid;
use crate::parser::text::row::parsed::{Row, Separation, are_spaced_out, stand_alone};
use crate::parser::thresholds::{FEWEST_GIVENS, SPARE_ROWS};
use crate::parser::types::{Fault, Layout, ParseError, ReadOptions};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AreaKind {
    /// It has as many rows as its rows have cells.
    Square,
    /// Its rows make no grid.
    Damaged,
    /// Its one row is all the cells of a puzzle.
    Line,
    /// Its sixteen rows could be sixteen puzzles or one.
    FourOrSixteen,
}

pub(crate) struct Area<'a> {
    pub(crate) rows: Vec<&'a Row>,
    margins: Margins,
    /// The number of cells in most of its rows.
    pub(crate) size: usize,
    pub(crate) kind: AreaKind,
    /// The rows of the block that it takes up, with any title, labels and borders inside it.
    pub(crate) extent: Range<usize>,
    /// Nothing separates it from the grid before it.
    pub(crate) continues_run: bool,
    pub(crate) is_map: bool,
}

impl<'a> Area<'a> {
    pub(crate) fn new(frame: Frame<'_, 'a>, kind: AreaKind) -> Self {
        let Frame { rows, margins, size } = frame;
        let extent = rows[0].index..rows[rows.len() - 1].index + 1;
        Self {
            rows: rows.into(),
            margins,
            size,
            kind,
            extent,
            continues_run: false,
            is_map: frame.is_map(),
        }
    }

    pub(crate) fn frame(&self) -> Frame<'_, 'a> {
        Frame { rows: &self.rows, margins: self.margins, size: self.size }
    }

    /// The numbers of its first and last line.
    pub(crate) fn lines(&self) -> (u64, u64) {
        (self.rows[0].line.number, self.rows[self.rows.len() - 1].line.number)
    }

    /// Its cells, to be weighed as a puzzle.
    pub(crate) fn raw_grid(&self, options: &ReadOptions) -> RawGrid<'a> {
        let (frame, count, size) = (self.frame(), self.rows.len(), self.size);
        let reading = match self.kind {
            AreaKind::Square => self.check_extent().and_then(|()| frame.read(options)),
            _ => Err(self.why_no_grid()),
        };
        let has_cells =
            |row: &&&Row| reading.is_ok() || !row.is_empty && (count > 1 || !is_labels(row));
        let filled = || self.rows.iter().filter(has_cells).take(size);
        let rows: Vec<&[Token]> = filled().map(|row| frame.cells_of(row)).collect();
        let uneven = rows.iter().filter(|cells| cells.len().abs_diff(size) > 1).count();
        let beyond = count % size;
        let missing = match self.rows.iter().filter(has_cells).count() {
            _ if count < size => size - beyond,
            // The other rows are a sheet's spare ones.
            filled if filled <= size => 0,
            _ => beyond.min(size - beyond),
        };
        let stands_alone = |row: &&Row| {
            matches!(row.separation, Separation::Ruled(_)) || stand_alone(&row.tokens, &row.line)
        };
        RawGrid {
            rows,
            size,
            misses_by: missing + uneven,
            layout: Layout::Rows,
            stands_alone: filled().all(stands_alone),
            is_separated: are_spaced_out(&self.rows[0].tokens),
            first_line: self.rows[0].line.number,
            last_line: self.rows[count - 1].last_line(),
            reading,
        }
    }

    /// Checks that a square is not a smaller grid with a sheet's spare cells around it or between its
    /// own, and that its first column is not the labels of rows that lack a cell.
    fn check_extent(&self) -> Result<(), ParseError> {
        let (frame, size) = (self.frame(), self.size);
        let first_column =
            self.rows.iter().filter_map(|row| Some(frame.cells_of(row).first()?.symbol));
        if counts_up(first_column)
            && frame.has_clash_where(|cell| cell.column() == 0)
            && are_spaced_out(&self.rows[0].tokens)
        {
            return Err(frame.error(size - 1, Fault::RowLength { found: size - 1, expected: size }));
        } else if self.rows[0].separation != Separation::Fields {
            return Ok(());
        }
        let (mut largest, mut count, mut first, mut last) = (0, 0, [size; 2], [0; 2]);
        for (nth, symbol) in
            frame.symbols().enumerate().filter(|&(_, symbol)| symbol != Symbol::Empty)
        {
            let Symbol::Char(digit @ b'1'..=b'9') = symbol else { return Ok(()) };
            (largest, count) = (largest.max(usize::from(digit - b'0')), count + 1);
            for (axis, position) in [nth / size, nth % size].into_iter().enumerate() {
                (first[axis], last[axis]) = (first[axis].min(position), last[axis].max(position));
            }
        }
        let smaller = usual_size_with(largest).unwrap_or(size);
        let fits = (0..2).all(|axis| last[axis] < first[axis] + smaller)
            || size >= 2 * smaller && count >= FEWEST_GIVENS;
        match smaller < size && count >= smaller && fits {
            true => Err(frame.error(0, Fault::SpareCells { largest, size })),
            false => Ok(()),
        }
    }

    fn why_no_grid(&self) -> ParseError {
        let (found, size) = (self.rows.len(), self.size);
        let fault = match self.rows.iter().filter(|row| !row.is_empty).count() {
            filled if found > size && filled < found && filled <= size => {
                Fault::EmptyRows { found, size }
            }
            _ if found > size + 2 => {
                Fault::RunOfRows { found, size, last_line: self.rows[found - 1].last_line() }
            }
            _ => Fault::RowCount { found, size },
        };
        self.rows[0].error(0, fault)
    }

    /// Whether it is as large as a variant may be, and square but for a typing mistake.
    pub(crate) fn is_nearly_whole(&self) -> bool {
        let frame = self.frame();
        let whole_rows = self.rows.iter().filter(|row| frame.cells_of(row).len() == self.size);
        self.size <= LARGEST_VARIANT && whole_rows.count() + SPARE_ROWS >= self.size
    }
}
