//! The part of a block that one grid occupies, whether the grid is whole or damaged.

use std::ops::Range;

use super::margins::{Margins, counts_up, is_column_labels};
use super::view::GridView;
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::parser::cells::{Symbol, Token, usual_size_with};
use crate::parser::matching::RawGrid;
use crate::parser::text::canvas::finder::FoundCanvas;
use crate::parser::text::row::parsed::{
    Row, RowKind, Separation, are_alone_on_line, are_spaced_out,
};
use crate::parser::text::row::skipped::why_skipped;
use crate::parser::thresholds::{MIN_GIVENS, ROW_COUNT_TOLERANCE};
use crate::parser::types::{Entry, Fault, Layout, ParseError, ReadOptions, WhySkipped};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AreaKind {
    /// The area has as many rows as columns.
    Square,
    /// The rows do not form a grid.
    Damaged,
    /// The area is a single row that holds all the cells of a puzzle.
    Line,
    /// The sixteen rows could be sixteen 4x4 puzzles or one 16x16 puzzle.
    FourOrSixteen,
    /// The rows are the canvas of overlapping grids.
    Canvas,
}

/// One grid that was found in a block. It may be a puzzle or a map.
pub(crate) struct GridArea<'a> {
    pub(crate) rows: Vec<&'a Row>,
    margins: Margins,
    /// The number of cells in most of the rows.
    pub(crate) size: usize,
    pub(crate) kind: AreaKind,
    /// The indices of the block's rows that the area covers, including any title, labels and
    /// borders.
    pub(crate) extent: Range<usize>,
    /// Nothing separates this grid from the one before it.
    pub(crate) continues_run: bool,
    pub(crate) is_map: bool,
    /// What a canvas was read as. Its rows had to be read to find it.
    pub(crate) canvas: Option<Box<Result<Entry, ParseError>>>,
}

impl<'a> GridArea<'a> {
    pub(crate) fn new(view: GridView<'_, 'a>, kind: AreaKind) -> Self {
        let GridView { rows, margins, size } = view;
        let extent = rows[0].index..rows[rows.len() - 1].index + 1;
        Self {
            rows: rows.into(),
            margins,
            size,
            kind,
            extent,
            continues_run: false,
            is_map: view.is_map(),
            canvas: None,
        }
    }

    pub(crate) fn from_canvas(FoundCanvas { rows, extent, reading }: FoundCanvas<'a>) -> Self {
        Self {
            size: rows.iter().map(|row| row.width()).max().unwrap_or(0),
            rows,
            margins: Margins::default(),
            kind: AreaKind::Canvas,
            extent,
            continues_run: false,
            is_map: false,
            canvas: Some(reading.into()),
        }
    }

    pub(crate) fn view(&self) -> GridView<'_, 'a> {
        GridView { rows: &self.rows, margins: self.margins, size: self.size }
    }

    /// The line numbers of the first and last rows.
    pub(crate) fn lines(&self) -> (u64, u64) {
        (self.rows[0].line.number, self.rows[self.rows.len() - 1].line.number)
    }

