//! The classifier of cells: a neural network of four convolutions and two dense layers. The scripts
//! in `training/` produce its weights.
//!
//! The channels of a pixel are adjacent in memory, so that the compiler vectorises the innermost
//! loop. Each sum is taken in one fixed order, so the result is the same on every instruction set.

use std::ops::Range;
use std::sync::LazyLock;

use super::detect::{PATCH_SIDE, Patch};
use crate::grid::{Digit, Shape};
use crate::solver::fast::simd::level::{chosen, dispatch};

/// The position of each head among the outputs, which must match `HEADS` in `training/network.py`.
/// The symbols are a blank, the nine digits, and a class for anything else.
const SYMBOLS: Range<usize> = 0..11;
const TURNS: Range<usize> = 11..15;
const HANDWRITTEN: usize = 15;
const IN_CAGE: usize = 16;
const MARKS: Range<usize> = 17..26;
const OUTPUTS: usize = MARKS.end;

/// Each layer's biases and then its weights, stored as bfloat16: the upper half of each `f32`.
static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let halves = include_bytes!("weights.bin").as_chunks().0.iter();
    halves.map(|&half| f32::from_bits(u32::from(u16::from_le_bytes(half)) << 16)).collect()
});

/// A pencil mark with a higher probability is clearly there.
pub(super) const CLEAR_MARK_THRESHOLD: f32 = 0.7;

/// The classifier's output for one cell. Each number is the probability of what its field
/// describes.
pub(super) struct CellProbabilities {
    /// The cell has no digit of full size, though it may have pencil marks.
    pub(super) blank: f32,
    digits: [f32; 9],
    /// The cell has a letter, a sign or a number above 9.
    pub(super) other: f32,
    /// The digit is rotated clockwise by 0, 1, 2 or 3 quarter turns.
    pub(super) turns: [f32; 4],
    pub(super) handwritten: f32,
    pub(super) in_cage: f32,
    /// Each digit is present as a pencil mark.
    pub(super) marks: [f32; 9],
}

impl CellProbabilities {
    const EMPTY: Self = Self {
        blank: 1.0,
        digits: [0.0; 9],
        other: 0.0,
        turns: [0.25; 4],
        handwritten: 0.0,
        in_cage: 0.0,
        marks: [0.0; 9],
    };

    /// Runs the network on a patch, unless the patch has no ink.
    pub(super) fn classify(patch: &Patch) -> Self {
        if patch.is_empty() {
            return Self::EMPTY;
        }
        let outputs = dispatch!(chosen(), [as_avx512, as_avx2], _simd => forward(&patch.pixels));
        let [blank, digits @ .., other]: [f32; SYMBOLS.end] = softmax(&outputs[SYMBOLS]);
        let probability = |index: usize| 1.0 / (1.0 + (-outputs[index]).exp());
        let marks = std::array::from_fn(|index| probability(MARKS.start + index));
        Self {
            blank,
            digits,
            other,
            turns: softmax(&outputs[TURNS]),
            handwritten: probability(HANDWRITTEN),
            in_cage: probability(IN_CAGE),
            marks,
        }
    }

    /// Records that the cell certainly holds this digit, rotated clockwise by `turns` quarter
    /// turns. A player's digit counts as handwritten.
    pub(super) fn set_digit(&mut self, digit: Digit, turns: usize, is_from_player: bool) {
        *self = Self { blank: 0.0, turns: [0.0; 4], in_cage: self.in_cage, ..Self::EMPTY };
        self.digits[digit.index()] = 1.0;
        self.turns[turns] = 1.0;
        self.handwritten = f32::from(is_from_player);
    }

    /// Records that the cell certainly holds no digit of full size.
    pub(super) fn set_blank(&mut self) {
        *self = Self { in_cage: self.in_cage, ..Self::EMPTY };
    }

    /// Records that the cell certainly holds pencil marks, and therefore no digit.
    pub(super) fn set_only_marks(&mut self) {
        *self = Self { in_cage: self.in_cage, marks: self.marks, ..Self::EMPTY };
    }

    /// Records that the cell certainly holds a number above 9.
    pub(super) fn set_other(&mut self) {
        *self = Self { blank: 0.0, other: 1.0, in_cage: self.in_cage, ..Self::EMPTY };
    }

    pub(super) fn digit_probability(&self, digit: Digit) -> f32 {
        self.digits[digit.index()]
    }

