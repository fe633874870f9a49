//! Relations between the digits of two cells, as tables that a vector can look up.

use fearless_simd::{prelude::*, u16x8};

use crate::grid::digit_sets;
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::solver::fast::simd::vector::{BLOCK, Vector, lane_bytes};

/// A table covers this many digits, so that it fills one block with an entry for each set of them.
const DIGITS_PER_TABLE: usize = BLOCK.ilog2() as usize;

/// For any candidates of one cell, the digits that the other cell may then hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Partners([[u16; BLOCK]; MAX_VARIANT_SIZE.div_ceil(DIGITS_PER_TABLE)]);

/// The partners of the first cell's digits, and those of the second cell's.
pub(super) type Relation = [Partners; 2];

/// The pairs of digits up to `size` that pass a test.
pub(super) fn relation(size: usize, test: impl Fn(i16, i16) -> bool) -> Relation {
    let mut relation = Relation::default();
    let mut reversed = [0; MAX_VARIANT_SIZE];
    for (index, digit) in (1..=size as i16).enumerate() {
        let partners = digit_sets::matching(size, |other| test(digit, other));
        relation[0].add(index, partners);
        (0..).zip(&mut reversed).for_each(|(other, set)| *set |= (partners >> other & 1) << index);
    }
    (0..size).for_each(|index| relation[1].add(index, reversed[index]));
    relation
}

impl Partners {
    /// The partners of the digit with this index.
    pub(super) fn of_digit(&self, index: usize) -> u16 {
        self.0[index / DIGITS_PER_TABLE][1 << (index % DIGITS_PER_TABLE)]
    }

    /// The partners of each lane's candidates, in a grid of this size.
    #[inline(always)]
    pub(super) fn of_candidates<S: Simd>(
        &self,
        simd: S,
        mut candidates: Vector<S>,
        size: usize,
    ) -> Vector<S> {
        let mut partners = Vector::<S>::splat(simd, 0);
        for &table in self.0.iter().take(size.div_ceil(DIGITS_PER_TABLE)) {
            let entries = lane_bytes::<S>(candidates & (BLOCK as u16 - 1));
            partners |= Vector::<S>::block_splat(u16x8::load_array(simd, table))
                .swizzle_dyn_within_blocks(entries);
            candidates >>= DIGITS_PER_TABLE as u32;
        }
        partners
    }

    fn add(&mut self, index: usize, partners: u16) {
        for (digits, entry) in self.0[index / DIGITS_PER_TABLE].iter_mut().enumerate() {
            if digits >> (index % DIGITS_PER_TABLE) & 1 == 1 {
                *entry |= partners;
            }
        }
    }
}
