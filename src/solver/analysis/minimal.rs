//! Taking away the givens that a puzzle does not need.

use std::time::Duration;

use super::diagnosis::redundant;
use crate::grid::Puzzle;
use crate::solver::fast::auto;
use crate::solver::fast::problem::Problem;
use crate::solver::types::halt::{Deadline, TimedOut};

/// Removes givens, in reading order, for as long as the solution stays the only one.
///
/// A puzzle that has no solution, or several, gives `None`.
///
/// ```
/// let full = "1234341221434321".parse()?;
/// let minimal = sudoku::solver::minimise(&full, None)?.unwrap();
/// assert_eq!(minimal.to_string(), "......12.1.3.32.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn minimise(
    puzzle: &Puzzle,
    timeout: impl Into<Option<Duration>>,
) -> Result<Option<Puzzle>, TimedOut> {
    let deadline = Deadline::after(timeout.into());
    let tally = auto::count(puzzle.into(), 2, deadline);
    if tally.solutions != 1 || !tally.finished {
        return if tally.finished { Ok(None) } else { Err(TimedOut) };
    }
    // A given that is needed now will always be, so only the others are tried in turn.
    let mut minimal = puzzle.clone();
    for cell in redundant(puzzle, deadline)? {
        let (thinner, digit) =
            (minimal.without_given(cell), puzzle.givens()[cell].expect("a given"));
        if auto::any_solution(Problem::from(&thinner).excluding(cell, digit), deadline)?.is_none() {
            minimal = thinner;
        }
    }
    Ok(Some(minimal))
}
