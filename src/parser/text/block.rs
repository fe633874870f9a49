//! The one buffer of lines that have been tokenized and not yet read, and where it may end.
//!
//! Rules may follow their grid, and a grid may have blank lines inside it. So rows are held until
//! something shows that they are complete. The end of a read never does.

use std::ops::Range;

use super::grids::area::{Area, AreaKind};
use super::grids::division::Part;
use super::grids::frame::equal_neighbours;
use super::row::parsed::{Row, RowKind};
use super::variants::parts::TypedVariant;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::apps::wrapped;
use crate::parser::matching::{Content, Context, Reason, weigh};
use crate::parser::thresholds::{DECISIVE_LINES, GRIDS_OUT_OF_STEP, LINES_OF_PROSE};
use crate::parser::types::{Fault, ParseError, ReadOptions};

/// A block is read in part once it has so many rows or bytes, if there is a safe place to end it.
const USUAL_ROWS: usize = 256;
const USUAL_BYTES: usize = 64 << 10;

/// A block never has more.
const MOST_ROWS: usize = 36_000;
const MOST_BYTES: usize = 4 << 20;

/// Why a block may end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The input has ended, or something follows that cannot belong to the block.
    Certain,
    /// The block has grown large.
    Size,
    /// The writer has paused, and may be waiting for an answer.
    Pause,
    /// The input could not be read to its end.
    Failure,
}

#[derive(Default)]
pub(crate) struct Block {
    pub(crate) rows: Vec<Row>,
    bytes: usize,
    /// The rows and the bytes that were left when it was last read.
    left_over: (usize, usize),
    /// How many lines of prose it ends with.
    lines_of_prose: usize,
}

impl Block {
    #[inline(always)]
    pub(crate) fn push(&mut self, row: Row) {
        if row.kind == RowKind::Nested && self.is_full() {
            // The literal is too long for any general reader, so its lines are not needed.
            let lines =
                self.rows.iter().rev().take_while(|row| row.kind == RowKind::Nested).count();
            self.rows.truncate(self.rows.len() - lines);
            self.bytes = self.rows.iter().map(size_in_bytes).sum();
        }
        self.rows.push(Row { index: self.rows.len(), ..row });
        self.count_last_row();
    }

    fn count_last_row(&mut self) {
        let Some(row) = self.rows.last() else { return };
        let is_words = row.kind == RowKind::Text
            || row.kind == RowKind::Labels && equal_neighbours(row, row, 1, 0..row.width()) == 0;
        if is_words && row.rule_line.is_none() && is_prose(row.text()) {
            self.lines_of_prose += 1;
        } else if row.kind != RowKind::Blank {
            self.lines_of_prose = 0;
        }
        self.bytes += size_in_bytes(row);
    }

    /// Why it should end after its last row, if it should.
    pub(crate) fn ending(&self) -> Option<Ending> {
        // Waiting until it has doubled keeps the time linear when there is no safe place.
        let is_large = self.rows.len() >= USUAL_ROWS.max(2 * self.left_over.0)
            || self.bytes >= USUAL_BYTES.max(2 * self.left_over.1);
        match self.lines_of_prose {
            LINES_OF_PROSE.. => Some(Ending::Certain),
            _ if self.rows.last().is_some_and(|row| row.kind == RowKind::Nested) => None,
            _ => (is_large || self.is_full()).then_some(Ending::Size),
        }
    }

    /// Whether it starts with a title or a comment.
    pub(crate) fn has_text(&self) -> bool {
        let first = self.rows.iter().find(|row| row.kind != RowKind::Blank);
        first.is_some_and(|row| {
            matches!(row.kind, RowKind::Text | RowKind::Labels | RowKind::Comment)
        })
    }

    pub(crate) fn is_full(&self) -> bool {
        self.rows.len() >= MOST_ROWS || self.bytes >= MOST_BYTES
    }

    /// Removes the rows that have been read.
    pub(crate) fn remove_first(&mut self, count: usize) {
        self.rows.drain(..count);
        self.rows.iter_mut().enumerate().for_each(|(index, row)| row.index = index);
        self.bytes = self.rows.iter().map(size_in_bytes).sum();
        (self.left_over, self.lines_of_prose) = ((self.rows.len(), self.bytes), 0);
    }

