//! Deductions from equations, using the least and the greatest sum that each part can have. A
//! *part* is a list of cells whose digits differ.
//!
//! For the least sum of a part, each cell takes its lowest candidate, or the first free digit above
//! that. One addition finds this digit, because the carry runs through the digits that are taken:
//!
//! ```text
//!   taken   0 0 1 1 0    2 and 3, with 1 on the right
//!   wanted  0 0 0 1 0    2
//!   sum     0 1 0 0 0    4
//! ```
//!
//! The greatest sum is found in the same way, with the bits of each set in reverse.

use fearless_simd::prelude::*;

use super::board::{VariantBoard, look_up, lowest};
use super::model::{Equation, Model};
use crate::grid::geometry::Position;
use crate::solver::fast::simd::vector::Vector;

/// A signed number for each lane.
type Numbers<S> = <S as Simd>::i16s;

/// The digit that the lowest bit of a reversed set stands for.
const TOP_DIGIT: i16 = u16::BITS as i16;

/// A pair of values: one for the low end of a range, and one for its high end.
type Ends<T> = [T; 2];

/// The working space for the deductions from equations.
pub(super) struct Sums<S: Simd> {
    /// For each cell, its lowest candidate, and its highest candidate as a reversed set.
    extremes: Vec<Ends<Vector<S>>>,
    /// For each cell, the digits that the equations allow, as a plain set and as a reversed set.
    limits: Vec<Ends<Vector<S>>>,
    parts: Vec<PartSums<S>>,
}

/// The range of sums of one part.
#[derive(Clone, Copy)]
struct PartSums<S: Simd> {
    /// The digits of the least sum, and those of the greatest sum as a reversed set.
    taken: Ends<Vector<S>>,
    /// The least and the greatest sum.
    range: Ends<Numbers<S>>,
    /// That range, narrowed by the equations.
    bounds: Ends<Numbers<S>>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, model: &Model) -> Self {
        let none = [Vector::<S>::splat(simd, 0); 2];
        let zero = [Numbers::<S>::splat(simd, 0); 2];
        let cells = if model.equations.is_empty() { 0 } else { model.start.len() };
        let part = PartSums { taken: none, range: zero, bounds: zero };
        Self {
            extremes: vec![none; cells],
            limits: vec![none; cells],
            parts: vec![part; model.parts.len()],
        }
    }

    #[inline(always)]
    pub(super) fn sweep(&mut self, board: &mut VariantBoard<S>, model: &Model) {
        let simd = board.simd;
        for ((extremes, limits), &set) in
            self.extremes.iter_mut().zip(&mut self.limits).zip(board.cells())
        {
            *limits = [set, set.reverse_bits()];
            *extremes = [lowest::<S>(limits[0]), lowest::<S>(limits[1])];
        }
        for (part, cells) in self.parts.iter_mut().zip(&model.parts) {
            *part = PartSums::new(simd, cells, &self.extremes);
        }
        for equation in &model.equations {
            let failed = tighten(simd, equation, &mut self.parts).simd_lt(0).to_bitmask();
            board.fail(failed, model.cells_of(equation));
        }
        for (part, cells) in self.parts.iter().zip(&model.parts) {
            let slack = [part.bounds[1] - part.range[0], part.range[1] - part.bounds[0]];
            let factors = [power_of_two(simd, slack[0]), power_of_two(simd, slack[1])];
            for &cell in cells.iter() {
                let extremes = self.extremes[usize::from(cell)];
                let limits = &mut self.limits[usize::from(cell)];
                // The cell's digit lies in a run of consecutive taken digits. Without the cell, the
                // least sum drops by the top digit of that run, so the cell can exceed that digit
                // by no more than the slack.
                for end in 0..2 {
                    limits[end] &=
                        first_free::<S>(part.taken[end], extremes[end]) * factors[end] - 1;
                }
            }
        }
        for (set, limits) in board.cells_mut().iter_mut().zip(&self.limits) {
            *set = limits[0] & limits[1].reverse_bits();
        }
    }
}

impl<S: Simd> PartSums<S> {
    #[inline(always)]
    fn new(simd: S, cells: &[Position], extremes: &[Ends<Vector<S>>]) -> Self {
        let [mut taken, mut indexes] = [[Vector::<S>::splat(simd, 0); 2]; 2];
        for &cell in cells {
            for end in 0..2 {
                let digit = first_free::<S>(taken[end], extremes[usize::from(cell)][end]);
                taken[end] |= digit;
                indexes[end] += (digit - 1).count_ones();
            }
        }
        let count = Numbers::<S>::splat(simd, cells.len() as i16);
        let range = [
            count + indexes[0].bitcast::<Numbers<S>>(),
            count * TOP_DIGIT - indexes[1].bitcast::<Numbers<S>>(),
        ];
        Self { taken, range, bounds: range }
    }
}

/// Narrows the bounds of an equation's parts. The result is negative in the lanes where the
/// equation cannot be satisfied.
#[inline(always)]
fn tighten<S: Simd>(simd: S, equation: &Equation, parts: &mut [PartSums<S>]) -> Numbers<S> {
    // How far the total is above the least sum, and how far below the greatest.
    let mut slack =
        [Numbers::<S>::splat(simd, equation.total), Numbers::<S>::splat(simd, -equation.total)];
    for &(part, factor) in &equation.terms {
        let [least, most] = parts[part].bounds;
        let [least, most] = match factor {
            1 => [least, most],
            0.. => [least * factor, most * factor],
            _ => [most * factor, least * factor],
        };
        slack = [slack[0] - least, slack[1] + most];
    }
    for &(part, factor) in &equation.terms {
        let [rise, fall] = match factor {
            1 => slack,
            -1 => [slack[1], slack[0]],
            0.. => [divide(simd, slack[0], factor), divide(simd, slack[1], factor)],
            _ => [divide(simd, slack[1], -factor), divide(simd, slack[0], -factor)],
        };
        let [least, most] = parts[part].bounds;
        parts[part].bounds = [least.max(most - fall), most.min(least + rise)];
    }
    slack[0].min(slack[1])
}

/// Divides by repeated comparison, since vectors have no division. A quotient of `TOP_DIGIT` or
/// more is replaced by a number greater than any part's range.
#[inline(always)]
fn divide<S: Simd>(simd: S, numbers: Numbers<S>, divisor: i16) -> Numbers<S> {
    let mut quotient = Numbers::<S>::splat(simd, TOP_DIGIT * TOP_DIGIT);
    for times in (0..TOP_DIGIT).rev() {
        let is_below = numbers.simd_lt(divisor * (times + 1));
        quotient = is_below.select(Numbers::<S>::splat(simd, times), quotient);
    }
    quotient
}

/// The digit `wanted`, or else the first above it that is not taken.
#[inline(always)]
fn first_free<S: Simd>(taken: Vector<S>, wanted: Vector<S>) -> Vector<S> {
    (taken + wanted) & !taken
}

/// Two to the power of each lane. Multiplying by it shifts each lane by its own count,
/// which AVX2 cannot do otherwise.
#[inline(always)]
fn power_of_two<S: Simd>(simd: S, exponents: Numbers<S>) -> Vector<S> {
    const BYTES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    let exponents = exponents.bitcast::<Vector<S>>().min(Vector::<S>::splat(simd, 15));
    look_up(simd, BYTES, exponents | (exponents ^ 8) << 8)
}
