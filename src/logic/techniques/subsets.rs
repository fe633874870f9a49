//! Naked and hidden pairs, triplets and quads.

use crate::grid::Digit;
use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::deduction::{Deduction, Pattern, Subset};
use crate::logic::geometry::{BOX_COLUMN_ROW, IndexSet};
use crate::logic::technique::Technique;

/// Finds each way to choose `count` of the nine `sets` so that their union has exactly `total`
/// members. Sets with fewer than two members are never chosen.
///
/// Yields the indices of the chosen sets, and their union. Subsets, fish, large wings and almost
/// locked sets are all found by this search.
pub(super) fn choices_with_union_size(
    sets: [IndexSet; 9],
    count: usize,
    total: usize,
) -> impl Iterator<Item = (IndexSet, IndexSet)> {
    let eligible = IndexSet::matching(|index| (2..=total).contains(&sets[index].len()));
    let with_union = move |chosen: IndexSet| {
        (chosen, chosen.iter().fold(IndexSet::EMPTY, |union, index| union | sets[index]))
    };
    eligible.subsets(count).map(with_union).filter(move |(_, union)| union.len() == total)
}

/// Naked sets: `size` cells of a house that have only `size` digits between them.
pub(in crate::logic) fn naked(board: &Board, size: usize) -> impl Iterator<Item = Deduction> {
    let technique = [Technique::NakedPair, Technique::NakedTriplet, Technique::NakedQuad][size - 2];
    let houses =
        BOX_COLUMN_ROW.into_iter().filter(move |&house| board.empty_count(house) >= 2 * size);
    houses.flat_map(move |house| {
        choices_with_union_size(board.digits_by_position(house), size, size).filter_map(
            move |(positions, digits)| {
                let set = Subset::new(house, positions, digits);
                let removed = board.candidates(house.cells() - set.cells, set.digits);
                Deduction::removing(technique, removed, || Pattern::NakedSet(set))
            },
        )
    })
}

/// The hidden sets in houses with more than `empty_threshold` empty cells.
fn hidden_sets(board: &Board, size: usize, empty_threshold: usize) -> impl Iterator<Item = Subset> {
    BOX_COLUMN_ROW
        .into_iter()
        .filter(move |&house| board.empty_count(house) > empty_threshold)
        .flat_map(move |house| {
            let set = move |(digits, positions): (IndexSet, IndexSet)| {
                Subset::new(house, positions, digits)
            };
            choices_with_union_size(board.positions_by_digit(house), size, size).map(set)
        })
}

/// Hidden sets: `size` digits that have only `size` places in a house between them.
pub(in crate::logic) fn hidden(board: &Board, size: usize) -> impl Iterator<Item = Deduction> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriplet, Technique::HiddenQuad][size - 2];
    let deduce = move |set: Subset| {
        Deduction::removing(technique, board.candidates(set.cells, DIGITS - set.digits), || {
            Pattern::HiddenSet(set)
        })
    };
    hidden_sets(board, size, 2 * size).filter_map(deduce)
}

/// A hidden set that leaves another digit only one place in its house. The deduction places that
/// digit and removes nothing.
pub(in crate::logic) fn direct_hidden(board: &Board, size: usize) -> Option<Deduction> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriplet][size - 2];
    hidden_sets(board, size, size).find_map(|set| {
        let single = |digit: Digit| {
            let places = board.cells(digit) & set.house.cells();
            if !places.has_several() {
                return None;
            }
            Some(CandidateId::new((places - set.cells).single()?, digit))
        };
        let candidate = (DIGITS - set.digits).iter().find_map(single)?;
        Some(Deduction::placing(technique, candidate, Pattern::HiddenSet(set)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn a_naked_triplet_needs_no_cell_with_all_three_digits() {
        let board = TestBoard::new()
            .cells("r1c1=12 r1c4=23 r1c7=13 r1c2=45 r1c3=46 r1c5=47 r1c6=48 r1c8=49 r1c9=345");
        assert_eq!(effect(naked(&board, 3).next()), "3.6 r1c9-3");
    }

    #[test]
    fn a_hidden_pair_clears_its_own_cells() {
        let board = TestBoard::new()
            .cells("r1c1=123 r1c5=124")
            .only_places(1, "r1", "r1c1 r1c5")
            .only_places(2, "r1", "r1c1 r1c5");
        assert_eq!(effect(hidden(&board, 2).next()), "3.4 r1c1-3 r1c5-4");
        assert_eq!(
            effect(direct_hidden(&board.only_places(3, "r1", "r1c1 r1c9"), 2)),
            "2.0 r1c9=3"
        );
    }
}
