//! Which of the grids in one record are puzzles, and which only belong to one.
//!
//! Names are hints, and content decides: an unsolved grid is a puzzle whatever its key is called.

use crate::grid::Puzzle;
use crate::parser::cells::with_rules;
use crate::parser::matching::{Condition, Content, Manner, Match, Reason, Role};
use crate::parser::names::Meaning;
use crate::parser::thresholds::{GRIDS_OF_ONE_RECORD, HALF, SHORTFALL_OF_AN_ID};
use crate::parser::types::{Fault, ParseError};

/// What holds the grids together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bond {
    /// A line or a table's row: a full grid there is an answer even if it is wrong.
    Line,
    /// The members of an object, whose keys may say what each is.
    Object,
    /// A list of like values: only a full grid that completes its neighbour is no record.
    List,
}

/// A match, and what its name says of it.
pub(crate) type Member = (Meaning, Match);

/// Skips the grids that only belong to another, such as its solution. A player's progress is given
/// to its puzzle.
pub(crate) fn assign_roles(members: &mut [Member], bond: Bond) {
    for (meaning, found) in members.iter_mut() {
        if *meaning == Meaning::Puzzle && found.is_result() {
            found.condition = Condition::None;
        }
    }
    let results: Vec<usize> =
        (0..members.len()).filter(|&nth| members[nth].1.is_result()).collect();
    if results.len() > GRIDS_OF_ONE_RECORD {
        let is_answer = |member: &Member| member.0 == Meaning::Solution && !member.1.is_unsolved;
        if !members.iter().filter(|member| member.1.is_result()).all(is_answer) {
            let answers =
                members.iter_mut().filter(|member| member.1.is_result() && is_answer(member));
            answers.for_each(|(_, found)| found.skip(Reason::BelongsToPuzzle(Role::Solution)));
        }
        return;
    }
    for &nth in results.iter().rev() {
        let others = results.iter().filter(|&&other| other != nth && members[other].1.is_result());
        let role = |&other: &usize| Some((other, role(&members[nth], &members[other], bond)?));
        let Some((owner, role)) = others.into_iter().find_map(role) else { continue };
        let grid = members[nth].1.entry().map(|entry| entry.puzzle.clone());
        if let (Role::Progress, Some(grid), Some(owner)) =
            (role, grid, members[owner].1.entry_mut())
            && owner.progress().is_none()
            && grid.shape() == owner.puzzle.shape()
        {
            owner.set_progress(grid);
        }
        let is_assumed = role == Role::Progress && members[nth].0 == Meaning::Unknown;
        if let (Content::Puzzle(_, how), true) = (&mut members[owner].1.content, is_assumed) {
            *how = Manner::Assuming("with the fuller grid beside it as a player's progress".into());
        }
        if members[nth].1.is_certain() {
            members[owner].1.condition = Condition::None;
        }
        members[nth].1.skip(Reason::BelongsToPuzzle(role));
    }
}

/// Gives the rules that some members of a record list to the givens beside them.
pub(crate) fn join_members(members: &mut Vec<Member>) {
    while let Some(nth) = members.iter().rposition(|(_, found)| found.lacks_givens) {
        let size = members[nth].1.size;
        let is_givens = |&other: &usize| {
            let (meaning, found) = &members[other];
            other != nth
                && found.entry().is_some()
                && found.size == size
                && *meaning != Meaning::Solution
                && (found.is_unsolved || *meaning == Meaning::Puzzle)
        };
        // Two killers side by side are two puzzles, but cages and regions are one.
        let is_other_kind = |&other: &usize| {
            !members[other].1.lacks_givens || members[other].1.condition != members[nth].1.condition
        };
        let candidates = (0..members.len()).filter(is_givens).filter(is_other_kind);
        let Some(givens) = candidates.min_by_key(|&other| {
            (members[other].0 != Meaning::Puzzle, members[other].1.lacks_givens)
        }) else {
            return;
        };
        let (_, rules) = members.remove(nth);
        let givens = &mut members[givens - usize::from(givens > nth)];
        *givens = (Meaning::Puzzle, joined(&givens.1, &rules));
    }
}

