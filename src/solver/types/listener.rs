//! Where a search puts the solutions that it finds.

use super::halt::{Halt, TimedOut, Visit};
use super::outcome::Outcome;
use super::tally::Tally;
use crate::grid::Grid;

/// Receives what a search finds. Problems are known by their position in the batch.
pub(crate) trait Listener {
    /// How many solutions of each problem to hand over; the rest are only counted.
    fn solutions_wanted(&self) -> u64 {
        0
    }

    /// Takes a solution. `earlier` counts those before it, and is 0 again if the search restarts.
    fn solution(&mut self, _problem: usize, _earlier: u64, _solution: Grid) {}

    /// Hears now and then how many more solutions the lanes have counted. `false` stops them.
    fn pulse(&mut self, _new_solutions: u64) -> bool {
        true
    }
}

/// Keeps no solution: the tallies say enough.
pub(crate) struct CountOnly;

impl Listener for CountOnly {}

/// Keeps the first solution of each problem.
pub(crate) struct KeepFirst<'a>(pub(crate) &'a mut [Option<Grid>]);

impl Listener for KeepFirst<'_> {
    fn solutions_wanted(&self) -> u64 {
        1
    }

    fn solution(&mut self, problem: usize, _earlier: u64, solution: Grid) {
        self.0[problem] = Some(solution);
    }
}

/// Like [`KeepFirst`], but straight into the outcomes, which saves moving each grid again.
pub(crate) struct KeepOutcomes<'a>(pub(crate) &'a mut [Outcome]);

impl Listener for KeepOutcomes<'_> {
    fn solutions_wanted(&self) -> u64 {
        1
    }

    fn solution(&mut self, problem: usize, _earlier: u64, solution: Grid) {
        self.0[problem] = Outcome::Solved(solution);
    }
}

/// Keeps every solution of a lone problem.
pub(crate) struct KeepAll<'a>(pub(crate) &'a mut Vec<Grid>);

impl Listener for KeepAll<'_> {
    fn solutions_wanted(&self) -> u64 {
        u64::MAX
    }

    fn solution(&mut self, _problem: usize, earlier: u64, solution: Grid) {
        // A search that restarts finds its solutions again.
        self.0.truncate(earlier as usize);
        self.0.push(solution);
    }
}

/// Runs a search that visits solutions one by one, as the only problem of a batch.
pub(crate) fn tally_visits(
    limit: u64,
    listener: &mut dyn Listener,
    search: impl FnOnce(Visit) -> Result<(), TimedOut>,
) -> Tally {
    let mut solutions = 0;
    let result = search(&mut |solution| {
        if solutions < listener.solutions_wanted() {
            listener.solution(0, solutions, solution.clone());
        }
        solutions += 1;
        if solutions < limit { Ok(()) } else { Err(Halt::Enough) }
    });
    Tally { solutions, finished: result.is_ok() }
}