    pub(super) fn mark_probability(&self, digit: Digit) -> f32 {
        self.marks[digit.index()]
    }

    /// The likeliest digit, if the cell is more likely to hold a digit than not.
    pub(super) fn digit(&self) -> Option<Digit> {
        let best = Shape::CLASSIC
            .digits()
            .iter()
            .max_by(|&a, &b| self.digit_probability(a).total_cmp(&self.digit_probability(b)));
        best.filter(|_| self.blank + self.other < 0.5)
    }
}

/// Turns the scores of mutually exclusive classes into probabilities.
fn softmax<const N: usize>(scores: &[f32]) -> [f32; N] {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let exponentials: [f32; N] = std::array::from_fn(|index| (scores[index] - best).exp());
    exponentials.map(|value| value / exponentials.iter().sum::<f32>())
}

/// The forward pass of the network.
#[inline(always)]
fn forward(pixels: &[f32]) -> [f32; OUTPUTS] {
    let weights = &mut &WEIGHTS[..];
    let first = max_pool(&convolve::<1, 16>(pixels.as_chunks().0, PATCH_SIDE, weights), PATCH_SIDE);
    let second = max_pool(&convolve::<16, 32>(&first, PATCH_SIDE / 2, weights), PATCH_SIDE / 2);
    let third = max_pool(&convolve::<32, 48>(&second, PATCH_SIDE / 4, weights), PATCH_SIDE / 4);
    let fourth = convolve::<48, 64>(&third, PATCH_SIDE / 8, weights);
    let hidden: [f32; 80] = dense(fourth.as_flattened(), weights);
    dense(&hidden.map(|value| value.max(0.0)), weights)
}

/// Splits the next layer off `weights`: its biases, and a row of weights for each of its inputs.
#[inline(always)]
fn next_layer<'a, const N: usize>(
    weights: &mut &'a [f32],
    inputs: usize,
) -> ([f32; N], &'a [[f32; N]]) {
    let rows =
        weights.split_off(..N * (1 + inputs)).expect("weights for every layer").as_chunks().0;
    (rows[0], &rows[1..])
}

#[inline(always)]
fn add_products<const N: usize>(mut sums: [f32; N], inputs: &[f32], rows: &[[f32; N]]) -> [f32; N] {
    for (input, row) in inputs.iter().zip(rows) {
        for index in 0..N {
            sums[index] += input * row[index];
        }
    }
    sums
}

#[inline(always)]
fn dense<const N: usize>(inputs: &[f32], weights: &mut &[f32]) -> [f32; N] {
    let (biases, rows) = next_layer(weights, inputs.len());
    add_products(biases, inputs, rows)
}

/// A 3x3 convolution of a square image with zero padding, followed by a ReLU.
#[inline(always)]
fn convolve<const IN: usize, const OUT: usize>(
    image: &[[f32; IN]],
    side: usize,
    weights: &mut &[f32],
) -> Vec<[f32; OUT]> {
    let (biases, rows) = next_layer::<OUT>(weights, 9 * IN);
    let mut padded = vec![[0.0; IN]; (side + 2).pow(2)];
    for (row, pixels) in image.chunks(side).enumerate() {
        padded[(row + 1) * (side + 2) + 1..][..side].copy_from_slice(pixels);
    }
    let mut outputs = Vec::with_capacity(image.len());
    for index in 0..image.len() {
        let mut sums = biases;
        for down in 0..3 {
            let three_pixels = &padded[(index / side + down) * (side + 2) + index % side..][..3];
            sums = add_products(sums, three_pixels.as_flattened(), &rows[3 * IN * down..]);
        }
        sums.iter_mut().for_each(|sum| *sum = sum.max(0.0));
        outputs.push(sums);
    }
    outputs
}

/// Max pooling: the maximum of each 2x2 block.
#[inline(always)]
fn max_pool<const N: usize>(image: &[[f32; N]], side: usize) -> Vec<[f32; N]> {
    let mut blocks = vec![[0.0_f32; N]; image.len() / 4];
    for (index, pixel) in image.iter().enumerate() {
        let block = &mut blocks[index / side / 2 * (side / 2) + index % side / 2];
        block.iter_mut().zip(pixel).for_each(|(maximum, value)| *maximum = maximum.max(*value));
    }
    blocks
}
