//! A long search in the lanes: one problem, split into parts that threads share.
//!
//! On each part the lanes and the any-size engine take turns, with budgets that grow until one of
//! them finishes it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::effort::Effort;
use super::lanes::request::{Kernel, Order, Request};
use super::problem::Problem;
use super::workers::Crew;
use super::{any_size, lanes};
use crate::grid::{Candidates, Grid};
use crate::solver::types::halt::Deadline;
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

/// Enough that no thread is left with a large part when the others are done.
const PARTS_PER_THREAD: usize = 16;

/// The guesses of the lanes' first turn, and how much longer each turn is than the one before.
const FIRST_BUDGET: u32 = 1 << 16;
const GROWTH: u32 = 8;

/// In its turn the any-size engine gets one conflict for this many guesses of the lanes. A conflict
/// takes about as long as a hundred guesses, so the lanes get most of the time.
const GUESSES_FOR_A_CONFLICT: u32 = 256;

pub(super) fn search(
    problem: &Problem,
    kernel: Kernel,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    let crew = Crew::new(effort.threads);
    let parts =
        split(problem.candidates().into_owned(), crew.size().saturating_mul(PARTS_PER_THREAD));
    let shared = Shared {
        kernel,
        limit,
        deadline: effort.deadline,
        first_budget: FIRST_BUDGET,
        solutions_wanted: listener.solutions_wanted(),
        solutions: AtomicU64::new(0),
        timed_out: AtomicBool::new(false),
    };
    let found = crew.share(parts.len(), |nth| shared.search(&(&parts[nth]).into()));
    for (earlier, solution) in
        (0..limit.min(shared.solutions_wanted)).zip(found.into_iter().flatten())
    {
        listener.solution(0, earlier, solution);
    }
    let solutions = shared.solutions.into_inner().min(limit);
    Tally { solutions, finished: solutions == limit || !shared.timed_out.into_inner() }
}

/// Divides the solutions among at least `wanted` parts, if there are that many.
fn split(candidates: Candidates, wanted: usize) -> Vec<Candidates> {
    let mut open: VecDeque<_> = any_size::propagate(candidates).into_iter().collect();
    let mut solved = Vec::new();
    while open.len() + solved.len() < wanted
        && let Some(part) = open.pop_front()
    {
        let open_cells = part.shape().cells().filter(|&cell| part[cell].has_several());
        match open_cells.min_by_key(|&cell| part[cell].len()) {
            Some(cell) => open.extend(
                part[cell]
                    .iter()
                    .filter_map(|digit| any_size::propagate(part.narrowed(cell, digit))),
            ),
            None => solved.push(part),
        }
    }
    open.into_iter().chain(solved).collect()
}

/// What the threads have in common.
struct Shared {
    kernel: Kernel,
    limit: u64,
    deadline: Deadline,
    first_budget: u32,
    solutions_wanted: u64,
    solutions: AtomicU64,
    timed_out: AtomicBool,
}

impl Shared {
    /// Counts the solutions of a part, and returns those that are wanted.
    fn search(&self, part: &Problem) -> Vec<Grid> {
        let Self { kernel, limit, deadline, .. } = *self;
        let (mut counted, mut solutions) = (0, Vec::new());
        // Says whether there is no need for another turn.
        let mut take_turn = |search: &dyn Fn(&mut Turn) -> Tally| {
            if !self.add(0) {
                return true;
            }
            let mut turn =
                Turn { shared: self, counted: &mut counted, found: 0, solutions: Vec::new() };
            let tally = search(&mut turn);
            turn.pulse(tally.solutions - turn.found);
            if turn.solutions.len() >= solutions.len() {
                solutions = turn.solutions;
            }
            tally.finished
        };
        let mut budget = self.first_budget;
        loop {
            let request = Request { kernel, order: Order::Quickest, limit, budget };
            let conflicts = (budget / GUESSES_FOR_A_CONFLICT).into();
            let effort = Effort { conflicts, ..Effort::until(deadline) };
            if take_turn(&|turn| lanes::search(&[*part], request, turn)[0])
                || take_turn(&|turn| any_size::tally(part, limit, effort, turn))
            {
                return solutions;
            }
            budget = budget.saturating_mul(GROWTH);
        }
    }

    /// Adds to the total, and says whether to go on.
    fn add(&self, solutions: u64) -> bool {
        let total = self.solutions.fetch_add(solutions, Relaxed) + solutions;
        if self.deadline.check().is_err() {
            self.timed_out.store(true, Relaxed);
        }
        total < self.limit && !self.timed_out.load(Relaxed)
    }
}

/// One engine's turn on a part. It finds again what earlier turns found, and that counts only once.
struct Turn<'a> {
    shared: &'a Shared,
    /// The solutions of this part that are in the shared total.
    counted: &'a mut u64,
    /// The solutions that this turn has reported.
    found: u64,
    solutions: Vec<Grid>,
}

impl Listener for Turn<'_> {
    fn solutions_wanted(&self) -> u64 {
        self.shared.solutions_wanted
    }

    fn solution(&mut self, _problem: usize, _earlier: u64, solution: Grid) {
        self.solutions.push(solution);
    }

    fn pulse(&mut self, new_solutions: u64) -> bool {
        self.found += new_solutions;
        let uncounted = self.found.saturating_sub(*self.counted);
        *self.counted += uncounted;
        self.shared.add(uncounted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generator::Generator;
    use crate::solver::{Engine, Solver};

    #[test]
    fn a_solution_that_two_turns_find_counts_once() {
        for made in Generator::new(1).puzzles().unwrap().take(20) {
            let mut givens = made.puzzle.givens().clone();
            made.puzzle.givens().filled().take(2).for_each(|(cell, _)| givens.set(cell, None));
            let shared = Shared {
                kernel: Kernel::Classic,
                limit: u64::MAX,
                deadline: Deadline::default(),
                first_budget: 3,
                solutions_wanted: u64::MAX,
                solutions: AtomicU64::new(0),
                timed_out: AtomicBool::new(false),
            };
            let solutions = shared.search(&(&givens).into());
            let expected =
                Solver::new().engine(Engine::Dfs).count(&givens.into(), u64::MAX).found();
            assert_eq!(
                (shared.solutions.into_inner(), solutions.len() as u64),
                (expected, expected)
            );
        }
    }
}
