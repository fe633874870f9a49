//! From a conflict to a clause that would have prevented it.
//!
//! The literals of the last level are replaced by their reasons, latest first, until one is left.
//! That is the first unique implication point. The clause then implies its denial as soon as the
//! earlier literals are all false again.

use super::clauses::Clauses;
use super::formula::{Formula, Literal};
use super::trail::{Conflict, Reason, Trail};

/// A literal whose chain of reasons is longer than this stays in its clause.
const DEEPEST_CHAIN: u32 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// It is in the clause, or follows from those that are.
    Covered,
    NotCovered,
}

/// All that the reasons of a trail refer to.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub(super) formula: &'a Formula,
    pub(super) trail: &'a Trail,
    pub(super) clauses: &'a Clauses,
}

impl<'a> Evidence<'a> {
    /// The literals of a reason, perhaps with the one that it implies.
    #[inline]
    fn literals<'b>(self, reason: &'b Reason) -> &'b [Literal]
    where
        'a: 'b,
    {
        match reason {
            Reason::Guess => &[],
            Reason::Pair(other) => std::slice::from_ref(other),
            Reason::Group(group) => &self.formula.groups[*group as usize],
            Reason::Clause(clause) => self.clauses.literals(*clause),
        }
    }

    /// What struck a candidate out. One placed digit strikes many, so clauses get far shorter.
    #[inline]
    fn cause(self, mut literal: Literal) -> Literal {
        while literal.is_positive()
            && let Reason::Pair(other) = self.trail.reason(literal)
        {
            literal = other;
        }
        literal
    }
}

#[derive(Clone)]
pub(super) struct Analysis {
    /// The literal to be implied comes first, and the others from the latest level down.
    pub(super) clause: Vec<Literal>,
    /// The true literals that took part in the conflict.
    pub(super) involved: Vec<Literal>,
    /// A bit for each level in the clause but the last, with levels 64 apart sharing one.
    levels: u64,
    marks: Vec<Mark>,
    marked: Vec<Literal>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        let (clause, involved, marked) = Default::default();
        Self { clause, involved, levels: 0, marks: vec![Mark::Unseen; variables], marked }
    }

    /// About how many earlier levels the clause has literals from.
    pub(super) fn spread(&self) -> u32 {
        self.levels.count_ones()
    }

    pub(super) fn explain(&mut self, Conflict(literal, reason): Conflict, evidence: Evidence) {
        let trail = evidence.trail;
        self.involved.clear();
        self.clause.clear();
        self.levels = 0;
        let mut pending =
            self.add(&[literal], evidence) + self.add(evidence.literals(&reason), evidence);
        for &literal in trail.literals.iter().rev() {
            if self.marks[literal.variable()] == Mark::Unseen {
                continue;
            } else if pending == 1 {
                self.clause.insert(0, !literal);
                break;
            }
            pending += self.add(evidence.literals(&trail.reason(literal)), evidence);
            pending -= 1;
        }
        let mut clause = std::mem::take(&mut self.clause);
        clause.retain(|&it| trail.level_of(it) == trail.level() || !self.follows(it, 0, evidence));
        clause.sort_unstable_by_key(|&literal| std::cmp::Reverse(trail.level_of(literal)));
        self.clause = clause;
        for literal in self.marked.drain(..).chain(self.involved.iter().copied()) {
            self.marks[literal.variable()] = Mark::Unseen;
        }
    }

    /// Takes in false literals, and returns how many new ones are of the last level.
    #[inline]
    fn add(&mut self, literals: &[Literal], evidence: Evidence) -> usize {
        let (trail, mut pending) = (evidence.trail, 0);
        for &literal in literals {
            let level = trail.level_of(literal);
            let is_latest = level == trail.level();
            let literal = if is_latest { literal } else { evidence.cause(literal) };
            if self.marks[literal.variable()] != Mark::Unseen || level == 0 {
                continue;
            }
            self.marks[literal.variable()] = Mark::Covered;
            self.involved.push(!literal);
            if is_latest {
                pending += 1;
            } else {
                self.clause.push(literal);
                self.levels |= 1 << (level % 64);
            }
        }
        pending
    }

    /// Whether a false literal follows from the others of the clause, and so adds nothing.
    fn follows(&mut self, literal: Literal, depth: u32, evidence: Evidence) -> bool {
        let reason = evidence.trail.reason(literal);
        let is_covered = |&other: &Literal| {
            let level = evidence.trail.level_of(other);
            match self.marks[other.variable()] {
                _ if level == 0 || other == !literal => true,
                Mark::Unseen if self.levels >> (level % 64) & 1 == 1 => {
                    let follows = self.follows(other, depth + 1, evidence);
                    self.marks[other.variable()] =
                        if follows { Mark::Covered } else { Mark::NotCovered };
                    self.marked.push(other);
                    follows
                }
                mark => mark == Mark::Covered,
            }
        };
        reason != Reason::Guess
            && depth < DEEPEST_CHAIN
            && evidence.literals(&reason).iter().all(is_covered)
    }
}
