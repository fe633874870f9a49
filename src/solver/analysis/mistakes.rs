//! Judging an answer to a puzzle.

use std::time::Duration;

use crate::grid::{Candidates, Cell, Digit, Grid, Puzzle};
use crate::solver::fast::auto;
use crate::solver::types::halt::{Deadline, TimedOut};

/// The cells that are wrong in an answer, in reading order, or `None` if the puzzle has no solution.
///
/// A blank is no mistake, and any solution is as good as another. A digit is wrong if no solution
/// has it, or none has it together with the right digits before it.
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
    assert_eq!(
        answer.shape().size(),
        puzzle.shape().size(),
        "the answer must have the puzzle's size"
    );
    if answer.solves(puzzle) {
        return Ok(Some(Vec::new()));
    }
    let deadline = Deadline::after(timeout.into());
    let Some(mut solution) = auto::any_solution(puzzle.into(), deadline)? else { return Ok(None) };
    let (mut settled, mut wrong) = (puzzle.to_candidates(), Vec::new());
    let with = |settled: &Candidates, cell, digit: Digit| {
        auto::any_solution((&settled.narrowed(cell, digit)).into(), deadline)
    };
    for (cell, digit) in answer.filled() {
        // `solution` always has the right digits so far.
        if solution[cell] != Some(digit) {
            let other =
                if settled[cell].contains(digit) { with(&settled, cell, digit)? } else { None };
            let Some(other) = other else {
                wrong.push(cell);
                continue;
            };
            solution = other;
        }
        settled[cell] = digit.into();
    }
    Ok(Some(wrong))
}
