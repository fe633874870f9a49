//! Deduction, on every lane at once, for square boxes of side `B`.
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

use crate::solver::fast::simd::vector::{BLOCK, Vector, where_zero, without_lowest, zero_lanes};

/// A value for each cell of a box, or for each box of the grid, by row and column.
pub(super) type Square<T, const B: usize> = [[T; B]; B];

/// Where a box lies, and which boxes share its lines. Boxes are numbered in reading order.
#[derive(Clone, Copy)]
pub(super) struct BoxPlace<const B: usize> {
    pub(super) number: usize,
    corner: usize,
    /// The other boxes of its band and of its stack. The last entry is the box itself.
    pub(super) in_band: [usize; B],
    pub(super) in_stack: [usize; B],
}

impl<const B: usize> BoxPlace<B> {
    /// Every box, in runs that share no line, so that their instructions can overlap.
    ///
    /// Loops over this table are best left rolled: unrolled, the kernel ran 30% to 40% slower.
    pub(super) const ALL: Square<Self, B> = {
        let (mut boxes, mut index) = ([[Self::new(0, 0); B]; B], 0);
        while index < B * B {
            boxes[index / B][index % B] = Self::new(index % B, (index + index / B) % B);
            index += 1;
        }
        boxes
    };

    const fn new(band: usize, stack: usize) -> Self {
        let (mut in_band, mut in_stack, mut index) = ([0; B], [0; B], 0);
        while index < B {
            in_band[index] = B * band + (stack + index + 1) % B;
            in_stack[index] = B * ((band + index + 1) % B) + stack;
            index += 1;
        }
        Self { number: B * band + stack, corner: B * B * B * band + B * stack, in_band, in_stack }
    }

    /// The position in reading order of the cell in this row and column of the box.
    #[inline(always)]
    pub(super) const fn cell(&self, row: usize, column: usize) -> usize {
        self.corner + B * B * row + column
    }
}

/// The candidates of one puzzle for each lane: a vector for each cell, in reading order.
///
/// The cells are kept in `G` groups of eight, which is how they are transposed. The last group may
/// not be full.
pub(super) struct LaneBoard<S: Simd, const B: usize, const G: usize> {
    pub(super) groups: [[Vector<S>; BLOCK]; G],
    segments: Square<Segments<S, B>, B>,
}

/// The unions of a box's rows and of its columns.
#[derive(Clone, Copy)]
struct Segments<S: Simd, const B: usize> {
    across: [Vector<S>; B],
    down: [Vector<S>; B],
}

/// The state of each lane after deduction, as a bit for each lane. A lane that is in none of the
/// three sets is still making progress.
#[derive(Clone, Copy)]
pub(super) struct LaneStates {
    pub(super) dead: u64,
    pub(super) solved: u64,
    pub(super) stalled: u64,
}

/// What a round has found. Each field is nonzero in the lanes for which it is true.
struct RoundFlags<S: Simd> {
    broken: Vector<S>,
    unsolved: Vector<S>,
    moving: Vector<S>,
}

