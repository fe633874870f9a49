//! The part of a board that a search needs to look at.
//!
//! Many patterns depend only on one house, or only on one digit. If a search has found none, it can
//! next find one only in a house or on a digit that has lost a candidate since.

use super::board::{Board, DIGITS};
use super::candidate_set::CandidateSet;
use super::tables::CellSet;
use crate::grid::DigitSet;

/// The cells and the digits whose candidates have changed since a search last found nothing.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) cells: CellSet,
    pub(super) digits: DigitSet,
}

impl Scope {
    /// The whole board.
    pub(super) const ALL: Self = Self { cells: CellSet::ALL, digits: DIGITS };

    /// Where `board` differs from a board that had the candidates `earlier`.
    pub(super) fn changed_since(earlier: &CandidateSet, board: &Board) -> Self {
        let mut scope = Self { cells: CellSet::EMPTY, digits: DigitSet::EMPTY };
        for digit in DIGITS.iter() {
            let (before, now) = (earlier.cells(digit), board.cells(digit));
            scope.cells |= (before - now) | (now - before);
            scope.digits |= if before == now { DigitSet::EMPTY } else { digit.into() };
        }
        scope
    }

    /// Whether any of these cells has changed.
    #[inline]
    pub(super) fn touches(self, cells: CellSet) -> bool {
        !(self.cells & cells).is_empty()
    }
}
