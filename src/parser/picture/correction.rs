//! Corrects what was misread with the solver. A published puzzle has exactly one solution, so a
//! reading with exactly one solution is taken to be right.
//!
//! The *cost* of a reading is the sum of the costs of its changes. Only what a classifier is unsure of
//! is cheap to change, so a puzzle that really is improper stays as it is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use super::change::{Change, changes_to_cages};
use super::rules::Cages;
use super::transcript::{Doubts, Transcript};
use crate::grid::rules::RuleKind;
use crate::grid::{Cell, Grid, Puzzle, Rule};
use crate::solver::{Outcome, Solver, TimedOut};

/// A reading that costs more than this is never accepted.
const MAX_COST: f32 = 7.0;

/// A digit, a sum or a wall is doubtful if some change to it costs less than this.
const DOUBTFUL_COST: f32 = 4.0;

/// The cheapest proper reading is accepted only if every proper reading with another solution costs
/// at least this much more.
const MIN_MARGIN: f32 = 2.0;
/// A reading that needed corrections comes from a poor picture, so it needs a wider margin.
const MIN_MARGIN_IF_CORRECTED: f32 = 5.0;

/// The maximum number of changes in a reading.
const MAX_CHANGES: usize = 4;

/// The maximum number of readings that are considered. Most of a killer's are rejected at once,
/// because their sums have the wrong total.
const MAX_READINGS: usize = 50_000;

/// The maximum number of readings that are solved. With variant rules each takes far longer.
const MAX_SOLVED: usize = 3000;
const MAX_SOLVED_WITH_RULES: usize = 300;

/// With variant rules, a wrong reading may be very slow to solve.
const SOLVER_TIMEOUT: Duration = Duration::from_secs(2);

/// The likeliest reading under one choice of rules and one division of the digits into givens and a
/// player's digits, and the changes that may be made to it.
pub(super) struct Hypothesis<'a> {
    pub(super) givens: Grid,
    /// All the rules but the cages.
    pub(super) rules: Vec<Rule>,
    cages: Option<&'a Cages>,
    /// Each change with its cost, the cheapest first.
    changes: Vec<(Change<'a>, f32)>,
}

/// The outcome of the search for a proper reading.
#[allow(clippy::large_enum_variant, reason = "only one exists at a time")]
pub(super) enum SearchResult<'a> {
    Found(ProperReading<'a>),
    /// Two proper readings with different solutions cost nearly the same.
    Ambiguous,
    /// There is no proper reading, or there are too many readings to check.
    NotFound,
}

/// A reading that has exactly one solution.
pub(super) struct ProperReading<'a> {
    pub(super) transcript: Transcript,
    pub(super) solution: Grid,
    /// The changes from the likeliest reading, in the order of their cells.
    pub(super) corrections: Vec<Change<'a>>,
}

