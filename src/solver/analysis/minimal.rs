//! Removes the givens that a puzzle does not need.

use std::time::Duration;

use super::probe::redundant_givens;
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
    if !tally.finished {
        return Err(TimedOut);
    }
    if tally.solutions != 1 {
        return Ok(None);
    }
    // A given that is needed now is still needed after others are removed, so only the givens that
    // are redundant now are tried.
    let mut minimal = puzzle.clone();
    for cell in redundant_givens(puzzle, deadline)? {
        let reduced = minimal.with_given(cell, None);
        let digit = puzzle.givens()[cell].expect("a given");
        if auto::any_solution(Problem::from(&reduced).excluding(cell, digit), deadline)?.is_none() {
            minimal = reduced;
        }
    }
    Ok(Some(minimal))
}
