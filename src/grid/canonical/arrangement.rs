//! The symmetries and relabellings that give the least rows so far.

use super::nibbles::Nibbles;

/// The digits of a row or a column of the grid, with 0 for a blank.
pub(super) type Line = Nibbles;

/// A row of the form, with four bits for each cell and the first cell highest.
pub(super) type Packed = u64;

/// A symmetry and a relabelling, as far as the rows so far have settled them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrangement {
    /// A bit for each line that has become a row.
    pub(super) lines: u32,
    /// The column at each place.
    pub(super) columns: Nibbles,
    /// How many columns at the left of each stack have been blank so far.
    pub(super) loose: [u8; 3],
    /// The new name of each digit that has been met, and 0 for the others and the blank.
    pub(super) labels: Nibbles,
    pub(super) last_label: u8,
}

impl Arrangement {
    pub(super) const OPEN: Self = Self {
        lines: 0,
        columns: Nibbles(0x876543210),
        loose: [3; 3],
        labels: Nibbles(0),
        last_label: 0,
    };

    /// The rest of the band that is begun, or else any line that runs the same way.
    pub(super) fn next_lines(&self) -> u32 {
        const FIRST_OF_BANDS: u32 = 0o111111;
        // An octal digit has the three lines of a band: rows in the low three digits, then columns.
        let touched = ((self.lines | self.lines >> 1 | self.lines >> 2) & FIRST_OF_BANDS) * 7;
        match (touched & !self.lines, self.lines) {
            (0, 0) => 0o777777,
            (0, ..0o1000) => 0o777 & !self.lines,
            (0, _) => 0o777000 & !self.lines,
            (rest, _) => rest,
        }
    }

    /// A bit for each place of a stack at which a line has a digit.
    #[inline(always)]
    fn filled(&self, line: Line, stack: usize) -> usize {
        (0..3).fold(0, |bits, nth| {
            bits | usize::from(line.get(self.columns.get(3 * stack + nth)) != 0) << nth
        })
    }

    /// The most blanks that a line can start with as the next row.
    #[inline(always)]
    pub(super) fn leading_blanks(&self, line: Line) -> u8 {
        /// The blanks that a stack can start with, by its number of loose columns and then by `filled`.
        const BLANKS: [[u8; 8]; 4] = [
            [3, 0, 1, 0, 2, 0, 1, 0],
            [3, 0, 1, 0, 2, 0, 1, 0],
            [3, 1, 1, 0, 2, 1, 1, 0],
            [3, 2, 2, 1, 2, 1, 1, 0],
        ];
        let blanks =
            |stack: usize| BLANKS[usize::from(self.loose[stack] & 3)][self.filled(line, stack)];
        let (a, b, c) = (blanks(0), blanks(1), blanks(2));
        let ordered = |a: u8, b: u8, may_swap| if may_swap { (a.max(b), a.min(b)) } else { (a, b) };
        // Stacks that are wholly loose may change places, so they are sorted, the blankest first.
        let (b, c) = ordered(b, c, self.loose[2] == 3);
        let (a, b) = ordered(a, b, self.loose[1] == 3);
        let (b, c) = ordered(b, c, self.loose[2] == 3);
        a + u8::from(a == 3) * (b + u8::from(b == 3) * c)
    }

    /// The new names of a stack's digits, which are given as they are met.
    #[inline(always)]
    fn relabel(&mut self, line: Line, stack: usize) -> Packed {
        (3 * stack..3 * stack + 3).fold(0, |packed, place| {
            let digit = line.get(self.columns.get(place));
            let is_new = (digit != 0) & (self.labels.get(digit) == 0);
            self.last_label += u8::from(is_new);
            self.labels.fill(digit, usize::from(u8::from(is_new) * self.last_label));
            packed << 4 | self.labels.get(digit) as Packed
        })
    }
}

/// The least row that has been made, and the arrangements that make it.
pub(super) struct Leaders {
    pub(super) least: Packed,
    pub(super) all: Vec<Arrangement>,
}

impl Leaders {
    /// Whether the least row so far beats every row that starts with these cells.
    pub(super) fn beat(&self, start: Packed, cells: usize) -> bool {
        start > self.least >> (4 * (9 - cells))
    }

    pub(super) fn admit(&mut self, row: Packed, arrangement: Arrangement) {
        if row < self.least {
            self.least = row;
            self.all.clear();
        }
        self.all.push(arrangement);
    }

    /// Tries every way to settle what a line's digits call for.
    pub(super) fn try_row(&mut self, arrangement: Arrangement, line: Line) {
        self.try_stack::<0>(arrangement, line, 0, |leaders, arrangement, start| {
            leaders.try_stack::<1>(arrangement, line, start, |leaders, arrangement, start| {
                leaders.try_stack::<2>(arrangement, line, start, |leaders, it, row| {
                    leaders.admit(row, it)
                });
            });
        });
    }

    /// Fills one stack in each way that may lead, and goes on from each with `then`.
    #[inline(always)]
    fn try_stack<const STACK: usize>(
        &mut self,
        before: Arrangement,
        line: Line,
        start: Packed,
        then: impl Fn(&mut Self, Arrangement, Packed),
    ) {
        let first = 3 * STACK;
        let mut rivals = STACK..STACK + 1;
        if before.loose[STACK] == 3 {
            rivals.end = STACK + before.loose[STACK..].iter().filter(|&&it| it == 3).count();
            // Stacks that stay blank are all alike.
            let blank = rivals.clone().find(|&it| before.filled(line, it) == 0);
            rivals = blank.map_or(rivals, |it| it..it + 1);
        }
        for rival in rivals {
            let (mut chosen, loose) = (before, usize::from(before.loose[STACK]));
            chosen.columns.swap(first, 3 * rival, 3);
            let (filled, mut blanks) = (chosen.filled(line, STACK), 0);
            for nth in 0..3 {
                let stays_loose = (nth < loose) & (filled >> nth & 1 == 0);
                chosen.columns.swap(first + blanks, first + nth, stays_loose.into());
                blanks += usize::from(stays_loose);
            }
            chosen.loose[STACK] = blanks as u8;
            // Two columns have two orders and three have six, each a swap from the last.
            for turn in 0..[1, 1, 2, 6][loose - blanks] {
                let mut after = chosen;
                let start = start << 12 | after.relabel(line, STACK);
                if !self.beat(start, first + 3) {
                    then(self, after, start);
                }
                chosen.columns.swap(first + blanks + turn % 2, first + blanks + turn % 2 + 1, 1);
            }
        }
    }
}
