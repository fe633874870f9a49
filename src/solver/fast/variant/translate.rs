//! Translates the rules of a puzzle into the constraints of a `Model`.

use std::collections::BTreeMap;

use super::cells::{CellList, CellSet, Position};
use super::digit_sets;
use super::model::{Model, Pair, Quota, Sandwich};
use super::relation::relation;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::rules::{MAX_VARIANT_SIZE, RuleKind};
use crate::grid::{Candidates, Cell, Rule};

const KNIGHT_MOVES: &[(isize, isize)] =
    &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
/// The king's other moves stay in a row or a column, where digits differ anyway.
const KING_MOVES: &[(isize, isize)] = &[(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// If a sandwich's filling of one length has more sets of digits than this, which happens only on a
/// large grid, the sets are merged into one and the bounds on the sum do the rest.
const MAX_FILLING_SETS: usize = 8;

/// Builds the model of a puzzle, without any implied constraints.
pub(super) fn model(candidates: &Candidates) -> Model {
    let (shape, rules) = (candidates.shape(), candidates.rules());
    let start = candidates.sets().iter().map(|set| set.bits() as u16).collect();
    let mut translator =
        Translator { model: Model::new(shape, start), layout: RuleLayout::new(shape, rules) };
    translator.model.cages.reserve(2 * rules.len());
    translator.model.known_sums.reserve(rules.len());
    translator.add_houses();
    // Knowing which cells differ makes the other constraints stronger, so that is added first.
    for rule in rules {
        translator.add_distinct_cells(rule);
    }
    for rule in rules {
        translator.add_rule(rule);
    }
    translator.model
}

/// A model that is being built, with the layout of the rules that it is built from.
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

    /// Adds the houses that the rules give.
    fn add_houses(&mut self) {
        let (layout, shape) = (self.layout, self.layout.shape);
        let mut kinds: Vec<RuleKind> =
            layout.rules.iter().flat_map(|rule| rule.kind.houses()).copied().collect();
        kinds.sort_by_key(|&kind| kind != RuleKind::Regions);
        for kind in kinds {
            let mut houses = [CellList::default(); MAX_VARIANT_SIZE];
            for cell in shape.cells() {
                if let Some(house) = layout.house_of(kind, cell) {
                    houses[house].push(self.position(cell));
                }
            }
            for house in houses.into_iter().filter(|house| !house.is_empty()) {
                self.model.add_group(house);
            }
        }
    }

    /// Records the cells whose digits must differ because of a rule.
    fn add_distinct_cells(&mut self, rule: &Rule) {
        match rule.kind {
            RuleKind::AntiKnight => self.add_extra_peers(KNIGHT_MOVES),
            RuleKind::AntiKing => self.add_extra_peers(KING_MOVES),
            RuleKind::Group => self.model.add_group(self.positions(&rule.cells)),
            RuleKind::Cage | RuleKind::Renban | RuleKind::Thermo => {
                self.model.note_distinct(&self.positions::<CellList>(&rule.cells));
            }
            _ => {}
        }
    }

    /// Makes each cell differ from those that are one of `moves` away and share no house with it.
    fn add_extra_peers(&mut self, moves: &[(isize, isize)]) {
        let shape = self.layout.shape;
        for cell in shape.cells() {
            let own = self.position(cell);
            let houses = |cell: Position| self.model.houses_of[usize::from(cell)];
            let reached = moves.iter().filter_map(|&step| shape.step(cell, step));
            let others = reached.map(|cell| self.position(cell));
            let extra_peers: CellList =
                others.filter(|&other| houses(other) & houses(own) == 0).collect();
            for &peer in extra_peers.iter() {
                self.model.peers[usize::from(own)].insert(peer);
            }
            self.model.extra_peers.push((own, extra_peers));
        }
    }

    /// Adds the constraints of a rule that `add_houses` and `add_distinct_cells` have not added.
    fn add_rule(&mut self, rule: &Rule) {
        let size = self.model.size();
        let cells = &rule.cells[..];
        let number = rule.number(size) as i16;
        let adjacent_pairs = || cells.windows(2).map(|pair| [pair[0], pair[1]]);
        let paired = |others: Vec<Cell>| cells.iter().zip(others).map(|(&a, b)| [a, b]);
        let is_ratio = |a: i16, b: i16| a == number * b || b == number * a;
        let dots = &[RuleKind::White, RuleKind::Black];
        let letters = &[RuleKind::X, RuleKind::V];
        match rule.kind {
            RuleKind::NonConsecutive => {
                self.relate(self.unmarked_edges(&[]), |a, b| (a - b).abs() != 1)
            }
            RuleKind::AllWhite => self.relate(self.unmarked_edges(dots), |a, b| (a - b).abs() != 1),
            RuleKind::AllBlack => self.relate(self.unmarked_edges(dots), |a, b| !is_ratio(a, b)),
            RuleKind::AllXv => {
                self.relate(self.unmarked_edges(letters), |a, b| a + b != 5 && a + b != 10)
            }
            RuleKind::Cage => {
                let cells: CellList = self.positions(cells);
                self.model.add_sum_cage(cells, number);
                self.model.note_sum(CellSet::from_positions(&cells), number);
            }
            RuleKind::Sum | RuleKind::LittleKiller | RuleKind::X | RuleKind::V => {
                self.add_sum(cells, number)
            }
            RuleKind::Sandwich => self.add_sandwich(cells, number),
            RuleKind::Arrow => {
                let (bulb, shaft) = rule.bulb_and_shaft();
                // The bulb is read as a decimal number, which must equal the sum of the shaft.
                let places = bulb.rchunks(1).zip([-1, -10, -100]);
                self.add_equation(places.chain([(shaft, 1)]), 0);
            }
            RuleKind::RegionSum => {
                let segments: Vec<&[Cell]> = self.layout.segments(cells).collect();
                let shortest =
                    segments.iter().copied().min_by_key(|segment| segment.len()).unwrap_or(cells);
                for &other in segments.iter().filter(|&&other| other != shortest) {
                    self.add_equation([(shortest, -1), (other, 1)], 0);
                }
            }
            // The pairs are listed forwards and then backwards, so that one sweep propagates along
            // the whole thermometer in both directions.
            RuleKind::Thermo => {
                self.relate(adjacent_pairs().chain(adjacent_pairs().rev().skip(1)), |a, b| a < b)
            }
            RuleKind::GreaterThan => self.relate(adjacent_pairs(), |a, b| a > b),
            RuleKind::Whisper => self.relate(adjacent_pairs(), |a, b| (a - b).abs() >= number),
            RuleKind::White => self.relate(adjacent_pairs(), |a, b| (a - b).abs() == number),
            RuleKind::Black => self.relate(adjacent_pairs(), is_ratio),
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
            RuleKind::Between => self.model.between_lines.push(self.positions(cells)),
            RuleKind::Quadruple => self.add_quadruple(rule),
            RuleKind::Odd => self.restrict(cells, |digit| digit % 2 == 1),
            RuleKind::Even => self.restrict(cells, |digit| digit % 2 == 0),
            RuleKind::Digits => {
                self.restrict(cells, |digit| rule.numbers.contains(&(digit as u16)))
            }
            RuleKind::NoBoxes | RuleKind::Regions | RuleKind::Windoku | RuleKind::Disjoint => {}
            RuleKind::Diagonal | RuleKind::DiagonalDown | RuleKind::DiagonalUp => {}
            RuleKind::AntiKnight | RuleKind::AntiKing | RuleKind::Group => {}
        }
    }

    fn restrict(&mut self, cells: &[Cell], test: impl Fn(i16) -> bool) {
        let digits = digit_sets::matching(self.model.size(), test);
        for &cell in cells {
            self.model.restrict(self.position(cell), digits);
        }
    }

    /// Requires the digits of each pair of cells to pass `test`.
    fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        test: impl Fn(i16, i16) -> bool,
    ) {
        // The relation for any two cells, and that for peers. Each is built when it is first needed.
        let mut relations = [None; 2];
        for pair in pairs {
            let cells = pair.map(|cell| self.position(cell));
            let differ = self.model.are_peers(cells);
            let build = || relation(self.model.size(), |a, b| test(a, b) && !(differ && a == b));
            let partners = *relations[usize::from(differ)].get_or_insert_with(build);
            self.model.pairs.push(Pair { cells, partners });
        }
    }

    /// Every pair of neighbouring cells that has none of these marks between them.
    fn unmarked_edges(&self, marks: &[RuleKind]) -> Vec<[Cell; 2]> {
        let layout = self.layout;
        let all =
            layout.shape.cells().flat_map(|a| layout.shape.neighbours(a).map(move |b| [a, b]));
        all.filter(|&[a, b]| a < b && !layout.joins(marks, a, b)).collect()
    }

    /// Each cell of a rule, paired with each of its neighbours that is in no rule of the same kind.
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

    /// Adds the equation that the sums of some lists of cells, each multiplied by its factor, add
    /// up to `total`. A cell that is listed twice counts twice.
    fn add_equation<'c>(&mut self, sums: impl IntoIterator<Item = (&'c [Cell], i16)>, total: i16) {
        let mut factors: BTreeMap<Cell, i16> = BTreeMap::new();
        for (cells, factor) in sums {
            for &cell in cells {
                *factors.entry(cell).or_default() += factor;
            }
        }
        factors.retain(|_, factor| *factor != 0);
        if let [(&a, &factor_a), (&b, &factor_b)] = factors.iter().collect::<Vec<_>>()[..] {
            self.relate([[a, b]], |a, b| factor_a * a + factor_b * b == total);
            return;
        }
        let mut sets: BTreeMap<i16, CellSet> = BTreeMap::new();
        for (cell, factor) in factors {
            sets.entry(factor).or_default().insert(self.position(cell));
        }
        self.model.add_equation(sets.into_iter().map(|(factor, set)| (set, factor)), total);
    }

    fn add_sandwich(&mut self, line: &[Cell], sum: i16) {
        let size = self.model.size();
        let mut fillings = Vec::new();
        let bread = digit_sets::matching(size, |digit| digit == 1 || digit == size as i16);
        for count in 0..=size - 2 {
            let sets =
                digit_sets::with_sum(size, count, sum).iter().filter(|&set| set & bread == 0);
            if sets.clone().count() <= MAX_FILLING_SETS {
                fillings.extend(sets.map(|&set| (count, set)));
            } else {
                fillings.push((count, sets.fold(0, |any, set| any | set)));
            }
        }
        self.model.sandwiches.push(Sandwich { line: self.positions(line), sum, fillings });
    }

    fn add_quadruple(&mut self, rule @ Rule { cells, numbers, .. }: &Rule) {
        for digit in 1..=self.model.size() as u16 {
            let count = numbers.iter().filter(|&&listed| listed == digit).count() as u16;
            if count > 0 {
                let quota = Quota { cells: self.positions(cells), digit: 1 << (digit - 1), count };
                self.model.quotas.push(quota);
            }
        }
        if numbers.len() == cells.len() {
            self.restrict(cells, |digit| rule.numbers.contains(&(digit as u16)));
        }
    }
}
