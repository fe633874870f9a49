//! Decides which of the grids in one record are puzzles, and which only belong to a puzzle.
//!
//! Names are only hints: an unsolved grid is a puzzle whatever its key is called.

use crate::grid::Puzzle;
use crate::parser::cells::with_rules;
use crate::parser::matching::{Condition, Content, Match, ReadingMethod, Role, SkipReason};
use crate::parser::names::Meaning;
use crate::parser::thresholds::{HALF, MAX_GRIDS_PER_RECORD, MAX_MISSING_CELL_SHARE};
use crate::parser::types::{Fault, ParseError};

/// The kind of record that some grids share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grouping {
    /// A line or a table's row: a full grid there is an answer even if it is wrong.
    Line,
    /// The members of an object, whose keys may say what each is.
    Object,
    /// A list of similar values: each is a puzzle, except a full grid that completes another.
    List,
}

/// A match, and what its name says of it.
pub(crate) type Member = (Meaning, Match);

/// Skips the grids that only belong to a puzzle, such as its solution. A player's progress is
/// attached to its puzzle.
pub(crate) fn assign_roles(members: &mut [Member], grouping: Grouping) {
    for (meaning, found) in members.iter_mut() {
        if *meaning == Meaning::Puzzle && found.is_result() {
            found.condition = Condition::None;
        }
    }
    let results: Vec<usize> =
        (0..members.len()).filter(|&index| members[index].1.is_result()).collect();
    if results.len() > MAX_GRIDS_PER_RECORD {
        let is_answer = |member: &Member| member.0 == Meaning::Solution && !member.1.is_unsolved;
        if !members.iter().filter(|member| member.1.is_result()).all(is_answer) {
            let answers =
                members.iter_mut().filter(|member| member.1.is_result() && is_answer(member));
            for (_, found) in answers {
                found.skip(SkipReason::BelongsToPuzzle(Role::Solution));
            }
        }
        return;
    }
    for &index in results.iter().rev() {
        let others =
            results.iter().filter(|&&other| other != index && members[other].1.is_result());
        let owner_and_role =
            |&other: &usize| Some((other, role_of(&members[index], &members[other], grouping)?));
        let Some((owner, role)) = others.into_iter().find_map(owner_and_role) else { continue };
        let grid = members[index].1.entry().map(|entry| entry.puzzle.clone());
        if let (Role::Progress, Some(grid), Some(owner)) =
            (role, grid, members[owner].1.entry_mut())
            && owner.progress().is_none()
            && grid.shape() == owner.puzzle.shape()
        {
            owner.set_progress(grid);
        }
        let is_assumed = role == Role::Progress && members[index].0 == Meaning::Unknown;
        if is_assumed && let Content::Puzzle(_, method) = &mut members[owner].1.content {
            *method = ReadingMethod::Assumed(
                "with the fuller grid beside it as a player's progress".into(),
            );
        }
        if members[index].1.is_certain() {
            members[owner].1.condition = Condition::None;
        }
        members[index].1.skip(SkipReason::BelongsToPuzzle(role));
    }
}

/// Merges each member that has only rules into the member that has the givens for them.
pub(crate) fn merge_rules_into_givens(members: &mut Vec<Member>) {
    while let Some(index) = members.iter().rposition(|(_, found)| found.lacks_givens) {
        let size = members[index].1.size;
        let is_givens = |&other: &usize| {
            let (meaning, found) = &members[other];
            other != index
                && found.entry().is_some()
                && found.size == size
                && *meaning != Meaning::Solution
                && (found.is_unsolved || *meaning == Meaning::Puzzle)
        };
        // Two killers side by side are two puzzles, but cages and regions are one.
        let is_other_kind = |&other: &usize| {
            !members[other].1.lacks_givens
                || members[other].1.condition != members[index].1.condition
        };
        let candidates = (0..members.len()).filter(is_givens).filter(is_other_kind);
        let Some(givens) = candidates.min_by_key(|&other| {
            (members[other].0 != Meaning::Puzzle, members[other].1.lacks_givens)
        }) else {
            return;
        };
        let (_, rules) = members.remove(index);
        let givens = &mut members[givens - usize::from(givens > index)];
        *givens = (Meaning::Puzzle, combine(&givens.1, &rules));
    }
}

/// Combines the givens of one match with the rules of another.
pub(crate) fn combine(givens: &Match, rules: &Match) -> Match {
    let content =
        match (&givens.content, &rules.content) {
            (Content::Puzzle(entry, method), Content::Puzzle(rules_entry, rules_method)) => {
                let make_error = |_, fault| ParseError::new(fault, rules.first, 1);
                with_rules(entry.clone(), rules_entry.puzzle.rules().into(), make_error)
                    .map_or_else(Content::Invalid, |mut entry| {
                        entry.set_caveat(rules_entry.static_caveat());
                        Content::Puzzle(
                            entry,
                            if rules.is_guess() { rules_method } else { method }.clone(),
                        )
                    })
            }
            (Content::Invalid(error), _) | (_, Content::Invalid(error)) => {
                Content::Invalid(error.clone())
            }
            _ => Content::Skipped(SkipReason::BelongsToPuzzle(Role::GivensOfVariant)),
        };
    let (first, last) = (givens.first.min(rules.first), givens.last.max(rules.last));
    Match {
        format: givens.format,
        record: givens.record.clone(),
        ..Match::new(first, last, content)
    }
}

