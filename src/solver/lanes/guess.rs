//! The choice of the cell to guess in, on every lane at once.

use fearless_simd::prelude::*;

use super::kernel::{BOXES, Board};
use super::vector::{Vector, where_zero, without_lowest};
use crate::grid::CLASSIC_CELLS;

/// Which cell a stalled search guesses in. It always tries the cell's lowest digit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The cell that promises the shortest search.
    Quickest,
    /// The first open cell, so that solutions are met in ascending order.
    Reading,
}

/// A score is, from the top bit down: "has two candidates", open peers, position.
const PAIR: u16 = 1 << 15;
const POSITION_BITS: u32 = 7;

/// For each lane, the position of the cell to guess in.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, board: &Board<S>, order: Order) -> Vector<S> {
    match order {
        Order::Quickest => best_connected(simd, board),
        Order::Reading => first_open(simd, board),
    }
}

#[inline(always)]
fn first_open<S: Simd>(simd: S, board: &Board<S>) -> Vector<S> {
    let mut first = Vector::<S>::splat(simd, 0);
    for position in (0..CLASSIC_CELLS).rev() {
        let settled = without_lowest::<S>(board.cells[position]).simd_eq(0);
        first = settled.select(first, Vector::<S>::splat(simd, position as u16));
    }
    first
}

/// The two-candidate cell with the most open peers; failing that, the open cell with the most.
#[inline(always)]
fn best_connected<S: Simd>(simd: S, board: &Board<S>) -> Vector<S> {
    let zero = Vector::<S>::splat(simd, 0);
    let (mut open_across, mut open_down) = ([[zero; 3]; 9], [[zero; 3]; 9]);
    for place in &BOXES {
        let (mut across, mut down) = ([zero; 3], [zero; 3]);
        for nth in 0..9 {
            let open = without_lowest::<S>(board.cells[place.cell(nth)]).min(1);
            across[nth / 3] += open;
            down[nth % 3] += open;
        }
        (open_across[place.number], open_down[place.number]) = (across, down);
    }
    let mut best = zero;
    for place in &BOXES {
        let ([left, right], [above, below]) = (place.in_band, place.in_stack);
        let own = open_across[place.number];
        let in_box = own[0] + own[1] + own[2];
        let (mut row_score, mut column_score) = ([zero; 3], [zero; 3]);
        for line in 0..3 {
            let in_row = in_box + open_across[left][line] + open_across[right][line];
            let in_column = open_down[above][line] + open_down[below][line];
            row_score[line] = (in_row << POSITION_BITS) + place.cell(3 * line) as u16;
            column_score[line] = (in_column << POSITION_BITS) + line as u16;
        }
        let mut best_in_box = zero;
        for nth in 0..9 {
            let rest = without_lowest::<S>(board.cells[place.cell(nth)]);
            let pair = where_zero(simd, without_lowest::<S>(rest), Vector::<S>::splat(simd, PAIR));
            let score = (row_score[nth / 3] + column_score[nth % 3]) | pair;
            best_in_box = best_in_box.max(rest.simd_eq(0).select(zero, score));
        }
        best = best.max(best_in_box);
    }
    best & ((1 << POSITION_BITS) - 1)
}
