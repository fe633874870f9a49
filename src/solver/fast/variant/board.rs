//! The candidates of every lane.
//!
//! Each cell is a vector that holds a set of digits for each lane, so one deduction works on all
//! the lanes. The code here and in the deductions is inlined into the search, so that it is
//! compiled with the CPU features that `dispatch!` enables.

use std::ops::{Index, IndexMut, Range};

use fearless_simd::prelude::*;

use super::model::Model;
use crate::grid::geometry::Position;
use crate::solver::fast::simd::vector::{Vector, lane_bytes, zero_lanes};

/// The candidates of every lane, and the failures of the current sweep.
///
/// A board borrows its memory, so that each part of a sweep can have a copy of the board whose
/// fields stay in registers.
pub(super) struct VariantBoard<'a, S: Simd> {
    pub(super) simd: S,
    /// A vector for each cell, padded to a power of two. Masking a position is then enough to show
    /// that it is in bounds. Checking the bounds would make a sweep a fifth slower.
    padded_cells: &'a mut [Vector<S>],
    /// The last index of `padded_cells`. The compiler sees that a masked position is in bounds only if
    /// this is kept apart from the length.
    mask: usize,
    cell_count: usize,
    /// The set of all digits, in every lane.
    pub(super) all: Vector<S>,
    pub(super) failures: &'a mut Failures,
}

/// The constraints that have failed in the current sweep.
#[derive(Default)]
pub(super) struct Failures {
    /// The lanes in which no constraint has failed.
    pub(super) alive: u64,
    /// For each constraint, its part of `cells`, and the lanes in which it was the first to fail.
    constraints: Vec<(Range<usize>, u64)>,
    cells: Vec<Position>,
}

impl Failures {
    /// Starts a sweep of these lanes.
    pub(super) fn clear(&mut self, busy: u64) {
        self.alive = busy;
        self.constraints.clear();
        self.cells.clear();
    }

    #[cold]
    #[inline(never)]
    fn record<'a>(&mut self, lanes: u64, cells: impl IntoIterator<Item = &'a Position>) {
        const USUAL_MAX_CELLS: usize = 256;
        let first = self.cells.len();
        self.cells.reserve(USUAL_MAX_CELLS);
        self.cells.extend(cells);
        self.constraints.push((first..self.cells.len(), lanes & self.alive));
        self.alive &= !lanes;
    }

    /// The cells of each constraint, with the lanes in which it was the first to fail.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&[Position], u64)> {
        self.constraints.iter().map(|(cells, lanes)| (&self.cells[cells.clone()], *lanes))
    }
}

impl<'a, S: Simd> VariantBoard<'a, S> {
    /// The length of `padded_cells` must be a power of two, and at least the number of cells.
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        model: &Model,
        padded_cells: &'a mut [Vector<S>],
        failures: &'a mut Failures,
    ) -> Self {
        let all = Vector::<S>::splat(simd, model.shape.digits().bits() as u16);
        Self {
            simd,
            mask: padded_cells.len() - 1,
            padded_cells,
            cell_count: model.start.len(),
            all,
            failures,
        }
    }

    /// A copy of the board that works on the same memory.
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> VariantBoard<'_, S> {
        VariantBoard {
            padded_cells: &mut self.padded_cells[..=self.mask],
            failures: self.failures,
            ..*self
        }
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &[Vector<S>] {
        &self.padded_cells[..self.cell_count]
    }

    #[inline(always)]
    pub(super) fn cells_mut(&mut self) -> &mut [Vector<S>] {
        &mut self.padded_cells[..self.cell_count]
    }

    /// Whether `sets` is non-empty in any lane that is alive.
    #[inline(always)]
    pub(super) fn any_alive_lane_has(&self, sets: Vector<S>) -> bool {
        self.failures.alive & !zero_lanes::<S>(sets) != 0
    }

    /// Records that the constraint on these cells cannot be satisfied in some lanes.
    #[inline(always)]
    pub(super) fn fail<'c>(&mut self, lanes: u64, cells: impl IntoIterator<Item = &'c Position>) {
        if lanes & self.failures.alive != 0 {
            self.failures.record(lanes, cells);
        }
    }

    /// Gives each lane a copy of the lane that `sources` names for it.
    #[inline(always)]
    pub(super) fn copy_lanes(&mut self, sources: Vector<S>) {
        let bytes = lane_bytes::<S>(sources);
        for cell in self.cells_mut() {
            *cell = cell.swizzle_dyn(bytes);
        }
    }

    #[inline(always)]
    pub(super) fn splat(&self, value: u16) -> Vector<S> {
        Vector::<S>::splat(self.simd, value)
    }

    /// The digits that any of the cells may have.
    #[inline(always)]
    pub(super) fn union(&self, cells: &[Position]) -> Vector<S> {
        let mut any = self.splat(0);
        for &cell in cells {
            any |= self[cell];
        }
        any
    }

    /// Limits each of the cells to these digits.
    #[inline(always)]
    pub(super) fn keep(&mut self, cells: &[Position], digits: Vector<S>) {
        for &cell in cells {
            self[cell] &= digits;
        }
    }
}

/// Each lane's lowest digit, as a set.
#[inline(always)]
pub(super) fn lowest<S: Simd>(sets: Vector<S>) -> Vector<S> {
    sets & !(sets - 1)
}

/// Replaces each byte with the entry of `table` at that index. Each byte must be below 16.
#[inline(always)]
pub(super) fn look_up<S: Simd>(simd: S, table: [u8; 16], bytes: Vector<S>) -> Vector<S> {
    let table = S::u8s::block_splat(table.simd_into(simd));
    table.swizzle_dyn_within_blocks(bytes.bitcast::<S::u8s>()).bitcast()
}

impl<S: Simd> Index<Position> for VariantBoard<'_, S> {
    type Output = Vector<S>;

    #[inline(always)]
    fn index(&self, cell: Position) -> &Vector<S> {
        &self.padded_cells[usize::from(cell) & self.mask]
    }
}

impl<S: Simd> IndexMut<Position> for VariantBoard<'_, S> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Position) -> &mut Vector<S> {
        &mut self.padded_cells[usize::from(cell) & self.mask]
    }
}
