//! Rows to grids. Cells never pass from one puzzle into the next.
//!
//! Rows are held until something ends them. Text does so for certain. A *gap* (blank lines, a
//! border or a comment) may lie between two bands or between two grids, so it ends the rows only
//! if they make whole grids or are already too many.

use super::frame::Frame;
use super::plausible::{SIXTEEN, are_small_puzzles};
use super::vacancy;
use super::vacancy::Vacancies;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::{CellRow, Separation, Symbol, each_character};
use crate::parser::matching::{Context, Match, RawGrid, RecordFormat};
use crate::parser::thresholds::{DECISIVE_LINES, GRIDS_OUT_OF_STEP, HALF};
use crate::parser::types::{Fault, Layout};

/// The most rows held for want of a separator. Past this, the older half is let go.
const MOST_ROWS: usize = 36_000;

/// More rows than a few grids have.
const LONG_RUN: usize = 4 * Shape::MAX_SIZE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    Blank,
    Border,
    Comment,
}

/// The gap since the last row.
#[derive(Clone, Copy, Default)]
struct Spacing {
    blanks: usize,
    borders: usize,
    any: bool,
}

#[derive(Default)]
pub(crate) struct Assembler {
    rows: Vec<CellRow>,
    /// Where each group of rows after the first starts.
    group_starts: Vec<usize>,
    spacing: Spacing,
    /// The first gap among the held rows.
    inner_spacing: Option<Spacing>,
    /// Lines of dashes that are empty rows if the next row writes its blanks that way.
    dashes: Vec<CellRow>,
    /// The run has been refused, and its further rows are dropped.
    refused: bool,
    pub(crate) vacancies: Vacancies,
}

impl Assembler {
    pub(crate) fn is_idle(&self) -> bool {
        self.rows.is_empty() && self.dashes.is_empty() && !self.refused
    }

    /// Whether a grid has been begun, and is not yet whole.
    pub(crate) fn lacks_rows(&self) -> bool {
        self.spacing.blanks == 0 && (1..Shape::MAX_SIZE).contains(&self.rows.len()) && {
            let frame = Frame::new(&self.rows);
            frame.rows.len() < frame.size
        }
    }

    pub(crate) fn row(&mut self, row: CellRow, context: &mut Context) {
        if self.refused {
            return;
        }
        if self.is_ended_by(&row, context) {
            self.close_rows(context);
        }
        for empty_row in std::mem::take(&mut self.dashes) {
            if writes_blanks_like(&row, &empty_row) {
                self.hold(empty_row, context)
            } else {
                self.gap(Gap::Border, context)
            }
        }
        self.hold(row, context);
    }

    /// Whether `row` is a numeric title or starts a grid of another size, rather than being damaged.
    fn is_ended_by(&self, row: &CellRow, context: &Context) -> bool {
        let is_unlike = |last: &CellRow| {
            last.width().abs_diff(row.width()) > 1
                || (last.separation == Separation::Slots) != (row.separation == Separation::Slots)
        };
        if !self.rows.last().is_some_and(is_unlike) {
            return false;
        }
        // Looking over a long ragged table at each of its rows would take quadratic time.
        if self.rows.len() > LONG_RUN || are_small_puzzles(&self.rows, &context.options) {
            return true;
        }
        let frame = Frame::new(&self.rows);
        frame.grids().is_some() || (self.spacing.blanks > 0 && frame.size.abs_diff(row.width()) > 1)
    }

    /// Takes a line that is a border, unless the rows around it write their blanks with its character.
    pub(crate) fn border_or_empty_row(&mut self, mut row: CellRow, context: &mut Context) {
        row.is_empty = true;
        let recent = &self.rows[self.rows.len().saturating_sub(Shape::MAX_SIZE)..];
        if recent.iter().any(|held| writes_blanks_like(held, &row)) {
            self.hold(row, context);
        } else if recent.iter().any(|held| held.symbols().any(Symbol::is_written_blank))
            || self.dashes.len() >= Shape::MAX_SIZE
        {
            self.gap(Gap::Border, context);
        } else {
            self.dashes.push(row);
        }
    }

