//! Taking givens away for as long as the solution stays the only one.
//!
//! Whether a removal is harmless is a fact about the puzzle, so the result does not depend on how
//! an engine finds it out.

use std::ops::RangeInclusive;

use crate::grid::{Candidates, Cell, Grid, Shape};
use crate::solver::CountOnly;
use crate::solver::fast::auto::Allowance;
use crate::solver::fast::problem::Problem;
use crate::solver::fast::{any_size, auto};

/// A full grid on its way to being a puzzle.
pub(super) struct Dig<'a> {
    pub(super) solution: Grid,
    pub(super) givens: Grid,
    /// The groups of cells in the order in which they are tried.
    order: Vec<&'a [Cell]>,
}

impl<'a> Dig<'a> {
    pub(super) fn new(solution: Grid, order: Vec<&'a [Cell]>) -> Self {
        Self { givens: solution.clone(), solution, order }
    }

    /// Puts groups back, the last cleared first, until there are enough givens. Says whether their
    /// number is then in the range.
    pub(super) fn refill(&mut self, wanted: &RangeInclusive<usize>) -> bool {
        let most = (*wanted.end()).min(self.givens.shape().cell_count() - 1);
        let mut count = self.givens.filled().count();
        for turn in (0..self.order.len()).rev() {
            let group = self.order[turn];
            if count < *wanted.start()
                && count + group.len() <= most
                && self.givens[group[0]].is_none()
            {
                self.restore(turn);
                count += group.len();
            }
        }
        wanted.contains(&count)
    }

    fn clear(&mut self, turn: usize) {
        self.order[turn].iter().for_each(|&cell| self.givens.set(cell, None));
    }

    fn restore(&mut self, turn: usize) {
        self.order[turn].iter().for_each(|&cell| self.givens.set(cell, self.solution.get(cell)));
    }

    /// The puzzle with the group of this turn cleared. If that is one cell, with its digit forbidden.
    fn probe(&self, turn: usize, cell_by_cell: bool) -> Problem<'_> {
        let (problem, cell) = (Problem::from(&self.givens), self.order[turn][0]);
        self.solution
            .get(cell)
            .filter(|_| cell_by_cell)
            .map_or(problem, |digit| problem.excluding(cell, digit))
    }
}

/// Tries each group once, for all the grids side by side. A group that is needed now will always be.
pub(super) fn dig_all(digs: &mut [Dig]) {
    let Some(first) = digs.first() else { return };
    let turns = first.order.len();
    if first.solution.shape().size() > Shape::CLASSIC.size() {
        return digs.iter_mut().for_each(dig_large);
    }
    // Any solution with another digit in the cleared cell is a second one, and that is the
    // quicker question. With several cells cleared, the solutions are counted.
    let cell_by_cell = first.order.iter().all(|group| group.len() == 1);
    let too_many = if cell_by_cell { 1 } else { 2 };
    for turn in 0..turns {
        digs.iter_mut().for_each(|dig| dig.clear(turn));
        let probes: Vec<Problem> = digs.iter().map(|dig| dig.probe(turn, cell_by_cell)).collect();
        let tallies = auto::search(&probes, too_many, Allowance::Each(None), &mut CountOnly);
        for (dig, _) in
            digs.iter_mut().zip(tallies).filter(|(_, tally)| tally.solutions == too_many)
        {
            dig.restore(turn);
        }
    }
}

/// Above 9x9 a proof of minimality can take minutes, so a group goes only if singles and locked
/// candidates still solve the puzzle. That also keeps it within a person's reach.
fn dig_large(dig: &mut Dig) {
    for turn in 0..dig.order.len() {
        dig.clear(turn);
        if any_size::propagate(Candidates::new(&dig.givens))
            .is_none_or(|solved| solved.first_open().is_some())
        {
            dig.restore(turn);
        }
    }
}
