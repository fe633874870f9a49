//! Turns the rows of a block into matches. Nothing here changes any state outside the block.

use super::block::{Block, EndReason};
use super::fallback;
use super::grids::area::{AreaKind, GridArea};
use super::grids::bad_rows::{with_other_bad_rows, with_skipped_row};
use super::grids::division::{BlockPart, divide_into_parts};
use super::one_line::{read_cells, read_long_words, read_many_cells, read_word};
use super::row::parsed::{Row, RowKind, Separation, are_spaced_out};
use super::row::plausible::MAX_ROW_WIDTH;
use super::variants::group::group_variants;
use super::variants::parts::TypedVariant;
use super::variants::replace::replace_with_variant;
use crate::parser::apps::wrapped;
use crate::parser::input::{Line, Span};
use crate::parser::matching::{
    Condition, Content, Context, DeclaredRule, Match, SkipReason, classify_grid, declared,
};
use crate::parser::names::{Meaning, Variants};
use crate::parser::thresholds::{CELLS_IN_4X4, HALF, ROW_COUNT_TOLERANCE};
use crate::parser::types::{Fault, ParseError, ReadOptions};

/// Reads the complete rows of a block. Returns their matches and the number of rows that were read.
pub(crate) fn read_block(
    block: &Block,
    ending: EndReason,
    context: Context,
) -> Result<(Vec<Match>, usize), ParseError> {
    let rows = &block.rows[..];
    let options = context.options;
    let parts = divide_into_parts(rows, block.is_full(), options);
    let variants = group_variants(rows, &parts, ending != EndReason::Certain);
    let count = block.complete_rows(ending, &parts, &variants, &context)?;
    let parts = &parts[..parts.partition_point(|part| part.extent().start < count)];
    // A full block may have been split anywhere, but a part is always read whole.
    let count = parts.last().map_or(count, |last| count.max(last.extent().end));
    let mut variants: Vec<&TypedVariant> =
        variants.iter().filter(|variant| variant.extent.end <= count).collect();

    let mut matches = read_parts(parts, rows, context);
    // A variant that is invalid at first is tried again after the fallback readers, which may be
    // able to read its givens.
    variants.retain(|variant| !replace_with_variant(variant, rows, &mut matches, false, options));
    fallback::read_leftovers(&rows[..count], &mut matches);
    for variant in variants {
        replace_with_variant(variant, rows, &mut matches, true, options);
    }
    for row in &rows[..count] {
        let declared = rules_beside_cells(row);
        if !declared.is_empty() {
            let on_this_line =
                matches.iter_mut().filter(|found| found.overlaps(row.line.number, row.line.number));
            on_this_line.for_each(|found| found.enforce(&declared));
        }
    }
    Ok((matches, count))
}

/// The rules declared by a note to the right of a row's cells, such as `rules: diagonal`.
#[inline]
fn rules_beside_cells(row: &Row) -> Vec<DeclaredRule> {
    let text = row.text();
    let has_cells = matches!(row.kind, RowKind::Cells | RowKind::ManyCells | RowKind::BrokenRow);
    if !has_cells || text.len() <= CELLS_IN_4X4 {
        return Vec::new();
    }
    let Some(colon) = memchr::memrchr(b':', text) else { return Vec::new() };
    let start = text[..colon]
        .iter()
        .rposition(|byte| !byte.is_ascii_alphabetic())
        .map_or(0, |offset| offset + 1);
    let note = text[start..].split(|byte| b"\t\"".contains(byte)).next().unwrap_or_default();
    declared::in_line(&Line::new(Span { bytes: note, line: row.line.number, indent: start }))
}

/// Reads each grid and each other line by its own layout.
pub(crate) fn read_parts(parts: &[BlockPart], rows: &[Row], mut context: Context) -> Vec<Match> {
    let mut matches = Vec::with_capacity(parts.len());
    for run in parts.chunk_by(|_, next| next.area().is_some_and(|area| area.continues_run)) {
        let start = matches.len();
        for part in run {
            let before = matches.len();
            match part {
                BlockPart::Grid(area) => {
                    // A row of a canvas may start with `#`.
                    let is_own = |row: &Row| {
                        area.canvas.is_some() && area.rows.iter().any(|own| own.index == row.index)
                    };
                    let comments = rows[area.extent.clone()]
                        .iter()
                        .filter(|row| row.kind == RowKind::Comment && !is_own(row));
                    comments.for_each(|row| read_row(row, rows, &context, &mut matches));
                    matches.push(read_area(area, rows, &context));
                }
                BlockPart::Row(row) => read_row(row, rows, &context, &mut matches),
                BlockPart::Wrapped(rows) => matches.push(read_wrapped(rows, context.options)),
            }
            matches[before..].iter_mut().for_each(|found| found.rows = part.extent());
        }
        if run.len() > 1 && run[0].area().is_some_and(|area| area.kind == AreaKind::Square) {
            accept_or_reject_run(&mut matches, start);
        }
        matches[start..].iter().for_each(|found| context.history.add(found));
    }
    matches
}

