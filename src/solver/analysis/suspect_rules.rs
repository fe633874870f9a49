//! Finds the rules that may be mistyped in a puzzle that has no solution.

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
    /// The rule with a different sum, if that gives the puzzle exactly one solution.
    pub correction: Option<Rule>,
}

/// The rules whose removal makes the puzzle solvable, starting with those that have a correction.
/// Regions are never suspected, since a jigsaw without its regions is not a sudoku.
pub(super) fn suspect_rules(
    puzzle: &Puzzle,
    deadline: Deadline,
) -> Result<Vec<SuspectRule>, TimedOut> {
    let mut suspects = Vec::new();
    for (index, rule) in puzzle.rules().iter().enumerate() {
        if rule.kind.removes_boxes() {
            continue;
        }
        let Some(solution) =
            auto::any_solution((&with_rule_replaced(puzzle, index, None)).into(), deadline)?
        else {
            continue;
        };
        let mut correction =
            sum_in(rule, &solution).map(|sum| Rule::new(rule.kind, [sum], &rule.cells));
        if correction.is_some() {
            let corrected = with_rule_replaced(puzzle, index, correction.clone());
            let tally = auto::count((&corrected).into(), 2, deadline);
            if !tally.finished || tally.solutions != 1 {
                correction = None;
            }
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
    /// A neighbouring cage, with the cell added. The puzzle then has exactly one solution.
    pub cage: Rule,
}

/// The cells that make the puzzle proper when moved to a neighbouring cage. `rules` replace the
/// puzzle's own rules, and need not be valid before the move.
pub(crate) fn misplaced_cells(
    puzzle: &Puzzle,
    rules: &[Rule],
    deadline: Deadline,
) -> Result<Vec<MisplacedCell>, TimedOut> {
    let shape = puzzle.shape();
    let mut found = Vec::new();
    let without_rules = puzzle.clone().with_valid_rules(shape, Vec::new());
    let is_cage = |rule: &Rule| rule.kind == RuleKind::CAGE;
    for cell in shape.cells() {
        let touches = |other: &Cell| {
            other.row().abs_diff(cell.row()) <= 1 && other.column().abs_diff(cell.column()) <= 1
        };
        // A cage of one cell is left empty if that cell is mislabelled, so an empty cage counts as
        // a neighbour of every cell.
        let is_neighbour = |cage: &Rule| {
            !cage.cells.contains(&cell) && (cage.cells.is_empty() || cage.cells.iter().any(touches))
        };
        for target in
            (0..rules.len()).filter(|&index| is_cage(&rules[index]) && is_neighbour(&rules[index]))
        {
            let mut moved = rules.to_vec();
            for cage in moved.iter_mut().filter(|rule| is_cage(rule)) {
                cage.cells.retain(|member| *member != cell);
            }
            moved[target].cells.push(cell);
            moved[target].cells.sort_unstable();
            let cage = moved[target].clone();
            let Ok(repaired) = without_rules.clone().with_rules(moved) else { continue };
            let tally = auto::count((&repaired).into(), 2, deadline);
            if !tally.finished {
                return Err(TimedOut);
            }
            if tally.solutions == 1 {
                found.push(MisplacedCell { cell, cage });
            }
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

/// The puzzle with the rule at `index` replaced, or removed if there is no `replacement`.
fn with_rule_replaced(puzzle: &Puzzle, index: usize, replacement: Option<Rule>) -> Candidates {
    let mut rules = puzzle.rules().to_vec();
    rules.splice(index..=index, replacement);
    puzzle.to_candidates().with_valid_rules(puzzle.shape(), rules)
}

/// The sum that `rule` would need for `grid` to satisfy it, or `None` if the rule has no sum.
fn sum_in(rule: &Rule, grid: &Grid) -> Option<u16> {
    let value = |cell: &Cell| grid.get(*cell).map_or(0, |digit| u16::from(digit.get()));
    // A sandwich adds up the digits between the lowest and the highest digit, its "bread".
    let is_bread =
        |cell: &Cell| value(cell) == 1 || usize::from(value(cell)) == grid.shape().size();
    let cells = match rule.kind {
        RuleKind::CAGE | RuleKind::SUM | RuleKind::LITTLE_KILLER => &rule.cells,
        RuleKind::SANDWICH => rule.cells.split(is_bread).nth(1)?,
        _ => return None,
    };
    Some(cells.iter().map(value).sum())
}
