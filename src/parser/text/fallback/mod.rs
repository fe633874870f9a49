//! Fallback readers, for lines that gave no puzzle when read by their layout. They ignore any
//! brackets, punctuation and words around the cells.
//!
//! Each reader tries many candidate readings. That is safe only because a wrong reading almost
//! never gives a solvable puzzle, and because each match tells the user what was assumed.
//!
//! `leftovers` is the entry point. It runs the readers in this order:
//!
//! - `oversize` rejects a grid that is too large.
//! - `dashes` reads grids in which a word processor has merged dashes.
//! - `cages` reads killers and jigsaws, using `cage_list` to interpret their numbers.
//! - `givens` reads lists of row, column and digit.
//! - `sequence` reads 81 cells in order, using `cells_of_line` to tokenize each line.
//! - `positions` reads digits whose blanks are not written.

pub(crate) mod cage_list;
mod cages;
mod cells_of_line;
mod dashes;
pub(crate) mod givens;
mod leftovers;
mod oversize;
mod positions;
mod sequence;

pub(crate) use leftovers::read_leftovers;
