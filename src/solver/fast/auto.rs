//! The default engine: a brief search of every problem, and then a long one of those that are left.
//!
//! The lanes are fastest by far, but can thrash on a sparse grid that clause learning sees through
//! at once. Neither is known to be right for a problem beforehand, so they take turns.

use std::time::Duration;

use super::effort::Effort;
use super::lanes::request::{Kernel, Order, Request, kernel_for};
use super::problem::Problem;
use super::{any_size, lanes, parallel, variant};
use crate::grid::Grid;
use crate::solver::types::halt::{Deadline, TimedOut};
use crate::solver::types::listener::{CountOnly, KeepAll, Listener};
use crate::solver::types::tally::Tally;

/// Guesses without a solution that end the brief search of a 9x9, within a millisecond. The hardest
/// puzzles without pencil marks stay well inside it.
const CLASSIC_BUDGET: u32 = 8192;

/// The same for a 16x16.
const LARGE_BUDGET: u32 = 50_000;

/// The conflicts that the any-size engine gets in a brief search, or the sweeps of the variant one.
const BRIEF_CONFLICTS: u64 = 500;

/// The time allowed: to each problem afresh, or to all of them together.
#[derive(Clone, Copy)]
pub(crate) enum Allowance {
    Each(Option<Duration>),
    Until(Deadline),
}

impl Allowance {
    fn deadline(self) -> Deadline {
        match self {
            Self::Each(timeout) => Deadline::after(timeout),
            Self::Until(deadline) => deadline,
        }
    }
}

/// Searches each problem until it has `limit` solutions or no more. Only time leaves one unfinished.
pub(crate) fn search(
    problems: &[Problem],
    limit: u64,
    allowance: Allowance,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    let mut tallies = search_briefly(problems, limit, allowance, listener);
    for (index, tally) in tallies.iter_mut().enumerate().filter(|(_, tally)| !tally.finished) {
        let deadline = allowance.deadline();
        let alone = &mut Alone { listener, index, deadline };
        *tally = search_at_length(&problems[index], *tally, limit, Effort::until(deadline), alone);
    }
    tallies
}

/// Gives each problem some milliseconds, which is enough for nearly all.
pub(crate) fn search_briefly(
    problems: &[Problem],
    limit: u64,
    allowance: Allowance,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    let request = |kernel, budget| Request { kernel, order: Order::Quickest, limit, budget };
    let mut tallies = match problems.iter().any(|it| kernel_for(it) == Some(Kernel::Classic)) {
        true => lanes::search(problems, request(Kernel::Classic, CLASSIC_BUDGET), listener),
        false => vec![Tally::default(); problems.len()],
    };
    for (index, tally) in tallies.iter_mut().enumerate().filter(|(_, tally)| !tally.finished) {
        let (problem, deadline) = (problems[index], allowance.deadline());
        let alone = &mut Alone { listener, index, deadline };
        if kernel_for(&problem) == Some(Kernel::Large) {
            *tally = lanes::search(&[problem], request(Kernel::Large, LARGE_BUDGET), alone)[0];
        }
        if !tally.finished {
            let effort = Effort { conflicts: BRIEF_CONFLICTS, ..Effort::until(deadline) };
            *tally = search_without_kernel(&problem, limit, effort, alone).after(*tally);
        }
    }
    tallies
}

/// Starts afresh on a problem that a `brief` search gave up, or counted only in part.
pub(crate) fn search_at_length(
    problem: &Problem,
    brief: Tally,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    // A brief search that did finish has met its own, lower limit, so there are many solutions to
    // count. Otherwise a 16x16 is better left to clause learning.
    let is_long_count = brief.finished;
    let tally = match kernel_for(problem).filter(|&it| it == Kernel::Classic || is_long_count) {
        Some(kernel) => parallel::search(problem, kernel, limit, effort, listener),
        None => search_without_kernel(problem, limit, effort, listener),
    };
    tally.after(brief)
}

/// Searches with the engines that take any shape.
fn search_without_kernel(
    problem: &Problem,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    match problem.is_variant() {
        true => variant::tally(&problem.candidates(), limit, effort, listener),
        false => any_size::tally(problem, limit, effort, listener),
    }
}

/// Listens to one problem of a batch while it is searched by itself, and keeps its time.
struct Alone<'a> {
    listener: &'a mut dyn Listener,
    index: usize,
    deadline: Deadline,
}

impl Listener for Alone<'_> {
    fn solutions_wanted(&self) -> u64 {
        self.listener.solutions_wanted()
    }

    fn solution(&mut self, _problem: usize, earlier: u64, solution: Grid) {
        self.listener.solution(self.index, earlier, solution);
    }

    fn pulse(&mut self, _new_solutions: u64) -> bool {
        self.deadline.check().is_ok()
    }
}

/// Counts the solutions of one problem, up to `limit`.
pub(crate) fn count(problem: Problem, limit: u64, deadline: Deadline) -> Tally {
    search(&[problem], limit, Allowance::Until(deadline), &mut CountOnly)[0]
}

/// The solutions of one problem, up to `limit` and in no order, and how the search ended.
pub(crate) fn solutions(problem: Problem, limit: u64, deadline: Deadline) -> (Vec<Grid>, Tally) {
    let mut found = Vec::new();
    let tally = search(&[problem], limit, Allowance::Until(deadline), &mut KeepAll(&mut found))[0];
    (found, tally)
}

/// Some solution of a problem, if it has one.
pub(crate) fn any_solution(problem: Problem, deadline: Deadline) -> Result<Option<Grid>, TimedOut> {
    let (mut found, tally) = solutions(problem, 1, deadline);
    if tally.finished { Ok(found.pop()) } else { Err(TimedOut) }
}
