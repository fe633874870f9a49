//! Common peer elimination: a cell that sees every place of a digit in a house does not have that digit.
//!
//! In a classic grid, pointing and claiming find all such cells. A variant has more ways for cells to
//! see each other.

use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::scope::Scope;
use crate::logic::technique::Technique;

pub(in crate::logic) fn first(board: &Board, scope: Scope) -> Option<Deduction> {
    let tables = &board.tables;
    let houses = tables.box_column_row.iter().filter(|&&house| scope.touches(tables.cells(house)));
    houses.copied().find_map(|house| {
        scope.digits.iter().filter(|&digit| board.positions(house, digit).has_several()).find_map(
            |digit| {
                let seeing = tables.common_peers(board.cells(digit) & tables.cells(house))
                    & board.cells(digit);
                let removed = (!seeing.is_empty()).then(|| board.candidates(seeing, digit))?;
                Deduction::removing(Technique::CommonPeer, removed, || {
                    Pattern::CommonPeer(house, digit)
                })
            },
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn a_cell_may_see_one_place_along_a_diagonal_and_another_along_a_column() {
        let board = TestBoard::with_rules("; diagonal-down").only_places(4, "r1", "r1c1 r1c5");
        assert_eq!(effect(first(&board, Scope::ALL)), "2.9 r5c5-4");
    }
}
