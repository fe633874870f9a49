//! The order in which the scale tries techniques. The first stage that finds anything provides the
//! next step.

use std::sync::LazyLock;

use super::board::Board;
use super::chains::{self, Method};
use super::deduction::Deduction;
use super::scope::Scope;
use super::tables::Tables;
use super::techniques::cages::Combinations::{Arranged, Only, OnlyFitting, PairArranged, Several};
use super::techniques::{
    aligned, bug, cages, common_peers, extra_rules, fish, intersections, large_wings, leftovers,
    rule_of_45, singles, strong_links, subsets, unique_loops, wings,
};
use crate::grid::Puzzle;

/// How a stage searches. Forcing chains are separate because they need a workspace and a deadline.
#[derive(Clone, Copy)]
pub(super) enum StepFinder {
    Pattern(fn(&Board) -> Option<Deduction>),
    /// A search that leaves out the parts of the board in which it has already found nothing.
    Scoped(fn(&Board, Scope) -> Option<Deduction>),
    Forcing(Method),
}

/// The lowest rating of the stage's steps, in tenths, and how they are found.
pub(super) type Stage = (u8, StepFinder);

/// The stages for one kind of puzzle.
pub(super) struct Stages {
    /// The stages, sorted by their lowest rating.
    pub(super) all: Vec<Stage>,
    /// How many of the first stages look for a fixed pattern. Hints use their own list in place of
    /// those.
    pub(super) pattern_count: usize,
}

impl Stages {
    /// The stages for a puzzle. `tables` are those of any of its grids.
    pub(super) fn for_puzzle(puzzle: &Puzzle, tables: &Tables) -> &'static Self {
        static CLASSIC: LazyLock<Stages> = LazyLock::new(|| Stages::new(&[], NESTED_STAGES));
        static NESTING: LazyLock<Stages> =
            LazyLock::new(|| Stages::new(VARIANT_STAGES, NESTED_STAGES));
        static OTHERS: LazyLock<Stages> = LazyLock::new(|| Stages::new(VARIANT_STAGES, &[]));
        if puzzle.shape().is_overlapping() || !tables.clues.is_empty() {
            &OTHERS
        } else if puzzle.rules().is_empty() {
            &CLASSIC
        } else {
            &NESTING
        }
    }

    /// The stages that all puzzles share, with more patterns among them and more chains after them.
    fn new(patterns: &[Stage], chains: &[Stage]) -> Self {
        let mut all = [patterns, PATTERN_STAGES].concat();
        all.sort_by_key(|&(min_tenths, _)| min_tenths);
        let pattern_count = all.len();
        all.extend(CHAIN_STAGES.iter().chain(chains));
        Self { all, pattern_count }
    }
}

/// The stages that look for a fixed pattern.
const PATTERN_STAGES: &[Stage] = &[
    (10, StepFinder::Pattern(singles::full_house)),
    (12, StepFinder::Pattern(singles::hidden_in_box)),
    (15, StepFinder::Pattern(singles::hidden_in_line)),
    (17, StepFinder::Pattern(intersections::direct)),
    (20, StepFinder::Scoped(|board, scope| subsets::direct_hidden(board, 2, scope))),
    (23, StepFinder::Pattern(singles::naked)),
    (25, StepFinder::Scoped(|board, scope| subsets::direct_hidden(board, 3, scope))),
    (26, StepFinder::Pattern(|board| intersections::all(board).next())),
    (30, StepFinder::Scoped(|board, scope| subsets::naked(board, 2, scope).next())),
    (32, StepFinder::Scoped(|board, scope| fish::all(board, 2, scope).next())),
    (34, StepFinder::Scoped(|board, scope| subsets::hidden(board, 2, scope).next())),
    (36, StepFinder::Scoped(|board, scope| subsets::naked(board, 3, scope).next())),
    (38, StepFinder::Scoped(|board, scope| fish::all(board, 3, scope).next())),
    (40, StepFinder::Scoped(|board, scope| subsets::hidden(board, 3, scope).next())),
    (40, StepFinder::Scoped(|board, scope| strong_links::best(board, 2, scope))),
    (42, StepFinder::Pattern(|board| wings::first(board, 2))),
    (44, StepFinder::Pattern(|board| wings::first(board, 3))),
    (45, StepFinder::Pattern(unique_loops::best)),
    (50, StepFinder::Scoped(|board, scope| subsets::naked(board, 4, scope).next())),
    (52, StepFinder::Scoped(|board, scope| fish::all(board, 4, scope).next())),
    (54, StepFinder::Scoped(|board, scope| subsets::hidden(board, 4, scope).next())),
    (54, StepFinder::Scoped(|board, scope| strong_links::best(board, 3, scope))),
    (55, StepFinder::Scoped(|board, scope| large_wings::best(board, 4, scope))),
    (56, StepFinder::Pattern(bug::first)),
    (62, StepFinder::Scoped(|board, scope| large_wings::best(board, 5, scope))),
];

