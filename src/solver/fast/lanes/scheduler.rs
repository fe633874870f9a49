//! Which lane works on what: the stacks, the counts and the sharing of work.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::request::{Order, Request, kernel_for};
use super::transpose::{Dock, Snapshot};
use crate::grid::{Shape, bits};
use crate::solver::fast::problem::Problem;
use crate::solver::fast::simd::vector::{BLOCK, Vector};
use crate::solver::types::guesses::Guesses;
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

const MAX_LANES: usize = 32;

/// How often the listener is asked whether to go on: every few dozen microseconds.
const VISITS_PER_PULSE: u32 = 64;

/// The branches that a lane has yet to try, the nearest last.
///
/// Slots past `depth` are kept, so that a snapshot is written once, straight into its place.
#[derive(Default)]
struct Stack<const G: usize> {
    slots: Vec<Snapshot<G>>,
    depth: usize,
}

impl<const G: usize> Stack<G> {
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

#[derive(Clone, Copy, Default)]
struct Progress {
    solutions: u64,
    guesses_since_solution: u32,
    abandoned: bool,
}

pub(super) struct Scheduler<'a, S, const B: usize, const G: usize> {
    problems: &'a [Problem<'a>],
    progress: Vec<Progress>,
    /// How many problems have been put in a lane.
    started: usize,
    pub(super) request: Request,
    listener: &'a mut dyn Listener,
    solutions_wanted: u64,
    /// A bit for each lane that has work.
    busy: u64,
    /// Whether two lanes may be working on one problem.
    sharing: bool,
    /// The problem that each lane works on.
    owners: [usize; MAX_LANES],
    stacks: [Stack<G>; MAX_LANES],
    /// How often the scheduler has had its turn, between rounds of deduction.
    visits: u32,
    solutions_since_pulse: u64,
    guesses: u64,
    /// The guesses that still stood when their problem was finished.
    standing: usize,
    width: PhantomData<S>,
}

impl<'a, S: Simd, const B: usize, const G: usize> Scheduler<'a, S, B, G> {
    const SHAPE: Shape = Shape::square(B);
    const ALL_LANES: u64 = (1 << Vector::<S>::LEN) - 1;

