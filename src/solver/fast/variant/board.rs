//! The candidates of every lane.
//!
//! Each cell is a vector that holds a set of digits for each lane, so one deduction works on all
//! the lanes. The code here and in the deductions is inlined into the search, so that it is
//! compiled with the CPU features that `dispatch!` enables.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;

use super::cells::{CellSet, MAX_CELLS, Position};
use super::model::Model;
use crate::solver::fast::simd::vector::{Vector, lane_bytes, zero_lanes};

/// A vector for each cell. There is room for every `Position`, so that no access needs a bounds check.
pub(super) type PerCell<S> = [Vector<S>; MAX_CELLS];

/// The candidates of every lane, and the failures of the current sweep.
pub(super) struct VariantBoard<S: Simd> {
    pub(super) simd: S,
    cells: PerCell<S>,
    cell_count: usize,
    /// The set of all digits, in every lane.
    pub(super) all: Vector<S>,
    /// The lanes in which no constraint has failed in this sweep.
    pub(super) alive: u64,
    /// The cells of each constraint that failed, with the lanes in which it was the first to fail.
    pub(super) failures: Vec<(CellSet, u64)>,
}

impl<S: Simd> VariantBoard<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, model: &Model) -> Self {
        let none = Vector::<S>::splat(simd, 0);
        Self {
            simd,
            cell_count: model.start.len(),
            all: none | model.shape.digits().bits() as u16,
            alive: 0,
            failures: Vec::new(),
            cells: [none; MAX_CELLS],
        }
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &[Vector<S>] {
        &self.cells[..self.cell_count]
    }

    #[inline(always)]
    pub(super) fn cells_mut(&mut self) -> &mut [Vector<S>] {
        &mut self.cells[..self.cell_count]
    }

    /// Whether `sets` is non-empty in any lane that is alive.
    #[inline(always)]
    pub(super) fn any_alive_lane_has(&self, sets: Vector<S>) -> bool {
        self.alive & !zero_lanes::<S>(sets) != 0
    }

    /// Records that the constraint on these cells cannot be satisfied in some lanes.
    #[inline(always)]
    pub(super) fn fail(&mut self, lanes: u64, cells: impl FnOnce() -> CellSet) {
        if lanes & self.alive != 0 {
            self.record_failure(lanes, cells);
        }
    }

    #[cold]
    #[inline(never)]
    fn record_failure(&mut self, lanes: u64, cells: impl FnOnce() -> CellSet) {
        self.failures.push((cells(), lanes & self.alive));
        self.alive &= !lanes;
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

impl<S: Simd> Index<Position> for VariantBoard<S> {
    type Output = Vector<S>;

    #[inline(always)]
    fn index(&self, cell: Position) -> &Vector<S> {
        &self.cells[usize::from(cell)]
    }
}

impl<S: Simd> IndexMut<Position> for VariantBoard<S> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Position) -> &mut Vector<S> {
        &mut self.cells[usize::from(cell)]
    }
}
