//! One round of the search on one thread, which keeps the lanes supplied with branches.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use fearless_simd::{Level, prelude::*};

use super::board::{Failures, VariantBoard};
use super::guess::{FailureCounts, first_half};
use super::model::Model;
use super::sums::Sums;
use crate::grid::geometry::Position;
use crate::grid::{Digit, Grid, bits};
use crate::solver::fast::simd::level::dispatch;
use crate::solver::fast::simd::vector::Vector;
use crate::solver::types::guesses;
use crate::solver::types::halt::Deadline;

/// A part of the search that is still to be done.
#[derive(Clone)]
pub(super) struct SearchBranch {
    candidates: Box<[u16]>,
    origin: BranchOrigin,
    /// True for the untried half of a guess, and false for a search that was only interrupted.
    is_other_half: bool,
}

/// How a branch was reached, which decides how a dead end in it is counted.
#[derive(Clone, Copy)]
struct BranchOrigin {
    /// The cell of the last guess.
    cell: Position,
    /// The weight of a dead end in this branch. It shrinks with each guess.
    weight: f32,
}

impl BranchOrigin {
    fn after_guess(self, cell: Position) -> Self {
        Self { cell, weight: FailureCounts::weight_after_guess(self.weight) }
    }
}

const ROOT: BranchOrigin = BranchOrigin { cell: 0, weight: 1.0 };

impl SearchBranch {
    pub(super) fn root(candidates: &[u16]) -> Self {
        Self { candidates: candidates.into(), origin: ROOT, is_other_half: false }
    }

    pub(super) fn narrow(&mut self, candidates: &[u16]) {
        self.candidates.iter_mut().zip(candidates).for_each(|(own, allowed)| *own &= allowed);
    }

    /// The branches that a search has open once it has guessed every digit of `solution`.
    pub(super) fn leading_to(candidates: &[u16], solution: &Grid) -> Vec<Self> {
        let (mut path, mut branches) = (Self::root(candidates), Vec::new());
        for (cell, (_, digit)) in solution.filled().enumerate() {
            path.origin = path.origin.after_guess(cell as Position);
            let mut other = path.clone();
            path.candidates[cell] = 1 << digit.index();
            other.candidates[cell] &= !path.candidates[cell];
            branches.push(other);
        }
        branches.push(path);
        branches
    }
}

/// The settings and limits of one round.
#[derive(Clone, Copy)]
pub(super) struct RoundRequest {
    pub(super) level: Level,
    /// The most lanes to use.
    pub(super) max_lanes: usize,
    pub(super) sweeps: u64,
    /// The round ends once it has found this many solutions.
    pub(super) limit: u64,
    /// How many of the solutions to keep.
    pub(super) wanted: u64,
    pub(super) deadline: Deadline,
    pub(super) threads: NonZeroUsize,
    /// If this is false, the round ends where it would have to guess.
    pub(super) may_guess: bool,
}

/// What a round found, and what it left to do.
#[derive(Default)]
pub(super) struct RoundResult {
    /// How many solutions were found, including those that were not kept.
    pub(super) solutions: u64,
    pub(super) kept: Vec<Grid>,
    /// The branches that are still to be searched.
    pub(super) open: Vec<SearchBranch>,
}

impl RoundResult {
    pub(super) fn merge(mut self, mut other: Self) -> Self {
        self.kept.append(&mut other.kept);
        self.open.append(&mut other.open);
        Self { solutions: self.solutions + other.solutions, ..self }
    }
}

/// Searches the `open` branches for one round.
pub(super) fn run(
    model: &Model,
    open: Vec<SearchBranch>,
    failure_counts: &mut FailureCounts,
    request: RoundRequest,
) -> RoundResult {
    dispatch!(request.level, [as_avx512, as_avx2, as_sse4_2], simd => {
        let padded_length = model.start.len().next_power_of_two();
        let mut vectors = vec![splat_zero(simd); padded_length + model.start.len()];
        let (cells, scratch) = vectors.split_at_mut(padded_length);
        let failures = &mut Failures::default();
        let board = VariantBoard::new(simd, model, cells, failures);
        Lanes::new(board, model, open, request.max_lanes).run(failure_counts, request, scratch)
    })
}

#[inline(always)]
fn splat_zero<S: Simd>(simd: S) -> Vector<S> {
    Vector::<S>::splat(simd, 0)
}

/// Sweeps until a search would make its first guess. Returns `None` if that shows that there is no
/// solution.
pub(super) fn propagate(
    model: &Model,
    candidates: &[u16],
    request: RoundRequest,
) -> Option<Box<[u16]>> {
    let request =
        RoundRequest { sweeps: u64::MAX, limit: 1, wanted: 1, may_guess: false, ..request };
    let mut round =
        run(model, vec![SearchBranch::root(candidates)], &mut FailureCounts::new(model), request);
    let solved =
        round.kept.pop().map(|grid| grid.filled().map(|(_, digit)| 1 << digit.index()).collect());
    solved.or(round.open.pop().map(|branch| branch.candidates))
}

/// The state of the lanes during a round.
struct Lanes<'a, S: Simd> {
    model: &'a Model,
    board: VariantBoard<'a, S>,
    /// A bit for each lane that has a branch.
    busy: u64,
    origins: Vec<BranchOrigin>,
    /// The untried halves of each lane's guesses, the oldest first.
    stacks: Vec<VecDeque<SearchBranch>>,
    /// The number of branches on all the stacks.
    waiting: usize,
}

