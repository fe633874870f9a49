//! The mistakes that people make in copying a puzzle, and how common each is.
//!
//! Every kind of mistake is undone by another of the same kind, so one list serves for both the
//! mistakes and their corrections.

use crate::grid::rules::layout::ray;
use crate::grid::{Cell, Digit, Grid, Puzzle};

/// A change to the givens that undoes one mistake in copying them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Correction {
    /// A digit moves to a neighbouring cell that is blank.
    #[non_exhaustive]
    Move {
        /// The cell that has the digit now.
        from: Cell,
        /// The cell that it belongs in.
        to: Cell,
    },
    /// Several digits of a row each move one cell in the same direction.
    #[non_exhaustive]
    Shift {
        /// The cell of the leftmost of those digits.
        first: Cell,
        /// The cell of the rightmost.
        last: Cell,
        /// Whether they move to the left. Otherwise they move to the right.
        to_left: bool,
    },
    /// The digits of two neighbouring cells change places.
    #[non_exhaustive]
    Exchange {
        /// The cell that comes first in reading order.
        first: Cell,
        /// The other cell.
        second: Cell,
    },
    /// A digit is replaced by another.
    #[non_exhaustive]
    Replace {
        /// The cell of the digit.
        cell: Cell,
        /// The digit that belongs there.
        digit: Digit,
    },
}

impl Correction {
    /// The givens after the correction.
    ///
    /// # Panics
    /// If a cell that the correction changes is outside the grid.
    pub fn apply(self, givens: &Grid) -> Grid {
        let mut corrected = givens.clone();
        match self {
            Self::Move { from: first, to: second } | Self::Exchange { first, second } => {
                corrected.set(first, givens[second]);
                corrected.set(second, givens[first]);
            }
            Self::Shift { first, last, to_left } => {
                let moved = givens.filled().filter(|(cell, _)| (first..=last).contains(cell));
                moved.clone().for_each(|(cell, _)| corrected.set(cell, None));
                for (cell, digit) in moved {
                    let target = givens.shape().step(cell, (0, if to_left { -1 } else { 1 }));
                    corrected.set(target.expect("a cell inside the grid"), Some(digit));
                }
            }
            Self::Replace { cell, digit } => corrected.set(cell, Some(digit)),
        }
        corrected
    }
}

// The share of all mistakes that each kind has. These are estimates, not measurements.
const MOVE_SHARE: f64 = 0.4;
const SHIFT_SHARE: f64 = 0.2;
const EXCHANGE_SHARE: f64 = 0.15;
const REPLACE_SHARE: f64 = 0.25;

/// The steps to a cell's neighbours, in rows and columns, each with its relative frequency. People
/// copy a row at a time, so most mistakes stay within a row.
const NEIGHBOURS: [((isize, isize), f64); 8] = [
    ((0, -1), 1.0),
    ((0, 1), 1.0),
    ((-1, 0), 0.5),
    ((1, 0), 0.5),
    ((-1, -1), 0.05),
    ((-1, 1), 0.05),
    ((1, -1), 0.05),
    ((1, 1), 0.05),
];

/// A correction, with a weight for the mistake that it undoes.
type Weighted = (Correction, f64);

/// Every correction that could be made, each with the probability of its mistake. A kind's share is
/// divided among all the ways of making such a mistake in this grid.
pub(super) fn possible_corrections(puzzle: &Puzzle) -> Vec<Weighted> {
    let givens = puzzle.givens();
    let mut kinds = vec![(REPLACE_SHARE, replacements(givens))];
    // A grid of pencil marks has no blanks to miscount.
    if !puzzle.has_marks() {
        let (moves, exchanges) = moves_and_exchanges(givens);
        kinds.extend([
            (MOVE_SHARE, moves),
            (SHIFT_SHARE, shifts(givens)),
            (EXCHANGE_SHARE, exchanges),
        ]);
    }
    let divide = |(share, ways): (f64, Vec<Weighted>)| {
        let total: f64 = ways.iter().map(|(_, weight)| weight).sum();
        ways.into_iter().map(move |(correction, weight)| (correction, share * weight / total))
    };
    kinds.into_iter().flat_map(divide).collect()
}

fn replacements(givens: &Grid) -> Vec<Weighted> {
    let replace = |(cell, given): (Cell, Digit)| {
        let others = (givens.shape().digits() - given).iter();
        others.map(move |digit| (Correction::Replace { cell, digit }, 1.0))
    };
    givens.filled().flat_map(replace).collect()
}

fn moves_and_exchanges(givens: &Grid) -> (Vec<Weighted>, Vec<Weighted>) {
    let (mut moves, mut exchanges) = (Vec::new(), Vec::new());
    for (cell, digit) in givens.filled() {
        for (step, weight) in NEIGHBOURS {
            let Some(neighbour) = givens.shape().step(cell, step) else { continue };
            match givens[neighbour] {
                None => moves.push((Correction::Move { from: cell, to: neighbour }, weight)),
                Some(other) if cell < neighbour && other != digit => exchanges
                    .push((Correction::Exchange { first: cell, second: neighbour }, weight)),
                Some(_) => {}
            }
        }
    }
    (moves, exchanges)
}

/// Each run of two or more givens of a row, in each direction in which a blank lies next to it.
fn shifts(givens: &Grid) -> Vec<Weighted> {
    let is_blank_beside = |cell: Cell, right: isize| {
        givens.shape().step(cell, (0, right)).is_some_and(|other| givens[other].is_none())
    };
    let cells = givens.filled().map(|(cell, _)| cell);
    let mut shifts = Vec::new();
    for first in cells.clone() {
        // A row of overlapping grids may have a gap, which no digit moves across.
        let row_end = ray(givens.shape(), first, (0, 1)).last().unwrap_or(first);
        for last in cells.clone().filter(|&last| last > first && last <= row_end) {
            for (to_left, end, right) in [(true, first, -1), (false, last, 1)] {
                if is_blank_beside(end, right) {
                    shifts.push((Correction::Shift { first, last, to_left }, 1.0));
                }
            }
        }
    }
    shifts
}