    /// How many rows are complete, so that no later row can change what they are. It is an error if
    /// the block is one run of grids in which a row seems to be missing.
    pub(crate) fn complete_rows(
        &self,
        ending: Ending,
        parts: &[Part],
        variants: &[TypedVariant],
        context: &Context,
    ) -> Result<usize, ParseError> {
        if ending == Ending::Certain {
            return Ok(self.rows.len());
        }
        let count =
            self.length_of_complete_units(ending, parts, &units(parts, variants), context)?;
        // The lines of a literal stay with the value that is made of them.
        let leads_to_value = |row: &&Row| {
            row.kind == RowKind::Nested
                || !row.is_written()
                    && row.kind == RowKind::Value
                    && row
                        .matches
                        .borrow()
                        .iter()
                        .all(|found| matches!(found.content, Content::Skipped(Reason::Text(_))))
        };
        let kept = self.rows[..count].iter().rev().take_while(leads_to_value).count();
        Ok(if kept == count && self.is_full() { count } else { count - kept })
    }

    fn length_of_complete_units(
        &self,
        ending: Ending,
        parts: &[Part],
        units: &[Unit],
        context: &Context,
    ) -> Result<usize, ParseError> {
        let is_typed = ending == Ending::Pause && context.options.interactive;
        let Some(last) = units.last() else {
            return if is_typed {
                Ok(self.rows.len())
            } else {
                self.length_when_full(parts, context)
            };
        };
        if ending == Ending::Size {
            // The last unit may be unfinished, and then it may yet join the one before it.
            let cut = |(nth, unit): (usize, &Unit)| match unit.form {
                // Its givens may start on earlier rows, in a layout that only a general reader knows.
                Form::Rules { has_plain_givens: false } => (nth > 1).then_some(unit.extent.end),
                _ => {
                    (unit.starts_run && unit.is_whole(context.options)).then_some(unit.extent.start)
                }
            };
            let start =
                units.iter().rev().enumerate().skip(1).find_map(cut).filter(|&start| start > 0);
            return start.map_or_else(|| self.length_when_full(parts, context), Ok);
        }
        let after = &self.rows[last.extent.end..];
        let is_text = |row: &Row| {
            use RowKind::*;
            !matches!(row.kind, Blank | Comment | Border | Dashes | Nested)
                && row.rule_line.is_none()
        };
        let blanks = after.iter().filter(|row| row.kind == RowKind::Blank).count();
        // Rows that make no grid may be the start of a list, which a pause must not cut.
        let up_to = |end: usize| {
            let is_done = |unit: &&Unit| {
                unit.extent.end <= end
                    && (unit.is_whole(context.options)
                        || self.rows.get(unit.extent.end).is_some_and(Row::is_gap))
            };
            let done = units.iter().rfind(is_done).map_or(0, |unit| unit.extent.end);
            if ending == Ending::Pause && !is_typed { done } else { end }
        };
        if after.iter().any(is_text) {
            return Ok(if is_typed { self.rows.len() } else { up_to(last.extent.end) });
        } else if ending == Ending::Pause
            && last.is_complete(blanks, !after.is_empty(), context.options)
        {
            return Ok(self.rows.len());
        }
        // The last run is unfinished, and it may be the map of a grid just before it.
        let run = units.iter().rposition(|unit| unit.starts_run).unwrap_or(0);
        let may_be_map = |before: &&Unit| {
            matches!((before.form, last.form), (Form::Grid(_), Form::Grid(area)) if !last.is_whole(context.options) && (area.is_map || area.rows.len() < 3))
                && before.starts_run
        };
        Ok(up_to(units[..run].last().filter(may_be_map).unwrap_or(&units[run]).extent.start))
    }

