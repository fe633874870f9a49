//! Small positions for the tests of techniques.

use std::ops::Deref;

use super::Analyst;
use super::board::{Board, CandidateId, DIGITS};
use super::boards::Boards;
use super::candidate_set::CandidateSet;
use super::deduction::{Deduction, Pattern};
use super::tables::{CellId, CellSet, HouseId};
use super::technique::Technique;
use crate::grid::geometry::HouseKind;
use crate::grid::{self, Digit, DigitSet};

/// A board that starts with every candidate in every cell, and is narrowed down to the pattern
/// under test.
pub(super) struct TestBoard(Boards);

impl TestBoard {
    pub(super) fn new() -> Self {
        Self::with_rules("")
    }

    /// An empty 9x9 with rules such as `; diagonal; cage 3: r1c1 r1c2`.
    pub(super) fn with_rules(rules: &str) -> Self {
        Self(Boards::new(&grid::testing::puzzle(&format!("{:.<81}{rules}", ""))))
    }

    pub(super) fn boards(&self) -> &Boards {
        &self.0
    }

    /// Fills cells, as in `r1c1=5 r2c7=3`.
    pub(super) fn placed(mut self, cells: &str) -> Self {
        for (cell, digits) in parse_assignments(cells) {
            let candidate = CandidateId::new(cell, digits.single().unwrap());
            self.0.apply(&Deduction::placing(
                Technique::NakedSingle,
                candidate,
                Pattern::NakedSingle,
            ));
        }
        self
    }

    /// Restricts cells to some candidates, as in `r1c1=12 r2c7=345`.
    pub(super) fn cells(self, cells: &str) -> Self {
        parse_assignments(cells)
            .fold(self, |position, (cell, digits)| position.without(cell.into(), DIGITS - digits))
    }

    /// Restricts a digit to some cells of a house. The house is named like `b1`, `r1` or `c1`.
    pub(super) fn only_places(self, digit: u8, house: &str, cells: &str) -> Self {
        let kind =
            [HouseKind::Box, HouseKind::Row, HouseKind::Column]["brc".find(&house[..1]).unwrap()];
        let house = HouseId::new(kind, house[1..].parse::<usize>().unwrap() - 1);
        let others =
            self.tables.cells(house) - cells.split(' ').map(parse_cell).collect::<CellSet>();
        self.without(others, Digit::new(digit).unwrap().into())
    }

    fn without(mut self, cells: CellSet, digits: DigitSet) -> Self {
        self.0.remove(0, CandidateSet::new(cells, digits));
        self
    }
}

impl Deref for TestBoard {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.0[0]
    }
}

fn parse_cell(name: &str) -> CellId {
    let index = |place: usize| usize::from(name.as_bytes()[place] - b'1');
    CellId::at(index(1), index(3))
}

fn parse_assignments(text: &str) -> impl Iterator<Item = (CellId, DigitSet)> {
    text.split(' ').map(|word| {
        (parse_cell(word), word[5..].bytes().filter_map(|byte| Digit::new(byte - b'0')).collect())
    })
}

/// The position in which a puzzle first needs a technique. This is for testing patterns that
/// involve the whole grid.
pub(super) fn before_first(technique: Technique, puzzle: &str) -> Board {
    let steps = Analyst::new().explain(&grid::testing::puzzle(puzzle)).unwrap().steps;
    steps.into_iter().find(|step| step.technique() == technique).unwrap().before
}

/// Puzzles that need most of the techniques up to Nishio.
pub(super) const HARD_PUZZLES: [&str; 3] = [
    "3..597..8..........6.8.3.9.8...7...362..5..79...2.4...5.......2.96...73..7..3..1.",
    "...........38.15..5...2...72.7...4.1.5.....6.3..9.2..5.........62..8..748..765..3",
    "4..3....6....2.7.1..7...35.8...35......7.1......26...3.48...9..3.5.1....6....9..8",
];

/// The positions in which [`HARD_PUZZLES`] need more than a single.
pub(super) fn hard_positions() -> Vec<Board> {
    let steps = |puzzle| Analyst::new().explain(&grid::testing::puzzle(puzzle)).unwrap().steps;
    let steps = HARD_PUZZLES.into_iter().flat_map(steps);
    steps.filter(|step| !step.technique().is_single()).map(|step| step.before).collect()
}

/// A deduction as text: its rating, then `r1c1=5` for a placed digit and `r1c1-5` for each removed
/// candidate.
pub(super) fn effect(deduction: Option<Deduction>) -> String {
    let Some(deduction) = deduction else { return "nothing".into() };
    let text = |sign: char, CandidateId { cell, digit }: &CandidateId| {
        format!(" r{}c{}{sign}{digit}", cell.row() + 1, cell.column() + 1)
    };
    let placed = deduction.placed.iter().map(|candidate| text('=', candidate));
    let removed = deduction.removed.iter().map(|candidate| text('-', candidate));
    deduction.rating.to_string() + &placed.chain(removed).collect::<String>()
}
