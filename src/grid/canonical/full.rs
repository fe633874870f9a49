//! The first two rows of the minlex form of a solved grid.
//!
//! Each of the 23,328 choices of a first line and a column order can be relabelled so that the
//! first row is 123456789, so the first row rules nothing out. A digit's label is then the position
//! of the column that holds it in the first row. The search therefore starts with the second row:
//! for each digit there, the column that holds that digit in the first row is moved to the lowest
//! free position.

use super::arrangement::{Arrangement, BestArrangements, LineDigits, PackedRow};
use super::nibbles::Nibbles;

/// Whether every row, column and box has every digit.
pub(super) fn is_solved(lines: &[LineDigits; 18]) -> bool {
    let has_every_digit = |digit: &dyn Fn(usize) -> usize| {
        (0..9).fold(0, |all, index| all | 1 << digit(index)) == 0b11_1111_1110
    };
    lines.iter().all(|line| has_every_digit(&|index| line.get(index)))
        && (0..9).all(|number| {
            has_every_digit(&|index| {
                lines[number / 3 * 3 + index / 3].get(number % 3 * 3 + index % 3)
            })
        })
}

/// Tries every ordered pair of lines from the same band as the first two rows.
pub(super) fn find_first_two_rows(lines: &[LineDigits; 18], best: &mut BestArrangements) {
    for (first, &top) in lines.iter().enumerate() {
        let mut column_of = Nibbles::default();
        (0..9).for_each(|column| column_of.fill(top.get(column), column));
        for second in (first / 3 * 3..).take(3).filter(|&line| line != first) {
            let column_in_top =
                (0..9).map(|column| column_of.get(lines[second].get(column))).collect();
            RowPair { used_lines: 1 << first | 1 << second, top, column_in_top }
                .try_first_stacks(best);
        }
    }
}

/// Equal to `column / 3`.
fn stack_of(column: usize) -> usize {
    Nibbles(0x222111000).get(column)
}

/// The positions assigned to columns so far. Stacks are filled from the left, and so are the
/// positions within each stack.
#[derive(Clone, Copy, Default)]
struct ColumnPlacement {
    /// The position of each column, counted from 1, or 0 if it has none yet.
    labels: Nibbles,
    /// The column at each position.
    columns: Nibbles,
    /// For each of the grid's stacks, the last label that was assigned in it.
    last_labels: Nibbles,
}

impl ColumnPlacement {
    /// Returns the label of a column, first assigning it the lowest possible one if it has none.
    #[inline(always)]
    fn assign_label(&mut self, column: usize) -> usize {
        let is_new = usize::from(self.labels.get(column) == 0);
        self.last_labels.0 += (is_new as u64) << (4 * stack_of(column));
        let label = self.last_labels.get(stack_of(column));
        self.labels.fill(column, is_new * label);
        self.columns.fill(label - 1, is_new * column);
        self.labels.get(column)
    }
}

/// Two lines of a band, as the first two rows.
struct RowPair {
    used_lines: u32,
    top: LineDigits,
    /// For each column, the column in which the first row has the digit that the second row has in
    /// this one.
    column_in_top: Nibbles,
}

impl RowPair {
    /// Tries each stack, in each order of its columns, as the first stack. Of the three digits that
    /// the second row has there, at least two lie in the same other stack in the first row. Those
    /// two go first, so the second row starts with 45.
    fn try_first_stacks(&self, best: &mut BestArrangements) {
        for first in [0, 3, 6] {
            let target_stack = |index: usize| stack_of(self.column_in_top.get(first + index));
            let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];
            for order in
                orders.into_iter().filter(|order| target_stack(order[0]) == target_stack(order[1]))
            {
                let (own, second) = (first / 3, target_stack(order[0]));
                let mut placement = ColumnPlacement::default();
                placement.last_labels.fill(second, 3);
                placement.last_labels.fill(3 - own - second, 6);
                for index in order {
                    placement.assign_label(first + index);
                }
                self.extend_second_row(placement, 0, 0, best);
            }
        }
    }

    /// Continues the second row from position `from`. `row` holds the labels before that position.
    fn extend_second_row(
        &self,
        mut placement: ColumnPlacement,
        from: usize,
        mut row: PackedRow,
        best: &mut BestArrangements,
    ) {
        for position in from..9 {
            // No column has been assigned to this position, so try each unassigned column of its
            // stack.
            if placement.labels.get(placement.columns.get(position)) != position + 1 {
                let first = 3 * stack_of(placement.columns.get(position / 3 * 3));
                for column in (first..first + 3).filter(|&column| placement.labels.get(column) == 0)
                {
                    let mut chosen = placement;
                    chosen.assign_label(column);
                    self.extend_second_row(chosen, position, row, best);
                }
                return;
            }
            row = row << 4
                | placement.assign_label(self.column_in_top.get(placement.columns.get(position)))
                    as PackedRow;
            if best.rules_out(row, position + 1) {
                return;
            }
        }
        let mut labels = Nibbles::default();
        (0..9).for_each(|column| labels.fill(self.top.get(column), placement.labels.get(column)));
        best.record(
            row,
            Arrangement {
                used_lines: self.used_lines,
                columns: placement.columns,
                unordered: [0; 3],
                labels,
                last_label: 9,
            },
        );
    }
}
