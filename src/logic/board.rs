//! The position in one grid: the placed digits and the remaining candidates.

use std::sync::Arc;

use super::cell_digits::CellDigits;
use super::tables::{CellId, CellSet, HouseId, IndexSet, Subgrid, Tables};
use crate::grid::{CLASSIC_CELLS, Digit, DigitSet, Puzzle, Shape};

/// The digits 1 to 9. A smaller grid has no candidates for the higher ones.
pub(super) const DIGITS: DigitSet = Shape::CLASSIC.digits();

/// A digit in a cell: the compact, internal form of the public `Candidate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CandidateId {
    pub(crate) cell: CellId,
    pub(crate) digit: Digit,
}

impl CandidateId {
    pub(super) const COUNT: usize = 9 * CLASSIC_CELLS;
    /// The candidate that sorts before all others.
    pub(super) const FIRST: Self = Self { cell: CellId::FIRST, digit: Digit::from_index(0) };

    #[inline]
    pub(crate) fn new(cell: CellId, digit: Digit) -> Self {
        Self { cell, digit }
    }

    /// A unique number below `COUNT`, for indexing tables.
    #[inline]
    pub(super) fn index(self) -> usize {
        9 * self.cell.index() + self.digit.index()
    }
}

/// A position, with its candidates stored three ways so that each kind of look-up is quick.
///
/// A filled cell has no candidates. A cell with one candidate stays empty until a step fills it.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) tables: Arc<Tables>,
    /// For each cell, its digit if it is filled.
    placed: [Option<Digit>; CLASSIC_CELLS],
    empty: CellSet,
    /// For each house, the number of its empty cells.
    empty_counts: [u8; HouseId::COUNT],
    /// For each cell, its candidate digits.
    by_cell: CellDigits,
    /// For each digit, the cells that have it as a candidate.
    by_digit: [CellSet; 9],
    /// For each house and digit, the positions in the house where the digit can go.
    by_house: [[IndexSet; 9]; HouseId::COUNT],
}

impl Board {
    /// A board with every candidate that the givens and pencil marks in one grid of a puzzle allow.
    pub(super) fn new(puzzle: &Puzzle, tables: Arc<Tables>) -> Self {
        let subgrid = tables.subgrid;
        let mut board = Self {
            placed: [None; _],
            empty: tables.all_cells,
            tables,
            empty_counts: [puzzle.shape().size() as u8; _],
            by_cell: CellDigits([IndexSet::EMPTY; _]),
            by_digit: [CellSet::EMPTY; _],
            by_house: [[IndexSet::EMPTY; _]; _],
        };
        // For each digit, the cells that see a given of it.
        let mut ruled_out = [CellSet::EMPTY; 9];
        for given in givens(puzzle, subgrid) {
            board.fill(given);
            ruled_out[given.digit.index()] |= board.tables.peers(given.cell);
        }
        for digit in puzzle.shape().digits().iter() {
            for cell in (board.empty - ruled_out[digit.index()]).iter() {
                if !puzzle.has_marks() || puzzle.allowed(subgrid.cell(cell)).contains(digit) {
                    board.insert(CandidateId::new(cell, digit));
                }
            }
        }
        board
    }

    /// Returns to the candidates of `earlier`, a board with the same digits placed. This is quicker
    /// than cloning it.
    #[inline]
    pub(super) fn restore_candidates(&mut self, earlier: &Self) {
        self.by_cell = earlier.by_cell;
        self.by_digit = earlier.by_digit;
        self.by_house = earlier.by_house;
    }

    /// Places the givens of `puzzle`, and keeps only the candidates that it allows.
    pub(super) fn restrict(&mut self, puzzle: &Puzzle) {
        for given in givens(puzzle, self.tables.subgrid) {
            if self.empty.contains(given.cell) {
                self.place(given);
            }
        }
        if puzzle.has_marks() {
            for cell in self.empty.iter() {
                for digit in (self.digits(cell) - puzzle.allowed(self.tables.cell(cell))).iter() {
                    self.remove(CandidateId::new(cell, digit));
                }
            }
        }
    }

