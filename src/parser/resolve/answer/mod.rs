//! Finds the answer that is given with a puzzle.
//!
//! - `column`: which column or member holds the answer.
//! - `last_grid`: which grid in that text is the answer.
//! - `attempt`: whether an unlabelled grid could be an answer.
//!
//! An answer may hold any mistake, so it is parsed without the checks that a puzzle must pass.

mod attempt;
mod column;
mod last_grid;

pub(crate) use self::attempt::is_attempt;
pub(crate) use self::column::AnswerColumns;
