//! Which rule of a puzzle without a solution may be mistyped.

use std::fmt;

use crate::grid::rules::RuleKind;
use crate::grid::{Candidates, Cell, Grid, Puzzle, Rule};
use crate::solver::fast::auto;
use crate::solver::types::halt::{Deadline, TimedOut};

/// A rule without which the puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SuspectRule {
    /// The rule as it is now.
    pub rule: Rule,
    /// The same with another sum, if that gives the puzzle exactly one solution.
    pub correction: Option<Rule>,
}

/// The suspects, those with corrections first. Regions are never suspected, since a jigsaw
/// without them is no sudoku at all.
pub(super) fn suspect_rules(
    puzzle: &Puzzle,
    deadline: Deadline,
) -> Result<Vec<SuspectRule>, TimedOut> {
    let mut suspects = Vec::new();
    for (nth, rule) in puzzle.rules().iter().enumerate().filter(|it| !it.1.kind.removes_boxes()) {
        let Some(solution) = auto::any_solution((&replacing(puzzle, nth, None)).into(), deadline)?
        else {
            continue;
        };
        let mut correction =
            sum_in(rule, &solution).map(|sum| Rule { numbers: vec![sum], ..rule.clone() });
        if correction.is_some() {
            let corrected = replacing(puzzle, nth, correction.clone());
            let tally = auto::count((&corrected).into(), 2, deadline);
            correction.take_if(|_| !tally.finished || tally.solutions != 1);
        }
        suspects.push(SuspectRule { rule: rule.clone(), correction });
    }
    suspects.sort_by_key(|suspect| suspect.correction.is_none());
    Ok(suspects)
}

/// A cell that may have been put in the wrong cage of a killer, or in none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MisplacedCell {
    /// The cell.
    pub cell: Cell,
    /// A cage next to it, with the cell added. The puzzle then has exactly one solution.
    pub cage: Rule,
}

/// The cells whose move to a neighbouring cage makes the puzzle proper. `rules` take the place of
/// the puzzle's own, and need not fit it as they are.
pub(crate) fn misplaced_cells(
    puzzle: &Puzzle,
    rules: &[Rule],
    deadline: Deadline,
) -> Result<Vec<MisplacedCell>, TimedOut> {
    let (shape, mut found) = (puzzle.shape(), Vec::new());
    let plain = puzzle.clone().with_valid_rules(shape, Vec::new());
    let is_cage = |rule: &Rule| rule.kind == RuleKind::Cage;
    for cell in shape.cells() {
        let touches = |other: &Cell| {
            other.row().abs_diff(cell.row()) <= 1 && other.column().abs_diff(cell.column()) <= 1
        };
        // A cage of one cell has none left if that cell is mislabelled.
        let is_beside = |cage: &Rule| {
            !cage.cells.contains(&cell) && (cage.cells.is_empty() || cage.cells.iter().any(touches))
        };
        for target in (0..rules.len()).filter(|&nth| is_cage(&rules[nth]) && is_beside(&rules[nth]))
        {
            let mut moved = rules.to_vec();
            for cage in moved.iter_mut().filter(|rule| is_cage(rule)) {
                cage.cells.retain(|&own| own != cell);
            }
            moved[target].cells.push(cell);
            moved[target].cells.sort_unstable();
            let cage = moved[target].clone();
            let Ok(repaired) = plain.clone().with_rules(moved) else { continue };
            let tally = auto::count((&repaired).into(), 2, deadline);
            if !tally.finished {
                return Err(TimedOut);
            }
            found.extend((tally.solutions == 1).then_some(MisplacedCell { cell, cage }));
        }
    }
    Ok(found)
}

impl fmt::Display for MisplacedCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, cage } = self;
        write!(f, "{cell} may be in the wrong cage: with `{cage}` the puzzle has one solution")
    }
}

/// The puzzle with one rule changed for another, or dropped.
fn replacing(puzzle: &Puzzle, nth: usize, other: Option<Rule>) -> Candidates {
    let mut rules = puzzle.rules().to_vec();
    rules.splice(nth..=nth, other);
    puzzle.to_candidates().with_valid_rules(puzzle.shape(), rules)
}

/// The sum that a rule would have to state for this grid, if it states one.
fn sum_in(rule: &Rule, grid: &Grid) -> Option<u16> {
    let value = |cell: &Cell| grid.get(*cell).map_or(0, |digit| u16::from(digit.get()));
    let is_bread =
        |cell: &Cell| value(cell) == 1 || usize::from(value(cell)) == grid.shape().size();
    let cells = match rule.kind {
        RuleKind::Cage | RuleKind::Sum | RuleKind::LittleKiller => &rule.cells,
        RuleKind::Sandwich => rule.cells.split(is_bread).nth(1)?,
        _ => return None,
    };
    Some(cells.iter().map(value).sum())
}