impl<'a, S: Simd> Lanes<'a, S> {
    #[inline(always)]
    fn new(
        board: VariantBoard<'a, S>,
        model: &'a Model,
        mut open: Vec<SearchBranch>,
        max_lanes: usize,
    ) -> Self {
        let (lanes, waiting) = (max_lanes.min(Vector::<S>::LEN), open.len());
        let mut stacks: Vec<_> = (0..lanes).map(|_| VecDeque::new()).collect();
        open.sort_by(|a, b| b.origin.weight.total_cmp(&a.origin.weight));
        for (lane, branch) in (0..lanes).cycle().zip(open) {
            stacks[lane].push_back(branch);
        }
        Self { model, board, busy: 0, origins: vec![ROOT; lanes], stacks, waiting }
    }

    #[inline(always)]
    fn run(
        mut self,
        failure_counts: &mut FailureCounts,
        request: RoundRequest,
        scratch: &mut [Vector<S>],
    ) -> RoundResult {
        let mut sums = Sums::new(self.board.simd, self.model);
        let mut round = RoundResult::default();
        for _ in 0..request.sweeps {
            self.fill_idle_lanes();
            if self.busy == 0
                || round.solutions >= request.limit
                || request.deadline.check().is_err()
            {
                break;
            }
            let result = self.board.sweep(self.model, self.busy, &mut sums, scratch);
            for lane in bits(result.solved) {
                if round.solutions < request.wanted {
                    round.kept.push(self.solution(lane));
                }
                round.solutions += 1;
            }
            self.record_failures(result.dead, failure_counts);
            self.busy &= !(result.dead | result.solved);
            if result.stalled != 0 && !request.may_guess {
                break;
            } else if result.stalled != 0 {
                let cells = failure_counts.choose(&self.board.reborrow(), self.model, scratch);
                self.guess(result.stalled, cells, scratch);
            }
        }
        round.open.extend(bits(self.busy).map(|lane| self.branch(lane)));
        round.open.extend(self.stacks.into_iter().flatten());
        round
    }

    /// Gives each idle lane the newest branch on its own stack, or else the oldest of another lane.
    fn fill_idle_lanes(&mut self) {
        for lane in bits(self.idle()).take(self.waiting) {
            let Some(branch) = self.stacks[lane].pop_back().or_else(|| self.take_oldest()) else {
                return;
            };
            for (cell, &digits) in self.board.cells_mut().iter_mut().zip(&branch.candidates) {
                cell[lane] = digits;
            }
            self.waiting -= 1;
            self.start(lane, branch.origin, branch.is_other_half);
        }
    }

    /// Takes the branch that is nearest the root, from the bottom of any stack.
    fn take_oldest(&mut self) -> Option<SearchBranch> {
        let stacks = self.stacks.iter_mut().filter(|stack| !stack.is_empty());
        stacks.max_by(|a, b| a[0].origin.weight.total_cmp(&b[0].origin.weight))?.pop_front()
    }

    /// Splits the candidates of each stalled lane's chosen cell in two. The lane tries one half. The
    /// other goes straight to an idle lane if no branch is waiting for one, and otherwise on the stack.
    #[inline(always)]
    fn guess(&mut self, stalled: u64, cells: Vector<S>, rare: &[Vector<S>]) {
        guesses::record_made(stalled.count_ones().into());
        let idle = if self.waiting == 0 { self.idle() } else { 0 };
        if idle != 0 {
            let mut sources = Vector::<S>::from_fn(self.board.simd, |lane| lane as u16);
            bits(stalled).zip(bits(idle)).for_each(|(lane, other)| sources[other] = lane as u16);
            self.board.copy_lanes(sources);
        }
        let mut idle = bits(idle);
        for lane in bits(stalled) {
            let cell = cells[lane] as Position;
            let first = first_half(
                self.board[cell][lane],
                rare[usize::from(cell)][lane],
                self.model.size(),
            );
            self.origins[lane] = self.origins[lane].after_guess(cell);
            if let Some(other) = idle.next() {
                self.board[cell][other] ^= first;
                self.start(other, self.origins[lane], true);
            } else {
                self.push_other_half(lane, cell, first);
            }
            self.board[cell][lane] = first;
        }
    }

    fn push_other_half(&mut self, lane: usize, cell: Position, first: u16) {
        let mut other = SearchBranch { is_other_half: true, ..self.branch(lane) };
        other.candidates[usize::from(cell)] ^= first;
        self.stacks[lane].push_back(other);
        self.waiting += 1;
    }

    /// Makes a lane busy with the branch that has been put in it.
    fn start(&mut self, lane: usize, origin: BranchOrigin, is_other_half: bool) {
        guesses::record_taken_back(is_other_half.into());
        self.origins[lane] = origin;
        self.busy |= 1 << lane;
    }

    fn idle(&self) -> u64 {
        !self.busy & ((1 << self.stacks.len()) - 1)
    }

    /// Adds the dead ends of the last sweep to the failure counts.
    fn record_failures(&self, dead: u64, failure_counts: &mut FailureCounts) {
        for BranchOrigin { cell, weight } in bits(dead).map(|lane| self.origins[lane]) {
            failure_counts.record_failed_guess(cell, weight);
        }
        for (cells, lanes) in self.board.failures.iter() {
            failure_counts.record_failed_constraint(
                cells,
                bits(lanes).map(|lane| self.origins[lane].weight).sum(),
            );
        }
    }

    /// A copy of the lane's current state.
    fn branch(&self, lane: usize) -> SearchBranch {
        let candidates = self.board.cells().iter().map(|cell| cell[lane]).collect();
        SearchBranch { candidates, origin: self.origins[lane], is_other_half: false }
    }

    fn solution(&self, lane: usize) -> Grid {
        let digit =
            |cell: &Vector<S>| Some(Digit::from_index(cell[lane].trailing_zeros() as usize));
        Grid::from_cells(self.model.shape, self.board.cells().iter().map(digit))
    }
}
