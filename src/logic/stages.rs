//! The order in which the scale tries techniques. The first stage that finds anything provides the
//! next step.

use super::board::Board;
use super::chains::{self, Method};
use super::deduction::Deduction;
use super::techniques::{
    aligned, bug, fish, intersections, large_wings, singles, strong_links, subsets, unique_loops,
    wings,
};

/// How a stage searches. Forcing chains are separate because they need a workspace and a deadline.
pub(super) enum StepFinder {
    Pattern(fn(&Board) -> Option<Deduction>),
    Forcing(Method),
}

/// The lowest rating of the stage's steps, in tenths, and how they are found.
pub(super) type Stage = (u8, StepFinder);

/// The stages that look for a fixed pattern. Hints use their own list in place of this one.
pub(super) const PATTERN_STAGES: &[Stage] = &[
    (10, StepFinder::Pattern(singles::full_house)),
    (12, StepFinder::Pattern(singles::hidden)),
    (17, StepFinder::Pattern(intersections::direct)),
    (20, StepFinder::Pattern(|board| subsets::direct_hidden(board, 2))),
    (23, StepFinder::Pattern(singles::naked)),
    (25, StepFinder::Pattern(|board| subsets::direct_hidden(board, 3))),
    (26, StepFinder::Pattern(|board| intersections::all(board).next())),
    (30, StepFinder::Pattern(|board| subsets::naked(board, 2).next())),
    (32, StepFinder::Pattern(|board| fish::all(board, 2).next())),
    (34, StepFinder::Pattern(|board| subsets::hidden(board, 2).next())),
    (36, StepFinder::Pattern(|board| subsets::naked(board, 3).next())),
    (38, StepFinder::Pattern(|board| fish::all(board, 3).next())),
    (40, StepFinder::Pattern(|board| subsets::hidden(board, 3).next())),
    (40, StepFinder::Pattern(|board| strong_links::best(board, 2))),
    (42, StepFinder::Pattern(|board| wings::first(board, 2))),
    (44, StepFinder::Pattern(|board| wings::first(board, 3))),
    (45, StepFinder::Pattern(unique_loops::best)),
    (50, StepFinder::Pattern(|board| subsets::naked(board, 4).next())),
    (52, StepFinder::Pattern(|board| fish::all(board, 4).next())),
    (54, StepFinder::Pattern(|board| subsets::hidden(board, 4).next())),
    (54, StepFinder::Pattern(|board| strong_links::best(board, 3))),
    (55, StepFinder::Pattern(|board| large_wings::best(board, 4))),
    (56, StepFinder::Pattern(bug::first)),
    (62, StepFinder::Pattern(|board| large_wings::best(board, 5))),
];

/// The later stages, which try out candidates and follow the consequences. Hints use these too.
pub(super) const TRIAL_STAGES: &[Stage] = &[
    (62, StepFinder::Pattern(|board| aligned::first(board, 2))),
    (65, StepFinder::Pattern(chains::best_simple)),
    (75, StepFinder::Pattern(|board| aligned::first(board, 3))),
    (75, StepFinder::Forcing(Method::Nishio)),
    (80, StepFinder::Forcing(Method::Static)),
    (85, StepFinder::Forcing(Method::Dynamic)),
    (90, StepFinder::Forcing(Method::WithPatterns)),
    (95, StepFinder::Forcing(Method::WithSimpleChains)),
    (100, StepFinder::Forcing(Method::WithStaticChains)),
    (105, StepFinder::Forcing(Method::WithDynamicChains)),
    (110, StepFinder::Forcing(Method::WithNestedChains)),
];

#[cfg(test)]
mod tests {
    use super::{PATTERN_STAGES, TRIAL_STAGES};

    /// A search with a ceiling stops at the first stage above it, which needs the list to be
    /// sorted.
    #[test]
    fn stages_are_sorted_by_their_lowest_rating() {
        assert!(
            PATTERN_STAGES
                .iter()
                .chain(TRIAL_STAGES)
                .is_sorted_by_key(|(min_tenths, _)| *min_tenths)
        );
    }
}
