//! The rule of 45: the digits of a house add up to 45. In a smaller grid, the total is smaller.
//!
//! Comparing an area with the cages in it gives the sum of the cells that are left: the *innies*.
//! Comparing it with the cages that cover it gives the sum of those that stick out: the *outies*.
//!
//! ```text
//! a a b | b     The cage a lies inside the box, and b, c and d cross its border. With only
//! a a c | c     a, the innies are the five cells of b, c and d in the box. With all four,
//! d d d | .     the outies are their three cells outside it.
//! ------+
//! d . .
//! ```

use std::ops::RangeInclusive;

use super::cages::{filling, removing};
use crate::grid::bits;
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::sum::{Sum, SumSource, SumUse};
use crate::logic::tables::{CellSet, Cut};
use crate::logic::technique::Technique;

/// The most empty cells that a step adds up.
const MAX_CELLS: usize = 5;

/// The tenths that a step on several cells costs more if its area has several houses.
const SEVERAL_HOUSES_BONUS: usize = 3;

/// Which of the cages that cross the border of an area are compared with it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    /// Those without empty cells outside, which leaves innies.
    Innies,
    /// Those with empty cells inside, which leaves outies.
    Outies,
    /// Those with more empty cells inside than outside, which leaves the fewest of both.
    Both,
}

/// Whether at most `limit` cages have empty cells on both sides of an area's border. Each such cage
/// leaves an innie or an outie, so this quick test rules out most areas.
#[inline]
fn divides_at_most(limit: usize, cut: &Cut, board: &Board) -> bool {
    let (inside, outside) =
        (board.empty_cells() & cut.area.cells, board.empty_cells() - cut.area.cells);
    let is_divided = |&index: &usize| {
        let cells = board.tables.cages[index].cells;
        !(cells & inside).is_empty() & !(cells & outside).is_empty()
    };
    !inside.is_empty() && bits(cut.crossing).filter(is_divided).nth(limit).is_none()
}

/// The sum that one side of an area gives, if it has as many empty `cells` as given.
fn sum(cut: &Cut, side: Side, cells: &RangeInclusive<usize>, board: &Board) -> Option<Sum> {
    let (empty, area) = (board.empty_cells(), cut.area.cells);
    let (mut cages, mut innies, mut outies) =
        (cut.inner, (area & empty) - board.tables.caged, CellSet::EMPTY);
    for index in bits(cut.crossing) {
        let cage = board.tables.cages[index].cells & empty;
        let (inside, outside) = (cage & area, cage - area);
        let is_compared = match side {
            Side::Innies => outside.is_empty() && !inside.is_empty(),
            Side::Outies => !inside.is_empty(),
            Side::Both => inside.len() > outside.len(),
        };
        if is_compared {
            cages |= 1 << index;
            outies |= outside;
        } else {
            innies |= inside;
        }
    }
    let has_right_sides =
        (innies.is_empty(), outies.is_empty()) == (side == Side::Outies, side == Side::Innies);
    // If all the empty cells of the area are innies, the cages tell nothing new.
    let is_wanted =
        has_right_sides && innies != area & empty && cells.contains(&(innies | outies).len());
    is_wanted.then(|| Sum::of_area(cut.area, cages, board))
}

/// The sums of as many empty `cells` as given, from the areas with as many `houses`. The smaller areas
/// come first.
fn sums(
    board: &Board,
    houses: RangeInclusive<usize>,
    sides: &'static [Side],
    cells: RangeInclusive<usize>,
) -> impl Iterator<Item = Sum> {
    let (cuts, limit) = (&board.tables.cuts, *cells.end());
    let first = cuts.partition_point(|cut| cut.area.house_count < *houses.start());
    let cuts = cuts[first..].iter().take_while(move |cut| houses.contains(&cut.area.house_count));
    let cuts = cuts.filter(move |cut| divides_at_most(limit, cut, board));
    let each_side = cuts.flat_map(move |cut| sides.iter().map(move |&side| (cut, side)));
    each_side.filter_map(move |(cut, side)| sum(cut, side, &cells, board))
}

/// The number of houses that a sum comes from, and whether its cells are innies.
fn origin(sum: &Sum) -> (usize, bool) {
    match sum.source {
        SumSource::Area(area, _) => (area.house_count, sum.cells.is_subset(area.cells)),
        SumSource::Cage(_) => (0, false),
    }
}

fn houses_bonus(sum: &Sum) -> usize {
    if origin(sum).0 > 1 { SEVERAL_HOUSES_BONUS } else { 0 }
}

/// The only innie or outie of an area with this many houses.
pub(in crate::logic) fn single(board: &Board, houses: RangeInclusive<usize>) -> Option<Deduction> {
    let sum = sums(board, houses, &[Side::Innies, Side::Outies], 1..=1).next()?;
    let (house_count, is_innie) = origin(&sum);
    let technique = if is_innie { Technique::Innie } else { Technique::Outie };
    Some(filling(technique, sum)?.with_bonus([0, 4, 6, 8][house_count.min(4) - 1]))
}

