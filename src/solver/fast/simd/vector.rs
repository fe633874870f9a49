//! The few vector operations that the engines need beyond plain arithmetic.

use fearless_simd::prelude::*;

/// One 16-bit value for each lane, at the CPU's own width: 8, 16 or 32 lanes.
pub(crate) type Vector<S> = <S as Simd>::u16s;

/// A vector of any width, with a set of digits in each lane.
pub(crate) trait Sets<S: Simd>: SimdInt<S, Element = u16> {}

impl<S: Simd, V: SimdInt<S, Element = u16>> Sets<S> for V {}

/// The number of 16-bit values in a *block* of 128 bits. Shuffles within a block are cheap on every
/// CPU.
pub(crate) const BLOCK: usize = 8;

/// Each lane's set without its lowest digit.
#[inline(always)]
pub(crate) fn without_lowest<S: Simd>(sets: Vector<S>) -> Vector<S> {
    sets & (sets - 1)
}

/// Each lane's set if it has exactly one digit, and otherwise zero.
#[inline(always)]
pub(crate) fn singles<S: Simd, V: Sets<S>>(sets: V) -> V {
    // Subtracting one flips the lowest digit's bit and those below it. The flipped bits make a
    // greater number than the result only if there is no other digit, and then by that digit's bit.
    let below = sets - 1;
    (sets ^ below).saturating_sub(below)
}

/// `value` in the lanes where `test` is zero, and zero in the others.
#[inline(always)]
pub(crate) fn where_zero<S: Simd>(simd: S, test: Vector<S>, value: Vector<S>) -> Vector<S> {
    test.simd_eq(0).select(value, Vector::<S>::splat(simd, 0))
}

/// A bit for each lane whose value is zero.
#[inline(always)]
pub(crate) fn zero_lanes<S: Simd>(values: Vector<S>) -> u64 {
    values.simd_eq(0).to_bitmask()
}

/// The indexes of the bytes that a shuffle must take, in order to take the lanes with these indexes.
#[inline(always)]
pub(crate) fn lane_bytes<S: Simd>(lanes: Vector<S>) -> S::u8s {
    // Lane n consists of the bytes 2n and 2n + 1.
    (lanes * 0x0202 + u16::from_ne_bytes([0, 1])).bitcast()
}

/// The lanes whose set has exactly two digits.
#[inline(always)]
pub(crate) fn has_two_digits<S: Simd>(sets: Vector<S>) -> S::mask16s {
    // Only AVX-512 has 32 lanes, and only it counts the bits of each lane in one instruction.
    if Vector::<S>::LEN == 32 {
        return sets.count_ones().simd_eq(2);
    }
    // The set has two digits if `rest` is a single bit. Only then does subtracting one flip the
    // highest bit of `rest`, which makes the flipped bits a greater number than the result.
    let rest = without_lowest::<S>(sets);
    let below = rest - 1;
    (rest ^ below).simd_gt(below)
}

/// Transposes eight vectors as 8x8 matrices, one matrix for each block. It is its own inverse.
#[inline(always)]
pub(crate) fn transpose<S: Simd>(simd: S, mut rows: [Vector<S>; BLOCK]) -> [Vector<S>; BLOCK] {
    for _ in 0..BLOCK.ilog2() {
        let before = rows;
        for i in 0..BLOCK / 2 {
            (rows[2 * i], rows[2 * i + 1]) =
                interleave_blocks(simd, before[i], before[i + BLOCK / 2]);
        }
    }
    rows
}

/// Interleaves two vectors within each block.
///
/// The portable `interleave` crosses blocks, which costs wide x86 vectors a second shuffle.
#[inline(always)]
fn interleave_blocks<S: Simd>(simd: S, a: Vector<S>, b: Vector<S>) -> (Vector<S>, Vector<S>) {
    #[cfg(target_arch = "x86_64")]
    {
        let level = simd.level();
        if let Some(avx512) = level.as_avx512() {
            let (low, high) = x86::interleave_512(avx512, recast(avx512, a), recast(avx512, b));
            return (recast(simd, low), recast(simd, high));
        }
        if let Some(avx2) = level.as_avx2() {
            let (low, high) = x86::interleave_256(avx2, recast(avx2, a), recast(avx2, b));
            return (recast(simd, low), recast(simd, high));
        }
    }
    assert_eq!(Vector::<S>::splat(simd, 0).as_slice().len(), BLOCK, "no shuffle for this width");
    a.interleave(b)
}

/// Converts a vector to another type that has the same lanes. This compiles to nothing.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn recast<S: Simd, T: Simd, To: SimdBase<T, Element = u16>>(
    simd: T,
    from: impl SimdBase<S, Element = u16>,
) -> To {
    To::from_slice(simd, from.as_slice())
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        _mm256_unpackhi_epi16, _mm256_unpacklo_epi16, _mm512_unpackhi_epi16, _mm512_unpacklo_epi16,
    };

    use fearless_simd::{Avx2, Avx512, kernel, prelude::*, u16x16, u16x32};

    kernel!(
        #[inline(always)]
        pub(super) fn interleave_512(
            simd: Avx512,
            a: u16x32<Avx512>,
            b: u16x32<Avx512>,
        ) -> (u16x32<Avx512>, u16x32<Avx512>) {
            let (a, b) = (a.into(), b.into());
            (
                _mm512_unpacklo_epi16(a, b).simd_into(simd),
                _mm512_unpackhi_epi16(a, b).simd_into(simd),
            )
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn interleave_256(
            simd: Avx2,
            a: u16x16<Avx2>,
            b: u16x16<Avx2>,
        ) -> (u16x16<Avx2>, u16x16<Avx2>) {
            let (a, b) = (a.into(), b.into());
            (
                _mm256_unpacklo_epi16(a, b).simd_into(simd),
                _mm256_unpackhi_epi16(a, b).simd_into(simd),
            )
        }
    );
}
