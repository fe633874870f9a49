//! The classifier of cells: four convolutions and two dense layers. `training/` makes its weights.
//!
//! Values are kept channel by channel within a pixel, so that the compiler turns the innermost loop
//! into vectors. Each sum is taken in one fixed order, and so is the same on every instruction set.

use std::ops::Range;
use std::sync::LazyLock;

use super::detect::{Patch, SIDE};
use crate::grid::{Digit, Shape};
use crate::solver::fast::simd::level::{chosen, dispatch};

/// Where each answer lies among the outputs, as `HEADS` in `training/network.py` has them. The
/// symbols are a blank, the nine digits and anything else.
const SYMBOLS: Range<usize> = 0..11;
const TURNS: Range<usize> = 11..15;
const BY_HAND: usize = 15;
const IN_CAGE: usize = 16;
const MARKS: Range<usize> = 17..26;
const OUTPUTS: usize = MARKS.end;

/// Each layer's biases and then its weights, stored as bfloat16: the upper half of each `f32`.
static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let halves = include_bytes!("weights.bin").as_chunks().0.iter();
    halves.map(|&half| f32::from_bits(u32::from(u16::from_le_bytes(half)) << 16)).collect()
});

/// A pencil mark with a higher probability is clearly there.
pub(super) const CLEAR_MARK: f32 = 0.7;

/// What a cell may show. Each figure is a probability.
pub(super) struct Glance {
    /// No digit of full size. It may have pencil marks.
    pub(super) blank: f32,
    digits: [f32; 9],
    /// A letter, a sign or a number above 9.
    pub(super) other: f32,
    /// That its digit lies so many quarter turns clockwise.
    pub(super) turns: [f32; 4],
    pub(super) by_hand: f32,
    pub(super) in_cage: f32,
    /// That each digit is there as a pencil mark.
    pub(super) marks: [f32; 9],
}

impl Glance {
    const BARE: Self = Self {
        blank: 1.0,
        digits: [0.0; 9],
        other: 0.0,
        turns: [0.25; 4],
        by_hand: 0.0,
        in_cage: 0.0,
        marks: [0.0; 9],
    };

    pub(super) fn at(patch: &Patch) -> Self {
        if patch.is_bare() {
            return Self::BARE;
        }
        let outputs = dispatch!(chosen(), [as_avx512, as_avx2], _simd => run(&patch.pixels));
        let [blank, digits @ .., other]: [f32; SYMBOLS.end] = softmax(&outputs[SYMBOLS]);
        let probability = |nth: usize| 1.0 / (1.0 + (-outputs[nth]).exp());
        let marks = std::array::from_fn(|it| probability(MARKS.start + it));
        Self {
            blank,
            digits,
            other,
            turns: softmax(&outputs[TURNS]),
            by_hand: probability(BY_HAND),
            in_cage: probability(IN_CAGE),
            marks,
        }
    }

    /// The cell is known to hold this digit, so many quarter turns clockwise.
    pub(super) fn know_digit(&mut self, digit: Digit, turns: usize, is_played: bool) {
        *self = Self { blank: 0.0, turns: [0.0; 4], in_cage: self.in_cage, ..Self::BARE };
        (self.digits[digit.index()], self.turns[turns]) = (1.0, 1.0);
        self.by_hand = f32::from(is_played);
    }

    /// The cell is known to hold no digit of full size.
    pub(super) fn know_blank(&mut self) {
        *self = Self { in_cage: self.in_cage, ..Self::BARE };
    }

    /// The cell is known to hold pencil marks, and so no digit.
    pub(super) fn know_marks(&mut self) {
        *self = Self { in_cage: self.in_cage, marks: self.marks, ..Self::BARE };
    }

    /// The cell is known to hold a number above 9.
    pub(super) fn know_other(&mut self) {
        *self = Self { blank: 0.0, other: 1.0, in_cage: self.in_cage, ..Self::BARE };
    }

    pub(super) fn of_digit(&self, digit: Digit) -> f32 {
        self.digits[digit.index()]
    }

