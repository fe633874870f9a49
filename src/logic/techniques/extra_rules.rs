//! The plain step of any rule other than a cage: it removes the candidates that the rule rules out.

use crate::logic::board::Board;
use crate::logic::candidate_set::CandidateSet;
use crate::logic::cell_digits::CellDigits;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::scope::Scope;
use crate::logic::tables::Clue;
use crate::logic::technique::Technique;

/// The tenths that a step costs more if it needs the candidates of the rule's empty cells.
const CANDIDATES_BONUS: usize = 15;

/// A step that follows from a rule and the digits that are placed in its cells.
pub(in crate::logic) fn from_digits(board: &Board, scope: Scope) -> Option<Deduction> {
    first(board, scope, || {
        let mut digits = board.possible_digits();
        let all = board.tables.subgrid.own_shape().digits();
        board.empty_cells().iter().for_each(|cell| digits.set(cell, all));
        digits
    })
}

/// A step that also needs the candidates of the rule's empty cells.
pub(in crate::logic) fn from_candidates(board: &Board, scope: Scope) -> Option<Deduction> {
    Some(first(board, scope, || board.possible_digits())?.with_bonus(CANDIDATES_BONUS))
}

/// The step of the first clue that removes anything, given the digits that `digits` allows its cells.
fn first(board: &Board, scope: Scope, digits: impl FnOnce() -> CellDigits) -> Option<Deduction> {
    let tables = &board.tables;
    // The cages have techniques of their own.
    if tables.clues.len() == tables.cages.len() {
        return None;
    }
    let is_cage =
        |clue: &Clue| tables.cages.binary_search_by_key(&clue.rule, |cage| cage.rule).is_ok();
    let (digits, remaining) = (digits(), CandidateSet::on(board));
    let clues = tables.clues.iter().enumerate();
    clues.filter(|(_, clue)| scope.touches(clue.cells) && !is_cage(clue)).find_map(
        |(index, clue)| {
            let removed = (clue.ruled_out(tables, &digits) & remaining).to_vec();
            Deduction::removing(Technique::ExtraRule, removed, || Pattern::Clue(index))
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    /// What the rules remove from a board on which some cells have only the candidates in `cells`.
    fn removed(rules: &str, cells: &str) -> String {
        effect(from_candidates(&TestBoard::with_rules(rules).cells(cells), Scope::ALL))
    }

    #[test]
    fn a_thermometer_bounds_all_its_cells_in_one_step() {
        let board = TestBoard::with_rules("; thermo: r1c1 r1c2 r1c3");
        let expected = "1.4 r1c1-8 r1c1-9 r1c2-1 r1c2-9 r1c3-1 r1c3-2";
        assert_eq!(effect(from_digits(&board, Scope::ALL)), expected);
    }

    #[test]
    fn a_step_costs_more_if_it_needs_candidates() {
        let board = TestBoard::with_rules("; white: r1c1 r1c2").cells("r1c1=45 r1c2=1356");
        assert_eq!(effect(from_digits(&board, Scope::ALL)), "nothing");
        assert_eq!(effect(from_candidates(&board, Scope::ALL)), "2.9 r1c2-1");
    }

    #[test]
    fn a_rule_for_the_whole_grid_clears_all_the_neighbours_of_a_cell() {
        let board = TestBoard::with_rules("; non-consecutive").placed("r1c1=1");
        assert_eq!(effect(from_digits(&board, Scope::ALL)), "1.4 r1c2-2 r2c1-2");
    }

    #[test]
    fn a_sum_repeats_a_digit_only_in_cells_that_do_not_see_each_other() {
        assert_eq!(removed("; sum 4: r1c1 r1c2", "r1c1=123 r1c2=123"), "2.9 r1c1-2 r1c2-2");
        assert_eq!(removed("; sum 4: r1c1 r2c4", "r1c1=123 r2c4=123"), "nothing");
        assert_eq!(
            removed("; arrow: r1c1 r1c2 r1c3", "r1c1=23 r1c2=12 r1c3=123"),
            "2.9 r1c1-2 r1c3-3"
        );
    }

    #[test]
    fn a_long_sum_keeps_its_cells_within_its_bounds() {
        let board = TestBoard::with_rules("; sum 60: r1c1 r2c4 r3c7 r4c2 r5c5 r6c8 r7c3");
        assert!(
            effect(from_digits(&board, Scope::ALL))
                .starts_with("1.4 r1c1-1 r1c1-2 r1c1-3 r1c1-4 r1c1-5 r2c4-1")
        );
    }

    #[test]
    fn a_sandwich_with_the_sum_0_puts_its_ends_side_by_side() {
        let board = TestBoard::with_rules("; sandwich 0: r1").placed("r1c2=1");
        let expected = "1.4 r1c4-9 r1c5-9 r1c6-9 r1c7-9 r1c8-9 r1c9-9";
        assert_eq!(effect(from_digits(&board, Scope::ALL)), expected);
    }

    #[test]
    fn the_ends_of_a_between_line_bound_its_middle() {
        assert_eq!(
            removed("; between: r1c1 r1c2 r1c3", "r1c1=24 r1c2=137 r1c3=67"),
            "2.9 r1c1-4 r1c2-1 r1c2-7"
        );
    }

    #[test]
    fn a_digit_that_a_clue_must_hold_is_removed_from_the_cells_that_see_its_places() {
        let cells = "r1c1=12 r1c4=12 r2c1=34 r2c4=34";
        let expected = "2.9 r1c2-1 r1c3-1 r1c5-1 r1c6-1 r1c7-1 r1c8-1 r1c9-1";
        assert_eq!(removed("; quadruple 1: r1c1 r1c4 r2c1 r2c4", cells), expected);
        assert_eq!(removed("; renban: r1c1 r2c4", "r1c1=45 r2c4=56").matches("-5").count(), 6);
    }
}
