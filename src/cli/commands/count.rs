//! `sudoku count`.

use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use sudoku::parser::Entry;
use sudoku::solver::{Count as Solutions, Solver};
use sudoku::{Alphabet, Puzzle};

use crate::cli::answer::{Answer, Field, Fields, TIMED_OUT, View};
use crate::cli::flags::{self, CommonFlags};
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

pub(super) const HEADER: [&str; 2] = ["count", "limit_reached"];

/// Count each puzzle's solutions
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku count puzzle.txt              the number of solutions
  sudoku count --limit 2 puzzles.txt   0, 1 or 2+ for each puzzle")]
pub(crate) struct Count {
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
    type Finding = Solutions;

    const REPEATS_PUZZLES: bool = false;

    fn header(&self) -> Vec<&'static str> {
        HEADER.into()
    }

    fn find(&self, puzzles: &[&Puzzle]) -> Vec<Solutions> {
        self.solver.count_batch(puzzles.iter().copied(), self.limit)
    }

    #[inline]
    fn answer<'a>(&self, count: &'a Solutions, _: &Entry) -> Answer<'a> {
        let found = count.found();
        // Formatting a number costs a third as much as counting an easy puzzle.
        let number = match count {
            Solutions::Exactly(1) => "1".into(),
            Solutions::AtLeast(2) => "2+".into(),
            Solutions::Exactly(_) => found.to_string().into(),
            Solutions::AtLeast(_) => format!("{found}+").into(),
            _ => {
                return Answer::refusal(
                    Status::Timeout,
                    format!("after {found} solutions, {TIMED_OUT}"),
                );
            }
        };
        let status = match found {
            0 => Status::NoSolution,
            1 => Status::Solved,
            _ => Status::Multiple,
        };
        Answer { exit: Exit::Success, fields: count, ..Answer::new(status, View::Number(number)) }
    }
}

impl Fields for Solutions {
    fn fields(&self, _: &Alphabet) -> Vec<Field> {
        vec![
            ("count", self.found().into()),
            ("limit_reached", matches!(self, Self::AtLeast(_)).into()),
        ]
    }
}
