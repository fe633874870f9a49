//! Where to end a block that is not known to be complete, so that no puzzle is cut in two.

use std::ops::Range;

use super::block::{Block, Ending};
use super::grids::area::{Area, AreaKind};
use super::grids::division::Part;
use super::row::parsed::{Row, RowKind};
use super::variants::parts::TypedVariant;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::apps::wrapped;
use crate::parser::matching::{Content, Context, Reason, weigh};
use crate::parser::thresholds::{DECISIVE_LINES, GRIDS_OUT_OF_STEP};
use crate::parser::types::{Fault, ParseError, ReadOptions};

impl Block {
    /// How many rows are complete, so that no later row can change what they are. It is an error if
    /// the block is one run of grids in which a row seems to be missing.
    pub(crate) fn complete_rows(
        &self,
        ending: Ending,
        parts: &[Part],
        variants: &[TypedVariant],
        context: &Context,
    ) -> Result<usize, ParseError> {
        let count = match ending {
            Ending::Certain => return Ok(self.rows.len()),
            Ending::Size => self.length_when_large(parts, &units(parts, variants), context)?,
            Ending::Pause | Ending::Failure => {
                self.length_when_stopped(ending, parts, &units(parts, variants), context)?
            }
        };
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

    /// How much to read of a block that has grown large. It ends between two records if it can.
    fn length_when_large(
        &self,
        parts: &[Part],
        units: &[Unit],
        context: &Context,
    ) -> Result<usize, ParseError> {
        let boundary = |(from_end, unit): (usize, &Unit)| match unit.form {
            // Its givens may start on earlier rows, in a layout that only a general reader knows.
            Form::Rules { has_plain_givens: false } => (from_end > 1).then_some(unit.extent.end),
            _ => (unit.starts_run && unit.is_whole(context.options)).then_some(unit.extent.start),
        };
        // The last unit may be unfinished, and then it may yet join the one before it.
        match units.iter().rev().enumerate().skip(1).find_map(boundary) {
            Some(length @ 1..) => Ok(length),
            _ => self.length_when_full(parts, context),
        }
    }

    /// How much to read when the input has paused or failed.
    fn length_when_stopped(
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
    /// A variant. The next line may be one more of its rules.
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
