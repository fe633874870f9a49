//! One round of the search on one thread: it keeps the lanes busy with branches.

use std::collections::VecDeque;

use fearless_simd::{Level, prelude::*};

use super::board::Board;
use super::cells::Position;
use super::guess::{Choices, Trouble, first_half};
use super::model::Model;
use super::sums::Sums;
use crate::grid::{Digit, Grid, bits};
use crate::solver::fast::simd::level::dispatch;
use crate::solver::fast::simd::vector::Vector;
use crate::solver::types::guesses;
use crate::solver::types::halt::Deadline;

/// A part of the search that is still to be done.
#[derive(Clone)]
pub(super) struct Branch {
    candidates: Box<[u16]>,
    origin: Origin,
    /// It is the untried half of a guess, and not a search that was set aside.
    is_other_half: bool,
}

#[derive(Clone, Copy)]
struct Origin {
    /// The cell of the last guess.
    cell: Position,
    /// What a dead end here counts for. It shrinks with each guess.
    weight: f64,
}

const ROOT: Origin = Origin { cell: 0, weight: 1.0 };

impl Branch {
    pub(super) fn root(model: &Model) -> Self {
        Self { candidates: model.start.as_slice().into(), origin: ROOT, is_other_half: false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) level: Level,
    /// The most lanes to use.
    pub(super) lanes: usize,
    pub(super) sweeps: u64,
    /// The solutions after which the round ends, and how many of them to keep.
    pub(super) limit: u64,
    pub(super) wanted: u64,
    pub(super) deadline: Deadline,
}

#[derive(Default)]
pub(super) struct Round {
    pub(super) solutions: u64,
    pub(super) kept: Vec<Grid>,
    pub(super) open: Vec<Branch>,
}

impl Round {
    pub(super) fn and(mut self, mut other: Self) -> Self {
        self.kept.append(&mut other.kept);
        self.open.append(&mut other.open);
        Self { solutions: self.solutions + other.solutions, ..self }
    }
}

pub(super) fn run(
    model: &Model,
    open: Vec<Branch>,
    trouble: &mut Trouble,
    request: Request,
) -> Round {
    dispatch!(request.level, [as_avx512, as_avx2, as_sse4_2], simd => {
        Lanes::new(simd, model, open, request.lanes).run(trouble, request)
    })
}

struct Lanes<'a, S: Simd> {
    model: &'a Model,
    board: Board<S>,
    busy: u64,
    origins: Vec<Origin>,
    /// The untried halves of each lane's guesses, the oldest first.
    stacks: Vec<VecDeque<Branch>>,
}

impl<'a, S: Simd> Lanes<'a, S> {
    #[inline(always)]
    fn new(simd: S, model: &'a Model, mut open: Vec<Branch>, most: usize) -> Self {
        let lanes = most.min(Vector::<S>::LEN);
        let mut stacks: Vec<_> = (0..lanes).map(|_| VecDeque::new()).collect();
        open.sort_by(|a, b| b.origin.weight.total_cmp(&a.origin.weight));
        (0..lanes).cycle().zip(open).for_each(|(lane, branch)| stacks[lane].push_back(branch));
        Self { model, board: Board::new(simd, model), busy: 0, origins: vec![ROOT; lanes], stacks }
    }

    #[inline(always)]
    fn run(mut self, trouble: &mut Trouble, request: Request) -> Round {
        let (mut sums, mut scratch) =
            (Sums::new(self.board.simd, self.model), self.board.cells.clone());
        let mut round = Round::default();
        for _ in 0..request.sweeps {
            self.fill_idle_lanes();
            if self.busy == 0
                || round.solutions >= request.limit
                || request.deadline.check().is_err()
            {
                break;
            }
            let verdict = self.board.sweep(self.model, self.busy, &mut sums, &mut scratch);
            for lane in bits(verdict.solved) {
                round.kept.extend((round.solutions < request.wanted).then(|| self.solution(lane)));
                round.solutions += 1;
            }
            self.blame(verdict.dead, trouble);
            self.busy &= !(verdict.dead | verdict.solved);
            if verdict.stalled != 0 {
                let Choices { cells, rare } = trouble.choose(&self.board, self.model, &mut scratch);
                for lane in bits(verdict.stalled) {
                    self.guess(lane, cells[lane] as Position, rare[lane]);
                }
            }
        }
        round.open.extend(bits(self.busy).map(|lane| self.branch(lane)));
        round.open.extend(self.stacks.into_iter().flatten());
        round
    }

    /// A lane backtracks if it can, and else takes the oldest branch of any other.
    fn fill_idle_lanes(&mut self) {
        for lane in bits(!self.busy & ((1 << self.stacks.len()) - 1)) {
            let Some(branch) = self.stacks[lane].pop_back().or_else(|| self.take_oldest()) else {
                return;
            };
            for (cell, &digits) in self.board.cells.iter_mut().zip(&branch.candidates) {
                cell[lane] = digits;
            }
            guesses::taken_back(branch.is_other_half.into());
            self.origins[lane] = branch.origin;
            self.busy |= 1 << lane;
        }
    }

    fn take_oldest(&mut self) -> Option<Branch> {
        let stacks = self.stacks.iter_mut().filter(|stack| !stack.is_empty());
        stacks.max_by(|a, b| a[0].origin.weight.total_cmp(&b[0].origin.weight))?.pop_front()
    }

    fn guess(&mut self, lane: usize, cell: Position, rare: u16) {
        self.origins[lane] = Origin { cell, weight: Trouble::deeper(self.origins[lane].weight) };
        guesses::made(1);
        let mut other = Branch { is_other_half: true, ..self.branch(lane) };
        let first = first_half(self.board[cell][lane], rare, self.model.size());
        other.candidates[usize::from(cell)] ^= first;
        self.board[cell][lane] = first;
        self.stacks[lane].push_back(other);
    }

    fn blame(&self, dead: u64, trouble: &mut Trouble) {
        for Origin { cell, weight } in bits(dead).map(|lane| self.origins[lane]) {
            trouble.blame_guess(cell, weight);
        }
        for &(cells, lanes) in &self.board.failures {
            trouble.blame_mechanism(cells, bits(lanes).map(|lane| self.origins[lane].weight).sum());
        }
    }

    fn branch(&self, lane: usize) -> Branch {
        let candidates = self.board.cells.iter().map(|cell| cell[lane]).collect();
        Branch { candidates, origin: self.origins[lane], is_other_half: false }
    }

    fn solution(&self, lane: usize) -> Grid {
        let digit =
            |cell: &Vector<S>| Some(Digit::from_index(cell[lane].trailing_zeros() as usize));
        Grid::from_cells(self.model.shape, self.board.cells.iter().map(digit))
    }
}
