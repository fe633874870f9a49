//! The other ways to read a digit, a sum or a wall, each with its cost.
//!
//! The *cost* of a change is the logarithm of how many times less likely it makes a reading.

use std::fmt;

use super::network::MAX_SUM;
use super::rules::{Cage, CageMove, Cages};
use super::view::ClassifiedCells;
use crate::grid::{Cell, Digit, Grid, Shape};

/// The extra cost of adding a digit to a cell that looks blank. One more given often makes a puzzle
/// proper by chance, so that is weaker evidence than the removal of a clash.
const COST_OF_ADDING: f32 = 3.0;

/// The cost of changing a sum is multiplied by this. The sums have to make an exact total, so a wrong
/// change is far less likely to give a proper puzzle than a wrong digit is.
const SUM_COST_FACTOR: f32 = 0.7;

/// The number of things that a smudge may hide: a blank and nine digits.
const SYMBOL_COUNT: f32 = 10.0;

/// Keeps the cost of clearing a cell finite.
const MIN_PROBABILITY: f32 = 1e-9;

/// One difference from the likeliest reading.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change<'a> {
    Given {
        cell: Cell,
        from: Option<Digit>,
        to: Option<Digit>,
    },
    /// `cage` is an index into the list of cages, and `cell` shows its sum. If that is not
    /// legible, `from` is a mere guess.
    Sum {
        cage: usize,
        cell: Cell,
        from: u16,
        to: u16,
        is_legible: bool,
    },
    Move(&'a CageMove),
}

impl Change<'_> {
    /// The cell that the change is about, or the first of them.
    pub(super) fn cell(self) -> Cell {
        match self {
            Self::Given { cell, .. } | Self::Sum { cell, .. } => cell,
            Self::Move(moved) => moved.cells[0],
        }
    }

    /// Whether both changes alter the same thing, so that a reading cannot have both.
    pub(super) fn conflicts_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Given { .. }, Self::Given { .. }) | (Self::Sum { .. }, Self::Sum { .. }) => {
                self.cell() == other.cell()
            }
            (Self::Move(a), Self::Move(b)) => a.cells.iter().any(|cell| b.cells.contains(cell)),
            _ => false,
        }
    }

    /// Whether a solution may cease to be one after the change. It does not if a given is only cleared.
    pub(super) fn may_rule_out(self, solution: &Grid) -> bool {
        match self {
            Self::Given { cell, to, .. } => to.is_some() && to != solution.get(cell),
            Self::Sum { .. } | Self::Move(_) => true,
        }
    }
}

/// The words that follow "read" in a note.
impl fmt::Display for Change<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |digit: Option<Digit>| digit.map_or("blank".into(), |digit| digit.to_string());
        match *self {
            Self::Given { cell, from, to } => {
                write!(f, "{cell} as {} and not {}", name(to), name(from))
            }
            Self::Sum { cell, from, to, is_legible: true, .. } => {
                write!(f, "the sum in {cell} as {to} and not {from}")
            }
            Self::Sum { cell, to, .. } => write!(f, "the illegible sum in {cell} as {to}"),
            Self::Move(moved) => {
                write!(f, "{} as in the cage of {}", Cell::list(&moved.cells), moved.neighbour)
            }
        }
    }
}

/// The likeliest givens, and every change to one of them. `given_probability` returns the probability
/// that a cell's digit, if it has one, is a given.
pub(super) fn givens_and_changes<'a>(
    view: &ClassifiedCells,
    shape: Shape,
    given_probability: impl Fn(Cell) -> f32,
) -> (Grid, Vec<(Change<'a>, f32)>) {
    let mut givens = Grid::empty(shape);
    let mut changes = Vec::new();
    for cell in shape.cells() {
        let probabilities = view.probabilities(cell);
        let given_probability = given_probability(cell);
        // A smudged digit is classified as `other`, which says nothing about which digit it is.
        let digit_probability = |digit| {
            given_probability
                * (probabilities.digit_probability(digit) + probabilities.other / SYMBOL_COUNT)
        };
        let none_probability = probabilities.blank
            + probabilities.other / SYMBOL_COUNT
            + (1.0 - probabilities.blank) * (1.0 - given_probability);
        let digits = shape.digits().iter().map(|digit| (Some(digit), digit_probability(digit)));
        let mut options: Vec<_> =
            digits.chain([(None, none_probability.max(MIN_PROBABILITY))]).collect();
        options.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (best, best_probability) = options[0];
        givens.set(cell, best);
        let penalty =
            if best.is_none() && probabilities.digit().is_none() { COST_OF_ADDING } else { 0.0 };
        changes.extend(options[1..].iter().map(|&(to, probability)| {
            (
                Change::Given { cell, from: best, to },
                penalty + (best_probability / probability).ln(),
            )
        }));
    }
    (givens, changes)
}

/// Every change to a sum or to a wall.
pub(super) fn changes_to_cages(cages: &Cages) -> Vec<(Change<'_>, f32)> {
    let mut changes =
        Vec::from_iter(cages.moves.iter().map(|moved| (Change::Move(moved), moved.cost)));
    for (cage, Cage { sum_cell, sum, .. }) in cages.list.iter().enumerate() {
        let from = sum.likeliest();
        changes.extend((1..=MAX_SUM).filter(|&to| to != from).map(|to| {
            let cost = SUM_COST_FACTOR * (sum.probability(from) / sum.probability(to)).ln();
            (Change::Sum { cage, cell: *sum_cell, from, to, is_legible: sum.is_legible() }, cost)
        }));
    }
    changes
}
