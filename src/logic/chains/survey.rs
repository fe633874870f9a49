//! Follows the assumptions that each of many candidates is true, all at once, with a bit for each.
//!
//! This shows which assumptions contradict themselves and after how many hops, but not by which
//! chain. It takes far less time than a search from each candidate, and leaves only a few to
//! search.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::links::{Links, Pass};
use crate::grid::bits;
use crate::logic::board::{Board, CandidateId};
use crate::logic::node::CandidateGroup;

const WORDS: usize = 4;

/// A set of the assumptions of a [`Batch`], by their indices.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct AssumptionSet([u64; WORDS]);

impl AssumptionSet {
    fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    fn contains(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl BitOr for AssumptionSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for AssumptionSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for AssumptionSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for AssumptionSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// The assumptions that one survey follows. Most boards need only one batch.
pub(super) struct Batch<'a> {
    /// The candidates that are assumed, in ascending order.
    candidates: &'a [CandidateId],
    /// For each group of candidates, the assumptions that are in it.
    by_group: Vec<AssumptionSet>,
}

impl<'a> Batch<'a> {
    pub(super) const MAX_SIZE: usize = 64 * WORDS;

    pub(super) fn new(board: &Board, candidates: &'a [CandidateId]) -> Self {
        let mut by_group = vec![AssumptionSet::default(); CandidateGroup::count(board)];
        for (index, &candidate) in candidates.iter().enumerate() {
            CandidateGroup::containing(board, candidate.cell)
                .for_each(|group| by_group[group.index(candidate)].insert(index));
        }
        Self { candidates, by_group }
    }

    /// The assumptions that make `candidate` false by a single weak link.
    fn excluding(&self, board: &Board, candidate: CandidateId, pass: Pass) -> AssumptionSet {
        let CandidateId { cell, digit } = candidate;
        let members = |group: CandidateGroup| self.by_group[group.index(candidate)];
        let in_cell = members(CandidateGroup::Cell);
        let houses = board.tables.houses_of(cell).map(CandidateGroup::House);
        let mut in_houses =
            houses.fold(AssumptionSet::default(), |all, house| all | members(house));
        if board.tables.has_extra_peers {
            let peers =
                board.tables.extra_peers(cell).iter().map(|peer| CandidateId::new(peer, digit));
            let assumed = peers.filter_map(|peer| self.candidates.binary_search(&peer).ok());
            assumed.for_each(|index| in_houses.insert(index));
        }
        // The only assumption that is in both sets is the candidate itself.
        if pass == Pass::X {
            in_houses - in_cell
        } else {
            (in_houses | in_cell) - (in_houses & in_cell)
        }
    }
}

/// What the assumptions imply for a candidate that has a strong link.
struct Implied {
    /// The assumptions that make it true.
    on: AssumptionSet,
    /// The assumptions that make it false.
    off: AssumptionSet,
    /// The assumptions that it makes false if it is true.
    excludes: AssumptionSet,
}

/// What follows from each assumption of a batch, within the hops that have been taken so far.
pub(super) struct Survey<'a> {
    assumed: &'a [CandidateId],
    /// The candidates that have a strong link. No other candidate can continue a chain.
    linked: Vec<CandidateId>,
    /// An entry for each of `linked`.
    implied: Vec<Implied>,
    /// The two ends of each strong and each weak link, as indices into `linked`.
    strong: Vec<[u16; 2]>,
    weak: Vec<[u16; 2]>,
    /// The assumptions that have made themselves false.
    refuted: AssumptionSet,
    /// Those of them that the last hop added.
    newly_refuted: AssumptionSet,
}

