//! Deductions from digits that differ: in houses, groups and cages.

use fearless_simd::prelude::*;

use super::board::VariantBoard;
use super::model::{Cage, Crossing, Model};
use crate::grid::geometry::Position;
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::solver::fast::simd::vector::{Vector, singles, zero_lanes};

/// In a cage of up to this many cells, the singles are worked out separately for each set of
/// digits. In longer cages that costs more than it saves.
const MAX_SHORT_CAGE_CELLS: usize = 3;

/// How often each digit occurs among the candidates of some cells.
struct DigitOccurrences<S: Simd> {
    /// The digits that are a candidate of at least one cell.
    once: Vector<S>,
    /// The digits that are a candidate of at least two cells.
    twice: Vector<S>,
    /// The digits that are the only candidate of at least one cell.
    placed: Vector<S>,
    /// The sum of those single candidates as numbers, which equals `placed` unless two are the same.
    placed_sum: Vector<S>,
}

impl<S: Simd> DigitOccurrences<S> {
    #[inline(always)]
    fn new(none: Vector<S>) -> Self {
        Self { once: none, twice: none, placed: none, placed_sum: none }
    }

    /// Adds the candidates of one more cell, and returns them in the lanes where there is only one.
    #[inline(always)]
    fn count(&mut self, digits: Vector<S>) -> Vector<S> {
        let single = singles(digits);
        self.twice |= self.once & digits;
        self.once |= digits;
        self.placed |= single;
        self.placed_sum = self.placed_sum.saturating_add(single);
        single
    }

    /// Nonzero in the lanes where two cells have the same single.
    #[inline(always)]
    fn clashes(&self) -> Vector<S> {
        self.placed ^ self.placed_sum
    }

    /// Of the candidates `digits` of one of the cells, its hidden singles if it has any, and otherwise
    /// those that are not placed. Only the `needed` digits, which must appear in one of the cells, can
    /// be hidden singles.
    #[inline(always)]
    fn narrow(&self, digits: Vector<S>, needed: Vector<S>) -> Vector<S> {
        let unique = needed & !self.twice;
        digits & (digits & unique).simd_eq(0).select(!self.placed, unique)
    }
}