    fn hold(&mut self, row: CellRow, context: &mut Context) {
        let spacing = std::mem::take(&mut self.spacing);
        if spacing.any && !self.rows.is_empty() {
            if self.parts_grids(spacing) {
                self.close_rows(context);
            } else {
                self.group_starts.push(self.rows.len());
                self.inner_spacing.get_or_insert(spacing);
            }
        }
        self.rows.push(row);
        let count = self.rows.len();
        let is_typed_grid = context.options.interactive && (9..=10).contains(&count) && {
            let frame = Frame::new(&self.rows);
            (frame.size, frame.rows.len()) == (9, 9)
        };
        let is_known_small = context.options.interactive || context.options.reads_small_lines();
        if is_typed_grid
            || ((count == DECISIVE_LINES || is_known_small)
                && are_small_puzzles(&self.rows, &context.options))
        {
            self.close_rows(context);
        } else if count >= MOST_ROWS {
            self.release_older_rows(context);
        }
    }

    /// Whether a gap is heavier than one inside a grid: two borders, or more blank lines than before.
    fn parts_grids(&self, spacing: Spacing) -> bool {
        let Some(inner) = self.inner_spacing else { return spacing.borders > 1 };
        if inner.blanks == 0 && inner.borders > 0 && spacing.blanks > 0 && spacing.borders > 0 {
            return true;
        }
        let is_double_spaced_band =
            self.group_starts.first() == Some(&1) && self.rows.len().is_multiple_of(3);
        spacing.borders > inner.borders.max(1)
            || (spacing.borders == 0
                && inner.borders == 0
                && spacing.blanks > inner.blanks
                && !is_double_spaced_band)
    }

    pub(crate) fn gap(&mut self, gap: Gap, context: &mut Context) {
        self.dashes.clear();
        self.refused = false;
        self.spacing.blanks += usize::from(gap == Gap::Blank);
        self.spacing.borders += usize::from(gap == Gap::Border);
        if !std::mem::replace(&mut self.spacing.any, true) {
            self.end_group(context);
        }
    }

    /// Closes the rows that make a record, now that a gap follows them, and keeps the rest.
    fn end_group(&mut self, context: &mut Context) {
        let has_givens =
            self.rows.iter().any(|row| row.symbols().any(|symbol| !symbol.is_written_blank()));
        if has_givens && are_small_puzzles(&self.rows, &context.options) {
            return self.close_rows(context);
        }
        let Some(cut) = self.end_of_record() else { return };
        let rest = self.rows.split_off(cut);
        self.close_rows(context);
        self.rows = rest;
        if !self.rows.is_empty() {
            self.end_group(context);
        }
    }

