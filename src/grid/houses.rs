//! The rows, columns and boxes of a shape.

use smallvec::SmallVec;

use super::place::{Cell, House};
use super::shape::Shape;

impl Shape {
    /// Every house: the rows, the columns, then any boxes.
    ///
    /// A house that several overlapping grids share is listed once. The rows of each grid follow
    /// each other, and so do its columns.
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        let numbers = 0..if self.is_overlapping() { 0 } else { self.size() as u8 };
        let numbered = [House::Row, House::Column, House::Box]
            .into_iter()
            .take(2 + usize::from(self.has_boxes()))
            .flat_map(move |kind| numbers.clone().map(kind));
        numbered.chain(if self.is_overlapping() { self.overlapping_houses() } else { Vec::new() })
    }

    fn overlapping_houses(self) -> Vec<House> {
        let first_cells = |edge: fn(Cell) -> House| -> Vec<Cell> {
            self.corners().flat_map(|corner| self.cells_of(edge(corner))).collect()
        };
        let (mut rows, mut columns) = (first_cells(House::ColumnAt), first_cells(House::RowAt));
        rows.sort_unstable_by_key(|cell| (cell.column(), cell.row()));
        rows.dedup();
        columns.sort_unstable();
        columns.dedup();
        let boxes = self.cells().filter(|&cell| self.first_cell_of_box(cell) == cell);
        let lines =
            rows.into_iter().map(House::RowAt).chain(columns.into_iter().map(House::ColumnAt));
        lines.chain(boxes.map(House::BoxAt)).collect()
    }

    /// The box of `cell`, and its row and its column in each grid that it is in.
    #[inline]
    pub(crate) fn houses_of(self, cell: Cell) -> SmallVec<[House; 3]> {
        let (row, column) = (cell.row() as u8, cell.column() as u8);
        if !self.is_overlapping() {
            let its_box = House::Box(self.box_of(cell) as u8);
            return [its_box, House::Row(row), House::Column(column)].into();
        }
        let lines = self.corners_around(cell).flat_map(|corner| {
            let (top, left) = (corner.row() as u8, corner.column() as u8);
            [House::RowAt(Cell::new(row, left)), House::ColumnAt(Cell::new(top, column))]
        });
        lines.chain([House::BoxAt(self.first_cell_of_box(cell))]).collect()
    }

    /// The top left cell of each grid that `cell` is in.
    #[inline]
    fn corners_around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let covers = move |first: usize, line: usize| (first..first + self.size()).contains(&line);
        self.corners().filter(move |corner| {
            covers(corner.row(), cell.row()) && covers(corner.column(), cell.column())
        })
    }

    /// The top left cell of the box that `cell` is in.
    pub(crate) fn first_cell_of_box(self, cell: Cell) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        let (top, left) = (row - row % self.box_rows(), column - column % self.box_columns());
        Cell::new(top as u8, left as u8)
    }

    /// The cells of `house`, in reading order.
    ///
    /// If the shape does not have this house, the cells lie outside the grid.
    #[inline]
    pub fn cells_of(self, house: House) -> impl Iterator<Item = Cell> + Clone {
        let (size, box_rows, box_columns) =
            (self.size() as u8, self.box_rows() as u8, self.box_columns() as u8);
        let (first, width) = match house {
            House::Row(row) => (Cell::new(row, 0), size),
            House::Column(column) => (Cell::new(0, column), 1),
            House::Box(number) => {
                let first =
                    Cell::new(number / box_rows * box_rows, number % box_rows * box_columns);
                (first, box_columns)
            }
            House::RowAt(first) => (first, size),
            House::ColumnAt(first) => (first, 1),
            House::BoxAt(first) => (first, box_columns),
        };
        let (top, left) = (first.row() as u8, first.column() as u8);
        // Counting the steps down and to the right saves a division for each cell.
        (0..size).scan((0, 0), move |(down, right), _| {
            let cell = Cell::new(top.saturating_add(*down), left.saturating_add(*right));
            (*down, *right) =
                if *right + 1 == width { (*down + 1, 0) } else { (*down, *right + 1) };
            Some(cell)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_in_exactly_its_own_houses() {
        let single = ["2x3", "3x2", "3x3", "4x5"].map(|text| text.parse::<Shape>().unwrap());
        let overlapping = ["samurai", "flower"].map(|name| Shape::named(name).unwrap());
        for shape in single.into_iter().chain(overlapping) {
            for (house, cell) in
                shape.houses().flat_map(|house| shape.cells().map(move |cell| (house, cell)))
            {
                let listed = shape.cells_of(house).any(|member| member == cell);
                assert_eq!(listed, shape.houses_of(cell).contains(&house), "{house} {cell}");
            }
        }
    }

    #[test]
    fn a_shared_house_is_listed_once() {
        let count = |name| Shape::named(name).unwrap().houses().count();
        assert_eq!(["samurai", "butterfly"].map(count), [131, 24 + 24 + 16]);
    }
}
