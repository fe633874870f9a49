//! The minlex form: the least line that any symmetry and relabelling make of a 9x9 grid.
//!
//! The form is built a row at a time. For each, every arrangement that gave the least rows so far
//! tries every row that may come next, and only those that give the least again go on. What keeps
//! them few is that nothing is decided early: columns that have been blank so far stay in no order,
//! at the left of their stack (a column of boxes), and so do stacks. Such columns are *loose*.

mod arrangement;
mod full;
mod nibbles;

use self::arrangement::{Arrangement, Leaders, Line, Packed};
use super::shape::CLASSIC_CELLS;
use super::values::Grid;

/// Past so many arrangements, which takes a very regular grid, it pays to look for equal ones.
const CROWD: usize = 256;

impl Grid {
    /// The minlex form of a 9x9 grid with the usual boxes, and `None` for any other.
    ///
    /// It is the least line, with a blank lowest, over all 3,359,232 symmetries and every
    /// relabelling of the digits. Two puzzles have the same form just if one is the other in disguise.
    ///
    /// ```
    /// let grid: sudoku::Grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
    /// assert!(grid.canonical().unwrap().to_string().starts_with("........1"));
    /// # Ok::<(), sudoku::parser::ParseError>(())
    /// ```
    pub fn canonical(&self) -> Option<Self> {
        let cells = self.as_classic()?;
        let line = |first: usize, step: usize| {
            (0..9).map(|nth| usize::from(cells[first + step * nth])).collect()
        };
        let lines =
            std::array::from_fn(|nth| if nth < 9 { line(9 * nth, 1) } else { line(nth - 9, 9) });
        let mut form = [0; CLASSIC_CELLS];
        for (row, packed) in form.chunks_mut(9).zip(least_rows(&lines)) {
            (0..9).for_each(|nth| row[nth] = (packed >> (32 - 4 * nth) & 15) as u8);
        }
        let [most @ .., last] = form;
        Some(Self::classic(most, last))
    }
}

/// `lines` are the grid's rows and then its columns.
fn least_rows(lines: &[Line; 18]) -> [Packed; 9] {
    let (mut rows, mut known) = ([0; 9], 0);
    let mut leaders = Leaders { least: Packed::MAX, all: Vec::with_capacity(24) };
    let (mut earlier, mut hopefuls) = (Vec::with_capacity(24), Vec::with_capacity(48));
    if full::is_solved(lines) {
        full::start(lines, &mut leaders);
        (rows[0], rows[1], known) = (0x123456789, leaders.least, 2);
    } else {
        leaders.all.push(Arrangement::OPEN);
    }
    for row in &mut rows[known..] {
        std::mem::swap(&mut earlier, &mut leaders.all);
        leaders.all.clear();
        leaders.least = Packed::MAX;
        if earlier.len() > CROWD {
            earlier.sort_unstable();
            earlier.dedup();
        }
        // Most rows lose by where their first digit falls, which is quick to see.
        let mut most_blanks = 0;
        for (nth, arrangement) in earlier.iter().enumerate() {
            let mut next = arrangement.next_lines();
            while next != 0 {
                let line = next.trailing_zeros() as usize;
                let blanks = arrangement.leading_blanks(lines[line]);
                if blanks > most_blanks {
                    most_blanks = blanks;
                    hopefuls.clear();
                }
                hopefuls.extend((blanks == most_blanks).then_some((nth, line)));
                next &= next - 1;
            }
        }
        for (nth, line) in hopefuls.drain(..) {
            leaders.try_row(
                Arrangement { lines: earlier[nth].lines | 1 << line, ..earlier[nth] },
                lines[line],
            );
        }
        *row = leaders.least;
    }
    rows
}
