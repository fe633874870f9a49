//! XY-wing and XYZ-wing: a *pivot* cell sees two bivalue *pincers* that share a digit z. Whichever
//! digit the pivot takes, one of the three cells is z.

use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::tables::{CellId, CellSet};
use crate::logic::technique::Technique;

/// The pivot has two candidates in an XY-wing, and three in an XYZ-wing.
pub(in crate::logic) fn first(board: &Board, pivot_size: usize) -> Option<Deduction> {
    let technique = if pivot_size == 2 { Technique::XyWing } else { Technique::XyzWing };
    let bivalue = board.cells_with_count(2);
    board.cells_with_count(pivot_size).iter().find_map(|pivot| {
        let own = board.digits(pivot);
        // A pincer has all of the pivot's digits but one.
        let lacks_one = |&cell: &CellId| (own - board.digits(cell)).single().is_some();
        let fitting: CellSet =
            (board.tables.peers(pivot) & bivalue).iter().filter(lacks_one).collect();
        if !fitting.has_several() {
            return None;
        }
        board.tables.peers_in_order(pivot, fitting).find_map(|a| {
            // The second pincer has the digit that the first lacks, and any digit that it adds.
            let needed = (own - board.digits(a)) | (board.digits(a) - own);
            let partners = needed.iter().fold(fitting, |cells, digit| cells & board.cells(digit));
            board
                .tables
                .peers_in_order(pivot, partners)
                .find_map(|b| deduce(board, technique, pivot, [a, b]))
        })
    })
}

fn deduce(
    board: &Board,
    technique: Technique,
    pivot: CellId,
    pincers: [CellId; 2],
) -> Option<Deduction> {
    let digit = (board.digits(pincers[0]) & board.digits(pincers[1])).single()?;
    let places = (CellSet::from_iter(pincers) | pivot) & board.cells(digit);
    Deduction::removing(
        technique,
        board.candidates(board.tables.common_peers(places), digit),
        || Pattern::Wing { pivot, pincers, digit },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn an_xy_wing_clears_what_sees_both_pincers() {
        assert_eq!(
            effect(first(&TestBoard::new().cells("r1c1=12 r1c5=13 r5c1=23"), 2)),
            "4.2 r5c5-3"
        );
    }

    #[test]
    fn an_xyz_wing_clears_only_what_also_sees_the_pivot() {
        assert_eq!(
            effect(first(&TestBoard::new().cells("r1c1=123 r1c5=13 r2c2=23"), 3)),
            "4.4 r1c2-3 r1c3-3"
        );
    }
}
