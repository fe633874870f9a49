//! Solving a puzzle one deduction at a time.

use super::board::{Board, CandidateId};
use super::boards::Boards;
use super::candidate_set::CandidateSet;
use super::chains::{self, Workspace};
use super::deduction::{Deduction, Pattern};
use super::scale::Rating;
use super::scope::Scope;
use super::stages::{Stages, StepFinder};
use super::step::{Difficulty, Step};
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

    /// The next deduction in the order of the scale, or `None` if the puzzle is finished.
    pub(super) fn next_deduction(&mut self) -> Result<Option<Deduction>, TimedOut> {
        self.search_stages(0, Rating::MAX, |_, deduction| deduction.clone())
    }

    /// The deduction that is simplest for a person, or `None` if the puzzle is finished.
    pub(super) fn next_hint(&mut self) -> Result<Option<Deduction>, TimedOut> {
        match hints::simplest_pattern(&self.boards) {
            None => {
                self.search_stages(self.stages.pattern_count, Rating::MAX, |_, chain| chain.clone())
            }
            found => Ok(found),
        }
    }

    /// Applies deductions in the order of the scale for as long as there is one within `ceiling`, and
    /// returns their difficulty.
    pub(super) fn rate(&mut self, ceiling: Rating) -> Result<Difficulty, TimedOut> {
        let mut difficulty = Difficulty::default();
        let mut apply = |boards: &mut Boards, deduction: &Deduction| {
            difficulty.add(deduction);
            boards.apply(deduction);
        };
        while self.search_stages(0, ceiling, &mut apply)?.is_some() {}
        Ok(difficulty)
    }

    /// Passes to `take` the deduction from the first stage that finds one, if it is within `ceiling`.
    /// The stages before the index `first` are left out.
    ///
    /// The deduction is lent and not returned, because moving it takes about as long as finding a single.
    fn search_stages<T>(
        &mut self,
        first: usize,
        ceiling: Rating,
        take: impl FnOnce(&mut Boards, &Deduction) -> T,
    ) -> Result<Option<T>, TimedOut> {
        if self.is_finished() {
            return Ok(None);
        }
        for (stage, &(min_tenths, finder)) in self.stages.all.iter().enumerate().skip(first) {
            if min_tenths > ceiling.tenths() {
                break;
            }
            let found = match (finder, &self.boards[..]) {
                (StepFinder::Pattern(find), [only]) => find(only),
                _ => self.search_grids(stage)?,
            };
            if let Some(deduction) = &found {
                return Ok((deduction.rating <= ceiling).then(|| take(&mut self.boards, deduction)));
            }
        }
        let trial = (ceiling == Rating::MAX).then(|| self.trial()).flatten();
        Ok(trial.map(|trial| take(&mut self.boards, &trial)))
    }

    /// The deduction with the lowest rating that a stage finds in any grid. It leaves out what has not
    /// changed since the stage last found nothing there.
    fn search_grids(&mut self, stage: usize) -> Result<Option<Deduction>, TimedOut> {
        let (min_tenths, finder) = self.stages.all[stage];
        let searched = &mut self.searched[stage * self.boards.len()..];
        let mut best: Option<Deduction> = None;
        for (grid, (board, searched)) in self.boards.iter().zip(searched).enumerate() {
            let scope = Scope::changed_since(searched, board);
            let found = match finder {
                _ if scope.cells.is_empty() => continue,
                StepFinder::Pattern(find) => find(board),
                StepFinder::Scoped(find) => find(board, scope),
                StepFinder::Forcing(method) => {
                    chains::best_forcing(board, method, scope, &mut self.workspace, self.deadline)?
                }
            };
            match found {
                None => *searched = CandidateSet::on(board),
                Some(found) if found.rating.tenths() == min_tenths => {
                    return Ok(Some(Deduction { grid, ..found }));
                }
                Some(found) if best.as_ref().is_some_and(|best| best.rating <= found.rating) => {}
                Some(found) => best = Some(Deduction { grid, ..found }),
            }
        }
        Ok(best)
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
            while let Some(deduction) = path.next_deduction().unwrap() {
                let mut afresh = SolvePath { boards: path.boards.clone(), ..start() };
                path.apply(&deduction);
                assert_eq!(effect(Some(deduction)), effect(afresh.next_deduction().unwrap()));
            }
            assert!(path.is_finished());
        }
    }
}
