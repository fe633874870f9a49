//! The bivalue universal grave (BUG). If every empty cell had two candidates, and every candidate
//! had two places in each house, then solutions would come in pairs. So one of the *extra*
//! candidates, which are those that keep the board from being a BUG, must be true.

use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::deduction::{DeadlyPattern, Deduction, Pattern, Subset, UniquenessType};
use crate::logic::tables::{CellSet, HouseId, IndexSet};
use crate::logic::technique::Technique;

/// Tries the BUG types in the order 1, 2, 4, 3.
pub(in crate::logic) fn first(board: &Board) -> Option<Deduction> {
    let extras = board
        .empty_cells()
        .is_subset(board.tables.plain_cells)
        .then(|| extra_candidates(board))??;
    let cells: CellSet = extras.iter().map(|candidate| candidate.cell).collect();
    let digits: DigitSet = extras.iter().map(|candidate| candidate.digit).collect();
    let deduce = |bonus, removed, uniqueness_type| {
        let pattern = || Pattern::Deadly {
            cells: DeadlyPattern::Bug,
            extras: extras.clone(),
            uniqueness_type,
        };
        Some(Deduction::removing(Technique::Bug, removed, pattern)?.with_bonus(bonus))
    };
    if !cells.has_several() {
        return deduce(0, board.candidates(cells, DIGITS - digits), UniquenessType::OneCell);
    }
    let one_digit = || {
        deduce(
            1,
            board.candidates(board.tables.common_peers(cells), digits.single()?),
            UniquenessType::OneDigit,
        )
    };
    let conjugate = || {
        if cells.len() != 2 {
            return None;
        }
        let house = board.tables.common_houses(cells).next()?;
        let shared = cells
            .iter()
            .fold(DIGITS - digits, |shared, cell| shared & board.digits(cell))
            .single()?;
        let mut removed = board.candidates(cells, DIGITS - shared);
        removed.retain(|candidate| !extras.contains(candidate));
        deduce(1, removed, UniquenessType::Conjugate(house, shared))
    };
    let naked_set = |(size, house): (usize, HouseId)| {
        board.undecided_positions(house, cells).subsets(size - 1).find_map(|positions| {
            let others = board.tables.cells_at(house, positions);
            let set = Subset { house, cells: others, digits: board.digits_in(others) };
            let is_naked_set = set.digits.len() == size
                && (digits - set.digits).is_empty()
                && digits.has_several();
            if !is_naked_set {
                return None;
            }
            let removed = board.candidates(board.tables.cells(house) - cells - others, set.digits);
            deduce(size, removed, UniquenessType::NakedSet(set))
        })
    };
    let mut sizes_and_houses =
        (2..=6).flat_map(|size| board.tables.common_houses(cells).map(move |house| (size, house)));
    one_digit().or_else(conjugate).or_else(|| sizes_and_houses.find_map(naked_set))
}

/// The extra candidates, if the board would be a BUG without them.
fn extra_candidates(board: &Board) -> Option<Vec<CandidateId>> {
    let polyvalue = board.cells_with_more_than(2);
    let mut extras = Vec::new();
    let mut possible_extra_cells = CellSet::EMPTY;
    let mut digits = DigitSet::EMPTY;
    for (house, digit) in violations(board) {
        let cells = board.cells(digit) & board.tables.cells(house) & polyvalue;
        if cells.is_empty() {
            return None;
        }
        if let Some(cell) = cells.single() {
            extras.push(CandidateId::new(cell, digit));
        }
        possible_extra_cells |= cells;
        digits |= digit;
    }
    if let Some(digit) = digits.single() {
        extras = board.candidates(possible_extra_cells, digit);
    }
    extras.sort_unstable();
    extras.dedup();
    let mut without_extras = board.clone();
    for &extra in &extras {
        without_extras.remove(extra);
    }
    let is_bug = !extras.is_empty()
        && without_extras.cells_with_count(2) == without_extras.empty_cells()
        && violations(&without_extras).next().is_none();
    is_bug.then_some(extras)
}

/// Each house and digit that breaks the BUG's rule of having two places or none.
fn violations(board: &Board) -> impl Iterator<Item = (HouseId, Digit)> {
    board.tables.box_row_column.iter().copied().flat_map(|house| {
        let positions = board.positions_by_digit(house);
        let digits = IndexSet::matching(|digit| !matches!(positions[digit].len(), 0 | 2));
        digits.to_digits().iter().map(move |digit| (house, digit))
    })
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
        assert_eq!(board.cells_with_more_than(2).len(), 1);
        assert_eq!(effect(first(&board)), "5.6 r3c1-2 r3c1-8");
    }
}
