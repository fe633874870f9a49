//! The choice among engines: the lanes for 9x9 and 16x16, and the general engine for all that they leave.

use std::time::Duration;

use super::general;
use super::halt::{Deadline, Halt, TimedOut};
use super::lanes::{self, Order};
use super::problem::{Listener, Problem, Tally};
use crate::grid::{Grid, Shape};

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
    // On a 9x9 the budget of guesses ends a search within milliseconds, so no clock is needed.
    let mut tallies = match problems.iter().any(|problem| problem.shape() == Shape::CLASSIC) {
        true => lanes::search(Shape::CLASSIC, problems, limit, Order::Quickest, listener),
        false => vec![Tally::default(); problems.len()],
    };
    for (index, tally) in tallies.iter_mut().enumerate().filter(|(_, tally)| !tally.finished) {
        let (problem, deadline) = (problems[index], allowance.deadline());
        if problem.shape() == lanes::LARGE {
            *tally = lanes::search(
                lanes::LARGE,
                &[problem],
                limit,
                Order::Quickest,
                &mut Alone { listener, index, deadline },
            )[0];
        }
        if !tally.finished {
            let known = tally.solutions;
            *tally = search_generally(&problem, index, limit, deadline, listener);
            // What the lanes found still stands, if time has run out since.
            tally.solutions = tally.solutions.max(known);
        }
    }
    tallies
}

/// Listens to one problem of a batch while it has the lanes to itself, and keeps its time.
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
