//! Whether a grid could be an answer.

use crate::grid::Grid;
use crate::parser::thresholds::HALF;

/// Whether a grid could be an answer without being labelled as one: it is full, or it has most of
/// the givens. A copy of the puzzle is not an answer, and neither is a map of regions, in which
/// neighbouring cells are mostly equal.
pub(crate) fn is_attempt(grid: &Grid, givens: &Grid) -> bool {
    let kept = givens.filled().filter(|&(cell, digit)| grid[cell] == Some(digit)).count();
    let repeats = grid.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_map = 3 * repeats > grid.as_bytes().len();
    grid != givens && (grid.is_full() && !is_map || HALF.is_exceeded(kept, givens.filled().count()))
}
