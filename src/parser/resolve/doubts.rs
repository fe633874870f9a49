//! Matches that are held until the rest of the input shows whether their `Condition` is met.

use super::beside;
use super::resolver::{LastResult, OTHER_TEXT, Resolver};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::matching::{
    Condition, Content, Match, Reason, RecordFormat, Role, near_miss_of_grid,
};
use crate::parser::thresholds::TEXTS_FOR_A_RECORD;
use crate::parser::types::{Fault, ParseError};

impl Resolver {
    pub(crate) fn emit_after_held(&mut self, found: Match) {
        if !self.held.is_empty() {
            self.settle_held(Some(&found));
        }
        self.emit(found);
    }

    /// Decides on all that is held, now that a sure result has come or none will.
    pub(crate) fn settle_held(&mut self, next: Option<&Match>) {
        let held = std::mem::take(&mut self.held);
        let last_size = self
            .last
            .puzzle
            .as_ref()
            .map(|puzzle| puzzle.shape().size())
            .filter(|_| self.history.size.is_some());
        let doubtful = held.iter().filter(|found| found.is_result()).count() as u64;
        let records = self.records + doubtful + u64::from(next.is_some());
        let is_mostly_records = self.history.texts <= TEXTS_FOR_A_RECORD * records;
        let is_alone = self.records == 0 && next.is_none();
        let is_similar = |held: &Match| next.is_some_and(|next| held.format.is_like(next.format));
        // A record without a puzzle stands only if all such from there on are like the next result.
        let first_similar = held
            .iter()
            .rposition(|held| held.is_empty_record() && !is_similar(held))
            .map_or(0, |last| last + 1);
        for (nth, mut found) in held.into_iter().enumerate() {
            let is_next_line = next.is_some_and(|next| next.first <= found.last + 1);
            let stands = match found.condition {
                Condition::Support(_) | Condition::StrongSupport(_)
                    if next.is_some_and(|next| next.size == found.size)
                        || last_size == Some(found.size) =>
                {
                    true
                }
                Condition::Support(_) | Condition::StrongSupport(_)
                    if is_cut_line(&found, &self.last, next) =>
                {
                    let fault =
                        Fault::CellCount { found: found.cells, size: Shape::CLASSIC.size() };
                    found.content = Content::Invalid(ParseError::new(fault, found.first, 1));
                    true
                }
                Condition::StrongSupport(_) => self.history.texts <= TEXTS_FOR_A_RECORD,
                Condition::Support(_) => is_mostly_records,
                Condition::NoOtherPuzzle => is_alone && self.history.texts <= TEXTS_FOR_A_RECORD,
                Condition::SimilarRecordAround => nth >= first_similar && is_next_line,
                _ => nth >= first_similar,
            };
            if stands { self.emit(found) } else { self.dismiss(found) }
        }
    }

    /// Drops a match whose condition was not met.
    pub(crate) fn dismiss(&mut self, mut found: Match) {
        let reason = match (&found.content, found.condition) {
            (Content::Invalid(error), Condition::Support(_) | Condition::StrongSupport(_)) => {
                Reason::NearMiss(error.fault().to_string().into())
            }
            (_, Condition::Support(doubt) | Condition::StrongSupport(doubt)) => {
                near_miss_of_grid(found.size, doubt)
            }
            (_, Condition::NoOtherPuzzle) => Reason::BelongsToPuzzle(Role::EmptyGrid),
            _ => return self.explain(&found, || OTHER_TEXT.into()),
        };
        found.skip(reason);
        self.skip(found);
    }
}

/// Whether a doubtful small puzzle lies in a list of 9x9 lines, and so is one that was cut short.
fn is_cut_line(found: &Match, last: &LastResult, next: Option<&Match>) -> bool {
    let is_like =
        |format: RecordFormat, size| size == Shape::CLASSIC.size() && format.is_like(found.format);
    let last_size = last.puzzle.as_ref().map_or(0, |puzzle| puzzle.shape().size());
    let follows_list = last.line + 1 == found.first && is_like(last.format, last_size);
    let precedes_list =
        next.is_some_and(|next| found.last + 1 == next.first && is_like(next.format, next.size));
    let has_givens = found.entry().is_none_or(|entry| !beside::is_empty(&entry.puzzle));
    has_givens && found.cells < CLASSIC_CELLS && (follows_list || precedes_list)
}
