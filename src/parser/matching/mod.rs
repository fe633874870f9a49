//! What a reader returns, and how confident it may be.
//!
//! A reader collects the cells that it finds in a `RawGrid`. `Context::weigh` counts the `evidence`
//! in them, derives a `confidence`, and makes a `Match`. Clashes are the main evidence: twenty digits
//! in the wrong places almost always clash, and those of a sudoku almost never do.

mod confidence;
mod context;
pub(crate) mod declared;
mod evidence;
mod found;
mod raw_grid;
mod role;

pub(crate) use self::context::{Context, Known, miss};
pub(crate) use self::declared::DeclaredRule;
pub(crate) use self::found::{Condition, Content, How, Match, Move, Reason, RecordFormat};
pub(crate) use self::raw_grid::RawGrid;
pub(crate) use self::role::Role;
