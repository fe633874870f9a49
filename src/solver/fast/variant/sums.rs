//! Deductions from equations, by the least and the most that each *part* can add up to.
//!
//! The digits of a part differ. So for its least sum, each cell takes its lowest candidate, or the
//! first free digit above that. Adding a bit to the digits that are taken carries it to just there:
//!
//! ```text
//!   taken   0 0 1 1 0    2 and 3, with 1 on the right
//!   wanted  0 0 0 1 0    2
//!   sum     0 1 0 0 0    4
//! ```
//!
//! The greatest sum is found in the same way, with the bits of each set in reverse.

use fearless_simd::prelude::*;

use super::board::{Board, look_up, lowest};
use super::cells::Position;
use super::model::{Equation, Model};
use crate::solver::fast::simd::vector::Vector;

type Numbers<S> = <S as Simd>::i16s;

/// The digit that the lowest bit of a reversed set stands for.
const TOP: i16 = u16::BITS as i16;

/// A value for the low end of something, and one for its high end.
type Ends<T> = [T; 2];

pub(super) struct Sums<S: Simd> {
    /// The lowest digit of each cell, and the highest in reverse.
    extremes: Vec<Ends<Vector<S>>>,
    /// The digits that the equations leave to each cell, the second in reverse.
    limits: Vec<Ends<Vector<S>>>,
    parts: Vec<Part<S>>,
}

#[derive(Clone, Copy)]
struct Part<S: Simd> {
    /// The digits of its least sum, and those of its greatest in reverse.
    taken: Ends<Vector<S>>,
    /// Those sums.
    reach: Ends<Numbers<S>>,
    /// What the equations leave of that range.
    bounds: Ends<Numbers<S>>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, model: &Model) -> Self {
        let (none, zero) = ([Vector::<S>::splat(simd, 0); 2], [Numbers::<S>::splat(simd, 0); 2]);
        let cells = if model.equations.is_empty() { 0 } else { model.start.len() };
        let part = Part { taken: none, reach: zero, bounds: zero };
        Self {
            extremes: vec![none; cells],
            limits: vec![none; cells],
            parts: vec![part; model.parts.len()],
        }
    }

    #[inline(always)]
    pub(super) fn sweep(&mut self, board: &mut Board<S>, model: &Model) {
        let simd = board.simd;
        for ((extremes, limits), &set) in
            self.extremes.iter_mut().zip(&mut self.limits).zip(&board.cells)
        {
            *limits = [set, set.reverse_bits()];
            *extremes = [lowest::<S>(limits[0]), lowest::<S>(limits[1])];
        }
        for (part, cells) in self.parts.iter_mut().zip(&model.parts) {
            *part = Part::of(simd, cells, &self.extremes);
        }
        for equation in &model.equations {
            let failed = tighten(simd, equation, &mut self.parts).simd_lt(0).to_bitmask();
            board.fail(failed, || model.cells_of(equation));
        }
        for (part, cells) in self.parts.iter().zip(&model.parts) {
            let room = [part.bounds[1] - part.reach[0], part.reach[1] - part.bounds[0]];
            let factors = [power_of_two(simd, room[0]), power_of_two(simd, room[1])];
            for &cell in cells.iter() {
                let (extremes, limits) =
                    (self.extremes[usize::from(cell)], &mut self.limits[usize::from(cell)]);
                // Without this cell, the least sum drops by the top digit of the run of taken digits
                // that it is in. So the cell can exceed that digit by no more than the room.
                for end in 0..2 {
                    limits[end] &=
                        first_free::<S>(part.taken[end], extremes[end]) * factors[end] - 1;
                }
            }
        }
        for (set, limits) in board.cells.iter_mut().zip(&self.limits) {
            *set = limits[0] & limits[1].reverse_bits();
        }
    }
}

impl<S: Simd> Part<S> {
    #[inline(always)]
    fn of(simd: S, cells: &[Position], extremes: &[Ends<Vector<S>>]) -> Self {
        let [mut taken, mut indexes] = [[Vector::<S>::splat(simd, 0); 2]; 2];
        for &cell in cells {
            for end in 0..2 {
                let digit = first_free::<S>(taken[end], extremes[usize::from(cell)][end]);
                taken[end] |= digit;
                indexes[end] += (digit - 1).count_ones();
            }
        }
        let count = Numbers::<S>::splat(simd, cells.len() as i16);
        let reach = [
            count + indexes[0].bitcast::<Numbers<S>>(),
            count * TOP - indexes[1].bitcast::<Numbers<S>>(),
        ];
        Self { taken, reach, bounds: reach }
    }
}

/// Narrows the bounds of the parts. The result is negative in the lanes where they cannot be met.
#[inline(always)]
fn tighten<S: Simd>(simd: S, equation: &Equation, parts: &mut [Part<S>]) -> Numbers<S> {
    // How far the total is above the least sum, and how far below the greatest.
    let mut room =
        [Numbers::<S>::splat(simd, equation.total), Numbers::<S>::splat(simd, -equation.total)];
    for &(part, factor) in &equation.terms {
        let [least, most] = parts[part].bounds;
        let [least, most] = match factor {
            1 => [least, most],
            0.. => [least * factor, most * factor],
            _ => [most * factor, least * factor],
        };
        room = [room[0] - least, room[1] + most];
    }
    for &(part, factor) in &equation.terms {
        let [rise, fall] = match factor {
            1 => room,
            -1 => [room[1], room[0]],
            0.. => [divided(simd, room[0], factor), divided(simd, room[1], factor)],
            _ => [divided(simd, room[1], -factor), divided(simd, room[0], -factor)],
        };
        let [least, most] = parts[part].bounds;
        parts[part].bounds = [least.max(most - fall), most.min(least + rise)];
    }
    room[0].min(room[1])
}

/// The quotient, or more than any part's range if it is large. Vectors have no division.
#[inline(always)]
fn divided<S: Simd>(simd: S, numbers: Numbers<S>, divisor: i16) -> Numbers<S> {
    let mut quotient = Numbers::<S>::splat(simd, TOP * TOP);
    for times in (0..TOP).rev() {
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
