//! What is taken to be true, in which order and why, and what the groups make of it.

use super::formula::{Formula, Literal, Remainder};
use crate::grid::bits;
use crate::solver::types::guesses;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Value {
    Open = 0,
    True = 1,
    False = 2,
}

/// The position of a clause in the list of all clauses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ClauseId(pub(super) u32);

/// A clause that made a literal true, since all its other literals are false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// There is none: it was guessed, or it holds in every solution.
    Guess,
    /// The clause has just one other literal, this one.
    Pair(Literal),
    /// It was the last member of this group.
    Group(u32),
    Clause(ClauseId),
}

/// A false literal, and a reason for it to be true.
pub(super) struct Conflict(pub(super) Literal, pub(super) Reason);

/// When a variable got its value, and why.
#[derive(Clone, Copy)]
struct Origin {
    level: u32,
    reason: Reason,
}

#[derive(Clone)]
pub(super) struct Trail {
    pub(super) literals: Vec<Literal>,
    /// Where each guess stands among the literals. Their number is the *level*.
    guesses: Vec<usize>,
    values: Vec<Value>,
    /// For each variable that is not open.
    origins: Vec<Origin>,
    remainders: Vec<Remainder>,
    /// How many literals have been applied to the groups.
    applied: usize,
}

impl Trail {
    pub(super) fn new(formula: &Formula) -> Self {
        Self {
            literals: Vec::with_capacity(formula.variables),
            guesses: Vec::new(),
            values: vec![Value::Open; 2 * formula.variables],
            origins: vec![Origin { level: 0, reason: Reason::Guess }; formula.variables],
            remainders: formula.remainders(),
            applied: 0,
        }
    }

    #[inline]
    pub(super) fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.guesses.len() as u32
    }

    #[inline]
    pub(super) fn level_of(&self, literal: Literal) -> u32 {
        self.origins[literal.variable()].level
    }

    #[inline]
    pub(super) fn reason(&self, literal: Literal) -> Reason {
        self.origins[literal.variable()].reason
    }

    pub(super) fn open_members(&self, group: u32) -> usize {
        self.remainders[group as usize].count()
    }

    /// The literals that were true when the guess after `level` was made.
    pub(super) fn up_to(&self, level: u32) -> &[Literal] {
        &self.literals[..self.guesses.get(level as usize).map_or(self.literals.len(), |&at| at)]
    }

    pub(super) fn guess(&mut self, literal: Literal) {
        guesses::made(1);
        self.guesses.push(self.literals.len());
        self.assign(literal, Reason::Guess);
    }

    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
        self.origins[literal.variable()] = Origin { level: self.level(), reason };
        self.literals.push(literal);
    }

    #[inline]
    pub(super) fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        match self.value(literal) {
            Value::Open => self.assign(literal, reason),
            Value::True => {}
            Value::False => return Err(Conflict(literal, reason)),
        }
        Ok(())
    }

    /// Most are true already, but which is unpredictable, so they are sifted without a branch.
    #[inline]
    fn imply_all(&mut self, literals: &[Literal], reason: Reason) -> Result<(), Conflict> {
        for some in literals.chunks(64) {
            let is_new = |literal: &Literal| u64::from(self.value(*literal) != Value::True);
            let new = some.iter().rev().fold(0, |new, literal| new << 1 | is_new(literal));
            bits(new).try_for_each(|nth| self.imply(some[nth], reason))?;
        }
        Ok(())
    }

    /// Draws all that the groups imply.
    pub(super) fn propagate(&mut self, formula: &Formula) -> Result<(), Conflict> {
        while let Some(&literal) = self.literals.get(self.applied) {
            self.applied += 1;
            let effects = &formula.effects[literal.index()];
            let mut has_last = false;
            for &effect in effects {
                let remainder = &mut self.remainders[effect.group as usize];
                remainder.apply(effect);
                has_last |= remainder.count() == 1;
            }
            self.imply_all(&formula.implied[literal.index()], Reason::Pair(!literal))?;
            for effect in effects.iter().filter(|_| has_last) {
                if let Some(last) = self.remainders[effect.group as usize].last() {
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
                self.remainders[effect.group as usize].undo(effect);
            }
        }
        for literal in self.literals.drain(kept..) {
            self.values[literal.index()] = Value::Open;
            self.values[(!literal).index()] = Value::Open;
        }
        self.guesses.truncate(level as usize);
        self.applied = self.applied.min(kept);
    }
}
