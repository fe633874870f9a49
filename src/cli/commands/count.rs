//! `sudoku count`.

use std::borrow::Cow;
use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use sudoku::Puzzle;
use sudoku::solver::{self, Solver};

use super::wording;
use crate::cli::flags::{self, CommonFlags};
use crate::cli::output::{Format, Reply, Report};
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

/// Count each puzzle's solutions
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku count puzzle.txt              the number of solutions
  sudoku count --limit 2 puzzles.txt   0, 1 or 2+ for each puzzle")]
pub(in crate::cli) struct Count {
    /// Stop counting here, and print N+
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = flags::at_least_one::<NonZeroU64>)]
    limit: NonZeroU64,

    #[command(flatten)]
    common: CommonFlags,
}

impl Count {
    pub(super) fn run(self) -> Result<Exit> {
        let solver = Solver::new()
            .timeout(self.common.work.timeout)
            .count_threads(self.common.work.threads());
        run::run(&Counting { solver, limit: self.limit.get() }, &self.common)
    }
}

struct Counting {
    solver: Solver,
    limit: u64,
}

impl Task for Counting {
    type Answer = solver::Count;

    const REPEATS_PUZZLES: bool = false;

    const FIELDS: &'static [&'static str] = &["count", "limit_reached"];

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<solver::Count> {
        self.solver.count_batch(puzzles.iter().copied(), self.limit)
    }

    fn report(&self, &count: &solver::Count, reply: &mut Reply) {
        let found = count.found();
        let limit_reached = match count {
            solver::Count::Exactly(_) => false,
            solver::Count::AtLeast(_) => true,
            _ => {
                return reply.refuse(
                    Status::Timeout,
                    &format!("after {found} solutions, {}", wording::TIMED_OUT),
                );
            }
        };
        let status = match found {
            0 => Status::NoSolution,
            1 => Status::Solved,
            _ => Status::Multiple,
        };
        // A count is a line in every format for people.
        if matches!(reply.format, Format::Grid | Format::Plain) {
            reply.format = Format::Line;
        }
        // Formatting a number costs a third as much as counting an easy puzzle.
        let line = match (found, limit_reached) {
            (1, false) => Cow::Borrowed("1"),
            (2, true) => Cow::Borrowed("2+"),
            _ => format!("{found}{}", if limit_reached { "+" } else { "" }).into(),
        };
        reply.count(status, Exit::Success);
        reply.write(Report {
            line: Some(&line),
            fields: &[found.into(), limit_reached.into()],
            ..Report::new(status)
        });
    }
}
