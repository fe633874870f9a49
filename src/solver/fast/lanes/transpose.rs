//! Moving one puzzle into or out of a lane.
//!
//! On a 9x9 board, a lane's cells lie in 81 vectors. Copying them one by one would cost more than
//! the deductions do, so the whole board is transposed into a buffer, where each lane's cells lie
//! in eleven blocks of eight:
//!
//! ```text
//! board   vector = cell,                 position in it = lane
//! buffer  vector = (cell / 8, lane % 8), position in it = (lane / 8, cell % 8)
//! ```

use fearless_simd::{prelude::*, u8x16, u16x8};

use super::board::LaneBoard;
use crate::grid::{CLASSIC_CELLS, DigitSet, Grid, Shape};
use crate::solver::fast::problem::Problem;
use crate::solver::fast::simd::vector::{BLOCK, Vector, transpose};

/// The candidates of one puzzle, outside the lanes.
pub(super) type Snapshot<const G: usize> = [[u16; BLOCK]; G];

/// The low and the high byte of a cell's candidates, indexed by the cell's value. A blank (0) has
/// all nine candidates, and a given has one.
const LOW_BYTES: [u8; 16] = [0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
const HIGH_BYTES: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

/// The groups of a 9x9 are converted to and from bytes two at a time, and this is the number of
/// such pairs. The last cell is left over.
const GROUP_PAIRS: usize = CLASSIC_CELLS / (2 * BLOCK);
const LAST_CELL: usize = CLASSIC_CELLS - 1;

/// A transposed copy of the board, in which one lane's cells can be read and written quickly.
pub(super) struct TransposeBuffer<S: Simd, const G: usize> {
    simd: S,
    groups: [[Vector<S>; BLOCK]; G],
}

impl<S: Simd, const G: usize> TransposeBuffer<S, G> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { simd, groups: [[Vector::<S>::splat(simd, 0); BLOCK]; G] }
    }

    #[inline(always)]
    pub(super) fn copy_from<const B: usize>(&mut self, board: &LaneBoard<S, B, G>) {
        for (group, cells) in self.groups.iter_mut().zip(&board.groups) {
            *group = transpose(self.simd, *cells);
        }
    }

    #[inline(always)]
    pub(super) fn copy_to<const B: usize>(&self, board: &mut LaneBoard<S, B, G>) {
        for (group, cells) in self.groups.iter().zip(&mut board.groups) {
            *cells = transpose(self.simd, *group);
        }
    }

    /// The eight cells of one group in one lane.
    #[inline(always)]
    fn block(&self, lane: usize, group: usize) -> &[u16; BLOCK] {
        let blocks = self.groups[group][lane % BLOCK].as_slice().as_chunks().0;
        &blocks[lane / BLOCK % blocks.len()]
    }

    #[inline(always)]
    fn block_mut(&mut self, lane: usize, group: usize) -> &mut [u16; BLOCK] {
        let blocks = self.groups[group][lane % BLOCK].as_mut_slice().as_chunks_mut().0;
        &mut blocks[lane / BLOCK % blocks.len()]
    }

    /// The candidates of the cell at `position` in reading order.
    #[inline(always)]
    pub(super) fn cell_mut(&mut self, lane: usize, position: usize) -> &mut u16 {
        &mut self.block_mut(lane, position / BLOCK)[position % BLOCK]
    }

    #[inline(always)]
    pub(super) fn save(&self, lane: usize, snapshot: &mut Snapshot<G>) {
        for (group, block) in snapshot.iter_mut().enumerate() {
            *block = *self.block(lane, group);
        }
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, lane: usize, snapshot: &Snapshot<G>) {
        for (group, block) in snapshot.iter().enumerate() {
            *self.block_mut(lane, group) = *block;
        }
    }

    /// Puts a problem in a lane.
    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, problem: &Problem) {
        match problem.classic_givens() {
            Some(givens) => self.load_givens(lane, givens),
            None => self.restore(lane, &snapshot_of(problem)),
        }
        if let Some((cell, digit)) = problem.excluded {
            *self.cell_mut(lane, problem.shape().index(cell)) &=
                !(DigitSet::from(digit).bits() as u16);
        }
    }

    #[inline(always)]
    fn load_givens(&mut self, lane: usize, givens: &[u8; CLASSIC_CELLS]) {
        let simd = self.simd;
        for (pair, values) in givens.as_chunks::<{ 2 * BLOCK }>().0.iter().enumerate() {
            let values = u8x16::load_array(simd, *values);
            let low = u8x16::load_array(simd, LOW_BYTES).swizzle_dyn_within_blocks(values);
            let high = u8x16::load_array(simd, HIGH_BYTES).swizzle_dyn_within_blocks(values);
            let (first, second) = if cfg!(target_endian = "little") {
                low.interleave(high)
            } else {
                high.interleave(low)
            };
            *self.block_mut(lane, 2 * pair) = *first.bitcast::<u16x8<S>>();
            *self.block_mut(lane, 2 * pair + 1) = *second.bitcast::<u16x8<S>>();
        }
        let last = usize::from(givens[LAST_CELL]) % LOW_BYTES.len();
        *self.cell_mut(lane, LAST_CELL) = u16::from_le_bytes([LOW_BYTES[last], HIGH_BYTES[last]]);
    }

    /// The grid of a lane that is solved.
    #[inline(always)]
    pub(super) fn solution(&self, lane: usize, shape: Shape) -> Grid {
        if shape == Shape::CLASSIC {
            return self.classic_solution(lane);
        }
        let sets = (0..G).flat_map(|group| *self.block(lane, group));
        Grid::from_cells(shape, sets.map(|set| DigitSet::from_bits(set.into()).single()))
    }

    #[inline(always)]
    fn classic_solution(&self, lane: usize) -> Grid {
        let mut digits = [0; LAST_CELL];
        for pair in 0..GROUP_PAIRS {
            // Subtracting one from a single digit's bit sets one bit for each smaller digit. That
            // is at most eight bits, so the result fits in a byte.
            let first = u16x8::load_array(self.simd, *self.block(lane, 2 * pair)) - 1;
            let second = u16x8::load_array(self.simd, *self.block(lane, 2 * pair + 1)) - 1;
            digits.as_chunks_mut().0[pair] = *(first.relaxed_narrow(second).count_ones() + 1);
        }
        Grid::classic(digits, self.block(lane, 2 * GROUP_PAIRS)[0].trailing_zeros() as u8 + 1)
    }
}

fn snapshot_of<const G: usize>(problem: &Problem) -> Snapshot<G> {
    let mut snapshot = [[0; BLOCK]; G];
    problem.write_sets(snapshot.as_flattened_mut());
    snapshot
}
