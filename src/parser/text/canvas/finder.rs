//! Decides which rows of a block make each canvas.

use std::convert::identity;
use std::ops::Range;

use super::choice::{BlankLines, read_rows};
use super::row::{CanvasRow, MIN_WIDE_ROW, may_be_wide, misfits, symbols_of};
use super::sequence::{is_between_rows, sequences};
use crate::grid::{BOX_SIDE, MAX_CANVAS_SIDE, Shape};
use crate::parser::cells::overlapping::{CanvasReading, SymbolPlace};
use crate::parser::input::without_comment;
use crate::parser::names::statement;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::{CELL_COUNT_TOLERANCE, ROW_COUNT_TOLERANCE};
use crate::parser::types::{Entry, ErrorKind, Layout, OverlapFault, ParseError, ReadOptions};

/// The rows of one overlapping puzzle, and what they were read as.
pub(crate) struct FoundCanvas<'a> {
    pub(crate) rows: Vec<&'a Row>,
    /// The indices of the block's rows that it covers, including any `layout:` line.
    pub(crate) extent: Range<usize>,
    pub(crate) reading: Result<Entry, ParseError>,
}

/// The canvases among the rows of a block, in order.
pub(crate) fn find_canvases<'a>(rows: &'a [Row], options: &ReadOptions) -> Vec<FoundCanvas<'a>> {
    let mut found = Vec::new();
    if rows.iter().any(suggests_canvas) {
        for sequence in sequences(rows, options) {
            let finder = CanvasFinder { block_rows: rows, rows: &sequence, options };
            finder.find_all(&mut found);
        }
    }
    found
}

/// If the rows end in the middle of a canvas, the index of that canvas's first row.
pub(crate) fn unfinished_canvas(rows: &[Row], options: &ReadOptions) -> Option<usize> {
    let tail = &rows[rows.len().saturating_sub(3 * MAX_CANVAS_SIDE)..];
    if !tail.iter().any(suggests_canvas) {
        return None;
    }
    let last_text = tail.iter().rfind(|row| !row.is_gap() || row.is_empty)?;
    let written = sequences(tail, options).pop()?;
    let finder = CanvasFinder { block_rows: rows, rows: &written, options };
    let mut finished = Vec::new();
    finder.find_all(&mut finished);
    let lacks_rows = |error: &ParseError| error.kind() == ErrorKind::RowCount;
    let done = finished
        .iter()
        .rfind(|canvas| !canvas.reading.as_ref().is_err_and(lacks_rows))
        .map_or(0, |canvas| canvas.extent.end);
    let is_at_end = written.last().is_some_and(|last| last.row.index >= last_text.index);
    let mut starts = (0..written.len()).filter(|&start| {
        is_at_end && written[start].row.index >= done && (start == 0 || finder.follows_blank(start))
    });
    starts.find_map(|start| {
        let rest = &written[start..];
        let is_start_of =
            |&shape: &Shape| rest.len() < shape.height() && misfits(rest, shape, 0) == 0;
        match finder.stated_above(start) {
            Some((line, shape)) => is_start_of(&shape).then_some(line.index),
            None => {
                // A line of 36 cells may be a whole 6x6 puzzle, which must be answered at a pause.
                let is_wide =
                    |row: &CanvasRow| row.symbols.len() >= MIN_WIDE_ROW && row.symbols.len() != 36;
                let is_started = rest.len() > 1 && rest.iter().any(is_wide);
                (is_started && Shape::known_layouts().iter().any(is_start_of))
                    .then_some(rest[0].row.index)
            }
        }
    })
}

/// The index of the earliest row at which an unfinished canvas could start, if the last rows may have one.
pub(crate) fn earliest_canvas_start(rows: &[Row], options: &ReadOptions) -> Option<usize> {
    // A canvas may have a blank line or a border after every row.
    let first = rows.len().saturating_sub(2 * MAX_CANVAS_SIDE + 2);
    let is_outside = |row: &&Row| !is_between_rows(row) && CanvasRow::new(row, options).is_none();
    let start = || rows[first..].iter().rfind(is_outside).map_or(first, |row| row.index);
    rows[first..].iter().any(suggests_canvas).then(start)
}

