//! The vocabulary: shapes, cells, digits, houses, grids and puzzles. No input or output.

mod alphabet;
mod candidates;
mod digit;
mod place;
mod puzzle;
mod shape;
mod values;

pub use alphabet::{Alphabet, AlphabetError};
pub(crate) use candidates::Candidates;
pub use digit::{Digit, DigitSet};
pub use place::{Cell, House};
pub use puzzle::Puzzle;
pub use shape::{Shape, ShapeError};
pub use values::{Clash, Grid};

/// The number of cells in a 9x9 grid.
pub(crate) const CLASSIC_CELLS: usize = 81;

/// The positions of the set bits of `mask`, lowest first.
#[inline(always)]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}
