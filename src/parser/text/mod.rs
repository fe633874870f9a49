//! Lines, tables, rows and grids.
//!
//! `document` routes each line. `classify` sorts it: a `table`'s row, a puzzle on `one_line`, a
//! `row`, a gap or text. `assemble` gathers rows, and `frame` finds the grids in them. Lines of 81
//! digits and dots skip all that, through `bare`.
//!
//! A row's cells are in `fields`, `ruled` between bars, or `words`; a `sequence` is a whole puzzle
//! in such cells. `vacancy` and `label` notice records that have lost their puzzle. `passage` keeps
//! the lines that gave none for the general readers, and `keeping` gives results their records.

mod assemble;
mod bare;
mod classify;
mod document;
mod fields;
mod frame;
mod general;
mod keeping;
mod label;
mod one_line;
mod passage;
mod plausible;
mod row;
mod ruled;
mod sequence;
mod table;
mod vacancy;
pub(crate) mod variants;
mod words;

pub(crate) use self::classify::classifier::{Classifier, read_value};
pub(crate) use self::document::Document;
pub(crate) use self::general::givens::{Numbering, Triple};
pub(crate) use self::plausible::{SIXTEEN, WIDEST_ROW, is_plausible};
pub(crate) use self::row::is_row;
