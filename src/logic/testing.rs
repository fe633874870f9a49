//! Small positions for the tests of techniques.

use std::ops::Deref;

use super::Analyst;
use super::board::{Board, DIGITS, Mark};
use super::deduction::Deduction;
use super::geometry::{CellId, CellSet, HouseKind};
use super::technique::Technique;
use crate::grid::{self, Cell, Digit, DigitSet, Grid, Shape};

/// Starts with every candidate in every cell, and is narrowed to just the pattern under test.
pub(super) struct Position(Board);

impl Position {
    pub(super) fn new() -> Self {
        Self(Board::new(&Grid::empty(Shape::CLASSIC).into()))
    }

    /// Fills cells, as in `r1c1=5 r2c7=3`.
    pub(super) fn placed(mut self, cells: &str) -> Self {
        assignments(cells)
            .for_each(|(cell, digits)| self.0.place(Mark::new(cell, digits.single().unwrap())));
        self
    }

    /// Leaves cells only some candidates, as in `r1c1=12 r2c7=345`.
    pub(super) fn cells(self, cells: &str) -> Self {
        assignments(cells)
            .fold(self, |position, (cell, digits)| position.without(cell.into(), DIGITS - digits))
    }

    /// Leaves a digit only some cells of a house, which is named as `b1`, `r1` or `c1`.
    pub(super) fn only_places(self, digit: u8, house: &str, cells: &str) -> Self {
        let kind =
            [HouseKind::Box, HouseKind::Row, HouseKind::Column]["brc".find(&house[..1]).unwrap()];
        let house = kind.house(house[1..].parse::<usize>().unwrap() - 1);
        self.without(
            house.cells() - cells.split(' ').map(cell).collect::<CellSet>(),
            Digit::new(digit).unwrap().into(),
        )
    }

    fn without(mut self, cells: CellSet, digits: DigitSet) -> Self {
        self.0.marks(cells, digits).into_iter().for_each(|mark| self.0.remove(mark));
        self
    }
}

impl Deref for Position {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.0
    }
}

fn cell(name: &str) -> CellId {
    Cell::new(name.as_bytes()[1] - b'1', name.as_bytes()[3] - b'1').into()
}

fn assignments(text: &str) -> impl Iterator<Item = (CellId, DigitSet)> {
    text.split(' ').map(|word| {
        (cell(word), word[5..].bytes().filter_map(|byte| Digit::new(byte - b'0')).collect())
    })
}

/// The position in which a puzzle first needs a technique, for patterns that involve the whole grid.
pub(super) fn before_first(technique: Technique, puzzle: &str) -> Board {
    let steps = Analyst::new().explain(&grid::testing::puzzle(puzzle)).unwrap().steps;
    steps.into_iter().find(|step| step.technique() == technique).unwrap().before
}

/// A deduction as its rating, then `r1c1=5` for a digit placed and `r1c1-5` for each one removed.
pub(super) fn effect(deduction: Option<Deduction>) -> String {
    let Some(deduction) = deduction else { return "nothing".into() };
    let placed = deduction.placed.iter().map(|mark| format!(" {}={}", mark.cell, mark.digit));
    let removed = deduction.removed.iter().map(|mark| format!(" {}-{}", mark.cell, mark.digit));
    deduction.rating.to_string() + &placed.chain(removed).collect::<String>()
}
