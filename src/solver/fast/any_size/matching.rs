//! Bipartite matching within a house: whether each cell can have a different digit, and which
//! digits those can be.
//!
//! Clause learning takes far too long to prove that twelve digits do not fit in eleven cells. A
//! matching shows that at once, and also finds every naked and hidden subset.

use super::propagate;
use super::tables::Tables;
use crate::grid::{Candidates, Digit, DigitSet, Shape};

/// For each digit, the cell of the house that it is matched with.
type Matching = [Option<usize>; Shape::MAX_SIZE];

/// Removes the candidates that are in no matching. `None` means that there is no solution.
pub(super) fn narrow(mut candidates: Candidates) -> Option<Candidates> {
    loop {
        let before = candidates.clone();
        for house in &Tables::for_shape(candidates.shape()).houses {
            let sets: Vec<DigitSet> = house.iter().map(|&cell| candidates.sets()[cell]).collect();
            for (&cell, set) in house.iter().zip(matchable(&sets)?) {
                candidates.sets_mut()[cell] = set;
            }
        }
        if candidates == before {
            return Some(candidates);
        }
        candidates = propagate(candidates)?;
    }
}

/// The digits that each cell of a house has in some matching, or `None` if there is no matching.
fn matchable(sets: &[DigitSet]) -> Option<Vec<DigitSet>> {
    let mut cell_of_digit: Matching = [None; Shape::MAX_SIZE];
    for cell in 0..sets.len() {
        if !augment(cell, sets, &mut cell_of_digit, &mut DigitSet::default()) {
            return None;
        }
    }
    let cell_of_digit: Vec<usize> = cell_of_digit.into_iter().flatten().collect();
    // A cell that loses its digit must take another, whose cell must then take another, and so on.
    // For each digit, this is the set of digits that such a chain can reach.
    let mut reachable: Vec<DigitSet> = cell_of_digit.iter().map(|&cell| sets[cell]).collect();
    for via in (0..sets.len()).map(Digit::from_index) {
        let onward = reachable[via.index()];
        for set in reachable.iter_mut().filter(|set| set.contains(via)) {
            *set |= onward;
        }
    }
    let mut matchable = sets.to_vec();
    for (matched_digit, cell) in (0..).map(Digit::from_index).zip(cell_of_digit) {
        // A cell can take another digit only if the chain from that digit reaches the cell's own.
        matchable[cell] = sets[cell]
            .iter()
            .filter(|digit| reachable[digit.index()].contains(matched_digit))
            .collect();
    }
    Some(matchable)
}

/// Matches `cell` with a digit by an augmenting path, which moves other cells to other digits where
/// necessary. Returns false if there is no such path.
fn augment(
    cell: usize,
    sets: &[DigitSet],
    cell_of_digit: &mut Matching,
    tried: &mut DigitSet,
) -> bool {
    while let Some(digit) = (sets[cell] - *tried).lowest() {
        *tried |= digit;
        if cell_of_digit[digit.index()]
            .is_none_or(|other| augment(other, sets, cell_of_digit, tried))
        {
            cell_of_digit[digit.index()] = Some(cell);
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
