//! Cycles and simple forcing chains: a single line of implications, on a board that does not
//! change.
//!
//! The line alternates between weak links ("this is on, so that is off") and strong links ("this is
//! off, so that is on"). The search takes one of each at a time, which is called a *hop*, and so
//! goes from one true candidate to the next, breadth first.

use std::ops::Range;

use super::conclusion::length_bonus;
use crate::grid::DigitSet;
use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::deduction::{Cause, Chain, ChainKind, ChainLink, Deduction};
use crate::logic::geometry::CellSet;
use crate::logic::node::{CandidateGroup, ChainNode};
use crate::logic::scale::Rating;
use crate::logic::technique::Technique;

/// Which links a pass of the search uses. Between chains of equal rating and length, the earlier
/// pass wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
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
struct Hop {
    off: CandidateId,
    on: CandidateId,
    group: CandidateGroup,
}

/// A chain that has been found, but not yet turned into a deduction.
pub(super) struct SimpleChain {
    technique: Technique,
    rank: ChainRank,
    assumption: ChainNode,
    hops: Vec<Hop>,
    /// The candidates that a cycle removes. This is empty if the chain is not a cycle.
    cycle_removals: Vec<CandidateId>,
}

/// Orders chains by each of these fields in turn. Lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChainRank {
    rating: Rating,
    length: usize,
    pass: Pass,
}

impl ChainRank {
    fn new(technique: Technique, length: usize, pass: Pass) -> Self {
        Self { rating: technique.base_rating().plus(length_bonus(length)), length, pass }
    }
}

pub(in crate::logic) fn best(board: &Board) -> Option<Deduction> {
    search(board, false).pop().map(SimpleChain::into_deduction)
}

/// Every chain, the best first.
pub(super) fn all(board: &Board) -> Vec<SimpleChain> {
    let mut found = search(board, true);
    found.sort_by_key(|chain| chain.rank);
    found
}

/// With `wants_all`, returns every chain found. Otherwise, a chain is kept only if it is better
/// than the one before, so the last is the best.
fn search(board: &Board, wants_all: bool) -> Vec<SimpleChain> {
    let candidates = board.candidates(board.cells_with_more_than(1), DIGITS);
    let mut search = ChainSearch {
        board,
        pass: Pass::X,
        wants_all,
        hops: Vec::new(),
        hops_from: vec![0..0; CandidateId::COUNT],
        tree: Vec::new(),
        seen_in_round: vec![0; CandidateId::COUNT],
        round: 0,
        found: Vec::new(),
    };
    for pass in [Pass::X, Pass::Y, Pass::Mixed] {
        search.pass = pass;
        if search.max_hops() >= 2 {
            search.list_hops(&candidates);
            for &start in candidates
                .iter()
                .filter(|start| pass != Pass::Y || board.candidate_count(start.cell) == 2)
            {
                search.search_from(start);
            }
        }
    }
    search.found
}

/// A true candidate in the search tree.
#[derive(Clone, Copy)]
struct TreeEntry {
    /// The hop that made the candidate true.
    hop: Hop,
    /// The index in the tree of the entry that the hop started from.
    parent_index: u16,
    /// The number of hops from the assumption.
    depth: u16,
}

struct ChainSearch<'a> {
    board: &'a Board,
    pass: Pass,
    wants_all: bool,
    /// Every hop that this pass allows.
    hops: Vec<Hop>,
    /// For each candidate, the range of `hops` that follow from its being true.
    hops_from: Vec<Range<u32>>,
    /// The search tree, which also serves as the queue. Its first entry represents the assumption.
    tree: Vec<TreeEntry>,
    /// For each candidate, the last `round` that reached it. This saves clearing a set each time.
    seen_in_round: Vec<u32>,
    /// The number of trees that have been grown.
    round: u32,
    found: Vec<SimpleChain>,
}

