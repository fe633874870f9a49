//! Presents the scale's steps as the patterns that players know.
//!
//! This is needed for two reasons. The scale's general techniques include several patterns that
//! have names of their own, and the scale looks for some patterns before it looks for naked
//! singles.

use super::board::Board;
use super::deduction::{Deduction, Pattern};
use super::technique::Technique;
use super::techniques::{colouring, finned_fish, strong_links, w_wing, xy_chains};

/// Replaces the deduction's technique and pattern with a more familiar one, if one within the same
/// cells has the same effect. The effect and the rating do not change.
pub(super) fn as_familiar_pattern(deduction: Deduction, board: &Board) -> Deduction {
    if !deduction.technique.is_single()
        && deduction.placed.is_some_and(|candidate| board.candidate_count(candidate.cell) == 1)
    {
        return Deduction {
            technique: Technique::NakedSingle,
            pattern: Pattern::NakedSingle,
            ..deduction
        };
    }
    let cells = deduction.pattern_cells(board);
    let mut alternatives = match deduction.technique {
        Technique::GroupedStrongLinks => {
            vec![strong_links::empty_rectangles(board), finned_fish::all(board, 2)]
        }
        Technique::ThreeStrongLinks => vec![finned_fish::all(board, 3), colouring::all(board)],
        Technique::XChain => vec![colouring::all(board)],
        Technique::ForcingChain => {
            vec![xy_chains::remote_pairs(board), w_wing::all(board), xy_chains::all(board, cells)]
        }
        _ => Vec::new(),
    }
    .into_iter()
    .flatten();
    let has_same_effect = |other: &Deduction| {
        deduction.placed.is_none()
            && deduction.removed.iter().all(|candidate| other.removed.contains(candidate))
            && other.pattern_cells(board).is_subset(cells)
    };
    match alternatives.find(has_same_effect) {
        Some(Deduction { technique, pattern, .. }) => Deduction { technique, pattern, ..deduction },
        None => deduction,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::chains::best_simple;
    use crate::logic::scope::Scope;
    use crate::logic::techniques::subsets;
    use crate::logic::testing::{TestBoard, effect};

    fn familiar_technique(board: &Board, find: fn(&Board) -> Option<Deduction>) -> Technique {
        let found = find(board).unwrap();
        let familiar = as_familiar_pattern(found.clone(), board);
        assert_eq!(effect(Some(familiar.clone())), effect(Some(found)));
        familiar.technique
    }

    #[test]
    fn a_direct_step_on_a_cell_with_one_candidate_is_a_single() {
        let pair =
            TestBoard::new().only_places(1, "r1", "r1c1 r1c5").only_places(2, "r1", "r1c1 r1c5");
        let board = pair.only_places(3, "r1", "r1c1 r1c9");
        let direct = |board: &Board| subsets::direct_hidden(board, 2, Scope::ALL);
        assert_eq!(familiar_technique(&board, direct), Technique::DirectHiddenPair);
        assert_eq!(familiar_technique(&board.cells("r1c9=3"), direct), Technique::NakedSingle);
    }

    #[test]
    fn a_forcing_chain_gets_the_name_of_its_pattern() {
        let xy_chain = TestBoard::new().cells("r1c1=12 r1c5=23 r5c5=34 r5c9=14");
        assert_eq!(familiar_technique(&xy_chain, best_simple), Technique::XyChain);
        let w_wing = TestBoard::new().cells("r1c1=12 r5c5=12").only_places(1, "r9", "r9c1 r9c5");
        assert_eq!(familiar_technique(&w_wing, best_simple), Technique::WWing);
    }

    #[test]
    fn grouped_links_in_two_rows_are_a_finned_x_wing() {
        let board = TestBoard::new().only_places(7, "r2", "r2c2 r2c8").only_places(
            7,
            "r6",
            "r6c2 r6c8 r6c9",
        );
        assert_eq!(
            familiar_technique(&board, |board| strong_links::best(board, 2, Scope::ALL)),
            Technique::FinnedXWing
        );
    }
}
