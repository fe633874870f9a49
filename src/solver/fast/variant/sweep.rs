//! One sweep of deductions: every constraint is applied once, on every lane.

use fearless_simd::prelude::*;

use super::board::VariantBoard;
use super::model::Model;
use super::sums::Sums;
use crate::solver::fast::simd::vector::{Vector, without_lowest, zero_lanes};

/// What a sweep has found, as sets of lanes.
pub(super) struct SweepResult {
    /// The lane has a contradiction.
    pub(super) dead: u64,
    /// Every cell has one digit, and every constraint has been checked against those digits.
    pub(super) solved: u64,
    /// So little has changed that it is time to guess.
    pub(super) stalled: u64,
}

/// A lane in which no more cells than this have changed is not worth another sweep.
const MAX_STALLED_CHANGES: u16 = 7;

/// Cages make a sweep cost more than a guess does, so with them a lane guesses sooner.
const MAX_STALLED_CHANGES_WITH_CAGES: u16 = 12;

impl<S: Simd> VariantBoard<'_, S> {
    /// Applies every constraint once. `before` is scratch space for a copy of the cells.
    #[inline(always)]
    pub(super) fn sweep(
        &mut self,
        model: &Model,
        busy: u64,
        sums: &mut Sums<S>,
        before: &mut [Vector<S>],
    ) -> SweepResult {
        before.copy_from_slice(self.cells());
        self.failures.clear(busy);
        let simd = self.simd;
        out_of_line(
            simd,
            #[inline(always)]
            || self.reborrow().sweep_groups(model),
        );
        out_of_line(
            simd,
            #[inline(always)]
            || self.reborrow().sweep_cages(model),
        );
        out_of_line(
            simd,
            #[inline(always)]
            || self.reborrow().sweep_clues(model),
        );
        out_of_line(
            simd,
            #[inline(always)]
            || sums.sweep(&mut self.reborrow(), model),
        );
        // The minimum of the sets is zero in a lane where some cell has no candidates.
        let mut min_set = self.all;
        let mut open = self.splat(0);
        let mut changes = self.splat(0);
        for (&current, &previous) in self.cells().iter().zip(&*before) {
            min_set = min_set.min(current);
            open |= without_lowest::<S>(current);
            changes += (current ^ previous).min(self.splat(1));
        }
        let alive = self.failures.alive & !zero_lanes::<S>(min_set);
        let max_changes = if model.cages.is_empty() {
            MAX_STALLED_CHANGES
        } else {
            MAX_STALLED_CHANGES_WITH_CAGES
        };
        let full = zero_lanes::<S>(open);
        SweepResult {
            dead: busy & !alive,
            solved: alive & full & zero_lanes::<S>(changes),
            stalled: alive & !full & changes.simd_le(max_changes).to_bitmask(),
        }
    }
}

/// Runs vector code in a function of its own. Several such functions compile much faster than one
/// that has all the code inlined.
#[inline(never)]
fn out_of_line<S: Simd>(simd: S, code: impl FnOnce()) {
    simd.vectorize(code)
}
