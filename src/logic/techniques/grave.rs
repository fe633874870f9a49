//! The bivalue universal grave: if every cell had two candidates and every candidate two places in
//! each house, solutions would come in pairs. So one of the candidates that spoil this is true.

use crate::grid::DigitSet;
use crate::logic::board::{Board, DIGITS, Mark};
use crate::logic::deduction::{Deadly, Deduction, Escape, Pattern, Set};
use crate::logic::geometry::{BOX_ROW_COLUMN, CellSet, HouseId, Nine};
use crate::logic::technique::Technique;

pub(in crate::logic) fn first(board: &Board) -> Option<Deduction> {
    let extras = extras(board)?;
    let cells: CellSet = extras.iter().map(|mark| mark.cell).collect();
    let digits: DigitSet = extras.iter().map(|mark| mark.digit).collect();
    let deduce = |bonus, removed, escape| {
        let pattern = || Pattern::Deadly { cells: Deadly::Grave, extras: extras.clone(), escape };
        Some(Deduction::removing(Technique::Bug, removed, pattern)?.with_bonus(bonus))
    };
    if !cells.has_several() {
        return deduce(0, board.marks(cells, DIGITS - digits), Escape::OneCell);
    }
    let one_digit =
        || deduce(1, board.marks(cells.common_peers(), digits.single()?), Escape::OneDigit);
    let conjugate = || {
        let house = cells.common_houses().next().filter(|_| cells.len() == 2)?;
        let shared = cells
            .iter()
            .fold(DIGITS - digits, |shared, cell| shared & board.digits(cell))
            .single()?;
        let mut removed = board.marks(cells, DIGITS - shared);
        removed.retain(|mark| !extras.contains(mark));
        deduce(1, removed, Escape::Conjugate(house, shared))
    };
    let naked_set = |(size, house): (usize, HouseId)| {
        let is_other = |nth: usize| {
            !cells.contains(house.members()[nth]) && board.count(house.members()[nth]) >= 2
        };
        Nine::passing(is_other).subsets(size - 1).find_map(|positions| {
            let others = house.cells_at(positions);
            let set = Set { house, cells: others, digits: board.digits_in(others) };
            let is_tight = set.digits.len() == size
                && (digits - set.digits).is_empty()
                && digits.has_several();
            is_tight.then(|| {
                deduce(
                    size,
                    board.marks(house.cells() - cells - others, set.digits),
                    Escape::NakedSet(set),
                )
            })?
        })
    };
    let mut sizes_and_houses =
        (2..=6).flat_map(|size| cells.common_houses().map(move |house| (size, house)));
    one_digit().or_else(conjugate).or_else(|| sizes_and_houses.find_map(naked_set))
}

/// The candidates without which the board would be a grave, if there are such.
fn extras(board: &Board) -> Option<Vec<Mark>> {
    let crowded = board.cells_with(3..=9);
    let irregular = |board: &Board| {
        let places = BOX_ROW_COLUMN
            .into_iter()
            .flat_map(|house| DIGITS.iter().map(move |digit| (house, digit)));
        places
            .filter(|&(house, digit)| !matches!(board.positions(house, digit).len(), 0 | 2))
            .collect::<Vec<_>>()
    };
    let (mut extras, mut suspects, mut digits) = (Vec::new(), CellSet::EMPTY, DigitSet::EMPTY);
    for (house, digit) in irregular(board) {
        let cells = board.cells(digit) & house.cells() & crowded;
        if cells.is_empty() {
            return None;
        }
        extras.extend(cells.single().map(|cell| Mark::new(cell, digit)));
        suspects |= cells;
        digits |= digit;
    }
    if let Some(digit) = digits.single() {
        extras = board.marks(suspects, digit);
    }
    extras.sort_unstable();
    extras.dedup();
    let mut rest = board.clone();
    extras.iter().for_each(|&mark| rest.remove(mark));
    (!extras.is_empty()
        && rest.cells_with(2..=2) == rest.empty_cells()
        && irregular(&rest).is_empty())
    .then_some(extras)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{before_first, effect};

    #[test]
    fn the_one_cell_with_three_candidates_takes_its_extra() {
        let board = before_first(
            Technique::Bug,
            "..391...74...2..6..9.7...3.......2...826.549...5.......2...1.8..1..6...95...476..",
        );
        assert_eq!(board.cells_with(3..=9).len(), 1);
        assert_eq!(effect(first(&board)), "5.6 r3c1-2 r3c1-8");
    }
}
