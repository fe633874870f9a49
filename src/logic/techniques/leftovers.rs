//! The law of leftovers. Some lines of a jigsaw hold the same digits as an equal number of regions. So
//! the cells that only the lines have hold the same digits as those that only the regions have.

use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::tables::{CellSet, Leftovers};
use crate::logic::technique::Technique;

/// The step with the fewest leftovers. Each leftover after the first adds a tenth to its rating.
pub(in crate::logic) fn first(board: &Board) -> Option<Deduction> {
    board.tables.leftovers.iter().find_map(|&leftovers| {
        let [inside, outside] = leftovers.sides();
        let found = deduce(board, leftovers, [inside, outside])
            .or_else(|| deduce(board, leftovers, [outside, inside]))?;
        Some(found.with_bonus(inside.len() - 1))
    })
}

/// What the digits of the side `known` imply for the side `other`.
fn deduce(board: &Board, leftovers: Leftovers, [known, other]: [CellSet; 2]) -> Option<Deduction> {
    let count = |cells: CellSet, digit: Digit| {
        board.placed_in(cells).filter(|placed| placed.digit == digit).count()
    };
    let placed: DigitSet = board.placed_in(known).map(|placed| placed.digit).collect();
    // The other side must still take these digits.
    let needed: DigitSet =
        placed.iter().filter(|&digit| count(known, digit) > count(other, digit)).collect();
    let pattern = |needed| Pattern::Leftovers { leftovers, known, needed };
    let places = |digit: Digit| board.cells(digit) & other;
    let placing = needed.iter().find_map(|digit| {
        let candidate = CandidateId::new(places(digit).single()?, digit);
        Some(Deduction::placing(Technique::LawOfLeftovers, candidate, pattern(Some(digit))))
    });
    let removing = |cells: CellSet, digits: DigitSet, needed: Option<Digit>| {
        Deduction::removing(Technique::LawOfLeftovers, board.candidates(cells, digits), || {
            pattern(needed)
        })
    };
    let pointing = |digit: Digit| {
        removing(board.tables.common_peers(places(digit)), digit.into(), Some(digit))
    };
    placing
        .or_else(|| removing(other, DIGITS - board.digits_in(known) - needed, None))
        .or_else(|| needed.iter().find_map(pointing))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    /// The usual boxes, except that regions 3 and 6 exchange r3c7 and r3c8 for r4c8 and r4c9.
    fn jigsaw() -> TestBoard {
        let rows = ["111222333", "111222333", "111222663", "444555633", "444555666", "444555666"];
        TestBoard::with_rules(&format!("; regions: {}{}", rows.concat(), "777888999".repeat(3)))
    }

    #[test]
    fn a_digit_that_one_side_cannot_have_leaves_the_other() {
        assert_eq!(effect(first(&jigsaw())), "nothing");
        let board = jigsaw().cells("r3c7=12 r3c8=23 r4c8=1234 r4c9=123");
        assert_eq!(effect(first(&board)), "3.4 r4c8-4");
    }

    #[test]
    fn a_digit_on_one_side_is_on_the_other_too() {
        assert_eq!(effect(first(&jigsaw().placed("r3c8=5"))), "3.4 r4c9=5");
        let pointing = effect(first(&jigsaw().placed("r3c7=5")));
        assert!(pointing.starts_with("3.4 r1c8-5 r1c9-5 r2c8-5 r2c9-5 r4c1-5"), "{pointing}");
    }
}
