//! W-wing: two cells, the *wings*, both have only the candidates x and z. They cannot both be x if
//! that would leave some house no place for x, so one of them is z.

use crate::grid::Digit;
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Pattern, StrongLink};
use crate::logic::tables::{CellId, CellSet};
use crate::logic::technique::Technique;

pub(in crate::logic) fn all(board: &Board) -> Vec<Deduction> {
    let bivalue = board.cells_with_count(2);
    let mut found = Vec::new();
    for first in bivalue.iter() {
        let pair = board.digits(first);
        let is_later_with_same_pair =
            |&second: &CellId| second > first && board.digits(second) == pair;
        for second in (bivalue - board.tables.peers(first)).iter().filter(is_later_with_same_pair) {
            let wings = [first, second];
            for linked in pair.iter() {
                let removed = board.candidates(
                    board.tables.peers(first) & board.tables.peers(second),
                    pair - linked,
                );
                found.extend(links(board, wings, linked).filter_map(|link| {
                    let pattern = || Pattern::WWing { wings, link, linked };
                    Deduction::removing(Technique::WWing, removed.clone(), pattern)
                }));
            }
        }
    }
    found
}

/// The strong links that join the wings: houses in which each place for `digit` sees a wing.
fn links(board: &Board, wings: [CellId; 2], digit: Digit) -> impl Iterator<Item = StrongLink> {
    board.tables.box_row_column.iter().copied().filter_map(move |house| {
        let places: CellSet = board.cells(digit) & board.tables.cells(house);
        let (near, far) =
            (places & board.tables.peers(wings[0]), places - board.tables.peers(wings[0]));
        let is_link =
            !near.is_empty() && !far.is_empty() && far.is_subset(board.tables.peers(wings[1]));
        is_link.then_some(StrongLink { house, near, far })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn a_w_wing_clears_what_sees_both_wings() {
        let wings = || TestBoard::new().cells("r1c1=12 r5c5=12");
        assert_eq!(
            effect(all(&wings().only_places(1, "r9", "r9c1 r9c5")).pop()),
            "4.4 r1c5-2 r5c1-2"
        );
        assert_eq!(effect(all(&wings().only_places(1, "r9", "r9c1 r9c5 r9c9")).pop()), "nothing");
    }
}
