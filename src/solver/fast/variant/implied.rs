//! Implied constraints: they follow from the rules, and let a sweep deduce more.
//!
//! A *zone* is a union of disjoint houses, so its sum is known. Subtracting the cages that lie
//! wholly inside a zone leaves the sum of the inner pieces of the cages that its border cuts:
//!
//! ```text
//!   a a b b b c c d d    The row adds up to 45, and cages a, b and d lie in it.
//!   . . . . . c . . .    So the upper piece of c is 45 minus their sums.
//! ```
//!
//! Likewise, where some regions nearly fill a zone, their cells outside the zone have the same
//! digits as the cells of the zone that they leave uncovered.

use std::collections::HashSet;
use std::ops::Range;

use super::builder::{Builder, KnownSum};
use super::cells::{BitSet, CellList};
use crate::grid::bits;
use crate::grid::digit_sets::house_sum;

/// The most cells in a cage that is derived from a zone, for the first round and for later ones.
const MAX_FIRST_ROUND_CAGE: usize = 3;
const MAX_LATER_ROUND_CAGE: usize = 7;

/// A zone gives equations only if the smaller pieces of the cages that it cuts have at most this
/// many cells in all.
const MAX_CUT_CELLS: usize = 7;

/// The law of leftovers is applied only if at most this many cells of the regions are outside the
/// zone.
const MAX_LEFTOVERS: usize = 6;

/// Some houses that share no cell.
#[derive(Clone, Copy)]
struct Zone<const C: usize, const H: usize> {
    cells: BitSet<C>,
    cell_count: usize,
    houses: BitSet<H>,
    sum: i16,
}

impl<const C: usize, const H: usize> Zone<C, H> {
    const EMPTY: Self = Self { cells: BitSet::EMPTY, cell_count: 0, houses: BitSet::EMPTY, sum: 0 };

    fn joined(self, other: Self) -> Self {
        Self {
            cells: self.cells | other.cells,
            cell_count: self.cell_count + other.cell_count,
            houses: self.houses | other.houses,
            sum: self.sum + other.sum,
        }
    }
}

/// The cells of the cages that a zone's border runs through, on one side of that border.
#[derive(Clone, Copy)]
struct Side<const C: usize> {
    cells: BitSet<C>,
    cell_count: usize,
    sum: i16,
}

/// The sums and the cells of the cages that have been derived from zones.
type DerivedCages<const C: usize> = Vec<(i16, BitSet<C>)>;

impl<const C: usize, const H: usize> Builder<C, H> {
    /// Adds the constraints that are quick to find. They are enough for a newspaper's killer.
    pub(super) fn add_cheap_implied(&mut self) {
        let size = self.size();
        if self.known_sums.is_empty() {
            return;
        }
        let lines = &self.house_sets[..self.line_count];
        let all_cells = lines.iter().fold(BitSet::EMPTY, |all, &line| all | line);
        let known_total: i16 = self.known_sums.iter().map(|known| known.sum).sum();
        let gaps = all_cells - self.summed_cells;
        let rest = (self.model.start.len() / size * house_sum(size)) as i16 - known_total;
        if gaps.is_empty() {
            // A cage of no cells is impossible unless its sum is zero.
            self.add_sum_cage(CellList::default(), rest);
        } else {
            self.note_sum(gaps, rest);
        }
        let from_edges = self
            .first_lines
            .iter()
            .flat_map(|&first| self.line_zones(first..first + size - 2).skip(1));
        // A single row or column rarely gives a short cage, so those zones are left to later rounds.
        let mut derived = Vec::with_capacity(self.house_sets.len());
        for zone in from_edges.chain(self.other_zones()) {
            for side in self.cut_by_zone(zone) {
                self.note_cage(side, MAX_FIRST_ROUND_CAGE, &mut derived);
            }
        }
        self.add_derived_cages(&derived);
    }

    /// Adds the remaining constraints, for a puzzle that has turned out to be hard.
    pub(super) fn add_expensive_implied(&mut self) {
        self.add_overlaps();
        if !self.model.shape.has_boxes() {
            let regions = Vec::from_iter(self.other_zones());
            self.all_line_zones().iter().for_each(|zone| self.add_leftovers(zone.cells, &regions));
        }
        if self.known_sums.is_empty() {
            return;
        }
        let (mut zones, others) = (self.all_line_zones(), Vec::from_iter(self.other_zones()));
        for (index, &house) in others.iter().enumerate() {
            let disjoint =
                others[..index].iter().filter(|other| (other.cells & house.cells).is_empty());
            zones.extend(disjoint.map(|&other| other.joined(house)).chain([house]));
        }
        let (mut derived, mut seen) = (Vec::new(), HashSet::new());
        for zone in zones {
            let [inside, outside] = self.cut_by_zone(zone);
            for side in [inside, outside] {
                self.note_cage(side, MAX_LATER_ROUND_CAGE, &mut derived);
            }
            let touching = self.known_sums.iter().filter(|known| known.touches(&zone));
            let pieces = touching
                .map(|&KnownSum { cells, sum, .. }| (cells & zone.cells, cells - zone.cells, sum));
            let pieces: Vec<_> = pieces.filter(|(_, outer, _)| !outer.is_empty()).collect();
            let cells: usize =
                pieces.iter().map(|(inner, outer, _)| inner.len().min(outer.len())).sum();
            // A zone and the rest of the grid give the same equations, so only one of them is used.
            if cells <= MAX_CUT_CELLS && seen.insert(inside.cells) && seen.insert(outside.cells) {
                for &(inner, outer, sum) in &pieces {
                    self.add_equation([(inner, 1), (outer, 1)], sum);
                }
                self.add_equation(pieces.iter().map(|&(inner, ..)| (inner, 1)), inside.sum);
            }
        }
        let cages: Vec<BitSet<C>> =
            self.model.cages.iter().map(|cage| BitSet::from_positions(&cage.cells)).collect();
        derived.retain(|(_, cells)| !cages.contains(cells));
        self.add_derived_cages(&derived);
        let equations = &mut self.model.equations;
        equations.sort_unstable_by(|a, b| a.terms.len().cmp(&b.terms.len()).then(a.cmp(b)));
        equations.dedup();
    }

