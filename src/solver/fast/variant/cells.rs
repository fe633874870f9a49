//! Collections of cells: short lists for the sweeps, and sets for building the model.

use std::ops::{BitAnd, BitOr, Deref, Sub};

use crate::grid::rules::MAX_VARIANT_SIZE;

/// The position of a cell in reading order. The largest variant has 256 cells, so a byte is just
/// enough.
pub(super) type Position = u8;

pub(super) const MAX_CELLS: usize = Position::MAX as usize + 1;

/// A list of at most as many cells as a house has, stored inline.
#[derive(Clone, Copy, Default)]
pub(super) struct CellList {
    positions: [Position; MAX_VARIANT_SIZE],
    len: u8,
}

impl CellList {
    #[inline]
    pub(super) fn push(&mut self, cell: Position) {
        self.positions[usize::from(self.len)] = cell;
        self.len += 1;
    }
}

impl Deref for CellList {
    type Target = [Position];

    #[inline(always)]
    fn deref(&self) -> &[Position] {
        &self.positions[..self.len.into()]
    }
}

impl FromIterator<Position> for CellList {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
        let mut cells = Self::default();
        for cell in positions {
            cells.push(cell);
        }
        cells
    }
}

/// A set of cells, with a bit for each position.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct CellSet([u64; 4]);

/// For each position, the set of that one cell. Joining these is quicker than setting a bit, after
/// which the CPU stalls when it reads the whole set.
static SINGLE_CELLS: [CellSet; MAX_CELLS] = {
    let (mut sets, mut cell) = ([CellSet([0; 4]); MAX_CELLS], 0);
    while cell < MAX_CELLS {
        sets[cell].0[cell / 64] = 1 << (cell % 64);
        cell += 1;
    }
    sets
};

impl CellSet {
    #[inline]
    pub(super) fn from_positions(cells: &[Position]) -> Self {
        cells.iter().copied().collect()
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: Position) {
        *self = *self | SINGLE_CELLS[usize::from(cell)];
    }

    pub(super) fn contains(self, cell: Position) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    /// This set if `condition` holds, and otherwise the empty set. It is computed without a branch.
    pub(super) fn only_if(self, condition: bool) -> Self {
        Self(self.0.map(|word| word & u64::from(condition).wrapping_neg()))
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Position> {
        let (mut rest, mut word) = (self.0[0], 0);
        std::iter::from_fn(move || {
            while rest == 0 {
                word += 1;
                rest = *self.0.get(word)?;
            }
            let cell = 64 * word + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(cell as Position)
        })
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| operation(self.0[index], other.0[index])))
    }
}

impl FromIterator<Position> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
        let mut set = Self::default();
        for cell in positions {
            set.insert(cell);
        }
        set
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
