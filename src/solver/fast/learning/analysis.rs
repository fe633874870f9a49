//! Conflict analysis: derives a clause that would have prevented a conflict.
//!
//! The literals of the last level are replaced by their reasons, latest first, until only one is
//! left. That one is the first unique implication point. The clause then implies its negation as
//! soon as the literals of earlier levels are all false again.

use super::clauses::Clauses;
use super::formula::{Formula, Literal};
use super::trail::{Conflict, Reason, Trail};

/// A literal whose chain of reasons is longer than this stays in its clause.
const MAX_REASON_DEPTH: u32 = 30;

/// What the analysis knows about a variable.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// The variable is in the clause, or its value follows from those that are.
    Covered,
    NotCovered,
}

/// A trail, with the formula and the clauses that its reasons refer to.
#[derive(Clone, Copy)]
pub(super) struct ImplicationGraph<'a> {
    pub(super) formula: &'a Formula,
    pub(super) trail: &'a Trail,
    pub(super) clauses: &'a Clauses,
}

impl<'a> ImplicationGraph<'a> {
    /// The literals of a reason. They may include the literal that the reason implies.
    #[inline]
    fn literals<'b>(self, reason: &'b Reason) -> &'b [Literal]
    where
        'a: 'b,
    {
        match reason {
            Reason::Guess => &[],
            Reason::Binary(other) => std::slice::from_ref(other),
            Reason::Group(group) => &self.formula.groups[*group as usize],
            Reason::Clause(clause) => self.clauses.literals(*clause),
        }
    }

    /// Follows binary reasons back from an eliminated candidate to the placed digit that eliminated
    /// it. One placed digit eliminates many candidates, so naming it makes clauses far shorter.
    #[inline]
    fn cause(self, mut literal: Literal) -> Literal {
        while literal.is_positive()
            && let Reason::Binary(other) = self.trail.reason(literal)
        {
            literal = other;
        }
        literal
    }
}

/// The result of analysing the latest conflict. Its buffers are reused for the next one.
#[derive(Clone)]
pub(super) struct Analysis {
    /// The learned clause. The literal to be implied comes first, and the others follow from the
    /// latest level down.
    pub(super) clause: Vec<Literal>,
    /// The true literals that took part in the conflict.
    pub(super) involved: Vec<Literal>,
    /// A bit for each level in the clause except the last. Levels that are 64 apart share a bit.
    levels: u64,
    marks: Vec<Mark>,
    /// The literals that `is_redundant` has marked, so that their marks can be cleared.
    marked: Vec<Literal>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            involved: Vec::new(),
            levels: 0,
            marks: vec![Mark::Unseen; variables],
            marked: Vec::new(),
        }
    }

    /// The clause's approximate LBD: how many earlier levels it has literals from.
    pub(super) fn lbd(&self) -> u32 {
        self.levels.count_ones()
    }

    /// Fills `clause` and `involved` for a conflict.
    pub(super) fn analyse(&mut self, Conflict(literal, reason): Conflict, graph: ImplicationGraph) {
        let trail = graph.trail;
        self.involved.clear();
        self.clause.clear();
        self.levels = 0;
        let mut pending = self.add(&[literal], graph) + self.add(graph.literals(&reason), graph);
        for &literal in trail.literals.iter().rev() {
            if self.marks[literal.variable()] == Mark::Unseen {
                continue;
            } else if pending == 1 {
                self.clause.insert(0, !literal);
                break;
            }
            pending += self.add(graph.literals(&trail.reason(literal)), graph);
            pending -= 1;
        }
        let mut clause = std::mem::take(&mut self.clause);
        clause.retain(|&literal| {
            trail.level_of(literal) == trail.level() || !self.is_redundant(literal, 0, graph)
        });
        clause.sort_unstable_by_key(|&literal| std::cmp::Reverse(trail.level_of(literal)));
        self.clause = clause;
        for literal in self.marked.drain(..).chain(self.involved.iter().copied()) {
            self.marks[literal.variable()] = Mark::Unseen;
        }
    }

    /// Adds false literals to the analysis, and returns how many of the new ones are from the last
    /// level.
    #[inline]
    fn add(&mut self, literals: &[Literal], graph: ImplicationGraph) -> usize {
        let trail = graph.trail;
        let mut pending = 0;
        for &literal in literals {
            let level = trail.level_of(literal);
            let is_latest = level == trail.level();
            let literal = if is_latest { literal } else { graph.cause(literal) };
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
    fn is_redundant(&mut self, literal: Literal, depth: u32, graph: ImplicationGraph) -> bool {
        let reason = graph.trail.reason(literal);
        let is_covered = |&other: &Literal| {
            let level = graph.trail.level_of(other);
            match self.marks[other.variable()] {
                _ if level == 0 || other == !literal => true,
                Mark::Unseen if self.levels >> (level % 64) & 1 == 1 => {
                    let is_redundant = self.is_redundant(other, depth + 1, graph);
                    self.marks[other.variable()] =
                        if is_redundant { Mark::Covered } else { Mark::NotCovered };
                    self.marked.push(other);
                    is_redundant
                }
                mark => mark == Mark::Covered,
            }
        };
        reason != Reason::Guess
            && depth < MAX_REASON_DEPTH
            && graph.literals(&reason).iter().all(is_covered)
    }
}
