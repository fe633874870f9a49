//! Clause learning (CDCL), for searches on which backtracking thrashes. It knows nothing of sudoku.
//!
//! A `formula` is groups of variables, of each of which exactly one is true. A `learner` keeps a
//! `trail` of guesses and of what follows from them. From each conflict, `analysis` draws a clause
//! that keeps the search from that mistake, and `guess` aims at the longest trail so far.
//!
//! How long that takes is largely luck. So after a short first round, the search goes on as several
//! *trials*, which start from the same clauses but guess differently, and pool what they learn.

mod analysis;
mod clauses;
mod formula;
mod guess;
mod learner;
mod odds;
#[cfg(test)]
mod tests;
mod trail;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::learner::{Learner, LearnerResult};
use super::workers::Crew;
use crate::solver::types::halt::{Deadline, TimedOut};
pub(super) use formula::{Formula, Literal};

/// The conflicts of the first round, and of each trial after it. One unbroken search took twice as long.
const FIRST_ROUND: u64 = 2500;
const TRIAL: u64 = 5000;

/// A trial is one conflict longer for every so many that the search has had.
const TRIAL_GROWTH: u64 = 16;

/// For a repeatable solution the number of trials ignores the threads: each round has one more, up
/// to this.
const MOST_FIXED_TRIALS: u64 = 16;

/// The clock and the other trials are looked at after so many conflicts: a few milliseconds.
const STRIDE: u64 = 100;

/// Which solution is wanted, if there are several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Whichever some thread finds first.
    Any,
    /// The one that a single thread would find.
    Repeatable,
}

pub(super) struct Learning<'a> {
    /// The search from which the next trials start.
    leader: Learner<'a>,
    crew: Crew,
    deadline: Deadline,
    most_conflicts: u64,
}

impl<'a> Learning<'a> {
    pub(super) fn new(
        formula: &'a Formula,
        crew: Crew,
        deadline: Deadline,
        most_conflicts: u64,
    ) -> Self {
        Self { leader: Learner::new(formula), crew, deadline, most_conflicts }
    }

    /// From now on, at least one of these literals must be true.
    pub(super) fn require(&mut self, clause: &[Literal]) {
        self.leader.add(clause, 0);
    }

    /// Whether a literal is true in the solution that has just been found.
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.leader.is_true(literal)
    }

    /// Whether there is a solution. Running out of conflicts counts as running out of time.
    pub(super) fn solve(&mut self, wanted: Wanted) -> Result<bool, TimedOut> {
        let allowed = FIRST_ROUND.min(self.most_conflicts.saturating_sub(self.leader.conflicts()));
        let mut verdict = run(&mut self.leader, allowed, || self.deadline.check().is_ok());
        let mut round = 0;
        while verdict.is_none() {
            self.deadline.check()?;
            if self.leader.conflicts() >= self.most_conflicts {
                return Err(TimedOut);
            }
            round += 1;
            verdict = self.run_trials(round, wanted);
        }
        Ok(verdict == Some(LearnerResult::Solved))
    }

    /// The first trial that has a verdict becomes the leader. For a repeatable solution, a trial
    /// gives way only to those before it in order; otherwise, to any.
    fn run_trials(&mut self, round: u64, wanted: Wanted) -> Option<LearnerResult> {
        let count = match wanted {
            Wanted::Repeatable => MOST_FIXED_TRIALS.min(round + 1) as usize,
            Wanted::Any => self.crew.size(),
        };
        // Trials grow, since a long proof goes better unbroken.
        let length = TRIAL + self.leader.conflicts() / TRIAL_GROWTH;
        let winner = AtomicU64::new(u64::MAX);
        let trials = self.crew.share(count, |nth| {
            let last_rival = if wanted == Wanted::Repeatable { nth as u64 } else { count as u64 };
            let may_win = || winner.load(Relaxed) > last_rival && self.deadline.check().is_ok();
            let mut learner = may_win().then(|| self.leader.fork(round << 32 | nth as u64))?;
            let verdict = run(&mut learner, length, may_win);
            verdict.inspect(|_| _ = winner.fetch_min(nth as u64, Relaxed));
            Some((learner, verdict))
        });
        let mut trials: Vec<_> = trials.into_iter().flatten().collect();
        trials.sort_by_key(|(_, verdict)| verdict.is_none());
        let mut trials = trials.into_iter();
        let verdict;
        (self.leader, verdict) = trials.next()?;
        if verdict.is_none() {
            trials.for_each(|(other, _)| self.leader.learn_from(&other));
        }
        verdict
    }
}

fn run(learner: &mut Learner, conflicts: u64, goes_on: impl Fn() -> bool) -> Option<LearnerResult> {
    (0..conflicts.div_ceil(STRIDE)).take_while(|_| goes_on()).find_map(|_| learner.run(STRIDE))
}
