//! Turns lines of text into matches.
//!
//! - `row` tokenizes each line once, into a `Row`.
//! - `block` buffers the rows, and `boundary` decides how many of them are complete.
//! - `grids` divides a block into grids and other lines. `canvas` finds those that overlap.
//! - `variants` groups a grid with the maps and lines that state its rules.
//! - `readers` runs those steps and makes a match of each part. It uses `one_line` for a puzzle
//!   that is written on a single line.
//! - `fallback` tries many candidate readings of the lines that are left over.

mod block;
mod boundary;
mod canvas;
mod fallback;
mod grids;
mod one_line;
mod readers;
mod row;
mod variants;

pub(crate) use self::block::{Block, EndReason};
pub(crate) use self::grids::division::divide_into_parts;
pub(crate) use self::readers::{read_block, read_parts};
pub(crate) use self::row::long_words::long_words;
pub(crate) use self::row::parsed::{Row, RowKind, Separation, offset_of_cell};
pub(crate) use self::row::plausible::{MAX_ROW_WIDTH, is_plausible};
pub(crate) use self::row::rule_line::MAX_LABEL_LENGTH;
pub(crate) use self::row::tokenize::{is_comment, tokenize};
pub use self::row::typed_line::TypedLine;
pub(crate) use self::row::usual::UsualRow;
pub(crate) use fallback::cage_list::{ListedRules, numbers_in};
pub(crate) use fallback::givens::{Numbering, Triple};
