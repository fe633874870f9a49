//! One search: guess, propagate, and learn a clause from each conflict.

use super::analysis::{Analysis, ImplicationGraph};
use super::clauses::Clauses;
use super::formula::{Formula, Literal};
use super::guess::GuessHeuristic;
use super::trail::{Conflict, Reason, Trail, TruthValue};
use crate::solver::types::guesses;

/// The number of conflicts between two restarts is this times a power of two.
const MIN_RESTART_INTERVAL: u64 = 100;

/// All but the most useful learned clauses are deleted at the first restart after this many
/// conflicts.
const REDUCTION_INTERVAL: u64 = 2000;

/// These three set how many learned clauses are kept: few while a lucky trial may still end the
/// search, and more as the search turns into a proof.
const MIN_KEPT_CLAUSES: u64 = 3000;
const CONFLICTS_PER_KEPT_CLAUSE: u64 = 5;
const MAX_KEPT_CLAUSES: u64 = 30_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LearnerResult {
    Solved,
    Unsatisfiable,
}

/// The state of one CDCL search.
#[derive(Clone)]
pub(super) struct Learner<'a> {
    formula: &'a Formula,
    trail: Trail,
    clauses: Clauses,
    analysis: Analysis,
    heuristic: GuessHeuristic,
    is_unsatisfiable: bool,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    next_reduction: u64,
}

impl<'a> Learner<'a> {
    pub(super) fn new(formula: &'a Formula) -> Self {
        Self {
            formula,
            trail: Trail::new(formula),
            clauses: Clauses::new(formula.variables),
            analysis: Analysis::new(formula.variables),
            heuristic: GuessHeuristic::new(formula),
            is_unsatisfiable: false,
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            next_reduction: 0,
        }
    }

    /// A search with the same clauses, whose first guesses depend on `seed`.
    pub(super) fn fork(&self, seed: u64) -> Self {
        let mut fork = Self { restarts: 0, next_restart: 0, ..self.clone() };
        fork.backtrack(0);
        fork.heuristic = self.heuristic.randomised(seed);
        fork.clauses.mark_all_shared();
        fork
    }

    /// Adds the clauses that another fork of the same search has learned.
    pub(super) fn learn_from(&mut self, other: &Self) {
        for &fact in other.trail.up_to(0) {
            self.add(&[fact], 0);
        }
        for (clause, lbd) in other.clauses.unshared() {
            self.add(clause, lbd);
        }
    }

    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub(super) fn work(&self) -> u64 {
        self.clauses.visits
    }

    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.trail.value(literal) == TruthValue::True
    }

    /// Adds a clause that this learner did not derive. A clause with an `lbd` of 0 is never
    /// deleted.
    pub(super) fn add(&mut self, clause: &[Literal], lbd: u32) {
        self.backtrack(0);
        if clause.iter().any(|&literal| self.is_true(literal)) {
            return;
        }
        let open =
            clause.iter().copied().filter(|&literal| self.trail.value(literal) == TruthValue::Open);
        match &open.collect::<Vec<_>>()[..] {
            [] => self.is_unsatisfiable = true,
            &[only] => self.trail.assign(only, Reason::Guess),
            open => {
                self.clauses.add(open, lbd);
            }
        }
    }

    /// Continues the search for about this many conflicts. `None` means that there is no result
    /// yet.
    pub(super) fn run(&mut self, conflicts: u64) -> Option<LearnerResult> {
        let end = self.conflicts + conflicts;
        while !self.is_unsatisfiable {
            match self.propagate() {
                Err(_) if self.trail.level() == 0 => self.is_unsatisfiable = true,
                Err(conflict) => self.learn(conflict),
                Ok(()) if self.conflicts >= end => return None,
                Ok(()) if self.conflicts >= self.next_restart => self.restart(),
                Ok(()) => match self.heuristic.choose(self.formula, &self.trail) {
                    Some(literal) => self.trail.guess(literal),
                    None => return Some(LearnerResult::Solved),
                },
            }
        }
        Some(LearnerResult::Unsatisfiable)
    }

    /// Propagates through the groups and the clauses. The groups go first, since they are cheaper
    /// and give shorter reasons.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.trail.propagate(self.formula)?;
            let Some(&literal) = self.trail.literals.get(self.clauses.checked) else {
                return Ok(());
            };
            self.clauses.checked += 1;
            self.clauses.propagate(!literal, &mut self.trail)?;
        }
    }

    /// Learns a clause from a conflict, backjumps, and assigns the literal that the clause implies.
    fn learn(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        let graph =
            ImplicationGraph { formula: self.formula, trail: &self.trail, clauses: &self.clauses };
        self.analysis.analyse(conflict, graph);
        let involved = self.analysis.involved.iter().copied();
        for literal in
            involved.filter(|&literal| self.trail.level_of(literal) == self.trail.level())
        {
            if let Reason::Clause(clause) = self.trail.reason(literal) {
                self.clauses.mark_used(clause);
            }
        }
        self.heuristic.note_conflict(&self.analysis.involved, &self.trail);
        let level = self.analysis.clause.get(1).map_or(0, |&literal| self.trail.level_of(literal));
        guesses::record_taken_back((self.trail.level() - level).into());
        self.backtrack(level);
        let reason = match &self.analysis.clause[..] {
            [_] => Reason::Guess,
            clause => Reason::Clause(self.clauses.add(clause, self.analysis.lbd())),
        };
        self.trail.assign(self.analysis.clause[0], reason);
    }

    fn backtrack(&mut self, level: u32) {
        self.heuristic.reopen(&self.trail, self.trail.up_to(level).len());
        self.trail.backtrack(level, self.formula);
        self.clauses.checked = self.clauses.checked.min(self.trail.literals.len());
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts += 1;
        // 1, 2, 1, 4, 1, 2, 1, 8 and so on: each length gets an equal share of the time.
        self.next_restart =
            self.conflicts + (MIN_RESTART_INTERVAL << self.restarts.trailing_zeros());
        if self.conflicts >= self.next_reduction {
            self.next_reduction = self.conflicts + REDUCTION_INTERVAL;
            let kept =
                MAX_KEPT_CLAUSES.min(MIN_KEPT_CLAUSES + self.conflicts / CONFLICTS_PER_KEPT_CLAUSE);
            self.clauses.reduce(kept as usize, &self.trail);
        }
    }
}
