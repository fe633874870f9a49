//! The fourth stage: rows to grids. Cells never pass from one puzzle into the next.
//!
//! Rows are held until something ends them. Text does so for certain. A *gap* (blank lines, a
//! rule or a comment) may lie between two bands or between two grids, so it ends the rows only
//! if they make whole grids or are already too many.

use super::frame::Frame;
use super::one_line;
use super::row::{Row, Separation};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::Finding;
use crate::parser::ReadOptions;
use crate::parser::cells::symbol::{Symbol, each_character};
use crate::parser::error::Fault;
use crate::parser::judge::evidence as resemblance;
use crate::parser::judge::sixteen;
use crate::parser::source::characters as text;

/// The most rows held for want of a separator. Past this, the older half is let go.
const MOST_ROWS: usize = 36_000;

/// More rows than a few grids have.
const LONG_RUN: usize = 4 * Shape::MAX_SIZE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    Blank,
    Rule,
    Comment,
}

/// The gap since the last row.
#[derive(Clone, Copy, Default)]
struct Spacing {
    blanks: usize,
    rules: usize,
    any: bool,
}

#[derive(Default)]
pub(crate) struct Assembler {
    options: ReadOptions,
    rows: Vec<Row>,
    /// Where each group of rows after the first starts.
    group_starts: Vec<usize>,
    spacing: Spacing,
    /// The first gap among the held rows.
    inner_spacing: Option<Spacing>,
    /// Lines of dashes that are empty rows if the next row writes its blanks that way.
    doubtful: Vec<Row>,
    /// The run has been refused, and its further rows are dropped.
    refused: bool,
    /// The size of the last puzzle of the input, once there has been one.
    pub(crate) known_size: Option<usize>,
    /// What has been assembled and not yet taken.
    pub(crate) records: Vec<Finding>,
}

