//! The search of a lone 9x9, with one of its boxes in each lane.
//!
//! A puzzle that has no others beside it would leave most lanes empty. So here the board is one box
//! of nine vectors, and the kernel narrows all the boxes at once:
//!
//! ```text
//! lane   0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15
//! box    1  2  3  .  4  5  6  .  7  8  9  .  .  .  .  .
//! ```
//!
//! A round takes a ninth of the work that it takes for a full batch. But each box sees its
//! neighbours as they were in the round before, so more rounds are needed.

#![allow(clippy::needless_range_loop, reason = "rows and columns index several arrays alike")]

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::kernel::{Neighbours, Segments, Square, narrow_box};
use super::request::{LaneRequest, Order};
use crate::grid::{CLASSIC_CELLS, Grid};
use crate::solver::fast::problem::Problem;
use crate::solver::types::guesses::Guesses;
use crate::solver::types::listener::Listener;
use crate::solver::types::tally::Tally;

/// The side of a box, and that of the grid.
const SIDE: usize = 3;
const SIZE: usize = SIDE * SIDE;

const LANES: usize = 16;

/// The boxes of a band start this many lanes after those of the band above, which makes the moves
/// between lanes cheap.
const BAND_STRIDE: usize = 4;

/// A bit for each lane that has a box.
const BOX_LANES: u64 = 0b0111_0111_0111;

/// For each cell of a box, its candidates in each lane. The lanes without a box are empty.
type Cells<S> = Square<u16x16<S>, SIDE>;

/// The cells, outside the vector registers.
type Snapshot = Square<[u16; LANES], SIDE>;

/// The row and the column in its box, and the lane, of the cell in this row and column of the grid.
#[inline(always)]
const fn place_of(row: usize, column: usize) -> (usize, usize, usize) {
    (row % SIDE, column % SIDE, row / SIDE * BAND_STRIDE + column / SIDE)
}

/// For each cell, the number of cells after it in reading order.
const CELLS_AFTER: Snapshot = {
    let (mut counts, mut position) = ([[[0; LANES]; SIDE]; SIDE], 0);
    while position < CLASSIC_CELLS {
        let (row, column, lane) = place_of(position / SIZE, position % SIZE);
        counts[row][column][lane] = (CLASSIC_CELLS - 1 - position) as u16;
        position += 1;
    }
    counts
};

/// The shuffle of bytes that gives each lane the value of the box this many bands down and this
/// many stacks to the right, wrapping round.
const fn shuffle(down: usize, right: usize) -> [u8; 2 * LANES] {
    let (mut sources, mut byte) = ([0; 2 * LANES], 0);
    while byte < sources.len() {
        let (band, stack) = (byte / 2 / BAND_STRIDE, byte / 2 % BAND_STRIDE);
        let band = if band < SIDE { (band + down) % SIDE } else { band };
        let stack = if stack < SIDE { (stack + right) % SIDE } else { stack };
        sources[byte] = (2 * (band * BAND_STRIDE + stack) + byte % 2) as u8;
        byte += 1;
    }
    sources
}

/// How deduction ended.
enum State {
    Dead,
    Solved,
    Stalled,
}

/// Searches a classic 9x9, which is the problem at `index` for the listener.
#[inline(always)]
pub(super) fn search<S: Simd>(
    simd: S,
    (index, problem): (usize, &Problem),
    request: LaneRequest,
    listener: &mut dyn Listener,
) -> Tally {
    let mut cells = restore(simd, &snapshot_of(problem));
    let mut stack: Vec<Snapshot> = Vec::new();
    let (mut solutions, mut guesses, mut budget) = (0, Guesses::default(), request.budget);
    let finished = loop {
        match deduce(simd, &mut cells) {
            State::Stalled if budget == 0 => break false,
            State::Stalled => {
                stack.push(guess(simd, &mut cells, request.order));
                guesses.made += 1;
                budget -= 1;
                continue;
            }
            State::Solved => {
                if solutions < listener.solutions_wanted() {
                    listener.solution(index, solutions, solution(&cells));
                }
                (solutions, budget) = (solutions + 1, request.budget);
            }
            State::Dead => {}
        }
        let Some(other) = stack.pop().filter(|_| solutions < request.limit) else { break true };
        guesses.taken_back += 1;
        cells = restore(simd, &other);
    };
    guesses.record();
    request.tally(solutions, finished)
}

/// Narrows the boxes until nothing changes.
#[inline(always)]
fn deduce<S: Simd>(simd: S, cells: &mut Cells<S>) -> State {
    let mut segments = Segments::from_cells(cells);
    loop {
        let neighbours = neighbours(simd, &segments);
        let findings = narrow_box(simd, cells, &mut segments, &neighbours);
        if is_in_any_box(findings.broken) {
            return State::Dead;
        } else if !is_in_any_box(findings.changed) {
            return if is_in_any_box(findings.unsolved) { State::Stalled } else { State::Solved };
        }
    }
}

