//! Decides where to split a block that may be incomplete, so that no puzzle is cut in two.

use std::ops::Range;

use super::block::{Block, EndReason};
use super::canvas::finder::{earliest_canvas_start, unfinished_canvas};
use super::fallback;
use super::grids::area::{AreaKind, GridArea};
use super::grids::division::BlockPart;
use super::row::parsed::{Row, RowKind};
use super::row::rule_line::RuleLine;
use super::variants::parts::TypedVariant;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::apps::wrapped;
use crate::parser::cells::{Symbol, is_blank_mark};
use crate::parser::matching::{Content, Context, Match, SkipReason, classify_grid};
use crate::parser::thresholds::{LINES_TO_DECIDE_SIZE, MAX_CLASHING_GRID_SHARE};
use crate::parser::types::{Fault, ParseError, ReadOptions, WhySkipped};

impl Block {
    /// The number of leading rows that are complete, meaning that no later row can change how they
    /// are read. Fails if the block is one run of grids from which a row seems to be missing.
    pub(crate) fn complete_rows(
        &self,
        ending: EndReason,
        parts: &[BlockPart],
        variants: &[TypedVariant],
        context: &Context,
    ) -> Result<usize, ParseError> {
        let count = match ending {
            EndReason::Certain => return Ok(self.rows.len()),
            EndReason::Size => self.length_when_large(parts, &records(parts, variants), context)?,
            EndReason::Pause if context.options.interactive => {
                self.length_when_typed(parts, &records(parts, variants), context)?
            }
            EndReason::Pause | EndReason::Failure => {
                self.length_when_stopped(ending, parts, &records(parts, variants), context)?
            }
        };
        let canvas =
            (ending != EndReason::Size).then(|| unfinished_canvas(&self.rows, context.options));
        let count = canvas.flatten().map_or(count, |start| count.min(start));
        // The lines of a literal must stay in the same block as the value that is parsed from them.
        let precedes_value = |row: &&Row| {
            let is_text =
                |found: &Match| matches!(found.content, Content::Skipped(SkipReason::Text(_)));
            let is_generated_value = !row.is_input_line() && row.kind == RowKind::Value;
            row.kind == RowKind::Nested
                || is_generated_value && row.matches.borrow().iter().all(is_text)
        };
        let kept = self.rows[..count].iter().rev().take_while(precedes_value).count();
        Ok(if kept == count && self.is_full() { count } else { count - kept })
    }

    /// The number of rows to read from a block that has grown large. The split is between two
    /// records if possible.
    fn length_when_large(
        &self,
        parts: &[BlockPart],
        records: &[RecordRows],
        context: &Context,
    ) -> Result<usize, ParseError> {
        let boundary = |(from_end, record): (usize, &RecordRows)| match record.kind {
            // The variant's givens may start on earlier rows, in a layout that only a fallback
            // reader recognises.
            RecordKind::Variant { has_plain_givens: false } => {
                (from_end > 1).then_some(record.extent.end)
            }
            _ => (record.starts_run && record.is_whole(context.options))
                .then_some(record.extent.start),
        };
        // The first rows of a canvas may pass for other records until its last row has come.
        let canvas = earliest_canvas_start(&self.rows, context.options);
        let is_safe = |&length: &usize| canvas.is_none_or(|start| length <= start);
        // Skip the last record: it may be unfinished, and may still join the one before it.
        match records.iter().rev().enumerate().skip(1).filter_map(boundary).find(is_safe) {
            Some(length @ 1..) => Ok(length),
            _ => self.length_when_full(parts, context),
        }
    }

