//! Putting a variant in the place of the matches for its separate lines.

use super::parts::{Givens, TypedVariant};
use super::typed::read_typed;
use crate::grid::Shape;
use crate::parser::cells::{fit, is_blank_mark};
use crate::parser::input::without_comment;
use crate::parser::matching::{Condition, Content, Match, declared};
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::types::{Entry, Fault, ParseError, ReadOptions};

/// Reads a variant, and replaces the matches on its lines with it. If it is invalid and this is not
/// the `last_try`, nothing changes and false is returned, since a general reader may do better.
pub(crate) fn replace_with_variant(
    variant: &TypedVariant,
    rows: &[Row],
    matches: &mut Vec<Match>,
    last_try: bool,
    options: &ReadOptions,
) -> bool {
    let own_rows = &rows[variant.extent.clone()];
    let (first, last) = (&own_rows[0].line, own_rows[own_rows.len() - 1].last_line());
    let is_list = |found: &Match| {
        found.lacks_givens
            && found.is_guess()
            && found.last >= first.number
            && found.first <= last + 2
    };
    if !variant.is_certain() && !variant.is_likely() || last_try && matches.iter().any(is_list) {
        return true;
    }
    let read_givens = index_of_read_givens(variant, matches);
    let entry = match read_givens.map(|nth| &matches[nth].content) {
        Some(_) if has_grids_side_by_side(variant, matches) => {
            Err(first.error(0, Fault::RulesForSeveral))
        }
        Some(Content::Invalid(error)) => Err(error.clone()),
        _ => read_typed(variant, first, read_givens.and_then(|nth| matches[nth].entry()), options),
    };
    if let Some(start) = variant.detached_rules.filter(|_| is_two_puzzles(variant, &entry)) {
        let rules = TypedVariant {
            givens: None,
            detached_rules: None,
            extent: start..variant.extent.end,
            ..variant.clone()
        };
        return replace_with_variant(&rules, rows, matches, last_try, options);
    } else if entry.is_err() && !last_try {
        return false;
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
    if !variant.is_certain() && variant.areas().all(|area| area.size < Shape::CLASSIC.size()) {
        found.condition = Condition::Support("nothing says that the second grid is a map");
    }
    if let Some(givens) = read_givens.map(|nth| matches.remove(nth)) {
        (found.first, found.record) = (found.first.min(givens.first), givens.record);
    }
    // A value may hold other puzzles before the one that the rules are about.
    let value = variant.givens.and_then(|givens| match givens {
        Givens::Record(row) if row.kind == RowKind::Value => Some(row.index),
        _ => None,
    });
    let is_in_value = |other: &Match| value.is_some_and(|row| other.rows.contains(&row));
    matches.retain(|other| !other.overlaps(first.number, last) || is_in_value(other));
    let at = matches.iter().rposition(|other| other.first <= last).map_or(0, |nth| nth + 1);
    matches.insert(at, found);
    true
}

/// Whether the rows of its givens hold a second puzzle, or most of one.
fn has_grids_side_by_side(variant: &TypedVariant, matches: &[Match]) -> bool {
    let Some(Givens::Rows(area)) = variant.givens else { return false };
    let (first, last) = area.lines();
    let is_puzzle = |found: &&Match| {
        found.is_guess() && found.is_unsolved || found.is_near_miss() && found.rows.is_empty()
    };
    matches.iter().filter(|found| found.overlaps(first, last)).filter(is_puzzle).count() > 1
}

/// The match that has a variant's givens, if they are not simply a grid or a word of cells.
fn index_of_read_givens(variant: &TypedVariant, matches: &[Match]) -> Option<usize> {
    match variant.givens? {
        Givens::Rows(area) => {
            let (first, last) = area.lines();
            matches.iter().rposition(|found| found.is_guess() && found.overlaps(first, last))
        }
        Givens::Record(row) => {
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
            unsolved.or(results().next()).filter(|_| !is_one_word).map(|(nth, _)| nth)
        }
    }
}

/// Whether a killer's givens cannot be meant for it: its map has another size, or the givens are
/// enough for a classic puzzle and the cages leave them no solution.
fn is_two_puzzles(variant: &TypedVariant, entry: &Result<Entry, ParseError>) -> bool {
    let mut sizes = variant.areas().filter(|area| area.is_nearly_whole()).map(|area| area.size);
    let is_mixed = sizes.next().is_some_and(|size| sizes.any(|other| other != size));
    variant.needs_no_givens()
        && (is_mixed || entry.as_ref().is_ok_and(|entry| fit::is_unsolvable_classic(&entry.puzzle)))
}
