//! Variants as people type them: a grid in any layout, with maps and lines of rules around it.
//!
//! `group` decides which parts of a block belong to one puzzle, `typed` reads them, and `replace`
//! puts the result in the place of what those parts were read as one by one.

pub(crate) mod group;
pub(crate) mod parts;
pub(crate) mod replace;
mod typed;
