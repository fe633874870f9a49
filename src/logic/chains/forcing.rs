//! Forcing chains: either one assumption leads to a contradiction, or several assumptions that
//! cover every case lead to the same result.

use std::cell::Cell;

use super::branch::{Branch, ChainLength, NodeSet};
use super::clue_cache::ClueCache;
use super::method::Method;
use super::nesting::StalledBranch;
use crate::grid::DigitSet;
use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::deduction::{Chain, ChainKind, Deduction};
use crate::logic::node::{CandidateGroup, ChainNode};
use crate::logic::scope::Scope;
use crate::solver::{Deadline, TimedOut};

/// Storage for the branches, kept between searches so that its allocations are reused.
pub(in crate::logic) struct Workspace {
    branches: Vec<Branch>,
    clue_cache: ClueCache,
    /// The workspace for chains that are nested in these branches.
    inner: Option<Box<Workspace>>,
}

thread_local! {
    /// The branches of the workspace that was dropped last, for the next puzzle to reuse.
    static SPARE_BRANCHES: Cell<Vec<Branch>> = const { Cell::new(Vec::new()) };
}

impl Default for Workspace {
    fn default() -> Self {
        Self { branches: SPARE_BRANCHES.take(), clue_cache: ClueCache::default(), inner: None }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // The inner workspace goes first, so that the branches kept are these.
        self.inner = None;
        _ = SPARE_BRANCHES.try_with(|spare| spare.set(std::mem::take(&mut self.branches)));
    }
}

/// A forcing chain that has been found and measured, but whose derivations are not yet built.
#[derive(Clone, Copy)]
struct ChainProof {
    kind: ChainKind,
    /// One of the assumptions. `Forest::cases` finds the others from it.
    assumption: ChainNode,
    conclusion: ChainNode,
    rank: ProofRank,
}

/// Orders proofs by each of these fields in turn. Lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ProofRank {
    length: usize,
    kind_priority: u8,
    order_found: usize,
}

/// The shortest forcing chain that `method` finds.
pub(in crate::logic) fn best(
    board: &Board,
    method: Method,
    scope: Scope,
    workspace: &mut Workspace,
    deadline: Deadline,
) -> Result<Option<Deduction>, TimedOut> {
    // Only Nishio keeps to one digit. Any change can give the other methods a chain anywhere.
    let digits = if method == Method::Nishio { scope.digits } else { DIGITS };
    let forest = Forest::grow(board, method, digits, workspace, deadline)?;
    Ok(forest.proofs(false).first().map(|&proof| forest.build_deduction(proof)))
}

