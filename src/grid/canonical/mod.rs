//! The minlex form of a 9x9 grid: the lexicographically smallest grid that a symmetry and a
//! relabelling of the digits can turn it into.
//!
//! A *line* is a row or a column of the original grid, and any line can become a *row* of the form.
//! A *band* is three lines that share their boxes, and a *stack* is a column of boxes in the form.
//! An *arrangement* is a symmetry and a relabelling, which may be only partly decided.
//!
//! The form is built one row at a time. Each arrangement that produced the smallest rows so far
//! tries every line that may come next, and only those that produce the smallest row again are
//! kept. They stay few because no choice is made before it is needed: columns that have been blank
//! so far are left *unordered* at the left of their stack, and so are whole blank stacks.
//!
//! - `arrangement`: arrangements, and the search for the next row.
//! - `full`: the search for a solved grid, in which no column is ever blank.
//! - `nibbles`: a list of small numbers packed into one integer.

mod arrangement;
mod full;
mod nibbles;

use std::array;

use self::arrangement::{Arrangement, BestArrangements, LineDigits, PackedRow};
use super::shape::CLASSIC_CELLS;
use super::values::Grid;

/// With more arrangements than this, removing duplicates saves time. Only a very regular grid has
/// that many.
const DEDUP_THRESHOLD: usize = 256;

impl Grid {
    /// The minlex form of a 9x9 grid with the usual boxes, and `None` for any other.
    ///
    /// The minlex form is the lexicographically smallest grid, with a blank sorting first, over all
    /// 3,359,232 symmetries and every relabelling of the digits. Two puzzles have the same form
    /// exactly when a symmetry and a relabelling turn one into the other.
    ///
    /// ```
    /// let grid: sudoku::Grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
    /// assert!(grid.canonical().unwrap().to_string().starts_with("........1"));
    /// # Ok::<(), sudoku::parser::ParseError>(())
    /// ```
    pub fn canonical(&self) -> Option<Self> {
        let cells = self.as_classic()?;
        let rows = if full::is_solved(cells) {
            full::minlex_rows(&lines(|first, step| {
                array::from_fn(|index| cells[first + step * index])
            }))
        } else {
            minlex_rows(&lines(|first, step| {
                (0..9).map(|index| usize::from(cells[first + step * index])).collect()
            }))
        };
        let mut form = [0; CLASSIC_CELLS];
        for (row, packed) in form.chunks_mut(9).zip(rows) {
            (0..9).for_each(|index| row[index] = (packed >> (32 - 4 * index) & 15) as u8);
        }
        let [leading @ .., last] = form;
        Some(Self::classic(leading, last))
    }
}

/// The grid's rows and then its columns. `line` makes one from the index of its first cell and the
/// distance between its cells.
fn lines<T>(line: impl Fn(usize, usize) -> T) -> [T; 18] {
    array::from_fn(|index| if index < 9 { line(9 * index, 1) } else { line(index - 9, 9) })
}

/// The rows of the minlex form. `lines` holds the grid's rows and then its columns.
fn minlex_rows(lines: &[LineDigits; 18]) -> [PackedRow; 9] {
    let mut rows = [0; 9];
    let mut best =
        BestArrangements { min_row: PackedRow::MAX, arrangements: Vec::with_capacity(24) };
    let mut previous = Vec::with_capacity(24);
    let mut shortlist = Vec::with_capacity(48);
    best.arrangements.push(Arrangement::INITIAL);
    for row in &mut rows {
        std::mem::swap(&mut previous, &mut best.arrangements);
        best.arrangements.clear();
        best.min_row = PackedRow::MAX;
        if previous.len() > DEDUP_THRESHOLD {
            previous.sort_unstable();
            previous.dedup();
        }
        // A row with more leading blanks is smaller. Counting those is quick, and rules out most
        // rows.
        let mut max_blanks = 0;
        for (index, arrangement) in previous.iter().enumerate() {
            let mut next = arrangement.next_lines();
            while next != 0 {
                let line = next.trailing_zeros() as usize;
                let blanks = arrangement.leading_blanks(lines[line]);
                if blanks > max_blanks {
                    max_blanks = blanks;
                    shortlist.clear();
                }
                if blanks == max_blanks {
                    shortlist.push((index, line));
                }
                next &= next - 1;
            }
        }
        for (index, line) in shortlist.drain(..) {
            best.try_row(
                Arrangement {
                    used_lines: previous[index].used_lines | 1 << line,
                    ..previous[index]
                },
                lines[line],
            );
        }
        *row = best.min_row;
    }
    rows
}
