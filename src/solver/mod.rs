//! Solutions and counts, and the diagnosis of puzzles that are not proper.
//!
//! [`Solver`] solves and counts. Its default [`Engine`] gives the same answers as the plain
//! recursive one, far faster. [`diagnose`], [`mistakes`] and [`minimise`] build on that engine.

// `dfs.rs` is the reference solver, and the file to read first. `iterative.rs` is the same search
// as a loop. `fast` is the default engine, and `analysis` uses it to find what is wrong with a
// puzzle. This file has `Solver`, which hands each puzzle to the engine that was chosen.

mod analysis;
mod dfs;
pub(crate) mod fast;
mod iterative;
mod types;

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

pub(crate) use analysis::blame::misplaced_cells;
pub use analysis::blame::{MisplacedCell, SuspectRule};
pub use analysis::diagnosis::{Diagnosis, Suspect, diagnose};
pub use analysis::minimal::minimise;
pub use analysis::mistakes::mistakes;
pub use fast::simd::level::{UnknownInstructionSet, instruction_set};
pub use types::guesses::Guesses;
pub(crate) use types::halt::Deadline;
pub use types::halt::TimedOut;
pub(crate) use types::listener::CountOnly;
pub use types::outcome::{Count, Outcome};

use self::fast::ascending;
use self::fast::auto::{self, Allowance};
use self::fast::effort::Effort;
use self::fast::problem::Problem;
use self::types::guesses::count_step;
use self::types::halt::{Halt, Visit};
use self::types::listener::{KeepOutcomes, Listener, tally_visits};
use self::types::tally::Tally;
use crate::grid::{Cell, Digit, Grid, Puzzle};

