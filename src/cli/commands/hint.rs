//! `sudoku hint`.

use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use sudoku::logic::{Analyst, LogicError, Step};
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::{Detail, StepView};
use sudoku::solver::{Outcome, Solver};
use sudoku::{Cell, Puzzle};

use super::advice::{self, advise, message_answer};
use super::findings::Corrections;
use super::progress::{Player, player_options};
use super::{moves, steps};
use crate::cli::answer::{Answer, Steps, TIMED_OUT, View};
use crate::cli::answer_writer::AnswerWriter;
use crate::cli::fields;
use crate::cli::run::{self, Task};
use crate::cli::spinner::if_slow;
use crate::cli::status::{Exit, Status, Warning};

/// When the search for a hint has taken this long, a note gives the first step that it found.
const FIRST_STEP_DELAY: Duration = Duration::from_millis(500);

const FIRST_STEP_NOTE: &str = "the next digit is hard to find. While the search goes on, here is a first step, though that digit may not need it:";

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku hint puzzle.txt --level 1                 only where to look
  sudoku hint puzzle.txt --progress mine.txt       go on from your own grid
  sudoku hint puzzle.txt --progress r5c1=3,r1c7-3  go on after these moves
  sudoku hint puzzle.txt --cell r5c5               the digit in one cell
  sudoku hint puzzle.txt -o hint.svg               the hint as a picture

Reading a step:
  A candidate is a digit that a cell may still have.
  r1c5 (38) is the cell in row 1 and column 5, with the candidates 3 and 8.
  A cell sees the other cells of its row, its column and its box.
  In a variant, it also sees each cell that must differ from it by a rule.
  The number after a technique is its rating: the higher, the harder.

Keys at a terminal:
  space  show more of this step, or the next step if this one is complete
  n      skip to the next step
  q      quit")]
pub(crate) struct Hint {
    /// How much to reveal: 1 says where to look, 2 adds the technique, and 3 gives the whole step
    #[arg(long, value_name = "1|2|3", default_value = "3", value_parser = parse_level)]
    level: Detail,

    /// Give only the digit that belongs in this cell, such as r5c5. This works for every size
    #[arg(long, value_name = "CELL", conflicts_with = "level")]
    cell: Option<Cell>,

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

    fn next_steps(&self, entry: &Entry, answers: &mut AnswerWriter) -> Answer {
        let hint = |analyst: &Analyst, puzzle: &Puzzle, progress: &Puzzle| {
            // The timeout is checked only in the search for forcing chains. So a timeout of zero
            // gives every quick hint, without the cost of a timer thread.
            match analyst.clone().timeout(Duration::ZERO).hint(puzzle, progress) {
                Err(LogicError::TimedOut(_)) => {
                    self.search_with_first_step_note(entry, answers, |observe| {
                        analyst.hint_observed(puzzle, progress, observe)
                    })
                }
                quick => quick,
            }
        };
        let corrections =
            if self.level == Detail::Whole { Corrections::Shown } else { Corrections::Hidden };
        advise(&self.player, entry, corrections, hint, |steps, _| self.answer(entry, steps))
    }

    /// Runs a search that reports each step. If it is slow, a note gives its first step.
    fn search_with_first_step_note<T>(
        &self,
        entry: &Entry,
        answers: &mut AnswerWriter,
        search: impl FnOnce(&mut dyn FnMut(&Step)) -> T,
    ) -> T {
        let spinner = answers.spinner;
        let (sender, steps) = mpsc::sync_channel::<Step>(1);
        let send_first_step = move || {
            // A first step that places a digit is the whole hint.
            if let Some(first) = steps.recv().ok().filter(|step| step.placed().is_none()) {
                let text = StepView::new(&first).alphabet(&entry.alphabet).text(self.level);
                answers.send_note(Warning::SlowHint, format!("{FIRST_STEP_NOTE}\n{text}"));
            }
        };
        if_slow(FIRST_STEP_DELAY, send_first_step, move || {
            search(&mut |step| {
                spinner.count_step();
                _ = sender.try_send(step.clone());
            })
        })
    }

    /// The digit that belongs in one cell.
    fn reveal(&self, entry: &Entry, cell: Cell) -> Answer {
        if let Err(error) = moves::ensure_inside(cell, &entry.puzzle) {
            return Answer::failure(Status::Invalid, error.to_string());
        }
        let game = match self.player.game(entry) {
            Ok(game) => game,
            Err(invalid) => return *invalid,
        };
        match Solver::new().timeout(self.player.common.work.timeout).solve(&game.entry.puzzle) {
            Outcome::Solved(solution) => {
                let digit = solution.get(cell).expect("a solution has no blanks");
                message_answer(
                    format!("{cell} is {}", entry.alphabet.symbol(digit)),
                    None,
                    Vec::new(),
                )
            }
            Outcome::Multiple(_) | Outcome::NoSolution => {
                let diagnose = || advice::findings(&self.player, entry, Corrections::Hidden);
                steps::failure(LogicError::NotProper, diagnose)
            }
            _ => Answer::failure(Status::Timeout, TIMED_OUT),
        }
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
        player_options(options)
    }

    fn field_names(&self) -> fields::FieldNames {
        fields::HINT
    }

    fn max_batch_size(&self) -> usize {
        steps::MAX_BATCH_SIZE
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        for entry in entries {
            let answer = match self.cell {
                Some(cell) => self.reveal(entry, cell),
                None => self.next_steps(entry, answers),
            };
            answers.push(&answer);
        }
    }
}
