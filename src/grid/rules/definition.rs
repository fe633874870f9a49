//! The parts of a rule's definition. The definitions themselves are in `definitions/`.

use std::ops::RangeInclusive;

use super::clue::{Clue, Placed, Surroundings};
use super::constraints::Constraints;
use crate::grid::place::Cell;

/// Everything that the program needs to read, write, check, solve and explain one kind of rule.
pub(crate) struct Definition {
    pub(super) name: &'static str,
    /// Other names that are accepted as input, written without dashes.
    pub(super) aliases: &'static [&'static str],
    /// What an explanation calls one such rule. If this is empty, it uses the name.
    pub(super) noun: &'static str,
    /// A sentence that tells a player the rule. `{}` stands for the rule's optional number.
    pub(super) meaning: &'static str,
    pub(super) numbers: ExpectedNumbers,
    pub(super) cells: ExpectedCells,
    /// Takes the numbers and the count of cells. If they do not suit each other, it returns a
    /// phrase for what the rule takes instead.
    pub(super) wrong_arguments: fn(&[u16], usize) -> Option<&'static str>,
    pub(super) needs: Needs,
    /// Whether the listed cells all have different digits. `check` and `constraints` must say so too.
    pub(super) is_distinct: bool,
    /// The houses that the rule adds to the grid. They need no `check` and no `constraints`.
    pub(super) houses: &'static [HouseFamily],
    /// Cells that are one of these steps apart, in rows and columns, have different digits. That
    /// needs no `check` and no `constraints` either.
    pub(super) peer_steps: &'static [(isize, isize)],
    /// What the rule forbids, as plainly as possible. The reference solver uses this.
    pub(super) check: Check,
    /// The same in the terms of the fast engine, which is tested against the reference.
    pub(super) constraints: fn(Clue, &mut dyn Constraints),
}

impl Definition {
    /// The values for the fields that a definition leaves out.
    pub(super) const DEFAULT: Self = Self {
        name: "",
        aliases: &[],
        noun: "",
        meaning: "",
        numbers: ExpectedNumbers::None,
        cells: ExpectedCells::None,
        wrong_arguments: |_, _| None,
        needs: Needs::Nothing,
        is_distinct: false,
        houses: &[],
        peer_steps: &[],
        check: Check::Geometry,
        constraints: |_, _| {},
    };
}

/// The numbers that a kind of rule takes.
#[derive(Clone, Copy)]
pub(super) enum ExpectedNumbers {
    None,
    /// One number up to the size of the grid, which may be left out. The function gives its default
    /// for a size.
    Optional(fn(usize) -> usize),
    /// One sum. The function gives its range for a count of cells and a size.
    Sum(fn(usize, usize) -> RangeInclusive<usize>),
    /// One or more digits.
    Digits,
    /// The region of each cell of the grid.
    Regions,
}

/// The cells that a kind of rule lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExpectedCells {
    None,
    /// The order of the cells does not matter, and no cell may appear twice.
    Set,
    /// Cells in order. The number is the minimum length, 1 or 2. A path may cross itself.
    Path(usize),
    Pair,
    /// A whole row or column.
    RowOrColumn,
}

/// What a grid must have for a rule to make sense on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Nothing,
    /// A size that boxes would fit, whether or not the grid has them.
    SizeWithBoxes,
    BoxesOrRegions,
}

/// Houses that share no cell.
pub(crate) struct HouseFamily {
    /// What one of the houses is called.
    pub(crate) noun: &'static str,
    /// The number of the house that a cell is in, if any.
    pub(crate) house_of: fn(&dyn Surroundings, Cell) -> Option<usize>,
}

/// A test that is true unless a rule is broken. A grid may have blanks, and a rule counts as broken
/// only when the digits already placed make that certain.
#[derive(Clone, Copy)]
pub(super) enum Check {
    /// The rule only adds houses or peers.
    Geometry,
    /// A test of the digit in each listed cell by itself.
    EachCell(fn(Clue, i16) -> bool),
    /// A test of every two filled cells of the grid, with their digits, in both orders.
    EachPair(fn(Clue, [Cell; 2], [i16; 2]) -> bool),
    /// A test of all the listed cells together.
    Together(fn(Clue, &Placed) -> bool),
}
