//! The position in a whole puzzle, as a board for each of its grids.
//!
//! A technique sees one grid at a time. Overlapping grids help each other only through the cells that
//! they share, which always have the same digits and candidates on all their boards.

use std::ops::Deref;

use super::board::{Board, CandidateId};
use super::candidate_set::CandidateSet;
use super::deduction::Deduction;
use super::tables::{CellId, CellSet, Tables};
use crate::grid::{Cell, DigitSet, Grid, Puzzle, Shape};

/// A cell that two grids have: the index of each grid, with its number for the cell.
type SharedCell = [(usize, CellId); 2];

/// The boards of a puzzle, in the reading order of their grids.
#[derive(Clone)]
pub(super) struct Boards {
    boards: Vec<Board>,
    /// Each shared cell, in both orders of its grids.
    shared: Vec<SharedCell>,
}

impl Boards {
    /// The boards with every candidate that the givens and pencil marks of a puzzle allow. Its grids
    /// must be no larger than 9x9.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let boards =
            Vec::from_iter(Tables::for_each_grid(puzzle).map(|tables| Board::new(puzzle, tables)));
        let mut shared = Vec::new();
        for (first, board) in boards.iter().enumerate() {
            for (second, other) in boards.iter().enumerate().filter(|&(index, _)| index != first) {
                shared.extend(CellSet::ALL.iter().filter_map(|cell| {
                    let same_cell = other.tables.subgrid.id(board.tables.cell(cell))?;
                    Some([(first, cell), (second, same_cell)])
                }));
            }
        }
        let mut all = Self { boards, shared };
        all.copy_shared_cells();
        all
    }

    /// Places the givens of `progress`, and keeps only the candidates that it allows.
    pub(super) fn restrict(&mut self, progress: &Puzzle) {
        self.boards.iter_mut().for_each(|board| board.restrict(progress));
        self.copy_shared_cells();
    }

    #[inline]
    pub(super) fn apply(&mut self, deduction: &Deduction) {
        deduction.apply_to(&mut self.boards[deduction.grid]);
        if !self.shared.is_empty() {
            self.copy_shared_cells();
        }
    }

    /// Removes candidates from the grid with this index.
    pub(super) fn remove(&mut self, grid: usize, candidates: CandidateSet) {
        candidates.iter().for_each(|candidate| self.boards[grid].remove(candidate));
        self.copy_shared_cells();
    }

    /// The deduction that `find` makes on the first board where it makes any.
    pub(super) fn find(&self, find: impl Fn(&Board) -> Option<Deduction>) -> Option<Deduction> {
        self.iter().enumerate().find_map(|(grid, board)| Some(Deduction { grid, ..find(board)? }))
    }

    /// The digits that are placed so far. `shape` is that of the puzzle.
    pub(super) fn filled(&self, shape: Shape) -> Grid {
        let mut grid = Grid::empty(shape);
        for board in &self.boards {
            for CandidateId { cell, digit } in board.placed_in(board.tables.all_cells) {
                grid.set(board.tables.cell(cell), Some(digit));
            }
        }
        grid
    }

    /// The empty cells of all the grids, in reading order.
    pub(super) fn empty_cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for board in &self.boards {
            cells.extend(board.empty_cells().iter().map(|cell| board.tables.cell(cell)));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Makes the boards agree on the cells that they share.
    fn copy_shared_cells(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &[(from, same_cell), (to, cell)] in &self.shared {
                let source = &self.boards[from];
                let (placed, candidates) = (source.placed(same_cell), source.digits(same_cell));
                let board = &mut self.boards[to];
                let ruled_out = match placed {
                    Some(_) => DigitSet::EMPTY,
                    None => board.digits(cell) - candidates,
                };
                for digit in ruled_out.iter() {
                    board.remove(CandidateId::new(cell, digit));
                    has_changed = true;
                }
                if let Some(digit) = placed.filter(|_| board.placed(cell).is_none()) {
                    board.place(CandidateId::new(cell, digit));
                    has_changed = true;
                }
            }
        }
    }
}

impl Deref for Boards {
    type Target = [Board];

    fn deref(&self) -> &[Board] {
        &self.boards
    }
}
