//! Resolves the lines of a list as records: which grid on a line is its puzzle, and which lines
//! lack one.

use super::empty_record::EmptyRecords;
use super::line_records::RecordBuilder;
use super::roles;
use super::roles::{Grouping, Member};
use crate::parser::cells::{fit, placeholders};
use crate::parser::matching::{Condition, Context, Match, SkipReason};
use crate::parser::names::Meaning;
use crate::parser::text::{Row, RowKind};
use crate::parser::thresholds::MAX_TITLE_DISTANCE;
use crate::parser::types::Fault;

/// The most lines by which a list of cages may follow its givens. Tags, names and counts may come
/// between them.
const MAX_LINES_BEFORE_RULES: u64 = 6;

/// What is remembered from one line of a list to the next.
#[derive(Default)]
pub(crate) struct LineResolver {
    empty_records: EmptyRecords,
    pub(crate) record_builder: RecordBuilder,
    /// Whether the last puzzle on a line had its solution beside it.
    has_paired_lines: bool,
}

impl LineResolver {
    /// Resolves the matches that were read from these rows.
    pub(crate) fn resolve(
        &mut self,
        rows: &[Row],
        matches: Vec<Match>,
        mut context: Context,
    ) -> Vec<Match> {
        let are_values =
            rows.iter().all(|row| matches!(row.kind, RowKind::Value | RowKind::Nested));
        if are_values
            && !context.options.needs_records()
            && !matches.iter().any(|found| found.lacks_givens)
        {
            // The records of a table or a tree have been resolved one by one.
            return matches;
        }
        let mut resolved = Vec::with_capacity(matches.len());
        let mut matches = matches.into_iter().peekable();
        while let Some(found) = matches.next() {
            let own_rows = &rows[found.rows.clone()];
            let first_new = resolved.len();
            if found.start.is_some() && own_rows.len() == 1 && own_rows[0].kind != RowKind::Value {
                let is_on_line = |other: &Match| other.start.is_some() && other.rows == found.rows;
                let others: Vec<Match> =
                    std::iter::from_fn(|| matches.next_if(is_on_line)).collect();
                let members =
                    [found].into_iter().chain(others).map(|found| (Meaning::Unknown, found));
                resolved.extend(self.resolve_line(&own_rows[0], members.collect(), &context));
            } else if let Some(empty) =
                self.empty_records.replacements_for(&found, own_rows, context.history)
            {
                resolved.extend(empty);
            } else {
                join_rules_to_givens(found, &mut resolved);
            }
            for found in resolved.iter().skip(first_new) {
                context.history.add(found);
            }
        }
        if context.options.needs_records() {
            self.record_builder.add_records(rows, &mut resolved);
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
                if let Some(empty) = self.empty_records.replacements_for(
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
                    heading = Some(Match::skipped(only.first, SkipReason::Text(Meaning::Solution)));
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
            if is_puzzle(&members[0])
                && let Some(start) = members[0].1.start
            {
                self.empty_records.remember_label(&row.line, start);
            }
            self.has_paired_lines =
                members.len() > 1 || self.has_paired_lines && members[0].1.entry().is_none();
        }
        roles::assign_roles(&mut members, Grouping::Line);
        heading.into_iter().chain(members.into_iter().map(|(_, found)| found)).collect()
    }

    /// Whether the full grid on this line is a solution whose puzzle is missing or truncated.
    fn lacks_puzzle(&self, row: &Row) -> bool {
        let mut fields = row.fields.texts(row.text());
        row.fields.delimiter != b'|'
            && row.fields.len() > 1
            && (self.has_paired_lines
                || fields.clone().take(1).all(placeholders::is_placeholder)
                || fields.any(placeholders::is_fragment))
    }
}

/// Appends a match, or combines it with the result just above it if one has only rules and the
/// other has the givens. Typed rules have already been joined to any givens that were recognised by
/// their layout.
fn join_rules_to_givens(found: Match, resolved: &mut Vec<Match>) {
    let mut recent = resolved.iter_mut().rev().take(3 * MAX_TITLE_DISTANCE as usize);
    let Some(above) = recent.find(|other| other.is_result()).filter(|above| {
        found.is_result()
            && above.lacks_givens != found.lacks_givens
            && above.last + MAX_LINES_BEFORE_RULES >= found.first
    }) else {
        return resolved.push(found);
    };
    let (givens, rules) = if found.lacks_givens { (&*above, &found) } else { (&found, &*above) };
    // Regions alone are not a puzzle. A killer is, so givens below it start another puzzle.
    let is_killer = rules.condition == Condition::None;
    let is_classic =
        givens.entry().is_some_and(|entry| entry.puzzle.rules().is_empty() || !is_killer);
    let is_near = rules.is_guess()
        || rules.fault() == Some(&Fault::ListedCage)
        || givens.is_guess() && givens.last + 3 >= rules.first;
    let givens_fit = is_classic && givens.is_unsolved && givens.size == rules.size;
    let is_in_order = found.lacks_givens || !is_killer;
    if givens_fit && is_near && is_in_order {
        let both = roles::combine(givens, rules);
        let are_unrelated = is_killer
            && (rules.is_guess() || rules.is_whole_killer())
            && givens.last + 1 < rules.first
            && both.entry().is_some_and(|entry| fit::is_unsolvable_classic(&entry.puzzle));
        if !are_unrelated {
            *above = both;
            return;
        }
    }
    resolved.push(found);
}
