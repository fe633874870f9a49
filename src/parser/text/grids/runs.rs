//! Collecting the rows that belong together.
//!
//! A line of text ends a run of rows for certain. A gap, which is blank lines, a border or a comment,
//! may lie between two bands or between two grids. So it ends the run only if the rows make whole
//! grids or are already too many.

use super::area::{Area, AreaKind};
use super::frame::Frame;
use super::map_rows::is_row_of_map;
use super::small::are_small_puzzles;
use super::walls;
use crate::grid::Shape;
use crate::parser::cells::Symbol;
use crate::parser::text::row::parsed::{Row, RowKind, Separation};
use crate::parser::thresholds::{DECISIVE_LINES, HALF, SIXTEEN};
use crate::parser::types::ReadOptions;

/// More rows than a few grids have.
const LONG_RUN: usize = 4 * Shape::MAX_SIZE;

/// The grids among some rows, in order. If the rows `are_unfinished`, the last grid is left out of a
/// long run at their end.
pub(crate) fn find_grids<'a>(
    rows: &'a [Row],
    are_unfinished: bool,
    options: &ReadOptions,
) -> Vec<Area<'a>> {
    let (areas, run, group_starts, dashes) = Default::default();
    let mut finder =
        Finder { all: rows, options, areas, run, group_starts, gap: None, inner_gap: None, dashes };
    for row in rows {
        finder.take(row);
    }
    if are_unfinished && finder.run.len() > LONG_RUN {
        let last =
            Frame::new(&finder.run).without_last_grid(options).rows.last().map(|row| row.index);
        finder.run.retain(|row| Some(row.index) <= last);
    }
    finder.end_run();
    finder.areas
}

/// What stands between two rows.
#[derive(Clone, Copy, Default)]
struct Gap {
    blanks: usize,
    borders: usize,
}

struct Finder<'a, 'o> {
    all: &'a [Row],
    options: &'o ReadOptions,
    areas: Vec<Area<'a>>,
    run: Vec<&'a Row>,
    /// Where each group of rows after the first starts in the run. Gaps separate the groups.
    group_starts: Vec<usize>,
    /// The gap since the last row.
    gap: Option<Gap>,
    /// The first gap inside the run.
    inner_gap: Option<Gap>,
    /// Lines of dashes that are empty rows if the next row writes its blanks that way.
    dashes: Vec<&'a Row>,
}

