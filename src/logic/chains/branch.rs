//! Everything that follows from one assumption. Each node records how it was first reached, so that
//! its derivation can be rebuilt.

use std::sync::Arc;

use super::clue_cache::ClueCache;
use super::clue_link::ClueLink;
use crate::logic::board::{Board, CandidateId};
use crate::logic::candidate_set::CandidateSet;
use crate::logic::deduction::{Cause, Chain, ChainLink, Deduction, Derivation, Pattern};
use crate::logic::node::{CandidateGroup, ChainNode};
use crate::logic::tables::CellSet;

/// The rules by which a branch grows.
#[derive(Clone, Copy)]
pub(super) struct GrowthRules {
    /// Whether candidates that are off are removed from the board, which creates new strong links.
    pub(super) dynamic: bool,
    /// Whether implications within a cell are used, as well as those within a house.
    pub(super) within_cells: bool,
    /// Whether the clues of a variant are applied once nothing else follows.
    pub(super) uses_clues: bool,
}

/// A `Cause` in a form that is small and cheap to copy.
#[derive(Clone, Copy)]
enum CompactCause {
    Assumed,
    /// Holds the true candidate that rules this one out.
    Excluded(CandidateId),
    LastInGroup(CandidateGroup),
    /// An index into the branch's deductions.
    Deduced(u16),
    /// An index into the branch's links from clues.
    Clue(u16),
}

/// A set of nodes, as sets of cells that are indexed by state (off, then on) and by digit.
#[derive(Clone, Copy, Default)]
pub(super) struct NodeSet([[CellSet; 9]; 2]);

impl NodeSet {
    #[inline(always)]
    pub(super) fn contains(&self, node: ChainNode) -> bool {
        self.0[usize::from(node.on)][node.candidate.digit.index()].contains(node.candidate.cell)
    }

    #[inline]
    fn insert(&mut self, node: ChainNode) {
        self.0[usize::from(node.on)][node.candidate.digit.index()] |= node.candidate.cell;
    }

    /// Adds the nodes of `other`.
    pub(super) fn extend(&mut self, other: &Self) {
        let pairs = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        pairs.for_each(|(own, other)| *own |= *other);
    }

    /// Keeps only the nodes that are also in `other`, and returns whether any are left.
    pub(super) fn intersect(&mut self, other: &Self) -> bool {
        let pairs = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        pairs.fold(false, |any, (own, other)| {
            *own &= *other;
            any | !own.is_empty()
        })
    }
}

/// The nodes that follow from one assumption.
pub(super) struct Branch {
    pub(super) nodes: NodeSet,
    /// The candidates that are on and those that are off, in the order in which they were reached.
    /// These lists also serve as the queues of the search.
    on: Vec<CandidateId>,
    off: Vec<CandidateId>,
    /// The index of the first entry of `on`, and of `off`, whose consequences are not yet drawn.
    next_on: usize,
    next_off: usize,
    /// The index of the first entry of `off` that the clues have not yet been applied to.
    next_for_clues: usize,
    /// Why each node holds. Only the entries for `nodes` and `contradiction` are valid, so the
    /// table does not need clearing between assumptions.
    causes: Box<[CompactCause; ChainNode::COUNT]>,
    /// Each pattern or inner chain that was used, with the candidates that had to be off for it.
    deductions: Vec<(Arc<Deduction>, Vec<CandidateId>)>,
    clue_links: Vec<ClueLink>,
    /// A node that was reached although its opposite is in the branch. Growth stopped there.
    pub(super) contradiction: Option<ChainNode>,
}

impl Default for Branch {
    fn default() -> Self {
        Self {
            nodes: NodeSet::default(),
            on: Vec::with_capacity(64),
            off: Vec::with_capacity(192),
            next_on: 0,
            next_off: 0,
            next_for_clues: 0,
            causes: Box::new([CompactCause::Assumed; ChainNode::COUNT]),
            deductions: Vec::new(),
            clue_links: Vec::new(),
            contradiction: None,
        }
    }
}

impl Branch {
    /// Empties the branch and starts it again from a new assumption.
    pub(super) fn restart(&mut self, assumption: ChainNode) {
        self.nodes = NodeSet::default();
        self.next_on = 0;
        self.next_off = 0;
        self.next_for_clues = 0;
        self.contradiction = None;
        self.on.clear();
        self.off.clear();
        self.deductions.clear();
        self.clue_links.clear();
        self.add(assumption, CompactCause::Assumed);
    }

