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

use super::cells::{CellList, CellSet};
use super::digit_sets::house_sum;
use super::model::{KnownSum, Model};
use crate::grid::bits;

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
#[derive(Clone, Copy, Default)]
struct Zone {
    cells: CellSet,
    cell_count: usize,
    houses: u64,
    sum: i16,
}

impl Zone {
    fn of_house(model: &Model, house: usize) -> Self {
        Self {
            cells: model.house_sets[house],
            cell_count: model.size(),
            houses: 1 << house,
            sum: house_sum(model.size()) as i16,
        }
    }

    fn joined(self, other: Self) -> Self {
        Self {
            cells: self.cells | other.cells,
            cell_count: self.cell_count + other.cell_count,
            houses: self.houses | other.houses,
            sum: self.sum + other.sum,
        }
    }
}

/// Adds the constraints that are quick to find. They are enough for a newspaper's killer.
pub(super) fn add_cheap(model: &mut Model) {
    let size = model.size();
    if model.known_sums.is_empty() {
        return;
    }
    let all_cells = model.house_sets[..size].iter().fold(CellSet::default(), |all, &row| all | row);
    let known_total: i16 = model.known_sums.iter().map(|known| known.sum).sum();
    let gaps = all_cells - model.summed_cells;
    let rest = (size * house_sum(size)) as i16 - known_total;
    if gaps.is_empty() {
        // A cage of no cells is impossible unless its sum is zero.
        model.add_sum_cage(CellList::default(), rest);
    } else {
        model.note_sum(gaps, rest);
    }
    let from_edges =
        [0, size].into_iter().flat_map(|first| line_zones(model, first).skip(1).take(size - 3));
    // A single row or column rarely gives a short cage, so those zones are left to later rounds.
    let houses = (2 * size..model.houses.len()).map(|house| Zone::of_house(model, house));
    let mut derived: Vec<(i16, CellSet)> = Vec::with_capacity(model.houses.len());
    for zone in from_edges.chain(houses) {
        for side in cut_by_zone(model, zone) {
            note_cage(model, side, MAX_FIRST_ROUND_CAGE, &mut derived);
        }
    }
    add_cages(model, &derived);
}

/// Adds the remaining constraints, for a puzzle that has turned out to be hard.
pub(super) fn add_expensive(model: &mut Model) {
    add_overlaps(model);
    let size = model.size();
    let mut zones: Vec<Zone> = (0..2 * size).flat_map(|first| line_zones(model, first)).collect();
    let others: Vec<Zone> =
        (2 * size..model.houses.len()).map(|house| Zone::of_house(model, house)).collect();
    if !model.shape.has_boxes() {
        for &zone in &zones {
            add_leftovers(model, zone.cells, &others);
        }
    }
    if model.known_sums.is_empty() {
        return;
    }
    for (index, &house) in others.iter().enumerate() {
        let disjoint =
            others[..index].iter().filter(|other| (other.cells & house.cells).is_empty());
        zones.extend(disjoint.map(|&other| other.joined(house)).chain([house]));
    }
    let (mut derived, mut seen) = (Vec::new(), HashSet::new());
    for zone in zones {
        let [inside, outside] = cut_by_zone(model, zone);
        for side in [inside, outside] {
            note_cage(model, side, MAX_LATER_ROUND_CAGE, &mut derived);
        }
        let pieces = model
            .known_sums
            .iter()
            .map(|&KnownSum { cells, sum, .. }| (cells & zone.cells, cells - zone.cells, sum));
        let pieces: Vec<_> =
            pieces.filter(|(inner, outer, _)| !inner.is_empty() && !outer.is_empty()).collect();
        let cells: usize =
            pieces.iter().map(|(inner, outer, _)| inner.len().min(outer.len())).sum();
        // A zone and the rest of the grid give the same equations, so only one of them is used.
        if cells <= MAX_CUT_CELLS && seen.insert(inside.cells) && seen.insert(outside.cells) {
            for &(inner, outer, sum) in &pieces {
                model.add_equation([(inner, 1), (outer, 1)], sum);
            }
            model.add_equation(pieces.iter().map(|&(inner, ..)| (inner, 1)), inside.sum);
        }
    }
    let cages: Vec<CellSet> =
        model.cages.iter().map(|cage| CellSet::from_positions(&cage.cells)).collect();
    derived.retain(|(_, cells)| !cages.contains(cells));
    add_cages(model, &derived);
    model.equations.sort_unstable_by(|a, b| a.terms.len().cmp(&b.terms.len()).then(a.cmp(b)));
    model.equations.dedup();
}

