//! What a reader returns, and how confident it may be.
//!
//! A reader collects the cells that it finds in a `RawGrid`. `weigh` counts the `evidence`
//! in them, derives a `confidence`, and makes a `Match`. Clashes are the main evidence: twenty digits
//! in the wrong places almost always clash, and those of a sudoku almost never do.

mod confidence;
mod context;
pub(crate) mod declared;
mod evidence;
mod found;
mod raw_grid;

pub(crate) use self::confidence::{near_miss_of_grid, weigh};
pub(crate) use self::context::{Context, History};
pub(crate) use self::declared::DeclaredRule;
pub(crate) use self::found::{
    CellColumns, Condition, Content, Manner, Match, Move, Reason, RecordFormat, Role,
};
pub(crate) use self::raw_grid::RawGrid;
