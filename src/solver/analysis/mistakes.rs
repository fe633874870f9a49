//! Finds the wrong digits in an answer to a puzzle.

use std::time::Duration;

use crate::grid::{Candidates, Cell, Digit, Grid, Puzzle};
use crate::solver::fast::auto;
use crate::solver::types::halt::{Deadline, TimedOut};

/// The wrong cells of an answer, in reading order, or `None` if the puzzle has no solution.
///
/// A blank cell is not a mistake, and the answer may match any solution. A digit is wrong if no
/// solution has both that digit and the correct digits that come before it.
///
/// ```
/// let (puzzle, answer) = ("...3..4114..3...".parse()?, "4123234114323224".parse()?);
/// let mistakes = sudoku::solver::mistakes(&puzzle, &answer, None)?.unwrap();
/// assert_eq!(mistakes[0].to_string(), "r4c3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If the answer does not have the puzzle's size.
pub fn mistakes(
    puzzle: &Puzzle,
    answer: &Grid,
    timeout: impl Into<Option<Duration>>,
) -> Result<Option<Vec<Cell>>, TimedOut> {
    assert!(
        answer.shape().has_same_cells(puzzle.shape()),
        "the answer must have the puzzle's size"
    );
    if answer.solves(puzzle) {
        return Ok(Some(Vec::new()));
    }
    let deadline = Deadline::after(timeout.into());
    let Some(mut solution) = auto::any_solution(puzzle.into(), deadline)? else { return Ok(None) };
    let mut accepted = puzzle.to_candidates();
    let mut wrong = Vec::new();
    let solution_with = |accepted: &Candidates, cell, digit: Digit| {
        auto::any_solution((&accepted.narrowed(cell, digit)).into(), deadline)
    };
    for (cell, digit) in answer.filled() {
        // `solution` and `accepted` always agree with the correct digits seen so far.
        if solution[cell] != Some(digit) {
            let other = if accepted[cell].contains(digit) {
                solution_with(&accepted, cell, digit)?
            } else {
                None
            };
            let Some(other) = other else {
                wrong.push(cell);
                continue;
            };
            solution = other;
        }
        accepted[cell] = digit.into();
    }
    Ok(Some(wrong))
}
