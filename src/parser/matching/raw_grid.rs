//! What every reader puts before the context.

use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::{CellRow, Cells, Separation, Symbol, Token};
use crate::parser::types::{Entry, Layout, ParseError, ReadOptions};

/// Cells that may be a puzzle, whole or damaged, or may be something else altogether.
pub(crate) struct RawGrid<'a> {
    /// The cells by row. A sequence is cut into rows of `size`.
    pub(crate) rows: Vec<&'a [Token]>,
    /// The size of grid that the cells come nearest to.
    pub(crate) size: usize,
    /// By how many cells a sequence, or by how many rows a grid, misses that size.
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

impl<'a> RawGrid<'a> {
    /// Proposes a row as all the cells of a puzzle.
    pub(crate) fn sequence(row: &'a CellRow, options: &ReadOptions) -> Self {
        let symbols: Vec<Symbol> = row.symbols().collect();
        let (line, layout) = (row.line.number, Layout::Line);
        let cells = Cells { symbols: &symbols, box_width: None, line, layout };
        let size = cells.nearest_size();
        Self {
            rows: row.tokens.chunks(size.max(1)).collect(),
            size,
            misses_by: row.width().abs_diff(size * size),
            layout,
            stands_alone: row.stands_alone(),
            is_separated: row.separation == Separation::Fields || row.is_spaced_out(),
            first_line: line,
            last_line: row.last_line(),
            reading: cells.into_entry(options).map_err(|(nth, fault)| row.error(nth, fault)),
        }
    }

    /// Proposes nine characters for each cell that are not quite pencil marks.
    pub(crate) fn damaged_marks(row: &'a CellRow, error: ParseError) -> Self {
        let size = Shape::CLASSIC.size();
        Self {
            rows: row.tokens.chunks(size).take(CLASSIC_CELLS).collect(),
            size,
            misses_by: 0,
            reading: Err(error),
            ..Self::sequence(row, &ReadOptions::new())
        }
    }
}