    /// The number of rows to read when a person has stopped typing or pasting. A layout that only a
    /// fallback reader knows is not among the `records`, and must not be cut in two either.
    fn length_when_typed(
        &self,
        parts: &[BlockPart],
        records: &[RecordRows],
        context: &Context,
    ) -> Result<usize, ParseError> {
        let length = self.length_when_stopped(EndReason::Pause, parts, records, context)?;
        let last = records.iter().rfind(|record| !record.may_be_accidental(context.options));
        let rest = &self.rows[last.map_or(0, |record| record.extent.end)..];
        let length = length.min(self.rows.len() - unfinished_rows_with_spaces(rest));
        let awaits_rules =
            self.is_in_section(records) || last.is_some_and(|last| length < last.extent.end);
        let is_finished = length < self.rows.len() && !awaits_rules && ends_with_puzzle(rest);
        Ok(if is_finished { self.rows.len() } else { length })
    }

    /// The number of rows to read when the input has paused or failed.
    fn length_when_stopped(
        &self,
        ending: EndReason,
        parts: &[BlockPart],
        records: &[RecordRows],
        context: &Context,
    ) -> Result<usize, ParseError> {
        let is_typed = ending == EndReason::Pause && context.options.interactive;
        if ending == EndReason::Pause && self.is_in_section(records) {
            return Ok(0);
        }
        let Some(last) = records.last() else {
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
        // Rows that do not form a grid may be the start of a list, which a pause must not split.
        let split_before = |end: usize| {
            let is_finished = |record: &&RecordRows| {
                record.extent.end <= end
                    && (record.is_whole(context.options)
                        || self.rows.get(record.extent.end).is_some_and(Row::is_gap))
            };
            let finished_end =
                records.iter().rfind(is_finished).map_or(0, |record| record.extent.end);
            if ending == EndReason::Pause && !is_typed { finished_end } else { end }
        };
        if after.iter().any(is_text) {
            return Ok(if is_typed { self.rows.len() } else { split_before(last.extent.end) });
        } else if ending == EndReason::Pause
            && last.is_complete(&self.rows, blanks, context.options)
        {
            return Ok(self.rows.len());
        }
        // The last run of grids is unfinished, and it may be the map of the grid just before it.
        let run_start = records.iter().rposition(|record| record.starts_run).unwrap_or(0);
        let may_be_map = |before: &&RecordRows| {
            let (RecordKind::Grid(_), RecordKind::Grid(area)) = (before.kind, last.kind) else {
                return false;
            };
            let could_become_map = area.is_map || area.rows.len() < 3;
            !last.is_whole(context.options) && could_become_map && before.starts_run
        };
        let first_unfinished =
            records[..run_start].last().filter(may_be_map).unwrap_or(&records[run_start]);
        Ok(split_before(first_unfinished.extent.start))
    }

    /// Whether the block ends with a `rules:` line or a heading such as `cages:`, and the first rows
    /// below it. Until there are enough of those rows to form a grid or a map, they look like text.
    fn is_in_section(&self, records: &[RecordRows]) -> bool {
        let starts_section =
            |row: &Row| matches!(row.rule_line, Some(RuleLine::Declaration | RuleLine::Heading(_)));
        let may_be_in_grid = |row: &Row| {
            use RowKind::*;
            matches!(row.kind, Cells | Labels | BrokenRow | Border | Dashes | Comment)
        };
        let Some(start) = self.rows.iter().rposition(starts_section) else { return false };
        // Once a grid has enough rows, it joins the variant. Until then it is a record of its own.
        let is_unfinished = |record: &RecordRows| matches!(record.kind, RecordKind::Grid(area) if area.kind != AreaKind::Line);
        let is_waiting_for_grid =
            records.last().is_none_or(|last| last.extent.end <= start + 1 || is_unfinished(last));
        is_waiting_for_grid && !self.is_full() && self.rows[start + 1..].iter().all(may_be_in_grid)
    }

    /// The number of rows to read from a block that has no safe place to split. It is 0 until the
    /// block is full.
    fn length_when_full(
        &self,
        parts: &[BlockPart],
        context: &Context,
    ) -> Result<usize, ParseError> {
        if !self.is_full() {
            return Ok(0);
        }
        let run: Vec<&GridArea> =
            parts.iter().filter_map(BlockPart::area).filter(|area| area.continues_run).collect();
        if run.len() > LINES_TO_DECIDE_SIZE
            && classify_grid(run[0].raw_grid(context.options), context).is_certain()
        {
            // A missing row would shift all later grids, and many of them would then have clashes.
            let clashing = run.iter().filter(|area| !area.view().has_no_clash(context.options));
            if MAX_CLASHING_GRID_SHARE.is_exceeded(clashing.count(), run.len() + 1) {
                return Err(self.rows[0].error(0, Fault::EndlessRun));
            }
            return Ok(run[run.len() / 2].extent.start);
        }
        // The block may be a list with one cell per line. A split after a blank line, or else after
        // a multiple of 81 rows, is the least likely to cut a puzzle.
        let blank = self.rows[self.rows.len() / 2..].iter().rfind(|row| row.kind == RowKind::Blank);
        let whole_lists = self.rows.len() / CLASSIC_CELLS * CLASSIC_CELLS;
        Ok(blank.map_or(if whole_lists > 0 { whole_lists } else { self.rows.len() }, |row| {
            row.index + 1
        }))
    }
}

/// The rows of one record, which give one result.
struct RecordRows<'p> {
    extent: Range<usize>,
    kind: RecordKind<'p>,
    /// The record does not directly continue a run of grids.
    starts_run: bool,
}

