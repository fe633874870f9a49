//! Turns the text of cells into symbols, the symbols into digits, and the digits into a puzzle.
//!
//! - `symbol` reads the text of one cell as a `Symbol`. It decides which characters and words mean
//!   a blank, such as `.`, `-`, `0` and `null`. To see where a `-` becomes a blank, start at
//!   `is_blank_mark` in `symbol.rs`.
//! - `digits` infers the shape of a grid, and converts its symbols to digits, in the alphabet that
//!   `alphabet` infers.
//! - `overlapping` places symbols on overlapping grids, and chooses their layout. `outline` finds the
//!   grids of a layout that has no name. `joining` makes one puzzle of grids that are written apart.
//! - `sizes` infers the size of a grid from a cell count or a digit.
//! - `plain` reads the most common layout, 81 digits and dots, without tokenizing it.
//! - `fit` chooses among candidate readings by how well each works as a puzzle.
//! - `placeholders` recognises records that are empty or truncated.
//! - `game` builds the entry for a saved game, and adds rules to an entry.
//! - `maps` builds cages and regions from a label for each cell.
//! - `statements` collects the rules, size, box shape and layout that a typed variant states.

mod alphabet;
mod digits;
pub(crate) mod fit;
mod game;
pub(crate) mod joining;
pub(crate) mod maps;
pub(crate) mod outline;
pub(crate) mod overlapping;
pub(crate) mod placeholders;
pub(crate) mod plain;
mod sizes;
mod statements;
mod symbol;

pub(crate) use self::digits::Symbols;
pub(crate) use self::fit::Fit;
pub(crate) use self::game::{
    GameCell, game_entry, marks_from_mask, variant_shape, with_rules, without_givens,
};
pub(crate) use self::placeholders::is_fragment;
pub(crate) use self::plain::PlainFormat;
pub(crate) use self::sizes::{is_square, nearest_size, usual_size_with};
pub(crate) use self::statements::{Statements, givens_of_variant};
pub(crate) use self::symbol::{
    MARKS_LENGTH, Symbol, Token, character_tokens, is_blank_mark, marks_in_slots, parse_scientific,
    symbols_of_word,
};