    pub(super) fn of_mark(&self, digit: Digit) -> f32 {
        self.marks[digit.index()]
    }

    /// Its digit, if some digit is likelier than none.
    pub(super) fn digit(&self) -> Option<Digit> {
        let best = Shape::CLASSIC
            .digits()
            .iter()
            .max_by(|&a, &b| self.of_digit(a).total_cmp(&self.of_digit(b)));
        best.filter(|_| self.blank + self.other < 0.5)
    }
}

/// Turns the scores of rival answers into probabilities.
fn softmax<const N: usize>(scores: &[f32]) -> [f32; N] {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: [f32; N] = std::array::from_fn(|it| (scores[it] - best).exp());
    odds.map(|it| it / odds.iter().sum::<f32>())
}

#[inline(always)]
fn run(pixels: &[f32]) -> [f32; OUTPUTS] {
    let weights = &mut &WEIGHTS[..];
    let first = pooled(&convolved::<1, 16>(pixels.as_chunks().0, SIDE, weights), SIDE);
    let second = pooled(&convolved::<16, 32>(&first, SIDE / 2, weights), SIDE / 2);
    let third = pooled(&convolved::<32, 48>(&second, SIDE / 4, weights), SIDE / 4);
    let fourth = convolved::<48, 64>(&third, SIDE / 8, weights);
    let hidden: [f32; 80] = dense(fourth.as_flattened(), weights);
    dense(&hidden.map(|it| it.max(0.0)), weights)
}

/// Takes the next layer's biases, and a row of weights for each of its inputs.
#[inline(always)]
fn layer<'a, const N: usize>(weights: &mut &'a [f32], inputs: usize) -> ([f32; N], &'a [[f32; N]]) {
    let rows =
        weights.split_off(..N * (1 + inputs)).expect("weights for every layer").as_chunks().0;
    (rows[0], &rows[1..])
}

#[inline(always)]
fn add_products<const N: usize>(mut sums: [f32; N], inputs: &[f32], rows: &[[f32; N]]) -> [f32; N] {
    for (input, row) in inputs.iter().zip(rows) {
        for nth in 0..N {
            sums[nth] += input * row[nth];
        }
    }
    sums
}

#[inline(always)]
fn dense<const N: usize>(inputs: &[f32], weights: &mut &[f32]) -> [f32; N] {
    let (biases, rows) = layer(weights, inputs.len());
    add_products(biases, inputs, rows)
}

/// A 3x3 convolution of a square with zeros around it. What is negative becomes zero (a ReLU).
#[inline(always)]
fn convolved<const IN: usize, const OUT: usize>(
    square: &[[f32; IN]],
    side: usize,
    weights: &mut &[f32],
) -> Vec<[f32; OUT]> {
    let (biases, rows) = layer::<OUT>(weights, 9 * IN);
    let mut padded = vec![[0.0; IN]; (side + 2).pow(2)];
    for (row, pixels) in square.chunks(side).enumerate() {
        padded[(row + 1) * (side + 2) + 1..][..side].copy_from_slice(pixels);
    }
    let mut outputs = Vec::with_capacity(square.len());
    for nth in 0..square.len() {
        let mut sums = biases;
        for down in 0..3 {
            let three = &padded[(nth / side + down) * (side + 2) + nth % side..][..3];
            sums = add_products(sums, three.as_flattened(), &rows[3 * IN * down..]);
        }
        sums.iter_mut().for_each(|sum| *sum = sum.max(0.0));
        outputs.push(sums);
    }
    outputs
}

/// The greatest of each 2x2 block.
#[inline(always)]
fn pooled<const N: usize>(square: &[[f32; N]], side: usize) -> Vec<[f32; N]> {
    let mut blocks = vec![[0.0_f32; N]; square.len() / 4];
    for (nth, pixel) in square.iter().enumerate() {
        let block = &mut blocks[nth / side / 2 * (side / 2) + nth % side / 2];
        block.iter_mut().zip(pixel).for_each(|(greatest, own)| *greatest = greatest.max(*own));
    }
    blocks
}
