//! What chains are made of: nodes, and the groups of candidates that link them.

use super::board::{Board, CandidateId, DIGITS};
use super::tables::{CellId, HouseId};

/// The statement that a candidate is true (*on*) or that it is false (*off*).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChainNode {
    pub(crate) candidate: CandidateId,
    pub(crate) on: bool,
}

impl ChainNode {
    pub(super) const COUNT: usize = 2 * CandidateId::COUNT;

    #[inline]
    pub(super) fn on(candidate: CandidateId) -> Self {
        Self { candidate, on: true }
    }

    #[inline]
    pub(super) fn off(candidate: CandidateId) -> Self {
        Self { candidate, on: false }
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }

    /// A unique number below `COUNT`, for indexing tables.
    #[inline]
    pub(super) fn index(self) -> usize {
        2 * self.candidate.index() + usize::from(self.on)
    }
}

/// A group of candidates of which exactly one is true: all the candidates of a cell, or all the
/// places of a digit in a house. A candidate supplies the cell or the digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CandidateGroup {
    Cell,
    House(HouseId),
}

impl CandidateGroup {
    /// A number that is above the `index` of every group on this board.
    pub(super) fn count(board: &Board) -> usize {
        let houses = board.tables.box_row_column.last().map_or(0, |last| last.index() + 1);
        CellId::COUNT + houses * DIGITS.len()
    }

    /// A unique number for the group that `candidate` is in, for indexing tables.
    #[inline]
    pub(super) fn index(self, candidate: CandidateId) -> usize {
        match self {
            Self::Cell => candidate.cell.index(),
            Self::House(house) => {
                CellId::COUNT + house.index() * DIGITS.len() + candidate.digit.index()
            }
        }
    }

    /// Visits, in order, every member of the group that `candidate` is in, including itself.
    #[inline]
    pub(super) fn for_each(
        self,
        board: &Board,
        candidate: CandidateId,
        mut visit: impl FnMut(CandidateId),
    ) {
        match self {
            Self::Cell => board
                .digits(candidate.cell)
                .iter()
                .for_each(|digit| visit(CandidateId::new(candidate.cell, digit))),
            Self::House(house) => {
                board.positions(house, candidate.digit).iter().for_each(|position| {
                    visit(CandidateId::new(board.tables.members(house)[position], candidate.digit))
                })
            }
        }
    }

    /// The other end of a strong link. If the group has just two members and `candidate` is one of
    /// them, returns the other.
    #[inline(always)]
    pub(super) fn strong_link_partner(
        self,
        board: &Board,
        candidate: CandidateId,
    ) -> Option<CandidateId> {
        match self {
            Self::Cell if board.candidate_count(candidate.cell) == 2 => Some(CandidateId::new(
                candidate.cell,
                (board.digits(candidate.cell) - candidate.digit).lowest()?,
            )),
            Self::House(house) if board.positions(house, candidate.digit).len() == 2 => {
                let others =
                    (board.cells(candidate.digit) & board.tables.cells(house)) - candidate.cell;
                Some(CandidateId::new(others.iter().next()?, candidate.digit))
            }
            _ => None,
        }
    }

    /// The groups that a candidate of `cell` is in, in the order in which chains follow them.
    #[inline]
    pub(super) fn containing(board: &Board, cell: CellId) -> impl Iterator<Item = Self> {
        std::iter::once(Self::Cell).chain(board.tables.houses_of(cell).map(Self::House))
    }
}
