//! The symmetries that a puzzle's givens can have.

use super::place::Cell;
use super::shape::Shape;
use super::values::Grid;

/// The pattern in which the givens lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    None,
    /// The same after half a turn.
    #[default]
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with rows and columns exchanged.
    Diagonal,
}

impl Symmetry {
    /// The orbits of the symmetry: the groups of cells that must be all given or all blank.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Vec<Cell>> {
        let orbit = |first: Cell| -> Vec<Cell> {
            std::iter::successors(Some(first), |&cell| {
                self.image(cell, shape).filter(|&next| next != first)
            })
            .collect()
        };
        shape.cells().map(orbit).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }

    /// How many filled cells lack a filled partner, under the symmetry that fits them best. A
    /// reflection may be about any axis.
    pub(crate) fn fewest_unmatched(grid: &Grid) -> usize {
        let shape = grid.shape();
        // The other two axes are those of `Mirror` and `Diagonal` after half a turn.
        let turns = [Self::None, Self::Rotate180];
        let reflections = [Self::Mirror, Self::Diagonal].map(|axis| turns.map(|turn| (axis, turn)));
        let all = reflections.into_iter().flatten().chain([(Self::None, Self::Rotate180)]);
        let unmatched = all.map(|(first, second)| {
            let is_matched = |cell| {
                let image = first.image(cell, shape).and_then(|cell| second.image(cell, shape));
                image.is_some_and(|image| grid[image].is_some())
            };
            grid.filled().filter(|&(cell, _)| !is_matched(cell)).count()
        });
        unmatched.min().unwrap_or_default()
    }

    /// The cell that the symmetry maps `cell` to. Overlapping grids may have no cell there.
    fn image(self, cell: Cell, shape: Shape) -> Option<Cell> {
        let (row, column) = (cell.row() as u8, cell.column() as u8);
        let (last_row, last_column) = (shape.height() as u8 - 1, shape.width() as u8 - 1);
        let image = match self {
            Self::None => cell,
            Self::Rotate180 => Cell::new(last_row - row, last_column - column),
            Self::Rotate90 => Cell::new(column, last_row - row),
            Self::Mirror => Cell::new(row, last_column - column),
            Self::Diagonal => Cell::new(column, row),
        };
        shape.contains(image).then_some(image)
    }
}
