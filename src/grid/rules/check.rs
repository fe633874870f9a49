//! What each rule forbids, in the plainest terms. This is the definition: the reference solver asks
//! here, and the fast engine, which shares none of it, is tested against it.
//!
//! A grid may have blanks. A rule is broken once the digits that are there leave no doubt of it.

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
    /// Whether every rule lets `digit` stand in `cell`, among the other digits of `grid`.
    pub(crate) fn allows(self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let check = Check { layout: self, grid, cell, digit };
        self.rules.iter().all(|rule| check.culprits(rule).is_none())
    }

    /// Each way in which the digits of `grid` break a rule.
    pub(crate) fn breaches(self, grid: &Grid) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for rule in self.rules {
            let check = |(cell, digit)| Check { layout: self, grid, cell, digit }.culprits(rule);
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

/// One digit in one cell, on trial against the other digits of the grid.
struct Check<'a> {
    layout: RuleLayout<'a>,
    grid: &'a Grid,
    cell: Cell,
    digit: Digit,
}

impl Check<'_> {
    /// The filled cells that break a rule together, if the cell on trial is one of them.
    fn culprits(&self, rule: &Rule) -> Option<Vec<Cell>> {
        let filled = |cell: &Cell| self.value(*cell).is_some();
        if rule.cells.is_empty() || matches!(rule.kind, RuleKind::Minimum | RuleKind::Maximum) {
            let mut others = self.layout.shape.cells().filter(|it| *it != self.cell).filter(filled);
            others.find(|&other| self.conflicts(rule, other)).map(|other| vec![self.cell, other])
        } else if matches!(rule.kind, RuleKind::Odd | RuleKind::Even | RuleKind::Digits) {
            (rule.cells.contains(&self.cell) && !self.is_allowed(rule)).then(|| vec![self.cell])
        } else {
            let is_broken = rule.cells.contains(&self.cell) && !self.may_hold(rule);
            is_broken.then(|| rule.cells.iter().copied().filter(filled).collect())
        }
    }

    fn value(&self, cell: Cell) -> Option<u16> {
        let digit = if cell == self.cell { Some(self.digit) } else { self.grid.get(cell) };
        digit.map(|digit| digit.get().into())
    }

    fn size(&self) -> u16 {
        self.layout.shape.size() as u16
    }

    fn is_allowed(&self, rule: &Rule) -> bool {
        match rule.kind {
            RuleKind::Odd => self.digit.get() % 2 == 1,
            RuleKind::Even => self.digit.get().is_multiple_of(2),
            _ => rule.numbers.contains(&self.digit.get().into()),
        }
    }

    /// Whether the digit on trial and that of `other` break a rule that lists no pairs, but holds
    /// for all cells that lie as these two do.
    fn conflicts(&self, rule: &Rule, other: Cell) -> bool {
        let (layout, cell) = (self.layout, self.cell);
        let (a, b) = (self.digit.get().into(), self.value(other).unwrap_or(0));
        let (down, across) =
            (cell.row().abs_diff(other.row()), cell.column().abs_diff(other.column()));
        let touch = down + across == 1;
        let is_unmarked = |marks: &[RuleKind]| touch && !layout.joins(marks, cell, other);
        // `one` is a minimum or maximum of this rule, and `from` is not one of any such rule.
        let stands_out =
            |one, from| rule.cells.contains(&one) && !layout.joins(&[rule.kind], from, from);
        let share = |&kind: &RuleKind| {
            layout.house_of(kind, cell).is_some_and(|it| layout.house_of(kind, other) == Some(it))
        };
        match rule.kind {
            RuleKind::AntiKnight => a == b && down * across == 2,
            RuleKind::AntiKing => a == b && (down, across) == (1, 1),
            RuleKind::NonConsecutive => touch && b.abs_diff(a) == 1,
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
                touch && (stands_out(cell, other) && a >= b || stands_out(other, cell) && b >= a)
            }
            RuleKind::Maximum => {
                touch && (stands_out(cell, other) && a <= b || stands_out(other, cell) && b <= a)
            }
            kind => a == b && kind.houses().iter().any(share),
        }
    }

    /// Whether a rule on the cells that it lists is unbroken so far.
    fn may_hold(&self, rule: &Rule) -> bool {
        let (cells, number) = (&rule.cells[..], self.number(rule));
        let steps = || cells.iter().zip(&cells[1..]);
        match rule.kind {
            RuleKind::Cage => self.differ(cells) && self.may_add_up(cells, number),
            RuleKind::Group => self.differ(cells),
            RuleKind::Sum | RuleKind::LittleKiller | RuleKind::X | RuleKind::V => {
                self.may_add_up(cells, number)
            }
            RuleKind::Sandwich => self.sandwich_may_hold(cells, number),
            RuleKind::Arrow => {
                let (bulb, shaft) = rule.bulb_and_shaft();
                let total =
                    bulb.iter().try_fold(0, |total, &it| Some(10 * total + self.value(it)?));
                total.is_none_or(|total| self.may_add_up(shaft, total))
            }
            RuleKind::RegionSum => {
                let sums: Vec<_> = self.layout.segments(cells).map(|it| self.sums(it)).collect();
                // Some sum must be within reach of every segment.
                sums.iter().map(|it| it.start()).max() <= sums.iter().map(|it| it.end()).min()
            }
            RuleKind::Thermo => self.values(cells).is_sorted_by(|a, b| a < b),
            RuleKind::GreaterThan => self.values(cells).is_sorted_by(|a, b| a > b),
            RuleKind::Whisper => self.all_pairs(steps(), |a, b| a.abs_diff(b) >= number),
            RuleKind::White => self.all_pairs(steps(), |a, b| a.abs_diff(b) == number),
            RuleKind::Black => self.all_pairs(steps(), |a, b| in_ratio(a, b, number)),
            RuleKind::Palindrome => {
                self.all_pairs(cells.iter().zip(cells.iter().rev()), |a, b| a == b)
            }
            RuleKind::Clone => {
                self.all_pairs(cells.iter().zip(&cells[cells.len() / 2..]), |a, b| a == b)
            }
            RuleKind::Renban => {
                let is_near = |a: u16| self.values(cells).all(|b| a < b + cells.len() as u16);
                self.differ(cells) && self.values(cells).all(is_near)
            }
            RuleKind::Between => match (self.value(cells[0]), self.value(cells[cells.len() - 1])) {
                (Some(a), Some(b)) => {
                    self.values(&cells[1..cells.len() - 1]).all(|it| a.min(b) < it && it < a.max(b))
                }
                _ => true,
            },
            RuleKind::Quadruple => {
                let mut missing = rule.numbers.clone();
                for value in self.values(cells) {
                    missing.iter().position(|&it| it == value).map(|nth| missing.remove(nth));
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

    fn differ(&self, cells: &[Cell]) -> bool {
        self.values(cells).all(|value| self.values(cells).filter(|&it| it == value).count() == 1)
    }

    fn all_pairs<'a>(
        &self,
        mut pairs: impl Iterator<Item = (&'a Cell, &'a Cell)>,
        agree: impl Fn(u16, u16) -> bool,
    ) -> bool {
        pairs.all(|(&a, &b)| self.value(a).zip(self.value(b)).is_none_or(|(a, b)| agree(a, b)))
    }

    /// From the sum with the smallest digit in every blank to that with the largest.
    fn sums(&self, cells: &[Cell]) -> RangeInclusive<u16> {
        let sum = |blank| cells.iter().map(|&cell| self.value(cell).unwrap_or(blank)).sum();
        sum(1)..=sum(self.size())
    }

    fn may_add_up(&self, cells: &[Cell], total: u16) -> bool {
        self.sums(cells).contains(&total)
    }

    fn sandwich_may_hold(&self, line: &[Cell], total: u16) -> bool {
        let place = |digit| line.iter().position(|&cell| self.value(cell) == Some(digit));
        match (place(1), place(self.size())) {
            (Some(a), Some(b)) => self.may_add_up(&line[a.min(b) + 1..a.max(b)], total),
            _ => true,
        }
    }
}

fn in_ratio(a: u16, b: u16, ratio: u16) -> bool {
    a == ratio * b || b == ratio * a
}
