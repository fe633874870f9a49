//! Collects the rows that belong together into runs, and makes grids of each run.
//!
//! A line of text always ends a run. A gap (blank lines, borders or comments) is ambiguous, because
//! it may lie between two bands of one grid or between two grids. A gap therefore ends the run only
//! if the rows form whole grids or are already too many for one.

use super::area::{AreaKind, GridArea};
use super::map_rows::is_row_of_map;
use super::small::are_4x4_puzzles;
use super::view::GridView;
use super::walls;
use crate::grid::Shape;
use crate::parser::cells::Symbol;
use crate::parser::text::canvas::finder::find_canvases;
use crate::parser::text::row::parsed::{Row, RowKind, Separation};
use crate::parser::thresholds::{CELLS_IN_4X4, HALF, LINES_TO_DECIDE_SIZE};
use crate::parser::types::ReadOptions;

/// A run counts as long once it has more rows than four of the largest grids.
const LONG_RUN: usize = 4 * Shape::MAX_SIZE;

/// The grids among some rows, in order. `rows_are_unfinished` says that more rows may follow. In that
/// case, if the rows end with a long run, its last grid is left out because it may be incomplete.
pub(crate) fn find_grids<'a>(
    rows: &'a [Row],
    rows_are_unfinished: bool,
    options: &ReadOptions,
) -> Vec<GridArea<'a>> {
    let mut finder = GridFinder {
        block_rows: rows,
        options,
        areas: Vec::new(),
        run: Vec::new(),
        group_starts: Vec::new(),
        gap: None,
        inner_gap: None,
        dashes: Vec::new(),
    };
    let mut next = 0;
    for canvas in find_canvases(rows, options) {
        rows[next..canvas.extent.start].iter().for_each(|row| finder.process_row(row));
        finder.end_run();
        next = canvas.extent.end;
        finder.areas.push(GridArea::from_canvas(canvas));
    }
    for row in &rows[next..] {
        finder.process_row(row);
    }
    if rows_are_unfinished && finder.run.len() > LONG_RUN {
        let last =
            GridView::new(&finder.run).without_last_grid(options).rows.last().map(|row| row.index);
        finder.run.retain(|row| Some(row.index) <= last);
    }
    finder.end_run();
    finder.areas
}

/// The number of blank lines and borders between two rows.
#[derive(Clone, Copy, Default)]
struct Gap {
    blanks: usize,
    borders: usize,
}

/// The state of the search for grids, which visits the rows of a block in order.
struct GridFinder<'a, 'o> {
    block_rows: &'a [Row],
    options: &'o ReadOptions,
    areas: Vec<GridArea<'a>>,
    /// The rows collected since the last run ended.
    run: Vec<&'a Row>,
    /// Where each group of rows after the first starts in the run. Gaps separate the groups.
    group_starts: Vec<usize>,
    /// The gap since the last row.
    gap: Option<Gap>,
    /// The first gap inside the run.
    inner_gap: Option<Gap>,
    /// Undecided lines of dashes. They are empty rows if the next row writes its blanks with the
    /// same character, and borders otherwise.
    dashes: Vec<&'a Row>,
}

