//! A cell or a digit that has only one possibility left.

use crate::grid::Digit;
use crate::logic::board::{Board, CandidateId};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::tables::{HouseId, IndexSet};
use crate::logic::technique::Technique;

/// The last empty cell of a house.
pub(in crate::logic) fn full_house(board: &Board) -> Option<Deduction> {
    let mut houses = board.has_nearly_full_house().then_some(&board.tables.box_column_row)?.iter();
    let house = *houses.find(|&&house| board.empty_count(house) == 1)?;
    let cell = (board.empty_cells() & board.tables.cells(house)).single()?;
    let candidate = CandidateId::new(cell, board.digits(cell).single()?);
    Some(Deduction::placing(Technique::FullHouse, candidate, Pattern::FullHouse(house)))
}

/// A digit that has only one place in a box or a region.
pub(in crate::logic) fn hidden_in_box(board: &Board) -> Option<Deduction> {
    hidden(board, &board.tables.box_column_row[..board.tables.box_count])
}

/// A digit that has only one place in a line or any other house. That is harder to see.
pub(in crate::logic) fn hidden_in_line(board: &Board) -> Option<Deduction> {
    Some(hidden(board, &board.tables.box_column_row[board.tables.box_count..])?.with_bonus(3))
}

fn hidden(board: &Board, houses: &[HouseId]) -> Option<Deduction> {
    houses.iter().copied().find_map(|house| {
        let positions = board.positions_by_digit(house);
        let is_single =
            |positions: &IndexSet| (*positions != IndexSet::EMPTY) & !positions.has_several();
        // Most houses have none, and this first test is done for all the digits at once.
        if !positions.iter().fold(false, |any, positions| any | is_single(positions)) {
            return None;
        }
        let digit = Digit::from_index(positions.iter().position(is_single)?);
        let candidate =
            CandidateId::new((board.cells(digit) & board.tables.cells(house)).single()?, digit);
        Some(Deduction::placing(Technique::HiddenSingle, candidate, Pattern::HiddenSingle(house)))
    })
}

/// A cell that has only one candidate.
pub(in crate::logic) fn naked(board: &Board) -> Option<Deduction> {
    let candidate = board
        .empty_cells()
        .iter()
        .find_map(|cell| Some(CandidateId::new(cell, board.digits(cell).single()?)))?;
    Some(Deduction::placing(Technique::NakedSingle, candidate, Pattern::NakedSingle))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn the_last_cell_of_a_row_takes_the_missing_digit() {
        let board =
            TestBoard::new().placed("r1c1=1 r1c2=2 r1c3=3 r1c4=4 r1c6=6 r1c7=7 r1c8=8 r1c9=9");
        assert_eq!(effect(full_house(&board)), "1.0 r1c5=5");
    }

    #[test]
    fn a_hidden_single_costs_more_in_a_line() {
        assert_eq!(
            effect(hidden_in_box(&TestBoard::new().only_places(5, "b1", "r2c2"))),
            "1.2 r2c2=5"
        );
        assert_eq!(
            effect(hidden_in_line(&TestBoard::new().only_places(5, "r2", "r2c2"))),
            "1.5 r2c2=5"
        );
    }

    #[test]
    fn a_cell_with_one_candidate_takes_it() {
        assert_eq!(effect(naked(&TestBoard::new().cells("r4c7=8"))), "2.3 r4c7=8");
    }
}
