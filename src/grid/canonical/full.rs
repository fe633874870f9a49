//! The first two rows of a full grid.
//!
//! Every one of 23,328 arrangements makes the first row 123456789, so a digit's label is the place
//! of its column. The second row is therefore read first, and each digit in it pulls the column
//! that has it in the first row to the lowest place that is left.

use super::arrangement::{Arrangement, Leaders, Line, Packed};
use super::nibbles::Nibbles;

/// Whether every row, column and box has every digit.
pub(super) fn is_solved(lines: &[Line; 18]) -> bool {
    let is_whole = |digit: &dyn Fn(usize) -> usize| {
        (0..9).fold(0, |all, nth| all | 1 << digit(nth)) == 0b11_1111_1110
    };
    lines.iter().all(|line| is_whole(&|nth| line.get(nth)))
        && (0..9).all(|it| is_whole(&|nth| lines[it / 3 * 3 + nth / 3].get(it % 3 * 3 + nth % 3)))
}

/// Tries every two lines of one band as the first two rows.
pub(super) fn start(lines: &[Line; 18], leaders: &mut Leaders) {
    for (first, &top) in lines.iter().enumerate() {
        let mut column_of = Nibbles::default();
        (0..9).for_each(|column| column_of.fill(top.get(column), column));
        for second in (first / 3 * 3..).take(3).filter(|&it| it != first) {
            let above = (0..9).map(|column| column_of.get(lines[second].get(column))).collect();
            Pair { lines: 1 << first | 1 << second, top, above }.try_starts(leaders);
        }
    }
}

fn stack_of(column: usize) -> usize {
    Nibbles(0x222111000).get(column)
}

/// Where columns have been put. Stacks fill from the left, and so do the places in each.
#[derive(Clone, Copy, Default)]
struct Places {
    /// For each column, its place from 1, or 0.
    labels: Nibbles,
    /// The column at each place.
    columns: Nibbles,
    /// For each of the grid's stacks, the last label that it has used.
    last: Nibbles,
}

impl Places {
    /// The label of a column. If it has none yet, it gets the lowest that it can have.
    #[inline(always)]
    fn settle(&mut self, column: usize) -> usize {
        let is_new = usize::from(self.labels.get(column) == 0);
        self.last.0 += (is_new as u64) << (4 * stack_of(column));
        let label = self.last.get(stack_of(column));
        self.labels.fill(column, is_new * label);
        self.columns.fill(label - 1, is_new * column);
        self.labels.get(column)
    }
}

/// Two lines of a band, as the first two rows.
struct Pair {
    lines: u32,
    top: Line,
    /// For each column, the one whose first row has the digit of its second.
    above: Nibbles,
}

impl Pair {
    /// Tries each stack and order of its columns as the first. Of the three digits that the second
    /// row has there, at least two lie in one other stack of the first row. Those go first, so the
    /// second row starts with 45.
    fn try_starts(&self, leaders: &mut Leaders) {
        for first in [0, 3, 6] {
            let leads_to = |nth: usize| stack_of(self.above.get(first + nth));
            let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];
            for order in orders.into_iter().filter(|it| leads_to(it[0]) == leads_to(it[1])) {
                let (own, second) = (first / 3, leads_to(order[0]));
                let mut places = Places::default();
                places.last.fill(second, 3);
                places.last.fill(3 - own - second, 6);
                order.into_iter().for_each(|nth| _ = places.settle(first + nth));
                self.go_on(places, 0, 0, leaders);
            }
        }
    }

    /// Reads the second row from this place on, after the cells in `row`.
    fn go_on(&self, mut places: Places, from: usize, mut row: Packed, leaders: &mut Leaders) {
        for place in from..9 {
            // No digit has pulled a column here, so each that is left in its stack is tried.
            if places.labels.get(places.columns.get(place)) != place + 1 {
                let first = 3 * stack_of(places.columns.get(place / 3 * 3));
                for column in (first..first + 3).filter(|&it| places.labels.get(it) == 0) {
                    let mut chosen = places;
                    chosen.settle(column);
                    self.go_on(chosen, place, row, leaders);
                }
                return;
            }
            row = row << 4 | places.settle(self.above.get(places.columns.get(place))) as Packed;
            if leaders.beat(row, place + 1) {
                return;
            }
        }
        let mut labels = Nibbles::default();
        (0..9).for_each(|column| labels.fill(self.top.get(column), places.labels.get(column)));
        leaders.admit(
            row,
            Arrangement {
                lines: self.lines,
                columns: places.columns,
                loose: [0; 3],
                labels,
                last_label: 9,
            },
        );
    }
}
