//! Solving a puzzle one deduction at a time.

use super::board::{Board, CandidateId};
use super::boards::Boards;
use super::candidate_set::CandidateSet;
use super::chains::{self, Workspace};
use super::deduction::{Deduction, Pattern};
use super::scale::Rating;
use super::scope::Scope;
use super::stages::{Stages, StepFinder};
use super::step::Step;
use super::technique::Technique;
use super::{familiar, hints};
use crate::grid::{Grid, Puzzle};
use crate::solver::{Deadline, TimedOut};

/// The current position on the way from a puzzle to its solution.
pub(super) struct SolvePath<'a> {
    puzzle: &'a Puzzle,
    pub(super) boards: Boards,
    pub(super) solution: Grid,
    stages: &'static Stages,
    deadline: Deadline,
    workspace: Workspace,
    /// For each stage and then each grid, the candidates of the last board on which it found nothing.
    searched: Vec<CandidateSet>,
}

impl<'a> SolvePath<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solution: Grid, deadline: Deadline) -> Self {
        let boards = Boards::new(puzzle);
        let stages = Stages::for_puzzle(puzzle, &boards[0].tables);
        let searched = vec![CandidateSet::default(); stages.all.len() * boards.len()];
        Self {
            puzzle,
            boards,
            solution,
            stages,
            deadline,
            workspace: Workspace::default(),
            searched,
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.boards.iter().all(|board| board.empty_cells().is_empty())
    }

    /// The next deduction in the order of the scale. Returns `None` if the puzzle is finished or the
    /// deduction is rated above `ceiling`.
    pub(super) fn next_deduction(
        &mut self,
        ceiling: Rating,
    ) -> Result<Option<Deduction>, TimedOut> {
        self.search_stages(0, ceiling)
    }

    /// The deduction that is simplest for a person, or `None` if the puzzle is finished.
    pub(super) fn next_hint(&mut self) -> Result<Option<Deduction>, TimedOut> {
        match hints::simplest_pattern(&self.boards) {
            None => self.search_stages(self.stages.pattern_count, Rating::MAX),
            found => Ok(found),
        }
    }

    /// The deduction from the first stage that finds one, if it is within `ceiling`. The stages
    /// before the index `first` are left out.
    fn search_stages(
        &mut self,
        first: usize,
        ceiling: Rating,
    ) -> Result<Option<Deduction>, TimedOut> {
        if self.is_finished() {
            return Ok(None);
        }
        for (stage, &(min_tenths, _)) in self.stages.all.iter().enumerate().skip(first) {
            if min_tenths > ceiling.tenths() {
                break;
            }
            let found = match self.boards.len() {
                1 => self.search_grid(stage, 0)?,
                _ => self.search_overlapping_grids(stage)?,
            };
            if found.is_some() {
                return Ok(found.filter(|deduction| deduction.rating <= ceiling));
            }
        }
        Ok((ceiling == Rating::MAX).then(|| self.trial()).flatten())
    }

    /// The deduction with the lowest rating that a stage finds in any grid.
    fn search_overlapping_grids(&mut self, stage: usize) -> Result<Option<Deduction>, TimedOut> {
        let grid_count = self.boards.len();
        let mut best: Option<Deduction> = None;
        for grid in 0..grid_count {
            // A grid that has not changed need not be searched again. Nor need a full one, since it
            // has no candidates, like the entry of one that has never been searched.
            if self.searched[stage * grid_count + grid] != CandidateSet::on(&self.boards[grid])
                && let Some(found) = self.search_grid(stage, grid)?
                && best.as_ref().is_none_or(|best| found.rating < best.rating)
            {
                if found.rating.tenths() == self.stages.all[stage].0 {
                    return Ok(Some(Deduction { grid, ..found }));
                }
                best = Some(Deduction { grid, ..found });
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn search_grid(&mut self, stage: usize, grid: usize) -> Result<Option<Deduction>, TimedOut> {
        let board = &self.boards[grid];
        let searched = &mut self.searched[stage * self.boards.len() + grid];
        let scope = || Scope::changed_since(searched, board);
        let found = match self.stages.all[stage].1 {
            StepFinder::Pattern(find) => find(board),
            StepFinder::Scoped(find) => find(board, scope()),
            StepFinder::Forcing(method) => {
                chains::best_forcing(board, method, scope(), &mut self.workspace, self.deadline)?
            }
        };
        if found.is_none() {
            *searched = CandidateSet::on(board);
        }
        Ok(found)
    }

    /// The step for when no technique applies. It takes from the solution the digit of a cell with
    /// the fewest candidates.
    fn trial(&self) -> Option<Deduction> {
        let cells = self.boards.iter().enumerate().flat_map(|(grid, board): (usize, &Board)| {
            board.empty_cells().iter().map(move |cell| (board.candidate_count(cell), grid, cell))
        });
        let (_, grid, cell) = cells.min()?;
        let digit = self.solution.get(self.boards[grid].tables.cell(cell))?;
        let candidate = CandidateId::new(cell, digit);
        let trial = Deduction::placing(Technique::BruteForce, candidate, Pattern::BruteForce);
        Some(Deduction { grid, ..trial })
    }

    pub(super) fn apply(&mut self, deduction: &Deduction) {
        self.boards.apply(deduction);
    }

    /// Applies a deduction, and returns it as a step that records the position before it.
    pub(super) fn apply_as_step(&mut self, deduction: Deduction) -> Step {
        let (shape, rules) = (self.puzzle.shape(), self.puzzle.rules().to_vec());
        let position = Puzzle::with_boxes(self.boards.filled(shape)).with_valid_rules(shape, rules);
        let before = self.boards[deduction.grid].clone();
        self.apply(&deduction);
        Step {
            technique: deduction.technique,
            deduction: familiar::as_familiar_pattern(deduction, &before),
            before,
            position,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::puzzle;
    use crate::logic::testing::{HARD_PUZZLES, effect};

    #[test]
    fn leaving_out_what_was_searched_before_changes_no_step() {
        for puzzle in HARD_PUZZLES.map(puzzle) {
            // These puzzles need no digit from the solution.
            let start = || SolvePath::new(&puzzle, puzzle.givens().clone(), Deadline::default());
            let mut path = start();
            while let Some(deduction) = path.next_deduction(Rating::MAX).unwrap() {
                let mut afresh = SolvePath { boards: path.boards.clone(), ..start() };
                path.apply(&deduction);
                assert_eq!(
                    effect(Some(deduction)),
                    effect(afresh.next_deduction(Rating::MAX).unwrap())
                );
            }
            assert!(path.is_finished());
        }
    }
}
