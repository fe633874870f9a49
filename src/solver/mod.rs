//! Solutions and counts, and the diagnosis of puzzles that are not proper.
//!
//! [`Solver`] solves and counts. Its default [`Engine`] gives the same answers as the plain
//! recursive one, far faster. [`diagnose`], [`mistakes`] and [`minimise`] build on that engine.

// The parts, from the top down:
//
// - `runs` and `watching` have the rest of `Solver`, and `outcome` has its answers.
// - `diagnosis`, `blame`, `marking`, `minimal` and `ascending` answer by many small searches.
// - `auto` picks the engines for a search, by `choice`. `parts` and `crew` spread it over threads.
// - The engines are `dfs`, `iterative`, `lanes`, `general` with `learning`, and `variant`.
// - They share `problem`, `listener`, `effort`, `halt` and `guesses`.

mod ascending;
pub(crate) mod auto;
mod blame;
mod choice;
mod crew;
mod dfs;
mod diagnosis;
mod effort;
pub(crate) mod general;
mod guesses;
mod halt;
mod iterative;
mod lanes;
mod learning;
mod listener;
mod marking;
mod minimal;
mod outcome;
mod parts;
mod problem;
mod runs;
mod variant;
mod watching;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

pub(crate) use blame::misplaced_cells;
pub use blame::{MisplacedCell, SuspectRule};
pub use diagnosis::{Diagnosis, Suspect, diagnose};
pub use guesses::Guesses;
pub(crate) use halt::Deadline;
pub use halt::TimedOut;
pub use lanes::{UnknownInstructionSet, instruction_set};
#[cfg(feature = "pictures")]
pub(crate) use lanes::{chosen_level, dispatch};
pub(crate) use listener::CountOnly;
pub use marking::mistakes;
pub use minimal::minimise;
pub use outcome::{Count, Outcome};
pub(crate) use problem::Problem;

use self::effort::Effort;
use self::halt::{Halt, Visit};
use crate::grid::{Grid, Puzzle};

/// A method of search. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest for each puzzle: SIMD lanes for 9x9, 16x16 and variants, else propagation and clause learning.
    #[default]
    Auto,
    /// The reference: recursive backtracking, cell by cell. It can take minutes on a sparse grid.
    Dfs,
    /// The same search as `Dfs`, as a loop.
    Iterative,
}

/// Solves puzzles and counts their solutions.
///
/// ```
/// use sudoku::solver::{Outcome, Solver};
///
/// let puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// let Outcome::Solved(grid) = Solver::new().solve(&puzzle) else { panic!("the puzzle is proper") };
/// assert!(grid.to_string().starts_with("812753649"));
/// # Ok::<(), sudoku::parser::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    engine: Engine,
    prove_unique: bool,
    timeout: Option<Duration>,
    threads: NonZeroUsize,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The fastest engine, proving uniqueness, with no time limit, on the caller's thread.
    pub fn new() -> Self {
        Self { engine: Engine::Auto, prove_unique: true, timeout: None, threads: NonZeroUsize::MIN }
    }

    /// Chooses the method of search.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// With `false`, solving stops at the first solution it finds, which may vary with the CPU.
    pub fn prove_unique(self, prove_unique: bool) -> Self {
        Self { prove_unique, ..self }
    }

    /// Limits the time for each puzzle. An answer that takes a few milliseconds may come regardless.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    /// Lets the long search of one puzzle use this many threads, less those busy with other such searches.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        self.solve_batch([puzzle]).swap_remove(0)
    }

    /// Solves many puzzles side by side, several times faster than one by one.
    ///
    /// The outcomes are in the order of the puzzles. A thousand puzzles are enough for full speed.
    ///
    /// ```
    /// use sudoku::{Puzzle, solver::Solver};
    ///
    /// let puzzles: Vec<Puzzle> = vec!["...3..4114..3...".parse()?, "11..............".parse()?];
    /// let outcomes = Solver::new().solve_batch(&puzzles);
    /// assert_eq!(outcomes[0].solution().unwrap().to_string(), "4123234114323214");
    /// assert_eq!(outcomes[1].solution(), None);
    /// # Ok::<(), sudoku::parser::ParseError>(())
    /// ```
    pub fn solve_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Outcome> {
        runs::joined(self.solve_in_runs(puzzles))
    }

    /// Counts the solutions of one puzzle, stopping at `limit`.
    ///
    /// ```
    /// use sudoku::{Grid, Shape, solver::{Count, Solver}};
    ///
    /// let empty = Grid::empty(Shape::of_size(4)?).into();
    /// assert_eq!(Solver::new().count(&empty, 1000), Count::Exactly(288));
    /// assert_eq!(Solver::new().count(&empty, 2), Count::AtLeast(2));
    /// # Ok::<(), sudoku::ShapeError>(())
    /// ```
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Count {
        self.count_batch([puzzle], limit)[0]
    }

    /// Counts the solutions of many puzzles side by side, stopping at `limit` for each.
    pub fn count_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        limit: u64,
    ) -> Vec<Count> {
        runs::joined(self.count_in_runs(puzzles, limit))
    }

    /// Visits the solutions of a puzzle until `visit` breaks: in ascending order, up to 9x9.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut solutions = Vec::new();
    /// sudoku::solver::Solver::new().for_each_solution(&"..34..12..43..21".parse()?, |grid| {
    ///     solutions.push(grid.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(solutions[0], "1234341221434321");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_each_solution(
        &self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), TimedOut> {
        self.visit(puzzle, &mut |grid| {
            if visit(grid).is_continue() { Ok(()) } else { Err(Halt::Enough) }
        })
    }

    fn visit(&self, puzzle: &Puzzle, visit: Visit) -> Result<(), TimedOut> {
        let effort @ Effort { deadline, .. } = self.effort();
        Halt::settle(match self.engine {
            // Backtracking never looks at the givens, and two 1s in a row would keep it busy for ever.
            _ if !puzzle.is_sound() => Ok(()),
            Engine::Dfs => dfs::search(puzzle, deadline, visit, watching::count_guess),
            Engine::Iterative => iterative::search(puzzle, deadline, visit),
            Engine::Auto if ascending::is_promised(puzzle.shape()) => {
                ascending::search(puzzle, deadline, visit)
            }
            Engine::Auto if !puzzle.rules().is_empty() => {
                variant::search(&puzzle.to_candidates(), effort, visit)
            }
            Engine::Auto => general::search(puzzle.to_candidates(), effort, visit),
        })
    }

    /// A second solution is what shows that the first is not the only one.
    fn solutions_needed(&self) -> u64 {
        if self.prove_unique { 2 } else { 1 }
    }

    /// The threads and the time for one puzzle. Its clock starts now.
    fn effort(&self) -> Effort {
        Effort { threads: self.threads, ..Effort::until(Deadline::after(self.timeout)) }
    }
}
