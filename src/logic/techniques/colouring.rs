//! Simple colouring: where a digit has just two places in a house, they get opposite colours. In
//! each cluster of cells joined by these strong links, one colour is true and the other is false.

use crate::grid::Digit;
use crate::logic::board::{Board, DIGITS};
use crate::logic::deduction::{Deduction, Pattern, StrongLink};
use crate::logic::tables::{CellId, CellSet};
use crate::logic::technique::Technique;

pub(in crate::logic) fn all(board: &Board) -> Vec<Deduction> {
    let mut found = Vec::new();
    for digit in DIGITS.iter() {
        let mut uncoloured = board.cells(digit);
        while let Some(start) = uncoloured.iter().next() {
            let (links, colours) = cluster(board, digit, start);
            uncoloured -= colours[0] | colours[1];
            let removed = board.candidates(ruled_out(board, colours), digit);
            let pattern = || Pattern::Colouring { digit, links, colours };
            found.extend(Deduction::removing(Technique::SimpleColouring, removed, pattern));
        }
    }
    found
}

/// Colours the cluster that contains `start`. Returns the link by which each further cell got its
/// colour, and the cells of each colour.
fn cluster(board: &Board, digit: Digit, start: CellId) -> (Vec<StrongLink>, [CellSet; 2]) {
    let mut links = Vec::new();
    let mut colours = [start.into(), CellSet::EMPTY];
    let mut pending = vec![start];
    while let Some(cell) = pending.pop() {
        let opposite = usize::from(colours[0].contains(cell));
        for house in board.tables.houses_of(cell) {
            let partner = ((board.cells(digit) & board.tables.cells(house)) - cell).single();
            if let Some(partner) = partner
                && !(colours[0] | colours[1]).contains(partner)
            {
                colours[opposite] |= partner;
                links.push(StrongLink { house, near: cell.into(), far: partner.into() });
                pending.push(partner);
            }
        }
    }
    (links, colours)
}

/// The cells that cannot hold the digit: all of a colour that appears twice in one house (a colour
/// wrap), or else the uncoloured cells that see both colours (a colour trap).
fn ruled_out(board: &Board, colours: [CellSet; 2]) -> CellSet {
    let [one, other] = colours;
    let clashing =
        colours.into_iter().find(|&colour| !(board.tables.any_peers(colour) & colour).is_empty());
    clashing.unwrap_or((board.tables.any_peers(one) & board.tables.any_peers(other)) - one - other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    fn three_links() -> TestBoard {
        TestBoard::new()
            .only_places(1, "r1", "r1c1 r1c4")
            .only_places(1, "c4", "r1c4 r5c4")
            .only_places(1, "r5", "r5c4 r5c8")
    }

    #[test]
    fn a_cell_that_sees_both_colours_is_cleared() {
        assert_eq!(effect(all(&three_links()).pop()), "nothing");
        let board =
            three_links().only_places(1, "b6", "r5c8 r6c9").only_places(1, "c9", "r6c9 r9c9");
        assert_eq!(effect(all(&board).pop()), "5.0 r9c1-1");
    }

    #[test]
    fn a_colour_that_is_twice_in_a_house_is_false() {
        let board =
            three_links().only_places(1, "b6", "r5c8 r6c9").only_places(1, "r6", "r6c9 r6c2");
        let board = board.only_places(1, "b4", "r6c2 r4c1");
        assert_eq!(effect(all(&board).pop()), "5.0 r1c1-1 r4c1-1 r5c4-1 r6c9-1");
    }
}
