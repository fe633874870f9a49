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

mod guess;
mod kernel;
pub(super) mod request;
mod scheduler;
mod transpose;

#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd};

use self::kernel::LaneBoard;
use self::request::{Kernel, Request};
use self::scheduler::Scheduler;
use self::transpose::Dock;
use super::problem::Problem;
use super::simd::level::{self, dispatch};
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

/// Rounds of deduction between two visits of the scheduler. Two and five measured slower.
const ROUNDS: usize = 3;

/// Choosing guesses costs the same however few lanes need one. So while fewer than one in this
/// many are stalled, they wait one visit for others to stall.
const FEW_STALLED: u32 = 4;

/// Searches problems side by side, each until it has enough solutions or no more.
///
/// A problem is left unfinished if it is not for this kernel, if it outruns the budget, or if the
/// listener stops the search.
pub(super) fn search(
    problems: &[Problem],
    request: Request,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    search_at(level::chosen(), problems, request, listener)
}

fn search_at(
    level: Level,
    problems: &[Problem],
    request: Request,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    match request.kernel {
        Kernel::Classic => {
            dispatch!(level, [as_avx512, as_avx2, as_sse4_2, as_sse2], simd => {
                run::<_, 3, 11>(simd, Scheduler::new(problems, request, listener))
            })
        }
        Kernel::Large => {
            dispatch!(level, [as_avx512, as_avx2, as_sse2], simd => {
                run::<_, 4, 32>(simd, Scheduler::new(problems, request, listener))
            })
        }
    }
}

/// Everything below is inlined here, where the CPU's features are switched on.
///
/// A box has side `B`, and the cells fill `G` groups of eight.
#[inline(always)]
fn run<S: Simd, const B: usize, const G: usize>(
    simd: S,
    mut scheduler: Scheduler<S, B, G>,
) -> Vec<Tally> {
    let mut board = LaneBoard::<S, B, G>::new(simd);
    let mut dock = Dock::new(simd);
    let mut have_waited = false;
    while scheduler.fill_idle_lanes(&mut dock) {
        dock.give_to(&mut board);
        let verdict = board.deduce(simd, ROUNDS);
        dock.take_from(&board);
        let stalled = verdict.stalled & scheduler.busy();
        let are_few = stalled.count_ones() * FEW_STALLED < scheduler.busy().count_ones();
        have_waited = stalled != 0 && are_few && !have_waited;
        if stalled != 0 && !have_waited {
            let choices = guess::choose(simd, &board, scheduler.request.order, stalled);
            scheduler.branch(&mut dock, stalled, choices);
        }
        scheduler.record(&dock, verdict.solved);
        scheduler.backtrack(&mut dock, verdict.dead | verdict.solved);
    }
    scheduler.into_tallies()
}
