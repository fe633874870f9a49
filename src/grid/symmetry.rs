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
                Some(self.image(cell, shape)).filter(|&next| next != first)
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
            let image = |cell| second.image(first.image(cell, shape), shape);
            grid.filled().filter(|&(cell, _)| grid[image(cell)].is_none()).count()
        });
        unmatched.min().unwrap_or_default()
    }

    /// The cell that the symmetry maps `cell` to.
    fn image(self, cell: Cell, shape: Shape) -> Cell {
        let (row, column) = (cell.row() as u8, cell.column() as u8);
        let last = shape.size() as u8 - 1;
        match self {
            Self::None => cell,
            Self::Rotate180 => Cell::new(last - row, last - column),
            Self::Rotate90 => Cell::new(column, last - row),
            Self::Mirror => Cell::new(row, last - column),
            Self::Diagonal => Cell::new(column, row),
        }
    }
}
