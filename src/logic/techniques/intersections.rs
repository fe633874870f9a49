//! Pointing and claiming: a digit that one house holds only where it crosses another.

use crate::grid::Digit;
use crate::logic::board::{Board, Mark};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::{HouseId, HouseKind, Nine};
use crate::logic::technique::Technique;

/// The kinds of the two houses, and the first one's positions in each of its three crossings.
const CROSSINGS: [(HouseKind, HouseKind, [Nine; 3]); 4] = [
    (HouseKind::Box, HouseKind::Column, Nine::STRIDES),
    (HouseKind::Box, HouseKind::Row, Nine::RUNS),
    (HouseKind::Column, HouseKind::Box, Nine::RUNS),
    (HouseKind::Row, HouseKind::Box, Nine::RUNS),
];

/// Each digit with several places in a base house that all lie in a cover house.
fn locks(board: &Board) -> impl Iterator<Item = (Digit, HouseId, HouseId)> {
    CROSSINGS.into_iter().flat_map(move |(base_kind, cover_kind, crossings)| {
        base_kind.houses().flat_map(move |base| {
            let positions = board.all_positions(base);
            let repeated = Nine::passing(|digit| positions[digit].len() > 1);
            crossings.into_iter().flat_map(move |crossing| {
                let first_cell = base.members()[crossing.0.trailing_zeros() as usize];
                let cover = first_cell.houses()[cover_kind as usize];
                let locked =
                    repeated & Nine::passing(|digit| positions[digit] - crossing == Nine::EMPTY);
                locked.iter().map(move |digit| (Digit::from_index(digit), base, cover))
            })
        })
    })
}

pub(in crate::logic) fn all(board: &Board) -> impl Iterator<Item = Deduction> {
    locks(board).filter_map(|(digit, base, cover)| {
        let technique =
            if base.kind() == HouseKind::Box { Technique::Pointing } else { Technique::Claiming };
        let removed = board.marks(cover.cells() - base.cells(), digit);
        Deduction::removing(technique, removed, || Pattern::Locked {
            digit,
            base,
            cover,
            single_in: None,
        })
    })
}

/// A lock that leaves a hidden single. Only the single is applied, as a player would.
pub(in crate::logic) fn direct(board: &Board) -> Option<Deduction> {
    locks(board).find_map(|(digit, base, cover)| {
        let technique = if base.kind() == HouseKind::Box {
            Technique::DirectPointing
        } else {
            Technique::DirectClaiming
        };
        base.kind().houses().filter(|&other| other != base).find_map(|other| {
            let places = board.cells(digit) & other.cells();
            let cell = (places - cover.cells()).single().filter(|_| places.has_several())?;
            let pattern = Pattern::Locked { digit, base, cover, single_in: Some(other) };
            Some(Deduction::placing(technique, Mark::new(cell, digit), pattern))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{Position, effect};

    #[test]
    fn a_box_points_along_a_row() {
        let board = Position::new().only_places(4, "b1", "r2c1 r2c3");
        assert_eq!(effect(all(&board).next()), "2.6 r2c4-4 r2c5-4 r2c6-4 r2c7-4 r2c8-4 r2c9-4");
    }

    #[test]
    fn a_column_claims_its_box() {
        let board = Position::new().only_places(4, "c1", "r1c1 r3c1");
        assert_eq!(effect(all(&board).next()), "2.8 r1c2-4 r1c3-4 r2c2-4 r2c3-4 r3c2-4 r3c3-4");
    }

    #[test]
    fn direct_pointing_places_the_digit_and_removes_nothing() {
        let board =
            Position::new().only_places(4, "b1", "r2c1 r2c3").only_places(4, "b2", "r2c4 r3c5");
        assert_eq!(effect(direct(&board)), "1.7 r3c5=4");
    }
}
