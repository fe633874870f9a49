//! Aligned exclusion: try every way of filling two or three *base* cells. Discard each way that
//! would leave no candidate in an *excluder*, which is a cell that sees all the base cells. A
//! candidate of a base cell that is in none of the remaining ways can be removed.

use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, DIGITS};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::tables::{CellId, CellSet};
use crate::logic::technique::Technique;

/// `size` is the number of base cells: 2 or 3.
pub(in crate::logic) fn first(board: &Board, size: usize) -> Option<Deduction> {
    // An excluder can be emptied only if it has no more candidates than there are base cells.
    let possible_excluders = board.cells_with_more_than(1) - board.cells_with_more_than(size);
    let possible_bases = cells_of_useful_bases(board, size, possible_excluders);
    let try_base = |base: &[CellId], common_peers: CellSet| {
        deduce(board, base, excluders_among(board, base, common_peers)?)
    };
    let mut pairs = possible_bases
        .iter()
        .flat_map(|b| possible_bases.iter().take_while(move |&a| a < b).map(move |a| (a, b)));
    pairs.find_map(|(a, b)| {
        let common = board.tables.peers(a) & board.tables.peers(b) & possible_excluders;
        if size == 2 || !common.has_several() {
            return try_base(&[a, b], common);
        }
        let usable = (possible_excluders & possible_bases) - a - b;
        let mut third_cells = board
            .tables
            .peers_in_order(a, usable)
            .chain(board.tables.peers_in_order(b, usable - board.tables.peers(a)));
        third_cells.find_map(|c| try_base(&[a, b, c], common & board.tables.peers(c)))
    })
}

/// The cells of every base that removes a candidate. This is usually empty, and much quicker to
/// find than by trying each base in the order of the scale.
///
/// It starts from the base cells other than the one that loses a candidate, the *target*. Every way
/// of filling those must rule out the same digit, which is seldom so.
fn cells_of_useful_bases(board: &Board, size: usize, possible_excluders: CellSet) -> CellSet {
    let mut useful = CellSet::EMPTY;
    let mut earlier = CellSet::EMPTY;
    for b in board.empty_cells().iter() {
        let seen_by_b = board.tables.peers(b) & possible_excluders;
        let others =
            if size == 2 { b.into() } else { earlier & board.tables.peers_of_several(seen_by_b) };
        for a in others.iter() {
            let common = seen_by_b & board.tables.peers(a);
            let digits = always_ruled_out(board, [a, b], common);
            if digits.is_empty() {
                continue;
            }
            let targets =
                (board.cells_with_any(digits) & board.tables.peers_of_several(common)) - a - b;
            for target in targets.iter() {
                let base = &[a, b, target][3 - size..];
                if excluders_among(board, base, common & board.tables.peers(target))
                    .is_some_and(|excluders| deduce(board, base, excluders).is_some())
                {
                    useful = useful | a | b | target;
                }
            }
        }
        earlier |= b;
    }
    useful
}

/// The digits that every way of filling two cells would rule out in a cell that saw both of them
/// and all the excluders. The two cells may be the same.
fn always_ruled_out(board: &Board, [a, b]: [CellId; 2], excluders: CellSet) -> DigitSet {
    let mut digits = DIGITS;
    for first in board.digits(a).iter() {
        for second in second_digits(board, [a, b], first).iter() {
            digits &= needed_by(board, excluders, [first, second]) | first | second;
            if digits.is_empty() {
                return digits;
            }
        }
    }
    digits
}

/// The digits that `b` can take if `a` takes `first`. The two cells may be the same.
fn second_digits(board: &Board, [a, b]: [CellId; 2], first: Digit) -> DigitSet {
    if a == b { first.into() } else { board.digits(b) - digit_if_peers(board, a, b, first) }
}

fn digit_if_peers(board: &Board, cell: CellId, other: CellId, digit: Digit) -> DigitSet {
    if board.tables.peers(cell).contains(other) { digit.into() } else { DigitSet::EMPTY }
}

/// The digits that the last base cell cannot take without emptying an excluder, once the other base
/// cells have taken these.
fn needed_by(board: &Board, excluders: CellSet, [first, second]: [Digit; 2]) -> DigitSet {
    let affected = excluders & (board.cells(first) | board.cells(second));
    affected.iter().fold(DigitSet::EMPTY, |needed, excluder| {
        let remaining = board.digits(excluder) - first - second;
        let last = if remaining.has_several() { DigitSet::EMPTY } else { remaining };
        needed | if remaining.is_empty() { DIGITS } else { last }
    })
}

/// Those of `common_peers` that have only digits of the base. Returns `None` if there is none, and
/// also if there is only one common peer, because the scale does not try such a base.
fn excluders_among(board: &Board, base: &[CellId], common_peers: CellSet) -> Option<CellSet> {
    let digits = board.digits_in(base.iter().copied().collect());
    let excluders = common_peers - board.cells_with_any(DIGITS - digits);
    (common_peers.has_several() && !excluders.is_empty()).then_some(excluders)
}

/// Removes the candidates of `base` that are in no valid way of filling it.
fn deduce(board: &Board, base: &[CellId], excluders: CellSet) -> Option<Deduction> {
    let (a, last) = (base[0], base[base.len() - 1]);
    // A pair is handled as a triplet whose middle cell repeats the first.
    let b = base[base.len() - 2];
    // For each base cell, the candidates that no valid combination has used so far.
    let mut unsupported = [a, b, last].map(|cell| board.digits(cell));
    for first in board.digits(a).iter() {
        for second in second_digits(board, [a, b], first).iter() {
            let last_digits = board.digits(last)
                - digit_if_peers(board, a, last, first)
                - digit_if_peers(board, b, last, second)
                - needed_by(board, excluders, [first, second]);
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
    use crate::logic::testing::{TestBoard, effect, hard_positions};

    #[test]
    fn a_candidate_is_removed_if_every_combination_with_it_empties_a_peer() {
        let board = TestBoard::new().cells("r1c1=156 r1c2=234 r2c3=12 r1c5=13 r1c8=14");
        assert_eq!(effect(first(&board, 2)), "6.2 r1c1-1");
    }

    #[test]
    fn the_useful_bases_are_those_found_by_trying_every_base() {
        let mut useful_count = 0;
        for (board, size) in hard_positions().iter().flat_map(|board| [(board, 2), (board, 3)]) {
            let possible = board.cells_with_more_than(1) - board.cells_with_more_than(size);
            let cells = Vec::from_iter(board.empty_cells().iter());
            let mut expected = CellSet::EMPTY;
            for (index, &c) in cells.iter().enumerate() {
                for (index, &b) in cells[..index].iter().enumerate() {
                    for &a in if size == 2 { &cells[index..=index] } else { &cells[..index] } {
                        let base = &[a, b, c][3 - size..];
                        let common = board.tables.peers(a)
                            & board.tables.peers(b)
                            & board.tables.peers(c)
                            & possible;
                        if excluders_among(board, base, common)
                            .is_some_and(|excluders| deduce(board, base, excluders).is_some())
                        {
                            expected = expected | a | b | c;
                        }
                    }
                }
            }
            assert_eq!(cells_of_useful_bases(board, size, possible), expected);
            useful_count += expected.len();
        }
        assert!(useful_count > 0);
    }
}
