//! A short list of small numbers that fits in one register. With arrays of bytes instead, the
//! search takes twice as long.

/// Up to sixteen numbers below 16. The first is in the lowest bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Nibbles(pub(super) u64);

impl Nibbles {
    #[inline(always)]
    pub(super) fn get(self, index: usize) -> usize {
        (self.0 >> (4 * index) & 15) as usize
    }

    /// Sets the number at `index`, which must still be 0.
    #[inline(always)]
    pub(super) fn fill(&mut self, index: usize, value: usize) {
        self.0 |= (value as u64) << (4 * index);
    }

    /// Exchanges the `count` numbers that start at index `a` with those that start at index `b`.
    #[inline(always)]
    pub(super) fn swap(&mut self, a: usize, b: usize, count: usize) {
        let difference = (self.0 >> (4 * a) ^ self.0 >> (4 * b)) & ((1 << (4 * count)) - 1);
        self.0 ^= difference << (4 * a) ^ difference << (4 * b);
    }
}

impl FromIterator<usize> for Nibbles {
    #[inline(always)]
    fn from_iter<T: IntoIterator<Item = usize>>(values: T) -> Self {
        let mut nibbles = Self::default();
        values.into_iter().enumerate().for_each(|(index, value)| nibbles.fill(index, value));
        nibbles
    }
}