/// A count that passes this is started again by itself, where it can use threads and the clock.
const LONG_COUNT: u64 = 2048;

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
        joined(self.solve_in_runs(puzzles))
    }

    /// Like [`solve_batch`](Self::solve_batch), but the outcomes ahead of a slow puzzle do not wait
    /// for it. They come in order, a run at a time, and a run ends before each long search.
    pub fn solve_in_runs<'a, P: IntoIterator<Item = &'a Puzzle>>(
        &self,
        puzzles: P,
    ) -> impl Iterator<Item = Vec<Outcome>> + use<'a, P> {
        let (solver, puzzles) = (self.clone(), puzzles.into_iter().collect::<Vec<_>>());
        let limit = self.solutions_needed();
        let mut outcomes: Vec<_> = puzzles.iter().map(|_| Outcome::NoSolution).collect();
        let mut tallies = self.search_briefly(&puzzles, limit, &mut KeepOutcomes(&mut outcomes));
        let mut run = 0..0;
        std::iter::from_fn(move || {
            run = next_run(&tallies, run.end, |tally| tally.finished)?;
            let (puzzles, tallies) = (&puzzles[run.clone()], &mut tallies[run.clone()]);
            let take = |outcome: &mut Outcome| std::mem::replace(outcome, Outcome::NoSolution);
            let mut own = match run.len() == outcomes.len() {
                true => std::mem::take(&mut outcomes),
                false => outcomes[run.clone()].iter_mut().map(take).collect(),
            };
            if !tallies[0].finished {
                let keep = &mut KeepOutcomes(&mut own);
                tallies[0] = solver.search_at_length(puzzles[0], tallies[0], limit, keep);
            }
            solver.settle(puzzles, tallies, &mut own);
            Some(own)
        })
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
        joined(self.count_in_runs(puzzles, limit))
    }

    /// Like [`count_batch`](Self::count_batch), in runs as from [`solve_in_runs`](Self::solve_in_runs).
    pub fn count_in_runs<'a, P: IntoIterator<Item = &'a Puzzle>>(
        &self,
        puzzles: P,
        limit: u64,
    ) -> impl Iterator<Item = Vec<Count>> + use<'a, P> {
        let (solver, puzzles) = (self.clone(), puzzles.into_iter().collect::<Vec<_>>());
        let mut tallies = self.search_briefly(&puzzles, limit.clamp(1, LONG_COUNT), &mut CountOnly);
        // A brief count stops at `LONG_COUNT`, which ends the matter only if that is the limit.
        let is_done = move |tally: &Tally| {
            tally.finished && (tally.solutions < LONG_COUNT || limit == LONG_COUNT)
        };
        let mut run = 0..0;
        std::iter::from_fn(move || {
            run = next_run(&tallies, run.end, is_done)?;
            let first = &mut tallies[run.start];
            if !is_done(first) {
                *first = solver.search_at_length(
                    puzzles[run.start],
                    *first,
                    limit.max(1),
                    &mut CountOnly,
                );
            }
            Some(tallies[run.clone()].iter().map(|&tally| Count::new(tally, limit)).collect())
        })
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
        if !puzzle.has_valid_givens() {
            return Some(Outcome::NoSolution);
        }
        let (mut outcomes, mut is_stopped) = (vec![Outcome::NoSolution], false);
        let deadline = Deadline::after(self.timeout);
        let watch = |cell, digit| {
            // The search looks at the clock too seldom for steps that `see` holds up.
            deadline.check()?;
            count_step(cell, digit)?;
            is_stopped = see(cell, digit).is_break();
            if is_stopped { Err(Halt::Enough) } else { Ok(()) }
        };
        let tally =
            tally_visits(self.solutions_needed(), &mut KeepOutcomes(&mut outcomes), |visit| {
                Halt::settle(dfs::search(puzzle, deadline, visit, watch))
            });
        outcomes[0].settle(tally);
        outcomes.pop().filter(|_| !is_stopped)
    }

    fn search_briefly(
        &self,
        puzzles: &[&Puzzle],
        limit: u64,
        listener: &mut dyn Listener,
    ) -> Vec<Tally> {
        if self.engine != Engine::Auto {
            return vec![Tally::default(); puzzles.len()];
        }
        let problems: Vec<Problem> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
        auto::search_briefly(&problems, limit, Allowance::Each(self.timeout), listener)
    }

    fn search_at_length(
        &self,
        puzzle: &Puzzle,
        brief: Tally,
        limit: u64,
        listener: &mut dyn Listener,
    ) -> Tally {
        match self.engine {
            Engine::Auto => {
                auto::search_at_length(&puzzle.into(), brief, limit, self.effort(), listener)
            }
            _ => tally_visits(limit, listener, |visit| self.visit(puzzle, visit)),
        }
    }

    /// Corrects outcomes by their tallies, and gives each ambiguous puzzle its first solution.
    fn settle(&self, puzzles: &[&Puzzle], tallies: &[Tally], outcomes: &mut [Outcome]) {
        let mut ambiguous = Vec::new();
        for ((outcome, &tally), &puzzle) in outcomes.iter_mut().zip(tallies).zip(puzzles) {
            outcome.settle(tally);
            if let (Outcome::Multiple(solution), Engine::Auto) = (outcome, self.engine) {
                ambiguous.push((puzzle, solution));
            }
        }
        ascending::replace_with_first(ambiguous, || self.effort());
    }

    fn visit(&self, puzzle: &Puzzle, visit: Visit) -> Result<(), TimedOut> {
        let effort @ Effort { deadline, .. } = self.effort();
        Halt::settle(match self.engine {
            // Backtracking never looks at the givens, and two 1s in a row would keep it busy for ever.
            _ if !puzzle.has_valid_givens() => Ok(()),
            Engine::Dfs => dfs::search(puzzle, deadline, visit, count_step),
            Engine::Iterative => iterative::search(puzzle, deadline, visit),
            Engine::Auto => ascending::search(puzzle, effort, visit),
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

/// The puzzle at `start`, and those after it that are done.
fn next_run(
    tallies: &[Tally],
    start: usize,
    is_done: impl Fn(&Tally) -> bool,
) -> Option<Range<usize>> {
    let (_, later) = tallies[start..].split_first()?;
    Some(start..start + 1 + later.iter().take_while(|tally| is_done(tally)).count())
}

/// All runs as one list. The first is reused, since it is usually the only one.
fn joined<T>(mut runs: impl Iterator<Item = Vec<T>>) -> Vec<T> {
    let mut all = runs.next().unwrap_or_default();
    all.extend(runs.flatten());
    all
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
