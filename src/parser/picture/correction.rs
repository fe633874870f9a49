//! Corrects misread cells with the solver. A published puzzle has exactly one solution, so a
//! reading with exactly one solution is taken to be right.
//!
//! The *cost* of a reading is the logarithm of how many times less likely it is than the likeliest
//! reading. Only the cells that the classifier is unsure of are cheap to change, so a puzzle that
//! really is improper stays as it is.

use std::time::Duration;

use super::view::ClassifiedCells;
use crate::grid::{Cell, Digit, Grid, Puzzle, Rule, Shape};
use crate::solver::{Outcome, Solver};

/// A reading that costs more than this is never accepted.
const MAX_COST: f32 = 7.0;

/// A cell is doubtful if some change to it costs less than this.
const DOUBTFUL_COST: f32 = 4.0;

/// The extra cost of adding a digit to a cell that looks blank. One more given often makes a puzzle
/// proper by chance, so that is weaker evidence than the removal of a clash.
const COST_OF_ADDING: f32 = 3.0;

/// The cheapest proper reading is accepted only if every proper reading with another solution costs
/// at least this much more.
const MIN_MARGIN: f32 = 2.0;
/// A reading that needed corrections comes from a poor picture, so it needs a wider margin.
const MIN_MARGIN_IF_CORRECTED: f32 = 5.0;

/// The maximum number of cells in which a reading may differ from the likeliest one.
const MAX_CHANGES: usize = 4;

/// The maximum number of readings that are tried. With variant rules each takes far longer to
/// solve.
const MAX_READINGS: usize = 3000;
const MAX_READINGS_WITH_RULES: usize = 60;

/// The number of things that a smudge may hide: a blank and nine digits.
const SYMBOL_COUNT: f32 = 10.0;

/// Keeps the cost of clearing a cell finite.
const MIN_PROBABILITY: f32 = 1e-9;

/// With variant rules, a wrong reading may be very slow to solve.
const SOLVER_TIMEOUT: Duration = Duration::from_secs(5);

/// Another way to read one cell.
#[derive(Clone, Copy)]
struct Change {
    cell: Cell,
    to: Option<Digit>,
    cost: f32,
}

/// The likeliest givens under one division of the digits into givens and a player's digits, and the
/// other ways to read each cell.
pub(super) struct Hypothesis<'a> {
    pub(super) givens: Grid,
    /// Sorted by cost, the cheapest first.
    changes: Vec<Change>,
    rules: &'a [Rule],
}

/// A reading that has exactly one solution.
pub(super) struct ProperReading {
    pub(super) givens: Grid,
    pub(super) solution: Grid,
}

impl<'a> Hypothesis<'a> {
    /// `given_probability` returns the probability that a cell's digit, if it has one, is a given.
    pub(super) fn new(
        view: &ClassifiedCells,
        shape: Shape,
        rules: &'a [Rule],
        given_probability: impl Fn(Cell) -> f32,
    ) -> Self {
        let mut givens = Grid::empty(shape);
        let mut changes = Vec::new();
        for cell in shape.cells() {
            let probabilities = view.probabilities(cell);
            let given_probability = given_probability(cell);
            // A smudged digit is classified as `other`, which says nothing about which digit it is.
            let digit_probability = |digit| {
                given_probability
                    * (probabilities.digit_probability(digit) + probabilities.other / SYMBOL_COUNT)
            };
            let none_probability = probabilities.blank
                + probabilities.other / SYMBOL_COUNT
                + (1.0 - probabilities.blank) * (1.0 - given_probability);
            let digits = shape.digits().iter().map(|digit| (Some(digit), digit_probability(digit)));
            let mut options: Vec<_> =
                digits.chain([(None, none_probability.max(MIN_PROBABILITY))]).collect();
            options.sort_by(|a, b| b.1.total_cmp(&a.1));
            let (best, best_probability) = options[0];
            givens.set(cell, best);
            let penalty = if best.is_none() && probabilities.digit().is_none() {
                COST_OF_ADDING
            } else {
                0.0
            };
            changes.extend(options[1..].iter().map(|&(to, probability)| Change {
                cell,
                to,
                cost: penalty + (best_probability / probability).ln(),
            }));
        }
        changes.retain(|change| change.cost < MAX_COST + MIN_MARGIN_IF_CORRECTED);
        changes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Self { givens, changes, rules }
    }

    pub(super) fn doubtful_cells(&self) -> Vec<Cell> {
        let is_doubtful = |&cell: &Cell| {
            self.changes.iter().any(|change| change.cell == cell && change.cost < DOUBTFUL_COST)
        };
        self.givens.shape().cells().filter(is_doubtful).collect()
    }

    /// Whether the likeliest reading has exactly one solution.
    pub(super) fn is_proper(&self) -> bool {
        self.solve_with(&[]).is_some()
    }

    /// The cheapest proper reading. Returns `None` if there is none, or if a reading with another
    /// solution costs nearly the same.
    pub(super) fn best_proper_reading(&self) -> Option<ProperReading> {
        let max_readings =
            if self.rules.is_empty() { MAX_READINGS } else { MAX_READINGS_WITH_RULES };
        let mut best: Option<(f32, ProperReading)> = None;
        // This is a best-first search over sets of changes, and the cheapest set is last in the
        // queue. Each set has two successors: the next change in the list either replaces its last
        // change or is added to it. That visits every set once.
        let mut queue = vec![(0.0, Vec::new())];
        for _ in 0..max_readings {
            let limit = match best {
                None => MAX_COST,
                Some((0.0, _)) => MIN_MARGIN,
                Some((cost, _)) => cost + MIN_MARGIN_IF_CORRECTED,
            };
            let Some((cost, chosen)) = queue.pop_if(|(cost, _)| *cost < limit) else { break };
            match (self.solve_with(&chosen), &best) {
                (Some(reading), None) => best = Some((cost, reading)),
                (Some(other), Some((_, reading))) if other.solution != reading.solution => {
                    return None;
                }
                _ => {}
            }
            let next = chosen.last().map_or(0, |last| last + 1);
            if next >= self.changes.len() {
                continue;
            }
            let without_last = chosen.split_last().map(|(_, rest)| rest);
            let with_last = (chosen.len() < MAX_CHANGES).then_some(&chosen[..]);
            for prefix in [without_last, with_last].into_iter().flatten() {
                let chosen = [prefix, &[next]].concat();
                let cost: f32 = chosen.iter().map(|&index| self.changes[index].cost).sum();
                queue.insert(
                    queue.partition_point(|(queued_cost, _)| *queued_cost > cost),
                    (cost, chosen),
                );
            }
        }
        best.map(|(_, reading)| reading)
    }

    /// Applies the changes with these indices, and returns the reading if it is proper.
    fn solve_with(&self, chosen: &[usize]) -> Option<ProperReading> {
        let mut givens = self.givens.clone();
        for &index in chosen {
            givens.set(self.changes[index].cell, self.changes[index].to);
        }
        if givens.has_clash() {
            return None;
        }
        let puzzle = Puzzle::from(givens.clone()).with_rules(self.rules.iter().cloned()).ok()?;
        match Solver::new().timeout(SOLVER_TIMEOUT).solve(&puzzle) {
            Outcome::Solved(solution) => Some(ProperReading { givens, solution }),
            _ => None,
        }
    }
}