impl ChainSearch<'_> {
    fn cycle_technique(&self) -> Technique {
        match self.pass {
            Pass::X => Technique::XCycle,
            Pass::Y => Technique::YCycle,
            Pass::Mixed => Technique::MixedCycle,
        }
    }

    /// The technique of a chain that is not a cycle. The Y pass does not look for those.
    fn chain_technique(&self) -> Technique {
        if self.pass == Pass::X { Technique::XChain } else { Technique::ForcingChain }
    }

    fn is_wanted(&self, rank: ChainRank) -> bool {
        self.wants_all || self.found.last().is_none_or(|best| rank < best.rank)
    }

    /// The largest number of hops that a chain of this pass can have and still be kept.
    fn max_hops(&self) -> usize {
        if self.wants_all || self.found.is_empty() {
            return usize::MAX;
        }
        (1..)
            .take_while(|hops| {
                self.is_wanted(ChainRank::new(self.cycle_technique(), 2 * hops, self.pass))
            })
            .count()
    }

    /// The hops that follow from `off` being false.
    fn strong_links(&self, off: CandidateId) -> impl Iterator<Item = Hop> + use<> {
        let mut hops = [None; 4];
        for (index, group) in CandidateGroup::containing(off.cell).into_iter().enumerate() {
            let is_used = self.pass == Pass::Mixed
                || (group == CandidateGroup::Cell) == (self.pass == Pass::Y);
            let is_new = |on: &CandidateId| hops.iter().flatten().all(|hop: &Hop| hop.on != *on);
            hops[index] = is_used
                .then(|| group.strong_link_partner(self.board, off))
                .flatten()
                .filter(is_new)
                .map(|on| Hop { off, on, group });
        }
        hops.into_iter().flatten()
    }

    /// Fills `hops` and `hops_from` for the current pass.
    fn list_hops(&mut self, candidates: &[CandidateId]) {
        // `hops` starts with every strong link. Each candidate's own list is then copied from
        // those.
        self.hops.clear();
        let mut links_from = vec![0..0; CandidateId::COUNT];
        let mut linked = [CellSet::EMPTY; 9];
        for &off in candidates {
            let start = self.hops.len();
            self.hops.extend(self.strong_links(off));
            links_from[off.index()] = start..self.hops.len();
            if self.hops.len() > start {
                linked[off.digit.index()] |= off.cell;
            }
        }
        for &on in candidates {
            let start = self.hops.len() as u32;
            let in_cell = if self.pass == Pass::X {
                DigitSet::EMPTY
            } else {
                self.board.digits(on.cell) - on.digit
            };
            let in_houses = on
                .cell
                .peers_in_order(linked[on.digit.index()])
                .map(|peer| CandidateId::new(peer, on.digit));
            for off in in_cell.iter().map(|digit| CandidateId::new(on.cell, digit)).chain(in_houses)
            {
                for link in links_from[off.index()].clone() {
                    let hop = self.hops[link];
                    if hop.on != on {
                        self.hops.push(hop);
                    }
                }
            }
            self.hops_from[on.index()] = start..self.hops.len() as u32;
        }
    }

    /// Whether `on` being true makes `off` false.
    fn excludes(&self, on: CandidateId, off: CandidateId) -> bool {
        if on.digit == off.digit {
            on.cell.peers().contains(off.cell)
        } else {
            on.cell == off.cell && self.pass != Pass::X
        }
    }

    /// Offers the cycles through `start`, and the chains that prove it false or true.
    fn search_from(&mut self, start: CandidateId) {
        let max_hops = self.max_hops();
        let closing_hops = self.grow(ChainNode::on(start), max_hops);
        for (parent_index, hop) in closing_hops {
            self.offer_cycle(start, parent_index, hop);
        }
        if self.pass == Pass::Y {
            return;
        }
        if let Some(last) =
            (1..self.tree.len()).find(|&index| self.excludes(self.tree[index].hop.on, start))
        {
            self.offer_chain(ChainNode::on(start), self.path_to(last));
        }
        if self.strong_links(start).next().is_some()
            && let Some(&(parent_index, hop)) = self.grow(ChainNode::off(start), max_hops).first()
        {
            let mut hops = self.path_to(parent_index);
            hops.push(hop);
            self.offer_chain(ChainNode::off(start), hops);
        }
    }

    /// Builds the tree of an assumption. Returns the *closing* hops, which make the assumed
    /// candidate true, each with the index of the entry that it starts from.
    fn grow(&mut self, assumption: ChainNode, max_hops: usize) -> Vec<(usize, Hop)> {
        let start = assumption.candidate;
        self.round += 1;
        self.tree.clear();
        self.tree.push(TreeEntry {
            hop: Hop { off: start, on: start, group: CandidateGroup::Cell },
            parent_index: 0,
            depth: 0,
        });
        self.seen_in_round[start.index()] = self.round;
        if !assumption.on {
            for hop in self.strong_links(start) {
                self.seen_in_round[hop.on.index()] = self.round;
                self.tree.push(TreeEntry { hop, parent_index: 0, depth: 1 });
            }
        }
        let mut closing_hops = Vec::new();
        let mut next = usize::from(!assumption.on);
        while let Some(&TreeEntry { hop: Hop { on, .. }, depth, .. }) = self.tree.get(next)
            && usize::from(depth) < max_hops
            && (assumption.on || closing_hops.is_empty())
        {
            let Range { start: first, end } = self.hops_from[on.index()];
            for &hop in &self.hops[first as usize..end as usize] {
                if std::mem::replace(&mut self.seen_in_round[hop.on.index()], self.round)
                    != self.round
                {
                    self.tree.push(TreeEntry { hop, parent_index: next as u16, depth: depth + 1 });
                } else if hop.on == start {
                    closing_hops.push((next, hop));
                }
            }
            next += 1;
        }
        closing_hops
    }

    /// The hops from the assumption to an entry of the tree, last hop first.
    fn hops_back_from(&self, index: usize) -> impl Iterator<Item = Hop> {
        let parents =
            std::iter::successors(Some(index), |&index| Some(self.tree[index].parent_index.into()));
        parents.take_while(|&index| index != 0).map(|index| self.tree[index].hop)
    }

    fn path_to(&self, index: usize) -> Vec<Hop> {
        let mut hops: Vec<Hop> = self.hops_back_from(index).collect();
        hops.reverse();
        hops
    }

    fn offer_chain(&mut self, assumption: ChainNode, hops: Vec<Hop>) {
        let technique = self.chain_technique();
        let rank = ChainRank::new(
            technique,
            2 * hops.len() + if assumption.on { 2 } else { 0 },
            self.pass,
        );
        if self.is_wanted(rank) {
            self.found.push(SimpleChain {
                technique,
                rank,
                assumption,
                hops,
                cycle_removals: Vec::new(),
            });
        }
    }

    /// Keeps a cycle if it is wanted and removes something. A cycle removes a digit from each cell
    /// outside it that sees both an on and an off candidate for that digit.
    fn offer_cycle(&mut self, start: CandidateId, parent_index: usize, closing: Hop) {
        let technique = self.cycle_technique();
        let rank = ChainRank::new(
            technique,
            2 * (usize::from(self.tree[parent_index].depth) + 1),
            self.pass,
        );
        if !self.is_wanted(rank)
            || self.hops_back_from(parent_index).any(|hop| hop.off == closing.off)
        {
            return;
        }
        let mut sees_on = [CellSet::EMPTY; 9];
        let mut sees_off = [CellSet::EMPTY; 9];
        let mut cycle_cells = CellSet::EMPTY;
        for Hop { off, on, .. } in self.hops_back_from(parent_index).chain([closing]) {
            sees_on[on.digit.index()] |= on.cell.peers();
            sees_off[off.digit.index()] |= off.cell.peers();
            cycle_cells = cycle_cells | on.cell | off.cell;
        }
        let mut cycle_removals = Vec::new();
        for digit in DIGITS.iter() {
            let cells =
                (sees_on[digit.index()] & sees_off[digit.index()] & self.board.cells(digit))
                    - cycle_cells;
            cycle_removals.extend(cells.iter().map(|cell| CandidateId::new(cell, digit)));
        }
        if !cycle_removals.is_empty() {
            cycle_removals.sort_unstable();
            let mut hops = self.path_to(parent_index);
            hops.push(closing);
            self.found.push(SimpleChain {
                technique,
                rank,
                assumption: ChainNode::on(start),
                hops,
                cycle_removals,
            });
        }
    }
}

