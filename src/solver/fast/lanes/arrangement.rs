//! Guesses on the arrangement of a digit in a band or a stack of a 9x9, on every lane at once.
//!
//! If a digit has only two arrangements in a band, trying one of them moves the digit in two or
//! three boxes at once. On hard puzzles that takes a third fewer guesses than trying a cell's digits:
//!
//! ```text
//!   x . .  . o o  . . .      The digit is either in the cells marked x,
//!   . o .  x . .  . . .      or in those marked o.
//!   . . .  . . .  . 7 .
//! ```
//!
//! A guess deduces most if the digit has only one cell in a row or a column of a box, or is in a cell
//! with two candidates. So the guess goes to the digit and the band with the most such cells.
//!
//! All nine digits are scored at once. Their scores are *bit-sliced*: a score is an array of sets,
//! in which set `i` has the digits whose score has bit `i`.

#![allow(clippy::needless_range_loop, reason = "rows and columns index several arrays alike")]

use fearless_simd::prelude::*;

use super::board::LaneBoard;
use super::kernel::{Square, once_and_twice};
use super::place::{BoxNumber, BoxPlace, PerBox};
use crate::solver::fast::simd::vector::{Vector, has_two_digits, zero_lanes};

/// The side of a box.
const SIDE: usize = 3;

/// The score of a box is at most 7, and that of three boxes at most 21.
pub(super) type BoxScore<S> = [Vector<S>; 3];
type BandScore<S> = [Vector<S>; 5];

/// The number of a segment takes this many low bits of a vector, and its score those above.
const NUMBER_BITS: u32 = 5;

/// The cells of a box, divided into those of one segment and the rest. They are given by their
/// positions in reading order.
#[derive(Clone, Copy)]
pub(super) struct SegmentCells {
    pub(super) inside: [u8; SIDE],
    pub(super) outside: [u8; 2 * SIDE],
}

/// The segments that a guess may name. A digit with two arrangements has two segments in one of the
/// first two boxes, and one of those segments is in the first two lines. So there are four segments
/// for each of the three bands, followed by four for each stack.
pub(super) const SEGMENTS: [SegmentCells; 24] = {
    let mut segments = [SegmentCells { inside: [0; SIDE], outside: [0; 2 * SIDE] }; 24];
    let mut index = 0;
    while index < segments.len() * SIDE * SIDE {
        let (number, later_lines, step) = (index / 9, index / SIDE % SIDE, index % SIDE);
        let across = SIDE * (number / 4 % SIDE) + (number % 2 + later_lines) % SIDE;
        let along = SIDE * (number / 2 % 2) + step;
        let is_band = number < segments.len() / 2;
        let position = if is_band { 9 * across + along } else { 9 * along + across } as u8;
        match later_lines {
            0 => segments[number].inside[step] = position,
            _ => segments[number].outside[SIDE * (later_lines - 1) + step] = position,
        }
        index += 1;
    }
    segments
};

/// For each lane, a segment and a digit that either is in it or is not.
pub(super) struct SegmentGuesses<S: Simd> {
    /// An index in `SEGMENTS`.
    pub(super) segments: Vector<S>,
    /// A set of one digit.
    pub(super) digits: Vector<S>,
}

/// The best guess for each lane, or `None` if some `stalled` lane has no digit with two
/// arrangements. `scores` is scratch space.
#[inline(always)]
pub(super) fn choose<S: Simd, const B: usize, const G: usize>(
    simd: S,
    board: &LaneBoard<S, B, G>,
    scores: &mut PerBox<BoxScore<S>>,
    stalled: u64,
) -> Option<SegmentGuesses<S>> {
    let none = Vector::<S>::splat(simd, 0);
    for place in BoxPlace::<B>::ALL.as_flattened() {
        scores[place.number] = box_score(simd, &board.cells_of(place));
    }
    let (mut best, mut best_digits) = (none, none);
    for index in 0..2 * SIDE {
        let is_band = index < SIDE;
        let (mut lines, mut box_scores) = ([[none; B]; SIDE], [[none; 3]; SIDE]);
        for order in 0..SIDE {
            let (band, stack) = if is_band { (index, order) } else { (order, index - SIDE) };
            let number = BoxNumber::new::<B>(band, stack);
            let segments = &board.segments[number];
            lines[order] = *if is_band { &segments.across } else { &segments.down };
            box_scores[order] = scores[number];
        }
        let (rank, digits) = best_in_band(simd, &lines, &box_scores);
        let rank = rank + 4 * index as u16;
        best_digits = rank.simd_gt(best).select(digits, best_digits);
        best = best.max(rank);
    }
    let guesses = SegmentGuesses { segments: best & ((1 << NUMBER_BITS) - 1), digits: best_digits };
    (zero_lanes::<S>(best_digits) & stalled == 0).then_some(guesses)
}

