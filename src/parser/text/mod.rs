//! Lines of text to matches.
//!
//! Each line is tokenized once, into a `row`. The rows wait in a `block` until it ends at a `boundary`. Then `grids`
//! divides them into grids and other lines, and `variants` groups a grid with the lines of its rules.
//! `readers` makes a match of each, and gives the lines that are left to the `fallback` readers.

mod block;
mod boundary;
mod fallback;
mod grids;
mod one_line;
mod readers;
mod row;
mod variants;

pub(crate) use self::block::{Block, Ending};
pub(crate) use self::grids::division::divide;
pub(crate) use self::readers::{read_block, read_parts};
pub(crate) use self::row::long_words::long_words;
pub(crate) use self::row::parsed::{Row, RowKind, Separation, index_of_cell};
pub(crate) use self::row::plausible::{WIDEST_ROW, is_plausible};
pub(crate) use self::row::rule_line::LONGEST_LABEL;
pub(crate) use self::row::tokenize::{is_comment, tokenize};
pub use self::row::typed_line::TypedLine;
pub(crate) use self::row::usual::UsualRow;
pub(crate) use fallback::cage_list::{Listed, numbers_in};
pub(crate) use fallback::givens::{Numbering, Triple};
