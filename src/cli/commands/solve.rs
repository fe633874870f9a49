//! `sudoku solve`.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use sudoku::solver::{Engine, Outcome, Solver};
use sudoku::{Grid, Puzzle};

use super::wording;
use crate::cli::console::{self, Warning};
use crate::cli::flags::{self, CommonFlags};
use crate::cli::output::{Reply, Report};
use crate::cli::run::{self, LANE_BATCH, Task};
use crate::cli::status::{Exit, Status, Totals};

/// After this long on one puzzle, plain backtracking suggests the default solver.
const PATIENCE: Duration = Duration::from_secs(2);

/// Solve each puzzle, and prove that its solution is the only one
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku solve puzzle.txt                  one file, in any format
  cat puzzles.txt | sudoku solve           a stream of any length
  sudoku solve puzzles/ -o results.csv     a whole folder
  sudoku solve --all ..34..12..43..21      every solution of a typed puzzle")]
pub(in crate::cli) struct Solve {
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
    fn is_plain(&self) -> bool {
        self.flags.solver != SolverName::Auto
    }

    /// Runs a search of one puzzle, and speaks up if plain backtracking is slow at it.
    fn patiently<T>(&self, search: impl FnOnce() -> T) -> T {
        if !self.is_plain() || self.flags.common.output.quiet {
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
    type Answer = Outcome;

    const REPEATS_PUZZLES: bool = false;

    fn largest_batch(&self) -> usize {
        if self.is_plain() { 1 } else { LANE_BATCH }
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Outcome> {
        self.patiently(|| self.solver.solve_batch(puzzles.iter().copied()))
    }

    #[inline]
    fn report(&self, outcome: &Outcome, reply: &mut Reply) {
        match outcome {
            Outcome::Solved(solution) => reply.conclude(showing(Status::Solved, solution, reply)),
            _ => report_trouble(outcome, self.flags.unique, reply),
        }
    }

    fn advice(&self, totals: &Totals) -> Option<&'static str> {
        let is_improper = totals.of(Status::NoSolution) + totals.of(Status::Multiple) > 0;
        (totals.records() == 1 && is_improper)
            .then_some("note: `sudoku check` shows which cells to look at")
    }
}

#[inline]
fn showing<'a>(status: Status, solution: &'a Grid, reply: &Reply<'a>) -> Report<'a> {
    Report {
        solution: Some(solution),
        figure: Some(reply.figure().filled(solution)),
        ..Report::new(status)
    }
}

fn report_trouble(outcome: &Outcome, must_be_unique: bool, reply: &mut Reply) {
    let (status, warning, message, solution) = match outcome {
        Outcome::Multiple(_) if must_be_unique => {
            return reply.refuse(Status::Multiple, "the puzzle has several solutions");
        }
        Outcome::Multiple(solution) => (
            Status::Multiple,
            Warning::Multiple,
            "the puzzle has multiple solutions; this is one of them",
            solution,
        ),
        Outcome::Unproved(solution) => (Status::Unproved, Warning::Unproved, UNPROVED, solution),
        Outcome::NoSolution => {
            return reply.refuse(
                Status::NoSolution,
                &wording::no_solution(reply.puzzle(), reply.alphabet()),
            );
        }
        _ => return reply.refuse(Status::Timeout, wording::TIMED_OUT),
    };
    reply.count(status, if status == Status::Multiple { Exit::Success } else { status.exit() });
    reply.write(Report { message: Some(message), ..showing(status, solution, reply) });
    reply.warn(warning, message);
}

const UNPROVED: &str = "unproved: time ran out before this solution was shown to be the only one";

/// `solve --all`. Solutions are written as they are found, since there may be millions.
struct Listing<'a>(Solving<'a>);

impl Task for Listing<'_> {
    type Answer = ();

    const REPEATS_PUZZLES: bool = false;

    fn largest_batch(&self) -> usize {
        self.0.largest_batch()
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<()> {
        vec![(); puzzles.len()]
    }

    fn report(&self, (): &(), reply: &mut Reply) {
        let limit = self.0.flags.limit.get();
        // Each solution waits for the next, which decides its status and its message.
        let (mut last, mut found) = (None, 0);
        reply.set_apart();
        let search = self.0.patiently(|| {
            self.0.solver.for_each_solution(reply.puzzle(), |solution| {
                found += 1;
                if found > limit {
                    return ControlFlow::Break(());
                }
                if let Some(earlier) = last.replace(solution.clone()) {
                    reply.write(showing(Status::Multiple, &earlier, reply));
                }
                ControlFlow::Continue(())
            })
        });
        let (last, message) = match (last, search) {
            (None, Ok(())) => return report_trouble(&Outcome::NoSolution, false, reply),
            (None, Err(_)) => return report_trouble(&Outcome::TimedOut, false, reply),
            (Some(only), Ok(())) if found == 1 => {
                return self.0.report(&Outcome::Solved(only), reply);
            }
            (Some(first), Err(_)) if found == 1 => {
                return report_trouble(&Outcome::Unproved(first), false, reply);
            }
            (Some(last), Ok(())) => (
                last,
                (found > limit).then(|| {
                    format!("there are more than {limit} solutions; raise --limit to see more")
                }),
            ),
            (Some(last), Err(_)) => {
                (last, Some(format!("after {found} solutions, {}", wording::TIMED_OUT)))
            }
        };
        reply.count(Status::Multiple, if search.is_ok() { Exit::Success } else { Exit::Trouble });
        reply.write(Report {
            message: message.as_deref(),
            ..showing(Status::Multiple, &last, reply)
        });
        match (message, search) {
            (Some(message), Ok(())) => reply.warn(Warning::MoreSolutions, &message),
            (Some(message), Err(_)) => reply.error(Status::Timeout, &message),
            (None, _) => {}
        }
    }
}