    /// The digit of a cell, if it is filled.
    #[inline]
    pub(crate) fn placed(&self, cell: CellId) -> Option<Digit> {
        self.placed[cell.index()]
    }

    /// The filled ones among these cells, with their digits.
    pub(crate) fn placed_in(&self, cells: CellSet) -> impl Iterator<Item = CandidateId> + Clone {
        (cells - self.empty)
            .iter()
            .filter_map(|cell| Some(CandidateId::new(cell, self.placed(cell)?)))
    }

    /// The sum of the digits that are placed in these cells.
    #[inline]
    pub(crate) fn placed_sum(&self, cells: CellSet) -> i16 {
        self.placed_in(cells).map(|placed| i16::from(placed.digit.get())).sum()
    }

    /// The digits that an empty cell could have if only the digits that it sees ruled any out.
    pub(crate) fn unseen_digits(&self, cell: CellId) -> DigitSet {
        let seen = self.placed_in(self.tables.peers(cell)).map(|peer| peer.digit);
        self.tables.subgrid.own_shape().digits() - seen.collect::<DigitSet>()
    }

    #[inline]
    pub(crate) fn empty_cells(&self) -> CellSet {
        self.empty
    }

    #[inline]
    pub(super) fn empty_count(&self, house: HouseId) -> usize {
        self.empty_counts[house.index()].into()
    }

    /// Whether any house has exactly one empty cell.
    #[inline]
    pub(super) fn has_nearly_full_house(&self) -> bool {
        // Testing all the houses without a branch is quicker than stopping at the first.
        self.empty_counts.iter().fold(false, |any, &count| any | (count == 1))
    }

    /// The candidates of a cell.
    #[inline]
    pub(crate) fn digits(&self, cell: CellId) -> DigitSet {
        self.by_cell.0[cell.index()].to_digits()
    }

    /// The candidates of every cell.
    #[inline]
    pub(crate) fn cell_digits(&self) -> &CellDigits {
        &self.by_cell
    }

    /// The candidates of every cell, and for a filled cell its digit.
    pub(super) fn possible_digits(&self) -> CellDigits {
        let mut digits = self.by_cell;
        for (set, placed) in digits.0.iter_mut().zip(self.placed) {
            set.0 |= (1 << placed.map_or(0, Digit::get)) >> 1;
        }
        digits
    }

    /// The number of candidates in a cell.
    #[inline]
    pub(super) fn candidate_count(&self, cell: CellId) -> usize {
        self.by_cell.0[cell.index()].len()
    }

    /// The digits that are a candidate in at least one of `cells`.
    pub(crate) fn digits_in(&self, cells: CellSet) -> DigitSet {
        self.by_cell.in_any(cells)
    }

    /// The cells that have `digit` as a candidate.
    #[inline]
    pub(crate) fn cells(&self, digit: Digit) -> CellSet {
        self.by_digit[digit.index()]
    }

    /// Where in `house` the digit can go.
    #[inline]
    pub(super) fn positions(&self, house: HouseId, digit: Digit) -> IndexSet {
        self.by_house[house.index()][digit.index()]
    }

    /// The positions in `house` of each digit.
    #[inline]
    pub(super) fn positions_by_digit(&self, house: HouseId) -> [IndexSet; 9] {
        self.by_house[house.index()]
    }

    /// The candidates of each cell of `house`.
    #[inline]
    pub(super) fn digits_by_position(&self, house: HouseId) -> [IndexSet; 9] {
        self.tables.members(house).map(|cell| self.by_cell.0[cell.index()])
    }

    /// The cells that have more than `count` candidates.
    #[inline]
    pub(super) fn cells_with_more_than(&self, count: usize) -> CellSet {
        // Each entry holds the cells that have more of the digits so far than its index.
        let mut more_than = [CellSet::EMPTY; 9];
        for cells in self.by_digit {
            for index in (0..count).rev() {
                more_than[index + 1] |= more_than[index] & cells;
            }
            more_than[0] |= cells;
        }
        more_than[count]
    }

