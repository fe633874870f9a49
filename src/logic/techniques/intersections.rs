//! Locked candidates: all the places of a digit in a *base* house lie where it crosses a *cover*
//! house, so the digit is removed from the rest of the cover. This is called pointing if the base
//! is a box, and claiming otherwise.

use crate::grid::Digit;
use crate::grid::geometry::HouseKind;
use crate::logic::board::{Board, CandidateId};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::tables::{Crossing, HouseId, IndexSet};
use crate::logic::technique::Technique;

/// Yields each digit, base and cover such that the digit has several places in the base, they all
/// lie in the cover, and the cover has other places too.
fn locked_candidates(board: &Board) -> impl Iterator<Item = (Digit, HouseId, HouseId)> {
    let mut locked = Vec::new();
    for &Crossing { base, cover, rest_of_base, rest_of_cover } in &board.tables.crossings {
        let (in_base, in_cover) = (board.positions_by_digit(base), board.positions_by_digit(cover));
        let is_locked = |digit: usize| {
            in_base[digit].has_several()
                & (in_base[digit] & rest_of_base == IndexSet::EMPTY)
                & (in_cover[digit] & rest_of_cover != IndexSet::EMPTY)
        };
        // Few crossings have any, and this first test is done for all the digits at once.
        if (0..9).fold(false, |any, digit| any | is_locked(digit)) {
            let digits = IndexSet::matching(is_locked).to_digits();
            locked.extend(digits.iter().map(|digit| (digit, base, cover)));
        }
    }
    locked.into_iter()
}

pub(in crate::logic) fn all(board: &Board) -> impl Iterator<Item = Deduction> {
    locked_candidates(board).filter_map(|(digit, base, cover)| {
        let technique =
            if base.kind() == HouseKind::Box { Technique::Pointing } else { Technique::Claiming };
        let removed = board.candidates(board.tables.cells(cover) - board.tables.cells(base), digit);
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
        board.tables.houses_of_kind(base.kind()).filter(|&other| other != base).find_map(|other| {
            let places = board.cells(digit) & board.tables.cells(other);
            if !places.has_several() {
                return None;
            }
            // Houses of one kind may cross, as the two diagonals do, and the base keeps its places.
            let cleared = board.tables.cells(cover) - board.tables.cells(base);
            let cell = (places - cleared).single()?;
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
