//! A shape together with its rules.

use super::clue::{Clue, Surroundings};
use super::constraints::Constraints;
use super::definition::ExpectedNumbers;
use super::kind::RuleKind;
use super::rule::Rule;
use crate::grid::place::Cell;
use crate::grid::shape::Shape;

/// A shape together with its rules, which is all of a puzzle but its digits.
#[derive(Clone, Copy)]
pub(crate) struct RuleLayout<'a> {
    pub(crate) shape: Shape,
    pub(crate) rules: &'a [Rule],
    /// The numbers of the regions rule, if there is one.
    regions: Option<&'a [u16]>,
}

impl<'a> RuleLayout<'a> {
    pub(crate) fn new(shape: Shape, rules: &'a [Rule]) -> Self {
        let regions = rules.iter().find(|rule| rule.kind == RuleKind::REGIONS);
        Self { shape, rules, regions: regions.map(|rule| &rule.numbers[..]) }
    }

    /// One of the rules, as its definition sees it.
    #[inline]
    pub(super) fn clue(&'a self, rule: &'a Rule) -> Clue<'a> {
        let size = self.shape.size();
        let number = match (rule.numbers.first(), rule.kind.definition().numbers) {
            (Some(&number), _) => number as i16,
            (None, ExpectedNumbers::Optional(default)) => default(size) as i16,
            (None, _) => 0,
        };
        Clue { cells: &rule.cells, numbers: &rule.numbers, number, size, puzzle: self }
    }

    /// Translates the rules into constraints, apart from what the puzzle's geometry expresses.
    pub(crate) fn translate(&self, constraints: &mut dyn Constraints) {
        self.rules.iter().for_each(|rule| self.translate_rule(rule, constraints));
    }

    /// Translates one of the rules.
    #[inline]
    pub(crate) fn translate_rule(&self, rule: &Rule, constraints: &mut dyn Constraints) {
        (rule.kind.definition().constraints)(self.clue(rule), constraints);
    }

    /// The windows of a windoku of this shape, each as a group.
    pub(crate) fn windows(&self) -> Vec<Rule> {
        let window_of = RuleKind::WINDOKU.houses()[0].house_of;
        let cells_of = |number| {
            Vec::from_iter(self.shape.cells().filter(|&cell| window_of(self, cell) == Some(number)))
        };
        let windows = (0..).map(cells_of).take_while(|cells| !cells.is_empty());
        windows.map(|cells| Rule::new(RuleKind::GROUP, [], cells)).collect()
    }

    /// Whether a rule of this kind would put the cell in one more house.
    pub(crate) fn has_house_at(&self, kind: RuleKind, cell: Cell) -> bool {
        kind.houses().iter().any(|family| (family.house_of)(self, cell).is_some())
    }
}

impl Surroundings for RuleLayout<'_> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn region_of(&self, cell: Cell) -> Option<usize> {
        match self.regions {
            Some(regions) => usize::from(regions[self.shape.index(cell)]).checked_sub(1),
            None => self.shape.has_boxes().then(|| self.shape.box_of(cell)),
        }
    }

    fn joins(&self, names: &[&str], [a, b]: [Cell; 2]) -> bool {
        let has_both = |rule: &Rule| rule.cells.contains(&a) && rule.cells.contains(&b);
        self.rules.iter().any(|rule| has_both(rule) && names.contains(&rule.name()))
    }
}

/// The cells from `first` to the edge of the grid, moving by `step` rows and columns each time.
pub(crate) fn ray(shape: Shape, first: Cell, step: (isize, isize)) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(first), move |&cell| shape.step(cell, step))
}
