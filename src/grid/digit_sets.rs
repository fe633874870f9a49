//! The sets of distinct digits that make each sum. Bit 0 of a set stands for the digit 1.

use std::sync::OnceLock;

use super::bit_set::bits;
use super::rules::MAX_VARIANT_SIZE;

/// The sum of the digits from 1 to `size`.
pub(crate) fn house_sum(size: usize) -> usize {
    size * (size + 1) / 2
}

/// The sum of the digits of a set.
pub(crate) fn sum(set: u16) -> i16 {
    bits(set.into()).map(|index| index as i16 + 1).sum()
}

/// The sets of `count` distinct digits, each at most `size`, that add up to `sum`.
pub(crate) fn with_sum(size: usize, count: usize, sum: i16) -> &'static [u16] {
    static TABLES: [OnceLock<Vec<Vec<u16>>>; MAX_VARIANT_SIZE + 1] =
        [const { OnceLock::new() }; MAX_VARIANT_SIZE + 1];
    let sums = house_sum(size) + 1;
    let table = TABLES[size].get_or_init(|| {
        let mut table = vec![Vec::new(); (size + 1) * sums];
        for set in 0..=u16::MAX >> (MAX_VARIANT_SIZE - size) {
            table[set.count_ones() as usize * sums + self::sum(set) as usize].push(set);
        }
        table
    });
    let sum = usize::try_from(sum).ok().filter(|&sum| sum < sums);
    sum.and_then(|sum| table.get(count * sums + sum)).map_or(&[], Vec::as_slice)
}

/// The set of the digits up to `size` that pass a test.
pub(crate) fn matching(size: usize, test: impl Fn(i16) -> bool) -> u16 {
    (0..size as i16).fold(0, |set, index| set | u16::from(test(index + 1)) << index)
}