    /// The cells that have exactly `count` candidates, which must be at least 1.
    #[inline]
    pub(super) fn cells_with_count(&self, count: usize) -> CellSet {
        self.cells_with_more_than(count - 1) - self.cells_with_more_than(count)
    }

    /// The cells that have at least one of `digits` as a candidate.
    #[inline]
    pub(super) fn cells_with_any(&self, digits: DigitSet) -> CellSet {
        digits.iter().fold(CellSet::EMPTY, |cells, digit| cells | self.cells(digit))
    }

    /// The positions in `house` of the cells that have several candidates, except for `excluded`.
    pub(super) fn undecided_positions(&self, house: HouseId, excluded: CellSet) -> IndexSet {
        IndexSet::matching(|position| {
            let cell = self.tables.members(house)[position];
            !excluded.contains(cell) && self.candidate_count(cell) >= 2
        })
    }

    /// The candidates for any of `digits` in any of `cells`, ordered by cell and then by digit.
    pub(crate) fn candidates(
        &self,
        cells: CellSet,
        digits: impl Into<DigitSet>,
    ) -> Vec<CandidateId> {
        let digits = digits.into();
        let cells = cells & self.cells_with_any(digits);
        let mut candidates = Vec::new();
        for cell in cells.iter() {
            candidates.extend(
                (self.digits(cell) & digits).iter().map(|digit| CandidateId::new(cell, digit)),
            );
        }
        candidates
    }

    /// Follows an XY-chain, assuming that its first cell is not `digit`. Yields the false candidate
    /// and then the true candidate of each cell.
    pub(crate) fn along_xy_chain(
        &self,
        cells: &[CellId],
        digit: Digit,
    ) -> impl Iterator<Item = [CandidateId; 2]> {
        cells.iter().scan(digit, |previous_digit, &cell| {
            let off = *previous_digit;
            let on = (self.digits(cell) - off).single()?;
            *previous_digit = on;
            Some([CandidateId::new(cell, off), CandidateId::new(cell, on)])
        })
    }

    fn insert(&mut self, CandidateId { cell, digit }: CandidateId) {
        self.by_cell.0[cell.index()] |= IndexSet::singleton(digit.index());
        self.by_digit[digit.index()] |= cell;
        for &(house, position) in self.tables.house_positions(cell) {
            self.by_house[house.index()][digit.index()] |= IndexSet::singleton(position);
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, CandidateId { cell, digit }: CandidateId) {
        self.by_cell.0[cell.index()] -= IndexSet::singleton(digit.index());
        self.by_digit[digit.index()] -= cell;
        for &(house, position) in self.tables.house_positions(cell) {
            self.by_house[house.index()][digit.index()] -= IndexSet::singleton(position);
        }
    }

    /// Fills a cell and removes its digit from the cell's peers. Singles that result are not
    /// filled.
    pub(super) fn place(&mut self, CandidateId { cell, digit }: CandidateId) {
        self.digits(cell).iter().for_each(|other| self.remove(CandidateId::new(cell, other)));
        (self.cells(digit) & self.tables.peers(cell))
            .iter()
            .for_each(|peer| self.remove(CandidateId::new(peer, digit)));
        self.fill(CandidateId { cell, digit });
    }

    /// Records a cell's digit, and leaves the candidates as they are.
    fn fill(&mut self, CandidateId { cell, digit }: CandidateId) {
        self.placed[cell.index()] = Some(digit);
        if self.empty.contains(cell) {
            self.empty -= cell;
            self.tables.houses_of(cell).for_each(|house| self.empty_counts[house.index()] -= 1);
        }
    }
}

/// The givens of a puzzle that lie in one of its grids.
fn givens(puzzle: &Puzzle, subgrid: Subgrid) -> impl Iterator<Item = CandidateId> {
    let givens = puzzle.givens().filled();
    givens.filter_map(move |(cell, digit)| Some(CandidateId::new(subgrid.id(cell)?, digit)))
}
