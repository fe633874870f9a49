//! `sudoku solve`.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use sudoku::parser::Entry;
use sudoku::solver::{Engine, Outcome, Solver};
use sudoku::{Grid, Puzzle};

use crate::cli::answer::{Answer, Remark, TIMED_OUT, View, commentary, figure};
use crate::cli::console;
use crate::cli::flags::{self, CommonFlags};
use crate::cli::run::{self, LANE_BATCH, Task};
use crate::cli::status::{Exit, Status, Totals, Warning};

const MULTIPLE: &str = "the puzzle has multiple solutions; this is one of them";
const UNPROVED: &str = "unproved: time ran out before this solution was shown to be the only one";

/// After this long on one puzzle, the reference search suggests the default solver.
const PATIENCE: Duration = Duration::from_secs(2);

/// Solve each puzzle, and prove that its solution is the only one
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku solve puzzle.txt                  one file, in any format
  cat puzzles.txt | sudoku solve           a stream of any length
  sudoku solve puzzles/ -o results.csv     a whole folder
  sudoku solve --all ..34..12..43..21      every solution of a typed puzzle")]
pub(crate) struct Solve {
    /// The method of search; all give the same answers
    #[arg(long, value_enum, default_value_t = SolverName::Auto)]
    solver: SolverName,

    /// Stop at the first solution, without proving that it is the only one
    #[arg(long, conflicts_with_all = ["unique", "all"])]
    any: bool,

    /// Treat several solutions as a failure, and print none of them
    #[arg(long, conflicts_with = "all")]
    unique: bool,

    /// Print every solution, in ascending order up to 9x9
    #[arg(long)]
    all: bool,

    /// With --all, the most solutions to print for a puzzle
    #[arg(long, value_name = "N", default_value = "1000", value_parser = flags::at_least_one::<NonZeroU64>, requires = "all")]
    limit: NonZeroU64,

    #[command(flatten)]
    common: CommonFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SolverName {
    /// The fastest for each puzzle
    Auto,
    /// The reference: recursive backtracking, cell by cell
    Dfs,
    /// The same search as dfs, as a loop
    Iterative,
}

impl Solve {
    pub(super) fn run(self) -> Result<Exit> {
        let engine = match self.solver {
            SolverName::Auto => Engine::Auto,
            SolverName::Dfs => Engine::Dfs,
            SolverName::Iterative => Engine::Iterative,
        };
        let solver =
            Solver::new().engine(engine).prove_unique(!self.any).timeout(self.common.work.timeout);
        let solving = Solving { solver, flags: &self };
        if self.all {
            run::run(&Listing(solving), &self.common)
        } else {
            run::run(&solving, &self.common)
        }
    }
}

struct Solving<'a> {
    solver: Solver,
    flags: &'a Solve,
}

impl Solving<'_> {
    fn is_reference(&self) -> bool {
        self.flags.solver != SolverName::Auto
    }

    /// Runs a search of one puzzle, and speaks up if the reference is slow at it.
    fn patiently<T>(&self, search: impl FnOnce() -> T) -> T {
        if !self.is_reference() || self.flags.common.output.quiet {
            return search();
        }
        thread::scope(|scope| {
            let (_searching, done) = mpsc::channel::<()>();
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                if done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    console::say("note: plain backtracking has spent two seconds on one puzzle; --solver auto is far faster\n");
                }
            });
            search()
        })
    }
}

