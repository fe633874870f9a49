//! Naked and hidden pairs, triplets and quads.

use crate::grid::bits;
use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::deduction::{Deduction, Pattern, Subset};
use crate::logic::scope::Scope;
use crate::logic::tables::{HouseId, IndexSet};
use crate::logic::technique::Technique;

/// Finds each way to choose `count` of the nine `sets` so that their union has exactly `total`
/// members. Sets with fewer than two members are never chosen.
///
/// Yields the indices of the chosen sets, and their union, in the order of [`IndexSet::subsets`].
/// Subsets, fish, large wings and almost locked sets are all found by this search.
pub(super) fn choices_with_union_size(
    sets: [IndexSet; 9],
    count: usize,
    total: usize,
) -> impl Iterator<Item = (IndexSet, IndexSet)> {
    let mut search = UnionSearch { sets, total, found: Vec::new() };
    let eligible = IndexSet::matching(|index| (2..=total).contains(&sets[index].len()));
    if eligible.len() >= count {
        search.extend(IndexSet::EMPTY, IndexSet::EMPTY, eligible, count);
    }
    search.found.into_iter()
}

/// A depth-first search that gives up a choice as soon as its union is too large.
struct UnionSearch {
    sets: [IndexSet; 9],
    total: usize,
    found: Vec<(IndexSet, IndexSet)>,
}

impl UnionSearch {
    /// Adds `missing` more sets to those `chosen`, from the highest index down. Each of the sets in
    /// `fitting` could be added to `union` without making it too large.
    fn extend(&mut self, chosen: IndexSet, union: IndexSet, fitting: IndexSet, missing: usize) {
        let mut lower = IndexSet::EMPTY;
        for index in fitting.iter() {
            let (chosen, union) = (chosen | IndexSet::singleton(index), union | self.sets[index]);
            if missing == 1 {
                if union.len() == self.total {
                    self.found.push((chosen, union));
                }
            } else if lower.len() >= missing - 1 {
                let fits = |other: usize| (union | self.sets[other]).len() <= self.total;
                let fitting = lower & IndexSet::matching(fits);
                if fitting.len() >= missing - 1 {
                    self.extend(chosen, union, fitting, missing - 1);
                }
            }
            lower |= IndexSet::singleton(index);
        }
    }
}

/// The houses in `scope` that have at least `min_empty` empty cells, in the order of the scale.
fn houses(board: &Board, scope: Scope, min_empty: usize) -> impl Iterator<Item = HouseId> {
    let is_wanted =
        |house| scope.touches(board.tables.cells(house)) & (board.empty_count(house) >= min_empty);
    // Testing all the houses first avoids a branch for each, which could not be predicted.
    let houses = &board.tables.box_column_row;
    let wanted = houses.iter().rfold(0, |set, &house| set << 1 | u64::from(is_wanted(house)));
    bits(wanted).map(|index| houses[index])
}

/// Naked sets: `size` cells of a house that have only `size` digits between them.
pub(in crate::logic) fn naked(
    board: &Board,
    size: usize,
    scope: Scope,
) -> impl Iterator<Item = Deduction> {
    let technique = [Technique::NakedPair, Technique::NakedTriplet, Technique::NakedQuad][size - 2];
    houses(board, scope, 2 * size).flat_map(move |house| {
        choices_with_union_size(board.digits_by_position(house), size, size).filter_map(
            move |(positions, digits)| {
                let set = Subset::new(board, house, positions, digits);
                let removed = board.candidates(board.tables.cells(house) - set.cells, set.digits);
                Deduction::removing(technique, removed, || Pattern::NakedSet(set))
            },
        )
    })
}

/// Hidden sets: `size` digits that have only `size` places in a house between them.
pub(in crate::logic) fn hidden(
    board: &Board,
    size: usize,
    scope: Scope,
) -> impl Iterator<Item = Deduction> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriplet, Technique::HiddenQuad][size - 2];
    houses(board, scope, 2 * size + 1).flat_map(move |house| {
        choices_with_union_size(board.positions_by_digit(house), size, size).filter_map(
            move |(digits, positions)| {
                let set = Subset::new(board, house, positions, digits);
                let removed = board.candidates(set.cells, DIGITS - set.digits);
                Deduction::removing(technique, removed, || Pattern::HiddenSet(set))
            },
        )
    })
}

/// A hidden set that leaves another digit only one place in its house. The deduction places that
/// digit and removes nothing.
pub(in crate::logic) fn direct_hidden(
    board: &Board,
    size: usize,
    scope: Scope,
) -> Option<Deduction> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriplet][size - 2];
    for house in houses(board, scope, size + 1) {
        let places = board.positions_by_digit(house);
        for (digits, positions) in choices_with_union_size(places, size, size) {
            let singles = IndexSet::matching(|digit| {
                (places[digit].len() > 1) & ((places[digit] - positions).len() == 1)
            });
            if let Some(digit) = singles.to_digits().lowest() {
                let cell =
                    board.tables.cells_at(house, places[digit.index()] - positions).single()?;
                let pattern = Pattern::HiddenSet(Subset::new(board, house, positions, digits));
                return Some(Deduction::placing(technique, CandidateId::new(cell, digit), pattern));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect, hard_positions};

    #[test]
    fn a_naked_triplet_needs_no_cell_with_all_three_digits() {
        let board = TestBoard::new()
            .cells("r1c1=12 r1c4=23 r1c7=13 r1c2=45 r1c3=46 r1c5=47 r1c6=48 r1c8=49 r1c9=345");
        assert_eq!(effect(naked(&board, 3, Scope::ALL).next()), "3.6 r1c9-3");
    }

    #[test]
    fn a_hidden_pair_clears_its_own_cells() {
        let board = TestBoard::new()
            .cells("r1c1=123 r1c5=124")
            .only_places(1, "r1", "r1c1 r1c5")
            .only_places(2, "r1", "r1c1 r1c5");
        assert_eq!(effect(hidden(&board, 2, Scope::ALL).next()), "3.4 r1c1-3 r1c5-4");
        assert_eq!(
            effect(direct_hidden(&board.only_places(3, "r1", "r1c1 r1c9"), 2, Scope::ALL)),
            "2.0 r1c9=3"
        );
    }

    #[test]
    fn the_choices_are_those_found_by_trying_every_subset() {
        for board in hard_positions().iter().step_by(5) {
            for sets in
                board.tables.box_column_row.iter().map(|&house| board.digits_by_position(house))
            {
                for (count, total) in [(1, 2), (2, 2), (3, 3), (3, 4), (4, 4), (4, 5), (5, 6)] {
                    let with_union = |chosen: IndexSet| {
                        (
                            chosen,
                            chosen.iter().fold(IndexSet::EMPTY, |all, index| all | sets[index]),
                        )
                    };
                    let all = IndexSet::matching(|index| sets[index].len() >= 2).subsets(count);
                    let expected = all.map(with_union).filter(|(_, union)| union.len() == total);
                    assert!(choices_with_union_size(sets, count, total).eq(expected));
                }
            }
        }
    }
}
