//! Decides which lane works on what: it keeps each lane's stack, counts the solutions and shares
//! the work.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::guess::LaneGuesses;
use super::request::{LaneRequest, Order};
use super::transpose::{Snapshot, TransposeBuffer};
use crate::grid::{Shape, bits};
use crate::solver::fast::problem::Problem;
use crate::solver::fast::simd::vector::{BLOCK, Vector};
use crate::solver::types::guesses::Guesses;
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

const MAX_LANES: usize = 32;

/// The listener is asked whether to continue once in this many passes, which is every few dozen
/// microseconds.
const PASSES_PER_REPORT: u32 = 64;

/// A 9x9 counts as hard once it has taken this many guesses without a solution.
const MIN_HARD_GUESSES: u32 = 12;

/// A 9x9 with fewer givens than this, or with pencil marks, never counts as hard. Guesses on
/// arrangements would make its search longer.
const MIN_HARD_GIVENS: u8 = 20;

/// The branches that a lane has yet to try, with the most recent last.
///
/// Slots past `depth` stay allocated, so that a snapshot can be written directly into its slot.
#[derive(Default)]
struct BranchStack<const G: usize> {
    slots: Vec<Snapshot<G>>,
    depth: usize,
}

impl<const G: usize> BranchStack<G> {
    /// Adds a slot to the stack, and returns it for the caller to fill.
    #[inline(always)]
    fn push(&mut self) -> &mut Snapshot<G> {
        if self.depth == self.slots.len() {
            self.grow();
        }
        self.depth += 1;
        &mut self.slots[self.depth - 1]
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.resize(2 * self.depth + 4, [[0; BLOCK]; G]);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<&Snapshot<G>> {
        self.depth = self.depth.checked_sub(1)?;
        self.slots.get(self.depth)
    }

    /// Takes the branch nearest the root, which is likely to be the largest.
    #[inline(always)]
    fn take_oldest(&mut self) -> Option<&Snapshot<G>> {
        self.slots[..self.depth].rotate_left(self.depth.min(1));
        self.pop()
    }
}

/// The state of a batch's search, other than the candidates in the lanes.
pub(super) struct Scheduler<'a, S, const B: usize, const G: usize> {
    problems: &'a [Problem<'a>],
    /// The tally of a problem that has been started counts as finished, unless it is abandoned.
    tallies: &'a mut [Tally],
    guesses_since_solution: Vec<u32>,
    /// How many problems have been put in a lane or skipped.
    started: usize,
    pub(super) request: LaneRequest,
    listener: &'a mut dyn Listener,
    solutions_wanted: u64,
    /// A bit for each lane that has work.
    busy: u64,
    /// A bit for each lane whose problem has turned out to be hard.
    hard: u64,
    /// Whether two lanes may be working on one problem.
    is_sharing: bool,
    /// The index of the problem that each lane works on.
    problem_of_lane: [usize; MAX_LANES],
    stacks: [BranchStack<G>; MAX_LANES],
    /// How many times the scheduler has run, between rounds of deduction.
    passes: u32,
    solutions_since_report: u64,
    guesses: u64,
    /// The guesses that had not been taken back when their problem was finished.
    remaining_guesses: usize,
    width: PhantomData<S>,
}

impl<'a, S: Simd, const B: usize, const G: usize> Scheduler<'a, S, B, G> {
    const SHAPE: Shape = Shape::square(B);
    const ALL_LANES: u64 = (1 << Vector::<S>::LEN) - 1;

