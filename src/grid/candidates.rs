//! The digits that each cell may still hold.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::digit::DigitSet;
use super::place::Cell;
use super::rules::Rule;
use super::shape::Shape;
use super::values::Grid;

/// A set of possible digits for every cell. A given is a set of one.
///
/// A variant's rules are stored with its candidates, so that no search can be started without them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Candidates {
    shape: Shape,
    sets: Vec<DigitSet>,
    rules: Option<Arc<[Rule]>>,
}

impl Candidates {
    /// Allows every digit in every blank cell. Nothing is deduced from the givens.
    pub(crate) fn new(givens: &Grid) -> Self {
        let shape = givens.shape();
        let mut set_of_value = [shape.digits(); Shape::MAX_SIZE + 1];
        shape
            .digits()
            .iter()
            .for_each(|digit| set_of_value[usize::from(digit.get())] = digit.into());
        let set = |&value| set_of_value[usize::from(value)];
        Self { shape, sets: givens.as_bytes().iter().map(set).collect(), rules: None }
    }

    /// Replaces the shape and the rules, and keeps the sets. The new shape must have the same size,
    /// and the rules must already be valid for it.
    pub(crate) fn with_valid_rules(self, shape: Shape, rules: Vec<Rule>) -> Self {
        Self { shape, rules: (!rules.is_empty()).then(|| rules.into()), ..self }
    }

    #[inline]
    pub(crate) fn rules(&self) -> &[Rule] {
        self.rules.as_deref().unwrap_or_default()
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// The sets in reading order.
    pub(crate) fn sets(&self) -> &[DigitSet] {
        &self.sets
    }

    pub(crate) fn sets_mut(&mut self) -> &mut [DigitSet] {
        &mut self.sets
    }

    /// A grid in which each cell that has exactly one candidate is filled in.
    pub(crate) fn solved_cells(&self) -> Grid {
        Grid::from_cells(self.shape, self.sets.iter().map(|set| set.single()))
    }

    /// The first cell in reading order that has several candidates.
    pub(crate) fn first_open(&self) -> Option<Cell> {
        self.sets.iter().position(|set| set.has_several()).map(|index| self.shape.cell(index))
    }

    /// A copy in which `cell` has only those of its candidates that are in `digits`.
    pub(crate) fn narrowed(&self, cell: Cell, digits: impl Into<DigitSet>) -> Self {
        let mut copy = self.clone();
        copy[cell] &= digits;
        copy
    }
}

impl Index<Cell> for Candidates {
    type Output = DigitSet;

    fn index(&self, cell: Cell) -> &DigitSet {
        &self.sets[self.shape.index(cell)]
    }
}

impl IndexMut<Cell> for Candidates {
    fn index_mut(&mut self, cell: Cell) -> &mut DigitSet {
        &mut self.sets[self.shape.index(cell)]
    }
}
