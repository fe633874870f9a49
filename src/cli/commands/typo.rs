//! Looks for a mistyped given in a puzzle that has no solution, as `check` does.

use std::time::Duration;

use sudoku::parser::Entry;
use sudoku::printer::Commentary;

use super::findings::{Corrections, Findings};

/// The time limit for the search. It takes milliseconds in a classic puzzle.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(2);

/// The findings of `check`, as far as they come quickly.
pub(super) fn findings(entry: &Entry, timeout: Option<Duration>) -> Option<Findings> {
    let timeout = timeout.unwrap_or(MAX_SEARCH_TIME).min(MAX_SEARCH_TIME);
    Findings::new(entry, Some(timeout), Corrections::Shown).ok()
}

/// What `check` would add to the message that the puzzle has no solution, one note on each line.
pub(super) fn notes(entry: &Entry, timeout: Option<Duration>) -> Option<String> {
    let cause = Commentary::new(&entry.puzzle).alphabet(&entry.alphabet).no_solution();
    let is_new = |sentence: &String| {
        *sentence != cause && entry.caveat().is_none_or(|caveat| !sentence.contains(caveat))
    };
    let sentences = findings(entry, timeout)?.sentences.into_iter().filter(is_new);
    sentences.map(|sentence| format!("note: {sentence}")).reduce(|notes, next| notes + "\n" + &next)
}