    /// The nodes that are on and then those that are off, each in the order they were reached.
    pub(super) fn in_order(&self) -> impl Iterator<Item = ChainNode> {
        self.on
            .iter()
            .copied()
            .map(ChainNode::on)
            .chain(self.off.iter().copied().map(ChainNode::off))
    }

    #[inline(always)]
    fn add(&mut self, node: ChainNode, cause: CompactCause) {
        self.nodes.insert(node);
        self.causes[node.index()] = cause;
        if node.on { &mut self.on } else { &mut self.off }.push(node.candidate);
    }

    /// Adds a consequence unless it is already known. Returns `None` if it contradicts the branch.
    #[inline(always)]
    fn add_consequence(&mut self, node: ChainNode, cause: CompactCause) -> Option<()> {
        if self.nodes.contains(node.opposite()) {
            if !self.nodes.contains(node) {
                self.causes[node.index()] = cause;
            }
            self.contradiction = Some(node);
            return None;
        }
        if !self.nodes.contains(node) {
            self.add(node, cause);
        }
        Some(())
    }

    /// Draws consequences, those of true candidates first, until there are no more. Returns `None`
    /// if it stops at a contradiction.
    pub(super) fn grow(
        &mut self,
        board: &mut Board,
        rules: GrowthRules,
        cache: &mut ClueCache,
    ) -> Option<()> {
        loop {
            if let Some(&candidate) = self.on.get(self.next_on) {
                self.next_on += 1;
                let CandidateId { cell, digit } = candidate;
                for other in (board.digits(cell) - digit).iter().filter(|_| rules.within_cells) {
                    self.add_consequence(
                        ChainNode::off(CandidateId::new(cell, other)),
                        CompactCause::Excluded(candidate),
                    )?;
                }
                let peers = board.cells(digit) - self.nodes.0[0][digit.index()];
                board.tables.peers_in_order(cell, peers).try_for_each(|peer| {
                    self.add_consequence(
                        ChainNode::off(CandidateId::new(peer, digit)),
                        CompactCause::Excluded(candidate),
                    )
                })?;
            } else if let Some(&candidate) = self.off.get(self.next_off) {
                self.next_off += 1;
                if rules.within_cells {
                    self.follow_strong_link(board, candidate, CandidateGroup::Cell)?;
                }
                for house in board.tables.houses_of(candidate.cell) {
                    self.follow_strong_link(board, candidate, CandidateGroup::House(house))?;
                }
                if rules.dynamic {
                    board.remove(candidate);
                }
            } else if rules.uses_clues
                && !board.tables.clues.is_empty()
                && self.next_for_clues < self.off.len()
            {
                self.apply_clues(board, cache)?;
            } else {
                return Some(());
            }
        }
    }

    /// Adds what follows from each clue whose cells have lost candidates since the last call.
    #[inline(never)]
    fn apply_clues(&mut self, board: &Board, cache: &mut ClueCache) -> Option<()> {
        let changed: CellSet = self.off[self.next_for_clues..].iter().map(|off| off.cell).collect();
        self.next_for_clues = self.off.len();
        let (digits, remaining) = (board.possible_digits(), CandidateSet::on(board));
        for (index, clue) in board.tables.clues.iter().enumerate() {
            if (clue.cells & changed).is_empty() {
                continue;
            }
            let removed = (cache.ruled_out(index, &board.tables, &digits) & remaining).to_vec();
            for in_cell in removed.chunk_by(|a, b| a.cell == b.cell) {
                let cell = in_cell[0].cell;
                let left = in_cell.iter().fold(board.digits(cell), |left, off| left - off.digit);
                match left.single() {
                    Some(digit) => {
                        self.add_by_clue(ChainNode::on(CandidateId::new(cell, digit)), index)?
                    }
                    None => in_cell
                        .iter()
                        .try_for_each(|&off| self.add_by_clue(ChainNode::off(off), index))?,
                }
            }
        }
        Some(())
    }

    fn add_by_clue(&mut self, node: ChainNode, clue: usize) -> Option<()> {
        if self.nodes.contains(node) {
            return Some(());
        }
        let cause = CompactCause::Clue(self.clue_links.len() as u16);
        self.clue_links.push(ClueLink::new(clue, self.next_for_clues));
        self.add_consequence(node, cause)
    }

    #[inline(always)]
    fn follow_strong_link(
        &mut self,
        board: &Board,
        off: CandidateId,
        group: CandidateGroup,
    ) -> Option<()> {
        let Some(on) = group.strong_link_partner(board, off) else { return Some(()) };
        self.add_consequence(ChainNode::on(on), CompactCause::LastInGroup(group))
    }

