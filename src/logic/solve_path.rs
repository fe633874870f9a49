//! Solving a puzzle one deduction at a time.

use super::board::{Board, CandidateId};
use super::candidate_set::CandidateSet;
use super::chains::{self, Workspace};
use super::deduction::{Deduction, Pattern};
use super::scale::Rating;
use super::scope::Scope;
use super::stages::{PATTERN_STAGES, StepFinder, TRIAL_STAGES};
use super::step::Step;
use super::technique::Technique;
use super::{familiar, hints};
use crate::grid::Grid;
use crate::solver::{Deadline, TimedOut};

const STAGE_COUNT: usize = PATTERN_STAGES.len() + TRIAL_STAGES.len();

/// The current position on the way from a puzzle to its only solution.
pub(super) struct SolvePath {
    pub(super) board: Board,
    pub(super) solution: Grid,
    deadline: Deadline,
    workspace: Workspace,
    /// For each stage, the candidates of the last board on which it found nothing.
    searched: Vec<CandidateSet>,
}

impl SolvePath {
    pub(super) fn new(board: Board, solution: Grid, deadline: Deadline) -> Self {
        let searched = vec![CandidateSet::default(); STAGE_COUNT];
        Self { board, solution, deadline, workspace: Workspace::default(), searched }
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
        self.search_stages(0, ceiling)
    }

    /// The deduction that is simplest for a person, or `None` if the grid is full.
    pub(super) fn next_hint(&mut self) -> Result<Option<Deduction>, TimedOut> {
        match hints::simplest_pattern(&self.board) {
            None => self.search_stages(PATTERN_STAGES.len(), Rating::MAX),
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
        let Some(first_empty) = self.board.empty_cells().iter().next() else { return Ok(None) };
        let stages = PATTERN_STAGES.iter().chain(TRIAL_STAGES).zip(&mut self.searched).skip(first);
        for ((min_tenths, finder), searched) in stages {
            if *min_tenths > ceiling.tenths() {
                break;
            }
            let scope = || Scope::changed_since(searched, &self.board);
            let found = match *finder {
                StepFinder::Pattern(find) => find(&self.board),
                StepFinder::Scoped(find) => find(&self.board, scope()),
                StepFinder::Forcing(method) => {
                    let workspace = &mut self.workspace;
                    chains::best_forcing(&self.board, method, scope(), workspace, self.deadline)?
                }
            };
            if found.is_some() {
                return Ok(found.filter(|deduction| deduction.rating <= ceiling));
            }
            *searched = CandidateSet::on(&self.board);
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::grid::Puzzle;
    use crate::grid::testing::puzzle;
    use crate::logic::testing::{HARD_PUZZLES, effect};
    use crate::solver::{Solver, minimise};

    /// A minimal puzzle of this size with these rules, and its solution.
    fn minimal_variant(size: usize, rules: &str) -> (Puzzle, Grid) {
        let empty = puzzle(&(".".repeat(size * size) + rules));
        let solution = Solver::new().solve(&empty).solution().unwrap().clone();
        (minimise(&empty.with_givens(solution.clone()), None).unwrap().unwrap(), solution)
    }

    #[test]
    fn every_step_is_sound_over_the_houses_and_peers_of_any_small_grid() {
        let jigsaw = "; regions: 111222333112222233111123333444455566444555666445556666777789999778888899777888999";
        let variants = [
            (4, ""),
            (6, ""),
            (6, "; no-boxes"),
            (8, "; diagonal"),
            (9, jigsaw),
            (9, "; windoku"),
            (9, "; diagonal; disjoint"),
            (9, "; anti-knight"),
            (9, "; anti-king"),
        ];
        let mut techniques = BTreeSet::new();
        for (puzzle, solution) in variants.map(|(size, rules)| minimal_variant(size, rules)) {
            for takes_hints in [false, true] {
                let mut path =
                    SolvePath::new(Board::new(&puzzle), solution.clone(), Deadline::default());
                while let Some(step) =
                    if takes_hints { path.next_hint() } else { path.next_deduction(Rating::MAX) }
                        .unwrap()
                {
                    let is_true = |candidate: &CandidateId| {
                        solution[candidate.cell.into()] == Some(candidate.digit)
                    };
                    assert!(
                        step.placed.iter().all(is_true) && !step.removed.iter().any(is_true),
                        "{:?} in {puzzle}",
                        step.technique
                    );
                    techniques.insert(step.technique);
                    path.apply(&step);
                }
                assert_eq!(path.board.filled(), &solution);
            }
        }
        assert!(
            techniques.len() >= 20 && !techniques.contains(&Technique::BruteForce),
            "{techniques:?}"
        );
    }

    #[test]
    fn leaving_out_what_was_searched_before_changes_no_step() {
        for puzzle in HARD_PUZZLES.map(puzzle) {
            // These puzzles need no digit from the solution.
            let start = |board| SolvePath::new(board, puzzle.givens().clone(), Deadline::default());
            let mut path = start(Board::new(&puzzle));
            while let Some(deduction) = path.next_deduction(Rating::MAX).unwrap() {
                let afresh = start(path.board.clone()).next_deduction(Rating::MAX).unwrap();
                path.apply(&deduction);
                assert_eq!(effect(Some(deduction)), effect(afresh));
            }
            assert!(path.is_finished());
        }
    }
}
