//! Divides a block into a sequence of grids and other lines.

use std::ops::Range;

use super::area::{AreaKind, GridArea};
use super::runs::find_grids;
use crate::grid::CLASSIC_CELLS;
use crate::parser::apps::wrapped;
use crate::parser::cells::is_square;
use crate::parser::cells::overlapping::is_possible_length;
use crate::parser::matching::Match;
use crate::parser::text::row::long_words::is_puzzle_length;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::CELL_COUNT_TOLERANCE;
use crate::parser::types::ReadOptions;

/// A piece of a block that is read as one: a grid, a single row, or a wrapped string.
pub(crate) enum BlockPart<'a> {
    Grid(GridArea<'a>),
    Row(&'a Row),
    /// The rows of another program's puzzle string, which may be wrapped over several lines.
    Wrapped(&'a [Row]),
}

impl<'a> BlockPart<'a> {
    pub(crate) fn area(&self) -> Option<&GridArea<'a>> {
        if let Self::Grid(area) = self { Some(area) } else { None }
    }

    /// The indices of the block's rows that this part covers.
    pub(crate) fn extent(&self) -> Range<usize> {
        match self {
            Self::Grid(area) => area.extent.clone(),
            Self::Row(row) => row.index..row.index + 1,
            Self::Wrapped(rows) => rows[0].index..rows[0].index + rows.len(),
        }
    }

    /// Whether the part is a line or a value that holds a whole puzzle, judging by its form alone.
    pub(crate) fn is_record(&self) -> bool {
        match self {
            Self::Grid(area) => area.kind == AreaKind::Line,
            Self::Wrapped(_) => true,
            Self::Row(row) => match row.kind {
                RowKind::Value => row.matches.borrow().iter().any(Match::is_result),
                RowKind::LongWords => {
                    let is_whole = |length| is_puzzle_length(length) || is_possible_length(length);
                    row.long_words.iter().any(|word| is_whole(word.len()))
                }
                RowKind::ManyCells => {
                    row.width() + CELL_COUNT_TOLERANCE >= CLASSIC_CELLS || is_square(row.width())
                }
                _ => false,
            },
        }
    }
}

/// Divides the rows of a block into parts, in order. See `find_grids` for `rows_are_unfinished`.
pub(crate) fn divide_into_parts<'a>(
    rows: &'a [Row],
    rows_are_unfinished: bool,
    options: &ReadOptions,
) -> Vec<BlockPart<'a>> {
    let mut areas = find_grids(rows, rows_are_unfinished, options).into_iter().peekable();
    let mut parts = Vec::new();
    let mut next = 0;
    // The rows before this index have already been checked for being one wrapped string.
    let mut checked_until = 0;
    while next < rows.len() || areas.peek().is_some() {
        let part = match areas.next_if(|area| area.extent.start <= next) {
            Some(area) => BlockPart::Grid(area),
            None if rows[next].kind == RowKind::Wrapped => {
                let mut length = 1;
                if next >= checked_until {
                    let (lines, are_one_string) =
                        wrapped::extent(rows[next..].iter().map(Row::text));
                    length = if are_one_string { lines } else { 1 };
                    checked_until = next + lines;
                }
                // The last line of a wrapped string may look like a row, so drop any grid that
                // starts inside the string.
                while areas.next_if(|area| area.extent.start < next + length).is_some() {}
                BlockPart::Wrapped(&rows[next..next + length])
            }
            None => BlockPart::Row(&rows[next]),
        };
        next = next.max(part.extent().end);
        parts.push(part);
    }
    parts
}
