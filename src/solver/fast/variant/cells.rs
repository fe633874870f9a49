//! Collections of cells: short lists for the sweeps, and sets for building the model.

use std::ops::{BitAnd, BitOr, Deref, Sub};

use crate::grid::geometry::Position;
use crate::grid::rules::MAX_VARIANT_SIZE;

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

impl From<&[Position]> for CellList {
    #[inline]
    fn from(cells: &[Position]) -> Self {
        let position = |index: usize| cells.get(index).copied().unwrap_or(0);
        assert!(cells.len() <= MAX_VARIANT_SIZE);
        Self { positions: std::array::from_fn(position), len: cells.len() as u8 }
    }
}

impl FromIterator<Position> for CellList {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
        let mut cells = Self::default();
        for cell in positions {
            cells.push(cell);
        }
        cells
    }
}

/// A set of cells or of houses, with a bit for each position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BitSet<const WORDS: usize>([u64; WORDS]);

/// The words that a set needs for the cells of a single grid.
pub(super) const GRID_WORDS: usize = MAX_VARIANT_SIZE.pow(2) / 64;

/// For each cell of a single grid, the set of that one cell. Joining these is quicker than setting a
/// bit, after which the CPU stalls when it reads the whole set.
static SINGLE_CELLS: [[u64; GRID_WORDS]; 64 * GRID_WORDS] = {
    let (mut sets, mut cell) = ([[0; GRID_WORDS]; _], 0);
    while cell < 64 * GRID_WORDS {
        sets[cell][cell / 64] = 1 << (cell % 64);
        cell += 1;
    }
    sets
};

impl<const WORDS: usize> BitSet<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);
    pub(super) const CAPACITY: usize = 64 * WORDS;

    #[inline]
    pub(super) fn from_positions(positions: &[Position]) -> Self {
        positions.iter().copied().collect()
    }

    #[inline]
    pub(super) fn insert(&mut self, position: Position) {
        let position = usize::from(position);
        if WORDS == GRID_WORDS {
            self.0.iter_mut().zip(SINGLE_CELLS[position]).for_each(|(word, bit)| *word |= bit);
        } else {
            self.0[position / 64] |= 1 << (position % 64);
        }
    }

    #[inline]
    pub(super) fn contains(&self, position: Position) -> bool {
        let word = if WORDS == 1 { 0 } else { usize::from(position / 64) };
        self.0[word] >> (position % 64) & 1 == 1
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
            let position = 64 * word + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(position as Position)
        })
    }

    #[inline]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = operation(*own, other));
        self
    }
}

impl<const WORDS: usize> FromIterator<Position> for BitSet<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
        let mut set = Self::EMPTY;
        for position in positions {
            set.insert(position);
        }
        set
    }
}

impl<const WORDS: usize> BitOr for BitSet<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> BitAnd for BitSet<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> Sub for BitSet<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
