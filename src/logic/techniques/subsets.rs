//! Naked and hidden pairs, triplets and quads.

use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, DIGITS, Mark};
use crate::logic::deduction::{Deduction, Pattern, Set};
use crate::logic::geometry::{BOX_COLUMN_ROW, Nine};
use crate::logic::technique::Technique;

/// Each choice of `count` of nine sets, none with fewer than two members, that together have `total`.
///
/// It yields which sets were chosen, and their union. Subsets, fish and wings are all this search.
pub(super) fn tight_choices(
    sets: [Nine; 9],
    count: usize,
    total: usize,
) -> impl Iterator<Item = (Nine, Nine)> {
    let eligible = Nine::passing(|nth| (2..=total).contains(&sets[nth].len()));
    let with_union = move |chosen: Nine| {
        (chosen, chosen.iter().fold(Nine::EMPTY, |union, nth| union | sets[nth]))
    };
    eligible.subsets(count).map(with_union).filter(move |(_, union)| union.len() == total)
}

pub(super) fn as_digits(digits: Nine) -> DigitSet {
    DigitSet::from_bits(digits.0.into())
}

pub(in crate::logic) fn naked(board: &Board, size: usize) -> impl Iterator<Item = Deduction> {
    let technique = [Technique::NakedPair, Technique::NakedTriplet, Technique::NakedQuad][size - 2];
    BOX_COLUMN_ROW.into_iter().filter(move |&house| board.empty_in(house) >= 2 * size).flat_map(
        move |house| {
            tight_choices(board.all_digits(house), size, size).filter_map(
                move |(positions, digits)| {
                    let set =
                        Set { house, cells: house.cells_at(positions), digits: as_digits(digits) };
                    Deduction::removing(
                        technique,
                        board.marks(house.cells() - set.cells, set.digits),
                        || Pattern::NakedSet(set),
                    )
                },
            )
        },
    )
}

/// The hidden sets in houses with more than `least_empty` empty cells.
fn hidden_sets(board: &Board, size: usize, least_empty: usize) -> impl Iterator<Item = Set> {
    BOX_COLUMN_ROW.into_iter().filter(move |&house| board.empty_in(house) > least_empty).flat_map(
        move |house| {
            let set = move |(digits, positions)| Set {
                house,
                cells: house.cells_at(positions),
                digits: as_digits(digits),
            };
            tight_choices(board.all_positions(house), size, size).map(set)
        },
    )
}

pub(in crate::logic) fn hidden(board: &Board, size: usize) -> impl Iterator<Item = Deduction> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriplet, Technique::HiddenQuad][size - 2];
    let deduce = move |set: Set| {
        Deduction::removing(technique, board.marks(set.cells, DIGITS - set.digits), || {
            Pattern::HiddenSet(set)
        })
    };
    hidden_sets(board, size, 2 * size).filter_map(deduce)
}

/// A hidden set that leaves another digit one place in its house. Only that is applied.
pub(in crate::logic) fn direct_hidden(board: &Board, size: usize) -> Option<Deduction> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriplet][size - 2];
    hidden_sets(board, size, size).find_map(|set| {
        let single = |digit: Digit| {
            let places = board.cells(digit) & set.house.cells();
            Some(Mark::new((places - set.cells).single().filter(|_| places.has_several())?, digit))
        };
        let mark = (DIGITS - set.digits).iter().find_map(single)?;
        Some(Deduction::placing(technique, mark, Pattern::HiddenSet(set)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{Position, effect};

    #[test]
    fn a_naked_triplet_needs_no_cell_with_all_three_digits() {
        let board = Position::new()
            .cells("r1c1=12 r1c4=23 r1c7=13 r1c2=45 r1c3=46 r1c5=47 r1c6=48 r1c8=49 r1c9=345");
        assert_eq!(effect(naked(&board, 3).next()), "3.6 r1c9-3");
    }

    #[test]
    fn a_hidden_pair_clears_its_own_cells() {
        let board = Position::new()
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
