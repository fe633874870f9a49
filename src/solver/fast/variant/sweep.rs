//! One sweep of deductions: every mechanism runs once, on every lane.

use fearless_simd::prelude::*;

use super::board::Board;
use super::model::Model;
use super::sums::Sums;
use crate::solver::fast::simd::vector::{Vector, without_lowest, zero_lanes};

/// What a sweep has found, as sets of lanes.
pub(super) struct SweepResult {
    pub(super) dead: u64,
    /// Every cell has one digit, and every mechanism has seen them.
    pub(super) solved: u64,
    /// So little has changed that it is time to guess.
    pub(super) stalled: u64,
}

/// A lane in which no more cells than this have changed is not worth another sweep.
const FEW_CHANGES: u16 = 4;

impl<S: Simd> Board<S> {
    /// Runs every mechanism once. `before` is room for a copy of the cells.
    #[inline(always)]
    pub(super) fn sweep(
        &mut self,
        model: &Model,
        busy: u64,
        sums: &mut Sums<S>,
        before: &mut [Vector<S>],
    ) -> SweepResult {
        before.copy_from_slice(&self.cells);
        self.alive = busy;
        self.failures.clear();
        let simd = self.simd;
        out_of_line(
            simd,
            #[inline(always)]
            || self.sweep_groups(model),
        );
        out_of_line(
            simd,
            #[inline(always)]
            || self.sweep_cages(model),
        );
        out_of_line(
            simd,
            #[inline(always)]
            || self.sweep_clues(model),
        );
        out_of_line(
            simd,
            #[inline(always)]
            || sums.sweep(self, model),
        );
        let (mut fewest, mut open, mut changes) = (self.all, self.splat(0), self.splat(0));
        for (&now, &then) in self.cells.iter().zip(&*before) {
            fewest = fewest.min(now);
            open |= without_lowest::<S>(now);
            changes += (now ^ then).min(self.splat(1));
        }
        let alive = self.alive & !zero_lanes::<S>(fewest);
        let full = zero_lanes::<S>(open);
        SweepResult {
            dead: busy & !alive,
            solved: alive & full & zero_lanes::<S>(changes),
            stalled: alive & !full & changes.simd_le(FEW_CHANGES).to_bitmask(),
        }
    }
}

/// Runs vector code as a function of its own, which compiles much faster than one that has it all.
#[inline(never)]
fn out_of_line<S: Simd>(simd: S, code: impl FnOnce()) {
    simd.vectorize(code)
}
