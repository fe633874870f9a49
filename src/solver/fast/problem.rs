//! What the fast engines are asked to search.

use std::borrow::Cow;

use crate::grid::{CLASSIC_CELLS, Candidates, Cell, Digit, Grid, Puzzle, Shape};

/// A puzzle to search. It borrows the givens or the candidates, so creating one copies nothing.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    start: Start<'a>,
    /// A digit that a cell must not hold.
    pub(super) excluded: Option<(Cell, Digit)>,
}

/// What the search starts from.
#[derive(Clone, Copy)]
enum Start<'a> {
    Givens(&'a Grid),
    Candidates(&'a Candidates),
}

impl<'a> Problem<'a> {
    /// The same problem, with `digit` forbidden in `cell`.
    pub(crate) fn excluding(self, cell: Cell, digit: Digit) -> Self {
        Self { excluded: Some((cell, digit)), ..self }
    }

    #[inline]
    pub(super) fn shape(&self) -> Shape {
        match self.start {
            Start::Givens(givens) => givens.shape(),
            Start::Candidates(candidates) => candidates.shape(),
        }
    }

    /// Whether the problem has rules or overlapping grids.
    #[inline]
    pub(super) fn is_variant(&self) -> bool {
        self.shape().is_overlapping()
            || matches!(self.start, Start::Candidates(candidates) if !candidates.rules().is_empty())
    }

    /// The givens, if the problem starts from a 9x9 grid without pencil marks.
    #[inline]
    pub(super) fn classic_givens(&self) -> Option<&'a [u8; CLASSIC_CELLS]> {
        match self.start {
            Start::Givens(givens) => givens.as_classic(),
            Start::Candidates(_) => None,
        }
    }

    /// Writes the bits of each cell's candidates, without the excluded digit. The grid must be no
    /// larger than 16x16.
    #[inline]
    pub(super) fn write_sets(&self, sets: &mut [u16]) {
        match self.start {
            Start::Givens(givens) => {
                let all = givens.shape().digits().bits() as u16;
                for (set, &value) in sets.iter_mut().zip(givens.as_bytes()) {
                    *set = if value == 0 { all } else { 1 << (value - 1) };
                }
            }
            Start::Candidates(candidates) => {
                for (set, digits) in sets.iter_mut().zip(candidates.sets()) {
                    *set = digits.bits() as u16;
                }
            }
        }
        if let Some((cell, digit)) = self.excluded {
            sets[self.shape().index(cell)] &= !(1 << digit.index());
        }
    }

    /// The candidates of every cell, without the excluded digit.
    pub(super) fn candidates(&self) -> Cow<'a, Candidates> {
        let mut candidates = match self.start {
            Start::Givens(givens) => Cow::Owned(Candidates::new(givens)),
            Start::Candidates(candidates) => Cow::Borrowed(candidates),
        };
        if let Some((cell, digit)) = self.excluded {
            candidates.to_mut()[cell] -= digit;
        }
        candidates
    }
}

impl<'a> From<&'a Grid> for Problem<'a> {
    #[inline]
    fn from(givens: &'a Grid) -> Self {
        Self { start: Start::Givens(givens), excluded: None }
    }
}

impl<'a> From<&'a Candidates> for Problem<'a> {
    #[inline]
    fn from(candidates: &'a Candidates) -> Self {
        Self { start: Start::Candidates(candidates), excluded: None }
    }
}

impl<'a> From<&'a Puzzle> for Problem<'a> {
    #[inline]
    fn from(puzzle: &'a Puzzle) -> Self {
        puzzle.constraints().map_or_else(|| puzzle.givens().into(), Self::from)
    }
}
