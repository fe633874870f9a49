//! The engine for variants: depth-first search with deductions, on one branch for each SIMD lane.
//!
//! The branches of one puzzle share its rules, so all lanes run the same instructions. The engine
//! knows mechanisms, and no rule by name:
//!
//! 1. `translate` turns the rules into a `model`, and `implied` adds what follows from them.
//! 2. A `sweep` deduces from all of it: `groups`, `sums` and `clues`, on the lanes of the `board`.
//! 3. Between sweeps, `search` gives each stalled lane a `guess` and each dead one another branch.
//!
//! The search goes in rounds. Most puzzles end in the first, on a model that is quick to build.

mod board;
mod cells;
mod clues;
mod digit_sets;
mod groups;
mod guess;
mod implied;
mod model;
mod search;
mod sums;
mod sweep;
mod translate;

#[cfg(test)]
mod tests;

use fearless_simd::Level;

use self::guess::Trouble;
use self::model::Model;
use self::search::{Branch, Request, Round};
use super::effort::Effort;
use super::simd::level;
use super::workers::Crew;
use crate::grid::Candidates;
use crate::solver::types::halt::{Halt, Visit};
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

/// The sweeps of the first rounds. While there is no solution, each starts from the top, since
/// the first guesses matter most and were made with the least knowledge.
const OPENING_ROUNDS: [u64; 4] = [24, 100, 400, 1600];

/// The sweeps of each later round, after which the branches are dealt out to the threads again.
const LONG_ROUND: u64 = 1000;

/// Every CPU has at least this many lanes, so a search that uses no more goes the same way on all.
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
    let alone = Effort::until(effort.deadline);
    let mut search = VariantSearch { lanes: COMMON_LANES, ..VariantSearch::new(candidates, alone) };
    while !search.open.is_empty() {
        effort.deadline.check()?;
        search.round(u64::MAX, u64::MAX).kept.iter().try_for_each(&mut *visit)?;
    }
    Ok(())
}

struct VariantSearch {
    level: Level,
    lanes: usize,
    effort: Effort,
    model: Model,
    trouble: Trouble,
    /// The branches that have not been searched.
    open: Vec<Branch>,
    rounds: usize,
    sweeps: u64,
    solutions: u64,
}

impl VariantSearch {
    fn new(candidates: &Candidates, effort: Effort) -> Self {
        let mut model = translate::model(candidates);
        implied::add_first(&mut model);
        let (trouble, open) = (Trouble::new(&model), vec![Branch::root(&model)]);
        let (level, lanes) = (level::chosen(), usize::MAX);
        Self { level, lanes, effort, model, trouble, open, rounds: 0, sweeps: 0, solutions: 0 }
    }

    fn tally(mut self, limit: u64, listener: &mut dyn Listener) -> Tally {
        loop {
            let (earlier, Effort { deadline, conflicts, .. }) = (self.solutions, self.effort);
            let finished = self.open.is_empty() || earlier >= limit;
            if finished || self.sweeps >= conflicts || deadline.check().is_err() {
                return Tally { solutions: earlier.min(limit), finished };
            }
            let wanted = listener.solutions_wanted().min(limit);
            let round = self.round(limit - earlier, wanted.saturating_sub(earlier));
            (earlier..wanted).zip(round.kept).for_each(|(nth, it)| listener.solution(0, nth, it));
        }
    }

    /// Searches on for a while, up to `limit` solutions, and keeps the first `wanted` of them.
    fn round(&mut self, limit: u64, wanted: u64) -> Round {
        if self.rounds == 1 {
            implied::add_rest(&mut self.model);
        }
        if self.solutions == 0 && (1..=OPENING_ROUNDS.len()).contains(&self.rounds) {
            self.open = vec![Branch::root(&self.model)];
        }
        let opening = OPENING_ROUNDS.get(self.rounds).copied();
        let Self { level, lanes, effort: Effort { deadline, threads, .. }, .. } = *self;
        let sweeps = opening.unwrap_or(LONG_ROUND);
        let request = Request { level, lanes, sweeps, limit, wanted, deadline };
        let open = std::mem::take(&mut self.open);
        let mut round = match opening {
            Some(_) => search::run(&self.model, open, &mut self.trouble, request),
            None => self.share(&Crew::new(threads), &open, request),
        };
        self.open.append(&mut round.open);
        self.rounds += 1;
        self.sweeps += sweeps;
        self.solutions += round.solutions;
        round
    }

    /// Deals out the branches like cards, so that each thread gets large ones and small ones.
    fn share(&mut self, crew: &Crew, open: &[Branch], request: Request) -> Round {
        let hands = crew.size().min(open.len());
        let rounds = crew.share(hands, |nth| {
            let hand = open.iter().skip(nth).step_by(hands).cloned().collect();
            let mut trouble = self.trouble.clone();
            (search::run(&self.model, hand, &mut trouble, request), trouble)
        });
        let (rounds, troubles): (Vec<_>, Vec<_>) = rounds.into_iter().unzip();
        self.trouble = Trouble::mean(troubles);
        rounds.into_iter().fold(Round::default(), Round::and)
    }
}
