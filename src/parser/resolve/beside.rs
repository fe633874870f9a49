//! Which of the grids in one record are puzzles, and which only belong to one.
//!
//! Names are hints, and content decides: an unsolved grid is a puzzle whatever its key is called.

use crate::grid::Puzzle;
use crate::parser::cells::fit;
use crate::parser::matching::{Condition, Content, Manner, Match, Reason, Role};
use crate::parser::names::Meaning;
use crate::parser::thresholds::{GRIDS_OF_ONE_RECORD, HALF, SHORTFALL_OF_AN_ID};
use crate::parser::types::Fault;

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

/// A found, and what its name says of it.
pub(crate) type Member = (Meaning, Match);

/// Skips the grids that only belong to another, such as its solution. A player's progress is given
/// to its puzzle.
pub(crate) fn assign_roles(members: &mut [Member], bond: Bond) {
    for (meaning, found) in members.iter_mut() {
        if *meaning == Meaning::Puzzle && found.is_result() {
            found.condition = Condition::None;
        }
    }
    let results: Vec<usize> = (0..members.len()).filter(|&it| members[it].1.is_result()).collect();
    if results.len() > GRIDS_OF_ONE_RECORD {
        let is_answer = |it: &Member| it.0 == Meaning::Solution && !it.1.is_unsolved;
        if !members.iter().filter(|it| it.1.is_result()).all(is_answer) {
            let answers = members.iter_mut().filter(|it| it.1.is_result() && is_answer(it));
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

/// Adds the rules of one match to the givens of another, and returns whether it did. If they
/// `may_be_unrelated`, it does not where the givens are a puzzle that the rules leave unsolvable.
pub(crate) fn join_rules(givens: &mut Match, rules: &Match, may_be_unrelated: bool) -> bool {
    let (Some(entry), Some(ruled)) = (givens.entry(), rules.entry()) else { return false };
    let all_rules = entry.puzzle.rules().iter().chain(ruled.puzzle.rules()).cloned();
    let Some(puzzle) =
        entry.puzzle.clone().with_rules(all_rules).ok().filter(|_| givens.size == rules.size)
    else {
        return false;
    };
    if may_be_unrelated && rules.is_guess() && fit::is_unsolvable_classic(&puzzle) {
        return false;
    }
    if let Content::Puzzle(entry, manner) = &mut givens.content {
        entry.puzzle = puzzle;
        entry.set_caveat(ruled.static_caveat());
        if let Content::Puzzle(_, Manner::Assuming(words)) = &rules.content {
            *manner = Manner::Assuming(words.clone());
        }
    }
    (givens.condition, givens.last) = (Condition::None, givens.last.max(rules.last));
    true
}

/// A row has one result, so a puzzle beside the column of puzzles gets a warning instead.
pub(crate) fn keep_to_column(members: &mut [Member]) {
    if members.iter().any(|(meaning, it)| *meaning == Meaning::Puzzle && it.is_result()) {
        let others = members.iter_mut().filter(|it| it.0 != Meaning::Puzzle && it.1.is_result());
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
    let is_empty = |it: &Match| it.entry().is_some_and(|it| is_empty(&it.puzzle));
    if bond == Bond::List {
        (follows_from && !this.is_unsolved).then_some(Role::Solution)
    } else if this.is_unsolved && [meaning, other_meaning].contains(&&Meaning::Category) {
        None
    } else if is_variant(other) && *meaning == Meaning::Solution {
        Some(Role::Solution)
    } else if is_variant(this) || is_variant(other) {
        (!is_variant(this) && !other.is_unsolved).then_some(Role::GivensOfVariant)
    } else if !other.is_unsolved && !is_named {
        None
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
        let layouts = [this, other].map(|it| it.entry().map(|entry| entry.layout));
        (is_named || layouts[0] != layouts[1]).then_some(Role::Copy)
    } else {
        let is_short =
            SHORTFALL_OF_AN_ID.is_exceeded(other.cells.saturating_sub(this.cells), other.cells);
        let is_weak = !this.is_certain() && other.is_certain() && this.size != other.size;
        (is_weak || bond == Bond::Line && is_short && this.entry().is_none()).then_some(Role::Id)
    }
}

pub(crate) fn is_empty(puzzle: &Puzzle) -> bool {
    puzzle.limits().is_none() && puzzle.givens().as_bytes().iter().all(|&it| it == 0)
}

/// Whether `later` has all the givens of `puzzle`, and more digits or marks.
pub(crate) fn follows_from(later: &Puzzle, puzzle: &Puzzle) -> bool {
    let has_more = || later.givens() != puzzle.givens() || later.has_marks() && !puzzle.has_marks();
    later.givens().extends(puzzle.givens())
        && has_more()
        && puzzle.givens().as_bytes().iter().any(|&it| it > 0)
}

/// Whether two grids mostly have the same digit where both have one.
pub(crate) fn agree(a: &Puzzle, b: &Puzzle) -> bool {
    let (a, b) = (a.givens(), b.givens());
    let shared = a.as_bytes().iter().zip(b.as_bytes()).filter(|&(&a, &b)| a != 0 && b != 0);
    HALF.is_reached(shared.clone().filter(|(a, b)| a == b).count(), shared.count())
}
