//! The forward pass of a neural network of four convolutions and two dense layers.
//!
//! The channels of a pixel are adjacent in memory, so that the compiler vectorises the innermost
//! loop. Each sum is taken in one fixed order, so the result is the same on every instruction set.

use std::sync::OnceLock;

use super::super::detect::{PATCH_SIDE, Patch};
use crate::solver::fast::simd::level::{chosen, dispatch};

/// The number of values in the last layer before the outputs.
const HIDDEN: usize = 80;

/// A trained network with this many outputs.
pub(super) struct Network<const OUTPUTS: usize> {
    /// Each layer's biases and then its weights, stored as bfloat16: the upper half of each `f32`.
    stored: &'static [u8],
    weights: OnceLock<Vec<f32>>,
}

impl<const OUTPUTS: usize> Network<OUTPUTS> {
    pub(super) const fn new(stored: &'static [u8]) -> Self {
        Self { stored, weights: OnceLock::new() }
    }

    /// The scores of a patch, before they are turned into probabilities.
    pub(super) fn run(&self, patch: &Patch) -> [f32; OUTPUTS] {
        let weights = &mut &self.weights.get_or_init(|| {
            let halves = self.stored.as_chunks().0.iter();
            halves.map(|&half| f32::from_bits(u32::from(u16::from_le_bytes(half)) << 16)).collect()
        })[..];
        dense(&hidden_layer(&patch.pixels, weights), weights)
    }
}

/// Turns the scores of mutually exclusive classes into probabilities.
pub(super) fn softmax<const N: usize>(scores: &[f32]) -> [f32; N] {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let exponentials: [f32; N] = std::array::from_fn(|index| (scores[index] - best).exp());
    let total: f32 = exponentials.iter().sum();
    exponentials.map(|value| value / total)
}

/// Runs all the layers but the last. These have the same sizes in every network, so that they are
/// compiled only once.
fn hidden_layer(pixels: &[f32], weights: &mut &[f32]) -> [f32; HIDDEN] {
    dispatch!(chosen(), [as_avx512, as_avx2], _simd => forward(pixels, weights))
}

#[inline(always)]
fn forward(pixels: &[f32], weights: &mut &[f32]) -> [f32; HIDDEN] {
    let first = max_pool(&convolve::<1, 16>(pixels.as_chunks().0, PATCH_SIDE, weights), PATCH_SIDE);
    let second = max_pool(&convolve::<16, 32>(&first, PATCH_SIDE / 2, weights), PATCH_SIDE / 2);
    let third = max_pool(&convolve::<32, 48>(&second, PATCH_SIDE / 4, weights), PATCH_SIDE / 4);
    let fourth = convolve::<48, 64>(&third, PATCH_SIDE / 8, weights);
    dense(fourth.as_flattened(), weights).map(|value| value.max(0.0))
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
fn dense<const N: usize>(inputs: &[f32], weights: &mut &[f32]) -> [f32; N] {
    let (mut sums, rows) = next_layer(weights, inputs.len());
    for (input, row) in inputs.iter().zip(rows) {
        for index in 0..N {
            sums[index] += input * row[index];
        }
    }
    sums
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
    // Two neighbouring pixels are computed together, so that each weight is loaded once for both.
    for index in (0..image.len()).step_by(2) {
        let (mut left, mut right) = (biases, biases);
        for down in 0..3 {
            let pixels =
                padded[(index / side + down) * (side + 2) + index % side..][..4].as_flattened();
            for ((first, second), row) in
                pixels.iter().zip(&pixels[IN..]).zip(&rows[3 * IN * down..])
            {
                for channel in 0..OUT {
                    left[channel] += first * row[channel];
                    right[channel] += second * row[channel];
                }
            }
        }
        for mut sums in [left, right] {
            sums.iter_mut().for_each(|sum| *sum = sum.max(0.0));
            outputs.push(sums);
        }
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
