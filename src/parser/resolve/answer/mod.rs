//! The answer that stands beside a puzzle: which `column` holds it, and the `last_grid` in its text.
//!
//! An answer may hold any mistake, so it is parsed without the checks that a puzzle must pass.

mod attempt;
mod column;
mod last_grid;

pub(crate) use self::attempt::is_attempt;
pub(crate) use self::column::Columns;
