//! Chooses among the engines: a brief search of every problem, then a long search of any that are
//! left unfinished.
//!
//! The lanes are by far the fastest, but can thrash on a sparse grid that clause learning solves at
//! once. There is no telling in advance which suits a problem, so they take turns.

use std::time::Duration;

use super::effort::Effort;
use super::lanes::request::{Kernel, LaneRequest, Order, kernel_for};
use super::problem::Problem;
use super::{any_size, lanes, parallel, variant};
use crate::grid::{Candidates, Grid};
use crate::solver::types::halt::{Deadline, TimedOut};
use crate::solver::types::listener::{CountOnly, KeepAll, Listener};
use crate::solver::types::tally::Tally;

/// The brief search of a 9x9 ends after this many guesses without a solution, which take less than
/// a millisecond. The hardest puzzles without pencil marks need far fewer.
const CLASSIC_BUDGET: u32 = 8192;

/// The brief search of a 16x16 ends after this many guesses without a solution.
const LARGE_BUDGET: u32 = 50_000;

/// In a brief search, the any-size engine is allowed this many conflicts, and the variant engine
/// this many sweeps.
const BRIEF_CONFLICTS: u64 = 500;

/// A search that finds the smallest solution first, and then a second one. For a puzzle that has
/// several, it saves searching again for the smallest. For any other it is slower than the usual
/// search, so it is given few guesses.
const IN_ORDER: LaneRequest =
    LaneRequest { kernel: Kernel::Classic, order: Order::Reading, limit: 2, budget: 48 };

/// A batch of at least this many problems is sampled, to see whether `IN_ORDER` suits it.
const MIN_SAMPLED_BATCH: usize = 128;
const SAMPLE_SIZE: usize = 4;

/// The time limit for a batch of problems.
#[derive(Clone, Copy)]
pub(crate) enum TimeLimit {
    /// Each problem has this timeout to itself.
    Each(Option<Duration>),
    /// All the problems share one deadline.
    Until(Deadline),
}

impl TimeLimit {
    fn deadline(self) -> Deadline {
        match self {
            Self::Each(timeout) => Deadline::after(timeout),
            Self::Until(deadline) => deadline,
        }
    }
}

/// Searches each problem until `limit` solutions are found or there are no more. A tally is
/// unfinished only if time ran out.
pub(crate) fn search(
    problems: &[Problem],
    limit: u64,
    time_limit: TimeLimit,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    let mut tallies = search_briefly(problems, limit, time_limit, listener);
    for (index, tally) in tallies.iter_mut().enumerate().filter(|(_, tally)| !tally.finished) {
        let deadline = time_limit.deadline();
        let single_listener = &mut SingleProblemListener { listener, index, deadline };
        *tally = search_at_length(
            &problems[index],
            *tally,
            limit,
            Effort::until(deadline),
            single_listener,
        );
    }
    tallies
}

/// Searches each problem for a few milliseconds at most, which is enough for nearly all of them.
pub(crate) fn search_briefly(
    problems: &[Problem],
    limit: u64,
    time_limit: TimeLimit,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    let request = |kernel, budget| LaneRequest { kernel, order: Order::Quickest, limit, budget };
    let mut tallies = vec![Tally::default(); problems.len()];
    let is_solving = limit == IN_ORDER.limit && listener.solutions_wanted() == 1;
    if is_solving && seem_ambiguous(problems) {
        lanes::search(problems, &mut tallies, IN_ORDER, listener);
    }
    lanes::search(problems, &mut tallies, request(Kernel::Classic, CLASSIC_BUDGET), listener);
    for (index, tally) in tallies.iter_mut().enumerate().filter(|(_, tally)| !tally.finished) {
        let problem = problems[index];
        let deadline = time_limit.deadline();
        let single_listener = &mut SingleProblemListener { listener, index, deadline };
        if kernel_for(&problem) == Some(Kernel::Large) {
            *tally =
                lanes::search_one(&problem, request(Kernel::Large, LARGE_BUDGET), single_listener);
        }
        if !tally.finished {
            let effort = Effort { conflicts: BRIEF_CONFLICTS, ..Effort::until(deadline) };
            *tally = search_without_kernel(&problem, limit, effort, single_listener)
                .with_higher_count(*tally);
        }
    }
    tallies
}

/// Whether a sample suggests that the problems have several solutions, which are quickly found in
/// order. The sample ends at the first problem that is not of that kind.
fn seem_ambiguous(problems: &[Problem]) -> bool {
    let is_ambiguous = |problem| lanes::search_one(problem, IN_ORDER, &mut CountOnly).solutions > 1;
    problems.len() >= MIN_SAMPLED_BATCH
        && problems.iter().step_by(problems.len() / SAMPLE_SIZE).all(is_ambiguous)
}

/// Searches a problem again from the start, after a `brief` search abandoned it or counted only
/// some of its solutions.
pub(crate) fn search_at_length(
    problem: &Problem,
    brief: Tally,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    // A brief search that finished must have reached its own, lower limit, so there are many
    // solutions to count, which the lanes do well. Otherwise a 16x16 is better left to clause
    // learning.
    let is_long_count = brief.finished;
    let kernel = kernel_for(problem).filter(|&kernel| kernel == Kernel::Classic || is_long_count);
    let tally = match kernel {
        Some(kernel) => parallel::search(problem, kernel, limit, effort, listener),
        None => search_without_kernel(problem, limit, effort, listener),
    };
    tally.with_higher_count(brief)
}

/// Searches with the engines that take any shape.
fn search_without_kernel(
    problem: &Problem,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    if problem.is_variant() {
        variant::tally(&problem.candidates(), limit, effort, listener)
    } else {
        any_size::tally(problem, limit, effort, listener)
    }
}

/// Makes some deductions that need no guess. `None` means that there is no solution.
pub(super) fn propagate(candidates: Candidates) -> Option<Candidates> {
    if candidates.shape().is_overlapping() {
        variant::propagate(candidates)
    } else {
        any_size::propagate(candidates)
    }
}

/// Wraps the listener of a batch while one of its problems is searched separately. It reports
/// solutions under that problem's index in the batch, and stops the lanes at the deadline.
struct SingleProblemListener<'a> {
    listener: &'a mut dyn Listener,
    index: usize,
    deadline: Deadline,
}

impl Listener for SingleProblemListener<'_> {
    fn solutions_wanted(&self) -> u64 {
        self.listener.solutions_wanted()
    }

    fn solution(&mut self, _problem: usize, earlier: u64, solution: Grid) {
        self.listener.solution(self.index, earlier, solution);
    }

    fn report_progress(&mut self, _new_solutions: u64) -> bool {
        self.deadline.check().is_ok()
    }
}

/// Counts the solutions of one problem, up to `limit`.
pub(crate) fn count(problem: Problem, limit: u64, deadline: Deadline) -> Tally {
    search(&[problem], limit, TimeLimit::Until(deadline), &mut CountOnly)[0]
}

/// The solutions of one problem, up to `limit` and in no particular order, with the search's tally.
pub(crate) fn solutions(problem: Problem, limit: u64, deadline: Deadline) -> (Vec<Grid>, Tally) {
    let mut found = Vec::new();
    let tally = search(&[problem], limit, TimeLimit::Until(deadline), &mut KeepAll(&mut found))[0];
    (found, tally)
}

/// Some solution of a problem, if it has one.
pub(crate) fn any_solution(problem: Problem, deadline: Deadline) -> Result<Option<Grid>, TimedOut> {
    let (mut found, tally) = solutions(problem, 1, deadline);
    if tally.finished { Ok(found.pop()) } else { Err(TimedOut) }
}