/// For each box, the values that the other boxes of its band and its stack have for their lines.
#[inline(always)]
fn neighbours<S: Simd>(
    simd: S,
    Segments { across, down }: &Segments<u16x16<S>, SIDE>,
) -> Neighbours<u16x16<S>, SIDE> {
    const IN_BAND: [[u8; 2 * LANES]; 2] = [shuffle(0, 1), shuffle(0, 2)];
    const IN_STACK: [[u8; 2 * LANES]; 2] = [shuffle(1, 0), shuffle(2, 0)];
    let (mut in_band, mut in_stack) = ([*across; SIDE], [*down; SIDE]);
    for other in 0..SIDE - 1 {
        for line in 0..SIDE {
            in_band[other][line] =
                across[line].swizzle_dyn(u8x32::load_array(simd, IN_BAND[other]));
            in_stack[other][line] =
                down[line].swizzle_dyn(u8x32::load_array(simd, IN_STACK[other]));
        }
    }
    Neighbours { in_band, in_stack }
}

#[inline(always)]
fn is_in_any_box<S: Simd>(finding: u16x16<S>) -> bool {
    finding.simd_eq(0).to_bitmask() & BOX_LANES != BOX_LANES
}

/// Narrows one cell to its lowest candidate, and returns the alternative. For the quickest search,
/// that is a cell with the fewest candidates, and of those the one with the most open peers.
#[inline(always)]
fn guess<S: Simd>(simd: S, cells: &mut Cells<S>, order: Order) -> Snapshot {
    // The parts of a cell's rank, from the least significant, take these numbers of bits.
    const POSITION_BITS: u32 = 7;
    const PEER_BITS: u32 = 5;
    let none = u16x16::splat(simd, 0);
    let (mut counts, mut open) = (*cells, Segments { across: [none; SIDE], down: [none; SIDE] });
    for row in 0..SIDE {
        for column in 0..SIDE {
            counts[row][column] = cells[row][column].count_ones();
            let is_open = counts[row][column].saturating_sub(1).min(1);
            open.across[row] += is_open;
            open.down[column] += is_open;
        }
    }
    let Neighbours { in_band, in_stack } = neighbours(simd, &open);
    let in_box = open.across[0] + open.across[1] + open.across[2];
    let weight = u16::from(order == Order::Quickest) << POSITION_BITS;
    let (mut ranks, mut best) = (restore(simd, &CELLS_AFTER), none);
    for row in 0..SIDE {
        for column in 0..SIDE {
            let in_lines =
                in_band[0][row] + in_band[1][row] + in_stack[0][column] + in_stack[1][column];
            let missing = counts[row][column] ^ 15;
            let rank = ranks[row][column] + ((missing << PEER_BITS) + in_box + in_lines) * weight;
            ranks[row][column] = counts[row][column].simd_gt(1).select(rank + 1, none);
            best = best.max(ranks[row][column]);
        }
    }
    let best = best.reduce_max();
    let mut other = Snapshot::default();
    for row in 0..SIDE {
        for column in 0..SIDE {
            let (cell, is_chosen) = (cells[row][column], ranks[row][column].simd_eq(best));
            other[row][column] = *is_chosen.select(cell & (cell - 1), cell);
            cells[row][column] = is_chosen.select(cell & !(cell - 1), cell);
        }
    }
    other
}

#[inline(always)]
fn restore<S: Simd>(simd: S, snapshot: &Snapshot) -> Cells<S> {
    let mut cells = [[u16x16::splat(simd, 0); SIDE]; SIDE];
    for (cell, &sets) in cells.as_flattened_mut().iter_mut().zip(snapshot.as_flattened()) {
        *cell = u16x16::load_array(simd, sets);
    }
    cells
}

fn snapshot_of(problem: &Problem) -> Snapshot {
    let mut sets = [0; CLASSIC_CELLS];
    problem.write_sets(&mut sets);
    let mut snapshot = Snapshot::default();
    for (line, sets) in sets.as_chunks::<SIZE>().0.iter().enumerate() {
        for (index, &set) in sets.iter().enumerate() {
            let (row, column, lane) = place_of(line, index);
            snapshot[row][column][lane] = set;
        }
    }
    snapshot
}

fn solution<S: Simd>(cells: &Cells<S>) -> Grid {
    let digit = |position| {
        let (row, column, lane) = place_of(position / SIZE, position % SIZE);
        cells[row][column][lane].trailing_zeros() as u8 + 1
    };
    Grid::classic(std::array::from_fn(digit), digit(CLASSIC_CELLS - 1))
}
