//! Random choices that are the same for a given seed in every version.
//!
//! Only the ChaCha8 stream comes from a dependency, because that is a standard. A library's
//! shuffling algorithm may change from one version to the next.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::logic::tables::{CellId, CellSet};

/// The random numbers of one attempt.
pub(super) struct Random(ChaCha8Rng);

impl Random {
    /// Each attempt has a stream of its own, so attempts can be made in any order.
    /// A seed has several unrelated series of attempts.
    pub(super) fn new(seed: u64, series: u8, attempt: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8] = series;
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(attempt);
        Self(stream)
    }

    /// A number below `bound`. The bias is under one in ten million for the bounds used here.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// One of the cells, unless there is none.
    pub(super) fn cell(&mut self, cells: CellSet) -> Option<CellId> {
        cells.iter().nth(self.below(cells.len()))
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
