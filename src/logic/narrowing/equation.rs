//! The ways to make a sum whose digits may repeat, except in cells that see each other.

use smallvec::SmallVec;

use crate::grid::{Digit, DigitSet};
use crate::logic::cell_digits::CellDigits;
use crate::logic::tables::{CellId, CellSet, Tables};

/// A digit is taken to be possible if this many tries have not settled it. No player would go further.
const MAX_TRIES: usize = 2000;

/// Keeps in each cell only the digits with which the terms can add up to `total`. A term is a cell
/// and the factor that its digit is multiplied by.
pub(in crate::logic) fn narrow(
    terms: &[(CellId, i32)],
    total: i32,
    tables: &Tables,
    digits: &mut CellDigits,
) {
    let mut search = Search { tables, terms: SmallVec::new(), tries_left: 0 };
    search.terms.extend(terms.iter().map(|&(cell, factor)| Term {
        cell,
        factor,
        allowed: digits.get(cell),
        confirmed: DigitSet::EMPTY,
        reach: [0; 2],
    }));
    for index in 0..terms.len() {
        let Term { cell, mut allowed, confirmed, .. } = search.terms[index];
        for digit in (allowed - confirmed).iter() {
            search.terms[index].allowed = digit.into();
            if !search.has_way(total) {
                allowed -= digit;
            }
        }
        search.terms[index].allowed = allowed;
        digits.keep(cell, allowed);
    }
}

#[derive(Clone, Copy)]
struct Term {
    cell: CellId,
    factor: i32,
    allowed: DigitSet,
    /// The digits that the cell has in a way that has been found.
    confirmed: DigitSet,
    /// The least and the most that this term and those after it can add up to.
    reach: [i32; 2],
}

struct Search<'a> {
    tables: &'a Tables,
    terms: SmallVec<[Term; 8]>,
    tries_left: usize,
}

impl Search<'_> {
    /// Whether the terms can add up to `total`.
    fn has_way(&mut self, total: i32) -> bool {
        let mut reach = [0; 2];
        for term in self.terms.iter_mut().rev() {
            let Some(ends) = term.allowed.lowest().zip(term.allowed.highest()) else {
                return false;
            };
            let [low, high] = [ends.0, ends.1].map(|digit| term.value(digit));
            reach = [reach[0] + low.min(high), reach[1] + low.max(high)];
            term.reach = reach;
        }
        self.tries_left = MAX_TRIES;
        self.fill(0, total, &mut [CellSet::EMPTY; 9])
    }

    /// Whether the terms from this index on can add up to `rest`. `taken` has, for each digit, the
    /// earlier cells that hold it.
    fn fill(&mut self, index: usize, rest: i32, taken: &mut [CellSet; 9]) -> bool {
        let Some(&term) = self.terms.get(index) else { return rest == 0 };
        if !(term.reach[0]..=term.reach[1]).contains(&rest) {
            return false;
        }
        let Some(tries_left) = self.tries_left.checked_sub(1) else { return true };
        self.tries_left = tries_left;
        let peers = self.tables.peers(term.cell);
        for digit in term.allowed.iter() {
            if (taken[digit.index()] & peers).is_empty() {
                taken[digit.index()] |= term.cell;
                if self.fill(index + 1, rest - term.value(digit), taken) {
                    self.terms[index].confirmed |= digit;
                    return true;
                }
                taken[digit.index()] -= term.cell;
            }
        }
        false
    }
}

impl Term {
    fn value(&self, digit: Digit) -> i32 {
        self.factor * i32::from(digit.get())
    }
}
