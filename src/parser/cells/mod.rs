//! Symbols, the digits that they stand for, and the proposal that every reader makes.

mod digits;
mod game;
mod proposal;
mod row;
mod symbol;

pub(super) use digits::Cells;
pub(super) use game::{Square, game, marks_of_mask};
pub(super) use proposal::Proposal;
pub(super) use row::{Row, Separation};
pub(super) use symbol::{Symbol, Token, each_character, is_blank_mark, is_number, scientific};
