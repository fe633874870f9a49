//! What a definition sees of one rule of a puzzle, and of the digits that are placed so far.

use std::ops::RangeInclusive;

use crate::grid::digit::Digit;
use crate::grid::place::Cell;
use crate::grid::shape::Shape;
use crate::grid::values::Grid;

/// The puzzle around a rule.
pub(crate) trait Surroundings {
    fn shape(&self) -> Shape;

    /// The number, counted from 0, of the cell's region, or of its box if the puzzle has no
    /// regions. Returns `None` if the cell is in neither.
    fn region_of(&self, cell: Cell) -> Option<usize>;

    /// Whether some rule with one of these names lists both cells.
    fn joins(&self, names: &[&str], cells: [Cell; 2]) -> bool;
}

/// One rule in its puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Clue<'a> {
    pub(super) cells: &'a [Cell],
    pub(super) numbers: &'a [u16],
    /// The first of the numbers or, if there is none, the default for the kind of rule.
    pub(super) number: i16,
    /// The number of digits, which is also the highest digit.
    pub(super) size: usize,
    pub(super) puzzle: &'a dyn Surroundings,
}

impl<'a> Clue<'a> {
    /// Each listed cell, paired with the next.
    pub(super) fn steps(&self) -> impl DoubleEndedIterator<Item = [Cell; 2]> + use<'a> {
        self.cells.windows(2).map(|pair| [pair[0], pair[1]])
    }

    /// Every two cells of the grid that share an edge, with the earlier cell first.
    pub(super) fn all_neighbours(&self) -> impl Iterator<Item = [Cell; 2]> + use<> {
        self.puzzle.shape().adjacent_pairs()
    }
}

/// Whether two cells share an edge.
pub(super) fn are_neighbours([a, b]: [Cell; 2]) -> bool {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1
}

/// The digits of a grid that may have blanks, with one more digit tried in one of its cells.
pub(crate) struct Placed<'a> {
    pub(super) grid: &'a Grid,
    pub(super) cell: Cell,
    pub(super) digit: Digit,
}

impl Placed<'_> {
    /// The digit of a cell, if it has one.
    pub(super) fn value(&self, cell: Cell) -> Option<i16> {
        let digit = if cell == self.cell { Some(self.digit) } else { self.grid.get(cell) };
        digit.map(|digit| digit.get().into())
    }

    /// The digits of those cells that have one.
    pub(super) fn values(&self, cells: &[Cell]) -> impl Iterator<Item = i16> {
        cells.iter().filter_map(|&cell| self.value(cell))
    }

    pub(super) fn all_differ(&self, cells: &[Cell]) -> bool {
        self.values(cells)
            .all(|value| self.values(cells).filter(|&other| other == value).count() == 1)
    }

    /// Whether `test` is true for each pair in which both cells are filled.
    pub(super) fn all_pairs(
        &self,
        mut pairs: impl Iterator<Item = [Cell; 2]>,
        test: impl Fn(i16, i16) -> bool,
    ) -> bool {
        pairs.all(|[a, b]| self.value(a).zip(self.value(b)).is_none_or(|(a, b)| test(a, b)))
    }

    /// The range of sums that the cells can have: from the smallest digit in every blank to the
    /// largest digit in every blank.
    pub(super) fn sum_range(&self, cells: &[Cell]) -> RangeInclusive<i16> {
        let sum = |blank| cells.iter().map(|&cell| self.value(cell).unwrap_or(blank)).sum();
        sum(1)..=sum(self.grid.shape().size() as i16)
    }

    pub(super) fn may_add_up(&self, cells: &[Cell], total: i16) -> bool {
        self.sum_range(cells).contains(&total)
    }
}
