//! The minlex form of a solved grid.
//!
//! Each of the 23,328 choices of a first line and a column order can be relabelled so that the
//! first row is 123456789, so the first row rules nothing out. A digit's label is then the position
//! of the column that holds it in the first row, and the search starts with the second row.
//!
//! Two lines of a band *link* each column to another: the second line's digit in the one is the
//! first line's digit in the other. The second row is smallest if each linked column takes the
//! lowest free position, so the first two columns decide the order of all nine. The links also show
//! which choices are worth trying at all; see [`Opening`].

use std::array;

use super::arrangement::PackedRow;
use crate::grid::bit_set::bits;
use crate::grid::shape::CLASSIC_CELLS;

/// The digits of a row or a column of the grid.
type Line = [u8; 9];

/// The column of the grid at each position of the form.
type ColumnOrder = [u8; 9];

/// Whether every row, column and box has every digit.
pub(super) fn is_solved(cells: &[u8; CLASSIC_CELLS]) -> bool {
    (0..9).all(|number| {
        has_every_digit(|index| cells[9 * number + index])
            && has_every_digit(|index| cells[9 * index + number])
            && has_every_digit(|index| {
                cells[9 * (number / 3 * 3 + index / 3) + number % 3 * 3 + index % 3]
            })
    })
}

fn has_every_digit(digit_at: impl Fn(usize) -> u8) -> bool {
    (0..9).fold(0, |digits, index| digits | 1 << digit_at(index)) == 0b11_1111_1110
}

/// The rows of the minlex form. `lines` holds the rows of a solved grid and then its columns.
pub(super) fn minlex_rows(lines: &[Line; 18]) -> [PackedRow; 9] {
    let pairs: [[RowPair; 2]; 18] = array::from_fn(|top| RowPair::starting_with(lines, top));
    let pairs = pairs.as_flattened();
    let best_opening = pairs.iter().map(|pair| pair.opening).min();
    let mut best = [PackedRow::MAX; 9];
    for pair in pairs.iter().filter(|pair| Some(pair.opening) == best_opening) {
        for first in bits(pair.first_columns) {
            for order in pair.orders_starting_with(first as u8) {
                pair.improve(&mut best, lines, order);
            }
        }
    }
    best
}

/// How the smallest second row of a pair of lines starts, from the smallest start to the largest.
///
/// The row starts with 456789 if the three columns of a stack are all linked to the same stack, and
/// otherwise with 457. What follows depends on the cycles that the links form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Opening {
    /// 456789123: every column is in a cycle of three links.
    OnlyShortCycles,
    /// 456789132: the first column is in a cycle of three links.
    CycleOfThree,
    /// 456789231: all the columns are in one cycle.
    CycleOfNine,
    /// 4571: the first column is in a cycle of two links.
    CycleOfTwo,
    /// 457, and then a digit above 1.
    Other,
}

/// Two lines of a band, as the first two rows.
struct RowPair {
    /// The indices of the band's lines, in the order in which they become rows.
    band: [usize; 3],
    /// For each column, the column that it is linked to.
    links: [u8; 9],
    opening: Opening,
    /// A bit for each column that may come first in a row with that opening.
    first_columns: u64,
}

impl RowPair {
    /// The two pairs that have this line as their first row.
    fn starting_with(lines: &[Line; 18], top: usize) -> [Self; 2] {
        let mut column_of = [0; 10];
        (0..9).for_each(|column| column_of[usize::from(lines[top][column])] = column as u8);
        let [one, other] = rest_of_three(top as u8).map(usize::from);
        [[top, one, other], [top, other, one]]
            .map(|band| Self::new(band, lines[band[1]].map(|digit| column_of[usize::from(digit)])))
    }

