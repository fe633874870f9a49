//! The lines of a list as records: which grid on a line is its puzzle, and which lines have lost theirs.

use super::beside;
use super::beside::{Bond, Member};
use super::empty_record::EmptyRecords;
use super::keeping::Keeper;
use crate::parser::cells::placeholders;
use crate::parser::matching::{Context, Match, Reason};
use crate::parser::names::Meaning;
use crate::parser::text::{Row, RowKind};
use crate::parser::thresholds::TITLE_DISTANCE;
use crate::parser::types::Fault;

/// What is remembered from one line of a list to the next.
#[derive(Default)]
pub(crate) struct LineResolver {
    empty_records: EmptyRecords,
    pub(crate) keeper: Keeper,
    /// The last puzzle on a line had its solution beside it.
    is_in_pairs: bool,
}

impl LineResolver {
    /// Resolves the matches that were read from these rows.
    pub(crate) fn resolve(
        &mut self,
        rows: &[Row],
        matches: Vec<Match>,
        mut context: Context,
    ) -> Vec<Match> {
        let mut resolved = Vec::with_capacity(matches.len());
        let mut matches = matches.into_iter().peekable();
        while let Some(found) = matches.next() {
            let (own_rows, start) = (&rows[found.rows.clone()], resolved.len());
            if found.start.is_some() && own_rows.len() == 1 && own_rows[0].kind != RowKind::Value {
                let is_on_line = |other: &Match| other.start.is_some() && other.rows == found.rows;
                let others: Vec<Match> =
                    std::iter::from_fn(|| matches.next_if(is_on_line)).collect();
                let members =
                    [found].into_iter().chain(others).map(|found| (Meaning::Unknown, found));
                resolved.extend(self.resolve_line(&own_rows[0], members.collect(), &context));
            } else if let Some(empty) =
                self.empty_records.in_place_of(&found, own_rows, context.history)
            {
                resolved.extend(empty);
            } else {
                join_rules_to_givens(found, &mut resolved);
            }
            resolved.iter().skip(start).for_each(|found| context.history.add(found));
        }
        if context.options.needs_records() {
            self.keeper.add_records(rows, &mut resolved);
        }
        resolved
    }

    /// Decides which of the grids on one line are puzzles.
    fn resolve_line(
        &mut self,
        row: &Row,
        mut members: Vec<Member>,
        context: &Context,
    ) -> Vec<Match> {
        let mut results =
            members.iter_mut().map(|(_, found)| found).filter(|found| found.is_result());
        let mut heading = None;
        match (results.next(), results.next()) {
            (None, _) => {
                if let Some(empty) = self.empty_records.in_place_of(
                    &members[0].1,
                    std::slice::from_ref(row),
                    context.history,
                ) {
                    return empty;
                }
            }
            (Some(only), None) if !only.is_unsolved && row.kind == RowKind::LongWords => {
                let start = only.start.unwrap_or(0);
                if Meaning::of_title(&row.text()[..start]) == Meaning::Solution {
                    heading = Some(Match::skipped(only.first, Reason::Text(Meaning::Solution)));
                } else if self.lacks_puzzle(row) {
                    let error = row.line.error(start, Fault::OnlySolution);
                    *only = Match { format: only.format, ..Match::invalid(error) };
                }
            }
            _ => {}
        }
        let is_puzzle = |(_, found): &Member| found.is_certain() && found.is_unsolved;
        if context.options.answers.is_some()
            && let Some(first) = members.iter().position(is_puzzle)
        {
            // What follows a puzzle is its answer, however little it agrees with it.
            members.truncate(first + 1);
        }
        if row.kind == RowKind::LongWords {
            if let (true, Some(start)) = (is_puzzle(&members[0]), members[0].1.start) {
                self.empty_records.learn_label(&row.line, start);
            }
            self.is_in_pairs =
                members.len() > 1 || self.is_in_pairs && members[0].1.entry().is_none();
        }
        beside::assign_roles(&mut members, Bond::Line);
        heading.into_iter().chain(members.into_iter().map(|(_, found)| found)).collect()
    }

    /// Whether a line with a full grid has only what is left of the puzzle that it solves.
    fn lacks_puzzle(&self, row: &Row) -> bool {
        let mut fields = row.fields.texts(row.text());
        row.fields.delimiter != b'|'
            && row.fields.len() > 1
            && (self.is_in_pairs
                || fields.clone().take(1).all(placeholders::is_placeholder)
                || fields.any(placeholders::is_fragment))
    }
}

/// Adds a match to a list. If it is rules without givens, it joins the puzzle just above it instead,
/// unless they cannot be one puzzle. Typed rules have been joined to any givens that have a layout.
fn join_rules_to_givens(found: Match, resolved: &mut Vec<Match>) {
    let is_near = |givens: &&mut Match| {
        givens.last + TITLE_DISTANCE > found.first && (givens.is_guess() || found.is_guess())
    };
    let givens = found.lacks_givens.then(|| {
        resolved.iter_mut().rev().take(2 * TITLE_DISTANCE as usize).find(|other| other.is_result())
    });
    if !givens
        .flatten()
        .filter(is_near)
        .is_some_and(|givens| beside::join_rules(givens, &found, true))
    {
        resolved.push(found);
    }
}
