//! The patterns that players learn, in the order in which they would look for them.
//!
//! A hint uses the first search that finds anything. Only if none does, it falls back on the
//! scale's aligned exclusions and chains.

use super::board::Board;
use super::boards::Boards;
use super::deduction::Deduction;
use super::scope::Scope;
use super::tables::CellSet;
use super::techniques::cages::Combinations::{Arranged, Only, OnlyFitting, PairArranged, Several};
use super::techniques::{
    almost_locked, bug, cages, colouring, common_peers, extra_rules, finned_fish, fish,
    intersections, large_wings, leftovers, rule_of_45, singles, strong_links, subsets,
    unique_loops, w_wing, wings, xy_chains,
};

const PATTERN_FINDERS: &[fn(&Board) -> Option<Deduction>] = &[
    find_single,
    cages::last_cell,
    |board| cages::hidden_single(board, Scope::ALL),
    |board| rule_of_45::single(board, 1..=1),
    |board| cages::combinations(board, Only, Scope::ALL),
    |board| cages::combinations(board, OnlyFitting, Scope::ALL),
    |board| extra_rules::from_digits(board, Scope::ALL),
    |board| cages::combinations(board, Several, Scope::ALL),
    |board| rule_of_45::single(board, 2..=usize::MAX),
    |board| cages::combinations(board, PairArranged, Scope::ALL),
    |board| cages::needed_single(board, Scope::ALL),
    |board| {
        let pairs =
            subsets::naked(board, 2, Scope::ALL).chain(subsets::hidden(board, 2, Scope::ALL));
        most_useful(intersections::all(board).chain(pairs), board)
    },
    |board| cages::pointing(board, Scope::ALL),
    |board| common_peers::first(board, Scope::ALL),
    |board| extra_rules::from_candidates(board, Scope::ALL),
    |board| rule_of_45::hidden_cage(board, 2),
    |board| cages::combinations(board, Arranged, Scope::ALL),
    cages::claiming,
    leftovers::first,
    |board| rule_of_45::difference(board, 2),
    |board| {
        most_useful(
            subsets::naked(board, 3, Scope::ALL).chain(subsets::hidden(board, 3, Scope::ALL)),
            board,
        )
    },
    |board| rule_of_45::hidden_cage(board, 3),
    cages::blocking,
    |board| most_useful(fish::all(board, 2, Scope::ALL), board),
    |board| rule_of_45::hidden_cage(board, 4),
    |board| rule_of_45::difference(board, 3),
    |board| Deduction::smallest(xy_chains::remote_pairs(board), board),
    |board| Deduction::best(strong_links::plain_pairs(board)),
    |board| wings::first(board, 2),
    |board| most_useful(fish::all(board, 3, Scope::ALL), board),
    |board| Deduction::smallest(strong_links::empty_rectangles(board), board),
    |board| Deduction::smallest(finned_fish::all(board, 2), board),
    |board| Deduction::smallest(w_wing::all(board), board),
    |board| wings::first(board, 3),
    unique_loops::best,
    |board| {
        most_useful(
            subsets::naked(board, 4, Scope::ALL).chain(subsets::hidden(board, 4, Scope::ALL)),
            board,
        )
    },
    |board| rule_of_45::hidden_cage(board, 5),
    rule_of_45::blocked_hidden_cage,
    |board| rule_of_45::difference(board, 4),
    |board| Deduction::smallest(colouring::all(board), board),
    |board| strong_links::best(board, 2, Scope::ALL),
    bug::first,
    |board| most_useful(fish::all(board, 4, Scope::ALL), board),
    |board| Deduction::smallest(finned_fish::all(board, 3), board),
    |board| large_wings::best(board, 4, Scope::ALL),
    |board| Deduction::smallest(xy_chains::all(board, CellSet::ALL), board),
    |board| Deduction::smallest(finned_fish::all(board, 4), board),
    |board| strong_links::best(board, 3, Scope::ALL),
    |board| large_wings::best(board, 5, Scope::ALL),
    almost_locked::smallest,
];

pub(super) fn simplest_pattern(boards: &Boards) -> Option<Deduction> {
    PATTERN_FINDERS.iter().find_map(|find| boards.find(find))
}

pub(super) fn find_single(board: &Board) -> Option<Deduction> {
    singles::full_house(board)
        .or_else(|| singles::hidden_in_box(board))
        .or_else(|| singles::hidden_in_line(board))
        .or_else(|| singles::naked(board))
}

/// Chooses between steps of similar difficulty: the first that reveals a single, or else the first.
fn most_useful(found: impl Iterator<Item = Deduction>, board: &Board) -> Option<Deduction> {
    let mut first = None;
    for deduction in found {
        let mut after = board.clone();
        deduction.apply_to(&mut after);
        if find_single(&after).is_some() {
            return Some(deduction);
        }
        first.get_or_insert(deduction);
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn a_naked_single_comes_before_a_pattern() {
        let board = TestBoard::new().only_places(4, "b1", "r2c1 r2c3").cells("r9c9=7");
        assert_eq!(effect(simplest_pattern(board.boards())), "2.3 r9c9=7");
    }

    #[test]
    fn of_two_easy_patterns_the_one_that_gives_a_digit_is_taken() {
        let board =
            TestBoard::new().only_places(4, "b1", "r2c1 r2c3").only_places(5, "b9", "r9c7 r9c8");
        assert!(effect(simplest_pattern(board.boards())).starts_with("2.6 r2c4-4"));
        assert!(
            effect(simplest_pattern(board.cells("r9c1=56").boards())).starts_with("2.6 r9c1-5")
        );
    }
}
