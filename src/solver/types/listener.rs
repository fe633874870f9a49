//! Where a search puts the solutions that it finds.

use super::halt::{Halt, TimedOut, Visit};
use super::outcome::Outcome;
use super::tally::Tally;
use crate::grid::{Grid, Shape};

/// Receives the solutions that a search finds. A problem is identified by its index in the batch.
pub(crate) trait Listener {
    /// How many solutions of each problem to pass to `solution`. The rest are only counted.
    fn solutions_wanted(&self) -> u64 {
        0
    }

    /// Receives a solution. `earlier` is the number of solutions found before it, and returns to 0
    /// if the search restarts.
    fn solution(&mut self, _problem: usize, _earlier: u64, _solution: Grid) {}

    /// The lanes call this periodically, with the number of solutions counted since the last call.
    /// Returning `false` stops the search.
    fn report_progress(&mut self, _new_solutions: u64) -> bool {
        true
    }
}

/// Keeps no solutions, for callers that need only the tallies.
pub(crate) struct CountOnly;

impl Listener for CountOnly {}

/// Keeps the first solution of each problem.
pub(crate) struct KeepFirst<'a>(pub(crate) &'a mut [Option<Grid>]);

impl Listener for KeepFirst<'_> {
    fn solutions_wanted(&self) -> u64 {
        1
    }

    fn solution(&mut self, problem: usize, _earlier: u64, solution: Grid) {
        self.0[problem].insert(Grid::empty(Shape::CLASSIC)).assign(solution);
    }
}

/// Like [`KeepFirst`], but writes directly into the outcomes, which saves moving each grid again.
pub(crate) struct KeepOutcomes<'a>(pub(crate) &'a mut [Outcome]);

impl Listener for KeepOutcomes<'_> {
    fn solutions_wanted(&self) -> u64 {
        1
    }

    fn solution(&mut self, problem: usize, _earlier: u64, solution: Grid) {
        let outcome = &mut self.0[problem];
        *outcome = Outcome::Solved(Grid::empty(Shape::CLASSIC));
        if let Outcome::Solved(grid) = outcome {
            grid.assign(solution);
        }
    }
}

/// Keeps every solution. The batch must have only one problem.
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

/// Adapts a search that takes a `Visit` callback to a listener. The solutions are counted up to
/// `limit`, and reported as those of problem 0.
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
    Tally::new(solutions, result.is_ok())
}
