//! The choice of the cell to guess in, on every lane at once.

#![allow(clippy::needless_range_loop, reason = "rows and columns index several arrays alike")]

use fearless_simd::prelude::*;

use super::kernel::{BoxPlace, LaneBoard};
use super::vector::{Vector, where_zero, without_lowest};

/// Which cell a stalled search guesses in. It always tries the cell's lowest digit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The cell that promises the shortest search.
    Quickest,
    /// The first open cell, so that solutions are met in ascending order.
    Reading,
}

/// A score is, from the top bit down: "has two candidates", the weight of its peers, position.
const PAIR: u16 = 1 << 15;
const POSITION_BITS: u32 = 8;

/// For each lane, the position of the cell to guess in.
#[inline(always)]
pub(super) fn choose<S: Simd, const B: usize, const G: usize>(
    simd: S,
    board: &LaneBoard<S, B, G>,
    order: Order,
) -> Vector<S> {
    match order {
        Order::Quickest => best_connected(simd, board),
        Order::Reading => first_open(simd, &board.groups.as_flattened()[..B.pow(4)]),
    }
}

#[inline(always)]
fn first_open<S: Simd>(simd: S, cells: &[Vector<S>]) -> Vector<S> {
    let mut first = Vector::<S>::splat(simd, 0);
    for (position, &cell) in cells.iter().enumerate().rev() {
        first = without_lowest::<S>(cell)
            .simd_eq(0)
            .select(first, Vector::<S>::splat(simd, position as u16));
    }
    first
}

/// What a cell adds to the score of its peers: one if it is open.
///
/// In a 16x16, where few cells have two candidates, those that do count threefold.
#[inline(always)]
fn weight<S: Simd, const B: usize>(simd: S, cell: Vector<S>) -> Vector<S> {
    let rest = without_lowest::<S>(cell);
    let open = rest.min(1);
    if B == 3 { open } else { open + where_zero(simd, without_lowest::<S>(rest), open + open) }
}

/// The two-candidate cell with the weightiest peers; failing that, the open cell with them.
#[inline(always)]
fn best_connected<S: Simd, const B: usize, const G: usize>(
    simd: S,
    board: &LaneBoard<S, B, G>,
) -> Vector<S> {
    let zero = Vector::<S>::splat(simd, 0);
    let mut weights = [[([zero; B], [zero; B]); B]; B];
    let weights = weights.as_flattened_mut();
    for place in BoxPlace::<B>::ALL.as_flattened() {
        let (cells, mut across, mut down) = (board.cells_of(place), [zero; B], [zero; B]);
        for row in 0..B {
            for column in 0..B {
                let weight = weight::<S, B>(simd, cells[row][column]);
                across[row] += weight;
                down[column] += weight;
            }
        }
        weights[place.number] = (across, down);
    }
    let mut best = zero;
    for place in BoxPlace::<B>::ALL.as_flattened() {
        let (mut in_box, mut row_score, mut column_score) = (zero, [zero; B], [zero; B]);
        for line in 0..B {
            in_box += weights[place.number].0[line];
            for other in 0..B - 1 {
                row_score[line] += weights[place.in_band[other]].0[line];
                column_score[line] += weights[place.in_stack[other]].1[line];
            }
        }
        for line in 0..B {
            row_score[line] =
                ((row_score[line] + in_box) << POSITION_BITS) + place.cell(line, 0) as u16;
            column_score[line] = (column_score[line] << POSITION_BITS) + line as u16;
        }
        let (cells, mut best_in_box) = (board.cells_of(place), zero);
        for row in 0..B {
            for column in 0..B {
                let rest = without_lowest::<S>(cells[row][column]);
                let pair =
                    where_zero(simd, without_lowest::<S>(rest), Vector::<S>::splat(simd, PAIR));
                let score = (row_score[row] + column_score[column]) | pair;
                best_in_box = best_in_box.max(rest.simd_eq(0).select(zero, score));
            }
        }
        best = best.max(best_in_box);
    }
    best & ((1 << POSITION_BITS) - 1)
}
