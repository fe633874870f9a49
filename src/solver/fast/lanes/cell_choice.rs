//! The choice of the cell to guess in, on every lane at once.

#![allow(clippy::needless_range_loop, reason = "rows and columns index several arrays alike")]

use fearless_simd::prelude::*;

use super::board::LaneBoard;
use super::kernel::Segments;
use super::place::{BoxPlace, PerBox};

use crate::solver::fast::simd::vector::{
    Vector, has_two_digits, where_zero, without_lowest, zero_lanes,
};

/// A score holds a cell's position in this many low bits, and the weight of its peers above them.
/// So the greatest score also says which cell it belongs to.
const POSITION_BITS: u32 = 8;

/// The position of the first cell that has several candidates.
#[inline(always)]
pub(super) fn first_open<S: Simd, const B: usize, const G: usize>(
    simd: S,
    board: &LaneBoard<S, B, G>,
) -> Vector<S> {
    let mut first = Vector::<S>::splat(simd, 0);
    for (position, &cell) in board.groups.as_flattened()[..B.pow(4)].iter().enumerate().rev() {
        first = without_lowest::<S>(cell)
            .simd_eq(0)
            .select(first, Vector::<S>::splat(simd, position as u16));
    }
    first
}

/// What a cell adds to the score of its peers: one if it is open.
///
/// In a 16x16, few cells have exactly two candidates, and each of those adds three.
#[inline(always)]
fn weight<S: Simd, const B: usize>(simd: S, cell: Vector<S>) -> Vector<S> {
    let rest = without_lowest::<S>(cell);
    let open = rest.min(1);
    if B == 3 { open } else { open + where_zero(simd, without_lowest::<S>(rest), open + open) }
}

/// Of the open cells with the fewest candidates, the one whose peers have the greatest total
/// weight.
///
/// Some cell nearly always has two candidates, and such cells can be found without counting bits.
#[inline(always)]
pub(super) fn most_promising<S: Simd, const B: usize, const G: usize>(
    simd: S,
    board: &LaneBoard<S, B, G>,
    weights: &mut Weights<S, B>,
    stalled: u64,
) -> Vector<S> {
    weights.update(simd, board);
    let mut best = weights.best(
        simd,
        board,
        #[inline(always)]
        |cell| has_two_digits::<S>(cell),
    );
    if zero_lanes::<S>(best) & stalled != 0 {
        // For a cell with fewer than two candidates the subtraction wraps around, so that cell is
        // never the minimum.
        let mut surplus = Vector::<S>::splat(simd, u16::MAX);
        for cell in &board.groups.as_flattened()[..B.pow(4)] {
            surplus = surplus.min(cell.count_ones() - 2);
        }
        let fewest = surplus + 2;
        best = weights.best(
            simd,
            board,
            #[inline(always)]
            |cell| cell.count_ones().simd_eq(fewest),
        );
    }
    best & ((1 << POSITION_BITS) - 1)
}

/// For each box, the weights of its rows and of its columns.
pub(super) struct Weights<S: Simd, const B: usize>(PerBox<Segments<Vector<S>, B>>);

impl<S: Simd, const B: usize> Weights<S, B> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zeros = [Vector::<S>::splat(simd, 0); B];
        Self(PerBox::filled(Segments { across: zeros, down: zeros }))
    }

    #[inline(always)]
    fn update<const G: usize>(&mut self, simd: S, board: &LaneBoard<S, B, G>) {
        let zeros = [Vector::<S>::splat(simd, 0); B];
        for place in BoxPlace::<B>::ALL.as_flattened() {
            let cells = board.cells_of(place);
            let (mut across, mut down) = (zeros, zeros);
            for row in 0..B {
                for column in 0..B {
                    let weight = weight::<S, B>(simd, cells[row][column]);
                    across[row] += weight;
                    down[column] += weight;
                }
            }
            self.0[place.number] = Segments { across, down };
        }
    }

    /// The highest score of an eligible cell, or zero if there is none.
    #[inline(always)]
    fn best<const G: usize>(
        &self,
        simd: S,
        board: &LaneBoard<S, B, G>,
        is_eligible: impl Fn(Vector<S>) -> S::mask16s,
    ) -> Vector<S> {
        let zero = Vector::<S>::splat(simd, 0);
        let weights = &self.0;
        let mut best = zero;
        for place in BoxPlace::<B>::ALL.as_flattened() {
            let (mut in_box, mut row_score, mut column_score) = (zero, [zero; B], [zero; B]);
            for line in 0..B {
                in_box += weights[place.number].across[line];
                for other in 0..B - 1 {
                    row_score[line] += weights[place.in_band[other]].across[line];
                    column_score[line] += weights[place.in_stack[other]].down[line];
                }
            }
            for line in 0..B {
                row_score[line] =
                    ((row_score[line] + in_box) << POSITION_BITS) + place.cell(line, 0) as u16;
                column_score[line] = (column_score[line] << POSITION_BITS) + line as u16;
            }
            let cells = board.cells_of(place);
            let mut best_in_box = zero;
            for row in 0..B {
                for column in 0..B {
                    let score = row_score[row] + column_score[column];
                    best_in_box =
                        best_in_box.max(is_eligible(cells[row][column]).select(score, zero));
                }
            }
            best = best.max(best_in_box);
        }
        best
    }
}