fn read_area(area: &GridArea, block_rows: &[Row], context: &Context) -> Match {
    let first = area.rows[0];
    if let Some(reading) = &area.canvas {
        let last = area.rows[area.rows.len() - 1].last_line();
        return Match {
            first: first.line.number,
            last,
            ..Match::declared((**reading).clone(), "in rows")
        };
    }
    match (area.kind, &first.long_words[..]) {
        (AreaKind::FourOrSixteen, _) => Match::invalid(first.error(0, Fault::FourOrSixteen)),
        (AreaKind::Line, [word]) if first.separation == Separation::Slots => {
            Match { format: first.format(), ..read_word(&first.line, word.clone(), context) }
        }
        (AreaKind::Line, _) => read_cells(first, 0..first.width(), context),
        _ => {
            let starts_game =
                first.separation == Separation::Ruled(Some(3)) && !are_spaced_out(&first.tokens);
            let mut found = classify_grid(area.raw_grid(context.options), context);
            // A longer run of rows is not one grid.
            if area.rows.len() <= area.size + ROW_COUNT_TOLERANCE
                && let Content::Invalid(error) = found.content
            {
                let error = with_other_bad_rows(error, area.view(), area.size, context.options);
                let error = with_skipped_row(error, area, block_rows, context.options);
                found.content = Content::Invalid(error);
            }
            Match { starts_game, ..found }
        }
    }
}

/// Makes one decision for a run of grids with no separator between them: either all are puzzles or
/// none is. Judged one by one, a few grids in a long table of small numbers would pass by chance.
/// The run is `matches[start..]`.
fn accept_or_reject_run(matches: &mut Vec<Match>, start: usize) {
    let run = &mut matches[start..];
    let is_plausible = |found: &&Match| {
        found.is_certain() || found.entry().is_some_and(|entry| !entry.puzzle.givens().has_clash())
    };
    if run.len() > 2 && !HALF.is_reached(run.iter().filter(is_plausible).count(), run.len()) {
        let reason = SkipReason::NoPuzzle("these rows repeat too many digits to be sudoku grids");
        let whole = Match::new(run[0].first, run[run.len() - 1].last, Content::Skipped(reason));
        matches.splice(start.., [whole]);
    } else if run.iter().any(Match::is_certain) {
        run.iter_mut().for_each(|found| found.condition = Condition::None);
    }
}

fn read_row(row: &Row, block_rows: &[Row], context: &Context, matches: &mut Vec<Match>) {
    // A title with a comma looks like a table header, but no table row follows it.
    let is_header = || {
        row.is_header
            && block_rows.get(row.index + 1).is_none_or(|next| next.kind == RowKind::Value)
    };
    let meaning = || if is_header() { Meaning::Unknown } else { Meaning::of_title(row.text()) };
    let mut found = match row.kind {
        RowKind::Blank | RowKind::Nested => return,
        RowKind::Border | RowKind::Dashes => {
            return matches.push(Match::skipped(row.line.number, SkipReason::Border));
        }
        RowKind::Comment => {
            return matches.push(Match::text(&row.line, SkipReason::Comment(meaning())));
        }
        RowKind::Value => return matches.append(&mut row.matches.borrow_mut()),
        _ => read_long_words(row, context),
    };
    if found.is_empty() && row.kind == RowKind::ManyCells {
        found = read_many_cells(row, context);
    }
    if found.is_empty() {
        return matches.push(Match::text(&row.line, SkipReason::Text(meaning())));
    }
    matches.extend(
        variants_beside_puzzle(row.text()).map(|variants| Match::hint(variants, row.line.number)),
    );
    matches.append(&mut found);
}

/// The variants that are named by the other words on a puzzle's line.
fn variants_beside_puzzle(text: &[u8]) -> Option<Variants> {
    // Skip a line with no letter after `f`, since a hexadecimal id cannot name a variant.
    if !text.iter().fold(false, |found, byte| found | (b'g'..=b'z').contains(&(byte | 0x20))) {
        return None;
    }
    let words =
        text.split(|byte| b" \t,;".contains(byte)).filter(|word| word.len() <= MAX_ROW_WIDTH);
    Variants::named_in(&words.collect::<Vec<_>>().join(&b' '))
}

/// Reads another program's puzzle string, which may be wrapped over several rows.
fn read_wrapped(rows: &[Row], options: &ReadOptions) -> Match {
    let first = &rows[0].line;
    match wrapped::read(first, rows.iter().map(Row::text), options) {
        Some(found) => {
            Match { format: rows[0].format(), last: rows[rows.len() - 1].line.number, ..found }
        }
        None => Match::text(first, SkipReason::Text(Meaning::Unknown)),
    }
}