impl<'a> ProperReading<'a> {
    /// Whether this solution is sure to be one of the reading with these changes too. Then that
    /// reading has either this solution or several.
    fn survives(&self, changes: &[Change<'a>]) -> bool {
        let has_own_changes = self.corrections.iter().all(|own| changes.contains(own));
        has_own_changes
            && changes.iter().all(|change| {
                self.corrections.contains(change) || !change.may_rule_out(&self.solution)
            })
    }
}

impl<'a> Hypothesis<'a> {
    pub(super) fn new(
        (givens, mut changes): (Grid, Vec<(Change<'a>, f32)>),
        rules: Vec<Rule>,
        cages: Option<&'a Cages>,
    ) -> Self {
        changes.extend(cages.into_iter().flat_map(changes_to_cages));
        changes.retain(|&(_, cost)| cost < MAX_COST + MIN_MARGIN_IF_CORRECTED);
        changes.sort_by(|a, b| a.1.total_cmp(&b.1));
        Self { givens, rules, cages, changes }
    }

    pub(super) fn likeliest_reading(&self) -> Transcript {
        self.reading_with(&[])
    }

    /// What may have been misread. If the sums of a killer have the wrong total, some sum was misread
    /// however sure it seems, and so the least sure of those that could make up the total are doubtful.
    pub(super) fn doubts(&self) -> Doubts {
        let cheapest_repair =
            self.changes.iter().find(|&&(change, _)| self.has_right_total(&[change]));
        let repair_cost = cheapest_repair.map_or(0.0, |&(_, cost)| cost + MIN_MARGIN);
        let is_doubtful = |&&(change, cost): &&(Change, f32)| {
            cost < DOUBTFUL_COST
                || cost < repair_cost
                    && !self.has_right_total(&[])
                    && self.has_right_total(&[change])
        };
        let changes = self.changes.iter().filter(is_doubtful).map(|&(change, _)| change);
        Doubts {
            shortfall: self.cages.and_then(|cages| cages.shortfall).unwrap_or(0),
            ..Doubts::about(changes)
        }
    }

    /// Whether the likeliest reading has exactly one solution.
    pub(super) fn is_proper(&self) -> bool {
        self.has_right_total(&[]) && matches!(self.solve_with(&[]), Ok(Some(_)))
    }

    /// Searches for the cheapest proper reading.
    pub(super) fn search(&self) -> SearchResult<'a> {
        let is_classic = self.rules.is_empty() && self.cages.is_none();
        let max_solved = if is_classic { MAX_SOLVED } else { MAX_SOLVED_WITH_RULES };
        let (mut best, mut limit, mut solved): (Option<ProperReading>, f32, usize) =
            (None, MAX_COST, 0);
        for (count, (cost, changes)) in self.sets_of_changes().enumerate() {
            if cost >= limit {
                break;
            } else if count == MAX_READINGS || solved == max_solved {
                return SearchResult::NotFound;
            } else if !self.has_right_total(&changes)
                || best.as_ref().is_some_and(|best| best.survives(&changes))
            {
                continue;
            }
            solved += 1;
            match (self.solve_with(&changes), &best) {
                (Err(TimedOut), _) => return SearchResult::NotFound,
                (Ok(Some(reading)), None) => {
                    limit = if changes.is_empty() {
                        self.margin_of_likeliest(&reading.solution)
                    } else {
                        cost + MIN_MARGIN_IF_CORRECTED
                    };
                    best = Some(reading);
                }
                (Ok(Some(other)), Some(reading)) if other.solution != reading.solution => {
                    return SearchResult::Ambiguous;
                }
                _ => {}
            }
        }
        best.map_or(SearchResult::NotFound, SearchResult::Found)
    }

    /// The cost up to which the search must go on if the likeliest reading has this solution. It is 0
    /// if no cheap change can rule that solution out, however many digits might be a player's.
    fn margin_of_likeliest(&self, solution: &Grid) -> f32 {
        let is_rival =
            |&(change, cost): &(Change, f32)| cost < MIN_MARGIN && change.may_rule_out(solution);
        if self.changes.iter().any(is_rival) { MIN_MARGIN } else { 0.0 }
    }

    /// Every set of changes that can be made together, with its cost, the cheapest first.
    ///
    /// This is a best-first search. Each set has two successors: a later change in the list either
    /// replaces its last change or is added to it. That visits every set once.
    fn sets_of_changes(&self) -> impl Iterator<Item = (f32, Vec<Change<'a>>)> {
        // The bits of a cost sort as the cost does, since it is never negative.
        let mut queue = BinaryHeap::from([Reverse((0.0_f32.to_bits(), Vec::<usize>::new()))]);
        std::iter::from_fn(move || {
            let Reverse((cost, chosen)) = queue.pop()?;
            let change = |&index: &usize| self.changes[index].0;
            let without_last = chosen.split_last().map(|(_, rest)| rest);
            let with_last = (chosen.len() < MAX_CHANGES).then_some(&chosen[..]);
            for prefix in [without_last, with_last].into_iter().flatten() {
                let fits = |next: &usize| {
                    prefix.iter().all(|own| !change(own).conflicts_with(change(next)))
                };
                let mut later = chosen.last().map_or(0, |last| last + 1)..self.changes.len();
                if let Some(next) = later.find(fits) {
                    let successor = [prefix, &[next]].concat();
                    let cost: f32 = successor.iter().map(|&index| self.changes[index].1).sum();
                    queue.push(Reverse((cost.abs().to_bits(), successor)));
                }
            }
            Some((f32::from_bits(cost), chosen.iter().map(change).collect()))
        })
    }

    /// Whether the sums add up to what they must after these changes.
    fn has_right_total(&self, changes: &[Change]) -> bool {
        let increase = |change: &Change| match *change {
            Change::Sum { from, to, .. } => i32::from(to) - i32::from(from),
            _ => 0,
        };
        let shortfall = self.cages.and_then(|cages| cages.shortfall);
        shortfall.is_none_or(|shortfall| changes.iter().map(increase).sum::<i32>() == shortfall)
    }

    fn reading_with(&self, changes: &[Change]) -> Transcript {
        let mut givens = self.givens.clone();
        let list = self.cages.iter().flat_map(|cages| &cages.list);
        let mut cages: Vec<(u16, Vec<Cell>)> =
            list.map(|cage| (cage.sum.likeliest(), cage.cells.clone())).collect();
        for change in changes {
            match *change {
                Change::Given { cell, to, .. } => givens.set(cell, to),
                Change::Sum { cage, to, .. } => cages[cage].0 = to,
                Change::Move(moved) => {
                    cages[moved.from].1.retain(|cell| !moved.cells.contains(cell));
                    cages[moved.to].1.extend(&moved.cells);
                }
            }
        }
        let cage_rules =
            cages.into_iter().map(|(sum, cells)| Rule::new(RuleKind::CAGE, [sum], cells));
        Transcript { givens, rules: self.rules.iter().cloned().chain(cage_rules).collect() }
    }

    /// Makes these changes, and returns the reading if it is proper.
    fn solve_with(&self, changes: &[Change<'a>]) -> Result<Option<ProperReading<'a>>, TimedOut> {
        let transcript = self.reading_with(changes);
        if transcript.givens.has_clash() {
            return Ok(None);
        }
        let puzzle = Puzzle::from(transcript.givens.clone()).with_rules(transcript.rules.clone());
        match puzzle.map(|puzzle| Solver::new().timeout(SOLVER_TIMEOUT).solve(&puzzle)) {
            Ok(Outcome::Solved(solution)) => {
                let mut corrections = changes.to_vec();
                corrections.sort_by_key(|change| change.cell());
                Ok(Some(ProperReading { transcript, solution, corrections }))
            }
            Ok(Outcome::Unproved(_) | Outcome::TimedOut) => Err(TimedOut),
            _ => Ok(None),
        }
    }
}
