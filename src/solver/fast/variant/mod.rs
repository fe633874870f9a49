//! The engine for variants and overlapping grids: depth-first search with deductions, on one branch
//! for each SIMD lane.
//!
//! The branches of one puzzle share its rules, so all lanes run the same instructions. The rules
//! are first reduced to a few general kinds of constraint, and the search works only with those:
//!
//! 1. A `builder` makes a `model` of constraints. `translate` adds the puzzle's geometry and rules
//!    to it, and `implied` adds more constraints that follow from them.
//! 2. A `sweep` applies every constraint once to the lanes of the `board`. The deductions are in
//!    `groups`, `sums` and `clues`.
//! 3. Between the sweeps of a `round`, each stalled lane makes a `guess`, and each dead lane gets
//!    another branch. `backtracking` keeps the open branches from one round to the next.
//!
//! Most puzzles are finished in the first round. `search` decides what follows if one is not: a proof
//! by the `relaxation` that its sums contradict each other, and clause learning on its `encoding`,
//! which is built as a `circuit`.
//!
//! `cells` has lists and sets of cells, and `relation` has the digits that two related cells may hold.

mod backtracking;
mod board;
mod builder;
mod cells;
mod circuit;
mod clues;
mod encoding;
mod groups;
mod guess;
mod implied;
mod model;
mod relation;
mod relaxation;
mod round;
mod search;
mod sums;
mod sweep;
mod translate;

#[cfg(test)]
mod tests;

use self::builder::CanvasBuilder;
use self::search::{Schedule, SearchRequest};
use super::effort::Effort;
use super::simd::level;
use crate::grid::{Candidates, DigitSet};
use crate::solver::types::halt::{Deadline, Halt, Visit};
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

/// Every CPU has at least this many lanes, so a search that uses no more of them finds solutions in
/// the same order on every CPU.
const COMMON_LANES: usize = 8;

/// Counts solutions up to `limit`. Each sweep counts as one of the conflicts that `effort` allows.
pub(super) fn tally(
    candidates: &Candidates,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    let wanted = listener.solutions_wanted();
    let request = SearchRequest { limit, wanted, ..request_for_all(candidates, effort) };
    let mut earlier = 0;
    let (solutions, result) = search::run(candidates, request, &mut |solution| {
        if earlier < wanted {
            listener.solution(0, earlier, solution.clone());
        }
        earlier += 1;
        Ok(())
    });
    Tally::new(solutions, result.is_ok())
}

/// Visits every solution, in an order that depends on the candidates alone.
pub(super) fn search(candidates: &Candidates, effort: Effort, visit: Visit) -> Result<(), Halt> {
    let single_threaded = request_for_all(candidates, Effort::until(effort.deadline));
    search::run(candidates, SearchRequest { max_lanes: COMMON_LANES, ..single_threaded }, visit).1
}

/// Sweeps the candidates of overlapping grids until a search would guess. `None` means that there is
/// no solution.
pub(super) fn propagate(mut candidates: Candidates) -> Option<Candidates> {
    let mut builder = CanvasBuilder::for_shape(candidates.shape());
    builder.add_puzzle(&candidates);
    let request = request_for_all(&candidates, Effort::until(Deadline::default())).short_round(0);
    let sets = round::propagate(&builder.model, &builder.model.start, request)?;
    for (set, bits) in candidates.sets_mut().iter_mut().zip(sets) {
        *set = DigitSet::from_bits(bits.into());
    }
    Some(candidates)
}

/// A request to visit every solution, with all the lanes that the CPU has.
fn request_for_all(candidates: &Candidates, effort: Effort) -> SearchRequest {
    SearchRequest {
        level: level::chosen(),
        max_lanes: usize::MAX,
        effort,
        schedule: Schedule::for_shape(candidates.shape()),
        limit: u64::MAX,
        wanted: u64::MAX,
    }
}
