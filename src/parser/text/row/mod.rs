//! Tokenizes one line: finds its fields, its cells and its long words, and whether it states a
//! rule.
//!
//! - `parsed` defines `Row`, the result.
//! - `tokenize` is the entry point, and decides the kind of row.
//! - `usual` recognises the most common rows and borders, as a shortcut.
//! - `cells` chooses among candidate readings of the cells: delimited fields, cells between bars
//!   (`ruled`), or cells separated by spaces (`words`).
//! - `plausible` checks that a candidate reading looks like a row of a sudoku.
//! - `long_words` finds the words that are long enough to be whole puzzles.
//! - `rule_line` classifies the lines that state the rules of a variant.
//! - `skipped` recognises a line that was not read as a row, but may have been meant as one.
//! - `typed_line` offers the tokenizer to the command line, which checks rows as they are typed.

mod cells;
pub(crate) mod long_words;
pub(crate) mod parsed;
pub(crate) mod plausible;
pub(crate) mod rule_line;
mod ruled;
pub(crate) mod skipped;
pub(crate) mod tokenize;
pub(crate) mod typed_line;
pub(crate) mod usual;
mod words;
