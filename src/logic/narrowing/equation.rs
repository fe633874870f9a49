//! The ways to make a sum whose digits may repeat, except in cells that see each other.

use smallvec::SmallVec;

use crate::grid::{Digit, DigitSet};
use crate::logic::cell_digits::CellDigits;
use crate::logic::tables::{CellId, CellSet, Tables};

/// If more cells than this have a choice of digits, only the least and the most that they can add up to
/// are considered. Trying every way would take far longer, and no player would do it.
const MAX_OPEN_CELLS: usize = 6;

/// Keeps in each cell only the digits with which the terms can add up to `total`. A term is a cell
/// and the factor that its digit is multiplied by.
pub(in crate::logic) fn narrow(
    terms: &[(CellId, i32)],
    total: i32,
    tables: &Tables,
    digits: &mut CellDigits,
) {
    let mut search = Search { tables, terms: SmallVec::new() };
    search.terms.extend(terms.iter().map(|&(cell, factor)| Term {
        cell,
        factor,
        allowed: digits.get(cell),
        confirmed: DigitSet::EMPTY,
        reach: [0; 2],
    }));
    if search.terms.iter().filter(|term| term.allowed.has_several()).count() > MAX_OPEN_CELLS {
        return narrow_by_bounds(&search.terms, total, digits);
    }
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

/// Keeps the digits that leave the other terms a total between their least and their most.
fn narrow_by_bounds(terms: &[Term], total: i32, digits: &mut CellDigits) {
    let bounds = |term: &Term| term.bounds().unwrap_or_default();
    let [least, most] = [0, 1].map(|end| terms.iter().map(|term| bounds(term)[end]).sum::<i32>());
    for term in terms {
        let others = least - bounds(term)[0]..=most - bounds(term)[1];
        let fits = |&digit: &Digit| others.contains(&(total - term.value(digit)));
        digits.keep(term.cell, term.allowed.iter().filter(fits).collect());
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
}

impl Search<'_> {
    /// Whether the terms can add up to `total`.
    fn has_way(&mut self, total: i32) -> bool {
        let mut reach = [0; 2];
        for term in self.terms.iter_mut().rev() {
            let Some([least, most]) = term.bounds() else { return false };
            reach = [reach[0] + least, reach[1] + most];
            term.reach = reach;
        }
        self.fill(0, total, &mut [CellSet::EMPTY; 9])
    }

    /// Whether the terms from this index on can add up to `rest`. `taken` has, for each digit, the
    /// earlier cells that hold it.
    fn fill(&mut self, index: usize, rest: i32, taken: &mut [CellSet; 9]) -> bool {
        let Some(&term) = self.terms.get(index) else { return rest == 0 };
        if !(term.reach[0]..=term.reach[1]).contains(&rest) {
            return false;
        }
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
    /// The least and the most that the term can be, unless its cell has no digit left.
    fn bounds(&self) -> Option<[i32; 2]> {
        let (first, last) =
            (self.value(self.allowed.lowest()?), self.value(self.allowed.highest()?));
        Some([first.min(last), first.max(last)])
    }

    fn value(&self, digit: Digit) -> i32 {
        self.factor * i32::from(digit.get())
    }
}
