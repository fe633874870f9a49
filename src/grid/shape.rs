//! The size of a grid and of its boxes, or the places of several grids that overlap.

use std::str::FromStr;

use super::canvas::{BOX_SIDE, Canvas, LayoutError};
use super::digit::{Digit, DigitSet};
use super::place::Cell;
use super::wording::a_size;

/// The number of cells in a 9x9 grid.
pub(crate) const CLASSIC_CELLS: usize = 81;

/// The geometry of a grid, given by its boxes: boxes of 2 rows by 3 columns make a 6x6 grid.
///
/// The shape of a jigsaw has no boxes. It is represented as having boxes of one row each, which add
/// no constraint.
///
/// A shape may also be several 9x9 grids that [overlap](Self::overlapping), as in a samurai.
///
/// ```
/// use sudoku::Shape;
///
/// assert_eq!(Shape::of_size(12)?, Shape::new(3, 4)?);
/// assert_eq!("3x3".parse::<Shape>()?, Shape::CLASSIC);
/// assert!(Shape::of_size(7).is_err());
/// # Ok::<(), sudoku::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
    /// Where the grids lie, if there are several.
    canvas: Option<Canvas>,
}

/// Why a size or a text does not describe a shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The size is below 4 or above 25.
    #[error("{grid} grid is too {end}, because the sizes run from 4x4 to 25x25", grid = a_size(*.0), end = if *.0 < Shape::MIN_SIZE { "small" } else { "large" })]
    OutOfRange(usize),
    /// The size is prime, or a box would be a single row or column.
    #[error("{grid} grid needs boxes of {0} cells that are at least two cells high and two wide", grid = a_size(*.0))]
    NoBoxes(usize),
    /// The text is not two numbers joined by an `x`.
    #[error("write the size of a box as its rows and columns, such as 2x3")]
    Syntax,
}

impl Shape {
    /// The usual 9x9 grid.
    pub const CLASSIC: Self = Self::square(3);

    pub(crate) const MIN_SIZE: usize = 4;
    pub(crate) const MAX_SIZE: usize = Digit::MAX_VALUE;

