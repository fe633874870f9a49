//! Where a digit, the pencil marks and the sum of a cage go in a cell, so that none of them touches
//! another.

use super::stroke::{Point, cell_side};
use crate::grid::{Cell, Digit, Shape};

/// How far inside its cells the outline of a cage runs, as a fraction of a cell's side.
pub(super) const CAGE_INSET: f32 = 0.09;

/// The height and the width of a digit, as fractions of its font size.
const DIGIT_HEIGHT: f32 = 0.72;
const DIGIT_WIDTH: f32 = 0.56;

/// The usual font sizes of a cell's digit and of a pencil mark, as fractions of a cell's side.
const DIGIT_FONT_SIZE: f32 = 0.6;
const MARK_FONT_SIZE: f32 = 0.27;

/// The font size of a sum, in the units of a drawing. It is 8 points when an A4 page holds four
/// grids.
const SUM_FONT_SIZE: f32 = 12.2;

/// The limits of that font size, as fractions of a cell's side. At the upper limit, a cell still
/// has room for a sum of three digits and for its own digit.
const MIN_SUM_FONT_SIZE: f32 = 0.24;
const MAX_SUM_FONT_SIZE: f32 = 0.42;

/// The distance of a sum from the edges of its cell, in the units of a drawing. It clears the thick
/// lines of the grid.
const SUM_MARGIN: f32 = 2.5;

/// The space that is kept free beside a sum and inside the outline of a cage, as a fraction of a
/// cell's side.
const CLEARANCE: f32 = 0.05;

/// The place of a text of digits.
pub(super) struct Placement {
    pub(super) centre: Point,
    pub(super) font_size: f32,
}

impl Placement {
    pub(super) fn baseline(&self) -> f32 {
        self.centre.1 + 0.35 * self.font_size
    }
}

/// The arrangement inside the cells of one grid.
pub(super) struct CellLayout {
    /// The side of a cell.
    side: f32,
    /// The cells that show the sum of a cage, each with that sum.
    pub(super) sums: Vec<(Cell, String)>,
}

impl CellLayout {
    pub(super) fn new(shape: Shape) -> Self {
        Self { side: cell_side(shape), sums: Vec::new() }
    }

    /// The place of a sum, in the top left corner of its cell.
    pub(super) fn sum(&self, cell: Cell, sum: &str) -> Placement {
        let (width, height) = self.sum_extent(sum);
        let middle = |line: usize, length: f32| line as f32 * self.side + SUM_MARGIN + length / 2.0;
        let centre = (middle(cell.column(), width), middle(cell.row(), height));
        Placement { centre, font_size: self.sum_font_size() }
    }

    /// The bottom right corner of the space that is kept free for a sum.
    pub(super) fn sum_end(&self, cell: Cell, sum: &str) -> Point {
        let (width, height) = self.sum_extent(sum);
        let end = |line: usize, length| (line as f32 + CLEARANCE) * self.side + SUM_MARGIN + length;
        (end(cell.column(), width), end(cell.row(), height))
    }

    /// The width and the height of a sum.
    pub(super) fn sum_extent(&self, sum: &str) -> (f32, f32) {
        let font_size = self.sum_font_size();
        (sum.len() as f32 * DIGIT_WIDTH * font_size, DIGIT_HEIGHT * font_size)
    }

    fn sum_font_size(&self) -> f32 {
        SUM_FONT_SIZE.clamp(MIN_SUM_FONT_SIZE * self.side, MAX_SUM_FONT_SIZE * self.side)
    }

    /// The top and the height of the space between a sum and the outline below it, as fractions of
    /// a cell's side.
    fn space_below_sum(&self) -> (f32, f32) {
        let top = (SUM_MARGIN + DIGIT_HEIGHT * self.sum_font_size()) / self.side + CLEARANCE;
        (top, 1.0 - CAGE_INSET - CLEARANCE - top)
    }

    /// The place of a given or a filled digit. If any cell has a sum, all the digits make room for
    /// one, so that they stay in line.
    pub(super) fn digit(&self, cell: Cell) -> Placement {
        let (mut down, mut font_size) = (0.5, DIGIT_FONT_SIZE);
        if !self.sums.is_empty() {
            let (top, height) = self.space_below_sum();
            font_size = font_size.min(height / DIGIT_HEIGHT);
            down = f32::max(down, top + DIGIT_HEIGHT * font_size / 2.0);
        }
        let centre = (cell.column() as f32 + 0.5, cell.row() as f32 + down);
        self.scaled(centre, font_size)
    }

    /// The place of a pencil mark. Each digit has a fixed position in a square of marks, which is
    /// moved below the sum in a cell that has one.
    pub(super) fn mark(&self, cell: Cell, digit: Digit) -> Placement {
        let along = |line: usize, third: usize| line as f32 + 0.2 + 0.3 * third as f32;
        let (row, column) = (digit.index() / 3, digit.index() % 3);
        let (mut y, mut font_size) = (along(cell.row(), row), MARK_FONT_SIZE);
        if self.sums.iter().any(|&(with_sum, _)| with_sum == cell) {
            let (top, height) = self.space_below_sum();
            let row_height = height / 3.0;
            y = cell.row() as f32 + top + (row as f32 + 0.5) * row_height;
            // A sixth of each row stays empty, to separate it from the next.
            font_size = row_height * 5.0 / 6.0 / DIGIT_HEIGHT;
        }
        self.scaled((along(cell.column(), column), y), font_size)
    }

    /// Converts a place that is measured in cells to the units of a drawing.
    fn scaled(&self, (x, y): Point, font_size: f32) -> Placement {
        Placement { centre: (x * self.side, y * self.side), font_size: font_size * self.side }
    }
}
