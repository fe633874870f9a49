//! Clauses: lists of literals of which at least one is true.
//!
//! A clause can imply nothing while two of its literals are not false. So only its first two
//! literals are *watched*, and the clause is examined only when one of those becomes false.

use super::formula::Literal;
use super::trail::{ClauseId, Conflict, Reason, Trail, TruthValue};

/// Where a clause's literals are stored, and how useful the clause is.
#[derive(Clone, Copy)]
struct ClauseHeader {
    start: u32,
    length: u32,
    /// The literal block distance (LBD, or glue): how many levels the literals came from. The lower
    /// it is, the sooner the clause is likely to imply something again. It is 0 for a clause that
    /// was given and not learned.
    lbd: u32,
    /// Whether the clause has been part of a conflict since the last `reduce`.
    is_used: bool,
    /// Whether the other trials have the clause too.
    is_shared: bool,
}

/// An entry in a literal's list of the clauses that watch it.
#[derive(Clone, Copy)]
struct Watcher {
    clause: ClauseId,
    /// Another literal of the clause. While it is true, the clause need not be read from memory.
    blocker: Literal,
}

/// The clause database of one learner.
#[derive(Clone)]
pub(super) struct Clauses {
    headers: Vec<ClauseHeader>,
    literals: Vec<Literal>,
    watches: Vec<Vec<Watcher>>,
    /// How many literals of the trail have been looked up in the watches.
    pub(super) checked: usize,
    /// How many watch lists and watchers have been visited in all.
    pub(super) visits: u64,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self { headers: Vec::new(), literals: Vec::new(), watches, checked: 0, visits: 0 }
    }

    #[inline]
    pub(super) fn literals(&self, clause: ClauseId) -> &[Literal] {
        let ClauseHeader { start, length, .. } = self.headers[clause.0 as usize];
        &self.literals[start as usize..][..length as usize]
    }

    pub(super) fn mark_used(&mut self, clause: ClauseId) {
        self.headers[clause.0 as usize].is_used = true;
    }

    pub(super) fn mark_all_shared(&mut self) {
        for header in &mut self.headers {
            header.is_shared = true;
        }
    }

    /// The literals and the LBD of each clause added since `mark_all_shared`.
    pub(super) fn unshared(&self) -> impl Iterator<Item = (&[Literal], u32)> {
        let unshared = (0..).zip(&self.headers).filter(|(_, header)| !header.is_shared);
        unshared.map(|(clause, header)| (self.literals(ClauseId(clause)), header.lbd))
    }

    /// Adds a clause and watches its first two literals. If either of those is false, it must be
    /// among the last of the clause to have become false.
    pub(super) fn add(&mut self, literals: &[Literal], lbd: u32) -> ClauseId {
        let clause = ClauseId(self.headers.len() as u32);
        let (start, length) = (self.literals.len() as u32, literals.len() as u32);
        self.headers.push(ClauseHeader { start, length, lbd, is_used: true, is_shared: false });
        self.literals.extend(literals);
        self.watches[literals[0].index()].push(Watcher { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watcher { clause, blocker: literals[0] });
        clause
    }

    /// Examines the clauses that watch a literal which has just become false. Each one is already
    /// satisfied, watches another literal instead, or implies its other watched literal.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        self.visits += 1 + self.watches[falsified.index()].len() as u64;
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut result = Ok(());
        watches.retain_mut(
            #[inline(always)]
            |watch| {
                if trail.value(watch.blocker) == TruthValue::True || result.is_err() {
                    return true;
                }
                let ClauseHeader { start, length, .. } = self.headers[watch.clause.0 as usize];
                let [first, second, rest @ ..] =
                    &mut self.literals[start as usize..][..length as usize]
                else {
                    unreachable!("a clause has two literals")
                };
                watch.blocker = if *first == falsified { *second } else { *first };
                if trail.value(watch.blocker) == TruthValue::True {
                    return true;
                }
                match rest.iter_mut().find(|other| trail.value(**other) != TruthValue::False) {
                    Some(other) if trail.value(*other) == TruthValue::True => {
                        watch.blocker = *other
                    }
                    Some(other) => {
                        (*first, *second, *other) = (watch.blocker, *other, falsified);
                        self.watches[second.index()].push(*watch);
                        return false;
                    }
                    None => result = trail.imply(watch.blocker, Reason::Clause(watch.clause)),
                }
                true
            },
        );
        self.watches[falsified.index()] = watches;
        result
    }

    /// Keeps the given clauses and the `max_learned` most useful learned ones, and deletes the
    /// rest. The trail must be at level 0.
    pub(super) fn reduce(&mut self, max_learned: usize, trail: &Trail) {
        /// A clause whose LBD is at most this ranks high even if it was not used.
        const MAX_GLUE_LBD: u32 = 2;
        let mut headers = std::mem::take(&mut self.headers);
        let literals = std::mem::take(&mut self.literals);
        headers.sort_by_key(|header| {
            (header.lbd > MAX_GLUE_LBD && !header.is_used, header.lbd, header.length)
        });
        headers.truncate(headers.partition_point(|header| header.lbd == 0) + max_learned);
        self.watches.iter_mut().for_each(Vec::clear);
        for ClauseHeader { start, length, lbd, is_shared, .. } in headers {
            let clause = &literals[start as usize..][..length as usize];
            if clause.iter().all(|&literal| trail.value(literal) != TruthValue::True) {
                let ClauseId(clause) = self.add(clause, lbd);
                let header = &mut self.headers[clause as usize];
                header.is_used = false;
                header.is_shared = is_shared;
            }
        }
    }
}
