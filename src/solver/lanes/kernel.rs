//! Deduction, on every lane at once.
//!
//! A *triad* is the union of the three cells where a box meets a line. In a band, each digit
//! takes one triad of every box and one of every row:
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

use fearless_simd::prelude::*;

use super::vector::{BLOCK, Vector, where_zero, without_lowest, zero_lanes};
use crate::grid::CLASSIC_CELLS;

/// The set of all nine digits. Bit 0 is the digit 1.
pub(super) const ALL: u16 = 0x1ff;

/// The cells travel in groups of one block, so the last group has room to spare.
pub(super) const GROUPS: usize = CLASSIC_CELLS.div_ceil(BLOCK);

/// Where a box lies, and which boxes share its lines.
#[derive(Clone, Copy)]
pub(super) struct BoxPlace {
    pub(super) number: usize,
    corner: usize,
    pub(super) in_band: [usize; 2],
    pub(super) in_stack: [usize; 2],
}

impl BoxPlace {
    const fn new(number: usize) -> Self {
        let (band, stack) = (number / 3, number % 3);
        Self {
            number,
            corner: 27 * band + 3 * stack,
            in_band: [3 * band + (stack + 1) % 3, 3 * band + (stack + 2) % 3],
            in_stack: [(number + 3) % 9, (number + 6) % 9],
        }
    }

    /// The position in reading order of the box's `nth` cell.
    #[inline(always)]
    pub(super) const fn cell(&self, nth: usize) -> usize {
        self.corner + nth / 3 * 9 + nth % 3
    }
}

/// The boxes, in threes that share no line, so that their instructions can overlap.
///
/// Loops over this table are best left rolled: unrolled, the kernel ran 30% to 40% slower.
pub(super) static BOXES: [BoxPlace; 9] = {
    let mut boxes = [BoxPlace::new(0); 9];
    let mut nth = 0;
    while nth < 9 {
        boxes[nth] = BoxPlace::new(nth % 3 * 3 + (nth + nth / 3) % 3);
        nth += 1;
    }
    boxes
};

/// The candidates of one puzzle for each lane: a vector for each cell, in reading order.
pub(super) struct Board<S: Simd> {
    pub(super) cells: [Vector<S>; GROUPS * BLOCK],
    triads: [Triads<S>; 9],
}

/// The unions of a box's rows and of its columns.
#[derive(Clone, Copy)]
struct Triads<S: Simd> {
    across: [Vector<S>; 3],
    down: [Vector<S>; 3],
}

/// What deduction has made of each lane, as a bit for each. A lane in none is still moving.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) dead: u64,
    pub(super) solved: u64,
    pub(super) stalled: u64,
}

/// What a round notices. Each field is nonzero in the lanes that it is true of.
struct Signs<S: Simd> {
    broken: Vector<S>,
    unsolved: Vector<S>,
    moving: Vector<S>,
}

impl<S: Simd> Triads<S> {
    #[inline(always)]
    fn of(x: &[Vector<S>; 9]) -> Self {
        Self {
            across: [x[0] | x[1] | x[2], x[3] | x[4] | x[5], x[6] | x[7] | x[8]],
            down: [x[0] | x[3] | x[6], x[1] | x[4] | x[7], x[2] | x[5] | x[8]],
        }
    }

    /// The digits that have more than one place in the box.
    #[inline(always)]
    fn repeated(&self) -> Vector<S> {
        let ([a, b, c], [d, e, f]) = (self.across, self.down);
        (a & b) | ((a | b) & c) | (d & e) | ((d | e) & f)
    }
}

