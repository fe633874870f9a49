//! Aligned exclusion: try every way of filling two or three *base* cells. Discard each way that
//! would leave no candidate in an *excluder*, which is a cell that sees all the base cells. A
//! candidate of a base cell that is in none of the remaining ways can be removed.

use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, DIGITS};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::{CellId, CellSet, IndexSet};
use crate::logic::technique::Technique;

/// `size` is the number of base cells: 2 or 3.
pub(in crate::logic) fn first(board: &Board, size: usize) -> Option<Deduction> {
    // An excluder can be emptied only if it has no more candidates than there are base cells.
    let possible_excluders = board.cells_with_more_than(1) - board.cells_with_more_than(size);
    let possible_bases: CellSet = board
        .empty_cells()
        .iter()
        .filter(|cell| !(cell.peers() & possible_excluders).is_empty())
        .collect();
    // For each set of digits, the possible excluders whose candidates are all in that set.
    let mut emptied_by = [CellSet::EMPTY; 512];
    for cell in possible_excluders.iter() {
        let own = IndexSet(board.digits(cell).bits() as u16);
        for others in (IndexSet::ALL - own).all_subsets() {
            emptied_by[usize::from((own | others).0)] |= cell;
        }
    }
    let try_base = |base: &[CellId], common_peers: CellSet| {
        let digits = base.iter().fold(DigitSet::EMPTY, |digits, &cell| digits | board.digits(cell));
        let excluders = common_peers & emptied_by[digits.bits() as usize];
        if !common_peers.has_several() || excluders.is_empty() {
            return None;
        }
        deduce(board, base, excluders)
    };
    let mut pairs = possible_bases
        .iter()
        .flat_map(|b| possible_bases.iter().take_while(move |&a| a < b).map(move |a| (a, b)));
    pairs.find_map(|(a, b)| {
        let common = a.peers() & b.peers() & possible_excluders;
        if size == 2 || !common.has_several() {
            return try_base(&[a, b], common);
        }
        let usable = (possible_excluders & possible_bases) - a - b;
        let mut third_cells = a.peers_in_order(usable).chain(b.peers_in_order(usable - a.peers()));
        third_cells.find_map(|c| try_base(&[a, b, c], common & c.peers()))
    })
}

/// Removes the candidates of `base` that are in no valid way of filling it.
fn deduce(board: &Board, base: &[CellId], excluders: CellSet) -> Option<Deduction> {
    let (a, last) = (base[0], base[base.len() - 1]);
    // A pair is handled as a triplet whose middle cell repeats the first.
    let b = base[base.len() - 2];
    let digit_if_peers = |cell: CellId, other: CellId, digit: Digit| {
        if cell.peers().contains(other) { digit.into() } else { DigitSet::EMPTY }
    };
    // For each base cell, the candidates that no valid combination has used so far.
    let mut unsupported = [a, b, last].map(|cell| board.digits(cell));
    for first in board.digits(a).iter() {
        let second_digits =
            if a == b { first.into() } else { board.digits(b) - digit_if_peers(a, b, first) };
        for second in second_digits.iter() {
            let mut last_digits = board.digits(last)
                - digit_if_peers(a, last, first)
                - digit_if_peers(b, last, second);
            for remaining in
                excluders.iter().map(|excluder| board.digits(excluder) - first - second)
            {
                last_digits -= if remaining.is_empty() {
                    DIGITS
                } else if remaining.has_several() {
                    DigitSet::EMPTY
                } else {
                    remaining
                };
            }
            if !last_digits.is_empty() {
                unsupported =
                    [unsupported[0] - first, unsupported[1] - second, unsupported[2] - last_digits];
                if unsupported == [DigitSet::EMPTY; 3] {
                    return None;
                }
            }
        }
    }
    let removed = base
        .iter()
        .zip(&unsupported[3 - base.len()..])
        .flat_map(|(&cell, &digits)| board.candidates(cell.into(), digits));
    let technique = if base.len() == 2 {
        Technique::AlignedPairExclusion
    } else {
        Technique::AlignedTripletExclusion
    };
    Deduction::removing(technique, removed.collect(), || Pattern::Aligned {
        base: base.to_vec(),
        excluders,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn a_candidate_is_removed_if_every_combination_with_it_empties_a_peer() {
        let board = TestBoard::new().cells("r1c1=156 r1c2=234 r2c3=12 r1c5=13 r1c8=14");
        assert_eq!(effect(first(&board, 2)), "6.2 r1c1-1");
    }
}