    /// The area's cells as a raw grid, for `classify_grid`.
    pub(crate) fn raw_grid(&self, options: &ReadOptions) -> RawGrid<'a> {
        let view = self.view();
        let count = self.rows.len();
        let size = self.size;
        let reading = match self.kind {
            AreaKind::Square => {
                self.check_not_accidental_square().and_then(|()| view.read(options))
            }
            _ => Err(self.row_count_error()),
        };
        let has_cells =
            |row: &&&Row| reading.is_ok() || !row.is_empty && (count > 1 || !is_column_labels(row));
        let filled = || self.rows.iter().filter(has_cells).take(size);
        let rows: Vec<&[Token]> = filled().map(|row| view.cells_of(row)).collect();
        let uneven = rows.iter().filter(|cells| cells.len().abs_diff(size) > 1).count();
        let extra_rows = count % size;
        let missing = match self.rows.iter().filter(has_cells).count() {
            _ if count < size => size - extra_rows,
            // The remaining rows are unused rows of a spreadsheet.
            filled if filled <= size => 0,
            _ => extra_rows.min(size - extra_rows),
        };
        let stands_alone = |row: &&Row| {
            matches!(row.separation, Separation::Ruled(_))
                || are_alone_on_line(&row.tokens, &row.line)
        };
        RawGrid {
            rows,
            size,
            size_difference: missing + uneven,
            layout: Layout::Rows,
            stands_alone: filled().all(stands_alone),
            is_separated: are_spaced_out(&self.rows[0].tokens),
            first_line: self.rows[0].line.number,
            last_line: self.rows[count - 1].last_line(),
            reading,
        }
    }

    /// Rejects two layouts that are square only by accident: rows that each lack a cell but start
    /// with a row label, and a smaller grid with unused spreadsheet cells around or between its
    /// own.
    fn check_not_accidental_square(&self) -> Result<(), ParseError> {
        let view = self.view();
        let size = self.size;
        let first_column =
            self.rows.iter().filter_map(|row| Some(view.cells_of(row).first()?.symbol));
        let starts_with_labels = counts_up(first_column)
            && view.has_clash_where(|cell| cell.column() == 0)
            && are_spaced_out(&self.rows[0].tokens);
        if starts_with_labels {
            return Err(view.error(size - 1, Fault::RowLength { found: size - 1, expected: size }));
        } else if self.rows[0].separation != Separation::Fields {
            return Ok(());
        }
        let mut largest = 0;
        let mut count = 0;
        // The bounding box of the digits, as a row and a column for each of two corners.
        let (mut first, mut last) = ([size; 2], [0; 2]);
        for (index, symbol) in
            view.symbols().enumerate().filter(|&(_, symbol)| symbol != Symbol::Empty)
        {
            let Symbol::Char(digit @ b'1'..=b'9') = symbol else { return Ok(()) };
            largest = largest.max(usize::from(digit - b'0'));
            count += 1;
            for (axis, position) in [index / size, index % size].into_iter().enumerate() {
                (first[axis], last[axis]) = (first[axis].min(position), last[axis].max(position));
            }
        }
        let smaller = usual_size_with(largest).unwrap_or(size);
        let fits_smaller_grid = (0..2).all(|axis| last[axis] < first[axis] + smaller);
        let is_spread_out = size >= 2 * smaller && count >= MIN_GIVENS;
        if smaller < size && count >= smaller && (fits_smaller_grid || is_spread_out) {
            return Err(view.error(0, Fault::SpareCells { largest, size }));
        }
        Ok(())
    }

    /// The error for rows that do not form a grid.
    fn row_count_error(&self) -> ParseError {
        let found = self.rows.len();
        let size = self.size;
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

    /// The lines in and beside the area that resemble rows but were not read as rows, each with the
    /// reason.
    pub(crate) fn skipped_rows(
        &self,
        block_rows: &[Row],
        options: &ReadOptions,
    ) -> Vec<(u64, WhySkipped)> {
        let (first, last) = (self.rows[0].index, self.rows[self.rows.len() - 1].index);
        let is_content = |row: &Row| row.kind != RowKind::Border;
        let start = block_rows[..first].iter().rposition(is_content).unwrap_or(0);
        let end = block_rows[last + 1..]
            .iter()
            .position(is_content)
            .map_or(last, |after| last + 1 + after);
        let reason = |row: &Row| Some((row.line.number, why_skipped(row, self.size, options)?));
        let mut skipped: Vec<_> = block_rows[start..=end].iter().filter_map(reason).collect();
        // Several lines of dashes are the borders of the boxes.
        if skipped.iter().filter(|(_, reason)| *reason == WhySkipped::Border).count() > 1 {
            skipped.retain(|(_, reason)| *reason != WhySkipped::Border);
        }
        skipped
    }

    /// Whether the area can have rules: it is a canvas, or is small enough and square apart from a
    /// typing mistake.
    pub(crate) fn is_nearly_whole(&self) -> bool {
        let view = self.view();
        let whole_rows = self.rows.iter().filter(|row| view.cells_of(row).len() == self.size);
        self.kind == AreaKind::Canvas
            || self.size <= MAX_VARIANT_SIZE
                && whole_rows.count() + ROW_COUNT_TOLERANCE >= self.size
    }
}