impl<S: Simd, const B: usize> Segments<S, B> {
    #[inline(always)]
    fn from_cells(cells: &Square<Vector<S>, B>) -> Self {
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
fn once_and_twice<S: Simd, const B: usize>(sets: &[Vector<S>; B]) -> (Vector<S>, Vector<S>) {
    let (mut once, mut twice) = (sets[0] | sets[1], sets[0] & sets[1]);
    for &set in &sets[2..] {
        (once, twice) = (once | set, twice | (once & set));
    }
    (once, twice)
}

/// The digits that each line of a box may hold, given the segments of the other boxes on those
/// lines. The last entry of `boxes` is not used.
#[inline(always)]
fn supported<S: Simd, const B: usize>(boxes: &Square<Vector<S>, B>) -> [Vector<S>; B] {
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
        in_several_lines[other] = once_and_twice::<S, B>(&boxes[other]).1;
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

impl<S: Simd, const B: usize, const G: usize> LaneBoard<S, B, G> {
    /// The set of all digits. Bit 0 is the digit 1.
    const ALL: u16 = u16::MAX >> (16 - B * B);

    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        const { assert!(G == B.pow(4).div_ceil(BLOCK)) };
        let zero = Vector::<S>::splat(simd, 0);
        Self {
            groups: [[zero; BLOCK]; G],
            segments: [[Segments { across: [zero; B], down: [zero; B] }; B]; B],
        }
    }

    /// Runs a few rounds of deduction on cells that have just been changed from outside.
    #[inline(always)]
    pub(super) fn deduce(&mut self, simd: S, rounds: usize) -> LaneStates {
        for place in BoxPlace::<B>::ALL.as_flattened() {
            self.segments.as_flattened_mut()[place.number] =
                Segments::from_cells(&self.cells_of(place));
        }
        // A contradiction never goes away, so only the flags of the last round are used. Those of
        // the other rounds are dropped, and the compiler removes the work of computing them.
        for _ in 1..rounds {
            self.round(simd);
        }
        let flags = self.round(simd);
        let valid = zero_lanes::<S>(flags.broken);
        let solved = valid & zero_lanes::<S>(flags.unsolved);
        LaneStates {
            dead: !valid,
            solved,
            stalled: valid & !solved & zero_lanes::<S>(flags.moving),
        }
    }

    #[inline(always)]
    fn round(&mut self, simd: S) -> RoundFlags<S> {
        let zero = Vector::<S>::splat(simd, 0);
        let mut flags = RoundFlags { broken: zero, unsolved: zero, moving: zero };
        for place in BoxPlace::<B>::ALL.as_flattened() {
            self.narrow_box(simd, place, &mut flags);
        }
        flags
    }

    #[inline(always)]
    pub(super) fn cells_of(&self, place: &BoxPlace<B>) -> Square<Vector<S>, B> {
        let span = &self.groups.as_flattened()[place.cell(0, 0)..=place.cell(B - 1, B - 1)];
        let mut cells = [[span[0]; B]; B];
        for row in 0..B {
            for column in 0..B {
                cells[row][column] = span[B * B * row + column];
            }
        }
        cells
    }

    #[inline(always)]
    fn narrow_box(&mut self, simd: S, place: &BoxPlace<B>, flags: &mut RoundFlags<S>) {
        let (zero, all) = (Vector::<S>::splat(simd, 0), Vector::<S>::splat(simd, Self::ALL));
        let segments = self.segments.as_flattened();
        let (mut band, mut stack) = ([[zero; B]; B], [[zero; B]; B]);
        for other in 0..B - 1 {
            (band[other], stack[other]) =
                (segments[place.in_band[other]].across, segments[place.in_stack[other]].down);
        }
        let (rows, columns) = (supported::<S, B>(&band), supported::<S, B>(&stack));

        // Hidden singles: a digit's only cell loses its other digits. Such a digit is in just one
        // row and one column of the box. The old segments, narrowed, show that nearly as well as
        // new ones would, and sooner.
        let before = segments[place.number];
        let mut narrowed = before;
        for line in 0..B {
            narrowed.across[line] &= rows[line];
            narrowed.down[line] &= columns[line];
        }
        let unique = !(once_and_twice::<S, B>(&narrowed.across).1
            | once_and_twice::<S, B>(&narrowed.down).1);
        let mut cells = self.cells_of(place);
        let (mut singles, mut placed, mut sum) = ([[zero; B]; B], zero, zero);
        for row in 0..B {
            for column in 0..B {
                let allowed = cells[row][column] & rows[row] & columns[column];
                let hidden = allowed & unique;
                let cell = hidden | where_zero(simd, hidden, allowed);
                let single = where_zero(simd, without_lowest::<S>(cell), cell);
                (cells[row][column], singles[row][column]) = (cell, single);
                placed |= single;
                sum += single;
            }
        }

        // Naked singles: a cell's only digit leaves the other cells.
        let span = &mut self.groups.as_flattened_mut()[place.cell(0, 0)..=place.cell(B - 1, B - 1)];
        let mut least = all;
        for row in 0..B {
            for column in 0..B {
                cells[row][column] = (cells[row][column] & !placed) | singles[row][column];
                least = least.min(cells[row][column]);
                span[B * B * row + column] = cells[row][column];
            }
        }
        let after = Segments::<S, B>::from_cells(&cells);
        self.segments.as_flattened_mut()[place.number] = after;

        // A box is broken if two cells hold the same single, which makes their sum differ from
        // their union; if a digit has no place; or if a cell has no digit.
        flags.broken |= (placed ^ sum)
            | (once_and_twice::<S, B>(&after.across).0 ^ all)
            | where_zero(simd, least, all);
        flags.unsolved |= placed ^ all;
        for line in 0..B {
            flags.moving |=
                (before.across[line] ^ after.across[line]) | (before.down[line] ^ after.down[line]);
        }
    }
}
