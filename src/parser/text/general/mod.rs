//! Readers for the lines that no reader of layouts could make a puzzle of. They ignore the
//! *wrapper*: whatever brackets, punctuation and words stand around the cells.
//!
//! Each tries many ways to read the lines. That is safe only because a wrong way almost never gives
//! a puzzle that can be solved, and each says what it assumed.

mod cells_of_line;
pub(crate) mod givens;
mod lattice;
mod leftovers;
mod oversize;
mod run;
mod windows;

pub(crate) use self::leftovers::read_leftovers;
