//! Solutions and counts, and the diagnosis of puzzles that are not proper.
//!
//! [`Solver`] solves and counts. Its default [`Engine`] gives the same answers as the plain
//! recursive one, but is far faster. [`diagnose`], [`mistakes`] and [`minimise`] build on the
//! default engine.

// `dfs.rs` is the reference solver, and the file to read first. `iterative.rs` is the same search
// as a loop. `fast` is the default engine, and `analysis` uses it to find what is wrong with a
// puzzle. `types` has what the engines share. This file has `Solver`, which passes each puzzle to
// the chosen engine.

mod analysis;
mod dfs;
pub(crate) mod fast;
mod iterative;
mod types;

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

pub use analysis::diagnosis::{Diagnosis, Suspect, diagnose};
pub use analysis::minimal::minimise;
pub use analysis::mistakes::mistakes;
pub use analysis::repairs::Repair;
pub(crate) use analysis::suspect_rules::misplaced_cells;
pub use analysis::suspect_rules::{MisplacedCell, SuspectRule};
pub use analysis::typos::Correction;
pub use fast::simd::level::{UnknownInstructionSet, instruction_set};
pub use types::guesses::Guesses;
pub(crate) use types::halt::Deadline;
pub use types::halt::TimedOut;
pub(crate) use types::listener::CountOnly;
pub use types::outcome::{Count, Outcome};

use self::fast::ascending;
use self::fast::auto::{self, TimeLimit};
use self::fast::effort::Effort;
use self::fast::problem::Problem;
use self::types::guesses::record_step;
use self::types::halt::{Halt, Visit};
use self::types::listener::{KeepOutcomes, Listener, tally_visits};
use self::types::tally::Tally;
use crate::grid::{Cell, Digit, Grid, Puzzle};

/// A brief search counts at most this many solutions. A puzzle that has more is counted again in a
/// long search, which can use several threads and checks the deadline.
const MAX_BRIEF_COUNT: u64 = 2048;

