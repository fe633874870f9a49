//! Solutions in ascending order, as the reference solver meets them, without its slowness.

use super::effort::Effort;
use super::lanes::request::{Kernel, Order, Request, kernel_for};
use super::problem::Problem;
use super::{any_size, auto, lanes, variant};
use crate::grid::{DigitSet, Grid, Puzzle, Shape};
use crate::solver::types::halt::{Deadline, Halt, TimedOut, Visit};
use crate::solver::types::listener::KeepFirst;

/// The most solutions that are gathered and sorted at a time.
const MOST_SORTED: u64 = 1024;

/// The guesses for a search in reading order. It picks poor cells and cannot share out its
/// branches, so it is soon given up.
const READING_BUDGET: u32 = 512;

/// Visits every solution: in ascending order up to 9x9, and beyond that in an order that depends on
/// the puzzle alone. The givens must not clash.
pub(crate) fn search(puzzle: &Puzzle, effort: Effort, visit: Visit) -> Result<(), Halt> {
    if is_promised(puzzle.shape()) {
        visit_in_order(puzzle, effort.deadline, visit)
    } else if puzzle.rules().is_empty() {
        any_size::search(puzzle.to_candidates(), effort, visit)
    } else {
        variant::search(&puzzle.to_candidates(), effort, visit)
    }
}

/// Takes puzzles that have several solutions, each with one of them, and replaces that one with the
/// first that [`search`] would visit. If time runs out, the solution that is known is kept.
pub(crate) fn replace_with_first(
    ambiguous: Vec<(&Puzzle, &mut Grid)>,
    effort: impl Fn() -> Effort,
) {
    let (mut small_puzzles, mut their_solutions) = (Vec::new(), Vec::new());
    for (puzzle, solution) in ambiguous {
        if is_promised(puzzle.shape()) {
            small_puzzles.push(puzzle);
            their_solutions.push(solution);
        } else if kernel_for(&puzzle.into()).is_some() || !puzzle.rules().is_empty() {
            // Which solution the lanes meet first depends on how many lanes the CPU has.
            let _ = search(puzzle, effort(), &mut |first| {
                solution.clone_from(first);
                Err(Halt::Enough)
            });
        }
    }
    if !small_puzzles.is_empty() {
        lower_all(&small_puzzles, &mut their_solutions, || effort().deadline);
    }
}

/// Whether order is promised for this shape. Beyond 9x9 it would cost too much.
fn is_promised(shape: Shape) -> bool {
    shape.size() <= Shape::CLASSIC.size()
}

/// Replaces a known solution of each puzzle with the smallest, as far as time allows.
fn lower_all(puzzles: &[&Puzzle], solutions: &mut [&mut Grid], deadline: impl Fn() -> Deadline) {
    // Guessing in reading order meets the smallest solution first, and with deductions between
    // the guesses it seldom strays. Where it does, or the puzzle is no classic 9x9, probes take
    // over. Should they run out of time, the smallest solution so far stands.
    let problems: Vec<Problem> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
    let mut firsts: Vec<Option<Grid>> = vec![None; puzzles.len()];
    let request = Request {
        kernel: Kernel::Classic,
        order: Order::Reading,
        limit: 1,
        budget: READING_BUDGET,
    };
    lanes::search(&problems, request, &mut KeepFirst(&mut firsts));
    for ((puzzle, solution), first) in puzzles.iter().zip(solutions).zip(firsts) {
        match first {
            Some(smallest) => **solution = smallest,
            None => lower_by_probes(puzzle, solution, deadline()).unwrap_or_default(),
        }
    }
}

/// Cell by cell, asks for a solution with a smaller digit there, and fixes the cell when none has.
fn lower_by_probes(
    puzzle: &Puzzle,
    solution: &mut Grid,
    deadline: Deadline,
) -> Result<(), TimedOut> {
    let mut remaining = any_size::propagate(puzzle.to_candidates());
    while let Some(candidates) = remaining.take()
        && let Some(cell) = candidates.first_open()
        && let Some(digit) = solution.get(cell)
    {
        let smaller = candidates[cell] & DigitSet::up_to(digit.index());
        let better = match smaller.is_empty() {
            true => None,
            false => auto::any_solution((&candidates.narrowed(cell, smaller)).into(), deadline)?,
        };
        remaining = match better {
            Some(better) => {
                *solution = better;
                Some(candidates)
            }
            None => any_size::propagate(candidates.narrowed(cell, digit)),
        };
    }
    Ok(())
}

/// Visits every solution in ascending order: splits the puzzle until its parts can be sorted.
fn visit_in_order(puzzle: &Puzzle, deadline: Deadline, visit: Visit) -> Result<(), Halt> {
    let mut parts = vec![puzzle.to_candidates()];
    while let Some(part) = parts.pop() {
        deadline.check()?;
        let Some(part) = any_size::propagate(part) else { continue };
        let (mut solutions, tally) = auto::solutions((&part).into(), MOST_SORTED, deadline);
        if !tally.finished {
            return Err(Halt::TimedOut);
        }
        match part.first_open().filter(|_| tally.solutions == MOST_SORTED) {
            Some(cell) => {
                let ascending: Vec<_> =
                    part[cell].iter().map(|digit| part.narrowed(cell, digit)).collect();
                parts.extend(ascending.into_iter().rev());
            }
            None => {
                solutions.sort_unstable();
                solutions.iter().try_for_each(&mut *visit)?;
            }
        }
    }
    Ok(())
}
