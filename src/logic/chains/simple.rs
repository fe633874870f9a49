//! Cycles and simple forcing chains: a single line of implications, on a board that does not
//! change.
//!
//! The chains from one candidate are found breadth first, one hop at a time. Few candidates have
//! any, and a [`Survey`] says which of them are worth a search.

use super::conclusion::length_bonus;
use super::links::{self, Hop, Links, Pass};
use super::survey::{Batch, Survey};
use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::candidate_set::CandidateSet;
use crate::logic::deduction::{Cause, Chain, ChainKind, ChainLink, Deduction};
use crate::logic::node::{CandidateGroup, ChainNode};
use crate::logic::scale::Rating;
use crate::logic::tables::CellSet;
use crate::logic::technique::Technique;

/// What a search from a candidate looks for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    /// Cycles in which the candidate is true.
    Cycles,
    /// A chain from its being true to its being false.
    Disproof,
    /// A chain from its being false to its being true.
    Proof,
}

/// A chain that has been found, but not yet turned into a deduction.
pub(super) struct SimpleChain {
    rank: ChainRank,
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
    start: CandidateId,
    goal: Goal,
}

impl ChainRank {
    fn new(pass: Pass, start: CandidateId, goal: Goal, hops: usize) -> Self {
        let length = 2 * hops + if goal == Goal::Disproof { 2 } else { 0 };
        let rating = technique(pass, goal).base_rating().plus(length_bonus(length));
        Self { rating, length, pass, start, goal }
    }
}

fn technique(pass: Pass, goal: Goal) -> Technique {
    match (pass, goal) {
        (Pass::X, Goal::Cycles) => Technique::XCycle,
        (Pass::Y, Goal::Cycles) => Technique::YCycle,
        (Pass::Mixed, Goal::Cycles) => Technique::MixedCycle,
        (Pass::X, _) => Technique::XChain,
        (Pass::Y | Pass::Mixed, _) => Technique::ForcingChain,
    }
}

pub(in crate::logic) fn best(board: &Board) -> Option<Deduction> {
    search(board, false, Batch::MAX_SIZE).pop().map(SimpleChain::into_deduction)
}

/// Every chain, the best first.
pub(super) fn all(board: &Board) -> Vec<SimpleChain> {
    let mut found = search(board, true, Batch::MAX_SIZE);
    found.sort_by_key(|chain| chain.rank);
    found
}

/// With `wants_all`, returns every chain found. Otherwise, a chain is kept only if it is better
/// than the one before, so the last is the best.
fn search(board: &Board, wants_all: bool, batch_size: usize) -> Vec<SimpleChain> {
    let candidates = board.candidates(CellSet::ALL, DIGITS);
    let strong_links = links::strong_links(board, &candidates);
    let batches = Vec::from_iter(
        candidates.chunks(batch_size).map(|candidates| Batch::new(board, candidates)),
    );
    let mut found = Vec::new();
    for pass in [Pass::X, Pass::Y, Pass::Mixed] {
        let links = Links::new(board, pass, &strong_links);
        let mut search = ChainSearch::new(board, links, wants_all, &mut found);
        batches.iter().for_each(|batch| search.follow_survey(batch));
    }
    found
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

/// One pass of the search.
struct ChainSearch<'a> {
    board: &'a Board,
    links: Links<'a>,
    wants_all: bool,
    /// For each goal, the candidates that have been searched from.
    started: [CandidateSet; 3],
    /// The search tree, which also serves as the queue. Its first entry represents the assumption.
    tree: Vec<TreeEntry>,
    found: &'a mut Vec<SimpleChain>,
}

impl<'a> ChainSearch<'a> {
    fn new(
        board: &'a Board,
        links: Links<'a>,
        wants_all: bool,
        found: &'a mut Vec<SimpleChain>,
    ) -> Self {
        Self { board, links, wants_all, started: Default::default(), tree: Vec::new(), found }
    }

    fn rank(&self, start: CandidateId, goal: Goal, hops: usize) -> ChainRank {
        ChainRank::new(self.links.pass, start, goal, hops)
    }

    /// The rank that a chain must beat to be kept, if there is one.
    fn rank_to_beat(&self) -> Option<ChainRank> {
        self.found.last().filter(|_| !self.wants_all).map(|best| best.rank)
    }

