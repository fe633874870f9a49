//! The classified cells of a grid, turned upright. One classification of all the cells, at one
//! magnification, is called a *view*.

use super::detect::{Character, GridGeometry, Patch, PyramidLevel, WHOLE_CELL_SPAN, Window};
use super::network::{CLEAR_MARK_THRESHOLD, CellProbabilities};
use super::{detect, pdf_text};
use crate::grid::{Cell, Digit, DigitSet, Shape};

/// The index of the pencil mark, out of nine, that lies in the middle of a cell.
const MIDDLE_MARK: usize = 4;

/// This is added to the probability of each rotation, so that no single cell can rule one out.
const VOTE_SMOOTHING: f32 = 0.01;

/// The patch of each cell of a grid and its classification, in reading order.
pub(super) struct ClassifiedCells {
    pub(super) geometry: GridGeometry,
    /// The side of a patch as a fraction of the side of its cell.
    span: f32,
    /// The text of a PDF, without the sums of cages.
    text: Vec<Character>,
    patches: Vec<Patch>,
    probabilities: Vec<CellProbabilities>,
}

impl ClassifiedCells {
    /// Classifies the cells, and does so again after a rotation if the grid is not upright.
    pub(super) fn new(level: &PyramidLevel, geometry: GridGeometry) -> Self {
        Self::classify(level, geometry, WHOLE_CELL_SPAN, level.picture.characters.clone())
            .upright(level)
    }

    /// The view of a killer whose sums show that it is rotated clockwise by `quarter_turns`, or
    /// whose sums are these `characters` of the text. Returns `None` if neither changes the view.
    pub(super) fn upright_without_sums(
        &self,
        level: &PyramidLevel,
        quarter_turns: usize,
        characters: &[usize],
    ) -> Option<Self> {
        let others = (0..self.text.len()).filter(|index| !characters.contains(index));
        let text = others.map(|index| self.text[index]).collect();
        (quarter_turns > 0 || !characters.is_empty())
            .then(|| Self::classify(level, self.geometry.rotated(quarter_turns), self.span, text))
    }

    /// A view whose patches cover this `span` of each cell. Pencil marks and cages are still
    /// classified at the usual span. If `may_turn`, the digits decide anew which way is up.
    pub(super) fn zoomed(&self, level: &PyramidLevel, span: f32, may_turn: bool) -> Self {
        let mut zoomed = self.at_span(level, span);
        let mut turned = None;
        if may_turn && zoomed.quarter_turns() > 0 {
            zoomed = zoomed.upright(level);
            turned = Some(zoomed.at_span(level, self.span));
        }
        let whole = turned.as_ref().unwrap_or(self);
        let whole_cells = whole.probabilities.iter().zip(&whole.patches);
        for (close_up, (usual, patch)) in zoomed.probabilities.iter_mut().zip(whole_cells) {
            // In a close-up, the middle one of several marks would be mistaken for a small digit.
            let is_outer_mark =
                |(index, &mark): (usize, &f32)| index != MIDDLE_MARK && mark > CLEAR_MARK_THRESHOLD;
            if usual.marks.iter().enumerate().any(is_outer_mark) && patch.has_ink_off_centre() {
                *close_up = usual.clone();
            } else {
                close_up.marks = usual.marks;
                close_up.in_cage = usual.in_cage;
            }
        }
        zoomed
    }

    /// Views of the same cells at slightly smaller and larger spans. A misreading seldom occurs in
    /// all of them.
    pub(super) fn rescaled_views(&self, level: &PyramidLevel) -> [Self; 3] {
        [0.8, 0.88, 1.12].map(|factor| self.at_span(level, self.span * factor))
    }

    fn at_span(&self, level: &PyramidLevel, span: f32) -> Self {
        Self::classify(level, self.geometry.clone(), span, self.text.clone())
    }

    fn upright(self, level: &PyramidLevel) -> Self {
        match self.quarter_turns() {
            0 => self,
            turns => Self::classify(level, self.geometry.rotated(turns), self.span, self.text),
        }
    }

    /// Classifies the cells in the orientation that the geometry has.
    fn classify(
        level: &PyramidLevel,
        geometry: GridGeometry,
        span: f32,
        text: Vec<Character>,
    ) -> Self {
        let patches = detect::extract_patches(level, &geometry, Window::centred(span));
        let mut probabilities: Vec<CellProbabilities> =
            patches.iter().map(CellProbabilities::classify).collect();
        pdf_text::override_probabilities(&mut probabilities, &geometry, &text);
        Self { geometry, span, text, patches, probabilities }
    }

    /// The number of quarter turns by which the grid is rotated clockwise. One digit cannot decide
    /// this, since a 6 upside down is a 9, so all the digits vote.
    fn quarter_turns(&self) -> usize {
        let votes = |turn: usize| -> f32 {
            self.probabilities
                .iter()
                .map(|cell| (1.0 - cell.blank) * (cell.turns[turn] + VOTE_SMOOTHING).ln())
                .sum()
        };
        (0..4).rev().max_by(|&a, &b| votes(a).total_cmp(&votes(b))).unwrap_or(0)
    }

    /// The grid's rows and columns. The layout of its boxes is not known at this stage.
    pub(super) fn shape(&self) -> Shape {
        Shape::without_boxes(self.geometry.size)
    }

    pub(super) fn probabilities(&self, cell: Cell) -> &CellProbabilities {
        &self.probabilities[self.shape().index(cell)]
    }

    pub(super) fn patch(&self, cell: Cell) -> &Patch {
        &self.patches[self.shape().index(cell)]
    }

    /// Each cell that probably holds a digit, with its likeliest digit.
    pub(super) fn digits(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        self.shape().cells().filter_map(|cell| Some((cell, self.probabilities(cell).digit()?)))
    }

    /// The number of cells that show the outline or the sum of a cage with more than this probability.
    pub(super) fn caged_cells(&self, threshold: f32) -> usize {
        self.probabilities.iter().filter(|cell| cell.in_cage > threshold).count()
    }

    /// Whether the digits look like those of a sudoku, and not of a calendar, a table or another
    /// game: there are several, they have many different values, and they seldom repeat in a row or
    /// a column.
    pub(super) fn looks_like_sudoku(&self) -> bool {
        self.has_plausible_digits(self.geometry.size)
    }

    /// The same for a jigsaw, which needs fewer givens.
    pub(super) fn looks_like_jigsaw(&self) -> bool {
        self.has_plausible_digits(self.geometry.size - 1)
    }

    fn has_plausible_digits(&self, min_count: usize) -> bool {
        let size = self.geometry.size;
        let (digits, too_high): (Vec<_>, Vec<_>) =
            self.digits().partition(|(_, digit)| usize::from(digit.get()) <= size);
        let letters = if size > 9 {
            0
        } else {
            self.probabilities.iter().filter(|cell| cell.other > 0.5).count()
        };
        let is_repeat = |&&(cell, digit): &&(Cell, Digit)| {
            let is_in_line =
                |other: Cell| other.row() == cell.row() || other.column() == cell.column();
            digits.iter().any(|&(other, other_digit)| {
                other < cell && other_digit == digit && is_in_line(other)
            })
        };
        let distinct_digits = digits.iter().map(|&(_, digit)| digit).collect::<DigitSet>().len();
        let has_most_digits = 3 * distinct_digits >= 2 * size.min(9);
        let has_few_invalid_symbols = 5 * (letters + too_high.len()) < digits.len();
        let has_few_repeats = || 4 * digits.iter().filter(is_repeat).count() < digits.len();
        digits.len() >= min_count && has_most_digits && has_few_invalid_symbols && has_few_repeats()
    }
}
