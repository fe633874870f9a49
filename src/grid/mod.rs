//! The basic types that the rest of the crate shares. Nothing here does input or output.
//!
//! - `place`: cells and houses. A *house* is a row, a column or a box.
//! - `shape`: the size of a grid and of its boxes. `houses` lists its houses.
//! - `canvas`: where overlapping grids lie. `layouts` has the table of those that have names.
//! - `digit`: digits and sets of digits. `digit_sets` has the sets that make each sum.
//! - `alphabet`: the symbols in which digits are written.
//! - `values`: a grid of digits and blanks.
//! - `bytes`: conversions between grids and arrays of numbers.
//! - `candidates`: the digits that each cell may still hold.
//! - `puzzle`: the givens, together with any pencil marks and rules.
//! - `moves`: what a player does to a grid.
//! - `rules`: the extra rules of variants, such as cages and diagonals.
//! - `geometry`: the houses and peers that a shape and its rules give, as data.
//! - `symmetry`: the patterns in which givens may lie.
//! - `canonical`: the minlex form, which equivalent 9x9 grids have in common.
//! - `bit_set`: helpers for sets that are stored as bit masks.
//! - `wording`: plurals and articles for messages.
//! - `testing`: puzzles for the unit tests.

mod alphabet;
mod bit_set;
mod bytes;
mod candidates;
mod canonical;
mod canvas;
mod digit;
pub(crate) mod digit_sets;
pub(crate) mod geometry;
mod houses;
mod layouts;
mod moves;
mod place;
mod puzzle;
pub(crate) mod rules;
mod shape;
pub(crate) mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
mod values;
pub(crate) mod wording;

pub(crate) use alphabet::NO_MARKS_SYMBOL;
pub use alphabet::{Alphabet, AlphabetError};
pub(crate) use bit_set::{bits, set_operators};
pub use bytes::GridError;
pub(crate) use candidates::Candidates;
pub use canvas::LayoutError;
pub(crate) use canvas::{BOX_SIDE, MAX_CANVAS_SIDE};
pub use digit::{Digit, DigitSet};
pub use moves::Move;
pub(crate) use place::parse_digits;
pub use place::{Cell, CellNameError, House};
pub use puzzle::Puzzle;
pub use rules::{Breach, Rule, RuleError};
pub(crate) use shape::CLASSIC_CELLS;
pub use shape::{Shape, ShapeError};
pub use values::{Clash, Grid};
pub use wording::plural;
