//! What is wrong with a puzzle, if anything.

use std::time::Duration;

use super::suspect_rules::{MisplacedCell, SuspectRule, misplaced_cells, suspect_rules};
use crate::grid::{Breach, Candidates, Cell, Clash, Digit, DigitSet, Grid, Puzzle};
use crate::solver::fast::auto::{self, TimeLimit};
use crate::solver::fast::problem::Problem;
use crate::solver::types::halt::{Deadline, TimedOut};
use crate::solver::types::listener::CountOnly;
use crate::solver::types::outcome::Count;

/// A diagnosis counts at most this many solutions.
const MAX_COUNTED_SOLUTIONS: u64 = 1000;

/// Whether a puzzle is proper, and where to look for the mistake if it is not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnosis {
    /// The grid is full and correct.
    Complete,
    /// There is exactly one solution.
    #[non_exhaustive]
    Proper {
        /// That solution.
        solution: Grid,
        /// The givens that can each be removed, one at a time, with the solution staying unique. A
        /// minimal puzzle has none.
        ///
        /// This is `None` if time ran out first.
        redundant: Option<Vec<Cell>>,
    },
    /// There are several solutions.
    #[non_exhaustive]
    Multiple {
        /// The number of solutions, up to 1000, or as many as were found before time ran out.
        count: Count,
        /// Every cell in which the solutions differ, in reading order.
        ///
        /// This is `None` if time ran out first.
        undecided: Option<Vec<Cell>>,
    },
    /// There is no solution.
    #[non_exhaustive]
    NoSolution {
        /// The givens that repeat in a house.
        clashes: Vec<Clash>,
        /// The givens that each make the puzzle solvable when removed, starting with those that
        /// have corrections.
        ///
        /// This is `None` if time ran out first.
        suspects: Option<Vec<Suspect>>,
        /// The rules of a variant that its givens break.
        breaches: Vec<Breach>,
        /// The rules that each make the puzzle solvable when removed.
        ///
        /// This is `None` if time ran out first.
        suspect_rules: Option<Vec<SuspectRule>>,
        /// The cells that may be in the wrong cage.
        ///
        /// This is `None` if time ran out first.
        misplaced: Option<Vec<MisplacedCell>>,
    },
}

/// A given that may be a typing mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suspect {
    /// The cell of the given.
    pub cell: Cell,
    /// The digit that the cell has now.
    pub digit: Digit,
    /// The digits that, in its place, would give the puzzle exactly one solution.
    pub corrections: DigitSet,
}

/// Finds out whether a puzzle is proper, and if it is not, why.
///
/// ```
/// use sudoku::solver::{Diagnosis, diagnose};
///
/// let mistyped = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....7..".parse()?;
/// let Diagnosis::NoSolution { suspects: Some(suspects), .. } = diagnose(&mistyped, None)? else { panic!() };
/// assert!(suspects.iter().any(|suspect| suspect.cell.to_string() == "r9c7"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagnose(
    puzzle: &Puzzle,
    timeout: impl Into<Option<Duration>>,
) -> Result<Diagnosis, TimedOut> {
    let deadline = Deadline::after(timeout.into());
    let (solutions, tally) = auto::solutions(puzzle.into(), MAX_COUNTED_SOLUTIONS, deadline);
    if !tally.finished && solutions.len() < 2 && puzzle.has_valid_givens() {
        return Err(TimedOut);
    }
    Ok(match &solutions[..] {
        [] => Diagnosis::NoSolution {
            clashes: puzzle.givens().clashes().collect(),
            suspects: suspect_givens(puzzle, deadline).ok(),
            breaches: puzzle.breaches(puzzle.givens()),
            suspect_rules: suspect_rules(puzzle, deadline).ok(),
            misplaced: misplaced_cells(puzzle, puzzle.rules(), deadline).ok(),
        },
        [_] if puzzle.givens().is_full() => Diagnosis::Complete,
        [solution] => Diagnosis::Proper {
            solution: solution.clone(),
            redundant: redundant_givens(puzzle, deadline).ok(),
        },
        _ => {
            let count = Count::new(tally, MAX_COUNTED_SOLUTIONS);
            Diagnosis::Multiple {
                count,
                undecided: undecided_cells(puzzle, &solutions, count, deadline).ok(),
            }
        }
    })
}

