//! A block as a sequence of grids and other lines.

use std::ops::Range;

use super::area::{Area, AreaKind};
use super::runs::find_grids;
use crate::grid::CLASSIC_CELLS;
use crate::parser::apps::wrapped;
use crate::parser::cells::is_square;
use crate::parser::matching::Match;
use crate::parser::text::row::long_words::is_puzzle_length;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::SPARE_CELLS;
use crate::parser::types::ReadOptions;

pub(crate) enum Part<'a> {
    Grid(Area<'a>),
    Row(&'a Row),
    /// The lines of one string of another program.
    Wrapped(&'a [Row]),
}

impl<'a> Part<'a> {
    pub(crate) fn area(&self) -> Option<&Area<'a>> {
        if let Self::Grid(area) = self { Some(area) } else { None }
    }

    /// The rows of the block that it takes up.
    pub(crate) fn extent(&self) -> Range<usize> {
        match self {
            Self::Grid(area) => area.extent.clone(),
            Self::Row(row) => row.index..row.index + 1,
            Self::Wrapped(rows) => rows[0].index..rows[0].index + rows.len(),
        }
    }

    /// Whether it is a line or a value that has a whole puzzle, as far as its form shows.
    pub(crate) fn is_record(&self) -> bool {
        match self {
            Self::Grid(area) => area.kind == AreaKind::Line,
            Self::Wrapped(_) => true,
            Self::Row(row) => match row.kind {
                RowKind::Value => row.matches.borrow().iter().any(Match::is_result),
                RowKind::LongWords => {
                    row.long_words.iter().any(|word| is_puzzle_length(word.len()))
                }
                RowKind::ManyCells => {
                    row.width() + SPARE_CELLS >= CLASSIC_CELLS || is_square(row.width())
                }
                _ => false,
            },
        }
    }
}

/// Divides the rows of a block, in their order.
pub(crate) fn divide<'a>(
    rows: &'a [Row],
    are_unfinished: bool,
    options: &ReadOptions,
) -> Vec<Part<'a>> {
    let mut areas = find_grids(rows, are_unfinished, options).into_iter().peekable();
    let (mut parts, mut next, mut unjoined_until) = (Vec::new(), 0, 0);
    while next < rows.len() || areas.peek().is_some() {
        let part = match areas.next_if(|area| area.extent.start <= next) {
            Some(area) => Part::Grid(area),
            None if rows[next].kind == RowKind::Wrapped => {
                let mut length = 1;
                if next >= unjoined_until {
                    let (lines, are_one) = wrapped::extent(rows[next..].iter().map(Row::text));
                    (length, unjoined_until) = (if are_one { lines } else { 1 }, next + lines);
                }
                // The end of such a string may look like a row.
                while areas.next_if(|area| area.extent.start < next + length).is_some() {}
                Part::Wrapped(&rows[next..next + length])
            }
            None => Part::Row(&rows[next]),
        };
        next = next.max(part.extent().end);
        parts.push(part);
    }
    parts
}