impl Assembler {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.rows.is_empty() && self.doubtful.is_empty() && !self.refused
    }

    /// Whether a grid has been begun, and is not yet whole.
    pub(crate) fn lacks_rows(&self) -> bool {
        self.spacing.blanks == 0 && (1..Shape::MAX_SIZE).contains(&self.rows.len()) && {
            let frame = Frame::new(&self.rows);
            frame.rows.len() < frame.size
        }
    }

    pub(crate) fn row(&mut self, row: Row) {
        if is_longer_than_a_row(&row) {
            return self.whole_puzzle(&row);
        }
        if self.refused {
            return;
        }
        if self.is_ended_by(&row) {
            self.close_rows();
        }
        for empty_row in std::mem::take(&mut self.doubtful) {
            if writes_blanks_like(&row, &empty_row) {
                self.hold(empty_row)
            } else {
                self.gap(Gap::Rule)
            }
        }
        self.hold(row);
    }

    fn whole_puzzle(&mut self, row: &Row) {
        self.close();
        let is_near = |size: usize| (size * size).abs_diff(row.width()) <= size;
        let is_expected = self.known_size.is_some_and(is_near) && !row.hollow;
        if is_expected || resemblance::line(&row.symbols().collect::<Vec<_>>()) {
            self.records.push(one_line::whole_puzzle(row, &self.options));
        }
    }

    /// Whether `row` is a numeric title or starts a grid of another size, rather than being damaged.
    fn is_ended_by(&self, row: &Row) -> bool {
        let is_unlike = |last: &Row| {
            last.width().abs_diff(row.width()) > 1
                || (last.style == Separation::Slots) != (row.style == Separation::Slots)
        };
        if !self.rows.last().is_some_and(is_unlike) {
            return false;
        }
        // Looking over a long ragged table at each of its rows would take quadratic time.
        if self.rows.len() > LONG_RUN || self.are_small_puzzles() {
            return true;
        }
        let frame = Frame::new(&self.rows);
        frame.grids().is_some() || (self.spacing.blanks > 0 && frame.size.abs_diff(row.width()) > 1)
    }

    /// Takes a line that is a rule, unless the rows around it write their blanks with its character.
    pub(crate) fn rule_or_empty_row(&mut self, mut row: Row) {
        row.hollow = true;
        let recent = &self.rows[self.rows.len().saturating_sub(Shape::MAX_SIZE)..];
        if recent.iter().any(|held| writes_blanks_like(held, &row)) {
            self.hold(row);
        } else if recent.iter().any(|held| held.symbols().any(Symbol::is_written_blank))
            || self.doubtful.len() >= Shape::MAX_SIZE
        {
            self.gap(Gap::Rule);
        } else {
            self.doubtful.push(row);
        }
    }

    fn hold(&mut self, row: Row) {
        let spacing = std::mem::take(&mut self.spacing);
        if spacing.any && !self.rows.is_empty() {
            if self.parts_grids(spacing) {
                self.close_rows();
            } else {
                self.group_starts.push(self.rows.len());
                self.inner_spacing.get_or_insert(spacing);
            }
        }
        self.rows.push(row);
        let count = self.rows.len();
        let is_typed_grid = self.options.interactive && (9..=10).contains(&count) && {
            let frame = Frame::new(&self.rows);
            (frame.size, frame.rows.len()) == (9, 9)
        };
        let is_known_small = self.options.interactive
            || self.options.shape.is_some_and(|shape| shape.size() == Shape::MIN_SIZE);
        if is_typed_grid
            || ((count == sixteen::DECISIVE_ROWS || is_known_small) && self.are_small_puzzles())
        {
            self.close_rows();
        } else if count >= MOST_ROWS {
            self.release_older_rows();
        }
    }

    /// Whether a gap is heavier than one inside a grid: two borders, or more blank lines than before.
    fn parts_grids(&self, spacing: Spacing) -> bool {
        let Some(inner) = self.inner_spacing else { return spacing.rules > 1 };
        if inner.blanks == 0 && inner.rules > 0 && spacing.blanks > 0 && spacing.rules > 0 {
            return true;
        }
        let is_double_spaced_band =
            self.group_starts.first() == Some(&1) && self.rows.len().is_multiple_of(3);
        spacing.rules > inner.rules.max(1)
            || (spacing.rules == 0
                && inner.rules == 0
                && spacing.blanks > inner.blanks
                && !is_double_spaced_band)
    }

    pub(crate) fn gap(&mut self, gap: Gap) {
        self.doubtful.clear();
        self.refused = false;
        self.spacing.blanks += usize::from(gap == Gap::Blank);
        self.spacing.rules += usize::from(gap == Gap::Rule);
        if !std::mem::replace(&mut self.spacing.any, true) {
            self.end_group();
        }
    }

    fn end_group(&mut self) {
        let has_givens =
            self.rows.iter().any(|row| row.symbols().any(|symbol| !symbol.is_written_blank()));
        if has_givens && self.are_small_puzzles() {
            return self.close_rows();
        }
        let Some(cut) = self.end_of_record() else { return };
        let rest = self.rows.split_off(cut);
        self.close_rows();
        self.rows = rest;
        if !self.rows.is_empty() {
            self.end_group();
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
    pub(crate) fn close(&mut self) {
        if !self.group_starts.is_empty() {
            self.end_group();
        }
        self.close_rows();
        self.doubtful.clear();
        self.refused = false;
    }

    fn close_rows(&mut self) {
        if self.rows.is_empty() {
            return;
        }
        let frame = Frame::new(&self.rows);
        // Across a gap, only the bands of one grid belong together.
        let grids = frame.grids().filter(|grids| {
            grids.len() == 1 || self.group_starts.iter().all(|&start| start >= self.rows.len())
        });
        if self.are_small_puzzles() {
            self.records.extend(sixteen::puzzles(
                &self.rows,
                &self.options,
                self.known_size == Some(Shape::MIN_SIZE),
            ));
        } else if grids.is_none()
            && self.rows.len() < 5
            && self.rows.iter().all(|row| row.style == Separation::Slots)
        {
            self.records.extend(self.rows.iter().map(|row| as_bare_line(row, &self.options)));
        } else {
            let records = match grids {
                Some(grids) => {
                    grids.into_iter().map(|grid| frame.read(grid, &self.options)).collect()
                }
                None => vec![Err(frame.refusal())],
            };
            // The usual case needs no second look.
            let is_classic =
                matches!(&records[..], [Ok(entry)] if entry.puzzle.shape() == Shape::CLASSIC);
            if is_classic || frame.is_meant(self.known_size) {
                self.records.extend(records);
            }
        }
        self.rows.clear();
        self.group_starts.clear();
        self.inner_spacing = None;
    }

    fn are_small_puzzles(&self) -> bool {
        sixteen::are_puzzles(&self.rows, &self.options)
    }

    /// A missing row would put thousands of the held grids out of step, and some would clash.
    fn release_older_rows(&mut self) {
        let frame = Frame::new(&self.rows);
        let size = frame.size;
        let grids = || (0..frame.rows.len() / size).map(|grid| grid * size..(grid + 1) * size);
        if !frame.is_meant(self.known_size) {
            self.rows.clear();
        } else if grids().filter(|grid| !frame.is_sound(grid.clone(), &self.options)).count() * 10
            > grids().count()
        {
            self.records.push(Err(self.rows[0].error(0, Fault::EndlessRun)));
            self.rows.clear();
            self.refused = true;
        } else {
            let older = grids().count() / 2;
            self.records.extend(grids().take(older).map(|grid| frame.read(grid, &self.options)));
            let title = self.rows.len() - frame.rows.len();
            self.rows.drain(..title + older * size);
        }
        self.group_starts.clear();
    }
}

/// A row with numbers above 25 is left to be refused with its whole grid, as too large.
fn is_longer_than_a_row(row: &Row) -> bool {
    let is_too_large = || {
        row.width() < CLASSIC_CELLS - 9
            && row.symbols().any(|symbol| symbol.ordinal() > Some(Shape::MAX_SIZE))
    };
    row.width() > Shape::MAX_SIZE + 1 && !is_too_large()
}

fn writes_blanks_like(row: &Row, empty_row: &Row) -> bool {
    row.width() == empty_row.width()
        && row.symbols().any(|symbol| Some(symbol) == empty_row.symbols().next())
}

/// A line that had the look of pencil marks but stands alone, and so is a puzzle after all.
fn as_bare_line(row: &Row, options: &ReadOptions) -> Finding {
    let text = text::simplify(row.span().bytes);
    let at = row.tokens[0].at;
    one_line::whole_puzzle(
        &Row::new(
            row.span(),
            each_character(at, &text[at..at + CLASSIC_CELLS]).collect(),
            Separation::Words,
        ),
        options,
    )
}
