//! A parsed puzzle, with its position and whatever else the input says about it.

use std::sync::Arc;

use super::record::Record;
use crate::grid::{Alphabet, Cell, Grid, Puzzle, Shape};

/// A puzzle, with where and how it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The symbols that it was written in.
    pub alphabet: Alphabet,
    /// The line on which it starts, counted from 1. In a picture or a PDF, the page.
    pub line: u64,
    /// Whether it was written on one line, in rows or in a picture.
    pub layout: Layout,
    /// This is boxed, so that a puzzle with nothing around it stays small.
    surroundings: Option<Box<Surroundings>>,
}

/// What the input holds about a puzzle besides its givens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Surroundings {
    progress: Option<Box<Puzzle>>,
    answer: Option<Box<(Option<Grid>, AnswerSource)>>,
    record: Option<Record>,
    caveat: Option<&'static str>,
    illegible: Box<[Cell]>,
    assumptions: Vec<String>,
}

impl Entry {
    /// What a player has done, in a saved game: the givens with the player's digits and marks.
    pub fn progress(&self) -> Option<&Puzzle> {
        self.surroundings.as_ref()?.progress.as_deref()
    }

    /// The cells of a picture in which a player has written something that could not be read.
    /// They are blank in the progress and in the answer.
    #[inline]
    pub fn illegible(&self) -> &[Cell] {
        self.surroundings.as_ref().map_or(&[], |surroundings| &surroundings.illegible)
    }

    /// What was assumed or changed in reading it from a picture, such as a sum that the solver
    /// corrected. Each is also the text of a note.
    #[inline]
    pub fn assumptions(&self) -> &[String] {
        self.surroundings.as_ref().map_or(&[], |surroundings| &surroundings.assumptions)
    }

    /// A description of something in the input that may be a rule but was not read, such as a
    /// drawing. It is worded to follow the statement that the puzzle is not proper.
    #[inline]
    pub fn caveat(&self) -> Option<&str> {
        self.static_caveat()
    }

    #[inline]
    pub(crate) fn static_caveat(&self) -> Option<&'static str> {
        self.surroundings.as_ref()?.caveat
    }

    /// The fields or the text around the puzzle, if [`keep`](crate::parser::ReadOptions::keep) is
    /// set.
    #[inline]
    pub fn record(&self) -> Option<&Record> {
        self.surroundings.as_ref()?.record.as_ref()
    }

    /// Someone's answer to the puzzle, if [`answers`](crate::parser::ReadOptions::answers) is set
    /// and there is a readable one. It has the puzzle's shape, but may be partial or wrong.
    #[inline]
    pub fn answer(&self) -> Option<&Grid> {
        self.surroundings.as_ref()?.answer.as_ref()?.0.as_ref()
    }

    /// Where its answer was looked for, if the input has a place for one.
    #[inline]
    pub fn answer_source(&self) -> Option<&AnswerSource> {
        Some(&self.surroundings.as_ref()?.answer.as_ref()?.1)
    }

    #[inline]
    pub(crate) fn with_record(mut self, record: Record) -> Self {
        self.set_record(record);
        self
    }

    #[inline]
    pub(crate) fn set_record(&mut self, record: Record) {
        self.surroundings.get_or_insert_default().record = Some(record);
    }

    #[inline]
    pub(crate) fn set_answer(&mut self, answer: Option<Grid>, source: AnswerSource) {
        self.surroundings.get_or_insert_default().answer = Some(Box::new((answer, source)));
    }

    /// A copy of `grid` with this puzzle's box shape, or `None` if their cells differ.
    pub(crate) fn with_same_boxes(&self, grid: &Grid) -> Option<Grid> {
        let shape = self.puzzle.shape();
        grid.shape().has_same_cells(shape).then(|| grid.clone().reshaped(shape))
    }

    pub(crate) fn take_progress_as_answer(&mut self) {
        let answer = self.progress().and_then(|progress| self.with_same_boxes(progress.givens()));
        self.set_answer(answer, AnswerSource::Progress);
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn set_illegible(&mut self, cells: &[Cell]) {
        if !cells.is_empty() {
            self.surroundings.get_or_insert_default().illegible = cells.into();
        }
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn add_assumption(&mut self, text: String) {
        self.surroundings.get_or_insert_default().assumptions.push(text);
    }

    pub(crate) fn set_caveat(&mut self, caveat: Option<&'static str>) {
        if caveat.is_some() {
            self.surroundings.get_or_insert_default().caveat = caveat;
        }
    }

    #[inline]
    pub(crate) fn new(puzzle: impl Into<Puzzle>, line: u64, layout: Layout) -> Self {
        Self {
            puzzle: puzzle.into(),
            alphabet: Alphabet::STANDARD,
            line,
            layout,
            surroundings: None,
        }
    }

    /// Changes the box shape, unless the puzzle has rules or pencil marks.
    pub(crate) fn reshaped(mut self, shape: Shape) -> Self {
        if shape != self.puzzle.shape()
            && shape.has_same_cells(self.puzzle.shape())
            && self.puzzle.rules().is_empty()
            && !self.puzzle.has_marks()
        {
            self.puzzle = self.puzzle.givens().clone().reshaped(shape).into();
        }
        self
    }

    pub(crate) fn in_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// Stores the player's progress, unless it is just the untouched puzzle.
    pub(crate) fn set_progress(&mut self, progress: Puzzle) {
        if progress != self.puzzle {
            self.surroundings.get_or_insert_default().progress = Some(progress.into());
        }
    }
}

/// How a puzzle was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// All its cells in one sequence.
    Line,
    /// Row by row.
    Rows,
    /// In a picture, or on a page of a PDF.
    Picture,
}

/// Where the answer to a puzzle was looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerSource {
    /// In the column or member of this name.
    Field(Arc<str>),
    /// In the grid after the puzzle.
    NextGrid,
    /// In a player's progress.
    Progress,
    /// Each of these columns or members could be meant, so none was read.
    Ambiguous(Vec<String>),
}
