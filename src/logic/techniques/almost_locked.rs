//! ALS-XZ. An *almost locked set* (ALS) is n cells of a house that have n + 1 digits between them.
//! If it loses any one digit, it must hold all the others.
//!
//! Suppose that two such sets cannot both hold a digit x, the *restricted common*. Then one of them
//! holds all its other digits, so any other digit z that they share is in one set or the other.

use super::subsets::choices_with_union_size;
use crate::grid::Digit;
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Pattern, Subset};
use crate::logic::tables::CellSet;
use crate::logic::technique::Technique;

/// A larger set is harder for a person to find than a chain is.
const MAX_CELLS: usize = 5;

/// An almost locked set, with two tables that are indexed by digit.
struct AlmostLockedSet {
    set: Subset,
    /// The cells of the set that have the digit as a candidate.
    places: [CellSet; 9],
    /// The digit's other places that see all of `places`.
    peers: [CellSet; 9],
}

/// The pattern with the fewest cells.
pub(in crate::logic) fn smallest(board: &Board) -> Option<Deduction> {
    let by_size: Vec<Vec<AlmostLockedSet>> =
        (1..=MAX_CELLS).map(|size| sets(board, size)).collect();
    let totals = 2..=2 * MAX_CELLS;
    let mut sizes =
        totals.flat_map(|total| (1..=total / 2).map(move |small| (small, total - small)));
    sizes.find_map(|(small, large)| {
        let (smaller, larger) = (&by_size[small - 1], by_size.get(large - 1)?);
        let pairs = smaller.iter().flat_map(|a| larger.iter().map(move |b| (a, b)));
        Deduction::best(pairs.filter_map(|(a, b)| deduce(board, a, b)))
    })
}

/// The almost locked sets with `size` cells. A set is left out unless at least two of its digits
/// have `peers`, since both x and z need them.
fn sets(board: &Board, size: usize) -> Vec<AlmostLockedSet> {
    let mut sets = Vec::new();
    for &house in &board.tables.box_row_column {
        for (positions, digits) in
            choices_with_union_size(board.digits_by_position(house), size, size + 1)
        {
            let set = Subset::new(board, house, positions, digits);
            // A set that lies in two houses is listed only for the first of them.
            if board.tables.common_houses(set.cells).next() != Some(house) {
                continue;
            }
            let mut places = [CellSet::EMPTY; 9];
            let mut peers = [CellSet::EMPTY; 9];
            for digit in set.digits.iter() {
                places[digit.index()] = set.cells & board.cells(digit);
                peers[digit.index()] =
                    board.tables.common_peers(places[digit.index()]) & board.cells(digit);
            }
            if peers.iter().filter(|cells| !cells.is_empty()).count() >= 2 {
                sets.push(AlmostLockedSet { set, places, peers });
            }
        }
    }
    sets
}

fn deduce(board: &Board, a: &AlmostLockedSet, b: &AlmostLockedSet) -> Option<Deduction> {
    let shared = a.set.digits & b.set.digits;
    if !shared.has_several() || !(a.set.cells & b.set.cells).is_empty() {
        return None;
    }
    let is_restricted_common = |x: &Digit| b.places[x.index()].is_subset(a.peers[x.index()]);
    let targets = |z: Digit| a.peers[z.index()] & b.peers[z.index()];
    shared.iter().filter(is_restricted_common).find_map(|linked| {
        let digit = (shared - linked).iter().find(|&z| !targets(z).is_empty())?;
        let pattern = || Pattern::AlmostLocked { sets: [a.set, b.set], linked, digit };
        Deduction::removing(Technique::AlsXz, board.candidates(targets(digit), digit), pattern)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn two_sets_that_cannot_both_hold_one_digit_clear_another() {
        let one_set = || TestBoard::new().cells("r1c1=12 r1c5=23");
        assert_eq!(
            effect(smallest(&one_set().cells("r5c1=14 r5c6=34"))),
            "6.2 r1c6-3 r2c6-3 r3c6-3 r4c5-3 r5c5-3 r6c5-3"
        );
        assert_eq!(effect(smallest(&one_set().cells("r5c2=14 r5c6=34"))), "nothing");
    }
}