impl SimpleChain {
    /// What the chain proves: candidates to be false, or one to be true.
    pub(super) fn conclusions(&self) -> impl Iterator<Item = ChainNode> {
        let opposite = self.cycle_removals.is_empty().then(|| self.assumption.opposite());
        self.cycle_removals.iter().copied().map(ChainNode::off).chain(opposite)
    }

    pub(super) fn into_deduction(self) -> Deduction {
        let mut derivation =
            vec![ChainLink { node: self.assumption, cause: Cause::Assumed, parents: Vec::new() }];
        let mut push_link = |node: ChainNode, cause: Cause| {
            let parent = derivation[derivation.len() - 1].node;
            if node != parent {
                derivation.push(ChainLink { node, cause, parents: vec![parent] });
            }
        };
        for hop in &self.hops {
            push_link(ChainNode::off(hop.off), Cause::Excluded);
            push_link(ChainNode::on(hop.on), Cause::LastInGroup(hop.group));
        }
        let base = self.technique.base_rating();
        let length = self.rank.length;
        if !self.cycle_removals.is_empty() {
            return Chain { kind: ChainKind::Cycle, derivations: vec![derivation], length }
                .removing(self.cycle_removals, self.technique, base);
        }
        let conclusion = self.assumption.opposite();
        push_link(conclusion, Cause::Excluded);
        Chain { kind: ChainKind::SelfContradiction, derivations: vec![derivation], length }.proving(
            conclusion,
            self.technique,
            base,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn an_open_chain_removes_only_its_own_candidate() {
        let board =
            TestBoard::new().only_places(1, "r1", "r1c1 r1c4").only_places(1, "r5", "r5c1 r5c5");
        assert_eq!(effect(best(&board)), "6.6 r2c5-1");
    }

    #[test]
    fn a_cycle_removes_along_every_side() {
        let board = TestBoard::new().cells("r1c1=12 r1c5=23 r5c5=34 r5c1=14");
        let removals = effect(best(&board));
        assert!(removals.starts_with("6.6 r1c2-2 r1c3-2 r1c4-2 r1c6-2"), "{removals}");
        assert_eq!(removals.split(' ').count(), 1 + 4 * 7);
    }

    #[test]
    fn an_xy_chain_is_a_mixed_chain() {
        assert_eq!(
            effect(best(&TestBoard::new().cells("r1c1=12 r1c5=23 r5c5=34 r5c9=14"))),
            "7.2 r1c9-1"
        );
    }
}
