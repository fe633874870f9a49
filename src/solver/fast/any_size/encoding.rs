//! The rules as a formula for clause learning, with a variable for each candidate of an open cell.

use super::choice::Choice;
use super::geometry::Geometry;
use crate::grid::{Candidates, Digit};
use crate::solver::fast::learning::{Formula, Learning, Literal};

pub(super) struct Encoding<'a> {
    root: &'a Candidates,
    /// For each cell, the variable of its lowest candidate; and last, the number of variables.
    first_variables: Vec<usize>,
}

impl<'a> Encoding<'a> {
    /// Takes candidates that are fully propagated, so that settled cells can be left out.
    pub(super) fn new(root: &'a Candidates) -> Self {
        let mut first_variables = vec![0];
        for (cell, set) in root.sets().iter().enumerate() {
            first_variables
                .push(first_variables[cell] + if set.has_several() { set.len() } else { 0 });
        }
        Self { root, first_variables }
    }

    /// An open cell has one digit, and a house has one place for each digit that it lacks.
    pub(super) fn formula(&self) -> Formula {
        let (shape, cells) = (self.root.shape(), self.root.sets().len());
        let digits_of =
            |cell| shape.digits().iter().filter_map(|it| self.literal(cell, it)).collect();
        let mut groups: Vec<Vec<Literal>> = (0..cells).map(digits_of).collect();
        for house in &Geometry::of(shape).houses {
            let places = |digit| house.iter().filter_map(|&it| self.literal(it, digit)).collect();
            groups.extend(shape.digits().iter().map(places));
        }
        groups.retain(|members| !members.is_empty());
        Formula::new(self.first_variables[cells], groups)
    }

    /// That the cell holds the digit, if that is an open question.
    fn literal(&self, cell: usize, digit: Digit) -> Option<Literal> {
        let set = self.root.sets()[cell];
        let nth =
            set.iter().position(|candidate| candidate == digit).filter(|_| set.has_several())?;
        Some(Literal::of(self.first_variables[cell] + nth))
    }

    /// Rules out every solution that agrees with all of `choices`.
    pub(super) fn forbid(&self, choices: &[Choice], learning: &mut Learning) {
        let denial = |choice: &Choice| {
            let literal =
                self.literal(choice.cell, choice.digit).expect("a choice is open at the root");
            if choice.taken { !literal } else { literal }
        };
        learning.require(&choices.iter().map(denial).collect::<Vec<_>>());
    }

    /// Rules out the candidates that `narrowed` has lost.
    pub(super) fn confine(&self, narrowed: &Candidates, learning: &mut Learning) {
        for (cell, (&before, &after)) in self.root.sets().iter().zip(narrowed.sets()).enumerate() {
            let lost = (before - after).iter().filter_map(|digit| self.literal(cell, digit));
            lost.for_each(|literal| learning.require(&[!literal]));
        }
    }

    pub(super) fn solution(&self, learning: &Learning) -> Candidates {
        let mut solution = self.root.clone();
        for (cell, set) in solution.sets_mut().iter_mut().enumerate() {
            let is_true =
                |digit: &Digit| self.literal(cell, *digit).is_none_or(|it| learning.is_true(it));
            *set = set.iter().filter(is_true).collect();
        }
        solution
    }
}
