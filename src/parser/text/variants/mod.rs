//! Reads variants as people type them: a grid in any layout, with maps and lines of rules around
//! it.
//!
//! - `parts` defines `TypedVariant`, the pieces of one puzzle, and checks that they really form a
//!   variant.
//! - `group` decides which parts of a block belong to the same puzzle.
//! - `typed` reads those parts as a puzzle.
//! - `replace` substitutes that puzzle for the matches that its parts gave when read separately.

pub(crate) mod group;
pub(crate) mod parts;
pub(crate) mod replace;
mod typed;