    /// The shape whose boxes have this many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        let size = box_rows.saturating_mul(box_columns);
        if !(Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size) {
            Err(ShapeError::OutOfRange(size))
        } else if box_rows == 1 || box_columns == 1 {
            Err(ShapeError::NoBoxes(size))
        } else {
            Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8, canvas: None })
        }
    }

    /// The shape of overlapping 9x9 grids, from the top left cell of each.
    ///
    /// Each grid has its own rows, columns and boxes. A cell is named by its place on the *canvas*,
    /// which is the rectangle around all the grids. A place that no grid covers has no cell.
    ///
    /// ```
    /// use sudoku::{Cell, Shape};
    ///
    /// let twodoku = Shape::overlapping([Cell::new(0, 0), Cell::new(6, 6)])?;
    /// assert!(twodoku.contains(Cell::new(14, 14)) && !twodoku.contains(Cell::new(0, 14)));
    /// # Ok::<(), sudoku::grid::LayoutError>(())
    /// ```
    pub fn overlapping(corners: impl IntoIterator<Item = Cell>) -> Result<Self, LayoutError> {
        let canvas = Some(Canvas::new(corners)?).filter(|canvas| canvas.corners().count() > 1);
        Ok(Self { canvas, ..Self::square(BOX_SIDE) })
    }

    /// The shape whose boxes are squares of this side, which must be from 2 to 5.
    pub(crate) const fn square(side: usize) -> Self {
        Self { box_rows: side as u8, box_columns: side as u8, canvas: None }
    }

    /// The shape of a jigsaw or a Latin square, whose size must be in range.
    pub(crate) const fn without_boxes(size: usize) -> Self {
        Self { box_rows: 1, box_columns: size as u8, canvas: None }
    }

    /// The shape of a jigsaw of this size, which needs no boxes and so may be prime.
    pub fn for_regions(size: usize) -> Result<Self, ShapeError> {
        let is_in_range = (Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size);
        is_in_range.then(|| Self::without_boxes(size)).ok_or(ShapeError::OutOfRange(size))
    }

    /// The shape of this size whose boxes have `width` columns, if there is one.
    pub(crate) fn with_box_width(size: usize, width: usize) -> Option<Self> {
        Self::new(size / width, width).ok().filter(|shape| shape.size() == size)
    }

    /// The usual shape of this size: boxes as square as they can be, and no taller than wide.
    pub fn of_size(size: usize) -> Result<Self, ShapeError> {
        let tallest = size.min(Self::MAX_SIZE).isqrt();
        let box_rows = (2..=tallest).rfind(|rows| size.is_multiple_of(*rows)).unwrap_or(1);
        Self::new(box_rows, size / box_rows)
    }

    #[inline]
    pub(crate) const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// Whether the shape is several grids that overlap.
    #[inline]
    pub const fn is_overlapping(self) -> bool {
        self.canvas.is_some()
    }

    /// The number of rows in a box.
    #[inline]
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The number of columns in a box.
    #[inline]
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of digits. A grid has as many rows, columns and boxes.
    #[inline]
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of rows. For overlapping grids, it is that of the whole canvas.
    #[inline]
    pub const fn height(self) -> usize {
        match self.canvas {
            Some(canvas) => BOX_SIDE * canvas.bands.get() as usize,
            None => self.size(),
        }
    }

    /// The number of columns. For overlapping grids, it is that of the whole canvas.
    #[inline]
    pub const fn width(self) -> usize {
        match self.canvas {
            Some(canvas) => BOX_SIDE * canvas.stacks as usize,
            None => self.size(),
        }
    }

    /// The top left cell of each grid, in reading order.
    pub fn corners(self) -> impl Iterator<Item = Cell> + Clone {
        let only = self.canvas.is_none().then_some(Cell::new(0, 0));
        only.into_iter().chain(self.canvas.into_iter().flat_map(Canvas::corners))
    }

    /// Whether the shape has this cell.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        match &self.canvas {
            Some(canvas) => canvas.contains(cell),
            None => cell.row() < self.size() && cell.column() < self.size(),
        }
    }

    /// Whether two shapes have the same cells and digits, though perhaps not the same boxes.
    #[doc(hidden)]
    pub fn has_same_cells(self, other: Self) -> bool {
        self.size() == other.size() && self.canvas == other.canvas
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let (height, width) = (self.height() as u8, self.width() as u8);
        let places =
            (0..height).flat_map(move |row| (0..width).map(move |column| Cell::new(row, column)));
        places.filter(move |&cell| self.canvas.as_ref().is_none_or(|canvas| canvas.contains(cell)))
    }

    /// Every digit.
    #[inline]
    pub const fn digits(self) -> DigitSet {
        DigitSet::up_to(self.size())
    }

    /// The number of cells.
    #[inline]
    pub const fn cell_count(self) -> usize {
        match self.canvas {
            Some(canvas) => self.size() * canvas.box_count as usize,
            None => self.size() * self.size(),
        }
    }

    /// The position of `cell` in reading order.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> usize {
        if let Some(canvas) = self.canvas {
            return canvas.index(cell);
        }
        assert!(self.contains(cell), "cell outside the grid");
        cell.row() * self.size() + cell.column()
    }

    /// The cell at this position in reading order.
    #[inline]
    pub(crate) fn cell(self, index: usize) -> Cell {
        match self.canvas {
            Some(canvas) => canvas.cell(index),
            None => Cell::new((index / self.size()) as u8, (index % self.size()) as u8),
        }
    }

    /// The cell that is `down` rows below `cell` and `right` columns to its right, if that is
    /// inside the grid.
    pub(crate) fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let moved = |line: usize, by| u8::try_from(line.checked_add_signed(by)?).ok();
        Some(Cell::new(moved(cell.row(), down)?, moved(cell.column(), right)?))
            .filter(|&cell| self.contains(cell))
    }

    /// The cells that share an edge with `cell`.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Every two cells that share an edge, with the earlier cell first. The pairs are in order.
    pub(crate) fn adjacent_pairs(self) -> impl Iterator<Item = [Cell; 2]> {
        let pairs = self.cells().flat_map(move |a| self.neighbours(a).map(move |b| [a, b]));
        pairs.filter(|[a, b]| a < b)
    }

    /// Labels the connected areas of the grid, with one label for each cell in reading order. Two
    /// cells get the same label if a path of `joined` neighbours connects them. `joined` is passed
    /// the earlier cell first.
    pub(crate) fn connected_areas(self, joined: impl Fn(Cell, Cell) -> bool) -> Vec<Option<usize>> {
        let mut labels = vec![None; self.cell_count()];
        for start in self.cells() {
            let mut pending = vec![start];
            while let Some(cell) = pending.pop() {
                if labels[self.index(cell)].is_none() {
                    labels[self.index(cell)] = Some(self.index(start));
                    let joins = |&other: &Cell| joined(cell.min(other), cell.max(other));
                    pending.extend(self.neighbours(cell).filter(joins));
                }
            }
        }
        labels
    }

    /// A statement such as `boxes: 3x2` or `layout: samurai`, if this is not the usual shape of its
    /// size.
    pub(crate) fn statement(self) -> Option<String> {
        if self.is_overlapping() {
            return Some(format!("layout: {}", self.layout_text()));
        }
        let is_unusual = self.has_boxes() && Self::of_size(self.size()) != Ok(self);
        is_unusual.then(|| format!("boxes: {}x{}", self.box_rows(), self.box_columns()))
    }

    /// Whether there are any cells, and a path of neighbours among them connects each to the first.
    pub(crate) fn are_connected(self, cells: &[Cell]) -> bool {
        let areas = self.connected_areas(|a, b| cells.contains(&a) && cells.contains(&b));
        let area = |&cell: &Cell| areas[self.index(cell)];
        cells.first().is_some_and(|first| cells.iter().all(|cell| area(cell) == area(first)))
    }

    /// The number of the box that `cell` is in.
    #[inline]
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        match self.canvas {
            Some(canvas) => canvas.box_of(cell),
            None => {
                cell.row() / self.box_rows() * self.box_rows() + cell.column() / self.box_columns()
            }
        }
    }
}

