//! What follows from the sum of one cage.

use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CandidateId};
use crate::logic::candidate_set::CandidateSet;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::scope::Scope;
use crate::logic::sum::{Sum, SumUse};
use crate::logic::technique::Technique;

/// How much a player must consider to find the combinations of a cage. The number is the tenths that
/// it adds to the rating.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::logic) enum Combinations {
    /// The sum and the digits in the cage allow only one.
    Only = 0,
    /// Only one can be made of the cells' candidates.
    OnlyFitting = 2,
    Several = 5,
    /// Two empty cells must each have a partner for the other's digit.
    PairArranged = 11,
    /// More cells must be able to take the digits in some order.
    Arranged = 20,
}

/// The sums of the cages in `scope` whose number of empty cells passes a test.
fn sums(
    board: &Board,
    scope: Scope,
    has_size: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Sum> {
    let cages = board.tables.cages.iter().filter(move |cage| {
        let empty = cage.cells & board.empty_cells();
        scope.touches(cage.cells) && !empty.is_empty() && has_size(empty.len())
    });
    cages.map(|&cage| Sum::of_cage(cage, board))
}

/// The deduction that removes what one use of a sum rules out.
pub(super) fn removing(
    technique: Technique,
    sum: Sum,
    usage: SumUse,
    board: &Board,
) -> Option<Deduction> {
    let removed = sum.ruled_out(usage, board, board.cell_digits()) & CandidateSet::on(board);
    let removed = if removed.is_empty() { Vec::new() } else { removed.to_vec() };
    Deduction::removing(technique, removed, || Pattern::Sum(sum, usage))
}

/// The deduction that gives a sum's only cell its total.
pub(super) fn filling(technique: Technique, sum: Sum) -> Option<Deduction> {
    let candidate = CandidateId::new(sum.cells.single()?, Digit::new(sum.total.try_into().ok()?)?);
    Some(Deduction::placing(technique, candidate, Pattern::Sum(sum, SumUse::LastCell)))
}

/// Removes the digits that the combinations of a cage do not allow.
pub(in crate::logic) fn combinations(
    board: &Board,
    kind: Combinations,
    scope: Scope,
) -> Option<Deduction> {
    let has_size = |cells: usize| match kind {
        Combinations::PairArranged => cells == 2,
        Combinations::Arranged => cells > 2,
        _ => cells > 1,
    };
    let found = sums(board, scope, has_size).find_map(|sum| {
        let available = board.digits_in(sum.cells);
        let has_one = |digits: DigitSet| sum.combinations(digits).count() == 1;
        let usage = match kind {
            Combinations::Only => {
                has_one(sum.unused_digits(board)).then_some(SumUse::Combinations)?
            }
            Combinations::OnlyFitting => has_one(available).then_some(SumUse::Combinations)?,
            Combinations::Several => SumUse::Combinations,
            Combinations::PairArranged | Combinations::Arranged => SumUse::Arrangements,
        };
        removing(Technique::CageCombinations, sum, usage, board)
    });
    Some(found?.with_bonus(kind as usize))
}

/// The last empty cell of a cage.
pub(in crate::logic) fn last_cell(board: &Board) -> Option<Deduction> {
    let cage = board
        .tables
        .cages
        .iter()
        .find(|cage| (cage.cells & board.empty_cells()).single().is_some())?;
    filling(Technique::LastInCage, Sum::of_cage(*cage, board))
}

/// A digit of a cage's only combination that has one place in the cage.
pub(in crate::logic) fn hidden_single(board: &Board, scope: Scope) -> Option<Deduction> {
    sums(board, scope, |cells| cells > 1).find_map(|sum| {
        let mut combinations = sum.combinations(board.digits_in(sum.cells));
        let only = combinations.next().filter(|_| combinations.next().is_none())?;
        single_among(only, sum, board)
    })
}

/// The same for a digit that is in each of several combinations.
pub(in crate::logic) fn needed_single(board: &Board, scope: Scope) -> Option<Deduction> {
    const BONUS: usize = 12;
    let found = sums(board, scope, |cells| cells > 1)
        .find_map(|sum| single_among(sum.needed_digits(board.cell_digits()), sum, board));
    Some(found?.with_bonus(BONUS))
}

/// Places one of the digits that a cage must hold, if any has only one place there.
fn single_among(needed: DigitSet, sum: Sum, board: &Board) -> Option<Deduction> {
    needed.iter().find_map(|digit| {
        let candidate = CandidateId::new((board.cells(digit) & sum.cells).single()?, digit);
        let pattern = Pattern::Sum(sum, SumUse::HiddenSingle(digit));
        Some(Deduction::placing(Technique::CageSingle, candidate, pattern))
    })
}

/// A digit that a cage must hold is removed from the other cells that see all its places there.
pub(in crate::logic) fn pointing(board: &Board, scope: Scope) -> Option<Deduction> {
    sums(board, scope, |cells| cells > 1)
        .find_map(|sum| removing(Technique::CagePointing, sum, SumUse::Pointing, board))
}

/// A digit that a house has only in one cage rules out the cage's combinations that lack it.
pub(in crate::logic) fn claiming(board: &Board) -> Option<Deduction> {
    sums(board, Scope::ALL, |cells| cells > 1)
        .find_map(|sum| removing(Technique::CageClaiming, sum, SumUse::Claiming, board))
}

/// A combination is ruled out because it would leave nothing for a cell or a cage that sees it.
pub(in crate::logic) fn blocking(board: &Board) -> Option<Deduction> {
    sums(board, Scope::ALL, |cells| cells > 1)
        .find_map(|sum| removing(Technique::CageBlocking, sum, SumUse::Blocking, board))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    fn cage(sum: u8, cells: &str) -> TestBoard {
        let names = Vec::from_iter(cells.split(' ').map(|word| &word[..4]));
        TestBoard::with_rules(&format!("; cage {sum}: {}", names.join(" "))).cells(cells)
    }

    /// The effect of each kind of step on combinations, from the easiest that has any.
    fn first_effect(board: &Board) -> String {
        use Combinations::*;
        let kinds = [Only, OnlyFitting, Several, PairArranged, Arranged];
        effect(kinds.into_iter().find_map(|kind| combinations(board, kind, Scope::ALL)))
    }

    #[test]
    fn combinations_cost_more_the_more_must_be_considered() {
        assert_eq!(first_effect(&cage(17, "r1c1=189 r1c2=89")), "1.1 r1c1-1");
        assert_eq!(first_effect(&cage(15, "r1c1=678 r1c2=78")), "1.3 r1c1-6");
        assert_eq!(first_effect(&cage(15, "r1c1=56789 r1c2=6789")), "1.6 r1c1-5");
        assert_eq!(first_effect(&cage(15, "r1c1=67 r1c2=789")), "2.2 r1c2-7");
        assert_eq!(first_effect(&cage(8, "r1c1=12 r1c2=12345 r1c3=45")), "3.1 r1c2-4 r1c2-5");
    }

    #[test]
    fn a_digit_in_a_cage_is_not_used_again() {
        let board = cage(7, "r1c1=2 r1c2=1234 r2c4=1234").placed("r1c1=2");
        assert_eq!(first_effect(&board), "1.1 r1c2-3 r2c4-3");
    }

    #[test]
    fn the_last_cell_of_a_cage_takes_the_rest_of_the_sum() {
        let board = TestBoard::with_rules("; cage 12: r1c1 r1c2 r2c1").placed("r1c1=3");
        assert_eq!(effect(last_cell(&board)), "nothing");
        assert_eq!(effect(last_cell(&board.placed("r2c1=4"))), "1.2 r1c2=5");
    }

    #[test]
    fn a_digit_of_the_only_combination_may_have_one_place() {
        let single =
            |sum| effect(hidden_single(&cage(sum, "r1c1=2345 r1c2=2345 r1c3=12345"), Scope::ALL));
        assert_eq!([single(7), single(9)], ["1.3 r1c3=1", "nothing"]);
    }

    #[test]
    fn a_digit_of_all_the_combinations_may_have_one_place() {
        let board = cage(8, "r1c1=2345 r1c2=2345 r1c3=12345");
        assert_eq!(effect(hidden_single(&board, Scope::ALL)), "nothing");
        assert_eq!(effect(needed_single(&board, Scope::ALL)), "2.5 r1c3=1");
    }

    #[test]
    fn a_digit_that_a_cage_must_hold_leaves_the_rest_of_its_row() {
        let board = cage(8, "r1c3=12345 r1c4=12345 r2c4=2345");
        let expected = "2.7 r1c1-1 r1c2-1 r1c5-1 r1c6-1 r1c7-1 r1c8-1 r1c9-1";
        assert_eq!(effect(pointing(&board, Scope::ALL)), expected);
    }

    #[test]
    fn a_cage_holds_the_digit_that_its_row_has_nowhere_else() {
        let board = cage(15, "r1c3=6789 r1c4=6789").only_places(9, "r1", "r1c3 r1c4");
        assert!(
            effect(claiming(&board)).starts_with("3.2 r1c1-6 r1c2-6 r1c3-7 r1c3-8 r1c4-7 r1c4-8")
        );
    }

    #[test]
    fn a_combination_may_not_empty_a_cell_or_another_cage() {
        let board = cage(15, "r1c3=6789 r1c4=6789");
        assert_eq!(effect(blocking(&board)), "nothing");
        assert!(effect(blocking(&board.cells("r1c9=78"))).contains("r1c3-7 r1c3-8 r1c4-7 r1c4-8"));
        let board = TestBoard::with_rules("; cage 15: r1c3 r1c4; cage 14: r1c6 r1c7");
        assert!(effect(blocking(&board)).contains("r1c3-6 r1c3-9"));
    }
}
