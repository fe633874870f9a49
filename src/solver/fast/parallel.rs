//! A long search in the lanes: one problem, split into parts that threads share.
//!
//! On each part, the lanes and the any-size engine take turns. Their budgets grow until one of them
//! finishes the part.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::effort::Effort;
use super::lanes::request::{Kernel, LaneRequest, Order};
use super::problem::Problem;
use super::workers::Workers;
use super::{any_size, lanes};
use crate::grid::{Candidates, Grid};
use crate::solver::types::halt::Deadline;
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

/// Enough parts that no thread is left with a large one when the other threads are done.
const PARTS_PER_THREAD: usize = 16;

/// The guesses allowed in the lanes' first turn.
const FIRST_BUDGET: u32 = 1 << 16;
/// Each turn has this many times the budget of the one before.
const BUDGET_GROWTH: u32 = 8;

/// In its turn the any-size engine gets one conflict for this many guesses of the lanes. A conflict
/// takes about as long as a hundred guesses, so the lanes get most of the time.
const GUESSES_PER_CONFLICT: u32 = 256;

/// Counts the solutions of one problem, up to `limit`, on as many threads as `effort` allows.
pub(super) fn search(
    problem: &Problem,
    kernel: Kernel,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    let workers = Workers::new(effort.threads);
    let parts = split(
        problem.candidates().into_owned(),
        workers.available().saturating_mul(PARTS_PER_THREAD),
    );
    let shared = SharedSearch {
        kernel,
        limit,
        deadline: effort.deadline,
        first_budget: FIRST_BUDGET,
        solutions_wanted: listener.solutions_wanted(),
        solutions: AtomicU64::new(0),
        timed_out: AtomicBool::new(false),
    };
    let found = workers.run_jobs(parts.len(), |index| shared.search(&(&parts[index]).into()));
    for (earlier, solution) in
        (0..limit.min(shared.solutions_wanted)).zip(found.into_iter().flatten())
    {
        listener.solution(0, earlier, solution);
    }
    let solutions = shared.solutions.into_inner().min(limit);
    Tally::new(solutions, solutions == limit || !shared.timed_out.into_inner())
}

/// Splits a problem into at least `wanted` parts, if possible. Each solution is in exactly one
/// part.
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

/// The settings and the running totals that all the threads of one search share.
struct SharedSearch {
    kernel: Kernel,
    limit: u64,
    deadline: Deadline,
    first_budget: u32,
    solutions_wanted: u64,
    solutions: AtomicU64,
    timed_out: AtomicBool,
}

impl SharedSearch {
    /// Counts the solutions of a part, and returns those that are wanted.
    fn search(&self, part: &Problem) -> Vec<Grid> {
        let Self { kernel, limit, deadline, .. } = *self;
        let mut counted = 0;
        let mut solutions = Vec::new();
        // Runs one turn, and returns true if no further turn is needed.
        let mut take_turn = |search: &dyn Fn(&mut Turn) -> Tally| {
            if !self.add_solutions(0) {
                return true;
            }
            let mut turn =
                Turn { shared: self, counted: &mut counted, found: 0, solutions: Vec::new() };
            let tally = search(&mut turn);
            turn.report_progress(tally.solutions - turn.found);
            if turn.solutions.len() >= solutions.len() {
                solutions = turn.solutions;
            }
            tally.finished
        };
        let mut budget = self.first_budget;
        loop {
            let request = LaneRequest { kernel, order: Order::Quickest, limit, budget };
            let conflicts = (budget / GUESSES_PER_CONFLICT).into();
            let effort = Effort { conflicts, ..Effort::until(deadline) };
            if take_turn(&|turn| lanes::search_one(part, request, turn))
                || take_turn(&|turn| any_size::tally(part, limit, effort, turn))
            {
                return solutions;
            }
            budget = budget.saturating_mul(BUDGET_GROWTH);
        }
    }

    /// Adds to the total of solutions, and returns whether the search should continue.
    fn add_solutions(&self, solutions: u64) -> bool {
        let total = self.solutions.fetch_add(solutions, Relaxed) + solutions;
        if self.deadline.check().is_err() {
            self.timed_out.store(true, Relaxed);
        }
        total < self.limit && !self.timed_out.load(Relaxed)
    }
}

/// The listener for one engine's turn on a part. A turn finds the solutions of earlier turns again,
/// and those must not be counted twice.
struct Turn<'a> {
    shared: &'a SharedSearch,
    /// How many solutions of this part are already in the shared total.
    counted: &'a mut u64,
    /// How many solutions this turn has reported.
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

    fn report_progress(&mut self, new_solutions: u64) -> bool {
        self.found += new_solutions;
        let uncounted = self.found.saturating_sub(*self.counted);
        *self.counted += uncounted;
        self.shared.add_solutions(uncounted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generator::Generator;
    use crate::solver::{Engine, Solver};

    #[test]
    fn a_solution_that_two_turns_find_counts_once() {
        for generated in Generator::new(1).puzzles().unwrap().take(20) {
            let mut givens = generated.puzzle.givens().clone();
            for (cell, _) in generated.puzzle.givens().filled().take(2) {
                givens.set(cell, None);
            }
            let shared = SharedSearch {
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
