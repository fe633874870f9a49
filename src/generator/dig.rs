//! Digging: removing givens from a full grid for as long as the solution stays unique.
//!
//! Whether a removal keeps the solution unique depends only on the puzzle, so the result is the
//! same whichever engine checks it.

use std::ops::RangeInclusive;

use super::singles::Singles;
use crate::grid::{Candidates, Cell, Digit, Grid, Puzzle, Shape};
use crate::logic::{self, Difficulty, Rating};
use crate::solver::fast::auto::TimeLimit;
use crate::solver::fast::problem::Problem;
use crate::solver::fast::{any_size, auto};
use crate::solver::{CountOnly, Deadline, TimedOut};

/// A full grid from which givens are being removed.
pub(super) struct Dig<'a> {
    pub(super) solution: Grid,
    givens: Grid,
    /// For a variant, the same givens with its rules.
    variant: Option<Candidates>,
    /// The groups of cells that are removed together, in the order in which they are tried.
    order: Vec<&'a [Cell]>,
}

impl<'a> Dig<'a> {
    /// `empty` is the puzzle without any givens.
    pub(super) fn new(empty: &Puzzle, solution: Grid, order: Vec<&'a [Cell]>) -> Self {
        let variant =
            empty.constraints().map(|_| empty.with_givens(solution.clone()).to_candidates());
        Self { givens: solution.clone(), variant, solution, order }
    }

    pub(super) fn puzzle(&self) -> Puzzle {
        match &self.variant {
            Some(candidates) => Puzzle::from_candidates(self.givens.clone(), candidates.clone()),
            None => Puzzle::with_boxes(self.givens.clone()),
        }
    }

    /// Restores groups until no step above `ceiling` is needed, and returns the difficulty then. Each
    /// is the most recently removed one that has a cell which the easier steps do not reach.
    pub(super) fn ease(
        &mut self,
        ceiling: Rating,
        deadline: Deadline,
    ) -> Result<Difficulty, TimedOut> {
        loop {
            let reach = logic::reach(&self.puzzle(), &self.solution, ceiling, deadline)?;
            let helps = |group: &&[Cell]| {
                group.iter().any(|cell| reach.unsolved.binary_search(cell).is_ok())
            };
            match self.order.iter().rposition(helps) {
                Some(index) => self.restore(index),
                None => return Ok(reach.difficulty),
            }
        }
    }

    /// Restores groups, most recently removed first, until there are enough givens. Returns whether
    /// the number of givens is then in the range.
    pub(super) fn refill(&mut self, wanted: &RangeInclusive<usize>) -> bool {
        let max_givens = (*wanted.end()).min(self.givens.shape().cell_count() - 1);
        let mut count = self.givens.filled().count();
        for index in (0..self.order.len()).rev() {
            let group = self.order[index];
            if count < *wanted.start()
                && count + group.len() <= max_givens
                && self.givens[group[0]].is_none()
            {
                self.restore(index);
                count += group.len();
            }
        }
        wanted.contains(&count)
    }

    fn clear(&mut self, index: usize) {
        self.order[index].iter().for_each(|&cell| self.set(cell, None));
    }

    fn restore(&mut self, index: usize) {
        self.order[index].iter().for_each(|&cell| self.set(cell, self.solution.get(cell)));
    }

    fn set(&mut self, cell: Cell, given: Option<Digit>) {
        self.givens.set(cell, given);
        if let Some(candidates) = &mut self.variant {
            candidates[cell] = given.map_or(self.solution.shape().digits(), Into::into);
        }
    }

    /// The problem that tests the removal of group `index`, which must already be cleared. With
    /// `cell_by_cell` the group is a single cell, and its digit in the solution is forbidden there.
    fn uniqueness_problem(&self, index: usize, cell_by_cell: bool) -> Problem<'_> {
        let problem = self.variant.as_ref().map_or(Problem::from(&self.givens), Problem::from);
        let cell = self.order[index][0];
        match self.solution.get(cell) {
            Some(digit) if cell_by_cell => problem.excluding(cell, digit),
            _ => problem,
        }
    }
}

/// Tries to remove each group once, solving all the grids as one batch. One pass is enough, because
/// a group that is needed now is still needed after more givens are removed.
pub(super) fn dig_all(digs: &mut [Dig]) {
    let Some(first) = digs.first() else { return };
    let group_count = first.order.len();
    if first.solution.shape().size() > Shape::CLASSIC.size() {
        return digs.iter_mut().for_each(dig_large);
    }
    let cell_by_cell = first.order.iter().all(|group| group.len() == 1);
    let solution_limit = solution_limit(cell_by_cell);
    for index in 0..group_count {
        digs.iter_mut().for_each(|dig| dig.clear(index));
        let problems: Vec<Problem> =
            digs.iter().map(|dig| dig.uniqueness_problem(index, cell_by_cell)).collect();
        let tallies =
            auto::search(&problems, solution_limit, TimeLimit::Each(None), &mut CountOnly);
        for (dig, tally) in digs.iter_mut().zip(tallies) {
            if tally.solutions == solution_limit {
                dig.restore(index);
            }
        }
    }
}

/// Digs a variant that is a single grid. A group goes if `singles` finds it again. Unless `only_singles`,
/// any other goes too if the solution stays unique.
pub(super) fn dig_variant(dig: &mut Dig, mut singles: Singles, only_singles: bool) {
    for index in 0..dig.order.len() {
        let group = dig.order[index];
        dig.clear(index);
        let stays_unique = || {
            let cell_by_cell = group.len() == 1;
            let limit = solution_limit(cell_by_cell);
            auto::count(dig.uniqueness_problem(index, cell_by_cell), limit, Deadline::default())
                .solutions
                < limit
        };
        if singles.finds(group) || !only_singles && stays_unique() {
            singles.remove(group);
        } else {
            dig.restore(index);
        }
    }
}

/// How many solutions of a uniqueness problem show that its group is needed.
///
/// When one cell is cleared, any solution with a different digit there is a second solution, and
/// searching for that is quicker than counting. When several cells are cleared, the solutions are counted.
fn solution_limit(cell_by_cell: bool) -> u64 {
    if cell_by_cell { 1 } else { 2 }
}

/// Digs a grid larger than 9x9, where proving minimality can take minutes. A group is removed only
/// if singles and locked candidates still solve the puzzle, which also keeps it easy enough for a
/// person.
fn dig_large(dig: &mut Dig) {
    for index in 0..dig.order.len() {
        dig.clear(index);
        if any_size::propagate(Candidates::new(&dig.givens))
            .is_none_or(|solved| solved.first_open().is_some())
        {
            dig.restore(index);
        }
    }
}
