//! The definition of what each rule forbids, written as plainly as possible. The reference solver
//! uses this code. The fast engine shares none of it, and is tested against it.
//!
//! A grid may have blanks. A rule counts as broken only when the digits already placed make that
//! certain.

use std::ops::RangeInclusive;

use super::kind::RuleKind;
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
        let check = PlacementCheck { layout: self, grid, cell, digit };
        self.rules.iter().all(|rule| check.offending_cells(rule).is_none())
    }

    /// Each way in which the digits of `grid` break a rule.
    pub(crate) fn breaches(self, grid: &Grid) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for rule in self.rules {
            let check = |(cell, digit)| {
                PlacementCheck { layout: self, grid, cell, digit }.offending_cells(rule)
            };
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
}

/// A check of one digit in one cell against the other digits of the grid.
struct PlacementCheck<'a> {
    layout: RuleLayout<'a>,
    grid: &'a Grid,
    cell: Cell,
    digit: Digit,
}

impl PlacementCheck<'_> {
    /// The filled cells that together break the rule, if the cell being checked is one of them.
    fn offending_cells(&self, rule: &Rule) -> Option<Vec<Cell>> {
        let is_filled = |cell: &Cell| self.value(*cell).is_some();
        if rule.cells.is_empty() || matches!(rule.kind, RuleKind::Minimum | RuleKind::Maximum) {
            let mut others =
                self.layout.shape.cells().filter(|other| *other != self.cell).filter(is_filled);
            others.find(|&other| self.conflicts(rule, other)).map(|other| vec![self.cell, other])
        } else if matches!(rule.kind, RuleKind::Odd | RuleKind::Even | RuleKind::Digits) {
            (rule.cells.contains(&self.cell) && !self.is_allowed(rule)).then(|| vec![self.cell])
        } else {
            let is_broken = rule.cells.contains(&self.cell) && !self.may_be_satisfied(rule);
            is_broken.then(|| rule.cells.iter().copied().filter(is_filled).collect())
        }
    }

    /// The value of a cell, as if the digit being checked had been placed.
    fn value(&self, cell: Cell) -> Option<u16> {
        let digit = if cell == self.cell { Some(self.digit) } else { self.grid.get(cell) };
        digit.map(|digit| digit.get().into())
    }

    fn size(&self) -> u16 {
        self.layout.shape.size() as u16
    }

    /// Whether the digit satisfies an `Odd`, `Even` or `Digits` rule.
    fn is_allowed(&self, rule: &Rule) -> bool {
        match rule.kind {
            RuleKind::Odd => self.digit.get() % 2 == 1,
            RuleKind::Even => self.digit.get().is_multiple_of(2),
            _ => rule.numbers.contains(&self.digit.get().into()),
        }
    }

    /// Whether the digit being checked and the digit in `other` together break a rule for the whole
    /// grid, or a minimum or maximum.
    fn conflicts(&self, rule: &Rule, other: Cell) -> bool {
        let (layout, cell) = (self.layout, self.cell);
        let (a, b) = (self.digit.get().into(), self.value(other).unwrap_or(0));
        let (down, across) =
            (cell.row().abs_diff(other.row()), cell.column().abs_diff(other.column()));
        let are_adjacent = down + across == 1;
        let is_unmarked = |marks: &[RuleKind]| are_adjacent && !layout.joins(marks, cell, other);
        // Whether `one` is a minimum or maximum of this rule, and `neighbour` is not listed by any
        // rule of the same kind.
        let is_extreme = |one, neighbour| {
            rule.cells.contains(&one) && !layout.joins(&[rule.kind], neighbour, neighbour)
        };
        let share_house = |&kind: &RuleKind| {
            layout
                .house_of(kind, cell)
                .is_some_and(|house| layout.house_of(kind, other) == Some(house))
        };
        match rule.kind {
            RuleKind::AntiKnight => a == b && down * across == 2,
            RuleKind::AntiKing => a == b && (down, across) == (1, 1),
            RuleKind::NonConsecutive => are_adjacent && b.abs_diff(a) == 1,
            RuleKind::AllWhite => {
                b.abs_diff(a) == 1 && is_unmarked(&[RuleKind::White, RuleKind::Black])
            }
            RuleKind::AllBlack => {
                in_ratio(a, b, self.number(rule))
                    && is_unmarked(&[RuleKind::White, RuleKind::Black])
            }
            RuleKind::AllXv => {
                (a + b == 5 || a + b == 10) && is_unmarked(&[RuleKind::X, RuleKind::V])
            }
            RuleKind::Minimum => {
                are_adjacent
                    && (is_extreme(cell, other) && a >= b || is_extreme(other, cell) && b >= a)
            }
            RuleKind::Maximum => {
                are_adjacent
                    && (is_extreme(cell, other) && a <= b || is_extreme(other, cell) && b <= a)
            }
            kind => a == b && kind.houses().iter().any(share_house),
        }
    }

    /// Whether a rule that lists its cells is not yet broken by the digits in them.
    fn may_be_satisfied(&self, rule: &Rule) -> bool {
        let cells = &rule.cells[..];
        let number = self.number(rule);
        let adjacent_pairs = || cells.iter().zip(&cells[1..]);
        match rule.kind {
            RuleKind::Cage => self.all_differ(cells) && self.may_add_up(cells, number),
            RuleKind::Group => self.all_differ(cells),
            RuleKind::Sum | RuleKind::LittleKiller | RuleKind::X | RuleKind::V => {
                self.may_add_up(cells, number)
            }
            RuleKind::Sandwich => self.sandwich_may_be_satisfied(cells, number),
            RuleKind::Arrow => {
                let (bulb, shaft) = rule.bulb_and_shaft();
                let total =
                    bulb.iter().try_fold(0, |total, &cell| Some(10 * total + self.value(cell)?));
                total.is_none_or(|total| self.may_add_up(shaft, total))
            }
            RuleKind::RegionSum => {
                let sums: Vec<_> =
                    self.layout.segments(cells).map(|segment| self.sum_range(segment)).collect();
                // Some sum must be within reach of every segment.
                sums.iter().map(|range| range.start()).max()
                    <= sums.iter().map(|range| range.end()).min()
            }
            RuleKind::Thermo => self.values(cells).is_sorted_by(|a, b| a < b),
            RuleKind::GreaterThan => self.values(cells).is_sorted_by(|a, b| a > b),
            RuleKind::Whisper => self.all_pairs(adjacent_pairs(), |a, b| a.abs_diff(b) >= number),
            RuleKind::White => self.all_pairs(adjacent_pairs(), |a, b| a.abs_diff(b) == number),
            RuleKind::Black => self.all_pairs(adjacent_pairs(), |a, b| in_ratio(a, b, number)),
            RuleKind::Palindrome => {
                self.all_pairs(cells.iter().zip(cells.iter().rev()), |a, b| a == b)
            }
            RuleKind::Clone => {
                self.all_pairs(cells.iter().zip(&cells[cells.len() / 2..]), |a, b| a == b)
            }
            RuleKind::Renban => {
                let is_near = |a: u16| self.values(cells).all(|b| a < b + cells.len() as u16);
                self.all_differ(cells) && self.values(cells).all(is_near)
            }
            RuleKind::Between => match (self.value(cells[0]), self.value(cells[cells.len() - 1])) {
                (Some(a), Some(b)) => self
                    .values(&cells[1..cells.len() - 1])
                    .all(|value| a.min(b) < value && value < a.max(b)),
                _ => true,
            },
            RuleKind::Quadruple => {
                let mut missing = rule.numbers.clone();
                for value in self.values(cells) {
                    if let Some(index) = missing.iter().position(|&digit| digit == value) {
                        missing.remove(index);
                    }
                }
                missing.len() <= cells.len() - self.values(cells).count()
            }
            _ => true,
        }
    }

    fn number(&self, rule: &Rule) -> u16 {
        rule.number(self.layout.shape.size())
    }

    /// The digits of those cells that have one.
    fn values(&self, cells: &[Cell]) -> impl Iterator<Item = u16> {
        cells.iter().filter_map(|&cell| self.value(cell))
    }

    fn all_differ(&self, cells: &[Cell]) -> bool {
        self.values(cells)
            .all(|value| self.values(cells).filter(|&other| other == value).count() == 1)
    }

    /// Whether `predicate` is true for each pair in which both cells are filled.
    fn all_pairs<'a>(
        &self,
        mut pairs: impl Iterator<Item = (&'a Cell, &'a Cell)>,
        predicate: impl Fn(u16, u16) -> bool,
    ) -> bool {
        pairs.all(|(&a, &b)| self.value(a).zip(self.value(b)).is_none_or(|(a, b)| predicate(a, b)))
    }

    /// The range of sums that the cells can have: from the smallest digit in every blank to the
    /// largest digit in every blank.
    fn sum_range(&self, cells: &[Cell]) -> RangeInclusive<u16> {
        let sum = |blank| cells.iter().map(|&cell| self.value(cell).unwrap_or(blank)).sum();
        sum(1)..=sum(self.size())
    }

    fn may_add_up(&self, cells: &[Cell], total: u16) -> bool {
        self.sum_range(cells).contains(&total)
    }

    fn sandwich_may_be_satisfied(&self, line: &[Cell], total: u16) -> bool {
        let position_of = |digit| line.iter().position(|&cell| self.value(cell) == Some(digit));
        match (position_of(1), position_of(self.size())) {
            (Some(a), Some(b)) => self.may_add_up(&line[a.min(b) + 1..a.max(b)], total),
            _ => true,
        }
    }
}

fn in_ratio(a: u16, b: u16, ratio: u16) -> bool {
    a == ratio * b || b == ratio * a
}
