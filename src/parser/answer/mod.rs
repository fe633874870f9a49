//! The answer that stands beside a puzzle: which `column` holds it, and the `last_grid` in its text.
//!
//! An answer may hold any mistake, so it is parsed without the checks that a puzzle must pass.

mod column;
mod last_grid;

use std::sync::Arc;

pub(crate) use self::column::{Columns, rank};
use super::Entry;
use super::judge::thresholds::HALF;
use crate::grid::Grid;

/// Where the answer to a puzzle was looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerSource {
    /// In the column or member of this name.
    Field(Arc<str>),
    /// In the grid after the puzzle.
    NextGrid,
    /// In a player's progress.
    Progress,
    /// Each of these columns or members could be meant, so none was read.
    Ambiguous(Vec<String>),
}

/// A grid with the puzzle's boxes, if it has its size.
pub(crate) fn fitted(grid: &Grid, entry: &Entry) -> Option<Grid> {
    let shape = entry.puzzle.shape();
    (grid.shape().size() == shape.size()).then(|| grid.clone().reshaped(shape))
}

/// Whether a grid could be an answer without being called one: it is full, or it has most of the
/// givens. A copy of the puzzle is none, and nor is a map of regions, whose neighbours are mostly alike.
pub(crate) fn is_attempt(grid: &Grid, givens: &Grid) -> bool {
    let kept = givens.filled().filter(|&(cell, digit)| grid[cell] == Some(digit)).count();
    let repeats = grid.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_map = 3 * repeats > grid.as_bytes().len();
    grid != givens && (grid.is_full() && !is_map || HALF.is_exceeded(kept, givens.filled().count()))
}