#[derive(Clone, Copy)]
enum RecordKind<'p> {
    /// A line or a value that holds a whole puzzle.
    LineOrValue,
    Grid(&'p GridArea<'p>),
    /// A variant. The next line may be one more of its rules.
    Variant {
        has_plain_givens: bool,
    },
    /// Another program's puzzle string, which may continue on the next line.
    Wrapped,
}

impl RecordRows<'_> {
    /// Whether the rows are clearly a record on their own. A square must have no clash, because
    /// some lines of a cage list may form a square by chance.
    fn is_whole(&self, options: &ReadOptions) -> bool {
        let RecordKind::Grid(area) = self.kind else { return true };
        match area.kind {
            AreaKind::Square => area.view().has_no_clash(options),
            kind => kind != AreaKind::Damaged,
        }
    }

    /// Whether the rows may be a part of some other layout, which looks like a grid by chance.
    fn may_be_accidental(&self, options: &ReadOptions) -> bool {
        let RecordKind::Grid(area) = self.kind else { return false };
        match area.kind {
            AreaKind::Square => area.size < Shape::CLASSIC.size() && !self.is_whole(options),
            kind => kind == AreaKind::Damaged,
        }
    }

    /// Whether to answer the record when the input pauses. `blanks` is the number of blank lines
    /// after it.
    fn is_complete(&self, block_rows: &[Row], blanks: usize, options: &ReadOptions) -> bool {
        match self.kind {
            RecordKind::LineOrValue => true,
            RecordKind::Variant { .. } => blanks > usize::from(!options.interactive),
            RecordKind::Wrapped => blanks > 1 || options.interactive,
            RecordKind::Grid(area) if area.kind == AreaKind::Line => {
                let is_in_long_list = area.continues_run && area.extent.end >= LINES_TO_DECIDE_SIZE;
                blanks > 0 || options.interactive || options.reads_small_lines() || is_in_long_list
            }
            RecordKind::Grid(area) if area.kind == AreaKind::Canvas => {
                blanks > 0 || options.interactive
            }
            RecordKind::Grid(area) if options.interactive => {
                let is_comment = |(_, why): &(_, WhySkipped)| matches!(why, WhySkipped::Comment(_));
                let comments =
                    area.skipped_rows(block_rows, options).into_iter().filter(is_comment);
                let is_followed = self.extent.end < block_rows.len();
                let is_classic = area.size == Shape::CLASSIC.size();
                area.rows.len() + comments.count() >= area.size
                    && (is_followed || is_classic && !may_start_with_title(area))
            }
            RecordKind::Grid(area) => area.rows.len() >= area.size && blanks > 0,
        }
    }
}

