//! Where the 9x9 grids of an overlapping puzzle lie.
//!
//! The *canvas* is the rectangle around all the grids. Grids overlap in whole boxes, so everything
//! here counts boxes. A *band* is a row of boxes, and a *stack* is a column of boxes. This is a
//! samurai, with a `#` for the top left box of each grid, which is its *corner*:
//!
//! ```text
//!   # o o   # o o
//!   o o o   o o o
//!   o o # o o o o
//!       o o o
//!   # o o o # o o
//!   o o o   o o o
//!   o o o   o o o
//! ```

use std::num::NonZeroU8;

use super::bit_set::bits;
use super::place::Cell;

/// The number of cells along a box, and of boxes along a grid.
pub(crate) const BOX_SIDE: usize = 3;

/// The most rows, and the most columns, of a canvas.
pub(crate) const MAX_CANVAS_SIDE: usize = 45;

/// The number of bands, and of stacks, in which a grid can start.
const CORNER_LINES: usize = MAX_CANVAS_SIDE / BOX_SIDE - (BOX_SIDE - 1);

/// Why some cells are not the top left cells of overlapping grids.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// A text is neither the name of a layout nor a list of cells. The value lists the names.
    #[error(
        "a layout is the top left cell of each grid, as in `r1c1 r7c7`, or one of these names: {0}"
    )]
    Unknown(String),
    /// A grid would not line up with the boxes of the others.
    #[error("no grid can start at {0}, because grids overlap in whole boxes")]
    InsideBox(Cell),
    /// A grid would reach past row 45 or column 45.
    #[error(
        "a grid at {0} would reach past the {MAX_CANVAS_SIDE} rows and columns that a puzzle can have"
    )]
    TooFar(Cell),
    /// The first row or the first column has no grid.
    #[error("one of the grids must start in row 1, and one in column 1")]
    Margin,
    /// Some grid is not connected to the others.
    #[error("the grid at {0} is not joined to the first by shared boxes")]
    Apart(Cell),
}

/// The places of two or more grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Canvas {
    /// For each band, a bit for each stack in which a grid has its corner.
    corners: [u16; CORNER_LINES],
    pub(super) bands: NonZeroU8,
    pub(super) stacks: u8,
    pub(super) box_count: u8,
}

impl Canvas {
    /// The canvas of the grids that have these top left cells.
    pub(super) fn new(top_left_cells: impl IntoIterator<Item = Cell>) -> Result<Self, LayoutError> {
        let mut corners = [0_u16; CORNER_LINES];
        for cell in top_left_cells {
            let (band, stack) = (cell.row() / BOX_SIDE, cell.column() / BOX_SIDE);
            if band.max(stack) >= CORNER_LINES {
                return Err(LayoutError::TooFar(cell));
            } else if cell != first_cell(band, stack) {
                return Err(LayoutError::InsideBox(cell));
            }
            corners[band] |= 1 << stack;
        }
        let stacks = corners.iter().fold(0, |all, stacks| all | stacks);
        if corners[0] == 0 || stacks & 1 == 0 {
            return Err(LayoutError::Margin);
        }
        let last_band = corners.iter().rposition(|&stacks| stacks != 0).unwrap_or(0);
        let mut canvas = Self {
            corners,
            bands: NonZeroU8::MIN.saturating_add((last_band + BOX_SIDE - 1) as u8),
            stacks: (stacks.ilog2() as usize + BOX_SIDE) as u8,
            box_count: 0,
        };
        canvas.box_count = canvas.boxes_above(canvas.bands.get().into()) as u8;
        canvas.first_apart().map_or(Ok(canvas), |corner| Err(LayoutError::Apart(corner)))
    }

    /// The first grid that no chain of overlaps joins to the very first.
    fn first_apart(self) -> Option<Cell> {
        let overlap = |a: Cell, b: Cell| {
            a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) < BOX_SIDE * BOX_SIDE
        };
        let mut apart: Vec<Cell> = self.corners().collect();
        let mut joined = vec![apart.remove(0)];
        while let Some(corner) = joined.pop() {
            joined.extend(apart.extract_if(.., |other| overlap(corner, *other)));
        }
        apart.first().copied()
    }

    /// The top left cell of each grid, in reading order.
    pub(super) fn corners(self) -> impl Iterator<Item = Cell> + Clone {
        let bands = self.corners.into_iter().enumerate();
        bands.flat_map(|(band, stacks)| {
            bits(stacks.into()).map(move |stack| first_cell(band, stack))
        })
    }

    /// A bit for each stack in which the band has a box.
    fn boxes_in(&self, band: usize) -> u16 {
        let reaching = self.corners.iter().take(band + 1).skip(band.saturating_sub(BOX_SIDE - 1));
        let corners = reaching.fold(0, |all, stacks| all | stacks);
        corners | corners << 1 | corners << 2
    }

    fn boxes_above(&self, band: usize) -> usize {
        (0..band).map(|above| self.boxes_in(above).count_ones() as usize).sum()
    }

    /// The number of boxes to the left of `cell`, and the number in its whole band.
    fn boxes_beside(&self, cell: Cell) -> (usize, usize) {
        let boxes = self.boxes_in(cell.row() / BOX_SIDE);
        let to_left = boxes & ((1 << (cell.column() / BOX_SIDE)) - 1);
        (to_left.count_ones() as usize, boxes.count_ones() as usize)
    }

    #[cold]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        cell.column() < MAX_CANVAS_SIDE
            && self.boxes_in(cell.row() / BOX_SIDE) >> (cell.column() / BOX_SIDE) & 1 == 1
    }

    /// The number, in reading order, of the box that `cell` is in.
    #[cold]
    pub(super) fn box_of(&self, cell: Cell) -> usize {
        self.boxes_above(cell.row() / BOX_SIDE) + self.boxes_beside(cell).0
    }

    /// The position of `cell` in reading order, among the cells that exist.
    #[cold]
    pub(super) fn index(&self, cell: Cell) -> usize {
        assert!(self.contains(cell), "cell outside the grid");
        let (to_left, in_band) = self.boxes_beside(cell);
        let above = BOX_SIDE * self.boxes_above(cell.row() / BOX_SIDE);
        BOX_SIDE * (above + cell.row() % BOX_SIDE * in_band + to_left) + cell.column() % BOX_SIDE
    }

    /// The cell at this position in reading order.
    #[cold]
    pub(super) fn cell(&self, mut index: usize) -> Cell {
        for row in 0..MAX_CANVAS_SIDE {
            let boxes = self.boxes_in(row / BOX_SIDE);
            if let Some(stack) = bits(boxes.into()).nth(index / BOX_SIDE) {
                return Cell::new(row as u8, (BOX_SIDE * stack + index % BOX_SIDE) as u8);
            }
            index -= BOX_SIDE * boxes.count_ones() as usize;
        }
        panic!("position outside the grid")
    }
}

/// The top left cell of a box.
fn first_cell(band: usize, stack: usize) -> Cell {
    Cell::new((BOX_SIDE * band) as u8, (BOX_SIDE * stack) as u8)
}
