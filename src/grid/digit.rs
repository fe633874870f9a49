//! Digits and sets of digits.

use std::fmt;
use std::num::NonZeroU8;

use super::bit_set::{bits, set_operators};

/// What a cell can hold: a number from 1 to the size of the grid, independent of the symbol in
/// which it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The largest digit of the largest grid.
    pub(super) const MAX_VALUE: usize = 25;

    /// The digit with this value, or `None` for 0 and for values beyond the largest grid.
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        match NonZeroU8::new(value) {
            Some(value) if value.get() as usize <= Self::MAX_VALUE => Some(Self(value)),
            _ => None,
        }
    }

    /// The value, counted from 1.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The digit with this index, where index 0 is the digit 1.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The value, counted from 0.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of digits, such as the pencil marks of a cell.
///
/// ```
/// use sudoku::{Digit, DigitSet};
///
/// let marks: DigitSet = [2, 7].into_iter().filter_map(Digit::new).collect();
/// assert_eq!(marks.len(), 2);
/// assert!(marks.contains(Digit::new(7).unwrap()));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u32);

impl DigitSet {
    /// The set with no digits.
    pub const EMPTY: Self = Self(0);

    /// Whether `digit` is in the set.
    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 == 1
    }

    /// The number of digits in the set.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no digits.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits in ascending order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Digit> + Clone {
        bits(self.0.into()).map(Digit::from_index)
    }

    /// The digits from 1 to `count`.
    #[inline]
    pub(crate) const fn up_to(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    /// The set with this bit mask, where bit 0 represents the digit 1.
    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) fn lowest(self) -> Option<Digit> {
        self.iter().next()
    }

    #[inline]
    pub(crate) fn highest(self) -> Option<Digit> {
        Some(Digit::from_index(self.0.checked_ilog2()? as usize))
    }

    /// Whether the set has more than one digit. This is cheaper than `len() > 1` when the CPU is
    /// not known to have a population count instruction.
    #[inline]
    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The digit, if there is exactly one.
    #[inline]
    pub(crate) fn single(self) -> Option<Digit> {
        self.lowest().filter(|_| !self.has_several())
    }
}

impl From<Digit> for DigitSet {
    #[inline]
    fn from(digit: Digit) -> Self {
        Self(1 << digit.index())
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | digit)
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}

set_operators!(DigitSet);
