//! The solver as proofreader: a published puzzle has one solution, so a reading with one is right.
//!
//! A reading's cost is the logarithm of how much less likely it is than the likeliest. Only cells
//! that the classifier doubts come cheap, so a puzzle that is truly improper stays as it is.

use std::time::Duration;

use super::view::View;
use crate::grid::{Cell, Digit, Grid, Puzzle, Rule, Shape};
use crate::solver::{Outcome, Solver};

/// No reading that costs more is believed.
const MOST_COST: f32 = 7.0;

/// A change that costs less puts its cell in doubt.
const DOUBT: f32 = 4.0;

/// The extra cost of a digit in a cell that looks blank. One more given makes many a puzzle proper
/// by chance, so that is weaker evidence than mending a clash.
const COST_OF_ADDING: f32 = 3.0;

/// Two readings with different solutions must differ by this for the cheaper to stand. One that
/// needed mending comes from a poor picture, and must lead by more.
const LEAD: f32 = 2.0;
const LEAD_IF_MENDED: f32 = 5.0;

/// The most cells in which a reading may differ from the likeliest.
const MOST_CHANGES: usize = 4;

/// The most readings that are tried. Under added rules each takes far longer to solve.
const MOST_READINGS: usize = 3000;
const MOST_READINGS_WITH_RULES: usize = 60;

/// The answers of the classifier that a smudge may hide: a blank and nine digits.
const SYMBOLS: f32 = 10.0;

/// Keeps the cost of clearing a cell finite.
const LEAST_PROBABILITY: f32 = 1e-9;

/// Under added rules a wrong reading may be hard to solve.
const PATIENCE: Duration = Duration::from_secs(5);

/// Another way to read one cell.
#[derive(Clone, Copy)]
struct Change {
    cell: Cell,
    to: Option<Digit>,
    cost: f32,
}

/// The likeliest givens, and what else their cells may hold.
pub(super) struct Draft<'a> {
    pub(super) givens: Grid,
    /// The cheapest first.
    changes: Vec<Change>,
    rules: &'a [Rule],
}

/// A reading that has exactly one solution.
pub(super) struct Proof {
    pub(super) givens: Grid,
    pub(super) solution: Grid,
}

impl<'a> Draft<'a> {
    /// `as_given` is the probability that a cell's digit, if it has one, is a given.
    pub(super) fn new(
        view: &View,
        shape: Shape,
        rules: &'a [Rule],
        as_given: impl Fn(Cell) -> f32,
    ) -> Self {
        let (mut givens, mut changes) = (Grid::empty(shape), Vec::new());
        for cell in shape.cells() {
            let (glance, as_given) = (view.glance(cell), as_given(cell));
            // A smudged digit looks like a sign, which says nothing of which digit it is.
            let of_digit = |digit| as_given * (glance.of_digit(digit) + glance.other / SYMBOLS);
            let of_none =
                glance.blank + glance.other / SYMBOLS + (1.0 - glance.blank) * (1.0 - as_given);
            let digits = shape.digits().iter().map(|digit| (Some(digit), of_digit(digit)));
            let mut options: Vec<_> =
                digits.chain([(None, of_none.max(LEAST_PROBABILITY))]).collect();
            options.sort_by(|a, b| b.1.total_cmp(&a.1));
            let (best, odds) = options[0];
            givens.set(cell, best);
            let toll =
                if best.is_none() && glance.digit().is_none() { COST_OF_ADDING } else { 0.0 };
            changes.extend(options[1..].iter().map(|&(to, own)| Change {
                cell,
                to,
                cost: toll + (odds / own).ln(),
            }));
        }
        changes.retain(|change| change.cost < MOST_COST + LEAD_IF_MENDED);
        changes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Self { givens, changes, rules }
    }

    pub(super) fn doubtful_cells(&self) -> Vec<Cell> {
        let is_doubtful =
            |&cell: &Cell| self.changes.iter().any(|it| it.cell == cell && it.cost < DOUBT);
        self.givens.shape().cells().filter(is_doubtful).collect()
    }

    pub(super) fn is_proper(&self) -> bool {
        self.proof_with(&[]).is_some()
    }

    /// The cheapest reading that is proper, unless a rival comes close.
    pub(super) fn proofread(&self) -> Option<Proof> {
        let most = if self.rules.is_empty() { MOST_READINGS } else { MOST_READINGS_WITH_RULES };
        let mut best: Option<(f32, Proof)> = None;
        // The cheapest reading is last. Each gives rise to two: its last change gives way to the
        // next in the list, or is joined by it. That visits every set of changes once.
        let mut waiting = vec![(0.0, Vec::new())];
        for _ in 0..most {
            let limit = match best {
                None => MOST_COST,
                Some((0.0, _)) => LEAD,
                Some((cost, _)) => cost + LEAD_IF_MENDED,
            };
            let Some((cost, chosen)) = waiting.pop_if(|it| it.0 < limit) else { break };
            match (self.proof_with(&chosen), &best) {
                (Some(proof), None) => best = Some((cost, proof)),
                (Some(rival), Some((_, proof))) if rival.solution != proof.solution => return None,
                _ => {}
            }
            let next = chosen.last().map_or(0, |last| last + 1);
            let starts = [
                chosen.split_last().map(|it| it.1),
                Some(&chosen[..]).filter(|it| it.len() < MOST_CHANGES),
            ];
            for start in starts.into_iter().flatten().filter(|_| next < self.changes.len()) {
                let chosen = [start, &[next]].concat();
                let cost: f32 = chosen.iter().map(|&nth| self.changes[nth].cost).sum();
                waiting.insert(waiting.partition_point(|it| it.0 > cost), (cost, chosen));
            }
        }
        best.map(|(_, proof)| proof)
    }

    /// The draft with the changes at these places in the list, if that is proper.
    fn proof_with(&self, chosen: &[usize]) -> Option<Proof> {
        let mut givens = self.givens.clone();
        chosen.iter().for_each(|&nth| givens.set(self.changes[nth].cell, self.changes[nth].to));
        givens.clashes().next().is_none().then_some(())?;
        let puzzle = Puzzle::from(givens.clone()).with_rules(self.rules.iter().cloned()).ok()?;
        match Solver::new().timeout(PATIENCE).solve(&puzzle) {
            Outcome::Solved(solution) => Some(Proof { givens, solution }),
            _ => None,
        }
    }
}
