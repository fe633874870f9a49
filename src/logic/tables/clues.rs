//! What a puzzle's rules require of one grid, beyond its houses and peers.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::ids::CellId;
use super::sets::CellSet;
use super::subgrid::Subgrid;
use crate::grid::rules::Constraints;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, DigitSet, digit_sets};

pub(in crate::logic) type CellList = SmallVec<[CellId; 16]>;

/// The part of a rule that one step may use. That is usually all of it. But a rule that is about each
/// cell by itself, or about each with its neighbours, has a clue for each cell.
#[derive(Clone)]
pub(crate) struct Clue {
    /// The index of the rule among those of the puzzle.
    pub(crate) rule: usize,
    /// The cell that the clue is for, if its rule has one for each.
    pub(crate) centre: Option<CellId>,
    pub(crate) cells: CellSet,
    pub(in crate::logic) constraints: SmallVec<[Constraint; 1]>,
}

/// A cage with a sum. It is a clue too, which chains use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cage {
    /// The index of the rule among those of the puzzle.
    pub(crate) rule: usize,
    pub(crate) cells: CellSet,
    pub(crate) sum: i16,
}

/// One of the kinds of constraint that [`Constraints`] describes.
#[derive(Clone)]
pub(in crate::logic) enum Constraint {
    Restriction(CellSet, DigitSet),
    /// Two cells and, for each digit of the first, the digits that the second may have.
    Relation([CellId; 2], [DigitSet; 9]),
    /// The digits of the cells differ, and form one of the sets.
    OneOfSets(CellSet, Cow<'static, [u16]>),
    /// The digits of the cells, each multiplied by its factor, add up to the number.
    Equation(Vec<(CellId, i32)>, i32),
    Sandwich(CellSet, i16),
    Between(CellList),
    /// At least this many of the cells hold the one digit of the set.
    AtLeast(usize, DigitSet, CellSet),
}

/// Collects the clues and the cages of one grid. A constraint that reaches outside it is left out.
pub(super) struct ClueCollector {
    subgrid: Subgrid,
    rule: usize,
    /// The constraints of the current rule, each with its cells.
    pending: Vec<(CellSet, Constraint)>,
    pub(super) clues: Vec<Clue>,
    pub(super) cages: Vec<Cage>,
    /// The cells of the grid that any constraint involves, including those that are left out.
    pub(super) constrained: CellSet,
}

impl ClueCollector {
    pub(super) fn collect(subgrid: Subgrid, layout: RuleLayout) -> Self {
        let mut collector = Self {
            subgrid,
            rule: 0,
            pending: Vec::new(),
            clues: Vec::with_capacity(layout.rules.len()),
            cages: Vec::new(),
            constrained: CellSet::EMPTY,
        };
        for (index, rule) in layout.rules.iter().enumerate() {
            collector.rule = index;
            layout.translate_rule(rule, &mut collector);
            if !rule.kind.is_for_each_cell() {
                collector.add_clue(None);
            } else {
                let centres = if rule.cells.is_empty() {
                    CellSet::ALL
                } else {
                    subgrid.ids(rule.cells.iter().copied())
                };
                centres.iter().for_each(|centre| collector.add_clue(Some(centre)));
            }
            collector.pending.clear();
        }
        collector
    }

    /// Makes a clue of the pending constraints, or of those that involve `centre`.
    fn add_clue(&mut self, centre: Option<CellId>) {
        let (mut cells, mut constraints) = (CellSet::EMPTY, SmallVec::new());
        for (own_cells, constraint) in &self.pending {
            if centre.is_none_or(|centre| own_cells.contains(centre)) {
                cells |= *own_cells;
                constraints.push(constraint.clone());
            }
        }
        if !cells.is_empty() {
            self.clues.push(Clue { rule: self.rule, centre, cells, constraints });
        }
    }

    /// Adds the constraint that `make` returns for the cells, if they all lie in the grid.
    fn add(&mut self, cells: &[Cell], make: impl FnOnce(CellSet, CellList) -> Constraint) {
        let list: CellList = cells.iter().filter_map(|&cell| self.subgrid.id(cell)).collect();
        let set = CellSet::from_iter(list.iter().copied());
        self.constrained |= set;
        if list.len() == cells.len() {
            self.pending.push((set, make(set, list)));
        }
    }

    fn add_equation(&mut self, terms: &[(&[Cell], i16)], total: i16) {
        let cells = Vec::from_iter(terms.iter().flat_map(|(cells, _)| cells.iter().copied()));
        let factors = terms.iter().flat_map(|&(cells, factor)| cells.iter().map(move |_| factor));
        self.add(&cells, |set, list| {
            // A cell may be listed several times.
            let factor_of = |cell: CellId| {
                let own = list.iter().zip(factors.clone()).filter(|&(&other, _)| other == cell);
                own.map(|(_, factor)| i32::from(factor)).sum()
            };
            let terms = set.iter().map(|cell| (cell, factor_of(cell)));
            Constraint::Equation(terms.collect(), total.into())
        });
    }

    fn size(&self) -> usize {
        self.subgrid.own_shape().size()
    }

    fn matching(&self, test: impl Fn(i16) -> bool) -> DigitSet {
        DigitSet::from_bits(digit_sets::matching(self.size(), test).into())
    }
}

impl Constraints for ClueCollector {
    fn restrict(&mut self, cells: &[Cell], test: &dyn Fn(i16) -> bool) {
        let digits = self.matching(test);
        cells
            .chunks(1)
            .for_each(|cell| self.add(cell, |set, _| Constraint::Restriction(set, digits)));
    }

    fn relate(
        &mut self,
        pairs: &mut dyn Iterator<Item = [Cell; 2]>,
        test: &dyn Fn(i16, i16) -> bool,
    ) {
        let partners =
            std::array::from_fn(|index| self.matching(|second| test(index as i16 + 1, second)));
        for pair in pairs {
            self.add(&pair, |_, list| Constraint::Relation([list[0], list[1]], partners));
        }
    }

    /// Cells that must differ are already peers in the tables, so they need no constraint.
    fn differ(&mut self, cells: &[Cell]) {
        self.constrained |= self.subgrid.ids(cells.iter().copied());
    }

    fn cage(&mut self, cells: &[Cell], sum: i16) {
        let sets = digit_sets::with_sum(self.size(), cells.len(), sum);
        self.add(cells, |set, _| Constraint::OneOfSets(set, sets.into()));
        if let Some(&(cells, _)) = self.pending.last() {
            self.cages.push(Cage { rule: self.rule, cells, sum });
        }
    }

    fn one_of_sets(&mut self, cells: &[Cell], sets: Vec<u16>) {
        self.add(cells, |set, _| Constraint::OneOfSets(set, sets.into()));
    }

    fn sum(&mut self, cells: &[Cell], sum: i16) {
        self.add_equation(&[(cells, 1)], sum);
    }

    fn balance(&mut self, terms: &[(&[Cell], i16)]) {
        self.add_equation(terms, 0);
    }

    fn sandwich(&mut self, line: &[Cell], sum: i16) {
        self.add(line, |set, _| Constraint::Sandwich(set, sum));
    }

    fn between(&mut self, line: &[Cell]) {
        self.add(line, |_, list| Constraint::Between(list));
    }

    fn at_least(&mut self, count: usize, digit: i16, cells: &[Cell]) {
        let digit = self.matching(|value| value == digit);
        self.add(cells, |set, _| Constraint::AtLeast(count, digit, set));
    }
}
