//! The classifier of cells, which reads digits and pencil marks.

use std::ops::Range;

use super::super::detect::Patch;
use super::layers::{Network, softmax};
use crate::grid::{Digit, Shape};

/// The position of each head among the outputs, which must match `HEADS` in `training/network.py`.
/// The symbols are a blank, the nine digits, and a class for anything else.
const SYMBOLS: Range<usize> = 0..11;
const TURNS: Range<usize> = 11..15;
const HANDWRITTEN: usize = 15;
const IN_CAGE: usize = 16;
const MARKS: Range<usize> = 17..26;
const OUTPUTS: usize = MARKS.end;

static NETWORK: Network<OUTPUTS> = Network::new(include_bytes!("cells.bin"));

/// A pencil mark with a higher probability is clearly there.
pub(crate) const CLEAR_MARK_THRESHOLD: f32 = 0.7;

/// The classifier's output for one cell. Each number is the probability of what its field
/// describes.
#[derive(Clone)]
pub(crate) struct CellProbabilities {
    /// The cell has no digit of full size, though it may have pencil marks.
    pub(crate) blank: f32,
    digits: [f32; 9],
    /// The cell has a letter, a sign or a number above 9.
    pub(crate) other: f32,
    /// The digit is rotated clockwise by 0, 1, 2 or 3 quarter turns.
    pub(crate) turns: [f32; 4],
    pub(crate) handwritten: f32,
    /// The cell shows the outline or the sum of a cage.
    pub(crate) in_cage: f32,
    /// Each digit is present as a pencil mark.
    pub(crate) marks: [f32; 9],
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
    pub(crate) fn classify(patch: &Patch) -> Self {
        if patch.is_empty() {
            return Self::EMPTY;
        }
        let outputs = NETWORK.run(patch);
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
    pub(crate) fn set_digit(&mut self, digit: Digit, turns: usize, is_from_player: bool) {
        *self = Self { blank: 0.0, turns: [0.0; 4], in_cage: self.in_cage, ..Self::EMPTY };
        self.digits[digit.index()] = 1.0;
        self.turns[turns] = 1.0;
        self.handwritten = f32::from(is_from_player);
    }

    /// Records that the cell certainly holds no digit of full size.
    pub(crate) fn set_blank(&mut self) {
        *self = Self { in_cage: self.in_cage, ..Self::EMPTY };
    }

    /// Records that the cell certainly holds pencil marks, and therefore no digit.
    pub(crate) fn set_only_marks(&mut self) {
        *self = Self { in_cage: self.in_cage, marks: self.marks, ..Self::EMPTY };
    }

    /// Records that the cell certainly holds a number above 9.
    pub(crate) fn set_other(&mut self) {
        *self = Self { blank: 0.0, other: 1.0, in_cage: self.in_cage, ..Self::EMPTY };
    }

    pub(crate) fn digit_probability(&self, digit: Digit) -> f32 {
        self.digits[digit.index()]
    }

    pub(crate) fn mark_probability(&self, digit: Digit) -> f32 {
        self.marks[digit.index()]
    }

    /// The likeliest digit, if the cell is more likely to hold a digit than not.
    pub(crate) fn digit(&self) -> Option<Digit> {
        let best = Shape::CLASSIC
            .digits()
            .iter()
            .max_by(|&a, &b| self.digit_probability(a).total_cmp(&self.digit_probability(b)));
        best.filter(|_| self.blank + self.other < 0.5)
    }
}