/// Turns each puzzle outside the column of puzzles into a warning, since a row has one result.
pub(crate) fn skip_outside_puzzle_column(members: &mut [Member]) {
    if members.iter().any(|(meaning, found)| *meaning == Meaning::Puzzle && found.is_result()) {
        let others =
            members.iter_mut().filter(|member| member.0 != Meaning::Puzzle && member.1.is_result());
        let reason = "this row has a second puzzle, outside the column of puzzles";
        for (_, found) in others {
            found.skip(SkipReason::NearMiss(reason.into()));
        }
    }
}

/// The role that `this` has for the puzzle `other`, or `None` if it is a puzzle of its own.
fn role_of(
    (meaning, this): &Member,
    (other_meaning, other): &Member,
    grouping: Grouping,
) -> Option<Role> {
    let grids = this.entry().zip(other.entry()).map(|(this, other)| (&this.puzzle, &other.puzzle));
    let follows_from = grids.is_some_and(|(this, other)| follows_from(this, other));
    let is_named = *other_meaning == Meaning::Puzzle && *meaning != Meaning::Puzzle;
    let is_variant = |found: &Match| matches!(found.fault(), Some(Fault::Variant(_)));
    let is_empty = |found: &Match| found.entry().is_some_and(|entry| is_empty_grid(&entry.puzzle));
    if grouping == Grouping::List {
        (follows_from && !this.is_unsolved).then_some(Role::Solution)
    } else if this.is_unsolved && [meaning, other_meaning].contains(&&Meaning::Category) {
        None
    } else if is_variant(other) && *meaning == Meaning::Solution {
        Some(Role::Solution)
    } else if is_variant(this) || is_variant(other) {
        (!is_variant(this) && !other.is_unsolved).then_some(Role::GivensOfVariant)
    } else if !other.is_unsolved && !is_named {
        (grouping == Grouping::Line && grids.is_some_and(|(this, other)| this == other))
            .then_some(Role::Copy)
    } else if *meaning == Meaning::Progress && (is_named || follows_from) {
        Some(Role::Progress)
    } else if *meaning == Meaning::Solution {
        let is_another_puzzle = this.is_unsolved && grids.is_some_and(|(a, b)| !mostly_agree(a, b));
        (is_named || !is_another_puzzle).then_some(Role::Solution)
    } else if *other_meaning == Meaning::Solution || *meaning == Meaning::Puzzle && !follows_from {
        None
    } else if is_empty(this) && !is_empty(other) {
        Some(Role::EmptyGrid)
    } else if !this.is_unsolved {
        (grouping == Grouping::Line || is_named || follows_from || this.entry().is_none())
            .then_some(Role::Solution)
    } else if follows_from {
        Some(Role::Progress)
    } else if grids.is_some_and(|(this, other)| this == other) {
        let layouts = [this, other].map(|found| found.entry().map(|entry| entry.layout));
        (is_named || layouts[0] != layouts[1]).then_some(Role::Copy)
    } else {
        let is_short =
            MAX_MISSING_CELL_SHARE.is_exceeded(other.cells.saturating_sub(this.cells), other.cells);
        let is_doubtful = !this.is_certain() && other.is_certain() && this.size != other.size;
        (is_doubtful || grouping == Grouping::Line && is_short && this.entry().is_none())
            .then_some(Role::Id)
    }
}

/// Whether a puzzle has no givens and no other constraints.
pub(crate) fn is_empty_grid(puzzle: &Puzzle) -> bool {
    puzzle.constraints().is_none() && puzzle.givens().as_bytes().iter().all(|&value| value == 0)
}

/// Whether `later` has all the givens of `puzzle`, and more digits or marks.
pub(crate) fn follows_from(later: &Puzzle, puzzle: &Puzzle) -> bool {
    let has_more = || later.givens() != puzzle.givens() || later.has_marks() && !puzzle.has_marks();
    later.givens().extends(puzzle.givens())
        && has_more()
        && puzzle.givens().as_bytes().iter().any(|&value| value > 0)
}

/// Whether two grids mostly have the same digit where both have one.
pub(crate) fn mostly_agree(a: &Puzzle, b: &Puzzle) -> bool {
    let (a, b) = (a.givens(), b.givens());
    let shared = a.as_bytes().iter().zip(b.as_bytes()).filter(|&(&a, &b)| a != 0 && b != 0);
    HALF.is_reached(shared.clone().filter(|(a, b)| a == b).count(), shared.count())
}
