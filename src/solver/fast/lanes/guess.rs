//! The guesses of the stalled lanes: which kind to make, and how each divides a lane in two.

use fearless_simd::prelude::*;

use super::arrangement::{self, BoxScore, SEGMENTS, SegmentGuesses};
use super::board::LaneBoard;
use super::cell_choice::{self, Weights};
use super::place::PerBox;
use super::request::Order;
use super::transpose::{Snapshot, TransposeBuffer};
use crate::solver::fast::simd::vector::Vector;

/// A guess for each lane.
pub(super) enum LaneGuesses<S: Simd> {
    /// The cell at this position has its lowest candidate.
    Cells(Vector<S>),
    /// A digit is in a segment.
    Segments(SegmentGuesses<S>),
}

/// The scratch space for choosing guesses.
pub(super) struct Guesser<S: Simd, const B: usize> {
    weights: Weights<S, B>,
    scores: PerBox<BoxScore<S>>,
}

impl<S: Simd, const B: usize> Guesser<S, B> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let scores = PerBox::filled([Vector::<S>::splat(simd, 0); _]);
        Self { weights: Weights::new(simd), scores }
    }

    /// Chooses a guess for each of the `stalled` lanes. Arrangements are the better guesses only in
    /// hard puzzles, and all the lanes must make the same kind, so the caller says whether most of
    /// the puzzles `are_hard`.
    #[inline(always)]
    pub(super) fn choose<const G: usize>(
        &mut self,
        simd: S,
        board: &LaneBoard<S, B, G>,
        order: Order,
        stalled: u64,
        are_hard: bool,
    ) -> LaneGuesses<S> {
        if order == Order::Reading {
            return LaneGuesses::Cells(cell_choice::first_open(simd, board));
        }
        if B == 3
            && are_hard
            && let Some(guesses) = arrangement::choose(simd, board, &mut self.scores, stalled)
        {
            return LaneGuesses::Segments(guesses);
        }
        LaneGuesses::Cells(cell_choice::most_promising(simd, board, &mut self.weights, stalled))
    }
}

impl<S: Simd> LaneGuesses<S> {
    /// Narrows a lane to its guess, and writes the alternative to `other`.
    #[inline(always)]
    pub(super) fn make<const G: usize>(
        &self,
        lane: usize,
        buffer: &mut TransposeBuffer<S, G>,
        other: &mut Snapshot<G>,
    ) {
        buffer.save(lane, other);
        let other = other.as_flattened_mut();
        match self {
            Self::Cells(positions) => {
                let position = usize::from(positions[lane]);
                let cell = buffer.cell_mut(lane, position);
                other[position] = *cell & cell.wrapping_sub(1);
                *cell ^= other[position];
            }
            Self::Segments(SegmentGuesses { segments, digits }) => {
                let segment = &SEGMENTS[usize::from(segments[lane])];
                for position in segment.inside {
                    other[usize::from(position)] &= !digits[lane];
                }
                for position in segment.outside {
                    *buffer.cell_mut(lane, position.into()) &= !digits[lane];
                }
            }
        }
    }
}
