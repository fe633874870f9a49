//! Variants as people type them, and what all readers of variants share.
//!
//! Rules may follow their grid, so `lookahead` holds lines back until it is clear whether any do.
//! It tells the `sorts` of line, makes `blocks` of the rows, and gathers those of one puzzle on a
//! `sheet`, which `typed` reads. All other lines go on to `text`, in their order.

mod blocks;
pub(crate) mod lookahead;
mod sheet;
mod sorts;
mod statement;
mod statements;
mod typed;
mod walls;
pub(crate) mod with_semicolons;
mod wrapped;