impl<'a> Finder<'a, '_> {
    fn take(&mut self, row: &'a Row) {
        match row.kind {
            RowKind::Nested => {}
            RowKind::Blank => self.add_gap(1, 0),
            RowKind::Comment => self.add_gap(0, 0),
            RowKind::Border => self.add_gap(0, 1),
            _ if row.rule_line.is_some() => self.end_run(),
            RowKind::Dashes => self.add_dashes(row),
            RowKind::Cells if row.is_empty && walls::is_open_wall(self.all, row) => {
                self.add_gap(0, 1)
            }
            RowKind::Cells => self.add_row(row),
            RowKind::Labels | RowKind::ManyCells if is_row_of_map(self.all, row) => {
                self.add_row(row)
            }
            RowKind::BrokenRow if self.lacks_rows() => self.add_row(row),
            _ => self.end_run(),
        }
    }

    /// Whether a grid has been begun, and is not yet whole.
    fn lacks_rows(&self) -> bool {
        self.gap.is_none_or(|gap| gap.blanks == 0)
            && (1..Shape::MAX_SIZE).contains(&self.run.len())
            && {
                let frame = Frame::new(&self.run);
                frame.rows.len() < frame.size
            }
    }

    fn add_row(&mut self, row: &'a Row) {
        if self.is_ended_by(row) {
            self.divide_run();
        }
        for dashes in std::mem::take(&mut self.dashes) {
            if writes_blanks_like(row, dashes) { self.push(dashes) } else { self.add_gap(0, 1) }
        }
        self.push(row);
    }

    /// Whether `row` is a numeric title or starts a grid of another size, and is not merely damaged.
    fn is_ended_by(&self, row: &Row) -> bool {
        let is_unlike = |last: &&Row| {
            last.width().abs_diff(row.width()) > 1
                || (last.separation == Separation::Slots) != (row.separation == Separation::Slots)
        };
        if !self.run.last().is_some_and(is_unlike) {
            return false;
        }
        // Looking over a long ragged table at each of its rows would take quadratic time.
        if self.run.len() > LONG_RUN || are_small_puzzles(&self.run, self.options) {
            return true;
        }
        let (frame, is_after_blank) =
            (Frame::new(&self.run), self.gap.is_some_and(|gap| gap.blanks > 0));
        frame.grids().is_some() || is_after_blank && frame.size.abs_diff(row.width()) > 1
    }

    fn add_dashes(&mut self, dashes: &'a Row) {
        let recent = &self.run[self.run.len().saturating_sub(Shape::MAX_SIZE)..];
        if recent.iter().any(|row| writes_blanks_like(row, dashes)) {
            self.push(dashes);
        } else if recent.iter().any(|row| row.symbols().any(Symbol::is_written_blank))
            || self.dashes.len() >= Shape::MAX_SIZE
        {
            self.add_gap(0, 1);
        } else {
            self.dashes.push(dashes);
        }
    }

    fn push(&mut self, row: &'a Row) {
        if let Some(gap) = self.gap.take().filter(|_| !self.run.is_empty()) {
            if self.separates_grids(gap) {
                self.divide_run();
            } else {
                self.group_starts.push(self.run.len());
                self.inner_gap.get_or_insert(gap);
            }
        }
        self.run.push(row);
        let (count, is_typed) = (self.run.len(), self.options.interactive);
        let is_typed_grid = is_typed && (9..=10).contains(&count) && {
            let frame = Frame::new(&self.run);
            (frame.size, frame.rows.len()) == (9, 9)
        };
        let may_be_small = count == DECISIVE_LINES || is_typed || self.options.reads_small_lines();
        if is_typed_grid || may_be_small && are_small_puzzles(&self.run, self.options) {
            self.divide_run();
        }
    }

    /// Whether a gap is larger than one inside a grid: two borders, or more blank lines than before.
    fn separates_grids(&self, gap: Gap) -> bool {
        let Some(inner) = self.inner_gap else { return gap.borders > 1 };
        if inner.blanks == 0 && inner.borders > 0 && gap.blanks > 0 && gap.borders > 0 {
            return true;
        }
        let is_double_spaced_band =
            self.group_starts.first() == Some(&1) && self.run.len().is_multiple_of(3);
        let has_more_blanks = gap.borders + inner.borders == 0 && gap.blanks > inner.blanks;
        gap.borders > inner.borders.max(1) || has_more_blanks && !is_double_spaced_band
    }

    fn add_gap(&mut self, blanks: usize, borders: usize) {
        self.dashes.clear();
        if self.gap.is_none() {
            self.end_group();
        }
        let gap = self.gap.get_or_insert_default();
        (gap.blanks, gap.borders) = (gap.blanks + blanks, gap.borders + borders);
    }

    /// Takes the rows that make a record out of the run, now that a gap follows them.
    fn end_group(&mut self) {
        while !self.run.is_empty() {
            let has_givens = |row: &&Row| row.symbols().any(|symbol| !symbol.is_written_blank());
            if are_small_puzzles(&self.run, self.options) && self.run.iter().any(has_givens) {
                return self.divide_run();
            }
            let Some(length) = self.length_of_record() else { return };
            let rest = self.run.split_off(length);
            self.divide_run();
            self.run.extend(rest);
        }
    }

    /// How many rows of the run are a record, now that a gap follows them. `None` if more are due.
    fn length_of_record(&self) -> Option<usize> {
        let frame = Frame::new(&self.run);
        let (all, count, size) = (self.run.len(), frame.rows.len(), frame.size);
        if count == size || frame.givens_beside_map().is_some() {
            return Some(all);
        }
        let (Some(&band), Some(&last_start)) =
            (self.group_starts.first(), self.group_starts.last())
        else {
            return (count > size).then_some(all);
        };
        if Frame::new(&self.run[last_start..]).grids().is_some() {
            Some(last_start)
        } else if count < size {
            None
        } else if band > 1 && all - last_start == 2 * band && last_start + band == size {
            // The last band of one ruled grid touches the first band of the next.
            Some(size)
        } else {
            // A damaged grid ends at the gap that is nearest to its size.
            Some(if size.saturating_sub(last_start) <= count - size { last_start } else { all })
        }
    }

    fn end_run(&mut self) {
        if !self.group_starts.is_empty() {
            self.end_group();
        }
        self.divide_run();
        self.dashes.clear();
    }

    /// Makes areas of the whole run.
    fn divide_run(&mut self) {
        let (Some(first), Some(last)) = (self.run.first(), self.run.last()) else { return };
        let (start, end, before) = (first.index, last.index + 1, self.areas.len());
        self.add_areas();
        // The rows that a frame has left out go with the grid after them, or with the last.
        let areas = &mut self.areas[before..];
        areas[0].extent.start = start;
        areas[areas.len() - 1].extent.end = end;
        for nth in 1..areas.len() {
            areas[nth - 1].extent.end = areas[nth - 1].extent.end.max(areas[nth].extent.start);
            areas[nth].continues_run = true;
        }
        self.run.clear();
        self.group_starts.clear();
        self.inner_gap = None;
    }

    fn add_areas(&mut self) {
        let (frame, count) = (Frame::new(&self.run), self.run.len());
        let lines = self.run.chunks(1).map(|row| Area::new(Frame::new(row), AreaKind::Line));
        if are_small_puzzles(&self.run, self.options) {
            if count == SIXTEEN
                && !self.options.reads_small_lines()
                && frame.has_no_clash(self.options)
            {
                return self.areas.push(Area::new(frame, AreaKind::FourOrSixteen));
            }
            return self.areas.extend(lines);
        }
        // Across a gap, only the bands of one grid belong together.
        let is_unbroken = self.group_starts.iter().all(|&start| start >= count);
        let are_slots = self.run.iter().all(|row| row.separation == Separation::Slots);
        match frame.grids().filter(|grids| is_unbroken || grids.len() == 1 || count < frame.size) {
            Some(grids) => {
                self.areas.extend(grids.into_iter().map(|grid| Area::new(grid, AreaKind::Square)))
            }
            // A few lines that have the look of pencil marks are puzzles after all.
            None if are_slots && !HALF.is_reached(count, Shape::CLASSIC.size()) => {
                self.areas.extend(lines)
            }
            None => self.areas.push(Area::new(frame, AreaKind::Damaged)),
        }
    }
}

fn writes_blanks_like(row: &Row, dashes: &Row) -> bool {
    row.width() == dashes.width()
        && row.symbols().any(|symbol| Some(symbol) == dashes.symbols().next())
}
