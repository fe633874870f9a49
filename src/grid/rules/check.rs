//! Checks digits against the rules, by the plain test in each rule's definition. The reference solver
//! uses this code.

use super::clue::Placed;
use super::definition::{Check, HouseFamily};
use super::layout::RuleLayout;
use super::rule::Rule;
use crate::grid::digit::Digit;
use crate::grid::place::Cell;
use crate::grid::values::Grid;

/// A rule that some digits break.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// The rule.
    pub rule: Rule,
    /// The cells of those digits, in reading order.
    pub cells: Vec<Cell>,
}

impl RuleLayout<'_> {
    /// Whether every rule allows `digit` in `cell`, given the other digits of `grid`.
    pub(crate) fn allows(self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let placed = Placed { grid, cell, digit };
        self.rules.iter().all(|rule| self.offending_cells(rule, &placed).is_none())
    }

    /// Each way in which the digits of `grid` break a rule.
    pub(crate) fn breaches(self, grid: &Grid) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for rule in self.rules {
            let check = |(cell, digit)| self.offending_cells(rule, &Placed { grid, cell, digit });
            let mut found: Vec<Vec<Cell>> = grid.filled().filter_map(check).collect();
            for cells in &mut found {
                cells.sort_unstable();
                cells.dedup();
            }
            found.sort_unstable();
            found.dedup();
            breaches.extend(found.into_iter().map(|cells| Breach { rule: rule.clone(), cells }));
        }
        breaches
    }

    /// The filled cells that together break the rule, if the cell that is being tried is one of them.
    fn offending_cells(&self, rule: &Rule, placed: &Placed) -> Option<Vec<Cell>> {
        let (clue, cell, digit) = (self.clue(rule), placed.cell, i16::from(placed.digit.get()));
        let is_listed = || rule.cells.contains(&cell);
        let with_first_other = |conflicts: &dyn Fn(Cell, i16) -> bool| {
            let mut others = placed.grid.filled().filter(|&(other, _)| other != cell);
            let (other, _) = others.find(|&(other, value)| conflicts(other, value.get().into()))?;
            Some(vec![cell, other])
        };
        match rule.kind.definition().check {
            Check::Geometry => with_first_other(&|other, value| {
                value == digit && self.makes_peers(rule, [cell, other])
            }),
            Check::EachCell(test) => (is_listed() && !test(clue, digit)).then(|| vec![cell]),
            Check::EachPair(test) => with_first_other(&|other, value| {
                !test(clue, [cell, other], [digit, value])
                    || !test(clue, [other, cell], [value, digit])
            }),
            Check::Together(test) => {
                let is_filled = |cell: &Cell| placed.value(*cell).is_some();
                let is_broken = is_listed() && !test(clue, placed);
                is_broken.then(|| rule.cells.iter().copied().filter(is_filled).collect())
            }
        }
    }

    /// Whether two cells share one of the rule's houses, or are one of its steps apart.
    fn makes_peers(&self, rule: &Rule, [a, b]: [Cell; 2]) -> bool {
        let definition = rule.kind.definition();
        let share_house = |HouseFamily { house_of, .. }: &HouseFamily| {
            house_of(self, a).is_some_and(|house| house_of(self, b) == Some(house))
        };
        definition.houses.iter().any(share_house)
            || definition.peer_steps.iter().any(|&step| self.shape.step(a, step) == Some(b))
    }
}
