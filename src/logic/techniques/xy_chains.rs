//! XY-chains and remote pairs: lines of two-candidate cells, in which each decides the next.

use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, Mark};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::{CellId, CellSet};
use crate::logic::technique::Technique;

/// Two cells would be a naked pair, and three an XY-wing.
const FEWEST_CELLS: usize = 4;

/// The shortest chain between each two ends, through these cells.
pub(in crate::logic) fn all(board: &Board, within: CellSet) -> Vec<Deduction> {
    let (bivalue, mut found) = (board.cells_with(2..=2) & within, Vec::new());
    for start in bivalue.iter() {
        for digit in board.digits(start).iter() {
            found.extend(chains(board, bivalue, Mark::new(start, digit)).filter_map(|cells| {
                let removed = removals(board, &cells, digit.into());
                Deduction::removing(Technique::XyChain, removed, || Pattern::XyChain {
                    cells,
                    digit,
                })
            }));
        }
    }
    found
}

/// The chains whose cells all have the same two digits. They hold for both.
pub(in crate::logic) fn remote_pairs(board: &Board) -> Vec<Deduction> {
    let (bivalue, mut found) = (board.cells_with(2..=2), Vec::new());
    for start in bivalue.iter() {
        let pair = board.digits(start);
        let twins: CellSet = bivalue.iter().filter(|&cell| board.digits(cell) == pair).collect();
        let Some(digit) = pair.lowest().filter(|_| twins.len() >= FEWEST_CELLS) else { continue };
        found.extend(chains(board, twins, Mark::new(start, digit)).filter_map(|cells| {
            let removed = removals(board, &cells, pair);
            Deduction::removing(Technique::RemotePairs, removed, || Pattern::RemotePairs(cells))
        }));
    }
    found
}

fn removals(board: &Board, chain: &[CellId], digits: DigitSet) -> Vec<Mark> {
    let sees_both_ends = chain[0].peers() & chain[chain.len() - 1].peers();
    board.marks(sees_both_ends - chain.iter().copied().collect::<CellSet>(), digits)
}

/// Follows `start` being false, breadth first, and gives the way to each later cell that then has its digit.
fn chains(board: &Board, bivalue: CellSet, start: Mark) -> impl Iterator<Item = Vec<CellId>> {
    let other =
        |cell: CellId, digit: Digit| Some(Mark::new(cell, (board.digits(cell) - digit).single()?));
    // Each true candidate, with the place in this list of the one that it follows from.
    let mut reached = Vec::from_iter(other(start.cell, start.digit).map(|first| (first, None)));
    // For each digit, the cells that it has not yet been ruled out of.
    let mut open = [bivalue - start.cell; 9];
    let mut next = 0;
    while let Some(&(Mark { cell, digit }, _)) = reached.get(next) {
        let followers = open[digit.index()] & cell.peers() & board.cells(digit);
        open[digit.index()] -= followers;
        reached.extend(followers.iter().filter_map(|it| Some((other(it, digit)?, Some(next)))));
        next += 1;
    }
    (0..reached.len()).filter_map(move |end| {
        // A chain holds from either end, and is taken from the earlier.
        let Mark { cell, digit } = reached[end].0;
        if digit != start.digit || cell < start.cell {
            return None;
        }
        let way_back = std::iter::successors(Some(end), |&nth| reached[nth].1);
        let mut cells: Vec<CellId> = way_back.map(|nth| reached[nth].0.cell).collect();
        cells.reverse();
        let distinct = cells.iter().copied().collect::<CellSet>().len();
        (distinct == cells.len() && distinct >= FEWEST_CELLS).then_some(cells)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{Position, effect};

    #[test]
    fn an_xy_chain_clears_what_sees_both_ends() {
        let board = Position::new().cells("r1c1=12 r1c5=23 r5c5=34 r5c9=14");
        assert_eq!(effect(all(&board, CellSet::ALL).pop()), "5.5 r1c9-1 r5c1-1");
        assert_eq!(effect(remote_pairs(&board).pop()), "nothing");
    }

    #[test]
    fn remote_pairs_clear_both_digits_if_their_number_is_even() {
        let three = || Position::new().cells("r1c1=12 r1c5=12 r5c5=12");
        assert_eq!(effect(remote_pairs(&three()).pop()), "nothing");
        assert_eq!(
            effect(remote_pairs(&three().cells("r5c9=12")).pop()),
            "4.0 r1c9-1 r1c9-2 r5c1-1 r5c1-2"
        );
    }
}
