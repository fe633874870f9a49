//! The deductions in one square box of side `B`, on every lane at once.
//!
//! A *band* is a row of boxes, and a *stack* a column of them. A *segment* is the union of the
//! candidates of the cells where a box meets a line. In a band, each digit takes one segment of
//! every box and one of every row:
//!
//! ```text
//!          box A   box B   box C
//! row 0  [  a0  ][  b0  ][  c0  ]      a0 may keep a digit only if it is
//! row 1  [  a1  ][  b1  ][  c1  ]      in (b1 and c2) or in (b2 and c1)
//! row 2  [  a2  ][  b2  ][  c2  ]
//! ```
//!
//! The same holds for the columns of a stack. With naked and hidden singles inside each box,
//! this one rule yields singles and locked candidates in every house.

#![allow(clippy::needless_range_loop, reason = "rows and columns index several arrays alike")]

use fearless_simd::prelude::*;

use crate::solver::fast::simd::vector::{Sets, singles};

/// A value for each cell of a box, or for each box of the grid, by row and column.
pub(super) type Square<T, const B: usize> = [[T; B]; B];

/// The segments of a box: the unions of its rows and of its columns.
#[derive(Clone, Copy)]
pub(super) struct Segments<V, const B: usize> {
    pub(super) across: [V; B],
    pub(super) down: [V; B],
}

/// The segments of the other boxes on the lines of a box: the rows of those in its band, and the
/// columns of those in its stack. The last entry of each is not used.
pub(super) struct Neighbours<V, const B: usize> {
    pub(super) in_band: Square<V, B>,
    pub(super) in_stack: Square<V, B>,
}

/// What narrowing has found. Each field is nonzero in the lanes for which it is true.
#[derive(Clone, Copy)]
pub(super) struct Findings<V> {
    pub(super) broken: V,
    pub(super) unsolved: V,
    pub(super) changed: V,
}

impl<V, const B: usize> Segments<V, B> {
    #[inline(always)]
    pub(super) fn from_cells<S: Simd>(cells: &Square<V, B>) -> Self
    where
        V: Sets<S>,
    {
        let (mut across, mut down) = (cells[0], cells[0]);
        for line in 0..B {
            across[line] = cells[line][0];
            for index in 1..B {
                across[line] |= cells[line][index];
                down[line] |= cells[index][line];
            }
        }
        Self { across, down }
    }
}

/// The digits that are in any of the sets, and those that are in more than one.
#[inline(always)]
pub(super) fn once_and_twice<S: Simd, V: Sets<S>>(sets: &[V]) -> (V, V) {
    let (mut once, mut twice) = (sets[0] | sets[1], sets[0] & sets[1]);
    for &set in &sets[2..] {
        (once, twice) = (once | set, twice | (once & set));
    }
    (once, twice)
}

/// The digits that each line of a box may hold, given the segments of the other boxes on those
/// lines. The last entry of `boxes` is not used.
#[inline(always)]
fn supported<S: Simd, V: Sets<S>, const B: usize>(boxes: &Square<V, B>) -> [V; B] {
    let mut allowed = boxes[0];
    if B == 3 {
        for line in 0..B {
            let (p, q, next, last) = (&boxes[0], &boxes[1], (line + 1) % B, (line + 2) % B);
            allowed[line] = (p[next] & q[last]) | (p[last] & q[next]);
        }
        return allowed;
    }
    // Listing the arrangements would cost too much here. It is nearly as strong to ask that no
    // other box needs this line, and that no other line needs this box.
    let mut elsewhere = boxes[0];
    let mut in_several_lines = boxes[0];
    for other in 0..B - 1 {
        in_several_lines[other] = once_and_twice(&boxes[other]).1;
        for line in 0..B {
            elsewhere[line] |= boxes[other][line];
        }
    }
    for line in 0..B {
        allowed[line] = elsewhere[(line + 1) % B];
        for index in 0..B - 1 {
            allowed[line] &=
                elsewhere[(line + index + 1) % B] & (in_several_lines[index] | !boxes[index][line]);
        }
    }
    allowed
}

/// Narrows the cells of a box, and brings its segments up to date.
#[inline(always)]
pub(super) fn narrow_box<S: Simd, V: Sets<S>, const B: usize>(
    simd: S,
    cells: &mut Square<V, B>,
    segments: &mut Segments<V, B>,
    neighbours: &Neighbours<V, B>,
) -> Findings<V> {
    let (none, all) = (V::splat(simd, 0), V::splat(simd, u16::MAX >> (16 - B * B)));
    let (rows, columns) = (supported(&neighbours.in_band), supported(&neighbours.in_stack));
    let (mut naked, mut placed, mut sum) = (*cells, none, none);
    for row in 0..B {
        for column in 0..B {
            cells[row][column] &= rows[row] & columns[column];
            naked[row][column] = singles(cells[row][column]);
            placed |= naked[row][column];
            sum += naked[row][column];
        }
    }

    // A cell with a hidden single, which is a digit that no other cell has, keeps only that digit.
    // Any other cell loses the naked singles of the rest of the box.
    let repeated = repeated_digits(cells);
    let mut least = all;
    for row in 0..B {
        for column in 0..B {
            let cell = cells[row][column];
            let lost = (cell & !repeated).simd_eq(0).select(placed, repeated);
            cells[row][column] = cell & !lost | naked[row][column];
            least = least.min(cells[row][column]);
        }
    }

    let before = std::mem::replace(segments, Segments::from_cells(cells));
    let mut changed = none;
    for line in 0..B {
        changed |= before.across[line] ^ segments.across[line];
        changed |= before.down[line] ^ segments.down[line];
    }
    // A box is broken if two cells hold the same single, which makes their sum differ from their
    // union; if a digit has no place; or if a cell has no digit.
    let broken = (placed ^ sum)
        | (once_and_twice(&segments.across).0 ^ all)
        | least.simd_eq(0).select(all, none);
    Findings { broken, unsolved: repeated & !placed, changed }
}

/// The digits that are in more than one cell of a box, and so in more than one row or column.
#[inline(always)]
fn repeated_digits<S: Simd, V: Sets<S>, const B: usize>(cells: &Square<V, B>) -> V {
    let Segments { across, down } = Segments::from_cells(cells);
    once_and_twice(&across).1 | once_and_twice(&down).1
}
