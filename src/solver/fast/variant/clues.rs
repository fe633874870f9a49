//! Deductions from pairs of cells, sandwiches, between lines and quotas.

use fearless_simd::prelude::*;

use super::board::{VariantBoard, lowest};
use super::model::{Model, Pair, Quota, Sandwich};
use crate::grid::geometry::Position;
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::solver::fast::simd::vector::{Vector, zero_lanes};

impl<S: Simd> VariantBoard<'_, S> {
    #[inline(always)]
    pub(super) fn sweep_clues(&mut self, model: &Model) {
        for pair in &model.pairs {
            self.sweep_pair(pair, model.size());
        }
        for sandwich in &model.sandwiches {
            self.sweep_sandwich(sandwich);
        }
        for line in &model.between_lines {
            self.sweep_between(line);
        }
        for quota in &model.quotas {
            self.sweep_quota(quota);
        }
    }

    /// Keeps only the digits of each cell that have a partner among the other cell's candidates.
    #[inline(always)]
    fn sweep_pair(&mut self, &Pair { cells: [a, b], ref partners }: &Pair, size: usize) {
        let (simd, first, second) = (self.simd, self[a], self[b]);
        self[a] &= partners[1].of_candidates(simd, second, size);
        self[b] &= partners[0].of_candidates(simd, first, size);
        self.fail(zero_lanes::<S>(self[a]), &[a, b][..]);
    }

    /// The *bread* is the lowest and the highest digit, and a *filling* is what lies between them.
    /// This tries each filling at each position, and keeps the candidates that some fitting one
    /// allows.
    #[inline(always)]
    fn sweep_sandwich(&mut self, Sandwich { line, sum, fillings }: &Sandwich) {
        let size = line.len();
        let none = self.splat(0);
        let bread = self.splat(1 | 1 << (size - 1));
        // The least and the greatest sum of the cells before each place.
        let mut sums = [[none; 2]; MAX_VARIANT_SIZE + 1];
        for (index, &cell) in line.iter().enumerate() {
            let inner = self[cell] & !bread;
            let least = (lowest::<S>(inner) - 1).count_ones() + 1;
            sums[index + 1] =
                [sums[index][0] + least, sums[index][1] + up_to_highest::<S>(inner).count_ones()];
        }
        let (mut kept, mut wanted) = ([none; MAX_VARIANT_SIZE], [none; MAX_VARIANT_SIZE]);
        for &(count, digits) in fillings {
            let is_exact = digits.count_ones() as usize == count;
            let others = self.all & !bread & !self.splat(if is_exact { digits } else { 0 });
            for start in 1..size - count {
                let end = start + count;
                wanted[..size].fill(others);
                wanted[start..end].fill(self.splat(digits));
                (wanted[start - 1], wanted[end]) = (bread, bread);
                let mut min_set = self.all;
                for (&cell, &wanted) in line.iter().zip(&wanted) {
                    min_set = min_set.min(self[cell] & wanted);
                }
                let ends = self[line[start - 1]] | self[line[end]];
                let fits = min_set.simd_ne(0)
                    & (bread & !ends).simd_eq(0)
                    & (sums[end][0] - sums[start][0]).simd_le(*sum as u16)
                    & (sums[end][1] - sums[start][1]).simd_ge(*sum as u16);
                for (kept, &wanted) in kept[..size].iter_mut().zip(&wanted) {
                    *kept = fits.select(*kept | wanted, *kept);
                }
            }
        }
        for (&cell, &kept) in line.iter().zip(&kept) {
            self[cell] &= kept;
        }
        self.fail(zero_lanes::<S>(kept[0]), &line[..]);
    }

    /// Keeps the inner digits of a line between those at its ends, trying each end as the lower
    /// one.
    #[inline(always)]
    fn sweep_between(&mut self, line: &[Position]) {
        let &[first, ref inner @ .., last] = line else { return };
        let (mut inner_digits, mut ends) = (self.splat(0), [self.splat(0); 2]);
        for (index, [low, high]) in [[first, last], [last, first]].into_iter().enumerate() {
            let span = above_lowest::<S>(self[low]) & up_to_highest::<S>(self[high]) >> 1;
            let (mut below, mut above) = (self.all, self.all);
            for &cell in inner {
                below &= up_to_highest::<S>(self[cell] & span) >> 1;
                above &= above_lowest::<S>(self[cell] & span);
            }
            inner_digits |= span;
            ends[index] |= below;
            ends[1 - index] |= above;
        }
        self.keep(inner, inner_digits);
        self[first] &= ends[0];
        self[last] &= ends[1];
        self.fail(zero_lanes::<S>(self[first]), line);
    }

    /// Fails if the digit has too few places, and puts it in all of them if it has just enough.
    #[inline(always)]
    fn sweep_quota(&mut self, &Quota { ref cells, digit, count }: &Quota) {
        let digit = self.splat(digit);
        let mut places = self.splat(0);
        for &cell in cells {
            places += (self[cell] & digit).min(self.splat(1));
        }
        self.fail(places.simd_lt(count).to_bitmask(), &cells[..]);
        for &cell in cells {
            let is_needed = places.simd_eq(count) & (self[cell] & digit).simd_ne(0);
            self[cell] = is_needed.select(digit, self[cell]);
        }
    }
}

/// Every digit above each lane's lowest.
#[inline(always)]
fn above_lowest<S: Simd>(sets: Vector<S>) -> Vector<S> {
    !(sets ^ (sets - 1))
}

/// Every digit up to each lane's highest.
#[inline(always)]
fn up_to_highest<S: Simd>(mut sets: Vector<S>) -> Vector<S> {
    for shift in [1, 2, 4, 8] {
        sets |= sets >> shift;
    }
    sets
}
