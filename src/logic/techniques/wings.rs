//! XY-wing and XYZ-wing: whichever digit the pivot takes, the digit z is in the pattern.

use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::CellSet;
use crate::logic::technique::Technique;

/// The pivot has two candidates in an XY-wing, and three in an XYZ-wing.
pub(in crate::logic) fn first(board: &Board, pivot_size: usize) -> Option<Deduction> {
    let technique = if pivot_size == 2 { Technique::XyWing } else { Technique::XyzWing };
    let bivalue = board.cells_with(2..=2);
    board.cells_with(pivot_size..=pivot_size).iter().find_map(|pivot| {
        let peers = pivot.peers_in_order(bivalue);
        let mut pairs = peers.clone().flat_map(|a| peers.clone().map(move |b| [a, b]));
        pairs.find_map(|pincers| {
            let [a, b] = pincers.map(|pincer| board.digits(pincer));
            let digit = (a & b).single()?;
            let expected = if pivot_size == 2 { (a | b) - digit } else { a | b };
            if board.digits(pivot) != expected {
                return None;
            }
            let holders = (CellSet::from_iter(pincers) | pivot) & board.cells(digit);
            Deduction::removing(technique, board.marks(holders.common_peers(), digit), || {
                Pattern::Wing { pivot, pincers, digit }
            })
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{Position, effect};

    #[test]
    fn an_xy_wing_clears_what_sees_both_pincers() {
        assert_eq!(
            effect(first(&Position::new().cells("r1c1=12 r1c5=13 r5c1=23"), 2)),
            "4.2 r5c5-3"
        );
    }

    #[test]
    fn an_xyz_wing_also_needs_the_pivot_seen() {
        assert_eq!(
            effect(first(&Position::new().cells("r1c1=123 r1c5=13 r2c2=23"), 3)),
            "4.4 r1c2-3 r1c3-3"
        );
    }
}
