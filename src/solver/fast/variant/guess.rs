//! Where to guess, and what: in a cell that has few candidates and has been in many dead ends.

use fearless_simd::prelude::*;

use super::board::{Board, look_up};
use super::cells::{CellSet, Position};
use super::model::Model;
use crate::solver::fast::simd::vector::Vector;

/// A dead end counts this much less for each guess above it: an early one saves more work.
const DISCOUNT: f64 = 0.75;

/// The cell of the last guess gets the blame for a dead end. Each cell of the mechanism that failed
/// gets this share of it too.
const MECHANISM_SHARE: f64 = 0.3;

/// The score that the cells of a pair start with. For a cage it is 1 / its number of digit sets.
const PAIR_SCORE: f64 = 0.1;

/// After so many dead ends, all earlier ones count half.
const HALF_LIFE: u32 = 256;

/// Halving stops here, short of the subnormal numbers that a CPU is slow with.
const LEAST_SCORE: f64 = 1e-200;

/// How much a cell is preferred for having one to sixteen candidates: about 1024 / n², and 0 if
/// it is settled.
const PREFERENCE: [u8; 16] = [0, 255, 113, 64, 41, 28, 21, 16, 13, 10, 8, 7, 6, 5, 5, 4];

/// The same for having a *rare* digit, which has only one other place in some house.
const RARE_PREFERENCE: u16 = 128;

/// For each cell, the dead ends that it has had a part in.
#[derive(Clone)]
pub(super) struct Trouble {
    scores: Vec<f64>,
    dead_ends: u32,
}

/// The guess of each lane.
pub(super) struct Choices<S: Simd> {
    pub(super) cells: Vector<S>,
    /// The cell's rare digits, if it was chosen for them.
    pub(super) rare: Vector<S>,
}

impl Trouble {
    pub(super) fn new(model: &Model) -> Self {
        let mut scores = vec![0.0; model.start.len()];
        let cages =
            model.cages.iter().map(|cage| (&cage.cells[..], 1.0 / cage.sets.len().max(1) as f64));
        for (cells, score) in
            cages.chain(model.pairs.iter().map(|pair| (&pair.cells[..], PAIR_SCORE)))
        {
            cells.iter().for_each(|&cell| scores[usize::from(cell)] += score);
        }
        Self { scores, dead_ends: 0 }
    }

    pub(super) fn mean(all: Vec<Self>) -> Self {
        let mean = |cell| all.iter().map(|it| it.scores[cell] / all.len() as f64).sum();
        Self { scores: (0..all[0].scores.len()).map(mean).collect(), dead_ends: all[0].dead_ends }
    }

    /// What a dead end counts for, one guess below a branch where it counts for `weight`.
    pub(super) fn deeper(weight: f64) -> f64 {
        weight * DISCOUNT
    }

    pub(super) fn blame_guess(&mut self, cell: Position, weight: f64) {
        self.scores[usize::from(cell)] += weight;
        self.dead_ends = (self.dead_ends + 1) % HALF_LIFE;
        if self.dead_ends == 0 {
            self.scores.iter_mut().for_each(|score| *score = (*score / 2.0).max(LEAST_SCORE));
        }
    }

    pub(super) fn blame_mechanism(&mut self, cells: CellSet, weight: f64) {
        cells.iter().for_each(|cell| self.scores[usize::from(cell)] += MECHANISM_SHARE * weight);
    }

    /// `rare` is room for a vector for each cell.
    #[inline(always)]
    pub(super) fn choose<S: Simd>(
        &self,
        board: &Board<S>,
        model: &Model,
        rare: &mut [Vector<S>],
    ) -> Choices<S> {
        find_rare_digits(board, model, rare);
        let highest =
            self.scores.iter().fold(LEAST_SCORE, |most, &it| if it > most { it } else { most });
        let (scale, none) = (f64::from(u8::MAX) / highest, board.splat(0));
        let (mut best, mut choices) = (none, Choices { cells: none, rare: none });
        for (cell, ((&set, &rare), &score)) in
            board.cells.iter().zip(&*rare).zip(&self.scores).enumerate()
        {
            let preference = look_up(board.simd, PREFERENCE, (set.count_ones() - 1) & 15);
            let is_wide = preference.simd_ne(0) & preference.simd_lt(RARE_PREFERENCE);
            let rare = is_wide.select(rare & set, none);
            let merit = rare.simd_eq(0).select(preference, board.splat(RARE_PREFERENCE))
                * ((score * scale) as u16 + 1);
            let is_better = merit.simd_gt(best);
            choices.cells = is_better.select(board.splat(cell as u16), choices.cells);
            choices.rare = is_better.select(rare, choices.rare);
            best = best.max(merit);
        }
        choices
    }
}

#[inline(always)]
fn find_rare_digits<S: Simd>(board: &Board<S>, model: &Model, rare: &mut [Vector<S>]) {
    rare.fill(board.splat(0));
    for house in &model.houses {
        let [mut once, mut twice, mut thrice] = [board.splat(0); 3];
        for &cell in house.iter() {
            thrice |= twice & board[cell];
            twice |= once & board[cell];
            once |= board[cell];
        }
        for &cell in house.iter() {
            rare[usize::from(cell)] |= twice & !thrice;
        }
    }
}

/// The candidates to try first: a rare digit, or else the low ones, which does most for the sums.
pub(super) fn first_half(digits: u16, rare: u16, size: usize) -> u16 {
    match digits & ((1 << (size / 2)) - 1) {
        _ if rare != 0 => rare & rare.wrapping_neg(),
        low if low != 0 && low != digits => low,
        _ => digits ^ (0..digits.count_ones() / 2).fold(digits, |rest, _| rest & (rest - 1)),
    }
}
