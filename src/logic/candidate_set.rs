//! A set of candidates.

use super::board::{Board, CandidateId, DIGITS};
use super::cell_digits::CellDigits;
use super::tables::CellSet;
use crate::grid::{Digit, DigitSet};

/// Any candidates of the grid, as a set of cells for each digit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    /// Each of the digits in each of the cells.
    pub(super) fn new(cells: CellSet, digits: impl Into<DigitSet>) -> Self {
        let mut set = Self::default();
        digits.into().iter().for_each(|digit| set.0[digit.index()] = cells);
        set
    }

    /// The candidates that a board still has.
    pub(super) fn on(board: &Board) -> Self {
        let mut set = Self::default();
        DIGITS.iter().for_each(|digit| set.0[digit.index()] = board.cells(digit));
        set
    }

    /// The digits that these cells do not have in `digits`.
    pub(super) fn missing(cells: CellSet, digits: &CellDigits) -> Self {
        let mut set = Self::default();
        for cell in cells.iter() {
            (DIGITS - digits.get(cell)).iter().for_each(|digit| set.0[digit.index()] |= cell);
        }
        set
    }

    /// The cells in which the set has `digit`.
    #[inline]
    pub(super) fn cells(&self, digit: Digit) -> CellSet {
        self.0[digit.index()]
    }

    #[inline]
    pub(super) fn contains(&self, CandidateId { cell, digit }: CandidateId) -> bool {
        self.cells(digit).contains(cell)
    }

    #[inline]
    pub(super) fn insert(&mut self, CandidateId { cell, digit }: CandidateId) {
        self.insert_all(cell.into(), digit);
    }

    /// Adds `digit` in each of the cells.
    #[inline]
    pub(super) fn insert_all(&mut self, cells: CellSet, digit: Digit) {
        self.0[digit.index()] |= cells;
    }

    #[inline]
    pub(super) fn remove(&mut self, CandidateId { cell, digit }: CandidateId) {
        self.0[digit.index()] -= cell;
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().all(|cells| cells.is_empty())
    }

    /// The members, ordered by digit and then by cell.
    pub(super) fn iter(self) -> impl Iterator<Item = CandidateId> {
        let with_digit =
            move |digit| self.cells(digit).iter().map(move |cell| CandidateId::new(cell, digit));
        DIGITS.iter().flat_map(with_digit)
    }

    /// The members, ordered by cell and then by digit.
    pub(super) fn to_vec(self) -> Vec<CandidateId> {
        let mut members = Vec::new();
        self.iter().for_each(|member| members.push(member));
        members.sort_unstable();
        members
    }

    fn combine(self, other: Self, operator: impl Fn(CellSet, CellSet) -> CellSet) -> Self {
        Self(std::array::from_fn(|index| operator(self.0[index], other.0[index])))
    }
}

impl std::ops::BitOr for CandidateSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, CellSet::bitor)
    }
}

impl std::ops::BitAnd for CandidateSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, CellSet::bitand)
    }
}

impl std::ops::Sub for CandidateSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, CellSet::sub)
    }
}

impl FromIterator<CandidateId> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = CandidateId>>(candidates: I) -> Self {
        let mut set = Self::default();
        candidates.into_iter().for_each(|member| set.0[member.digit.index()] |= member.cell);
        set
    }
}

/// The union of the sets.
impl FromIterator<Self> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), |union, set| union | set)
    }
}
