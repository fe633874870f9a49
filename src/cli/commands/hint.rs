//! `sudoku hint`.

use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use serde_json::Value;
use sudoku::Puzzle;
use sudoku::logic::{Advice, Analyst, LogicError, Step};
use sudoku::printer::Detail;

use super::progress;
use super::steps::{self, Narrator};
use crate::cli::flags::CommonFlags;
use crate::cli::output::{Reply, Report};
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

/// Give a stuck player their mistake, or the steps to the next digit
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku hint puzzle.txt --level 1                only where to look
  sudoku hint puzzle.txt --progress mine.txt      check my grid, then give the next step
  sudoku hint puzzle.txt -o hint.svg              the hint as a picture")]
pub(in crate::cli) struct Hint {
    /// 1 says where to look, 2 adds the technique, 3 gives the whole step
    #[arg(long, value_name = "1|2|3", default_value = "3", value_parser = detail)]
    level: Detail,

    /// The player's grid or pencil marks, to go on from there
    #[arg(long, value_name = "INPUT")]
    progress: Option<OsString>,

    #[command(flatten)]
    common: CommonFlags,
}

fn detail(level: &str) -> Result<Detail, &'static str> {
    match level {
        "1" => Ok(Detail::Place),
        "2" => Ok(Detail::Technique),
        "3" => Ok(Detail::Whole),
        _ => Err("expected 1, 2 or 3"),
    }
}

impl Hint {
    pub(super) fn run(self) -> Result<Exit> {
        let progress = progress::read_progress(self.progress.as_deref(), &self.common)?;
        run::run(&Hinting { flags: &self, progress }, &self.common)
    }
}

struct Hinting<'a> {
    flags: &'a Hint,
    progress: Option<Puzzle>,
}

impl Task for Hinting<'_> {
    type Answer = Result<Advice<Vec<Step>>, LogicError>;

    const FIELDS: &'static [&'static str] = &["steps", "mistakes"];

    const NARRATES: bool = true;

    fn largest_batch(&self) -> usize {
        steps::BATCH
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        let analyst = Analyst::new().timeout(self.flags.common.work.timeout);
        puzzles
            .iter()
            .map(|puzzle| analyst.hint(puzzle, self.progress.as_ref().unwrap_or(puzzle)))
            .collect()
    }

    fn report(&self, answer: &Self::Answer, reply: &mut Reply) {
        let steps = match answer {
            Ok(Advice::Onward(steps)) => steps,
            Ok(Advice::Mistakes(mistakes)) => {
                return progress::report_mistakes(mistakes, self.progress.as_ref(), reply);
            }
            Err(error) => return steps::refuse(*error, reply, self.flags.common.work.timeout),
        };
        let detail = self.flags.level;
        if steps.is_empty() || reply.format.has_fields() {
            let message = steps.is_empty().then_some("The grid is full and correct.");
            let fields = [steps::field(steps, detail, reply), Value::Array(Vec::new())];
            return reply.conclude(Report {
                message,
                line: message,
                fields: &fields,
                ..Report::new(Status::Solved)
            });
        }
        reply.count(Status::Solved, Exit::Success);
        if reply.format.is_picture() {
            return steps::draw(steps.iter().enumerate(), detail, reply);
        }
        let mut text = Vec::new();
        Narrator { reply, detail, folds_singles: false }.append(&mut text, steps);
        reply.write_block(|out| out.append(&mut text));
    }
}