    fn zone_of(&self, house: usize) -> Zone<C, H> {
        Zone {
            cells: self.house_sets[house],
            cell_count: self.size(),
            houses: BitSet::from_positions(&[house as u16]),
            sum: house_sum(self.size()) as i16,
        }
    }

    /// The zones of the first of some parallel lines, of the first two, and so on.
    fn line_zones(&self, lines: Range<usize>) -> impl Iterator<Item = Zone<C, H>> {
        lines.scan(Zone::EMPTY, |zone, line| {
            *zone = zone.joined(self.zone_of(line));
            Some(*zone)
        })
    }

    /// Every zone of consecutive rows, or of consecutive columns, of one grid.
    fn all_line_zones(&self) -> Vec<Zone<C, H>> {
        let grids = self.first_lines.iter().map(|&first| (first, first + self.size()));
        let lines = grids.flat_map(|(first, end)| (first..end).map(move |start| start..end));
        lines.flat_map(|lines| self.line_zones(lines)).collect()
    }

    /// A zone for each house that is neither a row nor a column.
    fn other_zones(&self) -> impl Iterator<Item = Zone<C, H>> {
        (self.line_count..self.house_sets.len()).map(|house| self.zone_of(house))
    }

    /// Where two houses overlap, the rest of one has the same digits as the rest of the other. This
    /// gives locked candidates.
    fn add_overlaps(&mut self) {
        for (house, &cells) in (0..).zip(&self.house_sets) {
            for index in self.houses_touching(cells).iter().take_while(|&index| index < house) {
                let other = self.house_sets[usize::from(index)];
                if (2..self.size()).contains(&(cells & other).len()) {
                    let remainders = [cells - other, other - cells];
                    self.model.equal_digits.push(remainders.map(|set| set.iter().collect()));
                }
            }
        }
    }

    /// The law of leftovers: if some regions have as many cells as a zone, their cells outside the
    /// zone have the same digits as the cells of the zone that they do not cover.
    fn add_leftovers(&mut self, zone: BitSet<C>, houses: &[Zone<C, H>]) {
        let size = self.size();
        let mut regions = BitSet::EMPTY;
        for house in
            houses.iter().map(|house| house.cells).filter(|&house| 2 * (house & zone).len() > size)
        {
            if (house & regions).is_empty() {
                regions = regions | house;
            }
        }
        let (outside, left_over) = (regions - zone, zone - regions);
        let is_new = zone.len() > size && regions.len() == zone.len();
        if is_new && (1..=MAX_LEFTOVERS).contains(&outside.len()) {
            self.model.equal_digits.push([outside, left_over].map(|cells| cells.iter().collect()));
        }
    }

    /// Finds the cages that a zone cuts, and returns their inner and their outer side. Every cell must
    /// be in a known sum.
    ///
    /// An easy killer spends much of its time here, so this avoids the branches that the CPU could
    /// not predict.
    #[inline(always)]
    fn cut_by_zone(&self, zone: Zone<C, H>) -> [Side<C>; 2] {
        let mut cut = BitSet::EMPTY;
        // The number of cells and the sum of the cages that touch the zone, and of those that it cuts.
        let (mut touched_count, mut touched_sum, mut cut_count, mut cut_sum) = (0, 0, 0, 0);
        for known_sums in self.known_sums.chunks(u64::BITS as usize) {
            let touching =
                known_sums.iter().rfold(0, |set, known| set << 1 | u64::from(known.touches(&zone)));
            for known in bits(touching).map(|index| &known_sums[index]) {
                let is_cut = !(known.cells - zone.cells).is_empty();
                cut = cut | known.cells.only_if(is_cut);
                touched_count += known.cell_count;
                touched_sum += known.sum;
                cut_count += known.cell_count * usize::from(is_cut);
                cut_sum += known.sum * i16::from(is_cut);
            }
        }
        let (cell_count, sum) = (touched_count - zone.cell_count, touched_sum - zone.sum);
        [
            Side {
                cells: cut & zone.cells,
                cell_count: cut_count - cell_count,
                sum: cut_sum - sum,
            },
            Side { cells: cut - zone.cells, cell_count, sum },
        ]
    }

    /// Adds a side to `derived`, if it is short enough and its digits differ. An empty side is added
    /// only if its sum is not zero, which means that there is no solution.
    #[inline(always)]
    fn note_cage(&self, side: Side<C>, max_cells: usize, derived: &mut DerivedCages<C>) {
        let Side { cells, cell_count, sum } = side;
        if cell_count <= max_cells.min(self.size())
            && (cell_count, sum) != (0, 0)
            && self.are_distinct(cells)
            && !derived.contains(&(sum, cells))
        {
            derived.push((sum, cells));
        }
    }

    fn add_derived_cages(&mut self, cages: &DerivedCages<C>) {
        for &(sum, cells) in cages {
            self.add_sum_cage(cells.iter().collect(), sum);
        }
    }
}

impl<const C: usize, const H: usize> KnownSum<C, H> {
    #[inline(always)]
    fn touches(&self, zone: &Zone<C, H>) -> bool {
        !(self.houses & zone.houses).is_empty()
    }
}
