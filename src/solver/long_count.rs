//! Counting the many solutions of one puzzle in the lanes, on several threads and against the clock.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::auto;
use super::general;
use super::halt::Deadline;
use super::lanes::{self, Order};
use super::problem::{Listener, Problem, Tally};
use crate::grid::Candidates;

/// Enough that no thread is left with a large part when the others are done.
const PARTS_PER_THREAD: usize = 32;

pub(super) fn count(
    candidates: Candidates,
    limit: u64,
    threads: usize,
    deadline: Deadline,
) -> Tally {
    let parts =
        split(candidates, if threads > 1 { threads.saturating_mul(PARTS_PER_THREAD) } else { 1 });
    let count = SharedCount {
        parts,
        next_part: AtomicUsize::new(0),
        solutions: AtomicU64::new(0),
        timed_out: AtomicBool::new(false),
        limit,
        deadline,
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(count.parts.len()) {
            // A helper that the system refuses is not missed: the others take its parts.
            let _ = thread::Builder::new().spawn_scoped(scope, || count.work());
        }
        count.work();
    });
    let solutions = count.solutions.into_inner().min(limit);
    Tally { solutions, finished: solutions == limit || !count.timed_out.into_inner() }
}

/// Divides the solutions among at least `wanted` parts, if there are that many.
fn split(candidates: Candidates, wanted: usize) -> Vec<Candidates> {
    let mut open: VecDeque<_> = general::propagate(candidates).into_iter().collect();
    let mut solved = Vec::new();
    while open.len() + solved.len() < wanted
        && let Some(part) = open.pop_front()
    {
        let open_cells = part.shape().cells().filter(|&cell| part[cell].has_several());
        match open_cells.min_by_key(|&cell| part[cell].len()) {
            Some(cell) => open.extend(
                part[cell]
                    .iter()
                    .filter_map(|digit| general::propagate(part.narrowed(cell, digit))),
            ),
            None => solved.push(part),
        }
    }
    open.into_iter().chain(solved).collect()
}

struct SharedCount {
    parts: Vec<Candidates>,
    next_part: AtomicUsize,
    solutions: AtomicU64,
    timed_out: AtomicBool,
    limit: u64,
    deadline: Deadline,
}

impl SharedCount {
    fn work(&self) {
        while let Some(part) = self.parts.get(self.next_part.fetch_add(1, Relaxed))
            && self.add(0)
        {
            let problem = Problem::from(part);
            let mut reporter = Reporter { count: self, reported: 0 };
            let mut tally =
                lanes::search(part.shape(), &[problem], self.limit, Order::Quickest, &mut reporter)
                    [0];
            if !tally.finished && self.add(0) {
                // The lanes gave up, and the general engine starts the part afresh.
                tally = auto::search_generally(&problem, 0, self.limit, self.deadline, &mut ());
                self.timed_out.fetch_or(!tally.finished, Relaxed);
            }
            self.add(tally.solutions.saturating_sub(reporter.reported));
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

/// Passes one part's solutions to the shared total as they are found.
struct Reporter<'a> {
    count: &'a SharedCount,
    reported: u64,
}

impl Listener for Reporter<'_> {
    fn pulse(&mut self, new_solutions: u64) -> bool {
        self.reported += new_solutions;
        self.count.add(new_solutions)
    }
}
