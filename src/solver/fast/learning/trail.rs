//! The trail: the literals that are currently true, in the order in which they were assigned and
//! with the reason for each. This file also propagates them through the groups.

use super::formula::{Formula, Literal, RemainingMembers};
use crate::grid::bits;
use crate::solver::types::guesses;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum TruthValue {
    Open = 0,
    True = 1,
    False = 2,
}

/// The position of a clause in the list of all clauses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ClauseId(pub(super) u32);

/// Why a literal is true: usually a clause whose other literals are all false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// No clause implied the literal. It was guessed, or it holds in every solution.
    Guess,
    /// A clause of two literals implied it, and this is the other one.
    Binary(Literal),
    /// The literal was the last open member of this group.
    Group(u32),
    /// This stored clause implied the literal.
    Clause(ClauseId),
}

/// A false literal, and a reason for it to be true.
pub(super) struct Conflict(pub(super) Literal, pub(super) Reason);

/// The level at which a variable got its value, and why.
#[derive(Clone, Copy)]
struct Assignment {
    level: u32,
    reason: Reason,
}

#[derive(Clone)]
pub(super) struct Trail {
    pub(super) literals: Vec<Literal>,
    /// The index in `literals` of each guess. The number of guesses is the (decision) *level*.
    guesses: Vec<usize>,
    /// The value of each literal.
    values: Vec<TruthValue>,
    /// Indexed by variable. An entry is meaningful only while its variable is not open.
    assignments: Vec<Assignment>,
    remaining_members: Vec<RemainingMembers>,
    /// How many literals have been applied to the groups.
    applied: usize,
}

impl Trail {
    pub(super) fn new(formula: &Formula) -> Self {
        Self {
            literals: Vec::with_capacity(formula.variables),
            guesses: Vec::new(),
            values: vec![TruthValue::Open; 2 * formula.variables],
            assignments: vec![Assignment { level: 0, reason: Reason::Guess }; formula.variables],
            remaining_members: formula.remaining_members(),
            applied: 0,
        }
    }

    #[inline]
    pub(super) fn value(&self, literal: Literal) -> TruthValue {
        self.values[literal.index()]
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.guesses.len() as u32
    }

    #[inline]
    pub(super) fn level_of(&self, literal: Literal) -> u32 {
        self.assignments[literal.variable()].level
    }

    #[inline]
    pub(super) fn reason(&self, literal: Literal) -> Reason {
        self.assignments[literal.variable()].reason
    }

    pub(super) fn open_members(&self, group: u32) -> usize {
        self.remaining_members[group as usize].count()
    }

    /// The literals that were true when the guess after `level` was made.
    pub(super) fn up_to(&self, level: u32) -> &[Literal] {
        &self.literals
            [..self.guesses.get(level as usize).map_or(self.literals.len(), |&start| start)]
    }

    pub(super) fn guess(&mut self, literal: Literal) {
        guesses::record_made(1);
        self.guesses.push(self.literals.len());
        self.assign(literal, Reason::Guess);
    }

    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = TruthValue::True;
        self.values[(!literal).index()] = TruthValue::False;
        self.assignments[literal.variable()] = Assignment { level: self.level(), reason };
        self.literals.push(literal);
    }

    /// Makes a literal true if it is open. It is a conflict if the literal is already false.
    #[inline]
    pub(super) fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        match self.value(literal) {
            TruthValue::Open => self.assign(literal, reason),
            TruthValue::True => {}
            TruthValue::False => return Err(Conflict(literal, reason)),
        }
        Ok(())
    }

    /// Implies each of the literals. Most are true already, but which ones is unpredictable, so
    /// they are filtered out without branching.
    #[inline]
    fn imply_all(&mut self, literals: &[Literal], reason: Reason) -> Result<(), Conflict> {
        for chunk in literals.chunks(64) {
            let is_new = |literal: &Literal| u64::from(self.value(*literal) != TruthValue::True);
            let new = chunk.iter().rev().fold(0, |new, literal| new << 1 | is_new(literal));
            bits(new).try_for_each(|index| self.imply(chunk[index], reason))?;
        }
        Ok(())
    }

    /// Assigns every literal that the groups imply.
    pub(super) fn propagate(&mut self, formula: &Formula) -> Result<(), Conflict> {
        while let Some(&literal) = self.literals.get(self.applied) {
            self.applied += 1;
            let effects = &formula.effects[literal.index()];
            let mut has_last = false;
            for &effect in effects {
                let remaining = &mut self.remaining_members[effect.group as usize];
                remaining.apply(effect);
                has_last |= remaining.count() == 1;
            }
            self.imply_all(&formula.implied[literal.index()], Reason::Binary(!literal))?;
            for effect in effects.iter().filter(|_| has_last) {
                if let Some(last) = self.remaining_members[effect.group as usize].last() {
                    self.imply(last, Reason::Group(effect.group))?;
                }
            }
        }
        Ok(())
    }

    /// Takes back the guesses after `level`, and all that followed from them.
    pub(super) fn backtrack(&mut self, level: u32, formula: &Formula) {
        let kept = self.up_to(level).len();
        for literal in self.literals.get(kept..self.applied).unwrap_or_default() {
            for &effect in &formula.effects[literal.index()] {
                self.remaining_members[effect.group as usize].undo(effect);
            }
        }
        for literal in self.literals.drain(kept..) {
            self.values[literal.index()] = TruthValue::Open;
            self.values[(!literal).index()] = TruthValue::Open;
        }
        self.guesses.truncate(level as usize);
        self.applied = self.applied.min(kept);
    }
}
