//! `sudoku count`.

use std::num::NonZeroU64;

use clap::Args;
use sudoku::grid::plural;
use sudoku::parser::Entry;
use sudoku::solver::{Count as Solutions, Solver};

use crate::cli::answer::{Answer, Field, TIMED_OUT, View};
use crate::cli::answer_writer::AnswerWriter;
use crate::cli::fields;
use crate::cli::flags::{self, CommonFlags};
use crate::cli::run::Task;
use crate::cli::status::{Exit, Status};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku count puzzle.txt              the number of solutions
  sudoku count --limit 2 puzzles.txt   0, 1 or 2+ for each puzzle")]
pub(crate) struct Count {
    /// Stop counting at N solutions, and print N+
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = flags::at_least_one::<NonZeroU64>)]
    limit: NonZeroU64,

    #[command(flatten)]
    pub(super) common: CommonFlags,
}

impl Task for Count {
    fn field_names(&self) -> fields::FieldNames {
        fields::COUNT
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        let work = &self.common.work;
        let solver = Solver::new().timeout(work.timeout).threads(work.threads());
        let puzzles = entries.iter().map(|entry| &entry.puzzle);
        let mut entries = entries.iter();
        for run in solver.count_in_runs(puzzles, self.limit.get()) {
            // Neighbouring puzzles mostly have the same count, so they share one answer to save the
            // time of building it.
            for equal_counts in run.chunk_by(PartialEq::eq) {
                let shared_answer = answer(equal_counts[0]);
                for entry in entries.by_ref().take(equal_counts.len()) {
                    match entry.caveat() {
                        None => answers.push(&shared_answer),
                        Some(_) => answers.push(&answer(equal_counts[0]).with_caveat(entry)),
                    }
                }
            }
            answers.flush();
        }
    }
}

fn answer(count: Solutions) -> Answer {
    let found = count.found();
    let number = match count {
        Solutions::Exactly(_) => found.to_string().into(),
        Solutions::AtLeast(_) => format!("{found}+").into(),
        _ => {
            return Answer::failure(Status::Timeout, timeout_message(found))
                .with_fields(move || fields(count));
        }
    };
    let status = match found {
        0 => Status::NoSolution,
        1 => Status::Solved,
        _ => Status::Multiple,
    };
    let answer = Answer::new(status, View::Number(number)).with_fields(move || fields(count));
    Answer { exit: Exit::Success, ..answer }
}

pub(super) fn timeout_message(found: u64) -> String {
    format!("{} had been found when {TIMED_OUT}", plural(found, "solution"))
}

pub(super) fn fields(count: Solutions) -> Vec<Field> {
    let limit_reached = matches!(count, Solutions::AtLeast(_));
    vec![("count", count.found().into()), ("limit_reached", limit_reached.into())]
}