    #[inline(always)]
    pub(super) fn new(
        problems: &'a [Problem<'a>],
        request: Request,
        listener: &'a mut dyn Listener,
    ) -> Self {
        const { assert!(Vector::<S>::LEN <= MAX_LANES) };
        Self {
            problems,
            progress: vec![Progress::default(); problems.len()],
            started: 0,
            request,
            solutions_wanted: listener.solutions_wanted(),
            listener,
            busy: 0,
            sharing: false,
            owners: [0; MAX_LANES],
            stacks: Default::default(),
            visits: 0,
            solutions_since_pulse: 0,
            guesses: 0,
            standing: 0,
            width: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn busy(&self) -> u64 {
        self.busy
    }

    /// The lanes in `mask`. The remainder changes nothing, but lets the compiler drop bounds checks.
    #[inline(always)]
    fn lanes(mask: u64) -> impl Iterator<Item = usize> {
        bits(mask).map(|lane| lane % Vector::<S>::LEN)
    }

    /// Gives every idle lane something to do, and says whether any work is left.
    #[inline(always)]
    pub(super) fn fill_idle_lanes(&mut self, dock: &mut Dock<S, G>) -> bool {
        self.visits = self.visits.wrapping_add(1);
        if self.visits.is_multiple_of(VISITS_PER_PULSE)
            && !self.listener.pulse(std::mem::take(&mut self.solutions_since_pulse))
        {
            self.abandon_all();
        }
        for lane in Self::lanes(Self::ALL_LANES & !self.busy) {
            let Some(problem) = self.next_problem() else {
                self.share_branches(dock);
                break;
            };
            dock.load(lane, problem);
            self.owners[lane] = self.started;
            self.started += 1;
            self.busy |= 1 << lane;
        }
        self.busy != 0
    }

    /// The problem at `started`, after passing over those that are not for this kernel.
    #[inline(always)]
    fn next_problem(&mut self) -> Option<&'a Problem<'a>> {
        loop {
            let problem = self.problems.get(self.started)?;
            if kernel_for(problem) == Some(self.request.kernel) {
                return Some(problem);
            }
            self.progress[self.started].abandoned = true;
            self.started += 1;
        }
    }

    /// Lets idle lanes take branches from busy ones, for a lone puzzle and the end of a batch.
    #[inline(always)]
    fn share_branches(&mut self, dock: &mut Dock<S, G>) {
        // Branches that are searched side by side would not find their solutions in order.
        if self.request.order == Order::Reading {
            return;
        }
        self.sharing = true;
        let mut donors = Self::lanes(self.busy);
        for lane in Self::lanes(Self::ALL_LANES & !self.busy) {
            let Some(donor) = donors.find(|&donor| self.stacks[donor].depth > 0) else { return };
            if let Some(snapshot) = self.stacks[donor].take_oldest() {
                dock.restore(lane, snapshot);
                self.owners[lane] = self.owners[donor];
                self.busy |= 1 << lane;
            }
        }
    }

    /// Makes each stalled lane try the lowest digit of its chosen cell, and stack the others.
    #[inline(always)]
    pub(super) fn branch(&mut self, dock: &mut Dock<S, G>, stalled: u64, choices: Vector<S>) {
        let budget = self.request.budget;
        let mut over_budget = 0;
        self.guesses += u64::from(stalled.count_ones());
        for lane in Self::lanes(stalled) {
            let position = usize::from(choices[lane]);
            let other = self.stacks[lane].push();
            dock.save(lane, other);
            let cell = dock.cell_mut(lane, position);
            let rest = *cell & cell.wrapping_sub(1);
            other.as_flattened_mut()[position] = rest;
            *cell ^= rest;

            let progress = &mut self.progress[self.owners[lane]];
            progress.guesses_since_solution = progress.guesses_since_solution.saturating_add(1);
            over_budget |= u64::from(progress.guesses_since_solution > budget) << lane;
        }
        for lane in Self::lanes(over_budget) {
            self.progress[self.owners[lane]].abandoned = true;
            self.stop_problem_of(lane);
        }
    }

    /// Counts the solution in each solved lane.
    #[inline(always)]
    pub(super) fn record(&mut self, dock: &Dock<S, G>, solved: u64) {
        for lane in Self::lanes(solved & self.busy) {
            // An earlier lane of this loop may have finished the same problem.
            if self.busy >> lane & 1 == 0 {
                continue;
            }
            let owner = self.owners[lane];
            let progress = &mut self.progress[owner];
            if progress.solutions < self.solutions_wanted {
                self.listener.solution(owner, progress.solutions, dock.solution(lane, Self::SHAPE));
            }
            progress.solutions += 1;
            progress.guesses_since_solution = 0;
            self.solutions_since_pulse += 1;
            if progress.solutions >= self.request.limit {
                self.stop_problem_of(lane);
            }
        }
    }

    /// Moves each lane that is at the end of a branch to its next branch, if it has one.
    #[inline(always)]
    pub(super) fn backtrack(&mut self, dock: &mut Dock<S, G>, ended: u64) {
        for lane in Self::lanes(ended & self.busy) {
            match self.stacks[lane].pop() {
                Some(snapshot) => dock.restore(lane, snapshot),
                None => self.busy &= !(1 << lane),
            }
        }
    }

    /// Frees `lane` and every other lane that works on the same problem.
    #[inline(always)]
    fn stop_problem_of(&mut self, lane: usize) {
        let sharers = if self.sharing { self.busy } else { 1 << lane };
        for other in Self::lanes(sharers) {
            if self.owners[other] == self.owners[lane] {
                self.standing += std::mem::take(&mut self.stacks[other].depth);
                self.busy &= !(1 << other);
            }
        }
    }

    #[cold]
    fn abandon_all(&mut self) {
        for owner in Self::lanes(self.busy)
            .map(|lane| self.owners[lane])
            .chain(self.started..self.problems.len())
        {
            self.progress[owner].abandoned = true;
        }
        (self.busy, self.started) = (0, self.problems.len());
    }

    pub(super) fn into_tallies(self) -> Vec<Tally> {
        let standing = self.standing + self.stacks.iter().map(|stack| stack.depth).sum::<usize>();
        Guesses { made: self.guesses, taken_back: self.guesses - standing as u64 }.count();
        let tally = |progress: Progress| Tally {
            solutions: progress.solutions,
            finished: !progress.abandoned,
        };
        self.progress.into_iter().map(tally).collect()
    }
}
