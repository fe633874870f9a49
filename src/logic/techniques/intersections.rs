//! Locked candidates: all the places of a digit in a *base* house lie where it crosses a *cover*
//! house, so the digit is removed from the rest of the cover. This is called pointing if the base
//! is a box, and claiming if it is a line.

use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CandidateId};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::crossings::{CROSSINGS, SEGMENT_COUNT, SEGMENTS};
use crate::logic::geometry::{HouseId, HouseKind};
use crate::logic::technique::Technique;

/// Yields each digit, base and cover such that the digit has several places in the base, they all
/// lie in the cover, and the cover has other places too.
fn locked_candidates(board: &Board) -> impl Iterator<Item = (Digit, HouseId, HouseId)> {
    // For each segment, the digits that have a place in it, and those that have several.
    let mut present = [DigitSet::EMPTY; SEGMENT_COUNT];
    let mut repeated = [DigitSet::EMPTY; SEGMENT_COUNT];
    for (segment, cells) in SEGMENTS.iter().enumerate() {
        for &cell in cells {
            repeated[segment] |= present[segment] & board.digits(cell);
            present[segment] |= board.digits(cell);
        }
    }
    let mut locked = Vec::new();
    for crossing in &CROSSINGS {
        let present_in = |[a, b]: [u8; 2]| present[usize::from(a)] | present[usize::from(b)];
        let digits = (repeated[usize::from(crossing.shared)] & present_in(crossing.rest_of_cover))
            - present_in(crossing.rest_of_base);
        for digit in digits.iter() {
            locked.push((digit, crossing.base, crossing.cover));
        }
    }
    locked.into_iter()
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