impl<'a> Survey<'a> {
    pub(super) fn new(batch: &Batch<'a>, links: &Links) -> Self {
        let mut linked: Vec<CandidateId> = links.strong.iter().map(|link| link.off).collect();
        linked.dedup();
        let mut indices = [0; CandidateId::COUNT];
        (0..).zip(&linked).for_each(|(index, candidate)| indices[candidate.index()] = index);
        let ends = |a: CandidateId, b: CandidateId| [indices[a.index()], indices[b.index()]];
        let strong = links.strong.iter().map(|link| ends(link.off, link.on)).collect();
        // Each weak link is listed once, from its earlier end.
        let mut weak = Vec::with_capacity(4 * linked.len());
        let mut later = links.linked;
        for &candidate in &linked {
            let CandidateId { cell, digit } = candidate;
            later.remove(candidate);
            for peer in (later.cells(digit) & links.board.tables.peers(cell)).iter() {
                weak.push(ends(candidate, CandidateId::new(peer, digit)));
            }
            for other in links.excluded_in_cell(candidate).iter() {
                if later.cells(other).contains(cell) {
                    weak.push(ends(candidate, CandidateId::new(cell, other)));
                }
            }
        }
        let none = AssumptionSet::default();
        let implied = linked.iter().map(|&candidate| {
            let excludes = batch.excluding(links.board, candidate, links.pass);
            Implied { on: none, off: excludes, excludes }
        });
        Self {
            assumed: batch.candidates,
            implied: implied.collect(),
            linked,
            strong,
            weak,
            refuted: none,
            newly_refuted: none,
        }
    }

    /// Takes one more hop from every assumption. Returns whether anything new follows.
    pub(super) fn advance(&mut self) -> bool {
        let implied = &mut self.implied[..];
        let mut advanced = AssumptionSet::default();
        let mut refuted = self.refuted;
        for link in &self.strong {
            let [from, to] = link.map(usize::from);
            let off = implied[from].off;
            advanced |= off - implied[to].on;
            refuted |= off & implied[to].excludes;
            implied[to].on |= off;
        }
        for link in &self.weak {
            let [a, b] = link.map(usize::from);
            let (a_on, b_on) = (implied[a].on, implied[b].on);
            implied[a].off |= b_on;
            implied[b].off |= a_on;
        }
        self.newly_refuted = refuted - self.refuted;
        self.refuted = refuted;
        !advanced.is_empty()
    }

    /// The candidates whose being true has led to their being false, for the first time, with the
    /// last hop.
    pub(super) fn newly_refuted(&self) -> impl Iterator<Item = CandidateId> {
        self.newly_refuted.iter().map(|index| self.assumed[index])
    }

    /// The candidates that may be true in a cycle that has no more hops than have been taken, and
    /// that removes one of the assumed candidates.
    ///
    /// Assuming the removed candidate leads round the cycle in both directions, and so makes each
    /// candidate of the cycle both true and false.
    pub(super) fn possibly_in_cycles(&self) -> impl Iterator<Item = CandidateId> {
        let removed = self.possibly_removed_by_cycles();
        let count = if removed.is_empty() { 0 } else { self.linked.len() };
        (self.linked.iter().zip(&self.implied).take(count))
            .filter(move |(_, implied)| !(implied.on & implied.off & removed).is_empty())
            .map(|(&candidate, _)| candidate)
    }

    /// The assumptions that a cycle may remove. Such an assumption sees a true and a false
    /// candidate of the cycle on its own digit. It makes both of them true, and the first makes the
    /// second false.
    fn possibly_removed_by_cycles(&self) -> AssumptionSet {
        let mut removed = AssumptionSet::default();
        if self.refuted.is_empty() {
            return removed;
        }
        let refuted_by = |implied: &Implied| implied.on & implied.excludes;
        let all = self.linked.iter().zip(&self.implied);
        let ends = Vec::from_iter(all.filter(|(_, implied)| !refuted_by(implied).is_empty()));
        for &(first, of_first) in &ends {
            // What a candidate of another batch makes false is not known.
            let index = self.assumed.binary_search(first).ok();
            for &(second, of_second) in &ends {
                if (first.digit == second.digit)
                    & index.is_none_or(|index| of_second.off.contains(index))
                {
                    removed |= refuted_by(of_first) & refuted_by(of_second);
                }
            }
        }
        removed
    }
}
