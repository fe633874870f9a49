//! The public results: steps, explanations, difficulties and advice.

use super::board::{Board, CandidateId};
use super::deduction::Deduction;
use super::scale::Rating;
use super::tables::CellSet;
use super::technique::Technique;
use crate::grid::{Cell, Digit, Grid, Puzzle};

/// A digit in a cell, whether placed there or ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

/// One deduction, with the position that it was made in.
///
/// [`StepView`](crate::printer::StepView) puts it into words and pictures.
#[derive(Clone, Debug)]
pub struct Step {
    /// The technique that found and rated the step.
    pub(super) technique: Technique,
    /// The deduction as it is shown to a player. Its technique may be a more familiar one than
    /// `technique`.
    pub(crate) deduction: Deduction,
    /// The board of the grid that the step is made in.
    pub(crate) before: Board,
    /// The puzzle's rules, with all the digits that are placed before the step as givens.
    pub(crate) position: Puzzle,
}

impl Step {
    /// The technique that the step uses.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The rating of the step.
    pub fn rating(&self) -> Rating {
        self.deduction.rating
    }

    /// The digit that the step places, if any.
    pub fn placed(&self) -> Option<Candidate> {
        self.deduction.placed.map(|candidate| self.candidate(candidate))
    }

    /// The candidates that the step removes, besides those that a placed digit rules out.
    pub fn removed(&self) -> impl Iterator<Item = Candidate> {
        self.deduction.removed.iter().map(|&candidate| self.candidate(candidate))
    }

    /// The empty cells that the step's reasoning depends on, in reading order.
    pub fn pattern(&self) -> impl Iterator<Item = Cell> {
        self.pattern_set().iter().map(|cell| self.before.tables.cell(cell))
    }

    pub(crate) fn pattern_set(&self) -> CellSet {
        self.deduction.pattern_cells(&self.before)
    }

    fn candidate(&self, CandidateId { cell, digit }: CandidateId) -> Candidate {
        Candidate { cell: self.before.tables.cell(cell), digit }
    }
}

/// How hard a puzzle is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The rating of the hardest step.
    pub rating: Rating,
    /// The rating of the hardest step up to and including the first that places a digit.
    pub pearl: Rating,
    /// The rating of the first step.
    pub diamond: Rating,
    /// The technique of the hardest step. A full grid has none.
    pub hardest: Option<Technique>,
    /// The techniques used, each once, from the easiest.
    pub techniques: Vec<Technique>,
    has_placed: bool,
}

impl Difficulty {
    /// Takes the next step of the solution into account.
    pub(super) fn add(&mut self, step: &Deduction) {
        if self.hardest.is_none() {
            self.diamond = step.rating;
        }
        if step.rating > self.rating {
            self.rating = step.rating;
            self.hardest = Some(step.technique);
        }
        if !self.has_placed {
            self.pearl = self.rating;
            self.has_placed = step.placed.is_some();
        }
        if let Err(position) = self.techniques.binary_search(&step.technique) {
            self.techniques.insert(position, step.technique);
        }
    }
}

/// Every step from a puzzle to its solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The solution that the steps lead to.
    pub solution: Grid,
    /// The difficulty of the puzzle, judged by these steps.
    pub difficulty: Difficulty,
}

/// Advice for a player: their mistakes or, if they have made none, how to continue.
#[derive(Clone, Debug)]
pub enum Advice<T> {
    /// The player has made a mistake, so no step would help.
    Mistakes(Mistakes),
    /// Everything that the player has done is right, and this is how to continue.
    Onward(T),
}

/// Where a player's progress differs from the solution. The right digits are not revealed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistakes {
    /// The cells that hold a wrong digit.
    pub wrong: Vec<Cell>,
    /// The cells whose pencil marks lack the right digit.
    pub erased: Vec<Cell>,
}
