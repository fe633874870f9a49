//! Remembers what the clues rule out. The branches of a search, and those of the next search, leave a
//! clue with the same digits again and again.

use std::collections::HashMap;

use crate::grid::Cell;
use crate::logic::board::DIGITS;
use crate::logic::candidate_set::CandidateSet;
use crate::logic::cell_digits::CellDigits;
use crate::logic::tables::Tables;

/// The cache is emptied when it has this many entries, which take about 8 MB.
const MAX_ENTRIES: usize = 40_000;

/// The top left cell of a grid, the index of one of its clues, and the digits of the clue's cells.
type Key = (Cell, usize, u128);

#[derive(Default)]
pub(super) struct ClueCache(HashMap<Key, CandidateSet>);

impl ClueCache {
    /// What the clue with this index rules out.
    pub(super) fn ruled_out(
        &mut self,
        index: usize,
        tables: &Tables,
        digits: &CellDigits,
    ) -> CandidateSet {
        let clue = &tables.clues[index];
        if clue.cells.len() * DIGITS.len() > u128::BITS as usize {
            return clue.ruled_out(tables, digits);
        }
        if self.0.len() == MAX_ENTRIES {
            self.0.clear();
        }
        let sets = clue.cells.iter().map(|cell| u128::from(digits.get(cell).bits()));
        let key =
            (tables.subgrid.corner, index, sets.fold(0, |all, set| all << DIGITS.len() | set));
        *self.0.entry(key).or_insert_with(|| clue.ruled_out(tables, digits))
    }
}
