//! The rules as a formula for clause learning, with a variable for each candidate of an open cell.

use super::choice::Choice;
use super::tables::Tables;
use crate::grid::{Candidates, Digit};
use crate::solver::fast::learning::{Formula, Learning, Literal};

/// The mapping between candidates and the variables of the formula.
pub(super) struct Encoding<'a> {
    root: &'a Candidates,
    /// For each cell, the variable of its lowest candidate. One more entry at the end holds the
    /// number of variables.
    first_variables: Vec<usize>,
}

impl<'a> Encoding<'a> {
    /// The candidates must be fully propagated, so that solved cells can be left out of the
    /// formula.
    pub(super) fn new(root: &'a Candidates) -> Self {
        let mut first_variables = vec![0];
        for (cell, set) in root.sets().iter().enumerate() {
            first_variables
                .push(first_variables[cell] + if set.has_several() { set.len() } else { 0 });
        }
        Self { root, first_variables }
    }

    /// The formula says that each open cell has exactly one digit, and that each house has exactly
    /// one place for each digit that it lacks.
    pub(super) fn formula(&self) -> Formula {
        let shape = self.root.shape();
        let cell_count = self.root.sets().len();
        let digits_of =
            |cell| shape.digits().iter().filter_map(|digit| self.literal(cell, digit)).collect();
        let mut groups: Vec<Vec<Literal>> = (0..cell_count).map(digits_of).collect();
        for house in &Tables::for_shape(shape).houses {
            let places =
                |digit| house.iter().filter_map(|&cell| self.literal(cell, digit)).collect();
            groups.extend(shape.digits().iter().map(places));
        }
        groups.retain(|members| !members.is_empty());
        Formula::new(self.first_variables[cell_count], groups)
    }

    /// The literal for "`cell` holds `digit`", or `None` if that is already decided at the root.
    fn literal(&self, cell: usize, digit: Digit) -> Option<Literal> {
        let set = self.root.sets()[cell];
        if !set.has_several() {
            return None;
        }
        let index = set.iter().position(|candidate| candidate == digit)?;
        Some(Literal::positive(self.first_variables[cell] + index))
    }

    /// Rules out every solution that agrees with all of `choices`.
    pub(super) fn forbid(&self, choices: &[Choice], learning: &mut Learning) {
        let negation = |choice: &Choice| {
            let literal =
                self.literal(choice.cell, choice.digit).expect("a choice is open at the root");
            if choice.is_placed { !literal } else { literal }
        };
        learning.require(&choices.iter().map(negation).collect::<Vec<_>>());
    }

    /// Rules out the candidates that `narrowed` has lost.
    pub(super) fn restrict_to(&self, narrowed: &Candidates, learning: &mut Learning) {
        for (cell, (&before, &after)) in self.root.sets().iter().zip(narrowed.sets()).enumerate() {
            let lost = (before - after).iter().filter_map(|digit| self.literal(cell, digit));
            for literal in lost {
                learning.require(&[!literal]);
            }
        }
    }

    /// Decodes the solution that `learning` has just found.
    pub(super) fn solution(&self, learning: &Learning) -> Candidates {
        let mut solution = self.root.clone();
        for (cell, set) in solution.sets_mut().iter_mut().enumerate() {
            let is_true = |digit: &Digit| {
                self.literal(cell, *digit).is_none_or(|literal| learning.is_true(literal))
            };
            *set = set.iter().filter(is_true).collect();
        }
        solution
    }
}