    #[inline(always)]
    pub(super) fn new(
        problems: &'a [Problem<'a>],
        tallies: &'a mut [Tally],
        request: LaneRequest,
        listener: &'a mut dyn Listener,
    ) -> Self {
        const { assert!(Vector::<S>::LEN <= MAX_LANES) };
        Self {
            problems,
            tallies,
            guesses_since_solution: vec![0; problems.len()],
            started: 0,
            request,
            solutions_wanted: listener.solutions_wanted(),
            listener,
            busy: 0,
            hard: 0,
            is_sharing: false,
            problem_of_lane: [0; MAX_LANES],
            stacks: Default::default(),
            passes: 0,
            solutions_since_report: 0,
            guesses: 0,
            remaining_guesses: 0,
            width: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn busy(&self) -> u64 {
        self.busy
    }

    /// Whether most of the busy lanes have a hard problem.
    #[inline(always)]
    pub(super) fn are_most_hard(&self) -> bool {
        2 * (self.hard & self.busy).count_ones() > self.busy.count_ones()
    }

    /// The lanes in `mask`. The `%` changes no value, but lets the compiler drop bounds checks.
    #[inline(always)]
    fn lanes(mask: u64) -> impl Iterator<Item = usize> {
        bits(mask).map(|lane| lane % Vector::<S>::LEN)
    }

    /// Gives every idle lane something to do, and returns whether any work is left.
    #[inline(always)]
    pub(super) fn fill_idle_lanes(&mut self, buffer: &mut TransposeBuffer<S, G>) -> bool {
        self.passes = self.passes.wrapping_add(1);
        if self.passes.is_multiple_of(PASSES_PER_REPORT)
            && !self.listener.report_progress(std::mem::take(&mut self.solutions_since_report))
        {
            self.abandon_all();
        }
        for lane in Self::lanes(Self::ALL_LANES & !self.busy) {
            let Some(problem) = self.next_problem() else {
                self.share_branches(buffer);
                break;
            };
            buffer.load(lane, problem);
            self.problem_of_lane[lane] = self.started;
            self.started += 1;
            self.busy |= 1 << lane;
            self.hard &= !(1 << lane);
        }
        self.busy != 0
    }

    /// The next problem to start. Problems that the request does not cover are skipped.
    #[inline(always)]
    fn next_problem(&mut self) -> Option<&'a Problem<'a>> {
        loop {
            let problem = self.problems.get(self.started)?;
            let tally = &mut self.tallies[self.started];
            if self.request.takes(problem, tally) {
                *tally = self.request.tally(0, true);
                return Some(problem);
            }
            self.started += 1;
        }
    }

    /// Lets idle lanes take branches from busy ones. This keeps the lanes full for a single puzzle,
    /// and at the end of a batch.
    #[inline(always)]
    fn share_branches(&mut self, buffer: &mut TransposeBuffer<S, G>) {
        // Branches that are searched side by side would not find their solutions in order.
        if self.request.order == Order::Reading {
            return;
        }
        self.is_sharing = true;
        let mut donors = Self::lanes(self.busy);
        for lane in Self::lanes(Self::ALL_LANES & !self.busy) {
            let Some(donor) = donors.find(|&donor| self.stacks[donor].depth > 0) else { return };
            if let Some(snapshot) = self.stacks[donor].take_oldest() {
                buffer.restore(lane, snapshot);
                self.problem_of_lane[lane] = self.problem_of_lane[donor];
                self.busy |= 1 << lane;
            }
        }
    }

    /// Makes each stalled lane try its guess, and pushes the alternative on the lane's stack.
    #[inline(always)]
    pub(super) fn branch(
        &mut self,
        buffer: &mut TransposeBuffer<S, G>,
        stalled: u64,
        guesses: &LaneGuesses<S>,
    ) {
        let budget = self.request.budget;
        let (mut over_budget, mut slow) = (0, 0);
        self.guesses += u64::from(stalled.count_ones());
        for lane in Self::lanes(stalled) {
            guesses.make(lane, buffer, self.stacks[lane].push());
            let problem_index = self.problem_of_lane[lane];
            let count = &mut self.guesses_since_solution[problem_index];
            *count = count.saturating_add(1);
            over_budget |= u64::from(*count > budget) << lane;
            slow |= u64::from(*count >= MIN_HARD_GUESSES) << lane;
        }
        for lane in Self::lanes(slow & !self.hard) {
            self.hard |= u64::from(may_be_hard(&self.problems[self.problem_of_lane[lane]])) << lane;
        }
        for lane in Self::lanes(over_budget) {
            self.tallies[self.problem_of_lane[lane]].finished = false;
            self.stop_problem_of(lane);
        }
    }

    /// Counts the solution in each solved lane.
    #[inline(always)]
    pub(super) fn record_solutions(&mut self, buffer: &TransposeBuffer<S, G>, solved: u64) {
        for lane in Self::lanes(solved & self.busy) {
            // An earlier lane of this loop may have finished the same problem.
            if self.busy >> lane & 1 == 0 {
                continue;
            }
            let problem_index = self.problem_of_lane[lane];
            let tally = &mut self.tallies[problem_index];
            if tally.solutions < self.solutions_wanted {
                self.listener.solution(
                    problem_index,
                    tally.solutions,
                    buffer.solution(lane, Self::SHAPE),
                );
            }
            tally.solutions += 1;
            self.guesses_since_solution[problem_index] = 0;
            self.solutions_since_report += 1;
            if tally.solutions >= self.request.limit {
                self.stop_problem_of(lane);
            }
        }
    }

    /// Moves each lane that is at the end of a branch to its next branch, if it has one.
    #[inline(always)]
    pub(super) fn backtrack(&mut self, buffer: &mut TransposeBuffer<S, G>, ended: u64) {
        for lane in Self::lanes(ended & self.busy) {
            match self.stacks[lane].pop() {
                Some(snapshot) => buffer.restore(lane, snapshot),
                None => self.busy &= !(1 << lane),
            }
        }
    }

    /// Frees `lane` and every other lane that works on the same problem.
    #[inline(always)]
    fn stop_problem_of(&mut self, lane: usize) {
        let sharers = if self.is_sharing { self.busy } else { 1 << lane };
        for other in Self::lanes(sharers) {
            if self.problem_of_lane[other] == self.problem_of_lane[lane] {
                self.remaining_guesses += std::mem::take(&mut self.stacks[other].depth);
                self.busy &= !(1 << other);
            }
        }
    }

    /// Abandons every problem that is in a lane or has not been started.
    #[cold]
    fn abandon_all(&mut self) {
        for lane in Self::lanes(self.busy) {
            self.tallies[self.problem_of_lane[lane]].finished = false;
        }
        (self.busy, self.started) = (0, self.problems.len());
    }

    /// Adds the guesses of the search to the thread's total.
    pub(super) fn record_guesses(self) {
        let remaining_guesses =
            self.remaining_guesses + self.stacks.iter().map(|stack| stack.depth).sum::<usize>();
        Guesses { made: self.guesses, taken_back: self.guesses - remaining_guesses as u64 }
            .record();
    }
}

fn may_be_hard(problem: &Problem) -> bool {
    problem.classic_givens().is_some_and(|givens| {
        givens.iter().map(|&value| u8::from(value != 0)).sum::<u8>() >= MIN_HARD_GIVENS
    })
}
