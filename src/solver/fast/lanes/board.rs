//! The board of the lanes, which has a puzzle in each lane, and the rounds of deduction on it.

#![allow(clippy::needless_range_loop, reason = "rows and columns index several arrays alike")]

use fearless_simd::prelude::*;

use super::kernel::{Findings, Neighbours, Segments, Square, narrow_box};
use super::place::{BoxPlace, PerBox};
use crate::solver::fast::simd::vector::{BLOCK, Vector, zero_lanes};

/// The candidates of one puzzle for each lane: a vector for each cell, in reading order.
///
/// The cells are kept in `G` groups of eight, which is how they are transposed. The last group may
/// not be full.
pub(super) struct LaneBoard<S: Simd, const B: usize, const G: usize> {
    pub(super) groups: [[Vector<S>; BLOCK]; G],
    pub(super) segments: PerBox<Segments<Vector<S>, B>>,
}

/// The state of each lane after deduction, as a bit for each lane. A lane that is in none of the
/// three sets is still making progress.
#[derive(Clone, Copy)]
pub(super) struct LaneStates {
    pub(super) dead: u64,
    pub(super) solved: u64,
    pub(super) stalled: u64,
}

impl<S: Simd, const B: usize, const G: usize> LaneBoard<S, B, G> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        const { assert!(G == B.pow(4).div_ceil(BLOCK)) };
        let zero = Vector::<S>::splat(simd, 0);
        Self {
            groups: [[zero; BLOCK]; G],
            segments: PerBox::filled(Segments { across: [zero; B], down: [zero; B] }),
        }
    }

    /// Runs a few rounds of deduction on cells that have just been changed from outside.
    #[inline(always)]
    pub(super) fn deduce(&mut self, simd: S, rounds: usize) -> LaneStates {
        for place in BoxPlace::<B>::ALL.as_flattened() {
            self.segments[place.number] = Segments::from_cells(&self.cells_of(place));
        }
        // A contradiction never goes away, so only the findings of the last round are used. Those
        // of the other rounds are dropped, and the compiler removes the work of computing them.
        for _ in 1..rounds {
            self.round(simd);
        }
        let findings = self.round(simd);
        let valid = zero_lanes::<S>(findings.broken);
        let solved = valid & zero_lanes::<S>(findings.unsolved);
        LaneStates {
            dead: !valid,
            solved,
            stalled: valid & !solved & zero_lanes::<S>(findings.changed),
        }
    }

    #[inline(always)]
    pub(super) fn cells_of(&self, place: &BoxPlace<B>) -> Square<Vector<S>, B> {
        let span = &self.groups.as_flattened()[place.span()];
        let mut cells = [[span[0]; B]; B];
        for row in 0..B {
            for column in 0..B {
                cells[row][column] = span[B * B * row + column];
            }
        }
        cells
    }

    #[inline(always)]
    fn round(&mut self, simd: S) -> Findings<Vector<S>> {
        let zero = Vector::<S>::splat(simd, 0);
        let mut all = Findings { broken: zero, unsolved: zero, changed: zero };
        for place in BoxPlace::<B>::ALL.as_flattened() {
            let findings = self.narrow(simd, place);
            all.broken |= findings.broken;
            all.unsolved |= findings.unsolved;
            all.changed |= findings.changed;
        }
        all
    }

    #[inline(always)]
    fn narrow(&mut self, simd: S, place: &BoxPlace<B>) -> Findings<Vector<S>> {
        let mut cells = self.cells_of(place);
        let mut neighbours = Neighbours { in_band: cells, in_stack: cells };
        for other in 0..B - 1 {
            neighbours.in_band[other] = self.segments[place.in_band[other]].across;
            neighbours.in_stack[other] = self.segments[place.in_stack[other]].down;
        }
        let findings = narrow_box(simd, &mut cells, &mut self.segments[place.number], &neighbours);
        let span = &mut self.groups.as_flattened_mut()[place.span()];
        for row in 0..B {
            span[B * B * row..][..B].copy_from_slice(&cells[row]);
        }
        findings
    }
}
