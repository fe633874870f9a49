//! Clauses: lists of literals of which at least one is true.
//!
//! A clause can imply nothing while two of its literals are not false. So only its first two are
//! *watched*, and it is looked at only when one of those becomes false.

use super::formula::Literal;
use super::trail::{ClauseId, Conflict, Reason, Trail, Value};

#[derive(Clone, Copy)]
struct Header {
    start: u32,
    length: u32,
    /// How many levels its literals came from, known as its LBD or glue. The fewer, the sooner it
    /// will imply something again. It is 0 for a clause that was given and not learned.
    spread: u32,
    /// It has been part of a conflict since clauses were last forgotten.
    is_used: bool,
    /// The other trials have it too.
    is_shared: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseId,
    /// Another of its literals. While that is true, the clause need not be fetched.
    witness: Literal,
}

#[derive(Clone)]
pub(super) struct Clauses {
    headers: Vec<Header>,
    literals: Vec<Literal>,
    watches: Vec<Vec<Watch>>,
    /// How many literals of the trail have been looked up in the watches.
    pub(super) checked: usize,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self { headers: Vec::new(), literals: Vec::new(), watches, checked: 0 }
    }

    #[inline]
    pub(super) fn literals(&self, clause: ClauseId) -> &[Literal] {
        let Header { start, length, .. } = self.headers[clause.0 as usize];
        &self.literals[start as usize..][..length as usize]
    }

    pub(super) fn mark_used(&mut self, clause: ClauseId) {
        self.headers[clause.0 as usize].is_used = true;
    }

    pub(super) fn mark_all_shared(&mut self) {
        self.headers.iter_mut().for_each(|header| header.is_shared = true);
    }

    /// The literals and the spread of each clause added since `mark_all_shared`.
    pub(super) fn unshared(&self) -> impl Iterator<Item = (&[Literal], u32)> {
        let unshared = (0..).zip(&self.headers).filter(|(_, header)| !header.is_shared);
        unshared.map(|(clause, header)| (self.literals(ClauseId(clause)), header.spread))
    }

    /// The first two literals must be the last to have become false, if they are.
    pub(super) fn add(&mut self, literals: &[Literal], spread: u32) -> ClauseId {
        let clause = ClauseId(self.headers.len() as u32);
        let (start, length) = (self.literals.len() as u32, literals.len() as u32);
        self.headers.push(Header { start, length, spread, is_used: true, is_shared: false });
        self.literals.extend(literals);
        self.watches[literals[0].index()].push(Watch { clause, witness: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, witness: literals[0] });
        clause
    }

    /// Looks at the clauses that watch a literal which has become false.
    #[inline]
    pub(super) fn visit(&mut self, fallen: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        if self.watches[fallen.index()].is_empty() {
            return Ok(());
        }
        let (mut watches, mut result) = (std::mem::take(&mut self.watches[fallen.index()]), Ok(()));
        watches.retain_mut(
            #[inline(always)]
            |watch| {
                if trail.value(watch.witness) == Value::True || result.is_err() {
                    return true;
                }
                let Header { start, length, .. } = self.headers[watch.clause.0 as usize];
                let [first, second, rest @ ..] =
                    &mut self.literals[start as usize..][..length as usize]
                else {
                    unreachable!("a clause has two literals")
                };
                watch.witness = if *first == fallen { *second } else { *first };
                if trail.value(watch.witness) == Value::True {
                    return true;
                }
                match rest.iter_mut().find(|other| trail.value(**other) != Value::False) {
                    Some(other) if trail.value(*other) == Value::True => watch.witness = *other,
                    Some(other) => {
                        (*first, *second, *other) = (watch.witness, *other, fallen);
                        self.watches[second.index()].push(*watch);
                        return false;
                    }
                    None => result = trail.imply(watch.witness, Reason::Clause(watch.clause)),
                }
                true
            },
        );
        self.watches[fallen.index()] = watches;
        result
    }

    /// Keeps the given clauses and the `most` useful others. No guess may be standing.
    pub(super) fn forget(&mut self, most: usize, trail: &Trail) {
        /// A clause with no more spread than this ranks high even if it was not used.
        const ALWAYS_USEFUL: u32 = 2;
        let (mut headers, literals) =
            (std::mem::take(&mut self.headers), std::mem::take(&mut self.literals));
        headers.sort_by_key(|it| (it.spread > ALWAYS_USEFUL && !it.is_used, it.spread, it.length));
        headers.truncate(headers.partition_point(|it| it.spread == 0) + most);
        self.watches.iter_mut().for_each(Vec::clear);
        for Header { start, length, spread, is_shared, .. } in headers {
            let clause = &literals[start as usize..][..length as usize];
            if clause.iter().all(|&literal| trail.value(literal) != Value::True) {
                let ClauseId(clause) = self.add(clause, spread);
                let header = &mut self.headers[clause as usize];
                (header.is_used, header.is_shared) = (false, is_shared);
            }
        }
    }
}
