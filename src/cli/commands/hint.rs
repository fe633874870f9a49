//! `sudoku hint`.

use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use sudoku::logic::{Analyst, Step};
use sudoku::parser::Entry;
use sudoku::printer::{Detail, Narration};
use sudoku::{Alphabet, Puzzle};

use super::progress::{self, Obstacle};
use super::steps;
use crate::cli::answer::{Answer, Field, Fields, View};
use crate::cli::flags::CommonFlags;
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

const FINISHED: &str = "The grid is full and correct.";

/// Give a stuck player their mistake, or the steps to the next digit
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku hint puzzle.txt --level 1                only where to look
  sudoku hint puzzle.txt --progress mine.txt      check my grid, then give the next step
  sudoku hint puzzle.txt -o hint.svg              the hint as a picture")]
pub(crate) struct Hint {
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

struct NextSteps(Vec<Step>, Detail);

impl Fields for NextSteps {
    fn fields(&self, alphabet: &Alphabet) -> Vec<Field> {
        steps::fields(&self.0, self.1, alphabet)
    }
}

impl Task for Hinting<'_> {
    type Finding = Result<NextSteps, Obstacle>;

    const NARRATES: bool = true;

    fn header(&self) -> Vec<&'static str> {
        vec!["steps", "mistakes"]
    }

    fn largest_batch(&self) -> usize {
        steps::BATCH
    }

    fn find(&self, puzzles: &[&Puzzle]) -> Vec<Self::Finding> {
        let timeout = self.flags.common.work.timeout;
        let hint = |puzzle| {
            let advice = Analyst::new()
                .timeout(timeout)
                .hint(puzzle, self.progress.as_ref().unwrap_or(puzzle));
            Obstacle::in_advice(advice, puzzle, timeout)
                .map(|steps| NextSteps(steps, self.flags.level))
        };
        puzzles.iter().copied().map(hint).collect()
    }

    fn answer<'a>(&'a self, finding: &'a Self::Finding, entry: &'a Entry) -> Answer<'a> {
        let fields @ NextSteps(steps, detail) = match finding {
            Ok(next) => next,
            Err(obstacle) => return obstacle.answer(entry, self.progress.as_ref()),
        };
        let view = match steps[..] {
            [] => {
                View::Captioned { figure: None, caption: FINISHED.into(), brief: FINISHED.into() }
            }
            _ => View::Steps(Narration::new(steps).alphabet(&entry.alphabet).detail(*detail)),
        };
        let message = steps.is_empty().then_some(FINISHED.into());
        Answer { message, fields, ..Answer::new(Status::Solved, view) }
    }
}