/// Tries the method's patterns and inner chains in order, and adds to the branch everything found
/// by the first kind that advances it. Returns whether any kind did.
fn extend_stalled_branch(
    mut stalled: StalledBranch,
    method: Method,
    workspace: &mut Workspace,
    deadline: Deadline,
) -> Result<bool, TimedOut> {
    deadline.check()?;
    if stalled.add_patterns() || method.nests_simple_chains() && stalled.add_simple_chains() {
        return Ok(true);
    }
    for &nested in method.nested_methods() {
        let forest = Forest::grow(stalled.board, nested, DIGITS, workspace, deadline)?;
        for proof in forest.proofs(true) {
            if stalled.removes_anything_new([proof.conclusion]) {
                stalled.add(forest.build_deduction(proof));
            }
        }
        if stalled.has_advanced {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The branches of all the assumptions on one board.
struct Forest<'a> {
    board: &'a Board,
    method: Method,
    /// The candidates that are assumed: those of every cell that has more than one.
    candidates: Vec<CandidateId>,
    branches: &'a [Branch],
    /// For each node, the index of its branch, or `u16::MAX` if it has none.
    branch_indices: Vec<u16>,
}

impl<'a> Forest<'a> {
    /// Grows the branches of the candidates for `digits`.
    fn grow(
        board: &'a Board,
        method: Method,
        digits: DigitSet,
        workspace: &'a mut Workspace,
        deadline: Deadline,
    ) -> Result<Self, TimedOut> {
        let rules = method.rules();
        let candidates = board.candidates(board.cells_with_more_than(1), digits);
        let states: &[bool] = if method == Method::Static { &[true] } else { &[true, false] };
        let assumptions = states
            .iter()
            .flat_map(|&on| candidates.iter().map(move |&candidate| ChainNode { candidate, on }));
        let Workspace { branches, clue_cache, inner } = workspace;
        let mut branch_count = 0;
        let mut branch_indices = vec![u16::MAX; ChainNode::COUNT];
        let mut branch_board = board.clone();
        // Nishio needs only the branches that end in a contradiction. If a branch has none, then
        // neither has the branch of any of its nodes.
        let mut consistent = NodeSet::default();
        deadline.check()?;
        for assumption in assumptions {
            if consistent.contains(assumption) {
                continue;
            }
            if branch_count == branches.len() {
                branches.push(Branch::default());
            }
            let branch = &mut branches[branch_count];
            if rules.dynamic {
                branch_board.restore_candidates(board);
            }
            branch.restart(assumption);
            while branch.grow(&mut branch_board, rules, clue_cache).is_some()
                && method.nests_patterns()
                && extend_stalled_branch(
                    StalledBranch::new(branch, board, &branch_board),
                    method,
                    inner.get_or_insert_default(),
                    deadline,
                )?
            {}
            if method == Method::Nishio && branch.contradiction.is_none() {
                consistent.extend(&branch.nodes);
            } else {
                branch_indices[assumption.index()] = branch_count as u16;
                branch_count += 1;
            }
        }
        Ok(Self { board, method, candidates, branches, branch_indices })
    }

    fn branch(&self, assumption: ChainNode) -> Option<&'a Branch> {
        self.branches.get(usize::from(self.branch_indices[assumption.index()]))
    }

    /// Fills `cases` with all the assumptions of a chain of this kind, given one of them.
    fn cases(&self, kind: ChainKind, assumption: ChainNode, cases: &mut Vec<ChainNode>) {
        cases.clear();
        match kind {
            ChainKind::Cases(group) => {
                group.for_each(self.board, assumption.candidate, |candidate| {
                    cases.push(ChainNode::on(candidate))
                })
            }
            ChainKind::EitherWay => cases.extend([assumption, assumption.opposite()]),
            _ => cases.push(assumption),
        }
    }

    /// With `wants_all`, the best proof of each conclusion, sorted from the best. Otherwise, only
    /// the best proof of all.
    fn proofs(&self, wants_all: bool) -> Vec<ChainProof> {
        let mut best_proofs = BestProofs {
            forest: self,
            best: vec![None; if wants_all { ChainNode::COUNT } else { 1 }],
            offer_count: 0,
            cases: Vec::new(),
            pending: Vec::new(),
        };
        let min_candidates = if self.method == Method::Static { 3 } else { 1 };
        for candidates in self
            .candidates
            .chunk_by(|a, b| a.cell == b.cell)
            .filter(|candidates| candidates.len() >= min_candidates)
        {
            for &candidate in candidates {
                if self.method != Method::Static {
                    best_proofs.offer_contradiction(ChainNode::on(candidate));
                    best_proofs.offer_contradiction(ChainNode::off(candidate));
                }
                if self.method >= Method::Dynamic && candidates.len() >= 3 {
                    best_proofs.offer_common_conclusions(ChainKind::EitherWay, candidate);
                }
                if self.method != Method::Nishio {
                    for &(house, position) in self.board.tables.house_positions(candidate.cell) {
                        // Each house is tried once for a digit, at the digit's first place in it.
                        let positions = self.board.positions(house, candidate.digit);
                        if positions.len() >= 2 && positions.iter().next() == Some(position.into())
                        {
                            best_proofs.offer_common_conclusions(
                                ChainKind::Cases(CandidateGroup::House(house)),
                                candidate,
                            );
                        }
                    }
                }
            }
            if self.method != Method::Nishio {
                best_proofs.offer_common_conclusions(
                    ChainKind::Cases(CandidateGroup::Cell),
                    candidates[0],
                );
            }
        }
        let mut proofs: Vec<ChainProof> = best_proofs.best.into_iter().flatten().collect();
        proofs.sort_unstable_by_key(|proof| proof.rank);
        proofs
    }

    /// For each derivation of a proof, its branch and the node that it ends in.
    fn derivation_ends(
        &self,
        kind: ChainKind,
        cases: &[ChainNode],
        conclusion: ChainNode,
    ) -> impl Iterator<Item = (&'a Branch, ChainNode)> {
        cases.iter().filter_map(|&case| self.branch(case)).flat_map(move |branch| {
            let last_nodes = match branch.contradiction.filter(|_| kind == ChainKind::Contradiction)
            {
                Some(node) => {
                    [Some(ChainNode::on(node.candidate)), Some(ChainNode::off(node.candidate))]
                }
                None => [Some(conclusion), None],
            };
            last_nodes.into_iter().flatten().map(move |end| (branch, end))
        })
    }

    fn build_deduction(
        &self,
        ChainProof { kind, assumption, conclusion, rank }: ChainProof,
    ) -> Deduction {
        let mut cases = Vec::new();
        self.cases(kind, assumption, &mut cases);
        let derivations = self
            .derivation_ends(kind, &cases, conclusion)
            .map(|(branch, end)| branch.derivation(self.board, end))
            .collect();
        let (technique, base) = self.method.technique_and_rating(kind);
        Chain { kind, derivations, length: rank.length }.proving(conclusion, technique, base)
    }
}

/// Collects proofs, and keeps either the best one overall or the best one for each conclusion.
struct BestProofs<'a> {
    forest: &'a Forest<'a>,
    /// A single entry, or one for each node.
    best: Vec<Option<ChainProof>>,
    offer_count: usize,
    /// The assumptions of the proof that is being offered.
    cases: Vec<ChainNode>,
    /// Scratch space for `Branch::measure`.
    pending: Vec<ChainNode>,
}

