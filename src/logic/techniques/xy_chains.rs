//! XY-chains and remote pairs: chains of bivalue cells, in which each cell's digit decides the
//! next.

use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CandidateId};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::tables::{CellId, CellSet};
use crate::logic::technique::Technique;

/// Two cells would be a naked pair, and three an XY-wing.
const MIN_CELLS: usize = 4;

/// The shortest XY-chain between each pair of ends, using only the cells of `within`.
pub(in crate::logic) fn all(board: &Board, within: CellSet) -> Vec<Deduction> {
    let bivalue = board.cells_with_count(2) & within;
    let mut found = Vec::new();
    for start in bivalue.iter() {
        for digit in board.digits(start).iter() {
            found.extend(chains(board, bivalue, CandidateId::new(start, digit)).filter_map(
                |cells| {
                    let removed = removals(board, &cells, digit.into());
                    Deduction::removing(Technique::XyChain, removed, || Pattern::XyChain {
                        cells,
                        digit,
                    })
                },
            ));
        }
    }
    found
}

/// The chains whose cells all have the same two candidates. Such a chain removes both digits.
pub(in crate::logic) fn remote_pairs(board: &Board) -> Vec<Deduction> {
    let bivalue = board.cells_with_count(2);
    let mut found = Vec::new();
    for start in bivalue.iter() {
        let pair = board.digits(start);
        let same_pair: CellSet =
            bivalue.iter().filter(|&cell| board.digits(cell) == pair).collect();
        if same_pair.len() < MIN_CELLS {
            continue;
        }
        let Some(digit) = pair.lowest() else { continue };
        found.extend(chains(board, same_pair, CandidateId::new(start, digit)).filter_map(
            |cells| {
                let removed = removals(board, &cells, pair);
                Deduction::removing(Technique::RemotePairs, removed, || Pattern::RemotePairs(cells))
            },
        ));
    }
    found
}

fn removals(board: &Board, chain: &[CellId], digits: DigitSet) -> Vec<CandidateId> {
    let sees_both_ends = board.tables.peers(chain[0]) & board.tables.peers(chain[chain.len() - 1]);
    board.candidates(sees_both_ends - chain.iter().copied().collect::<CellSet>(), digits)
}

/// Assumes that `start` is false and follows the consequences, breadth first. Yields the path to
/// each cell that must then hold the digit of `start`, unless that cell comes before `start` in
/// reading order.
fn chains(
    board: &Board,
    bivalue: CellSet,
    start: CandidateId,
) -> impl Iterator<Item = Vec<CellId>> {
    let other_candidate = |cell: CellId, digit: Digit| {
        Some(CandidateId::new(cell, (board.digits(cell) - digit).single()?))
    };
    // Each true candidate, with the index in this list of the one that it follows from.
    let mut reached =
        Vec::from_iter(other_candidate(start.cell, start.digit).map(|first| (first, None)));
    // For each digit, the cells from which it has not yet been ruled out.
    let mut unvisited = [bivalue - start.cell; 9];
    let mut next = 0;
    while let Some(&(CandidateId { cell, digit }, _)) = reached.get(next) {
        let next_cells = unvisited[digit.index()] & board.tables.peers(cell) & board.cells(digit);
        unvisited[digit.index()] -= next_cells;
        reached.extend(
            next_cells.iter().filter_map(|peer| Some((other_candidate(peer, digit)?, Some(next)))),
        );
        next += 1;
    }
    (0..reached.len()).filter_map(move |end| {
        // A chain is valid in both directions, so it is listed only from its earlier end.
        let CandidateId { cell, digit } = reached[end].0;
        if digit != start.digit || cell < start.cell {
            return None;
        }
        let path_back = std::iter::successors(Some(end), |&index| reached[index].1);
        let mut cells: Vec<CellId> = path_back.map(|index| reached[index].0.cell).collect();
        cells.reverse();
        let distinct = cells.iter().copied().collect::<CellSet>().len();
        (distinct == cells.len() && distinct >= MIN_CELLS).then_some(cells)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn an_xy_chain_clears_what_sees_both_ends() {
        let board = TestBoard::new().cells("r1c1=12 r1c5=23 r5c5=34 r5c9=14");
        assert_eq!(effect(all(&board, CellSet::ALL).pop()), "5.5 r1c9-1 r5c1-1");
        assert_eq!(effect(remote_pairs(&board).pop()), "nothing");
    }

    #[test]
    fn remote_pairs_clear_both_digits_if_their_number_is_even() {
        let three = || TestBoard::new().cells("r1c1=12 r1c5=12 r5c5=12");
        assert_eq!(effect(remote_pairs(&three()).pop()), "nothing");
        assert_eq!(
            effect(remote_pairs(&three().cells("r5c9=12")).pop()),
            "4.0 r1c9-1 r1c9-2 r5c1-1 r5c1-2"
        );
    }
}
