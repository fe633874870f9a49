//! The links that simple chains are made of, on a board that does not change.
//!
//! A chain alternates between weak links ("this is on, so that is off") and strong links ("this is
//! off, so that is on"). One of each is called a *hop*, and goes from one true candidate to the
//! next.

use std::ops::Range;

use crate::grid::DigitSet;
use crate::logic::board::{Board, CandidateId};
use crate::logic::candidate_set::CandidateSet;
use crate::logic::node::CandidateGroup;

/// Which links a pass of the search uses. Between chains of equal rating and length, the earlier
/// pass wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    /// Only links within houses, so the whole chain is on one digit.
    X,
    /// Only the strong links within bivalue cells.
    Y,
    /// Every link.
    Mixed,
}

/// A weak link and then a strong link. Some true candidate makes `off` false. That leaves `on` as
/// the last candidate of `group`, so `on` is true.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub(super) off: CandidateId,
    pub(super) on: CandidateId,
    pub(super) group: CandidateGroup,
}

/// The strong links from each of `candidates` in turn. Two candidates that are linked in two houses
/// count as linked in the first.
pub(super) fn strong_links(board: &Board, candidates: &[CandidateId]) -> Vec<Hop> {
    let mut links: Vec<Hop> = Vec::with_capacity(2 * candidates.len());
    for &off in candidates {
        let first = links.len();
        for group in CandidateGroup::containing(board, off.cell) {
            if let Some(on) = group.strong_link_partner(board, off)
                && links[first..].iter().all(|link| link.on != on)
            {
                links.push(Hop { off, on, group });
            }
        }
    }
    links
}

/// The links that one pass uses.
pub(super) struct Links<'a> {
    pub(super) board: &'a Board,
    pub(super) pass: Pass,
    /// The strong links, once in each direction, ordered by the candidate that is off.
    pub(super) strong: Vec<Hop>,
    /// The candidates that have a strong link.
    pub(super) linked: CandidateSet,
    /// For each candidate, the range of `strong` that follows from its being false.
    strong_from: Vec<Range<u16>>,
    /// The lists of hops that have been asked for so far.
    hops: Vec<Hop>,
    /// For each candidate, the range of `hops` that follows from its being true, once it is known.
    /// This is empty until the first is asked for, which in most passes is never.
    hops_from: Vec<Option<Range<u32>>>,
}

impl<'a> Links<'a> {
    /// `all_strong` is the result of [`strong_links`] for every candidate of the board.
    pub(super) fn new(board: &'a Board, pass: Pass, all_strong: &[Hop]) -> Self {
        let mut strong = all_strong.to_vec();
        if pass != Pass::Mixed {
            strong.retain(|link| (link.group == CandidateGroup::Cell) == (pass == Pass::Y));
        }
        let mut strong_from = vec![0..0; CandidateId::COUNT];
        for (index, link) in (0..).zip(&strong) {
            let range = &mut strong_from[link.off.index()];
            *range = index - (range.end - range.start)..index + 1;
        }
        let linked = strong.iter().map(|link| link.off).collect();
        Self { board, pass, strong, linked, strong_from, hops: Vec::new(), hops_from: Vec::new() }
    }

    /// Whether `on` being true makes `off` false.
    pub(super) fn excludes(&self, on: CandidateId, off: CandidateId) -> bool {
        if on.digit == off.digit {
            self.board.tables.peers(on.cell).contains(off.cell)
        } else {
            on.cell == off.cell && self.pass != Pass::X
        }
    }

    /// The other digits of a true candidate's cell, if this pass turns them off.
    pub(super) fn excluded_in_cell(&self, on: CandidateId) -> DigitSet {
        if self.pass == Pass::X { DigitSet::EMPTY } else { self.board.digits(on.cell) - on.digit }
    }

    /// The hops that follow from `off` being false.
    pub(super) fn strong_from(&self, off: CandidateId) -> &[Hop] {
        let Range { start, end } = self.strong_from[off.index()];
        &self.strong[start.into()..end.into()]
    }

    /// The hops that follow from `on` being true.
    #[inline]
    pub(super) fn hops_from(&mut self, on: CandidateId) -> &[Hop] {
        let known = self.hops_from.get(on.index()).cloned().flatten();
        let Range { start, end } = known.unwrap_or_else(|| self.list_hops(on));
        &self.hops[start as usize..end as usize]
    }

    fn list_hops(&mut self, on: CandidateId) -> Range<u32> {
        if self.hops_from.is_empty() {
            self.hops_from = vec![None; CandidateId::COUNT];
            self.hops.reserve(8 * self.strong.len());
        }
        let mut hops = std::mem::take(&mut self.hops);
        let start = hops.len() as u32;
        let in_cell =
            self.excluded_in_cell(on).iter().map(|digit| CandidateId::new(on.cell, digit));
        let peers = self.board.tables.peers_in_order(on.cell, self.linked.cells(on.digit));
        in_cell.chain(peers.map(|peer| CandidateId::new(peer, on.digit))).for_each(|off| {
            hops.extend(self.strong_from(off).iter().filter(|hop| hop.on != on));
        });
        self.hops = hops;
        self.hops_from[on.index()].insert(start..self.hops.len() as u32).clone()
    }
}
