//! Rules to mechanisms.

use std::collections::BTreeMap;

use super::cells::{CellSet, Cells, Position};
use super::digit_sets;
use super::model::{Model, Quota, Sandwich};
use crate::grid::rules::layout::RuleLayout;
use crate::grid::rules::{LARGEST_VARIANT, RuleKind};
use crate::grid::{Candidates, Cell, Rule};

const KNIGHT: &[(isize, isize)] =
    &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
/// The king's other moves stay in a row or a column, where digits differ anyway.
const KING: &[(isize, isize)] = &[(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// A filling with more sets of digits than this, which only a large grid has, is left to its sum.
const MOST_FILLINGS: usize = 8;

pub(super) fn model(candidates: &Candidates) -> Model {
    let (shape, rules) = (candidates.shape(), candidates.rules());
    let start = candidates.sets().iter().map(|set| set.bits() as u16).collect();
    let mut translator =
        Translator { model: Model::new(shape, start), layout: RuleLayout::new(shape, rules) };
    translator.add_houses();
    // What is known to differ makes the other mechanisms stronger, so it comes first.
    rules.iter().for_each(|rule| translator.add_differences(rule));
    rules.iter().for_each(|rule| translator.add(rule));
    translator.model
}

struct Translator<'a> {
    model: Model,
    layout: RuleLayout<'a>,
}

impl Translator<'_> {
    fn position(&self, cell: Cell) -> Position {
        self.layout.shape.index(cell) as Position
    }

    fn positions<T: FromIterator<Position>>(&self, cells: &[Cell]) -> T {
        cells.iter().map(|&cell| self.position(cell)).collect()
    }

    fn add_houses(&mut self) {
        let (layout, shape) = (self.layout, self.layout.shape);
        for house in shape.houses() {
            self.model.add_group(shape.cells_of(house).map(|it| self.position(it)).collect());
        }
        let mut kinds: Vec<RuleKind> =
            layout.rules.iter().flat_map(|rule| rule.kind.houses()).copied().collect();
        kinds.sort_by_key(|&kind| kind != RuleKind::Regions);
        for kind in kinds {
            let mut houses = [Cells::default(); LARGEST_VARIANT];
            for cell in shape.cells() {
                layout.house_of(kind, cell).inspect(|&it| houses[it].push(self.position(cell)));
            }
            houses.into_iter().filter(|it| !it.is_empty()).for_each(|it| self.model.add_group(it));
        }
    }

    fn add_differences(&mut self, rule: &Rule) {
        match rule.kind {
            RuleKind::AntiKnight => self.add_rivals(KNIGHT),
            RuleKind::AntiKing => self.add_rivals(KING),
            RuleKind::Group => self.model.add_group(self.positions(&rule.cells)),
            RuleKind::Cage | RuleKind::Renban | RuleKind::Thermo => {
                self.model.note_distinct(&self.positions::<Cells>(&rule.cells));
            }
            _ => {}
        }
    }

    fn add_rivals(&mut self, steps: &[(isize, isize)]) {
        let shape = self.layout.shape;
        for cell in shape.cells() {
            let own = self.position(cell);
            let houses = |cell: Position| self.model.houses_of[usize::from(cell)];
            let reached = steps.iter().filter_map(|&step| shape.step(cell, step));
            let others = reached.map(|it| self.position(it));
            let rivals: Cells = others.filter(|&other| houses(other) & houses(own) == 0).collect();
            rivals.iter().for_each(|&rival| self.model.sees[usize::from(own)].insert(rival));
            self.model.rivals.push((own, rivals));
        }
    }

    fn add(&mut self, rule: &Rule) {
        let (size, cells) = (self.model.size(), &rule.cells[..]);
        let number = rule.number(size) as i16;
        let steps = || cells.windows(2).map(|pair| [pair[0], pair[1]]);
        let paired = |others: Vec<Cell>| cells.iter().zip(others).map(|(&a, b)| [a, b]);
        let is_ratio = |a: i16, b: i16| a == number * b || b == number * a;
        let (dots, letters) = (&[RuleKind::White, RuleKind::Black], &[RuleKind::X, RuleKind::V]);
        match rule.kind {
            RuleKind::NonConsecutive => self.relate(self.edges(&[]), |a, b| (a - b).abs() != 1),
            RuleKind::AllWhite => self.relate(self.edges(dots), |a, b| (a - b).abs() != 1),
            RuleKind::AllBlack => self.relate(self.edges(dots), |a, b| !is_ratio(a, b)),
            RuleKind::AllXv => self.relate(self.edges(letters), |a, b| a + b != 5 && a + b != 10),
            RuleKind::Cage => {
                self.model.add_sum_cage(self.positions(cells), number);
                self.model.note_sum(self.positions(cells), number);
            }
            RuleKind::Sum | RuleKind::LittleKiller | RuleKind::X | RuleKind::V => {
                self.add_sum(cells, number)
            }
            RuleKind::Sandwich => self.add_sandwich(cells, number),
            RuleKind::Arrow => {
                let (bulb, shaft) = rule.bulb_and_shaft();
                let places = bulb.rchunks(1).zip([-1, -10, -100]);
                self.add_equation(places.chain([(shaft, 1)]), 0);
            }
            RuleKind::RegionSum => {
                let stretches: Vec<&[Cell]> = self.layout.segments(cells).collect();
                let shortest = stretches.iter().copied().min_by_key(|it| it.len()).unwrap_or(cells);
                for &other in stretches.iter().filter(|&&other| other != shortest) {
                    self.add_equation([(shortest, -1), (other, 1)], 0);
                }
            }
            // Going there and back, one sweep settles a whole thermometer.
            RuleKind::Thermo => self.relate(steps().chain(steps().rev().skip(1)), |a, b| a < b),
            RuleKind::GreaterThan => self.relate(steps(), |a, b| a > b),
            RuleKind::Whisper => self.relate(steps(), |a, b| (a - b).abs() >= number),
            RuleKind::White => self.relate(steps(), |a, b| (a - b).abs() == number),
            RuleKind::Black => self.relate(steps(), is_ratio),
            RuleKind::Palindrome => {
                let mirrored = cells.iter().rev().take(cells.len() / 2).copied().collect();
                self.relate(paired(mirrored), |a, b| a == b)
            }
            RuleKind::Clone => self.relate(paired(cells[cells.len() / 2..].into()), |a, b| a == b),
            RuleKind::Minimum => self.relate(self.borders(rule), |a, b| a < b),
            RuleKind::Maximum => self.relate(self.borders(rule), |a, b| a > b),
            RuleKind::Renban => {
                let lowest = digit_sets::matching(cells.len(), |_| true);
                let runs = (0..=size - cells.len()).map(|shift| lowest << shift);
                self.model.add_cage(self.positions(cells), runs.collect())
            }
            RuleKind::Between => self.model.betweens.push(self.positions(cells)),
            RuleKind::Quadruple => self.add_quadruple(rule),
            RuleKind::Odd => self.limit(cells, |digit| digit % 2 == 1),
            RuleKind::Even => self.limit(cells, |digit| digit % 2 == 0),
            RuleKind::Digits => self.limit(cells, |digit| rule.numbers.contains(&(digit as u16))),
            RuleKind::NoBoxes | RuleKind::Regions | RuleKind::Windoku | RuleKind::Disjoint => {}
            RuleKind::Diagonal | RuleKind::DiagonalDown | RuleKind::DiagonalUp => {}
            RuleKind::AntiKnight | RuleKind::AntiKing | RuleKind::Group => {}
        }
    }

    fn limit(&mut self, cells: &[Cell], test: impl Fn(i16) -> bool) {
        let digits = digit_sets::matching(self.model.size(), test);
        cells.iter().for_each(|&cell| self.model.limit(self.position(cell), digits));
    }

    fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        test: impl Fn(i16, i16) -> bool,
    ) {
        let relation = self.model.relation(test);
        for pair in pairs {
            self.model.add_pair(pair.map(|cell| self.position(cell)), relation);
        }
    }

    /// Every two neighbours that have none of these marks between them.
    fn edges(&self, marks: &[RuleKind]) -> Vec<[Cell; 2]> {
        let layout = self.layout;
        let all =
            layout.shape.cells().flat_map(|a| layout.shape.neighbours(a).map(move |b| [a, b]));
        all.filter(|&[a, b]| a < b && !layout.joins(marks, a, b)).collect()
    }

    /// Each cell of a rule, with each neighbour that no rule of that kind has.
    fn borders(&self, rule: &Rule) -> Vec<[Cell; 2]> {
        let layout = self.layout;
        let all = rule.cells.iter().flat_map(|&a| layout.shape.neighbours(a).map(move |b| [a, b]));
        all.filter(|&[_, b]| !layout.joins(&[rule.kind], b, b)).collect()
    }

    fn add_sum(&mut self, cells: &[Cell], sum: i16) {
        let set: CellSet = self.positions(cells);
        let has_repeats = set.len() < cells.len();
        if !has_repeats && cells.len() <= self.model.size() && self.model.are_distinct(set) {
            self.model.add_sum_cage(self.positions(cells), sum);
        } else {
            self.add_equation([(cells, 1)], sum);
        }
        if !has_repeats {
            self.model.note_sum(set, sum);
        }
    }

    /// A cell that a line crosses twice counts twice.
    fn add_equation<'c>(&mut self, sums: impl IntoIterator<Item = (&'c [Cell], i16)>, total: i16) {
        let mut factors: BTreeMap<Cell, i16> = BTreeMap::new();
        for (cells, factor) in sums {
            cells.iter().for_each(|&cell| *factors.entry(cell).or_default() += factor);
        }
        factors.retain(|_, factor| *factor != 0);
        if let [(&a, &p), (&b, &q)] = factors.iter().collect::<Vec<_>>()[..] {
            return self.relate([[a, b]], |a, b| p * a + q * b == total);
        }
        let mut sets: BTreeMap<i16, CellSet> = BTreeMap::new();
        for (cell, factor) in factors {
            sets.entry(factor).or_default().insert(self.position(cell));
        }
        self.model.add_equation(sets.into_iter().map(|(factor, set)| (set, factor)), total);
    }

    fn add_sandwich(&mut self, line: &[Cell], sum: i16) {
        let (size, mut fillings) = (self.model.size(), Vec::new());
        let bread = digit_sets::matching(size, |digit| digit == 1 || digit == size as i16);
        for count in 0..=size - 2 {
            let sets =
                digit_sets::with_sum(size, count, sum).iter().filter(|&set| set & bread == 0);
            match sets.clone().count() {
                ..=MOST_FILLINGS => fillings.extend(sets.map(|&set| (count, set))),
                _ => fillings.push((count, sets.fold(0, |any, set| any | set))),
            }
        }
        self.model.sandwiches.push(Sandwich { line: self.positions(line), sum, fillings });
    }

    fn add_quadruple(&mut self, rule @ Rule { cells, numbers, .. }: &Rule) {
        for digit in 1..=self.model.size() as u16 {
            let count = numbers.iter().filter(|&&listed| listed == digit).count() as u16;
            let quota = || Quota { cells: self.positions(cells), digit: 1 << (digit - 1), count };
            self.model.quotas.extend((count > 0).then(quota));
        }
        if numbers.len() == cells.len() {
            self.limit(cells, |digit| rule.numbers.contains(&(digit as u16)));
        }
    }
}
