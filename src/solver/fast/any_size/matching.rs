//! Whether each cell of a house can have a digit of its own, and which digits those can be.
//!
//! That twelve digits do not fit in eleven cells takes clause learning longer to prove than anyone
//! would wait. A matching shows it at once, and finds every naked and hidden subset too.

use super::geometry::Geometry;
use super::propagate;
use crate::grid::{Candidates, Digit, DigitSet, Shape};

/// For each digit, the cell of the house that it is matched with.
type Owners = [Option<usize>; Shape::MAX_SIZE];

/// Removes the candidates that are in no matching. `None` means that there is no solution.
pub(super) fn narrow(mut candidates: Candidates) -> Option<Candidates> {
    loop {
        let (before, houses) = (candidates.clone(), &Geometry::of(candidates.shape()).houses);
        for house in houses {
            let sets: Vec<DigitSet> = house.iter().map(|&cell| candidates.sets()[cell]).collect();
            let cells = house.iter().zip(matchable(&sets)?);
            cells.for_each(|(&cell, set)| candidates.sets_mut()[cell] = set);
        }
        if candidates == before {
            return Some(candidates);
        }
        candidates = propagate(candidates)?;
    }
}

/// The digits that each cell of a house has in some matching.
fn matchable(sets: &[DigitSet]) -> Option<Vec<DigitSet>> {
    let mut owners: Owners = [None; Shape::MAX_SIZE];
    for cell in 0..sets.len() {
        seat(cell, sets, &mut owners, &mut DigitSet::default()).then_some(())?;
    }
    let owners: Vec<usize> = owners.into_iter().flatten().collect();
    // When a digit is taken from its owner, these are the digits that may change hands in turn.
    let mut reach: Vec<DigitSet> = owners.iter().map(|&cell| sets[cell]).collect();
    for via in (0..sets.len()).map(Digit::from_index) {
        let onward = reach[via.index()];
        reach.iter_mut().filter(|set| set.contains(via)).for_each(|set| *set |= onward);
    }
    let mut matchable = sets.to_vec();
    for (own, cell) in (0..).map(Digit::from_index).zip(owners) {
        // A cell can take another digit only if the exchange comes round to its own.
        matchable[cell] = sets[cell].iter().filter(|it| reach[it.index()].contains(own)).collect();
    }
    Some(matchable)
}

/// Finds a digit for a cell, moving other cells to other digits if need be: an augmenting path.
fn seat(cell: usize, sets: &[DigitSet], owners: &mut Owners, tried: &mut DigitSet) -> bool {
    while let Some(digit) = (sets[cell] - *tried).lowest() {
        *tried |= digit;
        if owners[digit.index()].is_none_or(|other| seat(other, sets, owners, tried)) {
            owners[digit.index()] = Some(cell);
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matchable_bits(bits: [u32; 4]) -> Option<Vec<u32>> {
        Some(matchable(&bits.map(DigitSet::from_bits))?.into_iter().map(DigitSet::bits).collect())
    }

    #[test]
    fn a_pair_keeps_its_digits_from_the_other_cells() {
        let narrowed = matchable_bits([0b0011, 0b1111, 0b0011, 0b1110]);
        assert_eq!(narrowed, Some(vec![0b0011, 0b1100, 0b0011, 0b1100]));
    }

    #[test]
    fn three_cells_cannot_share_two_digits() {
        assert_eq!(matchable_bits([0b0011, 0b0011, 0b1111, 0b0011]), None);
    }
}