    fn is_wanted(&self, rank: ChainRank) -> bool {
        self.rank_to_beat().is_none_or(|best| rank < best)
    }

    /// Surveys a batch one hop at a time, and searches wherever that shows a chain to be possible.
    fn follow_survey(&mut self, batch: &Batch) {
        let mut survey = Survey::new(batch, &self.links);
        for hops in 1.. {
            // No chain with this many hops has a better rank than a cycle from the first candidate.
            if !self.is_wanted(self.rank(CandidateId::FIRST, Goal::Cycles, hops))
                || !survey.advance()
            {
                return;
            }
            // The Y pass looks only for cycles.
            if self.links.pass != Pass::Y {
                for refuted in survey.newly_refuted() {
                    self.search_from(refuted, Goal::Disproof, hops);
                    // After its first hop, the proof of a candidate refutes the one it has reached.
                    for index in 0..self.links.strong_from(refuted).len() {
                        let partner = self.links.strong_from(refuted)[index].on;
                        self.search_from(partner, Goal::Proof, hops + 1);
                    }
                }
            }
            for start in survey.possibly_in_cycles() {
                self.search_from(start, Goal::Cycles, hops);
            }
        }
    }

    /// Offers the chains from `start` to a goal, unless a chain of `min_hops` would not be wanted.
    fn search_from(&mut self, start: CandidateId, goal: Goal, min_hops: usize) {
        if self.started[goal as usize].contains(start) {
            return;
        }
        let max_hops = match self.rank_to_beat() {
            None => Some(usize::MAX),
            Some(best) => {
                (min_hops..).take_while(|&hops| self.rank(start, goal, hops) < best).last()
            }
        };
        // A later batch may still ask for this search, with fewer hops.
        let Some(max_hops) = max_hops else { return };
        self.started[goal as usize].insert(start);
        for (parent_index, last) in self.grow(start, goal, max_hops) {
            let rank = self.rank(start, goal, usize::from(self.tree[parent_index].depth) + 1);
            if self.is_wanted(rank) {
                self.offer(rank, parent_index, last);
            }
        }
    }

    /// Builds the tree of an assumption. Returns the hops that reach the goal, each with the index
    /// of the entry that it starts from. Unless the goal is cycles, the first such hop is enough.
    fn grow(&mut self, start: CandidateId, goal: Goal, max_hops: usize) -> Vec<(usize, Hop)> {
        let mut is_seen = [false; CandidateId::COUNT];
        is_seen[start.index()] = true;
        self.tree.clear();
        self.tree.reserve(self.links.strong.len());
        self.tree.push(TreeEntry {
            hop: Hop { off: start, on: start, group: CandidateGroup::Cell },
            parent_index: 0,
            depth: 0,
        });
        let mut last_hops = Vec::new();
        let mut next = 0;
        while let Some(&TreeEntry { hop: Hop { on, .. }, depth, .. }) = self.tree.get(next)
            && usize::from(depth) < max_hops
        {
            let first_new = self.tree.len();
            let hops = if next == 0 && goal == Goal::Proof {
                self.links.strong_from(start)
            } else {
                self.links.hops_from(on)
            };
            for &hop in hops {
                if !std::mem::replace(&mut is_seen[hop.on.index()], true) {
                    self.tree.push(TreeEntry { hop, parent_index: next as u16, depth: depth + 1 });
                } else if hop.on == start && goal != Goal::Disproof {
                    last_hops.push((next, hop));
                }
            }
            if goal == Goal::Disproof {
                let new_hops = self.tree[first_new..].iter().map(|entry| (next, entry.hop));
                last_hops.extend(new_hops.filter(|(_, hop)| self.links.excludes(hop.on, start)));
            }
            if goal != Goal::Cycles && !last_hops.is_empty() {
                last_hops.truncate(1);
                break;
            }
            next += 1;
        }
        last_hops
    }

    /// The hops from the assumption to an entry of the tree, last hop first.
    fn hops_back_from(&self, index: usize) -> impl Iterator<Item = Hop> {
        let parents =
            std::iter::successors(Some(index), |&index| Some(self.tree[index].parent_index.into()));
        parents.take_while(|&index| index != 0).map(|index| self.tree[index].hop)
    }

