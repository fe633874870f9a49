//! The engine for 9x9 and 16x16: depth-first search with deductions, on one puzzle for each SIMD lane.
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
use self::kernel::LaneBoard;
use self::scheduler::Scheduler;
use super::problem::{Listener, Problem, Tally};
use crate::grid::Shape;

/// Rounds of deduction between two visits of the scheduler. Two and five measured slower.
const ROUNDS: usize = 3;

/// The one shape besides 9x9 that has a kernel. It is the largest whose sets fit in 16 bits.
pub(super) const LARGE: Shape = Shape::square(4);

/// Searches the problems of one shape side by side, each until it has `limit` solutions or no more.
///
/// A problem is left unfinished if it has another shape, if it outruns its budget of guesses, or
/// if the listener stops the search.
pub(super) fn search(
    shape: Shape,
    problems: &[Problem],
    limit: u64,
    order: Order,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    search_at(Level::new(), shape, problems, limit, order, listener)
}

fn search_at(
    level: Level,
    shape: Shape,
    problems: &[Problem],
    limit: u64,
    order: Order,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    if shape == Shape::CLASSIC {
        dispatch!(level, simd => run::<_, 3, 11>(simd, Scheduler::new(problems, limit, order, listener)))
    } else {
        dispatch!(level, simd => run::<_, 4, 32>(simd, Scheduler::new(problems, limit, order, listener)))
    }
}

/// Everything below is inlined here, where the CPU's features are switched on.
///
/// A box has side `B`, and the cells fill `G` groups.
#[inline(always)]
fn run<S: Simd, const B: usize, const G: usize>(
    simd: S,
    mut scheduler: Scheduler<S, B, G>,
) -> Vec<Tally> {
    let mut board = LaneBoard::<S, B, G>::new(simd);
    let mut dock = Dock::new(simd);
    while scheduler.fill_idle_lanes(&mut dock) {
        dock.give_to(&mut board);
        let verdict = board.deduce(simd, ROUNDS);
        dock.take_from(&board);
        let stalled = verdict.stalled & scheduler.busy();
        if stalled != 0 {
            scheduler.branch(&mut dock, stalled, guess::choose(simd, &board, scheduler.order));
        }
        scheduler.record(&dock, verdict.solved);
        scheduler.backtrack(&mut dock, verdict.dead | verdict.solved);
    }
    scheduler.into_tallies()
}
