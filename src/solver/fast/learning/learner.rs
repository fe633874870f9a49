//! One search: guess, propagate, and learn a clause from each conflict.

use super::analysis::{Analysis, Evidence};
use super::clauses::Clauses;
use super::formula::{Formula, Literal};
use super::guess::Guide;
use super::trail::{Conflict, Reason, Trail, Value};
use crate::solver::types::guesses;

/// The conflicts between two restarts are a power of two times this.
const SHORTEST_RUN: u64 = 100;

/// After so many conflicts, all but the most useful learned clauses are forgotten.
const CLEANING: u64 = 2000;

/// How many are kept: few while a lucky trial may end the search, and more as it turns into a proof.
const FEWEST_KEPT: u64 = 3000;
const CONFLICTS_FOR_ONE_MORE: u64 = 5;
const MOST_KEPT: u64 = 30_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LearnerResult {
    Solved,
    Impossible,
}

#[derive(Clone)]
pub(super) struct Learner<'a> {
    formula: &'a Formula,
    trail: Trail,
    clauses: Clauses,
    analysis: Analysis,
    guide: Guide,
    is_impossible: bool,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    next_cleaning: u64,
}

impl<'a> Learner<'a> {
    pub(super) fn new(formula: &'a Formula) -> Self {
        Self {
            formula,
            trail: Trail::new(formula),
            clauses: Clauses::new(formula.variables),
            analysis: Analysis::new(formula.variables),
            guide: Guide::new(formula),
            is_impossible: false,
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            next_cleaning: 0,
        }
    }

    /// A search with the same clauses, whose first guesses depend on `seed`.
    pub(super) fn fork(&self, seed: u64) -> Self {
        let mut fork = Self { restarts: 0, next_restart: 0, ..self.clone() };
        fork.backtrack(0);
        fork.guide = self.guide.scattered(seed);
        fork.clauses.mark_all_shared();
        fork
    }

    /// Takes what another fork of the same search has learned.
    pub(super) fn learn_from(&mut self, other: &Self) {
        other.trail.up_to(0).iter().for_each(|&fact| self.add(&[fact], 0));
        other.clauses.unshared().for_each(|(clause, spread)| self.add(clause, spread));
    }

    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.trail.value(literal) == Value::True
    }

    /// Adds a clause from outside. One with a `spread` of 0 is never forgotten.
    pub(super) fn add(&mut self, clause: &[Literal], spread: u32) {
        self.backtrack(0);
        if clause.iter().any(|&literal| self.is_true(literal)) {
            return;
        }
        let open = clause.iter().copied().filter(|&it| self.trail.value(it) == Value::Open);
        match &open.collect::<Vec<_>>()[..] {
            [] => self.is_impossible = true,
            &[only] => self.trail.assign(only, Reason::Guess),
            open => _ = self.clauses.add(open, spread),
        }
    }

    /// Searches on for about this many conflicts. `None` means that there is no verdict yet.
    pub(super) fn run(&mut self, conflicts: u64) -> Option<LearnerResult> {
        let end = self.conflicts + conflicts;
        while !self.is_impossible {
            match self.propagate() {
                Err(_) if self.trail.level() == 0 => self.is_impossible = true,
                Err(conflict) => self.learn(conflict),
                Ok(()) if self.conflicts >= end => return None,
                Ok(()) if self.conflicts >= self.next_restart => self.restart(),
                Ok(()) => match self.guide.choose(self.formula, &self.trail) {
                    Some(literal) => self.trail.guess(literal),
                    None => return Some(LearnerResult::Solved),
                },
            }
        }
        Some(LearnerResult::Impossible)
    }

    /// The groups go first, since they are cheaper and give shorter reasons.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.trail.propagate(self.formula)?;
            let Some(&literal) = self.trail.literals.get(self.clauses.checked) else {
                return Ok(());
            };
            self.clauses.checked += 1;
            self.clauses.visit(!literal, &mut self.trail)?;
        }
    }

    fn learn(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        let evidence =
            Evidence { formula: self.formula, trail: &self.trail, clauses: &self.clauses };
        self.analysis.explain(conflict, evidence);
        let involved = self.analysis.involved.iter().copied();
        for literal in involved.filter(|&it| self.trail.level_of(it) == self.trail.level()) {
            if let Reason::Clause(clause) = self.trail.reason(literal) {
                self.clauses.mark_used(clause);
            }
        }
        self.guide.note_conflict(&self.analysis.involved, &self.trail);
        let level = self.analysis.clause.get(1).map_or(0, |&it| self.trail.level_of(it));
        guesses::taken_back((self.trail.level() - level).into());
        self.backtrack(level);
        let reason = match &self.analysis.clause[..] {
            [_] => Reason::Guess,
            clause => Reason::Clause(self.clauses.add(clause, self.analysis.spread())),
        };
        self.trail.assign(self.analysis.clause[0], reason);
    }

    fn backtrack(&mut self, level: u32) {
        self.guide.reopen(&self.trail, self.trail.up_to(level).len());
        self.trail.backtrack(level, self.formula);
        self.clauses.checked = self.clauses.checked.min(self.trail.literals.len());
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts += 1;
        // 1, 2, 1, 4, 1, 2, 1, 8 and so on: each length gets an equal share of the time.
        self.next_restart = self.conflicts + (SHORTEST_RUN << self.restarts.trailing_zeros());
        if self.conflicts >= self.next_cleaning {
            self.next_cleaning = self.conflicts + CLEANING;
            let kept = MOST_KEPT.min(FEWEST_KEPT + self.conflicts / CONFLICTS_FOR_ONE_MORE);
            self.clauses.forget(kept as usize, &self.trail);
        }
    }
}