impl<S: Simd> VariantBoard<'_, S> {
    #[inline(always)]
    pub(super) fn sweep_groups(&mut self, model: &Model) {
        let none = self.splat(0);
        let scratch = &mut [none; MAX_VARIANT_SIZE];
        for group in model.houses.iter().chain(&model.groups) {
            let needed = if group.len() == model.size() { self.all } else { none };
            // When the length is a constant, the compiler keeps the cells in registers.
            match group.len() {
                9 => self.sweep_group(group, needed, &mut [none; 9]),
                len => self.sweep_group(group, needed, &mut scratch[..len]),
            }
        }
        for (cell, extra_peers) in &model.extra_peers {
            self.keep(extra_peers, !singles(self[*cell]));
        }
        for [one, other] in &model.equal_digits {
            let shared = self.union(one) & self.union(other);
            self.keep(one, shared);
            self.keep(other, shared);
        }
    }

    #[inline(always)]
    pub(super) fn sweep_cages(&mut self, model: &Model) {
        for cage in &model.cages {
            // When the length is a constant, the compiler keeps the cells in registers.
            let none = self.splat(0);
            let failed = match cage.cells.len() {
                2 => self.sweep_cage(model, cage, &mut [none; 2], &mut [none; 2]),
                3 => self.sweep_cage(model, cage, &mut [none; 3], &mut [none; 3]),
                4 => self.sweep_cage(model, cage, &mut [none; 4], &mut []),
                5 => self.sweep_cage(model, cage, &mut [none; 5], &mut []),
                len => self.sweep_cage(model, cage, &mut [none; MAX_VARIANT_SIZE][..len], &mut []),
            };
            self.fail(failed, &cage.cells[..]);
        }
    }

    /// Applies naked singles to cells whose digits differ, and hidden singles for the `needed`
    /// digits. `naked` is scratch space with an entry for each cell.
    #[inline(always)]
    fn sweep_group(&mut self, cells: &[Position], needed: Vector<S>, naked: &mut [Vector<S>]) {
        let cells = &cells[..naked.len()];
        let mut occurrences = DigitOccurrences::<S>::new(self.splat(0));
        for (single, &cell) in naked.iter_mut().zip(cells) {
            *single = occurrences.count(self[cell]);
        }
        for (&single, &cell) in naked.iter().zip(cells) {
            self[cell] = occurrences.narrow(self[cell], needed) | single;
        }
        self.fail(!zero_lanes::<S>(occurrences.clashes() | needed & !occurrences.once), cells);
    }

    /// Narrows a cage and the houses that cross it, and returns the lanes in which the cage fails.
    /// `candidates` is scratch space with an entry for each cell. So is `kept` if the cage is
    /// short, and otherwise it is empty.
    #[inline(always)]
    fn sweep_cage(
        &mut self,
        model: &Model,
        cage: &Cage,
        candidates: &mut [Vector<S>],
        kept: &mut [Vector<S>],
    ) -> u64 {
        let cells = &cage.cells[..candidates.len()];
        let none = self.splat(0);
        // Every bit is set if the cell with this index is among those `inside`, and otherwise none.
        let mask = |inside: u16, index: usize| (inside >> index & 1).wrapping_neg();
        // The cage's cells are emptied on the board, so that a pass over a house sees only its
        // cells outside the cage.
        let mut occurrences = DigitOccurrences::<S>::new(none);
        for (candidates, &cell) in candidates.iter_mut().zip(cells) {
            *candidates = std::mem::replace(&mut self[cell], none);
            occurrences.count(*candidates);
        }
        // A cage that is filled in every lane only has to be checked.
        if !self.any_alive_lane_has(occurrences.once & !occurrences.placed) {
            let mut difference = self.all;
            for &set in cage.sets.iter() {
                difference = difference.min(occurrences.placed ^ set);
            }
            for (&candidates, &cell) in candidates.iter().zip(cells) {
                self[cell] = candidates;
            }
            return !zero_lanes::<S>(difference);
        }

        let mut forced = occurrences.placed;
        // A digit with no place in the rest of a house is in the cage, and within that house.
        let crossings = &model.crossings[cage.crossings.clone()];
        for &Crossing { house, inside } in crossings {
            // When the length is a constant, the compiler unrolls the loop.
            let elsewhere = match &model.houses[usize::from(house)][..] {
                house if house.len() == 9 => self.union(&house[..9]),
                house => self.union(house),
            };
            forced |= self.all & !elsewhere;
            for (index, candidates) in candidates.iter_mut().enumerate() {
                *candidates &= elsewhere | self.splat(mask(inside, index));
            }
        }

        // The digits that are in some set that fits, and those that are in every such set.
        let (mut allowed, mut needed) = (none, self.all);
        for &set in cage.sets.iter() {
            let set = self.splat(set);
            let mismatches = forced & !set | set & !occurrences.once;
            let fits = self.try_set(set, mismatches, candidates, kept);
            allowed |= fits.select(set, none);
            needed &= fits.select(set, self.all);
        }
        for (index, candidates) in candidates.iter_mut().enumerate() {
            let digits = *candidates & *kept.get(index).unwrap_or(&allowed);
            *candidates = occurrences.narrow(digits, needed) | singles(digits);
        }

        // A needed digit that the cage can hold only within one house is removed from the rest of
        // that house.
        for &Crossing { house, inside } in crossings {
            let mut outside = none;
            for (index, &candidates) in candidates.iter().enumerate() {
                outside |= candidates & self.splat(mask(!inside, index));
            }
            let locked = needed & !outside & !occurrences.placed;
            if self.any_alive_lane_has(locked) {
                self.keep(&model.houses[usize::from(house)], !locked);
            }
        }
        for (&candidates, &cell) in candidates.iter().zip(cells) {
            self[cell] = candidates;
        }
        zero_lanes::<S>(allowed) | !zero_lanes::<S>(occurrences.clashes())
    }

    /// Returns the lanes in which the cells can form `set`, leaving out those where `mismatches` is
    /// not zero. In those that it returns, the digits that each cell could then hold are added to
    /// `kept`.
    #[inline(always)]
    fn try_set(
        &self,
        set: Vector<S>,
        mismatches: Vector<S>,
        candidates: &[Vector<S>],
        kept: &mut [Vector<S>],
    ) -> S::mask16s {
        // This minimum is zero in a lane where some cell has no candidate in the set.
        let mut min_set = set;
        if kept.is_empty() {
            for &candidates in candidates {
                min_set = min_set.min(candidates & set);
            }
            return mismatches.simd_eq(0) & min_set.simd_ne(0);
        }
        let mut occurrences = DigitOccurrences::<S>::new(self.splat(0));
        let mut remaining = [set; MAX_SHORT_CAGE_CELLS];
        for (single, &candidates) in remaining.iter_mut().zip(candidates) {
            *single = occurrences.count(candidates & set);
        }
        for (remaining, &candidates) in remaining.iter_mut().zip(candidates) {
            *remaining |= candidates & set & !occurrences.placed;
            min_set = min_set.min(*remaining);
        }
        let fits = (mismatches | occurrences.clashes()).simd_eq(0) & min_set.simd_ne(0);
        for (kept, &remaining) in kept.iter_mut().zip(&remaining) {
            *kept = fits.select(*kept | remaining, *kept);
        }
        fits
    }
}
