//! The count of guesses. Each thread keeps its own, so that no search has to carry one along.

use std::ops::AddAssign;

use super::halt::Halt;
use crate::grid::{Cell, Digit};

thread_local! {
    static SO_FAR: std::cell::Cell<Guesses> = const { std::cell::Cell::new(Guesses { made: 0, taken_back: 0 }) };
}

/// How much searching there was.
///
/// For the reference, a guess is a digit written in an empty cell. The default engine guesses only
/// where it can deduce nothing, and its figures vary with the CPU and the threads.
///
/// ```
/// use sudoku::solver::{Engine, Guesses, Solver};
///
/// let puzzle = "...3..4114..3...".parse()?;
/// let solver = Solver::new().engine(Engine::Dfs).prove_unique(false);
/// let (_, guesses) = Guesses::during(|| solver.solve(&puzzle));
/// assert_eq!(guesses.made - guesses.taken_back, 10, "one stands in each empty cell");
/// # Ok::<(), sudoku::parser::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guesses {
    /// The guesses made.
    pub made: u64,
    /// Those of them that were given up for another.
    pub taken_back: u64,
}

impl Guesses {
    /// Does some work, and counts the guesses of the searches that it calls for on this thread.
    pub fn during<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let (before, result, after) = (SO_FAR.get(), work(), SO_FAR.get());
        (
            result,
            Self {
                made: after.made - before.made,
                taken_back: after.taken_back - before.taken_back,
            },
        )
    }

    /// Adds these to this thread's count.
    #[inline(always)]
    pub(crate) fn count(self) {
        let mut total = SO_FAR.get();
        total += self;
        SO_FAR.set(total);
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
pub(crate) fn made(made: u64) {
    Guesses { made, taken_back: 0 }.count();
}

#[inline(always)]
pub(crate) fn taken_back(taken_back: u64) {
    Guesses { made: 0, taken_back }.count();
}

/// Counts a step of the reference search: a digit written is a guess, and one rubbed out is taken back.
#[inline(always)]
pub(crate) fn count_step(_: Cell, digit: Option<Digit>) -> Result<(), Halt> {
    if digit.is_some() {
        made(1)
    } else {
        taken_back(1)
    }
    Ok(())
}
