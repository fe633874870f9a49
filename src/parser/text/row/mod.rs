//! One line, tokenized: its fields, its cells, its long words, and whether it states a rule.
//!
//! `tokenize` fills in a `Row`, at once if it is a `usual` one. Otherwise `cells` chooses among the layouts of cells, which are fields, `ruled`
//! boxes and `words`, and `plausible` says whether the result is like a row of a sudoku.

mod cells;
pub(crate) mod long_words;
pub(crate) mod parsed;
pub(crate) mod plausible;
pub(crate) mod rule_line;
mod ruled;
pub(crate) mod tokenize;
pub(crate) mod typed_line;
pub(crate) mod usual;
mod words;
