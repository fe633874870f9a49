//! Chooses where and what to guess. It prefers a cell that has few candidates and has been involved
//! in many dead ends.

use fearless_simd::prelude::*;

use super::board::{VariantBoard, look_up};
use super::model::Model;
use crate::grid::geometry::Position;
use crate::solver::fast::simd::vector::Vector;

/// The weight of a dead end is multiplied by this for each guess above it, since an early dead end
/// saves more work.
const DISCOUNT: f32 = 0.75;

/// The weight of a dead end is added to the cell of the last guess. This fraction of the weight is
/// also added to each cell of the constraint that failed.
const CONSTRAINT_SHARE: f32 = 0.3;

/// The score that the cells of a pair start with. For a cage it is 1 / its number of digit sets.
const PAIR_SCORE: f32 = 0.1;

/// All scores are halved each time that this many dead ends have been counted.
const HALF_LIFE: u32 = 256;

/// No score or weight shrinks below this, to avoid subnormal numbers, which CPUs handle slowly.
const MIN_SCORE: f32 = 1e-30;

/// How strongly a cell with n candidates is preferred, for n from 1 to 16. It is about 1024 / n²,
/// and 0 for a solved cell.
const PREFERENCE: [u8; 16] = [0, 255, 113, 64, 41, 28, 21, 16, 13, 10, 8, 7, 6, 5, 5, 4];

/// How strongly a cell is preferred if it has a *rare* digit, which is one that has only one other
/// place in some house.
const RARE_PREFERENCE: u16 = 128;

/// For each cell, a weighted count of the dead ends that it has been involved in.
#[derive(Clone)]
pub(super) struct FailureCounts {
    scores: Vec<f32>,
    /// The dead ends since the scores were last halved.
    dead_ends: u32,
}

impl FailureCounts {
    pub(super) fn new(model: &Model) -> Self {
        let mut scores = vec![0.0; model.start.len()];
        let cages =
            model.cages.iter().map(|cage| (&cage.cells[..], 1.0 / cage.sets.len().max(1) as f32));
        let pairs = model.pairs.iter().map(|pair| (&pair.cells[..], PAIR_SCORE));
        for (cells, score) in cages.chain(pairs) {
            for &cell in cells {
                scores[usize::from(cell)] += score;
            }
        }
        Self { scores, dead_ends: 0 }
    }

    /// Averages the counts of several threads.
    pub(super) fn mean(all: Vec<Self>) -> Self {
        let mean = |cell| all.iter().map(|counts| counts.scores[cell] / all.len() as f32).sum();
        Self { scores: (0..all[0].scores.len()).map(mean).collect(), dead_ends: all[0].dead_ends }
    }

    /// The weight of a dead end one guess below a branch whose weight is `weight`.
    pub(super) fn weight_after_guess(weight: f32) -> f32 {
        (weight * DISCOUNT).max(MIN_SCORE)
    }

    pub(super) fn record_failed_guess(&mut self, cell: Position, weight: f32) {
        self.scores[usize::from(cell)] += weight;
        self.dead_ends = (self.dead_ends + 1) % HALF_LIFE;
        if self.dead_ends == 0 {
            for score in &mut self.scores {
                *score = (*score / 2.0).max(MIN_SCORE);
            }
        }
    }

    pub(super) fn record_failed_constraint(&mut self, cells: &[Position], weight: f32) {
        for &cell in cells {
            self.scores[usize::from(cell)] += CONSTRAINT_SHARE * weight;
        }
    }

    /// Chooses the cell to guess in, for every lane. `rare` has a vector for each cell, and is set to
    /// the cell's rare digits if they are what makes it a good choice.
    #[inline(always)]
    pub(super) fn choose<S: Simd>(
        &self,
        board: &VariantBoard<S>,
        model: &Model,
        rare: &mut [Vector<S>],
    ) -> Vector<S> {
        let none = board.splat(0);
        rare.fill(none);
        match model.size() {
            // When the length is a constant, the compiler unrolls the loops.
            9 => find_rare_digits(board, model, 9, rare),
            size => find_rare_digits(board, model, size, rare),
        }
        let highest = self.scores.iter().fold(0, |max, score| max.max(score.to_bits()));
        let scale = f32::from(u8::MAX) / f32::from_bits(highest).max(MIN_SCORE);
        let (mut best, mut best_cells, mut cell) = (none, none, none);
        for ((&set, rare), &score) in board.cells().iter().zip(rare).zip(&self.scores) {
            let preference = look_up(board.simd, PREFERENCE, (set.count_ones() - 1) & 15);
            let has_many_candidates = (preference - 1).simd_lt(RARE_PREFERENCE - 1);
            *rare = has_many_candidates.select(*rare & set, none);
            let priority = rare.simd_eq(0).select(preference, board.splat(RARE_PREFERENCE))
                * ((score * scale) as u16 + 1);
            best_cells = priority.simd_gt(best).select(cell, best_cells);
            best = best.max(priority);
            cell += 1;
        }
        best_cells
    }
}

/// Adds to `rare` for each cell the digits that have exactly two places in one of its houses.
#[inline(always)]
fn find_rare_digits<S: Simd>(
    board: &VariantBoard<S>,
    model: &Model,
    size: usize,
    rare: &mut [Vector<S>],
) {
    for house in &model.houses {
        let [mut once, mut twice, mut thrice] = [board.splat(0); 3];
        for &cell in &house[..size] {
            thrice |= twice & board[cell];
            twice |= once & board[cell];
            once |= board[cell];
        }
        for &cell in &house[..size] {
            rare[usize::from(cell)] |= twice & !thrice;
        }
    }
}

/// The candidates to try first: a rare digit if there is one, and otherwise the low digits, which
/// narrows the sums the most.
pub(super) fn first_half(digits: u16, rare: u16, size: usize) -> u16 {
    if rare != 0 {
        return rare & rare.wrapping_neg();
    }
    let low = digits & ((1 << (size / 2)) - 1);
    if low != 0 && low != digits {
        return low;
    }
    // The candidates are all low or all high, so take the lower half of them.
    let upper_half = (0..digits.count_ones() / 2).fold(digits, |rest, _| rest & (rest - 1));
    digits ^ upper_half
}
