//! The vocabulary: shapes, cells, digits, houses, grids, rules and puzzles. No input or output.

mod alphabet;
mod bit_set;
mod bytes;
mod candidates;
mod canonical;
mod digit;
mod place;
mod puzzle;
pub(crate) mod rules;
mod shape;
#[cfg(test)]
pub(crate) mod testing;
mod values;

pub(crate) use alphabet::NO_MARKS;
pub use alphabet::{Alphabet, AlphabetError};
pub(crate) use bit_set::{bits, set_operators};
pub use bytes::GridError;
pub(crate) use candidates::Candidates;
pub use digit::{Digit, DigitSet};
pub use place::{Cell, House};
pub use puzzle::Puzzle;
pub use rules::{Breach, Rule, RuleError};
pub(crate) use shape::CLASSIC_CELLS;
pub use shape::{Shape, ShapeError};
pub use values::{Clash, Grid};
