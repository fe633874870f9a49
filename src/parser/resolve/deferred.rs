//! Matches that are deferred until the rest of the input shows whether their `Condition` is met.

use super::resolver::{LastResult, OTHER_TEXT, Resolver};
use super::roles;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::matching::{
    Condition, Content, Match, RecordFormat, Role, SkipReason, near_miss_of_grid,
};
use crate::parser::thresholds::MAX_TEXT_LINES_PER_RECORD;
use crate::parser::types::{Fault, ParseError};

impl Resolver {
    /// Emits an accepted match, after deciding the deferred matches that come before it.
    pub(crate) fn emit_after_deferred(&mut self, found: Match) {
        if !self.deferred.is_empty() {
            self.resolve_deferred(Some(&found));
        }
        self.emit(found);
    }

    /// Emits or rejects every deferred match. `next` is the accepted result that follows them, if
    /// there is one.
    pub(crate) fn resolve_deferred(&mut self, next: Option<&Match>) {
        let deferred = std::mem::take(&mut self.deferred);
        let last_size = self
            .last
            .puzzle
            .as_ref()
            .map(|puzzle| puzzle.shape().width())
            .filter(|_| self.history.size.is_some());
        let doubtful = deferred.iter().filter(|found| found.is_result()).count() as u64;
        let records = self.result_count + doubtful + u64::from(next.is_some());
        let is_mostly_records = self.history.text_lines <= MAX_TEXT_LINES_PER_RECORD * records;
        let is_alone = self.result_count == 0 && next.is_none();
        let is_similar = |found: &Match| next.is_some_and(|next| found.format.is_like(next.format));
        // An empty record is reported only if it and all later ones are like the next result.
        let first_similar = deferred
            .iter()
            .rposition(|found| found.is_empty_record() && !is_similar(found))
            .map_or(0, |last| last + 1);
        for (index, mut found) in deferred.into_iter().enumerate() {
            let is_next_line = next.is_some_and(|next| next.first <= found.last + 1);
            let is_accepted = match found.condition {
                Condition::Support(_) | Condition::StrongSupport(_)
                    if next.is_some_and(|next| next.size == found.size)
                        || last_size == Some(found.size) =>
                {
                    true
                }
                Condition::Support(_) | Condition::StrongSupport(_)
                    if is_truncated_line(&found, &self.last, next) =>
                {
                    let fault =
                        Fault::CellCount { found: found.cells, size: Shape::CLASSIC.size() };
                    found.content = Content::Invalid(ParseError::new(fault, found.first, 1));
                    true
                }
                Condition::StrongSupport(_) => self.history.text_lines <= MAX_TEXT_LINES_PER_RECORD,
                Condition::Support(_) => is_mostly_records,
                Condition::NoOtherPuzzle => {
                    is_alone && self.history.text_lines <= MAX_TEXT_LINES_PER_RECORD
                }
                Condition::SimilarRecordAround => index >= first_similar && is_next_line,
                _ => index >= first_similar,
            };
            if is_accepted { self.emit(found) } else { self.reject(found) }
        }
    }

    /// Drops a match whose condition was not met.
    pub(crate) fn reject(&mut self, mut found: Match) {
        let reason = match (&found.content, found.condition) {
            (Content::Invalid(error), Condition::Support(_) | Condition::StrongSupport(_)) => {
                SkipReason::NearMiss(error.fault().to_string().into())
            }
            (_, Condition::Support(doubt) | Condition::StrongSupport(doubt)) => {
                near_miss_of_grid(found.size, doubt)
            }
            (_, Condition::NoOtherPuzzle) => SkipReason::BelongsToPuzzle(Role::EmptyGrid),
            _ => return self.explain(&found, || OTHER_TEXT.into()),
        };
        found.skip(reason);
        self.skip(found);
    }
}

/// Whether a doubtful small puzzle is in a list of 9x9 lines, and so is really a truncated line.
fn is_truncated_line(found: &Match, last: &LastResult, next: Option<&Match>) -> bool {
    let is_like =
        |format: RecordFormat, size| size == Shape::CLASSIC.size() && format.is_like(found.format);
    let last_size = last.puzzle.as_ref().map_or(0, |puzzle| puzzle.shape().width());
    let follows_list = last.line + 1 == found.first && is_like(last.format, last_size);
    let precedes_list =
        next.is_some_and(|next| found.last + 1 == next.first && is_like(next.format, next.size));
    let has_givens = found.entry().is_none_or(|entry| !roles::is_empty_grid(&entry.puzzle));
    has_givens && found.cells < CLASSIC_CELLS && (follows_list || precedes_list)
}
