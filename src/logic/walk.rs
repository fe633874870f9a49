//! Taking a puzzle from step to step.

use super::board::{Board, Mark};
use super::chains::{self, Workspace};
use super::deduction::{Deduction, Pattern};
use super::scale::Rating;
use super::stages::{PATTERNS, Stage, StepFinder, TRIALS};
use super::step::Step;
use super::technique::Technique;
use super::{familiar, hints};
use crate::grid::Grid;
use crate::solver::{Deadline, TimedOut};

/// A position of a proper puzzle, on the way to its solution.
pub(super) struct Walk {
    pub(super) board: Board,
    pub(super) solution: Grid,
    deadline: Deadline,
    workspace: Workspace,
}

impl Walk {
    pub(super) fn new(board: Board, solution: Grid, deadline: Deadline) -> Self {
        Self { board, solution, deadline, workspace: Workspace::default() }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.board.empty_cells().is_empty()
    }

    /// The scale's next step, unless the grid is full or the step is worth more than `ceiling`.
    pub(super) fn find(&mut self, ceiling: Rating) -> Result<Option<Deduction>, TimedOut> {
        self.find_in(PATTERNS.iter().chain(TRIALS), ceiling)
    }

    /// The step that is simplest for a person, unless the grid is full.
    pub(super) fn find_hint(&mut self) -> Result<Option<Deduction>, TimedOut> {
        match hints::simplest_pattern(&self.board) {
            None => self.find_in(TRIALS.iter(), Rating::MAX),
            found => Ok(found),
        }
    }

    fn find_in<'a>(
        &mut self,
        stages: impl Iterator<Item = &'a Stage>,
        ceiling: Rating,
    ) -> Result<Option<Deduction>, TimedOut> {
        let Some(first_empty) = self.board.empty_cells().iter().next() else { return Ok(None) };
        for (_, search) in stages.take_while(|(least, _)| *least <= ceiling.tenths()) {
            let found = match *search {
                StepFinder::Pattern(find) => find(&self.board),
                StepFinder::Forcing(method) => {
                    chains::best_forcing(&self.board, method, &mut self.workspace, self.deadline)?
                }
            };
            if found.is_some() {
                return Ok(found.filter(|deduction| deduction.rating <= ceiling));
            }
        }
        let digit = self.solution.get(first_empty.into()).filter(|_| ceiling == Rating::MAX);
        Ok(digit.map(|digit| {
            Deduction::placing(
                Technique::BruteForce,
                Mark::new(first_empty, digit),
                Pattern::BruteForce,
            )
        }))
    }

    pub(super) fn apply(&mut self, deduction: &Deduction) {
        deduction.apply_to(&mut self.board);
    }

    /// Applies a deduction, and keeps it with the position that it was made in.
    pub(super) fn take(&mut self, deduction: Deduction) -> Step {
        let before = self.board.clone();
        self.apply(&deduction);
        Step {
            technique: deduction.technique,
            deduction: familiar::retell(deduction, &before),
            before,
        }
    }
}