/// For each digit, the number of rows and columns of the box in which it has one cell, plus one if
/// it is in a cell with two candidates.
#[inline(always)]
fn box_score<S: Simd, const B: usize>(simd: S, cells: &Square<Vector<S>, B>) -> BoxScore<S> {
    let none = Vector::<S>::splat(simd, 0);
    let (mut in_rows, mut in_columns, mut in_pairs) = ([none; SIDE], [none; SIDE], none);
    for line in 0..SIDE {
        in_rows[line] = in_just_one::<S>([cells[line][0], cells[line][1], cells[line][2]]);
        in_columns[line] = in_just_one::<S>([cells[0][line], cells[1][line], cells[2][line]]);
        for &cell in &cells[line] {
            in_pairs |= has_two_digits::<S>(cell).select(cell, none);
        }
    }
    let (row_ones, row_twos) = add_bits::<S>(in_rows);
    let (column_ones, column_twos) = add_bits::<S>(in_columns);
    let (ones, carry) = add_bits::<S>([row_ones, column_ones, in_pairs]);
    let (twos, fours) = add_bits::<S>([row_twos, column_twos, carry]);
    [ones, twos, fours]
}

/// Of the digits with two arrangements in a band, the lowest that has the highest score. It is
/// returned after its rank, which holds the score above the number of its segment in the band.
#[inline(always)]
fn best_in_band<S: Simd, const B: usize>(
    simd: S,
    lines: &[[Vector<S>; B]; SIDE],
    box_scores: &[BoxScore<S>; SIDE],
) -> (Vector<S>, Vector<S>) {
    let none = Vector::<S>::splat(simd, 0);
    let (mut undecided, mut in_every_line) = ([none; SIDE], none);
    let mut total: BandScore<S> = [none; 5];
    for order in 0..SIDE {
        undecided[order] = once_and_twice(&lines[order]).1;
        in_every_line |= lines[order][0] & lines[order][1] & lines[order][2];
        let mut carry = none;
        for bit in 0..total.len() {
            let added = *box_scores[order].get(bit).unwrap_or(&none) & undecided[order];
            (total[bit], carry) = add_bits::<S>([total[bit], added, carry]);
        }
    }
    // A digit that may be in every line of some box has three or more arrangements.
    let mut digits = (undecided[0] | undecided[1]) & !in_every_line;
    let mut score = digits.min(1);
    for &with_bit in total.iter().rev() {
        let higher = digits & with_bit;
        digits = higher.simd_eq(0).select(digits, higher);
        score = (score << 1) + higher.min(1);
    }
    let digit = digits & !(digits - 1);
    let in_second_box = (digit & !undecided[0]).min(1);
    let first_line = lines[0][0] & undecided[0] | lines[1][0] & !undecided[0];
    let in_second_line = (digit & !first_line).min(1);
    ((score << NUMBER_BITS) + in_second_box + in_second_box + in_second_line, digit)
}

/// The digits that are in exactly one of three sets.
#[inline(always)]
fn in_just_one<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    (a ^ b ^ c) & !(a & b & c)
}

/// Adds three bits for each digit, and returns the low and the high bit of each sum.
#[inline(always)]
fn add_bits<S: Simd>([a, b, c]: [Vector<S>; 3]) -> (Vector<S>, Vector<S>) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}