/// Whether the first row of a square may be a title such as `10/10`, so that one more row may come.
/// Such a title has the wrong width and no blank marks, above rows of the right width.
fn may_start_with_title(area: &GridArea) -> bool {
    let is_whole = |row: &&Row| area.view().cells_of(row).len() == area.size;
    let is_mark = |symbol| matches!(symbol, Symbol::Char(byte) if is_blank_mark(byte));
    area.kind == AreaKind::Square
        && !is_whole(&area.rows[0])
        && !area.rows[0].symbols().any(is_mark)
        && area.rows[1..].iter().all(is_whole)
}

/// The number of rows at the end that may be the start of a grid with a space for each blank.
fn unfinished_rows_with_spaces(rows: &[Row]) -> usize {
    /// Such a grid has nine rows, and may have a blank line between its bands.
    const MAX_LINES: usize = 11;
    let has_only_digits = |row: &&Row| {
        row.is_input_line() && row.text().iter().all(|byte| b"123456789 \t".contains(byte))
    };
    let count = rows.iter().rev().take_while(has_only_digits).count();
    let blanks = rows[rows.len() - count..].iter().take_while(|row| row.is_gap()).count();
    // The first row may be empty, and so may be one blank line.
    if count - blanks < MAX_LINES { count - blanks.saturating_sub(1) } else { 0 }
}

/// Whether a fallback reader finds a puzzle that reaches the last of the rows that has cells.
fn ends_with_puzzle(rows: &[Row]) -> bool {
    let Some(last) = rows.iter().rfind(|row| !row.is_gap()) else { return false };
    let mut matches = Vec::new();
    fallback::read_leftovers(rows, &mut matches);
    let is_finished = |found: &Match| {
        found.entry().is_some() && found.last >= last.line.number && has_all_rows(found, rows)
    };
    matches.iter().any(is_finished)
}

/// Whether the last row of a puzzle has come. Until then, a blank line above the grid or between its
/// bands may pass for an empty row. In nine lines of a 9x9 grid that would move rows into other
/// boxes, which leaves no proper puzzle.
fn has_all_rows(found: &Match, rows: &[Row]) -> bool {
    let own = rows.iter().filter(|row| found.overlaps(row.line.number, row.line.number));
    let lines = own.skip_while(|row| row.is_gap());
    lines.clone().filter(|row| !row.is_gap()).count() >= found.size
        || found.size == Shape::CLASSIC.size() && lines.count() <= found.size
}

/// The records among the parts of a block. All the parts of a variant form one record.
fn records<'p>(parts: &'p [BlockPart<'p>], variants: &[TypedVariant]) -> Vec<RecordRows<'p>> {
    let mut records = Vec::<RecordRows>::new();
    let mut variants = variants.iter().peekable();
    for part in parts {
        let extent = part.extent();
        let starts_run = !part.area().is_some_and(|area| area.continues_run);
        if let Some(variant) = variants.next_if(|variant| variant.extent.start <= extent.start) {
            records.push(RecordRows {
                extent: variant.extent.clone(),
                kind: RecordKind::Variant { has_plain_givens: variant.has_plain_givens() },
                starts_run,
            });
        } else if records.last().is_none_or(|last| last.extent.end <= extent.start) {
            let kind = match part {
                BlockPart::Grid(area) => RecordKind::Grid(area),
                BlockPart::Wrapped(rows) if wrapped::extent(rows.iter().map(Row::text)).1 => {
                    RecordKind::Wrapped
                }
                _ if part.is_record() => RecordKind::LineOrValue,
                _ => continue,
            };
            records.push(RecordRows { extent, kind, starts_run });
        }
    }
    records
}
