//! Ways to write a puzzle that the fixtures share.

use crate::formats::joined;

pub(crate) const INVALID: &str = "invalid";

/// The row, column and digit of each given, counted from `first`, written by `write`.
pub(crate) fn givens(
    puzzle: &str,
    first: usize,
    write: impl Fn(usize, usize, char) -> String,
) -> String {
    let givens = puzzle.char_indices().filter(|&(_, cell)| cell != '.');
    givens.map(|(at, digit)| write(at / 9 + first, at % 9 + first, digit)).collect()
}

pub(crate) fn each_row(
    puzzle: &str,
    blank: &str,
    between: &str,
    write: impl Fn(usize, &str) -> String,
) -> String {
    let rows = joined(puzzle, blank, between);
    rows.iter().enumerate().map(|(nth, row)| write(nth, row) + "\n").collect()
}

pub(crate) fn beside(left: &str, gap: &str, right: &str) -> String {
    left.lines().zip(right.lines()).map(|(left, right)| format!("{left}{gap}{right}\n")).collect()
}

pub(crate) fn cells(puzzle: &str, blank: &str, between: &str) -> String {
    joined(puzzle, blank, between).join(between)
}

pub(crate) fn boxes(puzzle: &str) -> String {
    let place = |at: usize| at / 27 * 27 + at % 9 / 3 * 9 + at / 9 % 3 * 3 + at % 3;
    (0..81).map(|at| &puzzle[place(at)..][..1]).collect()
}
