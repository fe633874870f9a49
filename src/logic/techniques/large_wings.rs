//! WXYZ-wing and VWXYZ-wing: an almost locked set (cells of a house that have one more digit than
//! there are cells), and a bivalue cell outside the house whose digits are both in the set.

use super::subsets::choices_with_union_size;
use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::deduction::{Deduction, Pattern, Subset};
use crate::logic::scope::Scope;
use crate::logic::tables::{CellId, CellSet};
use crate::logic::technique::Technique;

/// `size` is the number of cells in the whole pattern, and also its number of digits: 4 or 5.
pub(in crate::logic) fn best(board: &Board, size: usize, scope: Scope) -> Option<Deduction> {
    let bivalue = board.cells_with_count(2);
    let mut found = Vec::new();
    for &house in &board.tables.box_row_column {
        // A bivalue cell in the same house would just complete a naked set.
        let outside = bivalue - board.tables.cells(house);
        let partners =
            if scope.touches(board.tables.cells(house)) { outside } else { outside & scope.cells };
        if partners.is_empty() {
            continue;
        }
        for (positions, digits) in
            choices_with_union_size(board.digits_by_position(house), size - 1, size)
        {
            let partners = partners - board.cells_with_any(DIGITS - digits.to_digits());
            if !partners.is_empty() {
                let set = Subset::new(board, house, positions, digits);
                found.extend(partners.iter().filter_map(|cell| deduce(board, set, cell)));
            }
        }
    }
    Deduction::best(found)
}

fn deduce(board: &Board, set: Subset, bivalue: CellId) -> Option<Deduction> {
    // A digit is linked (a restricted common) if the bivalue cell sees all its places in the set.
    let is_linked =
        |digit: &Digit| (set.cells & board.cells(*digit)).is_subset(board.tables.peers(bivalue));
    let linked: DigitSet = board.digits(bivalue).iter().filter(is_linked).collect();
    // The digits that must be somewhere in the pattern.
    let required = match linked.len() {
        0 => return None,
        1 => board.digits(bivalue) - linked,
        _ => set.digits,
    };
    let cells: CellSet = set.cells | bivalue;
    let mut removed = Vec::new();
    for digit in required.iter() {
        let targets =
            (board.tables.common_peers(cells & board.cells(digit)) & board.cells(digit)) - cells;
        removed.extend(targets.iter().map(|cell| CandidateId::new(cell, digit)));
    }
    if removed.is_empty() {
        return None;
    }
    removed.sort_unstable();
    let max_candidates = set.cells.iter().map(|cell| board.candidate_count(cell)).max()?;
    let (technique, bonus) = match (set.digits.len(), max_candidates) {
        (4, max) => (Technique::WxyzWing, usize::from(max == 3)),
        (_, max) => (Technique::VwxyzWing, 2 - max.abs_diff(3)),
    };
    Some(
        Deduction::removing(technique, removed, || Pattern::LargeWing { set, bivalue, linked })?
            .with_bonus(bonus),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn a_wxyz_wing_clears_what_sees_every_z() {
        let board = TestBoard::new().cells("r1c1=1234 r1c5=24 r1c8=34 r2c2=14");
        assert_eq!(effect(best(&board, 4, Scope::ALL)), "5.5 r1c2-4 r1c3-4");
    }

    #[test]
    fn a_vwxyz_wing_rates_lowest_with_a_full_pivot() {
        let board = TestBoard::new().cells("r1c1=12345 r1c5=25 r1c8=35 r1c9=45 r2c2=15");
        assert_eq!(effect(best(&board, 5, Scope::ALL)), "6.2 r1c2-5 r1c3-5");
    }
}
