//! Extending a stalled branch with the patterns and inner chains that have appeared on its board.

use super::branch::Branch;
use super::simple;
use crate::logic::board::{Board, CandidateId};
use crate::logic::candidate_set::CandidateSet;
use crate::logic::deduction::Deduction;
use crate::logic::node::ChainNode;
use crate::logic::scope::Scope;
use crate::logic::techniques::{fish, intersections, subsets};

/// A branch that has run out of direct implications without reaching a contradiction.
pub(super) struct StalledBranch<'a> {
    branch: &'a mut Branch,
    /// The board that the branch started from.
    start_board: &'a Board,
    /// That board without the candidates that the branch has turned off.
    pub(super) board: &'a Board,
    /// Whether a deduction has been added to the branch since it stalled.
    pub(super) has_advanced: bool,
}

impl<'a> StalledBranch<'a> {
    pub(super) fn new(branch: &'a mut Branch, start_board: &'a Board, board: &'a Board) -> Self {
        Self { branch, start_board, board, has_advanced: false }
    }

    /// Adds every pattern of the first kind that advances the branch. Returns whether any kind did.
    pub(super) fn add_patterns(&mut self) -> bool {
        self.add_all(intersections::all(self.board))
            || self.add_all(subsets::hidden(self.board, 2, Scope::ALL))
            || self.add_all(subsets::naked(self.board, 2, Scope::ALL))
            || self.add_all(fish::all(self.board, 2, Scope::ALL))
    }

    /// Adds every simple chain that removes something new. Returns whether the branch has advanced.
    pub(super) fn add_simple_chains(&mut self) -> bool {
        for chain in simple::all(self.board) {
            if self.removes_anything_new(chain.conclusions()) {
                self.add(chain.into_deduction());
            }
        }
        self.has_advanced
    }

    /// The candidates that a conclusion turns off. A true candidate turns off the rest of its cell.
    fn removals(
        &self,
        ChainNode { candidate, on }: ChainNode,
    ) -> impl Iterator<Item = CandidateId> + use<> {
        let digits = if on {
            self.board.digits(candidate.cell) - candidate.digit
        } else {
            candidate.digit.into()
        };
        digits.iter().map(move |digit| CandidateId::new(candidate.cell, digit))
    }

    /// Whether the conclusions turn off any candidate that is not yet off in the branch.
    pub(super) fn removes_anything_new(
        &self,
        conclusions: impl IntoIterator<Item = ChainNode>,
    ) -> bool {
        conclusions
            .into_iter()
            .flat_map(|node| self.removals(node))
            .any(|candidate| !self.branch.nodes.contains(ChainNode::off(candidate)))
    }

    fn add_all(&mut self, deductions: impl Iterator<Item = Deduction>) -> bool {
        for deduction in deductions {
            self.add(deduction);
        }
        self.has_advanced
    }

    /// Adds a deduction to the branch, provided that it depends on the branch's assumption.
    pub(super) fn add(&mut self, deduction: Deduction) {
        // A pattern without parents was already there before the assumption was made.
        let parents = self.parents(&deduction);
        if parents.is_empty() {
            return;
        }
        let mut removed = deduction.removed.clone();
        if let Some(placed) = deduction.placed {
            removed.extend(self.removals(ChainNode::on(placed)));
        }
        removed.sort_by_key(|candidate| candidate.cell.column());
        self.branch.add_deduction(deduction, parents, &removed);
        self.has_advanced = true;
    }

    /// The candidates that the deduction needs to be off, and that the branch has turned off.
    fn parents(&self, deduction: &Deduction) -> Vec<CandidateId> {
        (deduction.premises(self.board, self.start_board) & CandidateSet::on(self.start_board))
            .to_vec()
    }
}
