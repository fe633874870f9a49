//! What follows from the rules, and makes a sweep see further.
//!
//! Some houses side by side make a *zone*, whose sum is known. Take away the cages that lie
//! inside it, and what is left is the sum of the pieces that it cuts from the others:
//!
//! ```text
//!   a a b b b c c d d    The row is 45, and cages a, b and d lie in it.
//!   . . . . . c . . .    So the upper piece of c is 45 less their sums.
//! ```
//!
//! Likewise, where some regions nearly fill a zone, the cells that stick out have the same digits
//! as those that are left over.

use std::collections::HashSet;

use super::cells::CellSet;
use super::digit_sets::house_sum;
use super::model::{KnownSum, Model};
use crate::grid::bits;

/// The longest cage that is derived from a zone: for the first round, and for later ones.
const FIRST_CAGE: usize = 4;
const LATER_CAGE: usize = 7;

/// The most cells, counting the smaller piece of each cut cage, for a zone to give an equation.
const MOST_CUT_CELLS: usize = 7;

/// The most cells that stick out of a zone, for them to be the twins of those left over.
const MOST_LEFTOVERS: usize = 6;

/// Adds what is quick to find, and is enough for a newspaper's killer.
pub(super) fn add_first(model: &mut Model) {
    let size = model.size();
    if model.known_sums.is_empty() {
        return;
    }
    let everything = model.house_sets[..size].iter().fold(CellSet::default(), |all, &it| all | it);
    let rest =
        (size * house_sum(size)) as i16 - model.known_sums.iter().map(|it| it.sum).sum::<i16>();
    match everything - model.summed_cells {
        gaps if !gaps.is_empty() => model.known_sums.push(KnownSum { cells: gaps, sum: rest }),
        // The sums cover the grid and miss its total. A cell without candidates says so.
        _ if rest != 0 => model.limit(0, 0),
        _ => {}
    }
    let from_edges =
        [0, size].into_iter().flat_map(|first| runs(model, first).skip(1).take(size - 3));
    let zones: Vec<CellSet> = from_edges.chain(model.house_sets.iter().copied()).collect();
    let mut known = model.known_sums.iter().map(|it| it.cells).collect();
    zones.into_iter().for_each(|zone| add_cages(model, &cut(model, zone), FIRST_CAGE, &mut known));
}

/// Adds the rest, for a puzzle that has turned out to be hard.
pub(super) fn add_rest(model: &mut Model) {
    add_overlaps(model);
    let size = model.size();
    let mut zones: Vec<CellSet> = (0..2 * size).flat_map(|first| runs(model, first)).collect();
    let others = model.house_sets[2 * size..].to_vec();
    if !model.shape.has_boxes() {
        zones.iter().for_each(|&zone| add_leftovers(model, zone, &others));
    }
    if model.known_sums.is_empty() {
        return;
    }
    for (nth, &house) in others.iter().enumerate() {
        let apart = others[..nth].iter().filter(|&&other| (other & house).is_empty());
        zones.extend(apart.map(|&other| other | house).chain([house]));
    }
    let mut known = model.cages.iter().map(|cage| CellSet::of(&cage.cells)).collect();
    let mut seen = HashSet::new();
    for zone in zones {
        let cut = cut(model, zone);
        add_cages(model, &cut, LATER_CAGE, &mut known);
        let pieces = model
            .known_sums
            .iter()
            .map(|&KnownSum { cells, sum }| (cells & zone, cells - zone, sum));
        let pieces: Vec<_> =
            pieces.filter(|(inner, outer, _)| !inner.is_empty() && !outer.is_empty()).collect();
        let cells: usize =
            pieces.iter().map(|(inner, outer, _)| inner.len().min(outer.len())).sum();
        // A zone and the rest of the grid say the same.
        if cells <= MOST_CUT_CELLS && seen.insert(cut.inner) && seen.insert(cut.outer) {
            for &(inner, outer, sum) in &pieces {
                model.add_equation([(inner, 1), (outer, 1)], sum);
            }
            model.add_equation(pieces.iter().map(|&(inner, ..)| (inner, 1)), cut.inner_sum);
        }
    }
    model.equations.sort_unstable_by(|a, b| a.terms.len().cmp(&b.terms.len()).then(a.cmp(b)));
    model.equations.dedup();
}

/// The rows, or the columns, from the house `first` to each later one.
fn runs(model: &Model, first: usize) -> impl Iterator<Item = CellSet> {
    let lines = &model.house_sets[first..(first + 1).next_multiple_of(model.size())];
    lines.iter().scan(CellSet::default(), |zone, &line| {
        *zone = *zone | line;
        Some(*zone)
    })
}

/// What two houses do not share has the same digits in both. These are locked candidates.
fn add_overlaps(model: &mut Model) {
    for (house, &own) in model.house_sets.iter().enumerate() {
        let met = own.iter().fold(0, |met, cell| met | model.houses_of[usize::from(cell)]);
        for other in bits(met).take_while(|&other| other < house).map(|it| model.house_sets[it]) {
            if (2..model.size()).contains(&(own & other).len()) {
                model.twins.push([own - other, other - own].map(|it| it.iter().collect()));
            }
        }
    }
}

/// The law of leftovers: the cells by which regions stick out of a zone match those that they miss.
fn add_leftovers(model: &mut Model, zone: CellSet, houses: &[CellSet]) {
    let (size, mut filling) = (model.size(), CellSet::default());
    for &house in houses.iter().filter(|&&house| 2 * (house & zone).len() > size) {
        filling = if (house & filling).is_empty() { filling | house } else { filling };
    }
    let (outside, left_over) = (filling - zone, zone - filling);
    let is_new = zone.len() > size && filling.len() == zone.len();
    if is_new && (1..=MOST_LEFTOVERS).contains(&outside.len()) {
        model.twins.push([outside, left_over].map(|it| it.iter().collect()));
    }
}

/// The pieces inside and outside a zone of the cages that its border runs through, and their sums.
#[derive(Default)]
struct Cut {
    inner: CellSet,
    inner_sum: i16,
    outer: CellSet,
    outer_sum: i16,
}

/// An easy killer spends much of its time here, so this is written without branches.
fn cut(model: &Model, zone: CellSet) -> Cut {
    let [mut met, mut left] = [CellSet::default(); 2];
    let [mut met_sum, mut inside_sum] = [0; 2];
    for &KnownSum { cells, sum } in &model.known_sums {
        let (is_met, leaves) = (!(cells & zone).is_empty(), !(cells - zone).is_empty());
        (met, left) = (met | cells.only_if(is_met), left | cells.only_if(leaves));
        met_sum += sum * i16::from(is_met);
        inside_sum += sum * i16::from(!leaves);
    }
    let sum = (zone.len() / model.size() * house_sum(model.size())) as i16;
    Cut {
        inner: zone & left,
        inner_sum: sum - inside_sum,
        outer: met - zone,
        outer_sum: met_sum - sum,
    }
}

/// The pieces on either side of a cut are a cage, if their digits differ.
fn add_cages(model: &mut Model, cut: &Cut, longest: usize, known: &mut Vec<CellSet>) {
    for (cells, sum) in [(cut.inner, cut.inner_sum), (cut.outer, cut.outer_sum)] {
        let is_short = (1..=longest.min(model.size())).contains(&cells.len());
        if is_short && model.are_distinct(cells) && !known.contains(&cells) {
            known.push(cells);
            model.add_sum_cage(cells.iter().collect(), sum);
        }
    }
}
