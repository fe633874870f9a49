//! What is wrong with a puzzle, if anything.

use std::time::Duration;

use super::probe::{redundant_givens, replaceable_givens};
use super::repairs::{Repair, repairs};
use super::suspect_rules::{MisplacedCell, SuspectRule, misplaced_cells, suspect_rules};
use super::typos::Correction;
use crate::grid::{Breach, Cell, Clash, Digit, DigitSet, Grid, Puzzle};
use crate::solver::fast::auto;
use crate::solver::fast::problem::Problem;
use crate::solver::types::halt::{Deadline, TimedOut};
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
        /// The corrections of one mistake in the givens that leave exactly one solution, starting
        /// with the likeliest.
        ///
        /// This is `None` if time ran out first.
        repairs: Option<Vec<Repair>>,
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
    /// The digits that, in its place, would give the puzzle exactly one solution. There are none if
    /// time ran out in the search for repairs.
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
        [] => diagnose_unsolvable(puzzle, deadline),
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

/// The diagnosis of a puzzle that has no solution.
fn diagnose_unsolvable(puzzle: &Puzzle, deadline: Deadline) -> Diagnosis {
    let cells = replaceable_givens(puzzle, deadline).ok();
    let repairs = cells.as_ref().and_then(|cells| repairs(puzzle, cells, deadline).ok());
    let suspects =
        cells.map(|cells| suspect_givens(puzzle, &cells, repairs.as_deref().unwrap_or_default()));
    Diagnosis::NoSolution {
        clashes: puzzle.givens().clashes().collect(),
        suspects,
        breaches: puzzle.breaches(puzzle.givens()),
        suspect_rules: suspect_rules(puzzle, deadline).ok(),
        misplaced: misplaced_cells(puzzle, puzzle.rules(), deadline).ok(),
        repairs,
    }
}

/// The givens in `cells`, each with the digits that `repairs` put in its place.
fn suspect_givens(puzzle: &Puzzle, cells: &[Cell], repairs: &[Repair]) -> Vec<Suspect> {
    let suspect = |(cell, digit): (Cell, Digit)| {
        let replacement = |repair: &Repair| match repair.correction {
            Correction::Replace { cell: replaced, digit } if replaced == cell => Some(digit),
            _ => None,
        };
        Suspect { cell, digit, corrections: repairs.iter().filter_map(replacement).collect() }
    };
    let givens = puzzle.givens().filled().filter(|(cell, _)| cells.contains(cell));
    let mut suspects: Vec<Suspect> = givens.map(suspect).collect();
    suspects.sort_by_key(|suspect| suspect.corrections.is_empty());
    suspects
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