/// A method of search. All give the same answers, except that they may choose different solutions
/// for a puzzle that has several and is larger than 9x9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Picks the fastest method for each puzzle: SIMD lanes for 9x9, 16x16 and variants, and
    /// otherwise propagation and clause learning.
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
    /// Creates a solver that uses the fastest engine, proves uniqueness, has no time limit and runs
    /// on the caller's thread.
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

    /// Limits the time for each puzzle. A puzzle that takes only a few milliseconds may be answered
    /// even if the limit is shorter.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    /// Lets the long search of one puzzle use up to this many threads. Threads that are busy with
    /// other long searches count towards the number.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        let mut outcomes = [Outcome::NoSolution];
        let listener = &mut KeepOutcomes(&mut outcomes);
        let mut tallies = self.search_briefly(&[puzzle.into()], self.solutions_needed(), listener);
        self.complete_run(&[puzzle], &mut tallies, &mut outcomes);
        let [outcome] = outcomes;
        outcome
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
        concat_runs(self.solve_in_runs(puzzles))
    }

    /// Like [`solve_batch`](Self::solve_batch), but the outcomes before a slow puzzle are available
    /// without waiting for that puzzle. They are returned in order, in *runs* of consecutive
    /// puzzles. A new run starts at each puzzle that needs a long search.
    pub fn solve_in_runs<'a, P: IntoIterator<Item = &'a Puzzle>>(
        &self,
        puzzles: P,
    ) -> impl Iterator<Item = Vec<Outcome>> + use<'a, P> {
        let solver = self.clone();
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let mut outcomes: Vec<_> = puzzles.iter().map(|_| Outcome::NoSolution).collect();
        let listener = &mut KeepOutcomes(&mut outcomes);
        let mut tallies =
            self.search_briefly(&problems_of(&puzzles), self.solutions_needed(), listener);
        let mut run = 0..0;
        std::iter::from_fn(move || {
            run = next_run(&tallies, run.end, |tally| tally.finished)?;
            let (puzzles, tallies) = (&puzzles[run.clone()], &mut tallies[run.clone()]);
            let take = |outcome: &mut Outcome| std::mem::replace(outcome, Outcome::NoSolution);
            let mut run_outcomes = if run.len() == outcomes.len() {
                std::mem::take(&mut outcomes)
            } else {
                outcomes[run.clone()].iter_mut().map(take).collect()
            };
            solver.complete_run(puzzles, tallies, &mut run_outcomes);
            Some(run_outcomes)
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
        concat_runs(self.count_in_runs(puzzles, limit))
    }

    /// Like [`count_batch`](Self::count_batch), but returns the counts in runs, as
    /// [`solve_in_runs`](Self::solve_in_runs) does.
    pub fn count_in_runs<'a, P: IntoIterator<Item = &'a Puzzle>>(
        &self,
        puzzles: P,
        limit: u64,
    ) -> impl Iterator<Item = Vec<Count>> + use<'a, P> {
        let solver = self.clone();
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let mut tallies = self.search_briefly(
            &problems_of(&puzzles),
            limit.clamp(1, MAX_BRIEF_COUNT),
            &mut CountOnly,
        );
        // A brief search stops at `MAX_BRIEF_COUNT` solutions. A count that reaches that number is
        // final only if the caller's limit is the same.
        let is_done = move |tally: &Tally| {
            tally.finished && (tally.solutions < MAX_BRIEF_COUNT || limit == MAX_BRIEF_COUNT)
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

    /// Visits the solutions of a puzzle until `visit` breaks. For grids up to 9x9, the solutions
    /// come in ascending order.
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

    /// Solves a puzzle by the reference search, whichever engine is chosen, and calls `on_step` for
    /// each step: with a digit when it is written in a cell, and with `None` when it is erased. If
    /// `on_step` breaks, there is no outcome.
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
        mut on_step: impl FnMut(Cell, Option<Digit>) -> ControlFlow<()>,
    ) -> Option<Outcome> {
        if !puzzle.has_valid_givens() {
            return Some(Outcome::NoSolution);
        }
        let mut outcomes = vec![Outcome::NoSolution];
        let mut is_stopped = false;
        let deadline = Deadline::after(self.timeout);
        let watch = |cell, digit| {
            // The search checks the deadline only now and then, which is not often enough if
            // `on_step` is slow.
            deadline.check()?;
            record_step(cell, digit)?;
            is_stopped = on_step(cell, digit).is_break();
            if is_stopped { Err(Halt::Enough) } else { Ok(()) }
        };
        let tally =
            tally_visits(self.solutions_needed(), &mut KeepOutcomes(&mut outcomes), |visit| {
                Halt::ignore_enough(dfs::search(puzzle, deadline, visit, watch))
            });
        outcomes[0].apply_tally(tally);
        if is_stopped { None } else { outcomes.pop() }
    }

    /// Searches every puzzle briefly. Only the default engine has a brief search, so with any other
    /// engine every tally is unfinished.
    fn search_briefly(
        &self,
        problems: &[Problem],
        limit: u64,
        listener: &mut dyn Listener,
    ) -> Vec<Tally> {
        if self.engine != Engine::Auto {
            return vec![Tally::default(); problems.len()];
        }
        auto::search_briefly(problems, limit, TimeLimit::Each(self.timeout), listener)
    }

    /// Searches one puzzle again from the start, until it is done or time runs out. `brief` is the
    /// tally of its brief search.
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

    /// Completes the outcomes of a run after its brief search, which may have left the first puzzle
    /// unfinished. A puzzle with several solutions gets the one that `for_each_solution` would visit
    /// first.
    fn complete_run(&self, puzzles: &[&Puzzle], tallies: &mut [Tally], outcomes: &mut [Outcome]) {
        if !tallies[0].finished {
            let listener = &mut KeepOutcomes(outcomes);
            tallies[0] =
                self.search_at_length(puzzles[0], tallies[0], self.solutions_needed(), listener);
        }
        let needs_smallest = |tally: &Tally| tally.solutions > 1 && !tally.is_ascending;
        outcomes.iter_mut().zip(&*tallies).for_each(|(outcome, &tally)| outcome.apply_tally(tally));
        if self.engine == Engine::Auto && tallies.iter().any(needs_smallest) {
            let ambiguous = puzzles.iter().zip(&*tallies).zip(outcomes).filter_map(
                |((&puzzle, tally), outcome)| match outcome {
                    Outcome::Multiple(solution) if !tally.is_ascending => Some((puzzle, solution)),
                    _ => None,
                },
            );
            ascending::replace_with_first(ambiguous, || self.effort());
        }
    }

    /// Visits the solutions of a puzzle with the chosen engine.
    fn visit(&self, puzzle: &Puzzle, visit: Visit) -> Result<(), TimedOut> {
        let effort = self.effort();
        let deadline = effort.deadline;
        Halt::ignore_enough(match self.engine {
            // Backtracking never checks the givens against each other, so two 1s in a row would
            // keep it busy for ever.
            _ if !puzzle.has_valid_givens() => Ok(()),
            Engine::Dfs => dfs::search(puzzle, deadline, visit, record_step),
            Engine::Iterative => iterative::search(puzzle, deadline, visit),
            Engine::Auto => ascending::search(puzzle, effort, visit),
        })
    }

    /// How many solutions to look for. Proving uniqueness means failing to find a second one.
    fn solutions_needed(&self) -> u64 {
        if self.prove_unique { 2 } else { 1 }
    }

    /// The threads and the time for one puzzle. The timeout is measured from this call.
    fn effort(&self) -> Effort {
        Effort { threads: self.threads, ..Effort::until(Deadline::after(self.timeout)) }
    }
}

fn problems_of<'a>(puzzles: &[&'a Puzzle]) -> Vec<Problem<'a>> {
    puzzles.iter().map(|&puzzle| puzzle.into()).collect()
}

/// The indexes of the next run: the puzzle at `start`, and those directly after it for which
/// `is_done` is true.
fn next_run(
    tallies: &[Tally],
    start: usize,
    is_done: impl Fn(&Tally) -> bool,
) -> Option<Range<usize>> {
    let (_, later) = tallies[start..].split_first()?;
    Some(start..start + 1 + later.iter().take_while(|tally| is_done(tally)).count())
}

/// Joins the runs into one list. The first run's buffer is reused, since it is usually the only
/// run.
fn concat_runs<T>(mut runs: impl Iterator<Item = Vec<T>>) -> Vec<T> {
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
        let puzzle = puzzle("...3..4114..3...");
        let solver = Solver::new();
        let outcome = solver.timeout(Duration::ZERO).watch(&puzzle, |cell, _| panic!("{cell}"));
        assert_eq!(outcome, Some(Outcome::TimedOut));
    }
}