    /// Turns candidates off by a deduction that holds once its `parents` are off.
    pub(super) fn add_deduction(
        &mut self,
        deduction: Deduction,
        parents: Vec<CandidateId>,
        removed: &[CandidateId],
    ) {
        let cause = CompactCause::Deduced(self.deductions.len() as u16);
        self.deductions.push((Arc::new(deduction), parents));
        for &candidate in removed {
            if !self.nodes.contains(ChainNode::off(candidate)) {
                self.add(ChainNode::off(candidate), cause);
            }
        }
    }

    /// Visits the nodes that `node` follows from. `start_board` is the board before the assumption.
    #[inline]
    fn for_each_parent(
        &self,
        start_board: &Board,
        node: ChainNode,
        mut visit: impl FnMut(ChainNode),
    ) {
        match self.causes[node.index()] {
            CompactCause::Assumed => {}
            CompactCause::Excluded(on) => visit(ChainNode::on(on)),
            CompactCause::LastInGroup(group) => {
                group.for_each(start_board, node.candidate, |other| {
                    if other != node.candidate {
                        visit(ChainNode::off(other));
                    }
                })
            }
            CompactCause::Deduced(index) => self.deductions[usize::from(index)]
                .1
                .iter()
                .for_each(|&candidate| visit(ChainNode::off(candidate))),
            CompactCause::Clue(index) => {
                let link = &self.clue_links[usize::from(index)];
                link.parents(node, start_board, &self.off).iter().copied().for_each(visit)
            }
        }
    }

    /// Adds the length of the derivation of `node` to `total`, but stops once that exceeds `limit`.
    /// `pending` is scratch space.
    pub(super) fn measure<'a>(
        &'a self,
        start_board: &Board,
        node: ChainNode,
        limit: usize,
        total: &mut ChainLength<'a>,
        pending: &mut Vec<ChainNode>,
    ) {
        let mut seen = NodeSet::default();
        seen.insert(node);
        pending.clear();
        pending.push(node);
        while let Some(node) = pending.pop()
            && total.length <= limit
        {
            total.length += 1;
            if let CompactCause::Deduced(index) = self.causes[node.index()] {
                total.add_inner_chain(&self.deductions[usize::from(index)].0);
            }
            self.for_each_parent(start_board, node, |parent| {
                if !seen.contains(parent) {
                    seen.insert(parent);
                    pending.push(parent);
                }
            });
        }
    }

    /// Builds the derivation of `node`.
    pub(super) fn derivation(&self, start_board: &Board, node: ChainNode) -> Derivation {
        let mut derivation = Derivation::new();
        self.append_links(start_board, node, &mut NodeSet::default(), &mut derivation);
        derivation
    }

    /// Appends the links that lead to `node` and are not yet `seen`, and then the link of `node`.
    fn append_links(
        &self,
        start_board: &Board,
        node: ChainNode,
        seen: &mut NodeSet,
        derivation: &mut Derivation,
    ) {
        seen.insert(node);
        let mut parents = Vec::new();
        self.for_each_parent(start_board, node, |parent| parents.push(parent));
        for &parent in &parents {
            if !seen.contains(parent) {
                self.append_links(start_board, parent, seen, derivation);
            }
        }
        let cause = match self.causes[node.index()] {
            CompactCause::Assumed => Cause::Assumed,
            CompactCause::Excluded(_) => Cause::Excluded,
            CompactCause::LastInGroup(group) => Cause::LastInGroup(group),
            CompactCause::Deduced(index) => {
                Cause::Deduced(self.deductions[usize::from(index)].0.clone())
            }
            CompactCause::Clue(index) => Cause::Clue(self.clue_links[usize::from(index)].clue),
        };
        derivation.push(ChainLink { node, cause, parents });
    }
}

/// The length of a forcing chain: the number of nodes in each derivation, plus the length of each
/// distinct inner chain, counted once.
#[derive(Default)]
pub(super) struct ChainLength<'a> {
    pub(super) length: usize,
    inner_chains: Vec<&'a Chain>,
}

impl<'a> ChainLength<'a> {
    fn add_inner_chain(&mut self, deduction: &'a Deduction) {
        if let Pattern::Chain(chain) = &deduction.pattern
            && !self
                .inner_chains
                .iter()
                .any(|known| known.length == chain.length && known.nodes().eq(chain.nodes()))
        {
            self.length += chain.length;
            self.inner_chains.push(chain);
        }
    }
}
