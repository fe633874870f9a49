//! Solving a puzzle one deduction at a time.

use super::board::{Board, CandidateId};
use super::chains::{self, Workspace};
use super::deduction::{Deduction, Pattern};
use super::scale::Rating;
use super::stages::{PATTERN_STAGES, Stage, StepFinder, TRIAL_STAGES};
use super::step::Step;
use super::technique::Technique;
use super::{familiar, hints};
use crate::grid::Grid;
use crate::solver::{Deadline, TimedOut};

/// The current position on the way from a puzzle to its only solution.
pub(super) struct SolvePath {
    pub(super) board: Board,
    pub(super) solution: Grid,
    deadline: Deadline,
    workspace: Workspace,
}

impl SolvePath {
    pub(super) fn new(board: Board, solution: Grid, deadline: Deadline) -> Self {
        Self { board, solution, deadline, workspace: Workspace::default() }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.board.empty_cells().is_empty()
    }

    /// The next deduction in the order of the scale. Returns `None` if the grid is full or the
    /// deduction is rated above `ceiling`.
    pub(super) fn next_deduction(
        &mut self,
        ceiling: Rating,
    ) -> Result<Option<Deduction>, TimedOut> {
        self.search_stages(PATTERN_STAGES.iter().chain(TRIAL_STAGES), ceiling)
    }

    /// The deduction that is simplest for a person, or `None` if the grid is full.
    pub(super) fn next_hint(&mut self) -> Result<Option<Deduction>, TimedOut> {
        match hints::simplest_pattern(&self.board) {
            None => self.search_stages(TRIAL_STAGES.iter(), Rating::MAX),
            found => Ok(found),
        }
    }

    /// The deduction from the first of `stages` that finds one, if it is within `ceiling`.
    fn search_stages<'a>(
        &mut self,
        stages: impl Iterator<Item = &'a Stage>,
        ceiling: Rating,
    ) -> Result<Option<Deduction>, TimedOut> {
        let Some(first_empty) = self.board.empty_cells().iter().next() else { return Ok(None) };
        for (_, finder) in stages.take_while(|(min_tenths, _)| *min_tenths <= ceiling.tenths()) {
            let found = match *finder {
                StepFinder::Pattern(find) => find(&self.board),
                StepFinder::Forcing(method) => {
                    chains::best_forcing(&self.board, method, &mut self.workspace, self.deadline)?
                }
            };
            if found.is_some() {
                return Ok(found.filter(|deduction| deduction.rating <= ceiling));
            }
        }
        if ceiling != Rating::MAX {
            return Ok(None);
        }
        // No technique applies, so take one digit from the solution.
        Ok(self.solution.get(first_empty.into()).map(|digit| {
            let candidate = CandidateId::new(first_empty, digit);
            Deduction::placing(Technique::BruteForce, candidate, Pattern::BruteForce)
        }))
    }

    pub(super) fn apply(&mut self, deduction: &Deduction) {
        deduction.apply_to(&mut self.board);
    }

    /// Applies a deduction, and returns it as a step that records the position before it.
    pub(super) fn apply_as_step(&mut self, deduction: Deduction) -> Step {
        let before = self.board.clone();
        self.apply(&deduction);
        Step {
            technique: deduction.technique,
            deduction: familiar::as_familiar_pattern(deduction, &before),
            before,
        }
    }
}