/// Whether a line is a reason to look for a canvas.
#[inline]
fn suggests_canvas(row: &Row) -> bool {
    may_be_wide(row) || layout_of(row).is_some()
}

/// The overlapping grids that a `layout:` line states.
#[inline]
fn layout_of(row: &Row) -> Option<Shape> {
    row.rule_line?;
    let shape = Shape::read_layout(statement::stated_layout(without_comment(row.text()))?).ok();
    shape.filter(|shape| shape.is_overlapping())
}

/// The search for canvases in one sequence.
struct CanvasFinder<'a, 's> {
    block_rows: &'a [Row],
    rows: &'s [CanvasRow<'a>],
    options: &'s ReadOptions,
}

impl<'a> CanvasFinder<'a, '_> {
    fn find_all(&self, found: &mut Vec<FoundCanvas<'a>>) {
        let mut start = 0;
        while start < self.rows.len() {
            let taken = found.last().map_or(0, |last| last.extent.end);
            let end_of_part = self.part_ends(start).next().unwrap_or(self.rows.len());
            // A line of digits above a canvas may be a title, such as a date, or a small puzzle.
            let may_be_apart = end_of_part == start + 1
                || !self.rows[start].symbols.len().is_multiple_of(BOX_SIDE);
            let canvas = (self.stated(start, taken))
                .or_else(|| self.whole(start))
                .or_else(|| may_be_apart.then(|| self.whole(start + 1))?)
                .or_else(|| self.miscounted(start));
            start = canvas.as_ref().map_or(end_of_part, |canvas| {
                self.rows.partition_point(|row| row.row.index < canvas.extent.end)
            });
            found.extend(canvas);
        }
    }

    /// The block's rows between a row of the sequence and the one before it.
    fn lines_before(&self, index: usize) -> &'a [Row] {
        let previous = index.checked_sub(1).map_or(0, |previous| self.rows[previous].row.index + 1);
        &self.block_rows[previous..self.rows[index].row.index]
    }

    /// Whether a blank line, or the end of one framed grid and the start of another, comes before a row.
    fn follows_blank(&self, index: usize) -> bool {
        let mut lines = self.lines_before(index).iter().filter(|row| row.kind != RowKind::Nested);
        lines.clone().any(|row| matches!(row.kind, RowKind::Blank | RowKind::Comment))
            || lines.nth(1).is_some()
    }

    fn blank_lines(&self, rows: Range<usize>) -> BlankLines {
        let mut bands = rows.step_by(BOX_SIDE).skip(1).map(|index| self.follows_blank(index));
        match (bands.clone().any(identity), bands.all(identity)) {
            (false, _) => BlankLines::Nowhere,
            (true, true) => BlankLines::BetweenAllBands,
            (true, false) => BlankLines::BetweenSomeBands,
        }
    }

    /// The rows after `start` before which a canvas may end, including the end of the sequence.
    fn part_ends(&self, start: usize) -> impl Iterator<Item = usize> {
        (start + 1..=self.rows.len())
            .filter(|&end| end == self.rows.len() || self.follows_blank(end))
    }

    /// The rows of a canvas of this height, if they end where one may: at a blank line, or where the
    /// rest of their part is more canvases of that height.
    fn rows_from(&self, start: usize, height: usize) -> Option<&[CanvasRow<'a>]> {
        let rows = self.rows.get(start..start + height)?;
        let end = self.part_ends(start + height - 1).next()?;
        let is_unbroken = || self.part_ends(start).next() == Some(end);
        (end == start + height || (end - start).is_multiple_of(height) && is_unbroken())
            .then_some(rows)
    }

    fn stated_above(&self, start: usize) -> Option<(&'a Row, Shape)> {
        let line = self.lines_before(start).iter().rfind(|row| !is_between_rows(row))?;
        Some((line, layout_of(line)?))
    }

    /// The canvas whose layout a line above or below it states. The block's rows before the index
    /// `taken` belong to another canvas.
    fn stated(&self, start: usize, taken: usize) -> Option<FoundCanvas<'a>> {
        let below = || {
            let after = &self.block_rows[self.rows.last()?.row.index + 1..];
            let mut lines =
                after.iter().skip_while(|row| row.kind != RowKind::Blank && is_between_rows(row));
            let line = lines.next()?;
            let shape = layout_of(line)?;
            let is_above_next = lines
                .find(|row| row.kind != RowKind::Border)
                .is_some_and(|row| CanvasRow::new(row, self.options).is_some());
            let is_last = self.rows.len() - start <= shape.height() + ROW_COUNT_TOLERANCE;
            (is_last && !is_above_next).then_some((line, shape))
        };
        let above = self.stated_above(start).filter(|(line, _)| line.index >= taken);
        let (line, shape) = above.or_else(below)?;
        let expected = shape.height();
        let mut own_rows = self.rows[start..].iter().take(expected);
        if shape.width() >= MIN_WIDE_ROW && own_rows.all(|row| row.symbols.len() < MIN_WIDE_ROW) {
            // These are the separate grids of the layout, which are joined later.
            return None;
        }
        let mut canvas = match self.rows_from(start, expected) {
            Some(rows) => {
                self.canvas(rows, CanvasReading::new(shape, &symbols_of(rows), self.options))
            }
            None => {
                let is_enough = |&end: &usize| end + ROW_COUNT_TOLERANCE >= start + expected;
                let rows = &self.rows
                    [start..self.part_ends(start).find(is_enough).unwrap_or(self.rows.len())];
                let mut reading = CanvasReading::new(shape, &[], self.options);
                reading.faults = vec![row_count_fault(rows, shape)];
                self.canvas(rows, reading)
            }
        };
        canvas.extent = canvas.extent.start.min(line.index)..canvas.extent.end.max(line.index + 1);
        Some(canvas)
    }

    /// The canvas that starts at a row, if it has the right number of rows for some layout.
    fn whole(&self, start: usize) -> Option<FoundCanvas<'a>> {
        let mut heights = (MIN_WIDE_ROW - BOX_SIDE..=MAX_CANVAS_SIDE)
            .rev()
            .filter(|height| height % BOX_SIDE == 0);
        heights.find_map(|height| {
            let rows = self.rows_from(start, height)?;
            let widest = rows.iter().map(|row| row.symbols.len()).max()?;
            let is_wide = (MIN_WIDE_ROW..=MAX_CANVAS_SIDE + CELL_COUNT_TOLERANCE).contains(&widest);
            let read = || read_rows(rows, self.blank_lines(start..start + height), self.options);
            Some(self.canvas(rows, is_wide.then(read)??))
        })
    }

    /// The canvas that starts at a row, if it has one row too many or too few for a known layout.
    fn miscounted(&self, start: usize) -> Option<FoundCanvas<'a>> {
        let ends = self
            .part_ends(start)
            .take_while(|end| end - start <= MAX_CANVAS_SIDE + ROW_COUNT_TOLERANCE);
        let mut candidates =
            ends.flat_map(|end| Shape::known_layouts().iter().map(move |&shape| (end, shape)));
        candidates.find_map(|(end, shape)| {
            let rows = &self.rows[start..end];
            let half = shape.height() / 2;
            let fits = rows.len().abs_diff(shape.height()) == ROW_COUNT_TOLERANCE
                && rows.iter().any(|row| row.symbols.len() >= MIN_WIDE_ROW)
                && (misfits(&rows[..half], shape, 0) == 0
                    || misfits(&rows[rows.len() - half..], shape, shape.height() - half) == 0);
            let symbols = fits.then(|| symbols_of(rows))?;
            let fault = row_count_fault(rows, shape);
            Some(self.canvas(
                rows,
                CanvasReading::miscounted(shape, [&symbols; 2], fault, self.options)?,
            ))
        })
    }

    fn canvas(&self, rows: &[CanvasRow<'a>], reading: CanvasReading) -> FoundCanvas<'a> {
        let error = |(SymbolPlace { row, index }, fault)| rows[row].error(index, fault);
        let (first, last) = (rows[0].row, rows[rows.len() - 1].row);
        FoundCanvas {
            rows: rows.iter().map(|row| row.row).collect(),
            extent: first.index..last.index + 1,
            reading: reading.into_entry(first.line.number, Layout::Rows).map_err(error),
        }
    }
}

fn row_count_fault(rows: &[CanvasRow], shape: Shape) -> (SymbolPlace, OverlapFault) {
    (SymbolPlace::default(), OverlapFault::RowCount { found: rows.len(), expected: shape.height() })
}
