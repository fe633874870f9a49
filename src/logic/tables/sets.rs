//! Sets of cells and of small indices, as bits.

use super::ids::CellId;
use crate::grid::{CLASSIC_CELLS, DigitSet, bits, set_operators};

/// A set of cells, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet(u128);

set_operators!(CellSet);

impl CellSet {
    pub(crate) const EMPTY: Self = Self(0);
    /// Every cell that a grid can have.
    pub(crate) const ALL: Self = Self((1 << CLASSIC_CELLS) - 1);

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn contains(self, cell: CellId) -> bool {
        !(self & cell).is_empty()
    }

    #[inline]
    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(in crate::logic) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The cells that lie to the right of one of these, to the left, below and above.
    pub(crate) fn shifted(self) -> [Self; 4] {
        const FIRST_COLUMN: u128 = CellSet::ALL.0 / 0x1ff;
        [self.0 << 1 & !FIRST_COLUMN, (self.0 & !FIRST_COLUMN) >> 1, self.0 << 9, self.0 >> 9]
            .map(|bits| Self(bits) & Self::ALL)
    }

    /// The other cells that share an edge with one of these.
    pub(crate) fn neighbours(self) -> Self {
        self.shifted().into_iter().fold(Self::EMPTY, |all, cells| all | cells) - self
    }

    /// The only cell, if the set has exactly one.
    #[inline]
    pub(crate) fn single(self) -> Option<CellId> {
        self.iter().next().filter(|_| !self.has_several())
    }

    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = CellId> + Clone {
        std::iter::from_fn(move || {
            let cell = (self.0 != 0).then(|| CellId::from_index(self.0.trailing_zeros() as usize));
            self.0 &= self.0.wrapping_sub(1);
            cell
        })
    }
}

impl From<CellId> for CellSet {
    #[inline]
    fn from(cell: CellId) -> Self {
        // A look-up is quicker than a shift of 128 bits.
        static SINGLETONS: [CellSet; 256] = {
            let mut sets = [CellSet(0); 256];
            let mut cell = 0;
            while cell < CLASSIC_CELLS {
                sets[cell].0 = 1 << cell;
                cell += 1;
            }
            sets
        };
        SINGLETONS[cell.index()]
    }
}

impl FromIterator<CellId> for CellSet {
    fn from_iter<I: IntoIterator<Item = CellId>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | cell)
    }
}

/// A set of indices from 0 to 8: of the cells of a house, of the digits, or of parallel lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::logic) struct IndexSet(pub(in crate::logic) u16);

set_operators!(IndexSet);

impl IndexSet {
    pub(in crate::logic) const EMPTY: Self = Self(0);

    #[inline]
    pub(in crate::logic) fn singleton(index: impl Into<usize>) -> Self {
        Self(1 << index.into())
    }

    #[inline]
    pub(in crate::logic) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The digits that have these indices.
    #[inline]
    pub(in crate::logic) fn to_digits(self) -> DigitSet {
        DigitSet::from_bits(self.0.into())
    }

    #[inline]
    pub(in crate::logic) fn len(self) -> usize {
        static LENGTHS: [u8; 512] = {
            let mut lengths = [0; 512];
            let mut set = 0;
            while set < 512 {
                lengths[set] = set.count_ones() as u8;
                set += 1;
            }
            lengths
        };
        LENGTHS[usize::from(self.0) % 512].into()
    }

    #[inline]
    pub(in crate::logic) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        bits(self.0.into())
    }

    /// The indices from 0 to 8 that pass `test`.
    #[inline]
    pub(in crate::logic) fn matching(test: impl Fn(usize) -> bool) -> Self {
        Self((0..9).fold(0, |set, index| set | u16::from(test(index)) << index))
    }

    /// Every subset, in ascending order of its bits as a number.
    #[inline]
    pub(in crate::logic) fn all_subsets(self) -> impl Iterator<Item = Self> + Clone {
        let next = move |subset: &Self| {
            (*subset != self).then(|| Self(subset.0.wrapping_sub(self.0) & self.0))
        };
        std::iter::successors(Some(Self::EMPTY), next)
    }

    /// The subsets of this size, in the order that the scale searches them: {0, 1}, {0, 2}, {1, 2},
    /// {0, 3}, {1, 3} and so on.
    #[inline]
    pub(in crate::logic) fn subsets(self, size: usize) -> impl Iterator<Item = Self> + Clone {
        let source = if self.len() >= size { self } else { Self::EMPTY };
        source.all_subsets().filter(move |subset| subset.len() == size)
    }
}
