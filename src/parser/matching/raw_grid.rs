//! Cells that a reader has collected as a possible grid, before they are classified.

use crate::parser::cells::Token;
use crate::parser::types::{Entry, Layout, ParseError};

/// Cells that may be a puzzle, whole or damaged, or may be something else altogether.
pub(crate) struct RawGrid<'a> {
    /// The cells by row. Those of one line are cut into rows of `size`.
    pub(crate) rows: Vec<&'a [Token]>,
    /// The size of grid that the cells come nearest to.
    pub(crate) size: usize,
    /// How far the cells are from that size: in cells for a line, and in rows otherwise.
    pub(crate) size_difference: usize,
    pub(crate) layout: Layout,
    /// Whether the cells have their lines to themselves, with no other word or number.
    pub(crate) stands_alone: bool,
    /// Whether there is a separator between each cell and the next.
    pub(crate) is_separated: bool,
    pub(crate) first_line: u64,
    pub(crate) last_line: u64,
    /// The puzzle that the cells make, or why they make none.
    pub(crate) reading: Result<Entry, ParseError>,
}
