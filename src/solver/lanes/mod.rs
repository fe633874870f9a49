//! The 9x9 engine: depth-first search with deductions, on one puzzle for each SIMD lane.
//!
//! Vectorising inside one puzzle means shuffles, dependent instructions and mispredicted
//! branches. Across puzzles there are none: geometry is plain addressing, and every lane runs
//! the same instructions whatever its puzzle. The engine alternates between two phases:
//!
//! 1. `kernel` deduces on all lanes at once, and says which are dead, solved or stalled.
//! 2. `scheduler` serves those lanes one by one, through the `dock`. A stalled lane takes the
//!    cell that `guess` picks and stacks the other half of the guess; a dead or solved lane
//!    backtracks; a lane with nothing left takes the next problem, or a branch of a busy lane.

mod dock;
mod guess;
mod kernel;
mod scheduler;
mod vector;

#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};
pub(super) use guess::Order;

use self::dock::Dock;
use self::kernel::Board;
use self::scheduler::Scheduler;
use super::problem::{Listener, Problem, Tally};

/// Rounds of deduction between two visits of the scheduler. Two and five measured slower.
const ROUNDS: usize = 3;

/// Searches problems side by side, each until it has `limit` solutions or no more.
///
/// A problem is left unfinished if it is not 9x9, if it outruns its budget of guesses, or if the
/// listener stops the search.
pub(super) fn search(
    problems: &[Problem],
    limit: u64,
    order: Order,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    search_at(Level::new(), problems, limit, order, listener)
}

fn search_at(
    level: Level,
    problems: &[Problem],
    limit: u64,
    order: Order,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    dispatch!(level, simd => run(simd, problems, limit, order, listener))
}

/// Everything below is inlined here, where the CPU's features are switched on.
#[inline(always)]
fn run<S: Simd>(
    simd: S,
    problems: &[Problem],
    limit: u64,
    order: Order,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    let mut board = Board::new(simd);
    let mut dock = Dock::new(simd);
    let mut scheduler = Scheduler::<S>::new(problems, limit, order, listener);
    while scheduler.fill_idle_lanes(&mut dock) {
        dock.give_to(&mut board);
        let verdict = board.deduce(simd, ROUNDS);
        dock.take_from(&board);
        let stalled = verdict.stalled & scheduler.busy();
        if stalled != 0 {
            scheduler.branch(&mut dock, stalled, guess::choose(simd, &board, order));
        }
        scheduler.record(&dock, verdict.solved);
        scheduler.backtrack(&mut dock, verdict.dead | verdict.solved);
    }
    scheduler.into_tallies()
}