/// Reads the rows and columns of one box, such as `2x3`.
impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        Self::new(number(rows)?, number(columns)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_with_boxes_are_the_composite_ones() {
        let sizes: Vec<_> = (0..40).filter(|&size| Shape::of_size(size).is_ok()).collect();
        assert_eq!(sizes, [4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25]);
        assert_eq!(Shape::of_size(7), Err(ShapeError::NoBoxes(7)));
        assert_eq!(Shape::of_size(36), Err(ShapeError::OutOfRange(36)));
    }

    #[test]
    fn the_position_of_a_cell_is_its_place_in_reading_order() {
        for &shape in Shape::known_layouts().iter().chain([&Shape::CLASSIC]) {
            assert_eq!(shape.cells().count(), shape.cell_count());
            for (index, cell) in shape.cells().enumerate() {
                assert_eq!((shape.index(cell), shape.cell(index)), (index, cell));
            }
        }
    }

    #[test]
    fn overlapping_grids_share_whole_boxes_and_hang_together() {
        let shape = |corners: &[(u8, u8)]| {
            Shape::overlapping(corners.iter().map(|&(row, column)| Cell::new(row, column)))
        };
        assert_eq!(shape(&[(0, 0)]), Ok(Shape::CLASSIC));
        assert_eq!(shape(&[(0, 0), (6, 7)]), Err(LayoutError::InsideBox(Cell::new(6, 7))));
        assert_eq!(shape(&[(0, 0), (0, 39)]), Err(LayoutError::TooFar(Cell::new(0, 39))));
        assert_eq!(shape(&[(0, 0), (0, 9)]), Err(LayoutError::Apart(Cell::new(0, 9))));
        assert_eq!(shape(&[(0, 3), (3, 3)]), Err(LayoutError::Margin));
        assert_eq!(shape(&[]), Err(LayoutError::Margin));
        let widest = shape(&Vec::from_iter((0..7).map(|step| (6 * step, 6 * step)))).unwrap();
        assert_eq!((widest.height(), widest.width(), widest.cell_count()), (45, 45, 513));
    }
}
