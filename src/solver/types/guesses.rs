//! Counts of guesses. Each thread keeps its own total, so that a search needs no counter argument.

use std::ops::AddAssign;

use super::halt::Halt;
use crate::grid::{Cell, Digit};

thread_local! {
    static THREAD_TOTAL: std::cell::Cell<Guesses> = const { std::cell::Cell::new(Guesses { made: 0, taken_back: 0 }) };
}

/// How many guesses a search made and took back.
///
/// For the reference solver, a guess is a digit written in an empty cell. The default engine
/// guesses only where it can deduce nothing, and its counts vary with the CPU and the number of
/// threads.
///
/// ```
/// use sudoku::solver::{Engine, Guesses, Solver};
///
/// let puzzle = "...3..4114..3...".parse()?;
/// let solver = Solver::new().engine(Engine::Dfs).prove_unique(false);
/// let (_, guesses) = Guesses::during(|| solver.solve(&puzzle));
/// assert_eq!(guesses.made - guesses.taken_back, 10, "one guess remains in each empty cell");
/// # Ok::<(), sudoku::parser::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guesses {
    /// The guesses made.
    pub made: u64,
    /// The guesses that were undone in order to try another.
    pub taken_back: u64,
}

impl Guesses {
    /// Runs `work`, and returns its result with the guesses of the searches that it started on this
    /// thread.
    pub fn during<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let before = THREAD_TOTAL.get();
        let result = work();
        let after = THREAD_TOTAL.get();
        let made = after.made - before.made;
        let taken_back = after.taken_back - before.taken_back;
        (result, Self { made, taken_back })
    }

    /// Adds these guesses to this thread's total.
    #[inline(always)]
    pub(crate) fn record(self) {
        let mut total = THREAD_TOTAL.get();
        total += self;
        THREAD_TOTAL.set(total);
    }
}

impl AddAssign for Guesses {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.made += other.made;
        self.taken_back += other.taken_back;
    }
}

#[inline(always)]
pub(crate) fn record_made(made: u64) {
    Guesses { made, taken_back: 0 }.record();
}

#[inline(always)]
pub(crate) fn record_taken_back(taken_back: u64) {
    Guesses { made: 0, taken_back }.record();
}

/// Records a step of the reference search. Writing a digit makes a guess, and erasing one takes a
/// guess back.
#[inline(always)]
pub(crate) fn record_step(_: Cell, digit: Option<Digit>) -> Result<(), Halt> {
    if digit.is_some() {
        record_made(1)
    } else {
        record_taken_back(1)
    }
    Ok(())
}
