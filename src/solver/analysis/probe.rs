//! Searches many slightly changed copies of a puzzle in one batch.

use crate::grid::{Candidates, Cell, Digit, Puzzle};
use crate::solver::fast::auto::{self, TimeLimit};
use crate::solver::fast::problem::Problem;
use crate::solver::types::halt::{Deadline, TimedOut};
use crate::solver::types::listener::CountOnly;

/// Counts the solutions of each problem, up to `limit`.
pub(super) fn count_each(
    problems: &[Problem],
    limit: u64,
    deadline: Deadline,
) -> Result<Vec<u64>, TimedOut> {
    let tallies = auto::search(problems, limit, TimeLimit::Until(deadline), &mut CountOnly);
    tallies
        .iter()
        .map(|tally| if tally.finished { Ok(tally.solutions) } else { Err(TimedOut) })
        .collect()
}

/// The givens for which the puzzle has a solution with some other digit in the same cell.
pub(super) fn replaceable_givens(
    puzzle: &Puzzle,
    deadline: Deadline,
) -> Result<Vec<Cell>, TimedOut> {
    let original = puzzle.to_candidates();
    let with_other_digits = |(cell, digit): (Cell, Digit)| {
        let mut changed = original.clone();
        changed[cell] = puzzle.shape().digits() - digit;
        changed
    };
    let givens = puzzle.givens().filled();
    let changed: Vec<Candidates> = givens.clone().map(with_other_digits).collect();
    let counts = count_each(&Vec::from_iter(changed.iter().map(Problem::from)), 1, deadline)?;
    Ok(givens.zip(counts).filter(|&(_, count)| count > 0).map(|((cell, _), _)| cell).collect())
}

/// The redundant givens of a proper puzzle: those that no other digit could replace.
pub(super) fn redundant_givens(puzzle: &Puzzle, deadline: Deadline) -> Result<Vec<Cell>, TimedOut> {
    let needed = replaceable_givens(puzzle, deadline)?;
    let givens = puzzle.givens().filled().map(|(cell, _)| cell);
    Ok(givens.filter(|cell| !needed.contains(cell)).collect())
}
