//! Deductions from digits that differ: in houses, groups and cages.

use fearless_simd::prelude::*;

use super::board::Board;
use super::cells::{CellSet, Position};
use super::model::{Cage, Model};
use crate::grid::bits;
use crate::grid::rules::LARGEST_VARIANT;
use crate::solver::fast::simd::vector::{Vector, zero_lanes};

/// Up to this many cells, the singles of a cage are worked out for each of its sets of digits.
/// In longer cages that saves no guesses.
const SHORT_CAGE: usize = 4;

/// How often each digit occurs among the candidates of some cells.
struct Census<S: Simd> {
    /// In at least one cell, and in at least two.
    once: Vector<S>,
    twice: Vector<S>,
    /// The only candidate of at least one cell, and of at least two.
    placed: Vector<S>,
    clashes: Vector<S>,
}

impl<S: Simd> Census<S> {
    #[inline(always)]
    fn new(none: Vector<S>) -> Self {
        Self { once: none, twice: none, placed: none, clashes: none }
    }

    #[inline(always)]
    fn count(&mut self, board: &Board<S>, digits: Vector<S>) {
        let placed = board.sole(digits);
        self.twice |= self.once & digits;
        self.once |= digits;
        self.clashes |= self.placed & placed;
        self.placed |= placed;
    }

    /// What naked singles leave of the digits of one of the cells.
    #[inline(always)]
    fn unplaced(&self, board: &Board<S>, digits: Vector<S>) -> Vector<S> {
        digits & !self.placed | board.sole(digits)
    }

    /// The same with hidden singles, for the digits that one of the cells must have.
    #[inline(always)]
    fn narrow(&self, board: &Board<S>, digits: Vector<S>, needed: Vector<S>) -> Vector<S> {
        let hidden = digits & needed & !self.twice;
        hidden.simd_eq(0).select(self.unplaced(board, digits), hidden)
    }
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub(super) fn sweep_groups(&mut self, model: &Model) {
        for house in &model.houses {
            self.sweep_group(house, self.all);
        }
        for group in &model.groups {
            self.sweep_group(group, self.splat(0));
        }
        for (cell, rivals) in &model.rivals {
            self.keep(rivals, !self.sole(self[*cell]));
        }
        for [one, other] in &model.twins {
            let shared = self.union(one) & self.union(other);
            self.keep(one, shared);
            self.keep(other, shared);
        }
    }

    #[inline(always)]
    pub(super) fn sweep_cages(&mut self, model: &Model) {
        for cage in &model.cages {
            // With a length that is known here, the cells stay in registers.
            let none = self.splat(0);
            let failed = match cage.cells.len() {
                2 => self.sweep_cage(model, cage, &mut [none; 2], &mut [none; 2]),
                3 => self.sweep_cage(model, cage, &mut [none; 3], &mut [none; 3]),
                4 => self.sweep_cage(model, cage, &mut [none; 4], &mut [none; 4]),
                5 => self.sweep_cage(model, cage, &mut [none; 5], &mut []),
                len => self.sweep_cage(model, cage, &mut [none; LARGEST_VARIANT][..len], &mut []),
            };
            self.fail(failed, || CellSet::of(&cage.cells));
        }
    }

    #[inline(always)]
    fn sweep_group(&mut self, cells: &[Position], needed: Vector<S>) {
        let mut census = Census::new(self.splat(0));
        for &cell in cells {
            census.count(self, self[cell]);
        }
        self.fail(!zero_lanes::<S>(census.clashes | needed & !census.once), || CellSet::of(cells));
        for &cell in cells {
            self[cell] = census.narrow(self, self[cell], needed);
        }
    }

    /// Returns the lanes in which no set fits. `own` has room for the candidates of each cell, and
    /// so has `kept` if the cage is short.
    #[inline(always)]
    fn sweep_cage(
        &mut self,
        model: &Model,
        cage: &Cage,
        own: &mut [Vector<S>],
        kept: &mut [Vector<S>],
    ) -> u64 {
        let (cells, none) = (&cage.cells[..own.len()], self.splat(0));
        let is_in =
            |cell: Position, house: usize| model.houses_of[usize::from(cell)] >> house & 1 == 1;
        // With the cage's cells empty on the board, a pass over a house sees only the rest of it.
        let mut census = Census::new(none);
        for (own, &cell) in own.iter_mut().zip(cells) {
            *own = std::mem::replace(&mut self[cell], none);
            census.count(self, *own);
        }
        // A cage that is full in every lane has nothing to tell its houses.
        let is_open = self.is_anywhere(census.once & !census.placed);
        let (mut forced, houses) = (census.placed, if is_open { cage.houses } else { 0 });
        // A digit with no place in the rest of a house is in the cage, and within that house.
        for house in bits(houses) {
            let elsewhere = self.union(&model.houses[house]);
            forced |= self.all & !elsewhere;
            for (own, &cell) in own.iter_mut().zip(cells) {
                *own &= elsewhere | self.splat(u16::from(is_in(cell, house)).wrapping_neg());
            }
        }

        // The digits that are in some set that fits, and those that are in every such set.
        let (mut allowed, mut needed) = (none, self.all);
        for &set in cage.sets.iter() {
            let set = self.splat(set);
            let misfits = forced & !set | set & !census.once;
            let fits = self.try_set(set, misfits, own, kept);
            allowed |= fits.select(set, none);
            needed &= fits.select(set, self.all);
        }
        for (nth, own) in own.iter_mut().enumerate() {
            *own = census.narrow(self, *own & *kept.get(nth).unwrap_or(&allowed), needed);
        }

        // A needed digit that the cage can hold only within a house leaves the rest of that house.
        for house in bits(houses) {
            let mut outside = none;
            for (&own, &cell) in own.iter().zip(cells) {
                outside |= own & self.splat(u16::from(!is_in(cell, house)).wrapping_neg());
            }
            self.keep(&model.houses[house], outside | !needed);
        }
        for (&own, &cell) in own.iter().zip(cells) {
            self[cell] = own;
        }
        zero_lanes::<S>(allowed) | !zero_lanes::<S>(census.clashes)
    }

    /// The lanes in which the cells can make a set. In those, `kept` gains what each would then hold.
    #[inline(always)]
    fn try_set(
        &self,
        set: Vector<S>,
        misfits: Vector<S>,
        own: &[Vector<S>],
        kept: &mut [Vector<S>],
    ) -> S::mask16s {
        let mut fewest = set;
        if kept.is_empty() {
            for &own in own {
                fewest = fewest.min(own & set);
            }
            return misfits.simd_eq(0) & fewest.simd_ne(0);
        }
        let (mut census, mut left) = (Census::new(self.splat(0)), [set; SHORT_CAGE]);
        for &own in own {
            census.count(self, own & set);
        }
        for (left, &own) in left.iter_mut().zip(own) {
            *left = census.unplaced(self, own & set);
            fewest = fewest.min(*left);
        }
        let fits = (misfits | census.clashes).simd_eq(0) & fewest.simd_ne(0);
        for (kept, &left) in kept.iter_mut().zip(&left) {
            *kept = fits.select(*kept | left, *kept);
        }
        fits
    }
}
