//! Cells that a reader takes for a grid, before they have been weighed.

use crate::parser::cells::Token;
use crate::parser::types::{Entry, Layout, ParseError};

/// Cells that may be a puzzle, whole or damaged, or may be something else altogether.
pub(crate) struct RawGrid<'a> {
    /// The cells by row. Those of one line are cut into rows of `size`.
    pub(crate) rows: Vec<&'a [Token]>,
    /// The size of grid that the cells come nearest to.
    pub(crate) size: usize,
    /// By how many cells a line, or by how many rows a grid, misses that size.
    pub(crate) misses_by: usize,
    pub(crate) layout: Layout,
    /// No word or number shares a line with the cells.
    pub(crate) stands_alone: bool,
    /// Something stands between each cell and the next.
    pub(crate) is_separated: bool,
    pub(crate) first_line: u64,
    pub(crate) last_line: u64,
    /// The puzzle that the cells make, or why they make none.
    pub(crate) reading: Result<Entry, ParseError>,
}
