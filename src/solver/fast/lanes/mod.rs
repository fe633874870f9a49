//! The engine for 9x9 and 16x16: depth-first search with deductions, one puzzle in each SIMD lane.
//!
//! Vectorising inside one puzzle means shuffles, dependent instructions and mispredicted
//! branches. Across puzzles there are none: geometry is plain addressing, and every lane runs
//! the same instructions whatever its puzzle. The engine alternates between two phases:
//!
//! 1. The `board` deduces on all lanes at once, by applying the `kernel` to each box in turn. It
//!    reports which lanes are *dead* (they have a contradiction), *solved*, or *stalled* (nothing
//!    more can be deduced).
//! 2. `scheduler` handles those lanes one by one, through the buffer in `transpose`. A stalled lane
//!    makes a `guess`, and pushes the other half of the guess on its stack. The guess comes from
//!    `cell_choice` or from `arrangement`. A dead or solved lane backtracks. A lane with nothing
//!    left to do takes the next problem, or a branch from a busy lane.
//!
//! A 9x9 with too few others beside it is searched by `lone`, which gives the same kernel one box in
//! each lane. `request` describes what the lanes can be asked to do, and `place` where the boxes lie.

mod arrangement;
mod board;
mod cell_choice;
mod guess;
mod kernel;
mod lone;
mod place;
pub(super) mod request;
mod scheduler;
mod transpose;

#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd};

use self::board::LaneBoard;
use self::guess::Guesser;
use self::request::{Kernel, LaneRequest};
use self::scheduler::Scheduler;
use self::transpose::TransposeBuffer;
use super::problem::Problem;
use super::simd::level::{self, dispatch};
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

/// The rounds of deduction between two passes of the scheduler. Two and five were measured and are
/// slower.
const ROUNDS: usize = 3;

/// Choosing guesses costs the same however few lanes need one. So if fewer than one in this many
/// busy lanes are stalled, they wait for one pass, in which other lanes may stall too.
const FEW_STALLED_RATIO: u32 = 4;

/// Up to this many 9x9 problems are searched one after the other by `lone`, since they would leave
/// the lanes too empty.
const MAX_LONE_PROBLEMS: usize = 8;

/// A lone problem that takes more guesses than this, or whose solutions are to be counted, has
/// enough branches to fill the lanes.
const LONE_BUDGET: u32 = 256;
const MAX_LONE_LIMIT: u64 = 2;

/// Searches the problems whose tallies are unfinished, each from the start and until enough
/// solutions are found or there are no more.
///
/// A problem stays unfinished if it is not for this kernel, if it exceeds the budget, or if the
/// listener stops the search.
pub(super) fn search(
    problems: &[Problem],
    tallies: &mut [Tally],
    request: LaneRequest,
    listener: &mut dyn Listener,
) {
    search_with_level(level::chosen(), problems, tallies, request, listener)
}

/// Like [`search`], for one problem.
pub(super) fn search_one(
    problem: &Problem,
    request: LaneRequest,
    listener: &mut dyn Listener,
) -> Tally {
    let mut tallies = [Tally::default()];
    search(&[*problem], &mut tallies, request, listener);
    tallies[0]
}

/// Like [`search`], with a given instruction set.
fn search_with_level(
    level: Level,
    problems: &[Problem],
    tallies: &mut [Tally],
    request: LaneRequest,
    listener: &mut dyn Listener,
) {
    let is_waiting = |index: usize, tally: &Tally| request.takes(&problems[index], tally);
    let count_waiting = |tallies: &[Tally]| {
        let waiting = tallies.iter().enumerate().filter(|&(index, tally)| is_waiting(index, tally));
        waiting.take(MAX_LONE_PROBLEMS + 1).count()
    };
    if request.kernel == Kernel::Classic
        && request.limit <= MAX_LONE_LIMIT
        && count_waiting(tallies) <= MAX_LONE_PROBLEMS
    {
        let request = LaneRequest { budget: request.budget.min(LONE_BUDGET), ..request };
        for (index, tally) in
            tallies.iter_mut().enumerate().filter(|(index, tally)| is_waiting(*index, tally))
        {
            *tally = dispatch!(level, [as_avx512, as_avx2, as_sse4_2], simd => {
                lone::search(simd, (index, &problems[index]), request, listener)
            });
        }
    }
    if count_waiting(tallies) > 0 {
        search_side_by_side(level, problems, tallies, request, listener);
    }
}

/// This is a function of its own so that a lone search does not pay for its large stack frame.
#[inline(never)]
fn search_side_by_side(
    level: Level,
    problems: &[Problem],
    tallies: &mut [Tally],
    request: LaneRequest,
    listener: &mut dyn Listener,
) {
    match request.kernel {
        Kernel::Classic => {
            dispatch!(level, [as_avx512, as_avx2, as_sse4_2, as_sse2], simd => {
                run::<_, 3, 11>(simd, Scheduler::new(problems, tallies, request, listener))
            })
        }
        Kernel::Large => {
            dispatch!(level, [as_avx512, as_avx2, as_sse2], simd => {
                run::<_, 4, 32>(simd, Scheduler::new(problems, tallies, request, listener))
            })
        }
    }
}

/// The main loop. Everything that it calls is inlined into it, and so is compiled with the CPU
/// features that `dispatch!` enables.
///
/// A box has side `B`, and the cells fill `G` groups of eight.
#[inline(always)]
fn run<S: Simd, const B: usize, const G: usize>(simd: S, mut scheduler: Scheduler<S, B, G>) {
    let mut board = LaneBoard::<S, B, G>::new(simd);
    let mut buffer = TransposeBuffer::new(simd);
    let mut guesser = Guesser::new(simd);
    let mut is_waiting = false;
    while scheduler.fill_idle_lanes(&mut buffer) {
        buffer.copy_to(&mut board);
        let states = board.deduce(simd, ROUNDS);
        buffer.copy_from(&board);
        let stalled = states.stalled & scheduler.busy();
        let are_few = stalled.count_ones() * FEW_STALLED_RATIO < scheduler.busy().count_ones();
        is_waiting = stalled != 0 && are_few && !is_waiting;
        if stalled != 0 && !is_waiting {
            let (order, are_hard) = (scheduler.request.order, scheduler.are_most_hard());
            let guesses = guesser.choose(simd, &board, order, stalled, are_hard);
            scheduler.branch(&mut buffer, stalled, &guesses);
        }
        scheduler.record_solutions(&buffer, states.solved);
        scheduler.backtrack(&mut buffer, states.dead | states.solved);
    }
    scheduler.record_guesses();
}
