//! What each whole line is: a table's row, a puzzle, a row of a grid, a gap or text.
//!
//! `Classifier::line` tries each in turn. Outside tables and the strings of other programs, a line
//! goes to `long` if it has a word that may be a whole puzzle, and else to `short`.

pub(crate) mod classifier;
mod long;
mod short;
