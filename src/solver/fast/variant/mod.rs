//! The engine for variants: depth-first search with deductions, on one branch for each SIMD lane.
//!
//! The branches of one puzzle share its rules, so all lanes run the same instructions. The rules
//! are first reduced to a few general kinds of constraint, and the search works only with those:
//!
//! 1. `translate` turns the rules into a `model` of constraints, and `implied` adds more that
//!    follow from them.
//! 2. A `sweep` applies every constraint once to the lanes of the `board`. The deductions are in
//!    `groups`, `sums` and `clues`.
//! 3. Between sweeps, `search` makes a `guess` in each stalled lane, and gives each dead lane
//!    another branch.
//!
//! `cells` has lists and sets of cells, and `digit_sets` has the sets of digits that make each sum.
//!
//! The search runs in rounds. Most puzzles are finished in the first round, which uses a model that
//! is quick to build.

mod board;
mod cells;
mod clues;
mod digit_sets;
mod groups;
mod guess;
mod implied;
mod model;
mod relation;
mod search;
mod sums;
mod sweep;
mod translate;

#[cfg(test)]
mod tests;

use fearless_simd::Level;

use self::guess::FailureCounts;
use self::model::Model;
use self::search::{RoundRequest, RoundResult, SearchBranch};
use super::effort::Effort;
use super::simd::level;
use super::workers::Workers;
use crate::grid::Candidates;
use crate::solver::types::halt::{Halt, Visit};
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

/// The number of sweeps in each of the opening rounds. Until a solution is found, each of these
/// rounds restarts from the root, since the first guesses matter most and were made with the least
/// knowledge.
const OPENING_ROUND_SWEEPS: [u64; 4] = [24, 100, 400, 1600];

/// The number of sweeps in each later round. Between these rounds, the branches are divided among
/// the threads again.
const LATER_ROUND_SWEEPS: u64 = 1000;

/// Every CPU has at least this many lanes, so a search that uses no more of them finds solutions in
/// the same order on every CPU.
const COMMON_LANES: usize = 8;

/// Counts solutions up to `limit`. A sweep takes about as long as a conflict, and counts as one.
pub(super) fn tally(
    candidates: &Candidates,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    VariantSearch::new(candidates, effort).tally(limit, listener)
}

/// Visits every solution, in an order that depends on the candidates alone.
pub(super) fn search(candidates: &Candidates, effort: Effort, visit: Visit) -> Result<(), Halt> {
    let single_threaded = Effort::until(effort.deadline);
    let mut search = VariantSearch {
        max_lanes: COMMON_LANES,
        ..VariantSearch::new(candidates, single_threaded)
    };
    while !search.open.is_empty() {
        effort.deadline.check()?;
        search.round(u64::MAX, u64::MAX).kept.iter().try_for_each(&mut *visit)?;
    }
    Ok(())
}

/// The state of one puzzle's search between rounds.
struct VariantSearch {
    level: Level,
    max_lanes: usize,
    effort: Effort,
    model: Model,
    failure_counts: FailureCounts,
    /// The branches that have not been searched.
    open: Vec<SearchBranch>,
    rounds: usize,
    sweeps: u64,
    solutions: u64,
}

impl VariantSearch {
    fn new(candidates: &Candidates, effort: Effort) -> Self {
        let mut model = translate::model(candidates);
        implied::add_cheap(&mut model);
        Self {
            level: level::chosen(),
            max_lanes: usize::MAX,
            effort,
            failure_counts: FailureCounts::new(&model),
            open: vec![SearchBranch::root(&model)],
            model,
            rounds: 0,
            sweeps: 0,
            solutions: 0,
        }
    }

    fn tally(mut self, limit: u64, listener: &mut dyn Listener) -> Tally {
        loop {
            let Effort { deadline, conflicts, .. } = self.effort;
            let earlier = self.solutions;
            let finished = self.open.is_empty() || earlier >= limit;
            if finished || self.sweeps >= conflicts || deadline.check().is_err() {
                return Tally::new(earlier.min(limit), finished);
            }
            let wanted = listener.solutions_wanted().min(limit);
            let round = self.round(limit - earlier, wanted.saturating_sub(earlier));
            for (index, solution) in (earlier..wanted).zip(round.kept) {
                listener.solution(0, index, solution);
            }
        }
    }

    /// Runs the next round, which ends early at `limit` solutions, and keeps the first `wanted` of
    /// them.
    fn round(&mut self, limit: u64, wanted: u64) -> RoundResult {
        if self.rounds == 1 {
            implied::add_expensive(&mut self.model);
        }
        if self.solutions == 0 && (1..=OPENING_ROUND_SWEEPS.len()).contains(&self.rounds) {
            self.open = vec![SearchBranch::root(&self.model)];
        }
        let opening = OPENING_ROUND_SWEEPS.get(self.rounds).copied();
        let Self { level, max_lanes, effort: Effort { deadline, threads, .. }, .. } = *self;
        let sweeps = opening.unwrap_or(LATER_ROUND_SWEEPS);
        let request = RoundRequest { level, max_lanes, sweeps, limit, wanted, deadline };
        let open = std::mem::take(&mut self.open);
        let mut round = match opening {
            Some(_) => search::run(&self.model, open, &mut self.failure_counts, request),
            None => self.run_in_parallel(&Workers::new(threads), &open, request),
        };
        self.open.append(&mut round.open);
        self.rounds += 1;
        self.sweeps += sweeps;
        self.solutions += round.solutions;
        round
    }

    /// Runs a round on several threads. The branches are assigned round-robin, so that each thread
    /// gets both large and small ones.
    fn run_in_parallel(
        &mut self,
        workers: &Workers,
        open: &[SearchBranch],
        request: RoundRequest,
    ) -> RoundResult {
        let shares = workers.available().min(open.len());
        let rounds = workers.run_jobs(shares, |index| {
            let share = open.iter().skip(index).step_by(shares).cloned().collect();
            let mut failure_counts = self.failure_counts.clone();
            (search::run(&self.model, share, &mut failure_counts, request), failure_counts)
        });
        let (rounds, counts_per_thread): (Vec<_>, Vec<_>) = rounds.into_iter().unzip();
        self.failure_counts = FailureCounts::mean(counts_per_thread);
        rounds.into_iter().fold(RoundResult::default(), RoundResult::merge)
    }
}