impl<'a> GridFinder<'a, '_> {
    fn process_row(&mut self, row: &'a Row) {
        match row.kind {
            RowKind::Nested => {}
            RowKind::Blank => self.add_gap(1, 0),
            RowKind::Comment => self.add_gap(0, 0),
            RowKind::Border => self.add_gap(0, 1),
            _ if row.rule_line.is_some() => self.end_run(),
            RowKind::Dashes => self.add_dashes(row),
            RowKind::Cells if row.is_empty && walls::is_open_wall(self.block_rows, row) => {
                self.add_gap(0, 1)
            }
            RowKind::Cells => self.add_row(row),
            RowKind::Labels | RowKind::ManyCells if is_row_of_map(self.block_rows, row) => {
                self.add_row(row)
            }
            RowKind::BrokenRow if self.lacks_rows() => self.add_row(row),
            _ => self.end_run(),
        }
    }

    /// Whether a grid has been started and still lacks rows.
    fn lacks_rows(&self) -> bool {
        let is_after_blank = self.gap.is_some_and(|gap| gap.blanks > 0);
        if is_after_blank || !(1..Shape::MAX_SIZE).contains(&self.run.len()) {
            return false;
        }
        let view = GridView::new(&self.run);
        view.rows.len() < view.size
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

    /// Whether `row` ends the run, because it is a numeric title or starts a grid of another size.
    /// A row that is merely damaged does not.
    fn is_ended_by(&self, row: &Row) -> bool {
        let is_unlike = |last: &&Row| {
            last.width().abs_diff(row.width()) > 1
                || (last.separation == Separation::Slots) != (row.separation == Separation::Slots)
        };
        if !self.run.last().is_some_and(is_unlike) {
            return false;
        }
        // Examining a long ragged table again at each of its rows would take quadratic time.
        if self.run.len() > LONG_RUN || are_4x4_puzzles(&self.run, self.options) {
            return true;
        }
        let view = GridView::new(&self.run);
        let is_after_blank = self.gap.is_some_and(|gap| gap.blanks > 0);
        view.grids().is_some() || is_after_blank && view.size.abs_diff(row.width()) > 1
    }

    /// Adds a line of dashes as an empty row or as a border, depending on how recent rows write
    /// their blanks. If they do not show that, the decision waits for the next row.
    fn add_dashes(&mut self, dashes: &'a Row) {
        let recent = &self.run[self.run.len().saturating_sub(Shape::MAX_SIZE)..];
        if recent.iter().any(|row| writes_blanks_like(row, dashes)) {
            self.push(dashes);
        } else if recent.iter().any(|row| row.symbols().any(Symbol::is_explicit_blank))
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
        let may_be_small =
            self.run.len() == LINES_TO_DECIDE_SIZE || self.options.reads_small_lines();
        if may_be_small && are_4x4_puzzles(&self.run, self.options) {
            self.divide_run();
        }
    }

    /// Whether a gap is larger than one inside a grid: two borders, or more blank lines than
    /// before.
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
        gap.blanks += blanks;
        gap.borders += borders;
    }

    /// Called when a gap follows the run. Makes grids of the leading rows that form complete
    /// records.
    fn end_group(&mut self) {
        while !self.run.is_empty() {
            let has_givens = |row: &&Row| row.symbols().any(|symbol| !symbol.is_explicit_blank());
            if are_4x4_puzzles(&self.run, self.options) && self.run.iter().any(has_givens) {
                return self.divide_run();
            }
            let Some(length) = self.length_of_record() else { return };
            let rest = self.run.split_off(length);
            self.divide_run();
            self.run.extend(rest);
        }
    }

    /// The number of leading rows that form a record, given that a gap follows the run. Returns
    /// `None` if more rows are expected.
    fn length_of_record(&self) -> Option<usize> {
        let view = GridView::new(&self.run);
        let run_length = self.run.len();
        let count = view.rows.len();
        let size = view.size;
        if count == size || view.givens_beside_map().is_some() {
            return Some(run_length);
        }
        let (Some(&band_height), Some(&last_start)) =
            (self.group_starts.first(), self.group_starts.last())
        else {
            return (count > size).then_some(run_length);
        };
        if GridView::new(&self.run[last_start..]).grids().is_some() {
            Some(last_start)
        } else if count < size {
            None
        } else if band_height > 1
            && run_length - last_start == 2 * band_height
            && last_start + band_height == size
        {
            // The last band of one ruled grid touches the first band of the next.
            Some(size)
        } else {
            // A damaged grid ends at the gap that is nearest to its size.
            Some(if size.saturating_sub(last_start) <= count - size {
                last_start
            } else {
                run_length
            })
        }
    }

    fn end_run(&mut self) {
        if !self.group_starts.is_empty() {
            self.end_group();
        }
        self.divide_run();
        self.dashes.clear();
    }

    /// Divides the whole run into grid areas, and starts a new run.
    fn divide_run(&mut self) {
        let (Some(first), Some(last)) = (self.run.first(), self.run.last()) else { return };
        let (start, end) = (first.index, last.index + 1);
        let first_new_area = self.areas.len();
        self.add_areas();
        // Extend the areas over the rows that the view left out, such as titles and unused rows, so
        // that together they cover the run.
        let areas = &mut self.areas[first_new_area..];
        areas[0].extent.start = start;
        areas[areas.len() - 1].extent.end = end;
        for index in 1..areas.len() {
            areas[index - 1].extent.end =
                areas[index - 1].extent.end.max(areas[index].extent.start);
            areas[index].continues_run = true;
        }
        self.run.clear();
        self.group_starts.clear();
        self.inner_gap = None;
    }

    fn add_areas(&mut self) {
        let view = GridView::new(&self.run);
        let count = self.run.len();
        let lines = self.run.chunks(1).map(|row| GridArea::new(GridView::new(row), AreaKind::Line));
        if are_4x4_puzzles(&self.run, self.options) {
            let may_be_one_grid = count == CELLS_IN_4X4
                && !self.options.reads_small_lines()
                && view.has_no_clash(self.options);
            if may_be_one_grid {
                return self.areas.push(GridArea::new(view, AreaKind::FourOrSixteen));
            }
            return self.areas.extend(lines);
        }
        // Across a gap, only the bands of one grid belong together.
        let is_unbroken = self.group_starts.iter().all(|&start| start >= count);
        let are_slots = self.run.iter().all(|row| row.separation == Separation::Slots);
        match view.grids().filter(|grids| is_unbroken || grids.len() == 1 || count < view.size) {
            Some(grids) => self
                .areas
                .extend(grids.into_iter().map(|grid| GridArea::new(grid, AreaKind::Square))),
            // If only a few lines look like rows of pencil marks, each is a one-line puzzle
            // instead.
            None if are_slots && !HALF.is_reached(count, Shape::CLASSIC.size()) => {
                self.areas.extend(lines)
            }
            None => self.areas.push(GridArea::new(view, AreaKind::Damaged)),
        }
    }
}

/// Whether `row` is as wide as the line of `dashes`, and uses the same character in a cell.
fn writes_blanks_like(row: &Row, dashes: &Row) -> bool {
    row.width() == dashes.width()
        && row.symbols().any(|symbol| Some(symbol) == dashes.symbols().next())
}
