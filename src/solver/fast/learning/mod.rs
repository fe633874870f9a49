//! Conflict-driven clause learning (CDCL), for searches on which backtracking thrashes. Nothing
//! here is specific to sudoku.
//!
//! - `formula` is the problem: groups of variables, with exactly one true variable in each group.
//! - `learner` is one search. It keeps a `trail` of its guesses and of what follows from them.
//! - `analysis` turns each conflict into a clause that prevents it, and `clauses` stores those.
//! - `guess` chooses the next guess, with the help of `belief_propagation`.
//!
//! How long a search takes is largely luck. So after a short first round, the search continues as
//! several *trials*. They start from the same clauses but guess differently, and share what they
//! have learned after each round.

mod analysis;
mod belief_propagation;
mod clauses;
mod formula;
mod guess;
mod learner;
#[cfg(test)]
mod tests;
mod trail;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::learner::{Learner, LearnerResult};
use super::effort::Effort;
use super::workers::Workers;
use crate::solver::types::halt::{Deadline, TimedOut};
pub(super) use formula::{Formula, Literal};

/// The conflicts allowed in the first round.
const FIRST_ROUND_CONFLICTS: u64 = 2500;
/// The conflicts allowed in each later trial. One unbroken search took twice as long.
const TRIAL_CONFLICTS: u64 = 5000;

/// Each trial is also allowed the number of conflicts so far, divided by this.
const TRIAL_GROWTH_DIVISOR: u64 = 16;

/// For a repeatable solution, the number of trials must not depend on the threads. Each round then
/// has one more trial than the last, up to this many.
const MAX_REPEATABLE_TRIALS: u64 = 16;

/// A trial checks the deadline and the other trials after this many conflicts, which take a few
/// milliseconds.
const CONFLICTS_PER_CHECK: u64 = 100;

/// Which solution is wanted, if there are several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WantedSolution {
    /// Whichever some thread finds first.
    Any,
    /// The one that a single thread would find.
    Repeatable,
}

/// An incremental solver for one formula: clauses can be added between calls of `solve`.
pub(super) struct Learning<'a> {
    /// The search from which the next trials start.
    leader: Learner<'a>,
}

impl<'a> Learning<'a> {
    pub(super) fn new(formula: &'a Formula) -> Self {
        Self { leader: Learner::new(formula) }
    }

    /// From now on, at least one of these literals must be true.
    pub(super) fn require(&mut self, clause: &[Literal]) {
        self.leader.add(clause, 0);
    }

    /// Whether a literal is true in the solution that has just been found.
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.leader.is_true(literal)
    }

    /// A measure of the time spent so far that is the same on every CPU. The number of conflicts would
    /// not do, since a conflict costs far more in some formulas than in others.
    pub(super) fn work(&self) -> u64 {
        self.leader.work()
    }

    /// Whether there is a solution. The conflicts of `effort` include those of earlier calls, and running
    /// out of them counts as running out of time. The search can then be continued with more.
    pub(super) fn solve(
        &mut self,
        wanted: WantedSolution,
        effort: Effort,
    ) -> Result<bool, TimedOut> {
        let workers = Workers::new(effort.threads);
        let allowed =
            FIRST_ROUND_CONFLICTS.min(effort.conflicts.saturating_sub(self.leader.conflicts()));
        let mut result = run(&mut self.leader, allowed, || effort.deadline.check().is_ok());
        let mut round = 0;
        while result.is_none() {
            effort.deadline.check()?;
            if self.leader.conflicts() >= effort.conflicts {
                return Err(TimedOut);
            }
            round += 1;
            result = self.run_trials(round, wanted, &workers, effort.deadline);
        }
        Ok(result == Some(LearnerResult::Solved))
    }

    /// Runs one round of trials. The first trial that has a result becomes the leader. If none has,
    /// the first trial becomes the leader and takes the clauses of the others.
    ///
    /// For a repeatable solution, a trial stops early only if a trial with a lower index has a
    /// result. Otherwise it stops as soon as any trial has one.
    fn run_trials(
        &mut self,
        round: u64,
        wanted: WantedSolution,
        workers: &Workers,
        deadline: Deadline,
    ) -> Option<LearnerResult> {
        let count = match wanted {
            WantedSolution::Repeatable => MAX_REPEATABLE_TRIALS.min(round + 1) as usize,
            WantedSolution::Any => workers.available(),
        };
        // Trials get longer, since a long proof goes better without interruptions.
        let trial_conflicts = TRIAL_CONFLICTS + self.leader.conflicts() / TRIAL_GROWTH_DIVISOR;
        let winner = AtomicU64::new(u64::MAX);
        let trials = workers.run_jobs(count, |index| {
            let last_competitor =
                if wanted == WantedSolution::Repeatable { index as u64 } else { count as u64 };
            let may_win = || winner.load(Relaxed) > last_competitor && deadline.check().is_ok();
            if !may_win() {
                return None;
            }
            let mut learner = self.leader.fork(round << 32 | index as u64);
            let result = run(&mut learner, trial_conflicts, may_win);
            if result.is_some() {
                winner.fetch_min(index as u64, Relaxed);
            }
            Some((learner, result))
        });
        let mut trials: Vec<_> = trials.into_iter().flatten().collect();
        trials.sort_by_key(|(_, result)| result.is_none());
        let mut trials = trials.into_iter();
        let (leader, result) = trials.next()?;
        self.leader = leader;
        if result.is_none() {
            for (other, _) in trials {
                self.leader.learn_from(&other);
            }
        }
        result
    }
}

/// Runs a learner for about `conflicts` conflicts, or until `should_continue` returns false.
fn run(
    learner: &mut Learner,
    conflicts: u64,
    should_continue: impl Fn() -> bool,
) -> Option<LearnerResult> {
    (0..conflicts.div_ceil(CONFLICTS_PER_CHECK))
        .take_while(|_| should_continue())
        .find_map(|_| learner.run(CONFLICTS_PER_CHECK))
}
