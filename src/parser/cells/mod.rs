//! Symbols, the digits that they stand for, and whether those make a puzzle.

mod digits;
pub(crate) mod fit;
mod game;
pub(crate) mod maps;
pub(crate) mod placeholders;
pub(crate) mod plain;
mod sizes;
mod statements;
mod symbol;

pub(crate) use self::digits::Symbols;
pub(crate) use self::fit::Fit;
pub(crate) use self::game::{GameCell, game, marks_of_mask, shape_of, with_rules, without_givens};
pub(crate) use self::placeholders::is_fragment;
pub(crate) use self::plain::PlainFormat;
pub(crate) use self::sizes::{is_square, nearest_size, usual_size_with};
pub(crate) use self::statements::{Statements, givens_of_variant};
pub(crate) use self::symbol::{
    MARKS_LENGTH, Symbol, Token, each_character, is_blank_mark, marks_in_slots, scientific,
    symbols_of_word,
};