/// Counts the solutions, up to `limit`, after each change on its own. A change replaces the
/// candidates of one cell.
fn count_after_changes(
    puzzle: &Puzzle,
    changes: &[(Cell, DigitSet)],
    limit: u64,
    deadline: Deadline,
) -> Result<Vec<u64>, TimedOut> {
    let original = puzzle.to_candidates();
    let change = |&(cell, digits): &(Cell, DigitSet)| {
        let mut changed = original.clone();
        changed[cell] = digits;
        changed
    };
    let changed: Vec<Candidates> = changes.iter().map(change).collect();
    let problems: Vec<Problem> = changed.iter().map(Problem::from).collect();
    let tallies = auto::search(&problems, limit, TimeLimit::Until(deadline), &mut CountOnly);
    tallies
        .iter()
        .map(|tally| if tally.finished { Ok(tally.solutions) } else { Err(TimedOut) })
        .collect()
}

/// A given, and whether another digit would work in its place.
struct ProbedGiven {
    cell: Cell,
    digit: Digit,
    /// The puzzle has a solution with some other digit in this cell.
    is_replaceable: bool,
}

/// For each given, searches for a solution that has a different digit in its cell.
fn probe_givens(puzzle: &Puzzle, deadline: Deadline) -> Result<Vec<ProbedGiven>, TimedOut> {
    let givens = puzzle.givens().filled();
    let changes: Vec<_> =
        givens.clone().map(|(cell, digit)| (cell, puzzle.shape().digits() - digit)).collect();
    let counts = count_after_changes(puzzle, &changes, 1, deadline)?;
    let given = |((cell, digit), count)| ProbedGiven { cell, digit, is_replaceable: count > 0 };
    Ok(givens.zip(counts).map(given).collect())
}

/// The redundant givens of a proper puzzle: those that no other digit could replace.
pub(super) fn redundant_givens(puzzle: &Puzzle, deadline: Deadline) -> Result<Vec<Cell>, TimedOut> {
    let givens = probe_givens(puzzle, deadline)?.into_iter();
    Ok(givens.filter(|given| !given.is_replaceable).map(|given| given.cell).collect())
}

/// The suspect givens of a puzzle without a solution: those that another digit could replace.
fn suspect_givens(puzzle: &Puzzle, deadline: Deadline) -> Result<Vec<Suspect>, TimedOut> {
    let mut suspects = Vec::new();
    let givens = probe_givens(puzzle, deadline)?.into_iter();
    for ProbedGiven { cell, digit, .. } in givens.filter(|given| given.is_replaceable) {
        let others = (puzzle.shape().digits() - digit).iter();
        let changes: Vec<_> = others.clone().map(|other| (cell, other.into())).collect();
        let counts = count_after_changes(puzzle, &changes, 2, deadline)?;
        let corrections =
            others.zip(counts).filter(|&(_, count)| count == 1).map(|(other, _)| other).collect();
        suspects.push(Suspect { cell, digit, corrections });
    }
    suspects.sort_by_key(|suspect| suspect.corrections.is_empty());
    Ok(suspects)
}

/// The cells in which the solutions differ. Unless `known` has all the solutions, each cell on
/// which they agree is tested by a search for a solution with a different digit there.
fn undecided_cells(
    puzzle: &Puzzle,
    known: &[Grid],
    count: Count,
    deadline: Deadline,
) -> Result<Vec<Cell>, TimedOut> {
    let mut agreed = known[0].clone();
    let clear_differences = |agreed: &mut Grid, other: &Grid| {
        for cell in puzzle.shape().cells().filter(|&cell| other.get(cell) != known[0].get(cell)) {
            agreed.set(cell, None);
        }
    };
    for other in known {
        clear_differences(&mut agreed, other);
    }
    if !matches!(count, Count::Exactly(_)) {
        for cell in puzzle.givens().blanks() {
            if let Some(digit) = agreed.get(cell)
                && let Some(other) =
                    auto::any_solution(Problem::from(puzzle).excluding(cell, digit), deadline)?
            {
                clear_differences(&mut agreed, &other);
            }
        }
    }
    Ok(agreed.blanks().collect())
}
