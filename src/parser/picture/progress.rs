//! A player's digits and pencil marks.
//!
//! A player's wrong digit must be read as it stands. But to misread a right one would be to report a
//! mistake that was never made, so what disagrees with the solution must be beyond doubt.

use std::cell::LazyCell;

use super::detect::Scene;
use super::network::{CLEAR_MARK, Glance};
use super::view::View;
use crate::grid::{Cell, Digit, DigitSet, Grid, Shape};

/// A cell with a lower probability of being blank has some writing in it.
const SURELY_BLANK: f32 = 0.8;

/// The probability that a digit needs if it agrees with the solution.
const LIKELY: f32 = 0.5;

/// A digit that disagrees needs the first of these probabilities at every look, and the right
/// digit must stay below the second.
const SURE: f32 = 0.9;
const RULED_OUT: f32 = 1e-3;

/// If the right digit is this unlikely, as it is in clear print, one look is enough.
const IMPOSSIBLE: f32 = 1e-9;

/// A mark with a higher probability cannot be ruled out.
const POSSIBLE: f32 = 0.1;

/// Marks are a list of candidates if at most one cell in so many lacks its solution.
const CELLS_FOR_A_SLIP: usize = 10;

/// What the player has written, in each cell in reading order.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) digits: Vec<Option<Digit>>,
    pub(crate) marks: Vec<DigitSet>,
    /// Cells with a digit that could not be made out.
    pub(crate) illegible: Vec<Cell>,
    /// There are pencil marks, be they kept or not.
    pub(crate) is_begun: bool,
}

impl Notes {
    pub(super) fn of(scene: &Scene, view: &View, givens: &Grid, solution: Option<&Grid>) -> Self {
        let (shape, mut notes) = (givens.shape(), Self::default());
        let right = |cell| solution.and_then(|solution| solution.get(cell));
        let second_looks = LazyCell::new(|| view.second_looks(scene));
        let is_believed = |cell: Cell, digit: Digit| {
            let of_right =
                |glance: &Glance| right(cell).map_or(0.0, |right| glance.of_digit(right));
            let is_sure = |view: &View| {
                view.glance(cell).of_digit(digit) > SURE && of_right(view.glance(cell)) < RULED_OUT
            };
            let first = of_right(view.glance(cell));
            first > LIKELY
                || is_sure(view) && (first < IMPOSSIBLE || second_looks.iter().all(is_sure))
        };
        for cell in shape.cells() {
            let (glance, is_free) = (view.glance(cell), givens.get(cell).is_none());
            let written = glance.digit().filter(|&digit| is_free && shape.digits().contains(digit));
            let digit = written.filter(|&digit| is_believed(cell, digit));
            let has_writing = is_free && glance.blank < SURELY_BLANK;
            notes.illegible.extend((has_writing && digit.is_none()).then_some(cell));
            notes.digits.push(digit);
            let is_open = shape == Shape::CLASSIC && is_free && !has_writing;
            notes.marks.push(if is_open { marks(view, cell) } else { DigitSet::EMPTY });
        }
        notes.is_begun = notes.marks.iter().any(|marks| !marks.is_empty());
        // Many players mark only some candidates, and then a digit's absence says nothing.
        let marked = || shape.cells().zip(&notes.marks).filter(|it| !it.1.is_empty());
        let slips = marked()
            .filter(|(cell, marks)| right(*cell).is_none_or(|it| !marks.contains(it)))
            .count();
        if CELLS_FOR_A_SLIP * slips > marked().count() {
            notes.marks.fill(DigitSet::EMPTY);
        }
        notes
    }
}

/// A cell's marks, if each is clearly there or clearly not. A lone mark would pass for a digit.
fn marks(view: &View, cell: Cell) -> DigitSet {
    let above = |probability: f32| -> DigitSet {
        Shape::CLASSIC
            .digits()
            .iter()
            .filter(|&digit| view.glance(cell).of_mark(digit) > probability)
            .collect()
    };
    Some(above(CLEAR_MARK))
        .filter(|&marks| marks.has_several() && marks == above(POSSIBLE))
        .unwrap_or(DigitSet::EMPTY)
}