    fn new(band: [usize; 3], links: [u8; 9]) -> Self {
        const ALL_COLUMNS: u64 = 0o777;
        let link = |column: usize| usize::from(links[column]);
        // If one stack is linked as a whole, so are the other two.
        let is_whole = (links[0] / 3 == links[1] / 3) & (links[0] / 3 == links[2] / 3);
        let (opening, first_columns) = if is_whole {
            match fixed_columns(|column| link(link(link(column)))) {
                ALL_COLUMNS => (Opening::OnlyShortCycles, ALL_COLUMNS),
                0 => (Opening::CycleOfNine, ALL_COLUMNS),
                columns => (Opening::CycleOfThree, columns),
            }
        } else {
            match fixed_columns(|column| link(link(column))) {
                0 => (Opening::Other, ALL_COLUMNS),
                columns => (Opening::CycleOfTwo, columns),
            }
        };
        Self { band, links, opening, first_columns }
    }

    fn link(&self, column: u8) -> u8 {
        self.links[usize::from(column)]
    }

    /// The column orders that start with `first`, and make the second row start with 45. For that,
    /// the first two columns must be linked to the same stack.
    fn orders_starting_with(&self, first: u8) -> impl Iterator<Item = ColumnOrder> {
        let [one, other] = rest_of_three(first);
        [[first, one, other], [first, other, one]]
            .into_iter()
            .filter(|&[first, second, _]| self.link(first) / 3 == self.link(second) / 3)
            .map(|first_stack| self.complete_order(first_stack))
    }

    /// The order that starts with this stack, and gives the smallest second row.
    fn complete_order(&self, [first, second, third]: [u8; 3]) -> ColumnOrder {
        let (fourth, fifth) = (self.link(first), self.link(second));
        // The columns of a stack add up to three times the middle one.
        let sixth = 3 * (fourth / 3 * 3 + 1) - fourth - fifth;
        // Three of the next four links lead to the last stack, whose columns take that order.
        let last_stack = 3 - first / 3 - fourth / 3;
        let mut last = [0; 4];
        let mut count = 0;
        for linked in [third, fourth, fifth, sixth].map(|column| self.link(column)) {
            last[count] = linked;
            count += usize::from(linked / 3 == last_stack);
        }
        [first, second, third, fourth, fifth, sixth, last[0], last[1], last[2]]
    }

    /// Replaces `best` with the smallest form that has this pair and this order, if that is
    /// smaller.
    fn improve(&self, best: &mut [PackedRow; 9], lines: &[Line; 18], order: ColumnOrder) {
        let digit = |line: usize, column: u8| usize::from(lines[line][usize::from(column)]);
        let [top, second, third] = self.band;
        let mut labels = [0; 10];
        order.iter().zip(1..).for_each(|(&column, label)| labels[digit(top, column)] = label);
        let row = |line: usize| {
            order.iter().fold(0, |row, &column| row << 4 | labels[digit(line, column)])
        };
        let (second, third) = (row(second), row(third));
        if (second, third) > (best[1], best[2]) {
            return;
        }
        let mut bands = [[0; 3]; 2];
        let mut fourth = PackedRow::MAX;
        for (rows, band) in bands.iter_mut().zip(rest_of_three(top as u8 / 3)) {
            for (packed, line) in rows.iter_mut().zip(3 * usize::from(band)..) {
                *packed = row(line);
                fourth = fourth.min(*packed);
            }
        }
        if (second, third, fourth) > (best[1], best[2], best[3]) {
            return;
        }
        bands.iter_mut().for_each(|rows| rows.sort_unstable());
        bands.sort_unstable();
        let form = [[row(top), second, third], bands[0], bands[1]];
        if form.as_flattened() < &best[..] {
            best.copy_from_slice(form.as_flattened());
        }
    }
}

/// A bit for each column that `step` leads back to.
fn fixed_columns(step: impl Fn(usize) -> usize) -> u64 {
    (0..9).fold(0, |columns, column| columns | u64::from(step(column) == column) << column)
}

/// The other two numbers in the same group of three: the rest of a stack, of a band, or of the
/// bands that run in one direction.
fn rest_of_three(number: u8) -> [u8; 2] {
    [1, 2].map(|step| number / 3 * 3 + (number + step) % 3)
}