/// The zones of consecutive rows, or of consecutive columns, that start at the house `first`, from
/// the shortest to the longest.
fn line_zones(model: &Model, first: usize) -> impl Iterator<Item = Zone> {
    (first..(first + 1).next_multiple_of(model.size())).scan(Zone::default(), |zone, line| {
        *zone = zone.joined(Zone::of_house(model, line));
        Some(*zone)
    })
}

/// Where two houses overlap, the rest of one has the same digits as the rest of the other. This
/// gives locked candidates.
fn add_overlaps(model: &mut Model) {
    for (house, &cells) in model.house_sets.iter().enumerate() {
        for index in bits(model.houses_touching(cells)).take_while(|&index| index < house) {
            let other = model.house_sets[index];
            if (2..model.size()).contains(&(cells & other).len()) {
                let remainders = [cells - other, other - cells];
                model.equal_digits.push(remainders.map(|set| set.iter().collect()));
            }
        }
    }
}

/// The law of leftovers: if some regions have as many cells as a zone, their cells outside the zone
/// have the same digits as the cells of the zone that they do not cover.
fn add_leftovers(model: &mut Model, zone: CellSet, houses: &[Zone]) {
    let size = model.size();
    let mut regions = CellSet::default();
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
        model.equal_digits.push([outside, left_over].map(|cells| cells.iter().collect()));
    }
}

/// The cells of the cages that a zone's border runs through, on one side of that border.
#[derive(Clone, Copy)]
struct Side {
    cells: CellSet,
    cell_count: usize,
    sum: i16,
}

/// Finds the cages that a zone cuts, and returns their inner and their outer side. Every cell must be
/// in a known sum.
///
/// An easy killer spends much of its time here, so this avoids the branches that the CPU could not
/// predict.
#[inline(always)]
fn cut_by_zone(model: &Model, zone: Zone) -> [Side; 2] {
    let mut cut = CellSet::default();
    // The number of cells and the sum of the cages that touch the zone, and of those that it cuts.
    let (mut touched_count, mut touched_sum, mut cut_count, mut cut_sum) = (0, 0, 0, 0);
    for known_sums in model.known_sums.chunks(u64::BITS as usize) {
        let touches = |known: &KnownSum| u64::from(known.houses & zone.houses != 0);
        let touching = known_sums.iter().rfold(0, |set, known| set << 1 | touches(known));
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
        Side { cells: cut & zone.cells, cell_count: cut_count - cell_count, sum: cut_sum - sum },
        Side { cells: cut - zone.cells, cell_count, sum },
    ]
}

/// Adds a side to `derived`, if it is short enough and its digits differ. An empty side is added only
/// if its sum is not zero, which means that there is no solution.
#[inline(always)]
fn note_cage(model: &Model, side: Side, max_cells: usize, derived: &mut Vec<(i16, CellSet)>) {
    let Side { cells, cell_count, sum } = side;
    if cell_count <= max_cells.min(model.size())
        && (cell_count, sum) != (0, 0)
        && model.are_distinct(cells)
        && !derived.contains(&(sum, cells))
    {
        derived.push((sum, cells));
    }
}

fn add_cages(model: &mut Model, cages: &[(i16, CellSet)]) {
    for &(sum, cells) in cages {
        model.add_sum_cage(cells.iter().collect(), sum);
    }
}
