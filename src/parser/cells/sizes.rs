//! Infers the size of a grid from its number of cells or its largest digit.

use crate::grid::Shape;
use crate::parser::thresholds::CELL_COUNT_TOLERANCE;

/// Whether this number of cells fills a square.
pub(crate) fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

/// The smallest of the usual sizes 4, 6 and 9 that has this digit.
pub(crate) fn usual_size_with(digit: usize) -> Option<usize> {
    [4, 6, Shape::CLASSIC.size()].into_iter().find(|&size| size >= digit)
}

/// The size of the grid that has exactly or nearly this many cells. The default is 9.
pub(crate) fn nearest_size(cells: usize) -> usize {
    let size = if is_square(cells) { cells } else { cells + CELL_COUNT_TOLERANCE }.isqrt();
    let is_near =
        (size * size).abs_diff(cells) <= CELL_COUNT_TOLERANCE && Shape::of_size(size).is_ok();
    if is_near || size * size == cells { size } else { Shape::CLASSIC.size() }
}
