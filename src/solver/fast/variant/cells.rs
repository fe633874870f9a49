//! Cells by their positions in reading order: short lists for sweeps, and sets for building them.

use std::ops::{BitAnd, BitOr, Deref, Sub};

use crate::grid::bits;
use crate::grid::rules::LARGEST_VARIANT;

/// The position of a cell. The largest variant has just as many as a byte can number.
pub(super) type Position = u8;

/// No more cells than a house has.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells {
    positions: [Position; LARGEST_VARIANT],
    len: u8,
}

impl Cells {
    pub(super) fn push(&mut self, cell: Position) {
        self.positions[usize::from(self.len)] = cell;
        self.len += 1;
    }
}

impl Deref for Cells {
    type Target = [Position];

    #[inline(always)]
    fn deref(&self) -> &[Position] {
        &self.positions[..self.len.into()]
    }
}

impl FromIterator<Position> for Cells {
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
        let mut cells = Self::default();
        positions.into_iter().for_each(|cell| cells.push(cell));
        cells
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct CellSet([u64; 4]);

impl CellSet {
    #[inline]
    pub(super) fn of(cells: &[Position]) -> Self {
        cells.iter().copied().collect()
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: Position) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    pub(super) fn contains(self, cell: Position) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    pub(super) fn only_if(self, condition: bool) -> Self {
        Self(self.0.map(|word| word & u64::from(condition).wrapping_neg()))
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Position> {
        (0..4)
            .flat_map(move |word| bits(self.0[word]).map(move |bit| (64 * word + bit) as Position))
    }

    fn merge(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|nth| words(self.0[nth], other.0[nth])))
    }
}

impl FromIterator<Position> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
        let mut set = Self::default();
        positions.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.merge(other, |a, b| a | b)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.merge(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.merge(other, |a, b| a & !b)
    }
}
