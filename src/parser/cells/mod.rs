//! Symbols, the digits that they stand for, and the proposal that every reader makes.

mod cell_row;
mod digits;
pub(crate) mod fit;
mod game;
pub(crate) mod maps;
pub(crate) mod placeholders;
mod symbol;

pub(crate) use self::cell_row::{CellRow, Separation};
pub(crate) use self::digits::Cells;
pub(crate) use self::fit::Fit;
pub(crate) use self::game::{GameCell, game, marks_of_mask, shape_of, with_rules};
pub(crate) use self::placeholders::{is_cells, is_fragment, is_placeholder};
pub(crate) use self::symbol::{
    Symbol, Token, each_character, is_blank_mark, is_number, scientific,
};
