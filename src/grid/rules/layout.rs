//! The cells that rules imply without listing them: regions, diagonals and windows.

use super::kind::RuleKind;
use super::rule::Rule;
use crate::grid::place::Cell;
use crate::grid::shape::Shape;

/// A shape together with its rules, which determine the houses that each cell is in.
#[derive(Clone, Copy)]
pub(crate) struct RuleLayout<'a> {
    pub(crate) shape: Shape,
    pub(crate) rules: &'a [Rule],
    /// The numbers of the regions rule, if there is one.
    regions: Option<&'a [u16]>,
}

impl<'a> RuleLayout<'a> {
    pub(crate) fn new(shape: Shape, rules: &'a [Rule]) -> Self {
        let regions = rules.iter().find(|rule| rule.kind == RuleKind::Regions);
        Self { shape, rules, regions: regions.map(|rule| &rule.numbers[..]) }
    }

    /// The number, counted from 0, of the cell's region, or of its box if the puzzle has no
    /// regions. Returns `None` if the cell is in neither.
    pub(crate) fn region_of(self, cell: Cell) -> Option<usize> {
        match self.regions {
            Some(regions) => usize::from(regions[self.shape.index(cell)]).checked_sub(1),
            None => self.shape.has_boxes().then(|| self.shape.box_of(cell)),
        }
    }

    /// The number of the house that this kind of rule puts the cell in, if any. Ask for each
    /// diagonal by its own kind, as [`RuleKind::houses`] lists them.
    #[inline(always)]
    pub(crate) fn house_of(self, kind: RuleKind, cell: Cell) -> Option<usize> {
        let (row, column) = (cell.row(), cell.column());
        let size = self.shape.size();
        match kind {
            RuleKind::Regions => self.region_of(cell),
            RuleKind::DiagonalDown => (row == column).then_some(0),
            RuleKind::DiagonalUp => (row + column + 1 == size).then_some(0),
            RuleKind::Windoku => {
                // A grid without boxes gets the windows that the usual boxes would give it.
                let boxes = Shape::of_size(size).ok().filter(|_| !self.shape.has_boxes());
                let boxes = boxes.unwrap_or(self.shape);
                let down = window_index(row, boxes.box_rows(), size)?;
                Some(down * boxes.box_rows() + window_index(column, boxes.box_columns(), size)?)
            }
            RuleKind::Disjoint => {
                // Cells at the same position within their regions form a house.
                let region = self.region_of(cell)?;
                let earlier = self.shape.cells().take(self.shape.index(cell));
                Some(earlier.filter(|&other| self.region_of(other) == Some(region)).count())
            }
            _ => None,
        }
    }

    /// Whether some rule of one of these kinds lists both cells.
    pub(crate) fn joins(self, kinds: &[RuleKind], a: Cell, b: Cell) -> bool {
        let has_both = |rule: &Rule| rule.cells.contains(&a) && rule.cells.contains(&b);
        self.rules.iter().any(|rule| kinds.contains(&rule.kind) && has_both(rule))
    }

    /// The segments into which the borders of regions cut a line. Cells in no region are left out.
    pub(crate) fn segments(self, line: &[Cell]) -> impl Iterator<Item = &[Cell]> {
        let segments = line.chunk_by(move |&a, &b| self.region_of(a) == self.region_of(b));
        segments.filter(move |segment| self.region_of(segment[0]).is_some())
    }
}

/// The cells from `first` to the edge of the grid, moving by `step` rows and columns each time.
pub(crate) fn ray(shape: Shape, first: Cell, step: (isize, isize)) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(first), move |&cell| shape.step(cell, step))
}

/// The index of the windoku window that a row or a column passes through, if any. Windows are as
/// large as boxes, with a gap of one line between them and around them.
fn window_index(line: usize, side: usize, size: usize) -> Option<usize> {
    let index = line / (side + 1);
    (!line.is_multiple_of(side + 1) && (index + 1) * (side + 1) < size).then_some(index)
}

impl RuleKind {
    /// The kinds of house that a rule of this kind adds to the grid.
    pub(crate) fn houses(self) -> &'static [Self] {
        match self {
            Self::Diagonal => &[Self::DiagonalDown, Self::DiagonalUp],
            Self::DiagonalDown => &[Self::DiagonalDown],
            Self::DiagonalUp => &[Self::DiagonalUp],
            Self::Windoku => &[Self::Windoku],
            Self::Disjoint => &[Self::Disjoint],
            Self::Regions => &[Self::Regions],
            _ => &[],
        }
    }
}