/// The patterns that only variants have.
const VARIANT_STAGES: &[Stage] = &[
    (11, StepFinder::Scoped(|board, scope| cages::combinations(board, Only, scope))),
    (12, StepFinder::Pattern(cages::last_cell)),
    (13, StepFinder::Scoped(cages::hidden_single)),
    (13, StepFinder::Scoped(|board, scope| cages::combinations(board, OnlyFitting, scope))),
    (14, StepFinder::Pattern(|board| rule_of_45::single(board, 1..=1))),
    (14, StepFinder::Scoped(extra_rules::from_digits)),
    (16, StepFinder::Scoped(|board, scope| cages::combinations(board, Several, scope))),
    (18, StepFinder::Pattern(|board| rule_of_45::single(board, 2..=usize::MAX))),
    (22, StepFinder::Scoped(|board, scope| cages::combinations(board, PairArranged, scope))),
    (25, StepFinder::Scoped(cages::needed_single)),
    (27, StepFinder::Scoped(cages::pointing)),
    (29, StepFinder::Scoped(common_peers::first)),
    (29, StepFinder::Scoped(extra_rules::from_candidates)),
    (30, StepFinder::Pattern(|board| rule_of_45::hidden_cage(board, 2))),
    (31, StepFinder::Scoped(|board, scope| cages::combinations(board, Arranged, scope))),
    (32, StepFinder::Pattern(cages::claiming)),
    (33, StepFinder::Pattern(leftovers::first)),
    (33, StepFinder::Pattern(|board| rule_of_45::difference(board, 2))),
    (35, StepFinder::Pattern(|board| rule_of_45::hidden_cage(board, 3))),
    (37, StepFinder::Pattern(cages::blocking)),
    (41, StepFinder::Pattern(|board| rule_of_45::hidden_cage(board, 4))),
    (43, StepFinder::Pattern(|board| rule_of_45::difference(board, 3))),
    (50, StepFinder::Pattern(|board| rule_of_45::hidden_cage(board, 5))),
    (51, StepFinder::Pattern(rule_of_45::blocked_hidden_cage)),
    (53, StepFinder::Pattern(|board| rule_of_45::difference(board, 4))),
];

/// The later stages, which try out candidates and follow the consequences.
const CHAIN_STAGES: &[Stage] = &[
    (62, StepFinder::Pattern(|board| aligned::first(board, 2))),
    (65, StepFinder::Pattern(chains::best_simple)),
    (75, StepFinder::Pattern(|board| aligned::first(board, 3))),
    (75, StepFinder::Forcing(Method::Nishio)),
    (80, StepFinder::Forcing(Method::Static)),
    (85, StepFinder::Forcing(Method::Dynamic)),
    (90, StepFinder::Forcing(Method::WithPatterns)),
];

/// The chains that have other chains inside them. They can take hours to find nothing in a grid that is
/// nearly empty, as one with clues may be, or that needs help from an overlapping grid. Those puzzles take
/// a trial in their place.
const NESTED_STAGES: &[Stage] = &[
    (95, StepFinder::Forcing(Method::WithSimpleChains)),
    (100, StepFinder::Forcing(Method::WithStaticChains)),
    (105, StepFinder::Forcing(Method::WithDynamicChains)),
    (110, StepFinder::Forcing(Method::WithNestedChains)),
];

#[cfg(test)]
mod tests {
    use super::{NESTED_STAGES, Stages, VARIANT_STAGES};

    /// A search with a ceiling stops at the first stage above it, which needs the list to be
    /// sorted.
    #[test]
    fn stages_are_sorted_by_their_lowest_rating() {
        let stages = Stages::new(VARIANT_STAGES, NESTED_STAGES);
        assert!(stages.all.is_sorted_by_key(|(min_tenths, _)| *min_tenths));
    }
}
