//! Turns the geometry of a puzzle, and the constraints that its rules state, into a `Model`.

use std::collections::BTreeMap;

use super::builder::Builder;
use super::cells::{BitSet, CellList};
use super::model::{Pair, Quota, Sandwich};
use super::relation::relation;
use crate::grid::digit_sets;
use crate::grid::geometry::{Geometry, Position};
use crate::grid::rules::Constraints;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Candidates, Cell};

/// If a sandwich's filling of one length has more sets of digits than this, which happens only on a
/// large grid, the sets are merged into one and the bounds on the sum do the rest.
const MAX_FILLING_SETS: usize = 8;

impl<const C: usize, const H: usize> Builder<C, H> {
    /// Adds a puzzle to a builder that has only the houses of its shape. No implied constraints are
    /// added.
    pub(super) fn add_puzzle(&mut self, candidates: &Candidates) {
        let layout = RuleLayout::new(candidates.shape(), candidates.rules());
        self.model.start = candidates.sets().iter().map(|set| set.bits() as u16).collect();
        self.add_rule_geometry(&Geometry::new(&layout));
        // Knowing which cells differ makes the other constraints stronger, so that is added first.
        let mut distinct_count = 0;
        for rule in layout.rules.iter().filter(|rule| rule.is_distinct()) {
            self.note_distinct(&self.positions::<CellList>(&rule.cells));
            distinct_count += 1;
        }
        self.model.cages.reserve(2 * distinct_count);
        self.model.crossings.reserve(4 * distinct_count);
        self.known_sums.reserve(distinct_count);
        layout.translate(self);
    }

    #[inline]
    fn position(&self, cell: Cell) -> Position {
        self.model.shape.index(cell) as Position
    }

    #[inline(always)]
    fn positions<T: FromIterator<Position>>(&self, cells: &[Cell]) -> T {
        let shape = self.model.shape;
        cells.iter().map(|&cell| shape.index(cell) as Position).collect()
    }

    /// Adds the equation that the sums of some lists of cells, each multiplied by its factor, add
    /// up to `total`. A cell that is listed twice counts twice.
    fn equate(&mut self, terms: &[(&[Cell], i16)], total: i16) {
        let mut factors: BTreeMap<Cell, i16> = BTreeMap::new();
        for &(cells, factor) in terms {
            for &cell in cells {
                *factors.entry(cell).or_default() += factor;
            }
        }
        factors.retain(|_, factor| *factor != 0);
        if let [(&a, &factor_a), (&b, &factor_b)] = factors.iter().collect::<Vec<_>>()[..] {
            let test = |a, b| factor_a * a + factor_b * b == total;
            return self.relate(&mut [[a, b]].into_iter(), &test);
        }
        let mut sets: BTreeMap<i16, BitSet<C>> = BTreeMap::new();
        for (cell, factor) in factors {
            sets.entry(factor).or_insert(BitSet::EMPTY).insert(self.position(cell));
        }
        self.add_equation(sets.into_iter().map(|(factor, set)| (set, factor)), total);
    }
}

impl<const C: usize, const H: usize> Constraints for Builder<C, H> {
    fn restrict(&mut self, cells: &[Cell], test: &dyn Fn(i16) -> bool) {
        let digits = digit_sets::matching(self.size(), test);
        cells.iter().for_each(|&cell| self.keep(self.position(cell), digits));
    }

    fn relate(
        &mut self,
        pairs: &mut dyn Iterator<Item = [Cell; 2]>,
        test: &dyn Fn(i16, i16) -> bool,
    ) {
        // The relation for any two cells, and that for peers. Each is built when it is first needed.
        let mut relations = [None; 2];
        for pair in pairs {
            let cells = pair.map(|cell| self.position(cell));
            let differ = self.are_peers(cells);
            let build = || relation(self.size(), |a, b| test(a, b) && !(differ && a == b));
            let partners = *relations[usize::from(differ)].get_or_insert_with(build);
            self.model.pairs.push(Pair { cells, partners });
        }
    }

    fn differ(&mut self, cells: &[Cell]) {
        // Cells that must hold every digit are a house of the geometry already.
        if cells.len() < self.size() {
            self.model.groups.push(self.positions(cells));
        }
    }

    fn cage(&mut self, cells: &[Cell], sum: i16) {
        let cells: CellList = self.positions(cells);
        self.add_sum_cage(cells, sum);
        self.note_sum(BitSet::from_positions(&cells), sum);
    }

    fn one_of_sets(&mut self, cells: &[Cell], sets: Vec<u16>) {
        self.add_cage(self.positions(cells), sets.into());
    }

    fn sum(&mut self, cells: &[Cell], sum: i16) {
        let set: BitSet<C> = self.positions(cells);
        let has_repeats = set.len() < cells.len();
        if !has_repeats && cells.len() <= self.size() && self.are_distinct(set) {
            self.add_sum_cage(self.positions(cells), sum);
        } else {
            self.equate(&[(cells, 1)], sum);
        }
        if !has_repeats {
            self.note_sum(set, sum);
        }
    }

    fn balance(&mut self, terms: &[(&[Cell], i16)]) {
        self.equate(terms, 0);
    }

    fn sandwich(&mut self, line: &[Cell], sum: i16) {
        let size = self.size();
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

    fn between(&mut self, line: &[Cell]) {
        self.model.between_lines.push(self.positions(line));
    }

    fn at_least(&mut self, count: usize, digit: i16, cells: &[Cell]) {
        let (digit, count) = (1 << (digit - 1), count as u16);
        self.model.quotas.push(Quota { cells: self.positions(cells), digit, count });
    }
}