/// The digits that each line of a box may hold, given the triads of the two boxes beside it.
#[inline(always)]
fn supported<S: Simd>(p: &[Vector<S>; 3], q: &[Vector<S>; 3]) -> [Vector<S>; 3] {
    [(p[1] & q[2]) | (p[2] & q[1]), (p[2] & q[0]) | (p[0] & q[2]), (p[0] & q[1]) | (p[1] & q[0])]
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = Vector::<S>::splat(simd, 0);
        Self { cells: [zero; _], triads: [Triads { across: [zero; 3], down: [zero; 3] }; 9] }
    }

    /// Runs a few rounds of deduction on cells that have just been changed from outside.
    #[inline(always)]
    pub(super) fn deduce(&mut self, simd: S, rounds: usize) -> Verdict {
        for place in &BOXES {
            self.triads[place.number] = Triads::of(&self.cells_of(place));
        }
        // A contradiction never heals, so only the last round looks for signs. In the others
        // they are dropped, and the compiler drops the work with them.
        for _ in 1..rounds {
            self.round(simd);
        }
        let signs = self.round(simd);
        let sound = zero_lanes::<S>(signs.broken);
        let solved = sound & zero_lanes::<S>(signs.unsolved);
        Verdict { dead: !sound, solved, stalled: sound & !solved & zero_lanes::<S>(signs.moving) }
    }

    #[inline(always)]
    fn round(&mut self, simd: S) -> Signs<S> {
        let zero = Vector::<S>::splat(simd, 0);
        let mut signs = Signs { broken: zero, unsolved: zero, moving: zero };
        for place in &BOXES {
            self.narrow_box(simd, place, &mut signs);
        }
        signs
    }

    #[inline(always)]
    fn cells_of(&self, place: &BoxPlace) -> [Vector<S>; 9] {
        let mut cells = [self.cells[0]; 9];
        for (nth, cell) in cells.iter_mut().enumerate() {
            *cell = self.cells[place.cell(nth)];
        }
        cells
    }

    #[inline(always)]
    fn narrow_box(&mut self, simd: S, place: &BoxPlace, signs: &mut Signs<S>) {
        let zero = Vector::<S>::splat(simd, 0);
        let ([left, right], [above, below]) = (place.in_band, place.in_stack);
        let rows = supported::<S>(&self.triads[left].across, &self.triads[right].across);
        let columns = supported::<S>(&self.triads[above].down, &self.triads[below].down);
        let mut cells = self.cells_of(place);

        // Hidden singles: a digit's only cell loses its other digits. The old triads, narrowed,
        // say nearly as much about that as new ones would, and sooner.
        let before = self.triads[place.number];
        let mut narrowed = before;
        for line in 0..3 {
            narrowed.across[line] &= rows[line];
            narrowed.down[line] &= columns[line];
        }
        let lone = !narrowed.repeated();
        let (mut singles, mut placed, mut sum) = ([zero; 9], zero, zero);
        for nth in 0..9 {
            let allowed = cells[nth] & rows[nth / 3] & columns[nth % 3];
            let hidden = allowed & lone;
            cells[nth] = hidden | where_zero(simd, hidden, allowed);
            singles[nth] = where_zero(simd, without_lowest::<S>(cells[nth]), cells[nth]);
            placed |= singles[nth];
            sum += singles[nth];
        }
        // Naked singles: a cell's only digit leaves the other cells.
        let mut least = Vector::<S>::splat(simd, ALL);
        for nth in 0..9 {
            cells[nth] = (cells[nth] & !placed) | singles[nth];
            least = least.min(cells[nth]);
            self.cells[place.cell(nth)] = cells[nth];
        }
        let after = Triads::<S>::of(&cells);
        self.triads[place.number] = after;

        // The sum and the union differ exactly when two cells hold the same single.
        signs.broken |= placed ^ sum;
        signs.broken |= (after.across[0] | after.across[1] | after.across[2]) ^ ALL;
        signs.broken |= where_zero(simd, least, Vector::<S>::splat(simd, ALL));
        signs.unsolved |= placed ^ ALL;
        for line in 0..3 {
            signs.moving |=
                (before.across[line] ^ after.across[line]) | (before.down[line] ^ after.down[line]);
        }
    }
}
