//! A player's digits and pencil marks.
//!
//! A player's wrong digit must be read as it is written. But misreading a correct digit would
//! report a mistake that was never made, so a digit that disagrees with the solution needs much
//! higher confidence.

use std::cell::LazyCell;

use super::detect::PyramidLevel;
use super::network::{CLEAR_MARK_THRESHOLD, CellProbabilities};
use super::view::ClassifiedCells;
use crate::grid::{Cell, Digit, DigitSet, Grid, Shape};

/// A cell with a lower probability of being blank has some writing in it.
const BLANK_THRESHOLD: f32 = 0.8;

/// The probability that a digit needs if it agrees with the solution.
const CORRECT_DIGIT_THRESHOLD: f32 = 0.5;

/// The probability that a digit needs, in every view, if it disagrees with the solution.
const WRONG_DIGIT_THRESHOLD: f32 = 0.9;
/// In that case, the probability of the solution's digit must also stay below this.
const RULED_OUT_THRESHOLD: f32 = 1e-3;

/// If the solution's digit is this unlikely, as it is in clear print, one view is enough.
const SINGLE_VIEW_THRESHOLD: f32 = 1e-9;

/// A mark with a higher probability cannot be ruled out.
const POSSIBLE_MARK_THRESHOLD: f32 = 0.1;

/// The pencil marks count as complete lists of candidates if at most one marked cell in this many
/// lacks the solution's digit.
const CELLS_PER_OMISSION: usize = 10;

/// What the player has written, in each cell in reading order.
#[derive(Default)]
pub(crate) struct PlayerNotes {
    pub(crate) digits: Vec<Option<Digit>>,
    pub(crate) marks: Vec<DigitSet>,
    /// The cells with a digit that could not be read.
    pub(crate) illegible: Vec<Cell>,
    /// Whether the grid has pencil marks, even if they were discarded from `marks`.
    pub(crate) has_marks: bool,
}

impl PlayerNotes {
    pub(super) fn read(
        level: &PyramidLevel,
        view: &ClassifiedCells,
        givens: &Grid,
        solution: Option<&Grid>,
    ) -> Self {
        let shape = givens.shape();
        let mut notes = Self::default();
        let correct_digit = |cell| solution.and_then(|solution| solution.get(cell));
        let rescaled_views = LazyCell::new(|| view.rescaled_views(level));
        let is_accepted = |cell: Cell, digit: Digit| {
            let correct_probability = |probabilities: &CellProbabilities| {
                correct_digit(cell).map_or(0.0, |digit| probabilities.digit_probability(digit))
            };
            let is_sure = |view: &ClassifiedCells| {
                view.probabilities(cell).digit_probability(digit) > WRONG_DIGIT_THRESHOLD
                    && correct_probability(view.probabilities(cell)) < RULED_OUT_THRESHOLD
            };
            let in_first_view = correct_probability(view.probabilities(cell));
            in_first_view > CORRECT_DIGIT_THRESHOLD
                || is_sure(view)
                    && (in_first_view < SINGLE_VIEW_THRESHOLD || rescaled_views.iter().all(is_sure))
        };
        for cell in shape.cells() {
            let probabilities = view.probabilities(cell);
            let is_free = givens.get(cell).is_none();
            let written =
                probabilities.digit().filter(|&digit| is_free && shape.digits().contains(digit));
            let digit = written.filter(|&digit| is_accepted(cell, digit));
            let has_writing = is_free && probabilities.blank < BLANK_THRESHOLD;
            if has_writing && digit.is_none() {
                notes.illegible.push(cell);
            }
            notes.digits.push(digit);
            let is_open = shape.size() == Shape::CLASSIC.size() && is_free && !has_writing;
            notes.marks.push(if is_open { read_marks(view, cell) } else { DigitSet::EMPTY });
        }
        notes.has_marks = notes.marks.iter().any(|marks| !marks.is_empty());
        // Marks that often lack the solution's digit were misread, or are only a player's notes.
        let marked = || shape.cells().zip(&notes.marks).filter(|(_, marks)| !marks.is_empty());
        let omissions = marked()
            .filter(|(cell, marks)| correct_digit(*cell).is_none_or(|digit| !marks.contains(digit)))
            .count();
        if CELLS_PER_OMISSION * omissions > marked().count() {
            notes.marks.fill(DigitSet::EMPTY);
        }
        notes
    }
}

/// A cell's pencil marks, or none unless each digit is clearly present or clearly absent. A single
/// mark is dropped too, because it would be taken for a placed digit.
fn read_marks(view: &ClassifiedCells, cell: Cell) -> DigitSet {
    let above = |probability: f32| -> DigitSet {
        Shape::CLASSIC
            .digits()
            .iter()
            .filter(|&digit| view.probabilities(cell).mark_probability(digit) > probability)
            .collect()
    };
    let marks = above(CLEAR_MARK_THRESHOLD);
    if marks.has_several() && marks == above(POSSIBLE_MARK_THRESHOLD) {
        marks
    } else {
        DigitSet::EMPTY
    }
}