    /// Keeps the chain that leads to an entry of the tree and ends with `last`, unless it is a
    /// cycle that removes nothing.
    fn offer(&mut self, rank: ChainRank, parent_index: usize, last: Hop) {
        let mut cycle_removals = Vec::new();
        if rank.goal == Goal::Cycles {
            cycle_removals = self.cycle_removals(parent_index, last);
            if cycle_removals.is_empty() {
                return;
            }
        }
        let mut hops: Vec<Hop> =
            [last].into_iter().chain(self.hops_back_from(parent_index)).collect();
        hops.reverse();
        self.found.push(SimpleChain { rank, hops, cycle_removals });
    }

    /// A cycle removes a digit from each cell outside it that sees both an on and an off candidate
    /// for that digit.
    fn cycle_removals(&self, parent_index: usize, last: Hop) -> Vec<CandidateId> {
        if self.hops_back_from(parent_index).any(|hop| hop.off == last.off) {
            return Vec::new();
        }
        let mut sees_on = CandidateSet::default();
        let mut sees_off = CandidateSet::default();
        let mut cycle_cells = CellSet::EMPTY;
        for Hop { off, on, .. } in self.hops_back_from(parent_index).chain([last]) {
            sees_on.insert_all(self.board.tables.peers(on.cell), on.digit);
            sees_off.insert_all(self.board.tables.peers(off.cell), off.digit);
            cycle_cells = cycle_cells | on.cell | off.cell;
        }
        let outside = CandidateSet::on(self.board) - CandidateSet::new(cycle_cells, DIGITS);
        (sees_on & sees_off & outside).to_vec()
    }
}

impl SimpleChain {
    fn assumption(&self) -> ChainNode {
        ChainNode { candidate: self.rank.start, on: self.rank.goal != Goal::Proof }
    }

    /// What the chain proves: candidates to be false, or one to be true.
    pub(super) fn conclusions(&self) -> impl Iterator<Item = ChainNode> {
        let opposite = self.cycle_removals.is_empty().then(|| self.assumption().opposite());
        self.cycle_removals.iter().copied().map(ChainNode::off).chain(opposite)
    }

    pub(super) fn into_deduction(self) -> Deduction {
        let mut derivation =
            vec![ChainLink { node: self.assumption(), cause: Cause::Assumed, parents: Vec::new() }];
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
        let technique = technique(self.rank.pass, self.rank.goal);
        let base = technique.base_rating();
        let length = self.rank.length;
        if !self.cycle_removals.is_empty() {
            return Chain { kind: ChainKind::Cycle, derivations: vec![derivation], length }
                .removing(self.cycle_removals, technique, base);
        }
        let conclusion = self.assumption().opposite();
        push_link(conclusion, Cause::Excluded);
        Chain { kind: ChainKind::SelfContradiction, derivations: vec![derivation], length }
            .proving(conclusion, technique, base)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect, hard_positions};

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

    /// Every chain, the best first, found by searching from every candidate without a survey.
    fn all_without_survey(board: &Board) -> Vec<SimpleChain> {
        let candidates = board.candidates(CellSet::ALL, DIGITS);
        let strong_links = links::strong_links(board, &candidates);
        let mut found = Vec::new();
        for pass in [Pass::X, Pass::Y, Pass::Mixed] {
            let links = Links::new(board, pass, &strong_links);
            let mut search = ChainSearch::new(board, links, true, &mut found);
            let goals = [Goal::Cycles, Goal::Disproof, Goal::Proof];
            for &goal in if pass == Pass::Y { &goals[..1] } else { &goals } {
                candidates.iter().for_each(|&start| search.search_from(start, goal, 1));
            }
        }
        found.sort_by_key(|chain| chain.rank);
        found
    }

    #[test]
    fn the_survey_leaves_out_no_chain() {
        // This board has more candidates than one batch holds.
        let open = TestBoard::new().cells("r1c1=12 r1c5=23 r9c5=34 r9c1=14 r5c5=35 r5c9=15");
        for board in hard_positions().iter().chain([&*open]) {
            let text = |chain: SimpleChain| format!("{:?}", chain.into_deduction());
            let expected = Vec::from_iter(all_without_survey(board).into_iter().map(text));
            assert_eq!(Vec::from_iter(all(board).into_iter().map(text)), expected);
            for batch_size in [16, 64, Batch::MAX_SIZE] {
                let best = search(board, false, batch_size).pop();
                assert_eq!(best.map(text).as_ref(), expected.first());
            }
        }
    }
}
