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

use super::cells::CellSet;
use super::digit_sets::house_sum;
use super::model::{KnownSum, Model};
use crate::grid::bits;

/// The most cells in a cage that is derived from a zone, for the first round and for later ones.
const MAX_FIRST_ROUND_CAGE: usize = 4;
const MAX_LATER_ROUND_CAGE: usize = 7;

/// A zone gives equations only if the smaller pieces of the cages that it cuts have at most this
/// many cells in all.
const MAX_CUT_CELLS: usize = 7;

/// The law of leftovers is applied only if at most this many cells of the regions are outside the
/// zone.
const MAX_LEFTOVERS: usize = 6;

/// Adds the constraints that are quick to find. They are enough for a newspaper's killer.
pub(super) fn add_cheap(model: &mut Model) {
    let size = model.size();
    if model.known_sums.is_empty() {
        return;
    }
    let all_cells = model.house_sets[..size].iter().fold(CellSet::default(), |all, &row| all | row);
    let known_total: i16 = model.known_sums.iter().map(|known| known.sum).sum();
    let rest = (size * house_sum(size)) as i16 - known_total;
    let gaps = all_cells - model.summed_cells;
    if !gaps.is_empty() {
        model.known_sums.push(KnownSum { cells: gaps, sum: rest });
    } else if rest != 0 {
        // The sums cover the grid but do not add up to its total, so there is no solution.
        // Leaving a cell without candidates makes the first sweep fail.
        model.restrict(0, 0);
    }
    let from_edges =
        [0, size].into_iter().flat_map(|first| line_zones(model, first).skip(1).take(size - 3));
    let zones: Vec<CellSet> = from_edges.chain(model.house_sets.iter().copied()).collect();
    let mut known = model.known_sums.iter().map(|sum| sum.cells).collect();
    for zone in zones {
        add_cages(model, &cut_by_zone(model, zone), MAX_FIRST_ROUND_CAGE, &mut known);
    }
}

/// Adds the remaining constraints, for a puzzle that has turned out to be hard.
pub(super) fn add_expensive(model: &mut Model) {
    add_overlaps(model);
    let size = model.size();
    let mut zones: Vec<CellSet> =
        (0..2 * size).flat_map(|first| line_zones(model, first)).collect();
    let others = model.house_sets[2 * size..].to_vec();
    if !model.shape.has_boxes() {
        for &zone in &zones {
            add_leftovers(model, zone, &others);
        }
    }
    if model.known_sums.is_empty() {
        return;
    }
    for (index, &house) in others.iter().enumerate() {
        let disjoint = others[..index].iter().filter(|&&other| (other & house).is_empty());
        zones.extend(disjoint.map(|&other| other | house).chain([house]));
    }
    let mut known = model.cages.iter().map(|cage| CellSet::from_positions(&cage.cells)).collect();
    let mut seen = HashSet::new();
    for zone in zones {
        let cut = cut_by_zone(model, zone);
        add_cages(model, &cut, MAX_LATER_ROUND_CAGE, &mut known);
        let pieces = model
            .known_sums
            .iter()
            .map(|&KnownSum { cells, sum }| (cells & zone, cells - zone, sum));
        let pieces: Vec<_> =
            pieces.filter(|(inner, outer, _)| !inner.is_empty() && !outer.is_empty()).collect();
        let cells: usize =
            pieces.iter().map(|(inner, outer, _)| inner.len().min(outer.len())).sum();
        // A zone and the rest of the grid give the same equations, so only one of them is used.
        if cells <= MAX_CUT_CELLS && seen.insert(cut.inner) && seen.insert(cut.outer) {
            for &(inner, outer, sum) in &pieces {
                model.add_equation([(inner, 1), (outer, 1)], sum);
            }
            model.add_equation(pieces.iter().map(|&(inner, ..)| (inner, 1)), cut.inner_sum);
        }
    }
    model.equations.sort_unstable_by(|a, b| a.terms.len().cmp(&b.terms.len()).then(a.cmp(b)));
    model.equations.dedup();
}

/// The zones of consecutive rows, or of consecutive columns, that start at the house `first`, from
/// the shortest to the longest.
fn line_zones(model: &Model, first: usize) -> impl Iterator<Item = CellSet> {
    let lines = &model.house_sets[first..(first + 1).next_multiple_of(model.size())];
    lines.iter().scan(CellSet::default(), |zone, &line| {
        *zone = *zone | line;
        Some(*zone)
    })
}

/// Where two houses overlap, the rest of one has the same digits as the rest of the other. This
/// gives locked candidates.
fn add_overlaps(model: &mut Model) {
    for (house, &cells) in model.house_sets.iter().enumerate() {
        let touched =
            cells.iter().fold(0, |touched, cell| touched | model.houses_of[usize::from(cell)]);
        for index in bits(touched).take_while(|&index| index < house) {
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
fn add_leftovers(model: &mut Model, zone: CellSet, houses: &[CellSet]) {
    let size = model.size();
    let mut regions = CellSet::default();
    for &house in houses.iter().filter(|&&house| 2 * (house & zone).len() > size) {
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

/// The cages that a zone's border runs through: their cells inside the zone and outside it, with
/// the sum of each side.
#[derive(Default)]
struct CutCages {
    inner: CellSet,
    inner_sum: i16,
    outer: CellSet,
    outer_sum: i16,
}

/// Finds the cages that a zone cuts. An easy killer spends much of its time here, so this is
/// written without branches.
fn cut_by_zone(model: &Model, zone: CellSet) -> CutCages {
    let [mut touched, mut not_inside] = [CellSet::default(); 2];
    let [mut touched_sum, mut inside_sum] = [0; 2];
    for &KnownSum { cells, sum } in &model.known_sums {
        let touches = !(cells & zone).is_empty();
        let goes_outside = !(cells - zone).is_empty();
        touched = touched | cells.only_if(touches);
        not_inside = not_inside | cells.only_if(goes_outside);
        touched_sum += sum * i16::from(touches);
        inside_sum += sum * i16::from(!goes_outside);
    }
    let sum = (zone.len() / model.size() * house_sum(model.size())) as i16;
    CutCages {
        inner: zone & not_inside,
        inner_sum: sum - inside_sum,
        outer: touched - zone,
        outer_sum: touched_sum - sum,
    }
}

/// Adds each side of a cut as a cage, if it is short enough, its digits differ, and it is not
/// already `known`.
fn add_cages(model: &mut Model, cut: &CutCages, max_cells: usize, known: &mut Vec<CellSet>) {
    for (cells, sum) in [(cut.inner, cut.inner_sum), (cut.outer, cut.outer_sum)] {
        let is_short = (1..=max_cells.min(model.size())).contains(&cells.len());
        if is_short && model.are_distinct(cells) && !known.contains(&cells) {
            known.push(cells);
            model.add_sum_cage(cells.iter().collect(), sum);
        }
    }
}
