//! The cells of a grid, the right way up.

use super::detect::{Frame, Patch, Scene, WHOLE_CELL};
use super::network::{CLEAR_MARK, Glance};
use super::{detect, lettering};
use crate::grid::{Cell, Digit, DigitSet, Shape};

/// Which of a cell's nine pencil marks lies in its middle.
const MIDDLE_MARK: usize = 4;

/// Added to each probability of a turn, so that no one cell can veto it.
const LEAST_VOTE: f32 = 0.01;

/// Each cell's pixels, and what the classifier makes of them, in reading order.
pub(super) struct View {
    pub(super) frame: Frame,
    /// The share of each cell that its patch takes in.
    span: f32,
    patches: Vec<Patch>,
    glances: Vec<Glance>,
}

impl View {
    pub(super) fn of(scene: &Scene, frame: Frame) -> Self {
        Self::upright(scene, frame, WHOLE_CELL)
    }

    /// With this `span` of each cell in its patch. Pencil marks and cages are seen as usual.
    pub(super) fn zoomed(&self, scene: &Scene, span: f32) -> Self {
        let mut zoomed = Self::upright(scene, self.frame.clone(), span);
        let whole = Self::as_framed(scene, zoomed.frame.clone(), WHOLE_CELL);
        let wholes = whole.glances.into_iter().zip(&whole.patches);
        for (near, (far, patch)) in zoomed.glances.iter_mut().zip(wholes) {
            // From near, the middle one of several marks would pass for a small digit.
            let is_outer_mark =
                |(nth, &mark): (usize, &f32)| nth != MIDDLE_MARK && mark > CLEAR_MARK;
            if far.marks.iter().enumerate().any(is_outer_mark) && patch.has_ink_off_centre() {
                *near = far;
            } else {
                (near.marks, near.in_cage) = (far.marks, far.in_cage);
            }
        }
        zoomed
    }

    /// The same cells from a little nearer and farther. A misreading seldom holds in all of them.
    pub(super) fn second_looks(&self, scene: &Scene) -> [Self; 3] {
        [0.8, 0.88, 1.12]
            .map(|factor| Self::as_framed(scene, self.frame.clone(), self.span * factor))
    }

    fn upright(scene: &Scene, frame: Frame, span: f32) -> Self {
        let view = Self::as_framed(scene, frame, span);
        match view.turns() {
            0 => view,
            turns => Self::as_framed(scene, view.frame.turned(turns), span),
        }
    }

    fn as_framed(scene: &Scene, frame: Frame, span: f32) -> Self {
        let patches = detect::patches(scene, &frame, span);
        let mut glances: Vec<Glance> = patches.iter().map(Glance::at).collect();
        lettering::overrule(&mut glances, &frame, &scene.picture.characters);
        Self { frame, span, patches, glances }
    }

    /// The quarter turns by which the grid lies clockwise. A 6 on its head is a 9, so all digits vote.
    fn turns(&self) -> usize {
        let votes = |turn: usize| -> f32 {
            self.glances
                .iter()
                .map(|it| (1.0 - it.blank) * (it.turns[turn] + LEAST_VOTE).ln())
                .sum()
        };
        (0..4).rev().max_by(|&a, &b| votes(a).total_cmp(&votes(b))).unwrap_or(0)
    }

    /// Its rows and columns. Where its boxes lie is not known here.
    pub(super) fn shape(&self) -> Shape {
        Shape::without_boxes(self.frame.size)
    }

    pub(super) fn glance(&self, cell: Cell) -> &Glance {
        &self.glances[self.shape().index(cell)]
    }

    pub(super) fn patch(&self, cell: Cell) -> &Patch {
        &self.patches[self.shape().index(cell)]
    }

    pub(super) fn digits(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        self.shape().cells().filter_map(|cell| Some((cell, self.glance(cell).digit()?)))
    }

    /// Whether it has digits as a sudoku has, and no calendar, table or other game: several of them,
    /// of many kinds, and seldom two alike in a line.
    pub(super) fn is_like_sudoku(&self) -> bool {
        let size = self.frame.size;
        let (digits, too_high): (Vec<_>, Vec<_>) =
            self.digits().partition(|it| usize::from(it.1.get()) <= size);
        let letters =
            if size > 9 { 0 } else { self.glances.iter().filter(|it| it.other > 0.5).count() };
        let is_repeat = |&&(cell, digit): &&(Cell, Digit)| {
            let is_in_line =
                |other: Cell| other.row() == cell.row() || other.column() == cell.column();
            digits.iter().any(|&(other, its)| other < cell && its == digit && is_in_line(other))
        };
        let kinds = digits.iter().map(|it| it.1).collect::<DigitSet>().len();
        let has_most_kinds = 3 * kinds >= 2 * size.min(9);
        let has_few_strangers = 5 * (letters + too_high.len()) < digits.len();
        let has_few_repeats = || 4 * digits.iter().filter(is_repeat).count() < digits.len();
        digits.len() >= size && has_most_kinds && has_few_strangers && has_few_repeats()
    }
}
