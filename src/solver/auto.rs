//! The choice among engines: the lanes for 9x9, and the general engine for all that they leave.

use std::time::Duration;

use super::general;
use super::halt::{Deadline, Halt, TimedOut};
use super::lanes::{self, Order};
use super::problem::{Listener, Problem, Tally};
use crate::grid::Grid;

/// The time allowed: to each problem afresh, or to all of them together.
///
/// The lanes pay it no heed, since their budget of guesses ends a search within milliseconds.
#[derive(Clone, Copy)]
pub(crate) enum Allowance {
    Each(Option<Duration>),
    Until(Deadline),
}

/// Searches each problem until it has `limit` solutions or no more. Only time leaves one unfinished.
pub(crate) fn search(
    problems: &[Problem],
    limit: u64,
    allowance: Allowance,
    listener: &mut dyn Listener,
) -> Vec<Tally> {
    let mut tallies = lanes::search(problems, limit, Order::Quickest, listener);
    for (index, tally) in tallies.iter_mut().enumerate().filter(|(_, tally)| !tally.finished) {
        let deadline = match allowance {
            Allowance::Each(timeout) => Deadline::after(timeout),
            Allowance::Until(deadline) => deadline,
        };
        *tally = search_generally(&problems[index], index, limit, deadline, listener);
    }
    tallies
}

pub(super) fn search_generally(
    problem: &Problem,
    index: usize,
    limit: u64,
    deadline: Deadline,
    listener: &mut dyn Listener,
) -> Tally {
    Tally::of(index, limit, listener, |visit| {
        Halt::settle(general::search(problem.candidates().into_owned(), deadline, visit))
    })
}

/// Some solution of a problem, if it has one.
pub(super) fn any_solution(problem: Problem, deadline: Deadline) -> Result<Option<Grid>, TimedOut> {
    let mut solutions: Vec<Grid> = Vec::new();
    let tally = search(&[problem], 1, Allowance::Until(deadline), &mut solutions)[0];
    if tally.finished { Ok(solutions.pop()) } else { Err(TimedOut) }
}
