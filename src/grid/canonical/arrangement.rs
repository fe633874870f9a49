//! The symmetries and relabellings that produce the smallest rows so far.

use super::nibbles::Nibbles;

/// The digits of a row or a column of the grid, with 0 for a blank.
pub(super) type LineDigits = Nibbles;

/// A row of the form, with four bits for each cell and the first cell highest.
pub(super) type PackedRow = u64;

/// A symmetry and a relabelling, decided only as far as the rows so far require.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrangement {
    /// A bit for each line that has become a row.
    pub(super) used_lines: u32,
    /// The column of the grid at each position of the form.
    pub(super) columns: Nibbles,
    /// How many columns at the left of each stack have been blank so far, and so are unordered.
    pub(super) unordered: [u8; 3],
    /// The new label of each digit that has been seen. Other digits and the blank map to 0.
    pub(super) labels: Nibbles,
    /// The highest label in use.
    pub(super) last_label: u8,
}

impl Arrangement {
    /// The arrangement in which nothing is decided yet.
    pub(super) const INITIAL: Self = Self {
        used_lines: 0,
        columns: Nibbles(0x876543210),
        unordered: [3; 3],
        labels: Nibbles(0),
        last_label: 0,
    };

    /// A bit for each line that may become the next row: the rest of the current band or, if that
    /// is complete, any unused line with the same orientation.
    pub(super) fn next_lines(&self) -> u32 {
        const FIRST_OF_BANDS: u32 = 0o111111;
        // Each octal digit holds the three lines of a band. The low three digits are the rows, and
        // the next three are the columns.
        let started_bands =
            ((self.used_lines | self.used_lines >> 1 | self.used_lines >> 2) & FIRST_OF_BANDS) * 7;
        match (started_bands & !self.used_lines, self.used_lines) {
            (0, 0) => 0o777777,
            (0, ..0o1000) => 0o777 & !self.used_lines,
            (0, _) => 0o777000 & !self.used_lines,
            (rest, _) => rest,
        }
    }

    /// A bit for each position in the stack at which the line has a digit.
    #[inline(always)]
    fn filled(&self, line: LineDigits, stack: usize) -> usize {
        (0..3).fold(0, |bits, index| {
            bits | usize::from(line.get(self.columns.get(3 * stack + index)) != 0) << index
        })
    }

    /// The most blanks that a line can start with as the next row.
    #[inline(always)]
    pub(super) fn leading_blanks(&self, line: LineDigits) -> u8 {
        /// The most blanks that a stack can start with, indexed by its number of unordered columns
        /// and then by its `filled` mask.
        const BLANKS: [[u8; 8]; 4] = [
            [3, 0, 1, 0, 2, 0, 1, 0],
            [3, 0, 1, 0, 2, 0, 1, 0],
            [3, 1, 1, 0, 2, 1, 1, 0],
            [3, 2, 2, 1, 2, 1, 1, 0],
        ];
        let blanks =
            |stack: usize| BLANKS[usize::from(self.unordered[stack] & 3)][self.filled(line, stack)];
        let (a, b, c) = (blanks(0), blanks(1), blanks(2));
        let ordered = |a: u8, b: u8, may_swap| if may_swap { (a.max(b), a.min(b)) } else { (a, b) };
        // Completely unordered stacks may be swapped, so sort them with the most blanks first.
        let (b, c) = ordered(b, c, self.unordered[2] == 3);
        let (a, b) = ordered(a, b, self.unordered[1] == 3);
        let (b, c) = ordered(b, c, self.unordered[2] == 3);
        a + u8::from(a == 3) * (b + u8::from(b == 3) * c)
    }

    /// The labels of the line's digits in one stack. A digit that is seen for the first time gets
    /// the next free label.
    #[inline(always)]
    fn relabel(&mut self, line: LineDigits, stack: usize) -> PackedRow {
        (3 * stack..3 * stack + 3).fold(0, |packed, position| {
            let digit = line.get(self.columns.get(position));
            let is_new = (digit != 0) & (self.labels.get(digit) == 0);
            self.last_label += u8::from(is_new);
            self.labels.fill(digit, usize::from(u8::from(is_new) * self.last_label));
            packed << 4 | self.labels.get(digit) as PackedRow
        })
    }
}

/// The smallest row found so far, and the arrangements that produce it.
pub(super) struct BestArrangements {
    pub(super) min_row: PackedRow,
    pub(super) arrangements: Vec<Arrangement>,
}

impl BestArrangements {
    /// Whether every row that starts with `prefix` is larger than the smallest row so far. The
    /// prefix is `cells` cells long.
    fn rules_out(&self, prefix: PackedRow, cells: usize) -> bool {
        prefix > self.min_row >> (4 * (9 - cells))
    }

    /// Records an arrangement that produces `row`, which must not be larger than the smallest row
    /// so far.
    fn record(&mut self, row: PackedRow, arrangement: Arrangement) {
        if row < self.min_row {
            self.min_row = row;
            self.arrangements.clear();
        }
        self.arrangements.push(arrangement);
    }

    /// Tries `line` as the next row, with every order of the unordered columns that could make it
    /// the smallest.
    pub(super) fn try_row(&mut self, arrangement: Arrangement, line: LineDigits) {
        self.try_stack::<0>(arrangement, line, 0, |best, arrangement, prefix| {
            best.try_stack::<1>(arrangement, line, prefix, |best, arrangement, prefix| {
                best.try_stack::<2>(arrangement, line, prefix, |best, arrangement, row| {
                    best.record(row, arrangement)
                });
            });
        });
    }

    /// Arranges one stack in each way that could give the smallest row, and calls `on_arranged` for
    /// each. `prefix` holds the labels of the earlier stacks.
    #[inline(always)]
    fn try_stack<const STACK: usize>(
        &mut self,
        before: Arrangement,
        line: LineDigits,
        prefix: PackedRow,
        on_arranged: impl Fn(&mut Self, Arrangement, PackedRow),
    ) {
        let first = 3 * STACK;
        // The stacks that may be moved into this position.
        let mut choices = STACK..STACK + 1;
        if before.unordered[STACK] == 3 {
            choices.end =
                STACK + before.unordered[STACK..].iter().filter(|&&count| count == 3).count();
            // Stacks that stay blank are interchangeable, so trying one of them is enough.
            let blank = choices.clone().find(|&stack| before.filled(line, stack) == 0);
            choices = blank.map_or(choices, |stack| stack..stack + 1);
        }
        for choice in choices {
            let mut chosen = before;
            let unordered = usize::from(before.unordered[STACK]);
            chosen.columns.swap(first, 3 * choice, 3);
            let filled = chosen.filled(line, STACK);
            let mut blanks = 0;
            for index in 0..3 {
                let stays_unordered = (index < unordered) & (filled >> index & 1 == 0);
                chosen.columns.swap(first + blanks, first + index, stays_unordered.into());
                blanks += usize::from(stays_unordered);
            }
            chosen.unordered[STACK] = blanks as u8;
            // Try every order of the columns that have just got a digit. Two columns have two
            // orders and three have six, and each order is one swap away from the one before.
            for order in 0..[1, 1, 2, 6][unordered - blanks] {
                let mut after = chosen;
                let prefix = prefix << 12 | after.relabel(line, STACK);
                if !self.rules_out(prefix, first + 3) {
                    on_arranged(self, after, prefix);
                }
                chosen.columns.swap(first + blanks + order % 2, first + blanks + order % 2 + 1, 1);
            }
        }
    }
}
