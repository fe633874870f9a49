//! A position: the digits placed, and the candidates left, seen by cell, by digit and by house.

use super::geometry::{CellId, CellSet, HouseId, Nine};
use crate::grid::{CLASSIC_CELLS, Digit, DigitSet, Grid, Puzzle, Shape};

pub(super) const DIGITS: DigitSet = Shape::CLASSIC.digits();

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Mark {
    pub(crate) cell: CellId,
    pub(crate) digit: Digit,
}

impl Mark {
    pub(super) const COUNT: usize = 9 * CLASSIC_CELLS;

    #[inline]
    pub(crate) fn new(cell: CellId, digit: Digit) -> Self {
        Self { cell, digit }
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        9 * self.cell.index() + self.digit.index()
    }
}

/// A filled cell has no candidates. A cell with one candidate stays empty until a step fills it.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    filled: Grid,
    empty: CellSet,
    by_cell: [Nine; CLASSIC_CELLS],
    by_digit: [CellSet; 9],
    by_house: [[Nine; 9]; 27],
}

impl Board {
    /// Every candidate that the givens and the pencil marks of a 9x9 puzzle allow.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let all = Nine(DIGITS.bits() as u16);
        let mut board = Self {
            filled: Grid::empty(Shape::CLASSIC),
            empty: CellSet::ALL,
            by_cell: [all; _],
            by_digit: [CellSet::ALL; _],
            by_house: [[all; _]; _],
        };
        board.restrict(puzzle);
        board
    }

    /// Places the givens of `puzzle`, and keeps only the candidates that it allows.
    pub(super) fn restrict(&mut self, puzzle: &Puzzle) {
        puzzle
            .givens()
            .filled()
            .for_each(|(cell, digit)| self.place(Mark::new(cell.into(), digit)));
        for cell in self.empty.iter().filter(|_| puzzle.has_marks()) {
            (self.digits(cell) - puzzle.allowed(cell.into()))
                .iter()
                .for_each(|digit| self.remove(Mark::new(cell, digit)));
        }
    }

    pub(crate) fn filled(&self) -> &Grid {
        &self.filled
    }

    #[inline]
    pub(super) fn empty_cells(&self) -> CellSet {
        self.empty
    }

    pub(super) fn empty_in(&self, house: HouseId) -> usize {
        (self.empty & house.cells()).len()
    }

    #[inline]
    pub(crate) fn digits(&self, cell: CellId) -> DigitSet {
        DigitSet::from_bits(self.by_cell[cell.index()].0.into())
    }

    /// The number of candidates in a cell.
    #[inline]
    pub(super) fn count(&self, cell: CellId) -> usize {
        self.by_cell[cell.index()].len()
    }

    pub(crate) fn digits_in(&self, cells: CellSet) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |digits, cell| digits | self.digits(cell))
    }

    /// The cells that have `digit` as a candidate.
    #[inline]
    pub(crate) fn cells(&self, digit: Digit) -> CellSet {
        self.by_digit[digit.index()]
    }

    /// Where in `house` the digit can go.
    #[inline]
    pub(super) fn positions(&self, house: HouseId, digit: Digit) -> Nine {
        self.by_house[house.index()][digit.index()]
    }

    /// The positions in `house` of each digit.
    #[inline]
    pub(super) fn all_positions(&self, house: HouseId) -> [Nine; 9] {
        self.by_house[house.index()]
    }

    /// The candidates of each cell of `house`.
    #[inline]
    pub(super) fn all_digits(&self, house: HouseId) -> [Nine; 9] {
        house.members().map(|cell| self.by_cell[cell.index()])
    }

    /// The empty cells whose number of candidates is in this range.
    pub(super) fn cells_with(&self, counts: std::ops::RangeInclusive<usize>) -> CellSet {
        self.empty.iter().filter(|&cell| counts.contains(&self.count(cell))).collect()
    }

    /// Those of `digits` that are candidates in `cells`, cell by cell.
    pub(crate) fn marks(&self, cells: CellSet, digits: impl Into<DigitSet>) -> Vec<Mark> {
        let digits = digits.into();
        let cells =
            cells & digits.iter().fold(CellSet::EMPTY, |cells, digit| cells | self.cells(digit));
        let mut marks = Vec::new();
        for cell in cells.iter() {
            marks.extend((self.digits(cell) & digits).iter().map(|digit| Mark::new(cell, digit)));
        }
        marks
    }

    /// For each cell of an XY-chain whose first is not `digit`: its false candidate, and its true one.
    pub(crate) fn along_xy_chain(
        &self,
        cells: &[CellId],
        digit: Digit,
    ) -> impl Iterator<Item = [Mark; 2]> {
        cells.iter().scan(digit, |last, &cell| {
            let off = std::mem::replace(last, (self.digits(cell) - *last).single()?);
            Some([Mark::new(cell, off), Mark::new(cell, *last)])
        })
    }

    #[inline]
    pub(super) fn remove(&mut self, Mark { cell, digit }: Mark) {
        self.by_cell[cell.index()] -= Nine::of(digit.index());
        self.by_digit[digit.index()] -= cell;
        for (house, position) in cell.seats() {
            self.by_house[house.index()][digit.index()] -= Nine::of(position);
        }
    }

    /// Fills a cell and takes its digit from the peers. Nothing else follows by itself.
    pub(super) fn place(&mut self, Mark { cell, digit }: Mark) {
        self.digits(cell).iter().for_each(|other| self.remove(Mark::new(cell, other)));
        (self.cells(digit) & cell.peers())
            .iter()
            .for_each(|peer| self.remove(Mark::new(peer, digit)));
        self.filled.set(cell.into(), Some(digit));
        self.empty -= cell;
    }
}
