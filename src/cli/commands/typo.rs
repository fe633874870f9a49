//! Looks for a mistyped given in a puzzle that has no solution, as `check` does.

use std::time::Duration;

use sudoku::parser::Entry;
use sudoku::printer::Commentary;
use sudoku::solver;

/// The time limit for the search. It takes milliseconds in a classic puzzle.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(2);

/// What `check` would add to the message that the puzzle has no solution, one note on each line.
pub(super) fn notes(entry: &Entry, timeout: Option<Duration>) -> Option<String> {
    let timeout = timeout.unwrap_or(MAX_SEARCH_TIME).min(MAX_SEARCH_TIME);
    let commentary = Commentary::new(&entry.puzzle).alphabet(&entry.alphabet);
    let findings = commentary.diagnosis(&solver::diagnose(&entry.puzzle, timeout).ok()?);
    let already_reported = commentary.no_solution();
    let notes = findings
        .iter()
        .filter(|&finding| *finding != already_reported)
        .map(|finding| format!("note: {finding}"));
    notes.reduce(|notes, next| notes + "\n" + &next)
}
