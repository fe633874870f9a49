//! `sudoku hint`.

use std::rc::Rc;

use anyhow::Result;
use clap::Args;
use sudoku::logic::{Analyst, Step};
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::Detail;

use super::progress::{Player, telling};
use super::steps;
use crate::cli::answer::{Answer, Steps, View};
use crate::cli::answers::Answers;
use crate::cli::fields;
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku hint puzzle.txt --level 1                only where to look
  sudoku hint puzzle.txt --progress mine.txt      check my grid, then give the next step
  sudoku hint puzzle.txt -o hint.svg              the hint as a picture

Keys at a terminal:
  space  more of this step, and then the next
  n      the next step
  q      quit")]
pub(crate) struct Hint {
    /// 1 says where to look, 2 adds the technique, 3 gives the whole step
    #[arg(long, value_name = "1|2|3", default_value = "3", value_parser = detail)]
    level: Detail,

    #[command(flatten)]
    player: Player,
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
    pub(super) fn run(mut self) -> Result<Exit> {
        self.player.read_progress()?;
        run::run(&self, &self.player.common)
    }

    fn answer(&self, entry: &Entry, steps: Vec<Step>) -> Answer {
        let (steps, detail, alphabet) = (Rc::<[Step]>::from(steps), self.level, entry.alphabet);
        let view = Steps { steps: steps.clone(), detail, folds_singles: false, walk: None };
        let answer = match steps[..] {
            [] => telling("The grid is full and correct.".into(), None, Vec::new()),
            _ => Answer::new(Status::Solved, View::Steps(view.into())),
        };
        answer.with_fields(move || steps::fields(&steps, detail, &alphabet))
    }
}

impl Task for Hint {
    fn narrates(&self) -> bool {
        true
    }

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        options.await_progress(true)
    }

    fn header(&self) -> fields::Names {
        fields::HINT
    }

    fn largest_batch(&self) -> usize {
        steps::BATCH
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut Answers) {
        for entry in entries {
            answers
                .give(&self.player.advice(entry, Analyst::hint, |steps| self.answer(entry, steps)));
        }
    }
}
