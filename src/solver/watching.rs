//! The reference search, seen step by step.

use std::ops::ControlFlow;

use super::halt::{Deadline, Halt};
use super::listener::KeepOutcomes;
use super::problem::Tally;
use super::{Outcome, Solver, dfs, guesses};
use crate::grid::{Cell, Digit, Puzzle};

impl Solver {
    /// Solves a puzzle by the reference search, whatever the engine, and shows `see` each step: a
    /// digit written in a cell, or `None` as it is rubbed out. If `see` breaks, there is no outcome.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use sudoku::{Puzzle, solver::Solver};
    ///
    /// let puzzle: Puzzle = "...3..4114..3...".parse()?;
    /// let mut grid = puzzle.givens().clone();
    /// let outcome = Solver::new().prove_unique(false).watch(&puzzle, |cell, digit| {
    ///     grid.set(cell, digit);
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(outcome.unwrap().solution(), Some(&grid));
    /// # Ok::<(), sudoku::parser::ParseError>(())
    /// ```
    pub fn watch(
        &self,
        puzzle: &Puzzle,
        mut see: impl FnMut(Cell, Option<Digit>) -> ControlFlow<()>,
    ) -> Option<Outcome> {
        if !puzzle.is_sound() {
            return Some(Outcome::NoSolution);
        }
        let (mut outcomes, mut is_stopped) = (vec![Outcome::NoSolution], false);
        let deadline = Deadline::after(self.timeout);
        let watch = |cell, digit| {
            // The search looks at the clock too seldom for steps that `see` holds up.
            deadline.check()?;
            count_guess(cell, digit)?;
            is_stopped = see(cell, digit).is_break();
            if is_stopped { Err(Halt::Enough) } else { Ok(()) }
        };
        let tally = Tally::of(self.solutions_needed(), &mut KeepOutcomes(&mut outcomes), |visit| {
            Halt::settle(dfs::search(puzzle, deadline, visit, watch))
        });
        outcomes[0].settle(tally);
        outcomes.pop().filter(|_| !is_stopped)
    }
}

/// Counts a step of the reference search: a digit written is a guess, and one rubbed out is taken back.
#[inline(always)]
pub(super) fn count_guess(_: Cell, digit: Option<Digit>) -> Result<(), Halt> {
    if digit.is_some() {
        guesses::made(1)
    } else {
        guesses::taken_back(1)
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::grid::testing::puzzle;

    #[test]
    fn no_step_is_shown_once_the_time_is_up() {
        let (puzzle, solver) = (puzzle("...3..4114..3..."), Solver::new());
        let outcome = solver.timeout(Duration::ZERO).watch(&puzzle, |cell, _| panic!("{cell}"));
        assert_eq!(outcome, Some(Outcome::TimedOut));
    }
}