impl Task for Solving<'_> {
    type Finding = Outcome;

    const REPEATS_PUZZLES: bool = false;

    fn largest_batch(&self) -> usize {
        if self.is_reference() { 1 } else { LANE_BATCH }
    }

    fn find(&self, puzzles: &[&Puzzle]) -> Vec<Outcome> {
        self.patiently(|| self.solver.solve_batch(puzzles.iter().copied()))
    }

    #[inline(always)]
    fn answer<'a>(&self, outcome: &'a Outcome, entry: &'a Entry) -> Answer<'a> {
        let warned = |status, solution, warning, message: &'static str| Answer {
            message: Some(message.into()),
            remark: Some(Remark::Warning(warning)),
            ..showing(status, solution, entry)
        };
        match outcome {
            Outcome::Solved(solution) => showing(Status::Solved, solution, entry),
            Outcome::Multiple(_) if self.flags.unique => {
                Answer::refusal(Status::Multiple, "the puzzle has several solutions")
            }
            Outcome::Multiple(solution) => {
                warned(Status::Multiple, solution, Warning::Multiple, MULTIPLE)
            }
            Outcome::Unproved(solution) => {
                warned(Status::Unproved, solution, Warning::Unproved, UNPROVED)
            }
            Outcome::NoSolution => {
                Answer::refusal(Status::NoSolution, commentary(entry).no_solution())
            }
            _ => Answer::refusal(Status::Timeout, TIMED_OUT),
        }
    }

    fn advice(&self, totals: &Totals) -> Option<&'static str> {
        let is_improper = totals.of(Status::NoSolution) + totals.of(Status::Multiple) > 0;
        (totals.records() == 1 && is_improper)
            .then_some("note: `sudoku check` shows which cells to look at")
    }
}

#[inline(always)]
fn showing<'a>(status: Status, solution: &'a Grid, entry: &'a Entry) -> Answer<'a> {
    let exit = if status == Status::Multiple { Exit::Success } else { status.exit() };
    Answer {
        exit,
        solution: Some(solution),
        ..Answer::new(status, View::Figure(figure(entry).filled(solution)))
    }
}

/// `solve --all`.
struct Listing<'a>(Solving<'a>);

/// How a list of solutions ended.
struct ListEnd {
    /// With several solutions, it holds the last of the list.
    outcome: Outcome,
    found: u64,
    is_timed_out: bool,
}

impl Task for Listing<'_> {
    type Finding = ListEnd;

    const LISTS: bool = true;

    const REPEATS_PUZZLES: bool = false;

    fn largest_batch(&self) -> usize {
        self.0.largest_batch()
    }

    fn find(&self, puzzles: &[&Puzzle]) -> Vec<ListEnd> {
        puzzles
            .iter()
            .map(|_| ListEnd { outcome: Outcome::NoSolution, found: 0, is_timed_out: false })
            .collect()
    }

    fn list(&self, end: &mut ListEnd, entry: &Entry, mut give: impl FnMut(&Answer)) {
        // Each solution waits for the next, which decides its status and its message.
        let (mut last, mut found) = (None, 0);
        let visit = |solution: &Grid| {
            found += 1;
            if found > self.0.flags.limit.get() {
                return ControlFlow::Break(());
            }
            last.replace(solution.clone())
                .inspect(|earlier| give(&showing(Status::Multiple, earlier, entry)));
            ControlFlow::Continue(())
        };
        let is_timed_out =
            self.0.patiently(|| self.0.solver.for_each_solution(&entry.puzzle, visit)).is_err();
        let outcome = match (last, is_timed_out) {
            (None, false) => Outcome::NoSolution,
            (None, true) => Outcome::TimedOut,
            (Some(last), _) if found > 1 => Outcome::Multiple(last),
            (Some(only), false) => Outcome::Solved(only),
            (Some(first), true) => Outcome::Unproved(first),
        };
        *end = ListEnd { outcome, found, is_timed_out };
    }

    fn answer<'a>(&'a self, end: &'a ListEnd, entry: &'a Entry) -> Answer<'a> {
        let Outcome::Multiple(last) = &end.outcome else {
            return self.0.answer(&end.outcome, entry);
        };
        let (answer, limit) = (showing(Status::Multiple, last, entry), self.0.flags.limit.get());
        let (exit, remark, message) = if end.is_timed_out {
            (
                Exit::Trouble,
                Remark::Error(Status::Timeout),
                format!("after {} solutions, {TIMED_OUT}", end.found),
            )
        } else if end.found > limit {
            let message =
                format!("there are more than {limit} solutions; raise --limit to see more");
            (Exit::Success, Remark::Warning(Warning::MoreSolutions), message)
        } else {
            return answer;
        };
        Answer { exit, remark: Some(remark), message: Some(message.into()), ..answer }
    }
}
