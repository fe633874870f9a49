//! Finds solutions in a fixed order with the fast engines. Up to 9x9 the order is ascending, as in
//! the reference solver. For larger grids it depends only on the puzzle.

use super::effort::Effort;
use super::lanes::request::{Kernel, LaneRequest, Order, kernel_for};
use super::problem::Problem;
use super::{any_size, auto, lanes, variant};
use crate::grid::{DigitSet, Grid, Puzzle, Shape};
use crate::solver::types::halt::{Deadline, Halt, TimedOut, Visit};
use crate::solver::types::listener::KeepFirst;
use crate::solver::types::tally::Tally;

/// The most solutions that are gathered and sorted at a time.
const MAX_SORTED_SOLUTIONS: u64 = 1024;

/// The guesses allowed to a search in reading order. Such a search picks poor cells and cannot
/// share its branches among lanes, so it is abandoned early.
const READING_ORDER_BUDGET: u32 = 512;

/// Visits every solution: in ascending order up to 9x9, and beyond that in an order that depends on
/// the puzzle alone. The givens must not clash.
pub(crate) fn search(puzzle: &Puzzle, effort: Effort, visit: Visit) -> Result<(), Halt> {
    if has_ordered_solutions(puzzle.shape()) {
        visit_in_order(puzzle, effort.deadline, visit)
    } else if puzzle.rules().is_empty() {
        any_size::search(puzzle.to_candidates(), effort, visit)
    } else {
        variant::search(&puzzle.to_candidates(), effort, visit)
    }
}

/// Takes puzzles that have several solutions, each paired with one known solution, and replaces
/// that solution with the first that [`search`] would visit. If time runs out, a known solution is
/// kept.
pub(crate) fn replace_with_first<'a>(
    ambiguous: impl Iterator<Item = (&'a Puzzle, &'a mut Grid)>,
    effort: impl Fn() -> Effort,
) {
    let (mut small_puzzles, mut small_solutions) = (Vec::new(), Vec::new());
    for (puzzle, solution) in ambiguous {
        if has_ordered_solutions(puzzle.shape()) {
            small_puzzles.push(puzzle);
            small_solutions.push(solution);
        } else if kernel_for(&puzzle.into()).is_some() || !puzzle.rules().is_empty() {
            // Which solution the lanes find first depends on how many lanes the CPU has, so search
            // again in an order that does not.
            let _ = search(puzzle, effort(), &mut |first| {
                solution.clone_from(first);
                Err(Halt::Enough)
            });
        }
    }
    if !small_puzzles.is_empty() {
        replace_with_smallest(&small_puzzles, &mut small_solutions, || effort().deadline);
    }
}

/// Whether solutions come in ascending order for this shape. Beyond 9x9 that would cost too much.
fn has_ordered_solutions(shape: Shape) -> bool {
    shape.size() <= Shape::CLASSIC.size()
}

/// Replaces a known solution of each puzzle with the smallest, as far as time allows.
fn replace_with_smallest(
    puzzles: &[&Puzzle],
    solutions: &mut [&mut Grid],
    deadline: impl Fn() -> Deadline,
) {
    // Guessing in reading order finds the smallest solution first, and with deductions between the
    // guesses it seldom takes long. If it does, or if the puzzle is not a classic 9x9, the solution
    // is lowered cell by cell instead. If that runs out of time, the smallest solution so far is
    // kept.
    let problems: Vec<Problem> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
    let mut firsts: Vec<Option<Grid>> = vec![None; puzzles.len()];
    let request = LaneRequest {
        kernel: Kernel::Classic,
        order: Order::Reading,
        limit: 1,
        budget: READING_ORDER_BUDGET,
    };
    let tallies = &mut vec![Tally::default(); puzzles.len()];
    lanes::search(&problems, tallies, request, &mut KeepFirst(&mut firsts));
    for ((puzzle, solution), first) in puzzles.iter().zip(solutions).zip(firsts) {
        match first {
            Some(smallest) => **solution = smallest,
            None => lower_cell_by_cell(puzzle, solution, deadline()).unwrap_or_default(),
        }
    }
}

/// Lowers `solution` to the smallest one. For each open cell in reading order, this searches for a
/// solution with a smaller digit there, and fixes the cell's digit once there is none.
fn lower_cell_by_cell(
    puzzle: &Puzzle,
    solution: &mut Grid,
    deadline: Deadline,
) -> Result<(), TimedOut> {
    let mut remaining = auto::propagate(puzzle.to_candidates());
    while let Some(candidates) = remaining.take()
        && let Some(cell) = candidates.first_open()
        && let Some(digit) = solution.get(cell)
    {
        let smaller = candidates[cell] & DigitSet::up_to(digit.index());
        let better = if smaller.is_empty() {
            None
        } else {
            auto::any_solution((&candidates.narrowed(cell, smaller)).into(), deadline)?
        };
        remaining = match better {
            Some(better) => {
                *solution = better;
                Some(candidates)
            }
            None => auto::propagate(candidates.narrowed(cell, digit)),
        };
    }
    Ok(())
}

/// Visits every solution in ascending order, by splitting the puzzle until each part has few enough
/// solutions to sort.
fn visit_in_order(puzzle: &Puzzle, deadline: Deadline, visit: Visit) -> Result<(), Halt> {
    let mut parts = vec![puzzle.to_candidates()];
    while let Some(part) = parts.pop() {
        deadline.check()?;
        let Some(part) = auto::propagate(part) else { continue };
        let (mut solutions, tally) =
            auto::solutions((&part).into(), MAX_SORTED_SOLUTIONS, deadline);
        if !tally.finished {
            return Err(Halt::TimedOut);
        }
        match part.first_open().filter(|_| tally.solutions == MAX_SORTED_SOLUTIONS) {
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