/// This many innies or outies act as one more cage. If they are a part of a real one, they split it.
pub(in crate::logic) fn hidden_cage(board: &Board, cells: usize) -> Option<Deduction> {
    sums(board, 1..=usize::MAX, &[Side::Innies, Side::Outies], cells..=cells).find_map(|sum| {
        let is_split = board.tables.cages.iter().any(|cage| sum.cells.is_subset(cage.cells));
        let technique = if is_split { Technique::CageSplitting } else { Technique::HiddenCage };
        let pointing = || {
            sum.is_distinct(&board.tables)
                .then(|| removing(technique, sum, SumUse::Pointing, board))?
        };
        let found = removing(technique, sum, SumUse::Arrangements, board).or_else(pointing)?;
        Some(found.with_bonus([0, 5, 11, 20][cells - 2] + houses_bonus(&sum)))
    })
}

/// The combinations of a hidden cage have a conflict with a house, a cell or a cage.
pub(in crate::logic) fn blocked_hidden_cage(board: &Board) -> Option<Deduction> {
    const BONUS: usize = 21;
    let mut all = sums(board, 1..=usize::MAX, &[Side::Innies, Side::Outies], 2..=MAX_CELLS);
    all.find_map(|sum| {
        let is_distinct = sum.is_distinct(&board.tables);
        let found = is_distinct
            .then(|| removing(Technique::HiddenCage, sum, SumUse::Blocking, board))??;
        Some(found.with_bonus(BONUS + houses_bonus(&sum)))
    })
}

/// The difference between some innies and some outies, which are this many cells together.
pub(in crate::logic) fn difference(board: &Board, cells: usize) -> Option<Deduction> {
    sums(board, 1..=usize::MAX, &[Side::Both], cells..=cells).find_map(|sum| {
        let found = removing(Technique::InnieOutieDifference, sum, SumUse::Arrangements, board)?;
        Some(found.with_bonus(10 * (cells - 2) + houses_bonus(&sum)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    /// Cages that cover the first two rows of box 1.
    const TWO_ROWS: &str = "; cage 6: r1c1 r1c2 r1c3; cage 15: r2c1 r2c2 r2c3";

    fn with_third_row(cages: &str) -> TestBoard {
        TestBoard::with_rules(&format!("{TWO_ROWS}; {cages}"))
    }

    fn technique_and_effect(found: Option<Deduction>) -> String {
        format!("{} {}", found.as_ref().unwrap().technique, effect(found.clone()))
    }

    #[test]
    fn one_cell_of_a_box_is_left_over() {
        let board = with_third_row("cage 17: r3c1 r3c2");
        assert_eq!(technique_and_effect(single(&board, 1..=1)), "innie 1.4 r3c3=7");
    }

    #[test]
    fn one_cell_sticks_out_of_a_box() {
        let board = with_third_row("cage 26: r3c1 r3c2 r3c3 r4c1");
        assert_eq!(technique_and_effect(single(&board, 1..=1)), "outie 1.4 r4c1=2");
    }

    #[test]
    fn placed_digits_count_on_both_sides_of_the_border() {
        let board = with_third_row("cage 10: r3c1 r4c1");
        assert_eq!(effect(single(&board, 1..=1)), "nothing");
        assert_eq!(effect(single(&board.placed("r4c1=1 r3c2=7"), 1..=1)), "1.4 r3c3=8");
    }

    #[test]
    fn several_houses_cost_more_than_one() {
        let columns = (1..=8).map(|column| format!("; cage 10: r1c{column} r2c{column}"));
        let board =
            TestBoard::with_rules(&(columns.collect::<String>() + "; cage 12: r1c9 r2c9 r3c9"));
        assert_eq!(effect(single(&board, 1..=1)), "nothing");
        assert_eq!(effect(single(&board, 2..=usize::MAX)), "1.8 r3c9=2");
    }

    #[test]
    fn the_border_of_a_box_splits_a_cage() {
        let board = with_third_row("cage 27: r3c1 r3c2 r3c3 r4c1 r4c2").cells("r4c1=123 r4c2=12");
        assert_eq!(technique_and_effect(hidden_cage(&board, 2)), "cage-splitting 3.0 r4c1-3");
    }

    #[test]
    fn the_innies_of_several_cages_are_a_hidden_cage() {
        let board = with_third_row("cage 10: r3c1 r4c1").cells("r3c1=1789 r3c2=789 r3c3=789");
        assert_eq!(effect(hidden_cage(&board, 2)), "nothing");
        assert_eq!(technique_and_effect(hidden_cage(&board, 3)), "hidden-cage 3.5 r3c1-1");
    }

    #[test]
    fn a_cell_may_block_a_combination_of_a_hidden_cage() {
        let rules = "; cage 30: r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1";
        let board = TestBoard::with_rules(rules).cells("r3c2=6789 r3c3=6789 r3c9=78");
        assert!(effect(blocked_hidden_cage(&board)).contains("r3c2-7 r3c2-8 r3c3-7 r3c3-8"));
    }

    #[test]
    fn an_innie_exceeds_an_outie_by_a_known_amount() {
        let board = with_third_row("cage 17: r3c1 r3c2 r4c1").cells("r3c3=789 r4c1=123");
        assert_eq!(effect(difference(&board, 2)), "3.3 r3c3-7 r4c1-3");
    }
}
