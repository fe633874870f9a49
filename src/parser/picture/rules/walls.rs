//! A *wall* is a border that separates two cages, boxes or regions. An *area* is a set of cells that no
//! wall divides.

use crate::grid::{Cell, Shape};

/// The side that two cells share. The earlier cell comes first.
pub(super) type Border = [Cell; 2];

/// The evidence for a wall at each border, as log-odds. It is positive where a wall is more likely
/// than not.
pub(super) struct Walls {
    pub(super) shape: Shape,
    /// Sorted so that the least likely wall comes first. Ties are in the order of their later cells.
    evidence: Vec<(Border, f32)>,
}

impl Walls {
    pub(super) fn new(shape: Shape, evidence: impl Fn(Border) -> f32) -> Self {
        let mut evidence: Vec<_> =
            shape.adjacent_pairs().map(|border| (border, evidence(border))).collect();
        evidence.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0[1].cmp(&b.0[1])));
        Self { shape, evidence }
    }

    /// Converts each value with a function that keeps their order.
    pub(super) fn rescaled(mut self, convert: impl Fn(f32) -> f32) -> Self {
        self.evidence.iter_mut().for_each(|(_, evidence)| *evidence = convert(*evidence));
        self
    }

    /// Each border with its evidence, the least likely wall first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Border, f32)> + Clone {
        self.evidence.iter().copied()
    }

    /// The borders that probably have a wall.
    pub(super) fn likely(&self) -> impl Iterator<Item = Border> {
        self.iter().filter(|&(_, evidence)| evidence > 0.0).map(|(border, _)| border)
    }

    /// The strength of the evidence at each border where it disagrees with `has_wall`.
    pub(super) fn contradictions(
        &self,
        has_wall: impl Fn(Border) -> bool,
    ) -> impl Iterator<Item = f32> {
        let wrong =
            self.iter().filter(move |&(border, evidence)| has_wall(border) != (evidence > 0.0));
        wrong.map(|(_, evidence)| evidence.abs())
    }

    /// The areas that the likely walls enclose.
    pub(super) fn areas(&self) -> Areas {
        let mut areas = Areas::single_cells(self.shape);
        let open = self.iter().take_while(|&(_, evidence)| evidence <= 0.0);
        open.for_each(|(border, _)| areas.join(border));
        areas
    }

    /// The borders around some cells, each as the cell inside and the cell outside, with their
    /// evidence. The least likely wall comes first.
    pub(super) fn around(&self, cells: &[Cell]) -> impl Iterator<Item = ([Cell; 2], f32)> {
        self.iter().filter_map(|([a, b], evidence)| {
            match [a, b].map(|cell| cells.contains(&cell)) {
                [true, false] => Some(([a, b], evidence)),
                [false, true] => Some(([b, a], evidence)),
                _ => None,
            }
        })
    }
}

/// A division of a grid into areas.
pub(super) struct Areas {
    shape: Shape,
    /// The first cell of the area of each cell, in reading order.
    first_cells: Vec<Cell>,
}

impl Areas {
    pub(super) fn single_cells(shape: Shape) -> Self {
        Self { shape, first_cells: shape.cells().collect() }
    }

    /// The first cell of a cell's area, which identifies that area.
    pub(super) fn label(&self, cell: Cell) -> Cell {
        self.first_cells[self.shape.index(cell)]
    }

    pub(super) fn are_separate_at(&self, [a, b]: Border) -> bool {
        self.label(a) != self.label(b)
    }

    /// The cells of a cell's area, in reading order.
    pub(super) fn cells_with(&self, cell: Cell) -> Vec<Cell> {
        self.shape.cells().filter(|&other| self.label(other) == self.label(cell)).collect()
    }

    /// The number of cells in a cell's area.
    pub(super) fn size_at(&self, cell: Cell) -> usize {
        self.first_cells.iter().filter(|&&label| label == self.label(cell)).count()
    }

    /// Makes one area of those on both sides of a border.
    pub(super) fn join(&mut self, border: Border) {
        let [a, b] = border.map(|cell| self.label(cell));
        for label in self.first_cells.iter_mut().filter(|label| **label == a.max(b)) {
            *label = a.min(b);
        }
    }

    /// The cells of each area, in reading order.
    pub(super) fn iter(&self) -> impl Iterator<Item = Vec<Cell>> {
        let first_cells = self.shape.cells().filter(|&cell| self.label(cell) == cell);
        first_cells.map(|cell| self.cells_with(cell))
    }
}