impl BestProofs<'_> {
    /// Offers the opposite of an assumption, if its branch ended in a contradiction.
    fn offer_contradiction(&mut self, assumption: ChainNode) {
        if self.forest.branch(assumption).is_some_and(|branch| branch.contradiction.is_some()) {
            self.forest.cases(ChainKind::Contradiction, assumption, &mut self.cases);
            self.offer(ChainKind::Contradiction, assumption, assumption.opposite());
        }
    }

    /// Offers, as a conclusion, each node that is in the branches of all the cases.
    fn offer_common_conclusions(&mut self, kind: ChainKind, candidate: CandidateId) {
        let forest = self.forest;
        let assumption = ChainNode::on(candidate);
        forest.cases(kind, assumption, &mut self.cases);
        let Some(first) = forest.branch(self.cases[0]) else { return };
        let mut common = first.nodes;
        if self.cases[1..]
            .iter()
            .all(|&case| forest.branch(case).is_some_and(|branch| common.intersect(&branch.nodes)))
        {
            for node in first.in_order().filter(|&node| common.contains(node)) {
                // In a nested search, a cell may have only one candidate left. That candidate is
                // already on, so proving it again achieves nothing.
                if !node.on || forest.board.candidate_count(node.candidate.cell) > 1 {
                    self.offer(kind, assumption, node);
                }
            }
        }
    }

    /// Measures a proof from `self.cases`, and keeps it if it is better than the best so far.
    fn offer(&mut self, kind: ChainKind, assumption: ChainNode, conclusion: ChainNode) {
        let index = conclusion.index() % self.best.len();
        let limit = self.best[index].map_or(usize::MAX, |best| best.rank.length);
        let mut total = ChainLength::default();
        for (branch, end) in self.forest.derivation_ends(kind, &self.cases, conclusion) {
            branch.measure(self.forest.board, end, limit, &mut total, &mut self.pending);
            if total.length > limit {
                return;
            }
        }
        let kind_priority = match kind {
            ChainKind::EitherWay => 1,
            ChainKind::Cases(CandidateGroup::Cell) => 2,
            ChainKind::Cases(CandidateGroup::House(_)) => 3,
            _ => 4,
        };
        self.offer_count += 1;
        let rank = ProofRank { length: total.length, kind_priority, order_found: self.offer_count };
        if self.best[index].is_none_or(|best| rank < best.rank) {
            self.best[index] = Some(ChainProof { kind, assumption, conclusion, rank });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    fn best_effect(board: &Board, method: Method) -> String {
        effect(
            best(board, method, Scope::ALL, &mut Workspace::default(), Deadline::default())
                .unwrap(),
        )
    }

    #[test]
    fn nishio_finds_a_digit_that_leaves_a_house_no_place() {
        let board = TestBoard::new().only_places(1, "b2", "r1c4 r1c5 r1c6");
        assert_eq!(best_effect(&board, Method::Nishio), "7.5 r1c1-1");
    }

    #[test]
    fn a_dynamic_chain_follows_the_clues() {
        // If r1c1 is 1, the two dots make r1c2 and r2c1 both 2.
        let board = TestBoard::with_rules("; white: r1c1 r1c2; black: r1c1 r2c1")
            .cells("r1c1=14 r1c2=235 r2c1=28");
        assert_eq!(best_effect(&board, Method::Static), "nothing");
        assert_eq!(best_effect(&board, Method::Dynamic), "8.5 r1c1=4");
    }

    #[test]
    fn every_candidate_of_a_cell_may_agree() {
        let board = TestBoard::new().cells("r1c1=123 r1c4=14 r1c7=24 r1c9=34");
        assert_eq!(best_effect(&board, Method::Static), "8.3 r1c5-4");
    }
}
