//! How far a proposal is believed, from its evidence and from what the input has held so far.

use super::context::Context;
use super::evidence::Evidence;
use super::raw_grid::RawGrid;
use crate::grid::Shape;
use crate::parser::cells::Fit;
use crate::parser::thresholds::*;
use crate::parser::types::{Fault, Layout};

const FEW_GIVENS: &str = "there are too few givens to tell it from other numbers";
const CLASHES: &str = "many of its digits clash";
const PART: &str = "it is only a part of a grid";

/// How far cells are believed to be meant as a puzzle. Each text says why no further.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Confidence {
    Sure,
    /// It is a puzzle if the rest of the input supports it.
    Doubtful(&'static str),
    /// It is skipped, with a warning.
    Miss(&'static str),
    /// It is skipped in silence.
    Unlike(&'static str),
    /// Noughts and ones that mark cells of another grid.
    Mask,
}

impl Context {
    pub(crate) fn confidence(&self, grid: &RawGrid, evidence: &Evidence) -> Confidence {
        if grid.size < Shape::MIN_SIZE {
            Confidence::Unlike("it has too few cells")
        } else if evidence.is_ornament() && grid.layout == Layout::Line {
            Confidence::Unlike("it is a line that is drawn")
        } else if evidence.is_mask() {
            Confidence::Mask
        } else if grid.reading.as_ref().is_err_and(|it| matches!(it.fault(), Fault::Variant(_))) {
            Confidence::Doubtful("it is a part of a variant")
        } else if grid.reading.is_ok() {
            self.confidence_in_whole(grid, evidence)
        } else {
            self.confidence_in_damaged(grid, evidence)
        }
    }

    /// For cells that make a grid. The question is whether they do so by chance.
    fn confidence_in_whole(&self, grid: &RawGrid, evidence: &Evidence) -> Confidence {
        let is_classic = grid.size == Shape::CLASSIC.size();
        let is_proper =
            || grid.reading.as_ref().is_ok_and(|it| Fit::of(it.puzzle.givens()) == Fit::Proper);
        // Whoever starts an input with a grid means it, and may be waiting for the answer. But a
        // line of separate numbers may be the first row of a grid that is too large.
        let opens_input = self.texts == 0
            && self.known.is_none()
            && grid.stands_alone
            && (is_classic || grid.layout == Layout::Rows || !grid.is_separated);
        if self.known_size() == Some(grid.size) || evidence.has_marks() {
            Confidence::Sure
        } else if is_classic {
            match (evidence.has_many_repeats(), evidence.is_telling()) {
                _ if opens_input && evidence.has_drawn_blanks() => Confidence::Sure,
                (true, _) if !is_free_of_words(grid) => Confidence::Miss(CLASHES),
                (true, _) => Confidence::Doubtful(CLASHES),
                (false, false) if !opens_input => Confidence::Doubtful(FEW_GIVENS),
                (false, _) => Confidence::Sure,
            }
        } else if evidence.has_many_repeats() {
            let is_evident = grid.stands_alone
                && evidence.has_drawn_blanks()
                && evidence.repeats < CLASHES_OF_NO_GRID;
            if is_evident { Confidence::Doubtful(CLASHES) } else { Confidence::Miss(CLASHES) }
        } else if grid.size > Shape::CLASSIC.size() && evidence.is_telling()
            || evidence.repeats == 0 && (opens_input && evidence.has_drawn_blanks() || is_proper())
        {
            Confidence::Sure
        } else if grid.stands_alone || evidence.is_telling() {
            Confidence::Doubtful(FEW_GIVENS)
        } else {
            Confidence::Unlike(FEW_GIVENS)
        }
    }

    /// For cells that make no grid. The question is whether they were meant to, and so earn an
    /// error.
    fn confidence_in_damaged(&self, grid: &RawGrid, evidence: &Evidence) -> Confidence {
        let (size, rows) = (grid.size, grid.rows.len());
        let is_sequence = grid.layout == Layout::Line;
        let is_near = grid.misses_by <= if is_sequence { SPARE_CELLS } else { SPARE_ROWS };
        let leeway = if is_sequence { 0 } else { SPARE_ROWS };
        let is_classic = size.abs_diff(Shape::CLASSIC.size()) <= leeway;
        let is_expected = self.known.is_some_and(|known| known.size.abs_diff(size) <= leeway);

        if evidence.has_marks() && (is_near || is_expected && rows > 1) {
            if is_expected { Confidence::Sure } else { Confidence::Doubtful(PART) }
        } else if evidence.foreign > WRONG_SYMBOLS
            && !(is_expected && is_near && evidence.has_drawn_blanks())
        {
            Confidence::Unlike("it has symbols that no grid of its size has")
        } else if evidence.written == 0 && !(is_classic && is_near && grid.misses_by <= 1) {
            Confidence::Unlike("it has no digit")
        } else if is_expected
            && (is_near
                || evidence.has_blanks()
                    && is_free_of_words(grid)
                    && (rows > 1 || evidence.has_drawn_blanks()))
        {
            Confidence::Sure
        } else if evidence.has_many_repeats() || !evidence.is_telling() {
            let doubt = if evidence.is_telling() { CLASHES } else { FEW_GIVENS };
            let is_possible =
                size == Shape::CLASSIC.size() || evidence.repeats < CLASHES_OF_NO_GRID;
            if is_near && is_possible && is_free_of_words(grid) && evidence.has_drawn_blanks() {
                Confidence::Doubtful(doubt)
            } else {
                Confidence::Unlike(doubt)
            }
        } else if !evidence.has_blanks() && evidence.blanks > 0 && !grid.stands_alone {
            Confidence::Unlike("it has too few blanks")
        } else if is_near
            && is_free_of_words(grid)
            && (is_classic || size > Shape::CLASSIC.size() && evidence.has_blanks())
        {
            Confidence::Sure
        } else if is_near && is_free_of_words(grid)
            || evidence.has_blanks()
                && grid.stands_alone
                && evidence.letters == 0
                && rows > 1
                && (is_classic || HALF.is_reached(rows, size))
        {
            Confidence::Doubtful(PART)
        } else {
            Confidence::Unlike(PART)
        }
    }
}

/// Whether no words share lines with a grid's rows. A sequence is a word, and may stand among others.
fn is_free_of_words(grid: &RawGrid) -> bool {
    grid.stands_alone || grid.layout == Layout::Line
}
