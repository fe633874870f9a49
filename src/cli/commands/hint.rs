//! `sudoku hint`.

use std::rc::Rc;

use anyhow::Result;
use clap::Args;
use sudoku::logic::{Analyst, Step};
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::Detail;

use super::progress::{Player, message_answer};
use super::steps;
use crate::cli::answer::{Answer, Steps, View};
use crate::cli::answer_writer::AnswerWriter;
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
  space  show more of this step, or the next step if this one is complete
  n      skip to the next step
  q      quit")]
pub(crate) struct Hint {
    /// How much to reveal: 1 says where to look, 2 adds the technique, and 3 gives the whole step
    #[arg(long, value_name = "1|2|3", default_value = "3", value_parser = parse_level)]
    level: Detail,

    #[command(flatten)]
    player: Player,
}

fn parse_level(level: &str) -> Result<Detail, &'static str> {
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
        let steps = Rc::<[Step]>::from(steps);
        let detail = self.level;
        let alphabet = entry.alphabet;
        let view = Steps { steps: steps.clone(), detail, folds_singles: false, walkthrough: None };
        let answer = match steps[..] {
            [] => message_answer("The grid is full and correct.".into(), None, Vec::new()),
            _ => Answer::new(Status::Solved, View::Steps(view.into())),
        };
        answer.with_fields(move || steps::fields(&steps, detail, &alphabet))
    }
}

impl Task for Hint {
    fn prefers_grids(&self) -> bool {
        true
    }

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        options.await_progress(true)
    }

    fn field_names(&self) -> fields::FieldNames {
        fields::HINT
    }

    fn max_batch_size(&self) -> usize {
        steps::MAX_BATCH_SIZE
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        for entry in entries {
            answers
                .push(&self.player.advise(entry, Analyst::hint, |steps| self.answer(entry, steps)));
        }
    }
}
