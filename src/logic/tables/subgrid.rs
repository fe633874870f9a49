//! Where a grid lies in its puzzle.

use super::ids::CellId;
use super::sets::CellSet;
use crate::grid::geometry::HouseName;
use crate::grid::{Cell, House, Shape};

/// One of several overlapping grids, or the whole of any other puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Subgrid {
    /// The shape of the whole puzzle.
    shape: Shape,
    /// The top left cell.
    pub(crate) corner: Cell,
}

impl Subgrid {
    /// The grids of a shape, in reading order.
    pub(super) fn all(shape: Shape) -> impl Iterator<Item = Self> {
        shape.corners().map(move |corner| Self { shape, corner })
    }

    /// The grid of a shape that has only one.
    pub(crate) fn whole(shape: Shape) -> Self {
        Self { shape, corner: Cell::new(0, 0) }
    }

    /// The shape that the grid would have by itself.
    pub(crate) fn own_shape(self) -> Shape {
        if self.shape.is_overlapping() { Shape::CLASSIC } else { self.shape }
    }

    /// The puzzle's name for a cell of this grid.
    #[inline]
    pub(crate) fn cell(self, id: CellId) -> Cell {
        Cell::new((self.corner.row() + id.row()) as u8, (self.corner.column() + id.column()) as u8)
    }

    /// This grid's number for a cell of the puzzle, if it has that cell.
    #[inline]
    pub(crate) fn id(self, cell: Cell) -> Option<CellId> {
        let row = cell.row().wrapping_sub(self.corner.row());
        let column = cell.column().wrapping_sub(self.corner.column());
        (row.max(column) < self.shape.size()).then(|| CellId::at(row, column))
    }

    /// Those of the cells that are in this grid.
    pub(crate) fn ids(self, cells: impl IntoIterator<Item = Cell>) -> CellSet {
        cells.into_iter().filter_map(|cell| self.id(cell)).collect()
    }

    /// The cells that another grid has too.
    pub(super) fn shared_cells(self) -> CellSet {
        let others = Self::all(self.shape).filter(|other| other.corner != self.corner);
        self.ids(others.flat_map(|other| CellSet::ALL.iter().map(move |id| other.cell(id))))
    }

    /// The puzzle's name for a house that starts at `first`, given this grid's own name for it.
    pub(super) fn house_name(self, own_name: HouseName, first: CellId) -> HouseName {
        let house_at = match own_name {
            _ if !self.shape.is_overlapping() => return own_name,
            HouseName::OfShape(House::Row(_)) => House::RowAt,
            HouseName::OfShape(House::Column(_)) => House::ColumnAt,
            _ => House::BoxAt,
        };
        HouseName::OfShape(house_at(self.cell(first)))
    }
}