/// The puzzle that the givens of one match make with the rules of another.
pub(crate) fn joined(givens: &Match, rules: &Match) -> Match {
    let content = match (&givens.content, &rules.content) {
        (Content::Puzzle(entry, manner), Content::Puzzle(ruled, rules_manner)) => {
            let place = |_, fault| ParseError::new(fault, rules.first, 1);
            with_rules(entry.clone(), ruled.puzzle.rules().into(), place).map_or_else(
                Content::Invalid,
                |mut entry| {
                    entry.set_caveat(ruled.static_caveat());
                    Content::Puzzle(
                        entry,
                        if rules.is_guess() { rules_manner } else { manner }.clone(),
                    )
                },
            )
        }
        (Content::Invalid(error), _) | (_, Content::Invalid(error)) => {
            Content::Invalid(error.clone())
        }
        _ => Content::Skipped(Reason::BelongsToPuzzle(Role::GivensOfVariant)),
    };
    let (first, last) = (givens.first.min(rules.first), givens.last.max(rules.last));
    Match {
        format: givens.format,
        record: givens.record.clone(),
        ..Match::new(first, last, content)
    }
}

/// A row has one result, so a puzzle beside the column of puzzles gets a warning instead.
pub(crate) fn keep_to_column(members: &mut [Member]) {
    if members.iter().any(|(meaning, found)| *meaning == Meaning::Puzzle && found.is_result()) {
        let others =
            members.iter_mut().filter(|member| member.0 != Meaning::Puzzle && member.1.is_result());
        let reason = "this row has a second puzzle, outside the column of puzzles";
        others.for_each(|(_, found)| found.skip(Reason::NearMiss(reason.into())));
    }
}

/// What `this` is to the puzzle `other`, if it is not a puzzle of its own.
fn role((meaning, this): &Member, (other_meaning, other): &Member, bond: Bond) -> Option<Role> {
    let grids = this.entry().zip(other.entry()).map(|(this, other)| (&this.puzzle, &other.puzzle));
    let follows_from = grids.is_some_and(|(this, other)| follows_from(this, other));
    let is_named = *other_meaning == Meaning::Puzzle && *meaning != Meaning::Puzzle;
    let is_variant = |found: &Match| matches!(found.fault(), Some(Fault::Variant(_)));
    let is_empty = |found: &Match| found.entry().is_some_and(|entry| is_empty(&entry.puzzle));
    if bond == Bond::List {
        (follows_from && !this.is_unsolved).then_some(Role::Solution)
    } else if this.is_unsolved && [meaning, other_meaning].contains(&&Meaning::Category) {
        None
    } else if is_variant(other) && *meaning == Meaning::Solution {
        Some(Role::Solution)
    } else if is_variant(this) || is_variant(other) {
        (!is_variant(this) && !other.is_unsolved).then_some(Role::GivensOfVariant)
    } else if !other.is_unsolved && !is_named {
        (bond == Bond::Line && grids.is_some_and(|(this, other)| this == other))
            .then_some(Role::Copy)
    } else if *meaning == Meaning::Progress && (is_named || follows_from) {
        Some(Role::Progress)
    } else if *meaning == Meaning::Solution {
        let is_another_puzzle = this.is_unsolved && grids.is_some_and(|(a, b)| !agree(a, b));
        (is_named || !is_another_puzzle).then_some(Role::Solution)
    } else if *other_meaning == Meaning::Solution || *meaning == Meaning::Puzzle && !follows_from {
        None
    } else if is_empty(this) && !is_empty(other) {
        Some(Role::EmptyGrid)
    } else if !this.is_unsolved {
        (bond == Bond::Line || is_named || follows_from || this.entry().is_none())
            .then_some(Role::Solution)
    } else if follows_from {
        Some(Role::Progress)
    } else if grids.is_some_and(|(this, other)| this == other) {
        let layouts = [this, other].map(|found| found.entry().map(|entry| entry.layout));
        (is_named || layouts[0] != layouts[1]).then_some(Role::Copy)
    } else {
        let is_short =
            SHORTFALL_OF_AN_ID.is_exceeded(other.cells.saturating_sub(this.cells), other.cells);
        let is_weak = !this.is_certain() && other.is_certain() && this.size != other.size;
        (is_weak || bond == Bond::Line && is_short && this.entry().is_none()).then_some(Role::Id)
    }
}

pub(crate) fn is_empty(puzzle: &Puzzle) -> bool {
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
pub(crate) fn agree(a: &Puzzle, b: &Puzzle) -> bool {
    let (a, b) = (a.givens(), b.givens());
    let shared = a.as_bytes().iter().zip(b.as_bytes()).filter(|&(&a, &b)| a != 0 && b != 0);
    HALF.is_reached(shared.clone().filter(|(a, b)| a == b).count(), shared.count())
}
