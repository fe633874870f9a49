//! Replaces the matches for the separate lines of a variant with one match for the whole variant.

use super::parts::{GivensSource, TypedVariant};
use super::typed::read_variant;
use crate::grid::Shape;
use crate::parser::cells::{fit, is_blank_mark};
use crate::parser::input::without_comment;
use crate::parser::matching::{Condition, Content, Match, declared};
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::types::{Entry, Fault, OverlapFault, ParseError, ReadOptions};

/// Reads a variant, and replaces the matches on its lines with the result.
///
/// Returns false, and changes nothing, if the variant is invalid and this is not the last try. The
/// caller then tries again after the fallback readers, which may do better.
pub(crate) fn replace_with_variant(
    variant: &TypedVariant,
    rows: &[Row],
    matches: &mut Vec<Match>,
    is_last_try: bool,
    options: &ReadOptions,
) -> bool {
    let own_rows = &rows[variant.extent.clone()];
    let first = &own_rows[0].line;
    let last = own_rows[own_rows.len() - 1].last_line();
    let is_cage_list = |found: &Match| {
        let is_nearby = found.last >= first.number && found.first <= last + 2;
        found.lacks_givens && found.is_guess() && is_nearby
    };
    let is_certain = variant.is_certain();
    let is_variant = is_certain || variant.is_likely();
    let was_read_as_list = is_last_try && matches.iter().any(is_cage_list);
    if !is_variant || was_read_as_list {
        return true;
    }
    let givens_index = index_of_givens_match(variant, matches);
    let entry = match givens_index.map(|index| &matches[index].content) {
        Some(_) if has_grids_side_by_side(variant, matches) => {
            Err(first.error(0, Fault::RulesForSeveral))
        }
        Some(Content::Invalid(error)) => Err(error.clone()),
        _ => read_variant(
            variant,
            first,
            givens_index.and_then(|index| matches[index].entry()),
            options,
        ),
    };
    if let Some(start) = variant.detached_rules.filter(|_| is_two_puzzles(variant, &entry)) {
        let rules = TypedVariant {
            givens: None,
            detached_rules: None,
            extent: start..variant.extent.end,
            ..variant.clone()
        };
        return replace_with_variant(&rules, rows, matches, is_last_try, options);
    } else if entry.is_err() && !is_last_try {
        return false;
    }

    if let Err(error) = &entry
        && let Fault::Overlapping(OverlapFault::MissingGrids, _) = error.fault()
    {
        // The grid stays a match of its own. The resolver drops the error if the other grids come.
        let line = error.line();
        matches.retain(|other| (other.first, other.last) != (line, line));
        matches.insert(
            matches.partition_point(|other| other.first < line),
            Match::invalid(error.clone()),
        );
        return true;
    }

    let mut found = Match {
        first: first.number,
        last,
        rows: variant.extent.clone(),
        ..Match::declared(entry, "with its rules")
    };
    variant.declarations.iter().for_each(|line| found.enforce(&declared::in_line(line)));
    found.lacks_givens = variant.givens.is_none();
    // Small tables of numbers are common, and two of them may pass for a grid and a map.
    if !is_certain && variant.areas().all(|area| area.size < Shape::CLASSIC.size()) {
        found.condition =
            Condition::Support("no heading says that the second grid is a map of cages or regions");
    }
    if let Some(givens) = givens_index.map(|index| matches.remove(index)) {
        found.first = found.first.min(givens.first);
        found.record = givens.record;
    }
    // A value may hold other puzzles before the one that the rules apply to, and those are kept.
    let value = variant.givens.and_then(|givens| match givens {
        GivensSource::Record(row) if row.kind == RowKind::Value => Some(row.index),
        _ => None,
    });
    let is_in_value = |other: &Match| value.is_some_and(|row| other.rows.contains(&row));
    matches.retain(|other| !other.overlaps(first.number, last) || is_in_value(other));
    let insert_index =
        matches.iter().rposition(|other| other.first <= last).map_or(0, |index| index + 1);
    matches.insert(insert_index, found);
    true
}

/// Whether the rows of the variant's givens hold a second puzzle, or most of one.
fn has_grids_side_by_side(variant: &TypedVariant, matches: &[Match]) -> bool {
    let Some(GivensSource::Rows(area)) = variant.givens else { return false };
    let (first, last) = area.lines();
    let is_puzzle = |found: &&Match| {
        found.is_guess() && found.is_unsolved || found.is_near_miss() && found.rows.is_empty()
    };
    matches.iter().filter(|found| found.overlaps(first, last)).filter(is_puzzle).count() > 1
}

/// The index of the match in which another reader has read the variant's givens. Returns `None` if
/// the givens are a simple single grid or a single word, which are read with the variant.
fn index_of_givens_match(variant: &TypedVariant, matches: &[Match]) -> Option<usize> {
    match variant.givens? {
        GivensSource::Rows(area) => {
            let (first, last) = area.lines();
            let is_read =
                |found: &Match| found.is_guess() || area.canvas.is_some() && found.is_result();
            matches.iter().rposition(|found| is_read(found) && found.overlaps(first, last))
        }
        GivensSource::Record(row) => {
            let text = without_comment(row.text()).trim_ascii();
            let is_one_word = row.kind != RowKind::Value
                && text.iter().all(|&byte| byte.is_ascii_alphanumeric() || is_blank_mark(byte));
            let results = || {
                matches
                    .iter()
                    .enumerate()
                    .filter(|(_, found)| found.is_result() && found.rows.contains(&row.index))
            };
            let unsolved = results().rfind(|(_, found)| found.is_unsolved);
            unsolved.or(results().next()).filter(|_| !is_one_word).map(|(index, _)| index)
        }
    }
}

/// Whether a killer and the givens before it are separate puzzles: either the sizes differ, or the
/// givens are enough for a classic puzzle and have no solution under the cages.
fn is_two_puzzles(variant: &TypedVariant, entry: &Result<Entry, ParseError>) -> bool {
    let mut sizes = variant.areas().filter(|area| area.is_nearly_whole()).map(|area| area.size);
    let is_mixed = sizes.next().is_some_and(|size| sizes.any(|other| other != size));
    variant.needs_no_givens()
        && (is_mixed || entry.as_ref().is_ok_and(|entry| fit::is_unsolvable_classic(&entry.puzzle)))
}