    /// How many of the held rows are a record, now that a gap follows them; `None` if more are due.
    fn end_of_record(&self) -> Option<usize> {
        let frame = Frame::new(&self.rows);
        let (all, count, size) = (self.rows.len(), frame.rows.len(), frame.size);
        let (Some(&band), Some(&last_start)) =
            (self.group_starts.first(), self.group_starts.last())
        else {
            return (count >= size).then_some(all);
        };
        if count == size {
            Some(all)
        } else if Frame::new(&self.rows[last_start..]).grids().is_some() {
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

    /// Ends the rows for certain.
    pub(crate) fn close(&mut self, context: &mut Context) {
        if !self.group_starts.is_empty() {
            self.end_group(context);
        }
        self.close_rows(context);
        self.dashes.clear();
        self.refused = false;
    }

    fn close_rows(&mut self, context: &mut Context) {
        if self.rows.is_empty() {
            return;
        }
        let matches = self.weigh_rows(context);
        match self.as_cut_lines(&matches, context) {
            Some(vacancies) => vacancies.into_iter().for_each(|it| context.report(it)),
            None => context.report_run(matches),
        }
        self.rows.clear();
        self.group_starts.clear();
        self.inner_spacing = None;
    }

    /// A few rows that make no grid may each be a line of a list, cut short.
    fn as_cut_lines(&mut self, matches: &[Match], context: &Context) -> Option<Vec<Match>> {
        let is_in_list = context.known.is_some_and(|known| known.layout == Layout::Line);
        let stands = |it: &Match| {
            it.entry().is_some()
                || !is_in_list && (it.is_sure() || it.is_result() && self.rows.len() > 1)
        };
        if self.rows.len() >= Shape::MIN_SIZE
            || !self.rows[0].places.is_empty()
            || matches.iter().any(stands)
        {
            return None;
        }
        let vacancies = self.rows.iter().map(|row| self.vacancies.read(&row.line, context));
        let are_lines = |it: &Vec<Match>| it.iter().all(|it| it.format == RecordFormat::AnyLine);
        vacancies
            .collect::<Option<_>>()
            .filter(|it| are_lines(it) || !matches.iter().any(Match::is_sure))
    }

    fn weigh_rows(&self, context: &Context) -> Vec<Match> {
        let (frame, options) = (Frame::new(&self.rows), &context.options);
        // Across a gap, only the bands of one grid belong together.
        let grids = frame.grids().filter(|grids| {
            grids.len() == 1 || self.group_starts.iter().all(|&start| start >= self.rows.len())
        });
        let as_line = |row: &CellRow| {
            let format = vacancy::format(row.line.text());
            Match { format, ..context.weigh(RawGrid::sequence(row, options)) }
        };
        let are_slots = self.rows.iter().all(|row| row.separation == Separation::Slots);
        match grids {
            _ if are_small_puzzles(&self.rows, options) => {
                let is_told = options.reads_small_lines();
                if self.rows.len() == SIXTEEN && !is_told && frame.is_sound(0..SIXTEEN, options) {
                    return vec![Match::refusal(self.rows[0].error(0, Fault::FourOrSixteen))];
                }
                self.rows.iter().map(as_line).collect()
            }
            Some(grids) => {
                let starts_game = self.rows[0].separation == Separation::Ruled(Some(3))
                    && !self.rows[0].is_spaced_out();
                let weigh =
                    |grid| Match { starts_game, ..context.weigh(frame.propose(grid, options)) };
                grids.into_iter().map(weigh).collect()
            }
            None if are_slots && !HALF.is_reached(self.rows.len(), Shape::CLASSIC.size()) => {
                self.rows.iter().map(|row| as_line(&characters_of_slots(row))).collect()
            }
            None => vec![context.weigh(frame.propose_damaged())],
        }
    }

    /// Reports the older half of a very long run, unless a row is missing. That would put thousands
    /// of the held grids out of step, and some would clash.
    fn release_older_rows(&mut self, context: &mut Context) {
        let frame = Frame::new(&self.rows);
        let size = frame.size;
        let grids = || (0..frame.rows.len() / size).map(|grid| grid * size..(grid + 1) * size);
        let weigh = |grid| context.weigh(frame.propose(grid, &context.options));
        let clashing = || grids().filter(|grid| !frame.is_sound(grid.clone(), &context.options));
        if !weigh(0..size).is_sure() {
            self.rows.clear();
        } else if GRIDS_OUT_OF_STEP.is_exceeded(clashing().count(), grids().count()) {
            context.report(Match::refusal(self.rows[0].error(0, Fault::EndlessRun)));
            self.rows.clear();
            self.refused = true;
        } else {
            let older = grids().count() / 2;
            context.report_run(grids().take(older).map(weigh).collect());
            let title = self.rows.len() - frame.rows.len();
            self.rows.drain(..title + older * size);
        }
        self.group_starts.clear();
    }
}

fn writes_blanks_like(row: &CellRow, empty_row: &CellRow) -> bool {
    row.width() == empty_row.width()
        && row.symbols().any(|symbol| Some(symbol) == empty_row.symbols().next())
}

/// A line that had the look of pencil marks but stands alone, and so is a puzzle after all.
fn characters_of_slots(row: &CellRow) -> CellRow {
    let at = row.tokens[0].at;
    let cells = each_character(at, &row.line.text()[at..at + CLASSIC_CELLS]);
    CellRow::new(&row.line, cells.collect(), Separation::Words)
}
