//! Leaves out of a hint the steps that its digit does not need.
//!
//! The search for a hint always takes the simplest step, without knowing whether that leads
//! anywhere. So each step is then left out in turn, and stays out if the others still reach a
//! digit.

use std::cmp::Reverse;

use super::boards::Boards;
use super::candidate_set::CandidateSet;
use super::deduction::Deduction;
use super::hints::find_single;

/// A deduction, with what it needs and what it does.
struct FoundStep {
    /// The ways to justify the step, each with its premises. The first is the one that was found.
    reasons: Vec<(Deduction, CandidateSet)>,
    targets: CandidateSet,
}

impl FoundStep {
    fn deduction(&self) -> &Deduction {
        &self.reasons[0].0
    }

    /// A deduction that justifies the step in this position, if there is one.
    fn reason_on(&self, boards: &Boards) -> Option<&Deduction> {
        let remaining = CandidateSet::on(&boards[self.deduction().grid]);
        let reason = self.reasons.iter().find(|(_, premises)| (*premises & remaining).is_empty());
        reason.map(|(deduction, _)| deduction)
    }
}

/// The deductions that are needed to place a digit in the position `start`. `found` is a sequence
/// that ends by placing one, and the result may end with another.
pub(super) fn needed(start: &Boards, found: Vec<Deduction>) -> Vec<Deduction> {
    if found.len() < 3 && found.last().is_none_or(|last| last.technique.is_single()) {
        return found;
    }
    let steps = describe(start, found);
    let mut kept: Vec<usize> = (0..steps.len()).collect();
    // If either of two steps would be enough, the harder one is left out.
    let mut hardest_first = kept.clone();
    hardest_first.sort_by_key(|&index| Reverse((steps[index].deduction().rating, index)));
    for left_out in hardest_first {
        let others = kept.iter().copied().filter(|&index| index != left_out);
        if let Some(fewer) = reaching_digit(start, &steps, others) {
            kept = fewer;
        }
    }
    let mut boards = start.clone();
    let mut needed = Vec::new();
    for step in kept.into_iter().map(|index| &steps[index]) {
        let reason = step.reason_on(&boards).expect("a kept step holds");
        let deduction = reason.clone().moved_to(&boards[reason.grid], step.targets);
        boards.apply(&deduction);
        needed.push(deduction);
    }
    if needed.last().is_none_or(|last| last.placed.is_none()) {
        needed.extend(boards.find(find_single));
    }
    needed
}

/// Works out the premises and targets of each deduction. A final single is left out, since the hint
/// may end with any single.
fn describe(start: &Boards, found: Vec<Deduction>) -> Vec<FoundStep> {
    let mut boards = start.clone();
    let mut steps = Vec::new();
    for deduction in found.into_iter().filter(|deduction| !deduction.technique.is_single()) {
        let (board, start) = (&boards[deduction.grid], &start[deduction.grid]);
        let with_premises = |reason: Deduction| {
            let premises = reason.all_premises(board, start);
            (reason, premises)
        };
        let reasons = deduction.in_each_house(board).map(with_premises).collect();
        let targets = deduction.targets(board, start);
        boards.apply(&deduction);
        // Keep only the targets that the original sequence has removed by this point. Removing
        // more could make a single appear before the last step.
        let targets = targets - CandidateSet::on(&boards[deduction.grid]);
        steps.push(FoundStep { reasons, targets });
    }
    steps
}

/// Applies the chosen steps in order, and skips any that no longer holds. Returns those that were
/// applied, if they place a digit or leave a single.
fn reaching_digit(
    start: &Boards,
    steps: &[FoundStep],
    chosen: impl Iterator<Item = usize>,
) -> Option<Vec<usize>> {
    let mut boards = start.clone();
    let mut applied = Vec::new();
    for index in chosen {
        let step = &steps[index];
        if let Some(&Deduction { grid, .. }) = step.reason_on(&boards) {
            boards.remove(grid, step.targets & CandidateSet::on(&boards[grid]));
            applied.push(index);
        }
    }
    let has_placed = applied.last().is_some_and(|&last| steps[last].deduction().placed.is_some());
    (has_placed || boards.find(find_single).is_some()).then_some(applied)
}

#[cfg(test)]
mod tests {
    use crate::generator::{Generator, Variant};
    use crate::grid::Move;
    use crate::logic::deduction::Pattern;
    use crate::logic::{Advice, Analyst, Band};

    /// A step that is kept is shown on a board with more candidates than the one that it was found on.
    #[test]
    fn a_step_on_a_sum_still_holds_once_other_steps_are_left_out() {
        let generator = Generator::new(2).variant(Variant::Killer).ratings(Band::Hard.ratings());
        let mut count = 0;
        for puzzle in generator.puzzles().unwrap().take(8).map(|made| made.puzzle) {
            let mut progress = puzzle.clone();
            while let Ok(Advice::Onward(steps)) = Analyst::new().hint(&puzzle, &progress)
                && let Some(placed) = steps.last().and_then(|step| step.placed())
            {
                for step in &steps {
                    if let Pattern::Sum(sum, usage) = step.deduction.pattern {
                        let ruled_out =
                            sum.ruled_out(usage, &step.before, step.before.cell_digits());
                        assert!(
                            step.deduction.removed.iter().all(|&lost| ruled_out.contains(lost)),
                            "{progress}"
                        );
                        count += 1;
                    }
                }
                progress = progress.after(Move::Place(placed.cell, placed.digit));
            }
        }
        assert!(count > 300, "{count}");
    }
}
