//! Readers for the lines that gave no puzzle by their layout. They ignore whatever brackets,
//! punctuation and words stand around the cells.
//!
//! Each tries many ways to read the lines. That is safe only because a wrong way almost never gives
//! a puzzle that can be solved, and each says what it assumed.

pub(crate) mod cage_list;
mod cages;
mod cells_of_line;
mod dashes;
pub(crate) mod givens;
mod leftovers;
mod oversize;
mod positions;
mod run;

pub(crate) use leftovers::read_leftovers;
