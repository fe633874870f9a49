//! Finds the corrections that give a mistyped puzzle exactly one solution, and ranks them.
//!
//! Several corrections often work, and all but one of them make a puzzle that was never printed.
//! By Bayes' rule, the likelihood of each is the probability of its mistake, multiplied by the prior
//! probability of the corrected puzzle.
//!
//! The copy may also have several mistakes, which no repair undoes.

use super::probe::{count_each, redundant_givens};
use super::typos::{Correction, possible_corrections};
use crate::grid::symmetry::Symmetry;
use crate::grid::{CLASSIC_CELLS, Cell, Puzzle};
use crate::solver::fast::problem::Problem;
use crate::solver::types::halt::{Deadline, TimedOut};

/// How many times as likely a puzzle is if its givens lie in a symmetric pattern. Most printed
/// puzzles have one, and a wrong correction seldom makes one.
const SYMMETRY_FACTOR: f64 = 1000.0;

/// How many times as likely a puzzle is if it needs all its givens, as many computer-made ones do.
const MINIMAL_FACTOR: f64 = 10.0;

/// The likelihood that the copy has several mistakes, on the scale of the repairs. It is about a
/// tenth of that of misreading a particular digit.
const SEVERAL_MISTAKES: f64 = 0.0001;

/// The same likelihood, if the givens are almost symmetric. Undoing two mistakes would then
/// probably give a symmetric puzzle.
const SEVERAL_MISTAKES_IF_ALMOST_SYMMETRIC: f64 = 0.02;

/// Two digits in the wrong cells leave this many givens without a symmetric partner.
const MAX_UNMATCHED_GIVENS: usize = 4;

/// A correction after which a puzzle has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The correction.
    pub correction: Correction,
    /// The cells that it changes, in reading order.
    pub cells: Vec<Cell>,
    /// An estimate of the chance that it restores the original puzzle, in per cent.
    pub percent: u8,
}

/// The repairs of a puzzle without a solution, from the likeliest. `suspects` are the givens whose
/// removal makes it solvable.
pub(super) fn repairs(
    puzzle: &Puzzle,
    suspects: &[Cell],
    deadline: Deadline,
) -> Result<Vec<Repair>, TimedOut> {
    let mut found = working_corrections(puzzle, suspects, deadline)?;
    for corrected in &mut found {
        corrected.likelihood *= prior_weight(&corrected.puzzle, deadline)?;
    }
    found.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    let several_mistakes = if Symmetry::fewest_unmatched(puzzle.givens()) <= MAX_UNMATCHED_GIVENS {
        SEVERAL_MISTAKES_IF_ALMOST_SYMMETRIC
    } else {
        SEVERAL_MISTAKES
    };
    let total = several_mistakes + found.iter().map(|corrected| corrected.likelihood).sum::<f64>();
    let repair = |Corrected { correction, puzzle: repaired, likelihood }| {
        let is_changed = |&cell: &Cell| repaired.givens()[cell] != puzzle.givens()[cell];
        let cells = puzzle.shape().cells().filter(is_changed).collect();
        Repair { correction, cells, percent: (100.0 * likelihood / total).round() as u8 }
    };
    Ok(found.into_iter().map(repair).collect())
}

/// A correction, and the puzzle that it makes.
struct Corrected {
    correction: Correction,
    puzzle: Puzzle,
    likelihood: f64,
}

fn working_corrections(
    puzzle: &Puzzle,
    suspects: &[Cell],
    deadline: Deadline,
) -> Result<Vec<Corrected>, TimedOut> {
    let mut tried = Vec::new();
    for (correction, likelihood) in possible_corrections(puzzle) {
        if let Correction::Move { from: cell, .. } | Correction::Replace { cell, .. } = correction
            && !suspects.contains(&cell)
        {
            continue;
        }
        let givens = correction.apply(puzzle.givens());
        if !givens.has_clash() {
            tried.push(Corrected { correction, puzzle: puzzle.with_givens(givens), likelihood });
        }
    }
    let problems = Vec::from_iter(tried.iter().map(|corrected| Problem::from(&corrected.puzzle)));
    let counts = count_each(&problems, 2, deadline)?;
    let working = tried.into_iter().zip(counts).filter(|&(_, count)| count == 1);
    Ok(working.map(|(corrected, _)| corrected).collect())
}

/// How likely this proper puzzle is to be the original, compared with one that is neither symmetric
/// nor minimal.
fn prior_weight(puzzle: &Puzzle, deadline: Deadline) -> Result<f64, TimedOut> {
    let mut factor = 1.0;
    if Symmetry::fewest_unmatched(puzzle.givens()) == 0 {
        factor *= SYMMETRY_FACTOR;
    }
    // A larger puzzle is seldom minimal, and finding out can take a minute.
    if puzzle.shape().cell_count() <= CLASSIC_CELLS
        && redundant_givens(puzzle, deadline)?.is_empty()
    {
        factor *= MINIMAL_FACTOR;
    }
    Ok(factor)
}
