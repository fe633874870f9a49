//! The matches that the readers of each format return, and how confident they are.
//!
//! A reader collects the cells that it finds in a `RawGrid`, and `classify_grid` turns that into a `Match`.
//! Clashes are the main evidence: twenty digits in the wrong places almost always clash, and those
//! of a sudoku almost never do.
//!
//! - `raw_grid`: cells that may be a grid.
//! - `evidence`: counts of the blanks, symbols and repeats in those cells.
//! - `confidence`: decides from the evidence whether the cells are meant as a puzzle.
//! - `found`: the `Match` type.
//! - `context`: the options, and a summary of the input so far.
//! - `declared`: the rules that a key, a column or a line declares.

mod confidence;
mod context;
pub(crate) mod declared;
mod evidence;
mod found;
mod raw_grid;

pub(crate) use self::confidence::{classify_grid, near_miss_of_grid};
pub(crate) use self::context::{Context, History};
pub(crate) use self::declared::DeclaredRule;
pub(crate) use self::found::{
    CellColumns, Condition, Content, Match, ReadingMethod, RecordFormat, Role, SkipReason,
};
pub(crate) use self::raw_grid::RawGrid;

pub(crate) use self::confidence::CLASHES;
