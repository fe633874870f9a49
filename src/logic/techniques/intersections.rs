//! Locked candidates: all the places of a digit in a *base* house lie where it crosses a *cover*
//! house, so the digit is removed from the rest of the cover. This is called pointing if the base
//! is a box, and claiming if it is a line.

use crate::grid::Digit;
use crate::logic::board::{Board, CandidateId};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::{HouseId, HouseKind, IndexSet};
use crate::logic::technique::Technique;

/// The kind of the base, the kind of the cover, and the positions in the base at which each of
/// three covers crosses it.
const CROSSINGS: [(HouseKind, HouseKind, [IndexSet; 3]); 4] = [
    (HouseKind::Box, HouseKind::Column, IndexSet::STRIDED_TRIPLES),
    (HouseKind::Box, HouseKind::Row, IndexSet::CONSECUTIVE_TRIPLES),
    (HouseKind::Column, HouseKind::Box, IndexSet::CONSECUTIVE_TRIPLES),
    (HouseKind::Row, HouseKind::Box, IndexSet::CONSECUTIVE_TRIPLES),
];

/// Yields each digit, base and cover such that the digit has several places in the base, and they
/// all lie in the cover.
fn locked_candidates(board: &Board) -> impl Iterator<Item = (Digit, HouseId, HouseId)> {
    CROSSINGS.into_iter().flat_map(move |(base_kind, cover_kind, crossings)| {
        base_kind.houses().flat_map(move |base| {
            let positions = board.positions_by_digit(base);
            let repeated = IndexSet::matching(|digit| positions[digit].len() > 1);
            crossings.into_iter().flat_map(move |crossing| {
                let first_cell = base.members()[crossing.0.trailing_zeros() as usize];
                let cover = first_cell.houses()[cover_kind as usize];
                let locked = repeated
                    & IndexSet::matching(|digit| positions[digit] - crossing == IndexSet::EMPTY);
                locked.iter().map(move |digit| (Digit::from_index(digit), base, cover))
            })
        })
    })
}

pub(in crate::logic) fn all(board: &Board) -> impl Iterator<Item = Deduction> {
    locked_candidates(board).filter_map(|(digit, base, cover)| {
        let technique =
            if base.kind() == HouseKind::Box { Technique::Pointing } else { Technique::Claiming };
        let removed = board.candidates(cover.cells() - base.cells(), digit);
        Deduction::removing(technique, removed, || Pattern::Locked {
            digit,
            base,
            cover,
            single_in: None,
        })
    })
}

/// Locked candidates that leave a hidden single. Only the single is applied, as a player would do.
pub(in crate::logic) fn direct(board: &Board) -> Option<Deduction> {
    locked_candidates(board).find_map(|(digit, base, cover)| {
        let technique = if base.kind() == HouseKind::Box {
            Technique::DirectPointing
        } else {
            Technique::DirectClaiming
        };
        base.kind().houses().filter(|&other| other != base).find_map(|other| {
            let places = board.cells(digit) & other.cells();
            if !places.has_several() {
                return None;
            }
            let cell = (places - cover.cells()).single()?;
            let pattern = Pattern::Locked { digit, base, cover, single_in: Some(other) };
            Some(Deduction::placing(technique, CandidateId::new(cell, digit), pattern))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn a_box_points_along_a_row() {
        let board = TestBoard::new().only_places(4, "b1", "r2c1 r2c3");
        assert_eq!(effect(all(&board).next()), "2.6 r2c4-4 r2c5-4 r2c6-4 r2c7-4 r2c8-4 r2c9-4");
    }

    #[test]
    fn a_column_claims_its_box() {
        let board = TestBoard::new().only_places(4, "c1", "r1c1 r3c1");
        assert_eq!(effect(all(&board).next()), "2.8 r1c2-4 r1c3-4 r2c2-4 r2c3-4 r3c2-4 r3c3-4");
    }

    #[test]
    fn direct_pointing_places_the_digit_and_removes_nothing() {
        let board =
            TestBoard::new().only_places(4, "b1", "r2c1 r2c3").only_places(4, "b2", "r2c4 r3c5");
        assert_eq!(effect(direct(&board)), "1.7 r3c5=4");
    }
}