    /// How much to read of a block that has no place between two puzzles.
    fn length_when_full(&self, parts: &[Part], context: &Context) -> Result<usize, ParseError> {
        if !self.is_full() {
            return Ok(0);
        }
        let run: Vec<&Area> =
            parts.iter().filter_map(Part::area).filter(|area| area.continues_run).collect();
        if run.len() > DECISIVE_LINES
            && weigh(run[0].raw_grid(context.options), context).is_certain()
        {
            // A missing row would put all later grids out of step, and many of them would clash.
            let clashing = run.iter().filter(|area| !area.frame().has_no_clash(context.options));
            return match GRIDS_OUT_OF_STEP.is_exceeded(clashing.count(), run.len() + 1) {
                true => Err(self.rows[0].error(0, Fault::EndlessRun)),
                false => Ok(run[run.len() / 2].extent.start),
            };
        }
        // A list with a cell on each line is least likely to be cut inside a puzzle here.
        let blank = self.rows[self.rows.len() / 2..].iter().rfind(|row| row.kind == RowKind::Blank);
        let whole_lists = self.rows.len() / CLASSIC_CELLS * CLASSIC_CELLS;
        Ok(blank.map_or(if whole_lists > 0 { whole_lists } else { self.rows.len() }, |row| {
            row.index + 1
        }))
    }
}

/// Some rows that give one result.
struct Unit<'p> {
    extent: Range<usize>,
    form: Form<'p>,
    starts_run: bool,
}

#[derive(Clone, Copy)]
enum Form<'p> {
    Record,
    Grid(&'p Area<'p>),
    /// A variant, to which any next line might add.
    Rules {
        has_plain_givens: bool,
    },
    /// A string of another program, which may go on in the next line.
    Wrapped,
}

impl Unit<'_> {
    /// Whether it is plainly a record by itself. Some lines of a list of cages may be a square by chance.
    fn is_whole(&self, options: &ReadOptions) -> bool {
        let Form::Grid(area) = self.form else { return true };
        match area.kind {
            AreaKind::Square => area.frame().has_no_clash(options),
            kind => kind != AreaKind::Damaged,
        }
    }

    /// Whether to answer it at a pause, after so many blank lines.
    fn is_complete(&self, blanks: usize, is_followed: bool, options: &ReadOptions) -> bool {
        match self.form {
            Form::Record => true,
            Form::Rules { .. } => blanks > usize::from(!options.interactive),
            Form::Wrapped => blanks > 1 || options.interactive,
            Form::Grid(area) if area.kind == AreaKind::Line => {
                blanks > 0
                    || options.interactive
                    || options.reads_small_lines()
                    || area.continues_run && area.extent.end >= DECISIVE_LINES
            }
            Form::Grid(area) if options.interactive => {
                area.rows.len() >= area.size && (is_followed || area.size == Shape::CLASSIC.size())
            }
            Form::Grid(area) => area.rows.len() >= area.size && blanks > 0,
        }
    }
}

fn units<'p>(parts: &'p [Part<'p>], variants: &[TypedVariant]) -> Vec<Unit<'p>> {
    let (mut units, mut variants) = (Vec::<Unit>::new(), variants.iter().peekable());
    for part in parts {
        let (extent, starts_run) =
            (part.extent(), !part.area().is_some_and(|area| area.continues_run));
        if let Some(variant) = variants.next_if(|variant| variant.extent.start <= extent.start) {
            units.push(Unit {
                extent: variant.extent.clone(),
                form: Form::Rules { has_plain_givens: variant.has_plain_givens() },
                starts_run,
            });
        } else if units.last().is_none_or(|last| last.extent.end <= extent.start) {
            let form = match part {
                Part::Grid(area) => Form::Grid(area),
                Part::Wrapped(rows) if wrapped::extent(rows.iter().map(Row::text)).1 => {
                    Form::Wrapped
                }
                _ if part.is_record() => Form::Record,
                _ => continue,
            };
            units.push(Unit { extent, form, starts_run });
        }
    }
    units
}

fn size_in_bytes(row: &Row) -> usize {
    row.text().len() + CLASSIC_CELLS * row.matches.borrow().len()
}

/// Whether a line is words without a digit. A row of nothing but `Nothing` is not.
fn is_prose(text: &[u8]) -> bool {
    let mut words = text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() > 1);
    !text.iter().any(u8::is_ascii_digit)
        && words.next().is_some_and(|first| words.any(|other| other != first))
}
