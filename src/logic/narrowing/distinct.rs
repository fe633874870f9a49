//! The ways to give some cells different digits that form one of several sets, as in a cage.

use smallvec::SmallVec;

use crate::grid::DigitSet;
use crate::logic::board::DIGITS;
use crate::logic::candidate_set::CandidateSet;
use crate::logic::cell_digits::CellDigits;
use crate::logic::tables::{CellId, CellSet, Tables};

/// No sum of different digits up to 9 has more than 12 combinations.
pub(crate) type SetList = SmallVec<[DigitSet; 12]>;

/// The sets that are written as these bit masks.
pub(in crate::logic) fn sets(masks: &[u16]) -> impl Iterator<Item = DigitSet> + Clone {
    masks.iter().map(|&mask| DigitSet::from_bits(mask.into()))
}

/// What all the ways to fill some cells have in common.
pub(in crate::logic) struct Arrangements {
    cells: CellSet,
    /// The sets that can be arranged in the cells.
    pub(in crate::logic) sets: SetList,
    /// For each cell in order, the digits that it has in some arrangement.
    possible: [DigitSet; 9],
}

impl Arrangements {
    /// Each set must have as many digits as there are cells.
    pub(in crate::logic) fn new(
        cells: CellSet,
        sets: impl Iterator<Item = DigitSet>,
        digits: &CellDigits,
    ) -> Self {
        let allowed = SetList::from_iter(cells.iter().map(|cell| digits.get(cell)));
        let available = digits.in_any(cells);
        let mut possible = [DigitSet::EMPTY; 9];
        let mut search = Search { possible: &mut possible, is_known: [0; 8], fits: [0; 8] };
        let sets = sets.filter(|&set| (set - available).is_empty() && search.fits(&allowed, set));
        Self { cells, sets: sets.collect(), possible }
    }

    /// Each cell, with the digits that it has in some arrangement.
    pub(in crate::logic) fn by_cell(&self) -> impl Iterator<Item = (CellId, DigitSet)> {
        self.cells.iter().zip(self.possible)
    }

    /// Keeps in each cell only the digits that it has in some arrangement.
    pub(in crate::logic) fn narrow(&self, digits: &mut CellDigits) {
        self.by_cell().for_each(|(cell, possible)| digits.keep(cell, possible));
    }

    /// The candidates that see every place of a digit that all the sets have.
    pub(in crate::logic) fn ruled_out_elsewhere(&self, tables: &Tables) -> CandidateSet {
        let mut ruled_out = CandidateSet::default();
        for digit in self.sets.iter().fold(DIGITS, |common, &set| common & set).iter() {
            let places = self.by_cell().filter(|(_, possible)| possible.contains(digit));
            let seeing = tables.common_peers(places.map(|(cell, _)| cell).collect());
            ruled_out.insert_all(seeing - self.cells, digit);
        }
        ruled_out
    }
}

/// A search that gives each cell a different digit, from the last cell to the first.
///
/// Its answer depends only on the digits that are still unused, since their number is that of the cells
/// still to fill. So it remembers the answers: `is_known` and `fits` have a bit for each set of digits.
struct Search<'a> {
    possible: &'a mut [DigitSet; 9],
    is_known: [u64; 8],
    fits: [u64; 8],
}

impl Search<'_> {
    /// Whether cells that allow these digits can take the digits of `set` between them. Notes the
    /// digits that each cell takes in doing so.
    fn fits(&mut self, allowed: &[DigitSet], set: DigitSet) -> bool {
        let Some((&last, others)) = allowed.split_last() else { return true };
        let (word, bit) = (set.bits() as usize / 64 % 8, 1 << (set.bits() % 64));
        if self.is_known[word] & bit == 0 {
            self.is_known[word] |= bit;
            for digit in (last & set).iter() {
                if self.fits(others, set - digit) {
                    self.possible[others.len()] |= digit;
                    self.fits[word] |= bit;
                }
            }
        }
        self.fits[word] & bit != 0
    }
}
