//! `sudoku check`.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use sudoku::Puzzle;
use sudoku::logic::Mistakes;
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::Commentary;
use sudoku::solver::{self, TimedOut};

use super::advice::mistaken_cells;
use super::findings::{Corrections, Findings};
use super::progress::{Game, Player, player_options, with_placed_digits};
use super::scoring::Score;
use crate::cli::answer::{Answer, TIMED_OUT, cell_names};
use crate::cli::answer_writer::AnswerWriter;
use crate::cli::fields;
use crate::cli::pipeline::lock;
use crate::cli::run::{self, DEFAULT_MAX_BATCH_SIZE, Task};
use crate::cli::status::{Exit, Status, Totals};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku check puzzle.txt                    find a mistyped digit or sum
  sudoku check puzzle.txt --progress my.txt  check your own digits so far
  sudoku check answer.txt                    see if a full grid is correct
  sudoku check puzzles/ -f csv               check every puzzle in a folder
  sudoku check --answers set.csv             judge the answers in a table

Results:
  proper       The puzzle has exactly one solution, as it should.
  complete     The grid is full and correct.
  multiple     The puzzle has several solutions.
  no-solution  The puzzle cannot be solved.
  In a grid, * marks a digit that may be wrong, and ? a blank to look at.")]
pub(crate) struct Check {
    /// Judge the answer that is beside each puzzle. Use --answers=COLUMN to name the column or JSON member that holds it
    #[arg(long, value_name = "COLUMN", num_args = 0..=1, require_equals = true, conflicts_with = "progress")]
    answers: Option<Option<String>>,

    #[arg(skip)]
    score: Mutex<Score>,

    #[command(flatten)]
    player: Player,
}

impl Check {
    pub(super) fn run(mut self) -> Result<Exit> {
        self.player.read_progress()?;
        run::run(&self, &self.player.common)
    }

    fn answer(&self, entry: &Entry) -> Result<Answer, TimedOut> {
        let timeout = self.player.common.work.timeout;
        if !self.player.has_progress_flag() {
            return Findings::new(entry, timeout, Corrections::Shown).map(Answer::from);
        }
        let Game { entry, progress } = match self.player.game(entry) {
            Ok(game) => game,
            Err(invalid) => return Ok(*invalid),
        };
        let mut findings = Findings::new(&entry, timeout, Corrections::Shown)?;
        add_progress(
            &mut findings,
            &entry.puzzle,
            progress.as_ref().unwrap_or(&entry.puzzle),
            timeout,
        )?;
        Ok(findings.into())
    }
}

impl Task for Check {
    fn field_names(&self) -> fields::FieldNames {
        if self.answers.is_some() {
            fields::CHECK_ANSWERS
        } else if self.player.has_progress_flag() {
            fields::CHECK_PROGRESS
        } else {
            fields::CHECK
        }
    }

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        match &self.answers {
            Some(column) => options.answers(column.as_deref()),
            None if self.player.has_progress_flag() => player_options(options),
            None => options,
        }
    }

    fn max_batch_size(&self) -> usize {
        if self.answers.is_some() { DEFAULT_MAX_BATCH_SIZE } else { 32 }
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        let timeout = self.player.common.work.timeout;
        let mut score = Score::default();
        for entry in entries {
            answers.push(&match self.answers {
                Some(_) => score.judge(entry, timeout),
                None => self
                    .answer(entry)
                    .unwrap_or_else(|_| Answer::failure(Status::Timeout, TIMED_OUT)),
            });
        }
        lock(&self.score).add(score);
    }

    fn summary(&self, totals: &Totals) -> Option<String> {
        self.answers.is_some().then(|| lock(&self.score).summary(totals))
    }
}

/// Adds to the findings whether the player's digits are right so far.
fn add_progress(
    findings: &mut Findings,
    puzzle: &Puzzle,
    progress: &Puzzle,
    timeout: Option<Duration>,
) -> Result<(), TimedOut> {
    let mut mistakes = Mistakes::default();
    if let Some(solution) = &findings.solution {
        mistakes = Mistakes::find(solution, progress);
    } else if let Some(wrong) = solver::mistakes(puzzle, progress.givens(), timeout)? {
        mistakes.wrong = wrong;
    } else {
        findings.sentences.push("Your digits can be judged once the puzzle is corrected".into());
        return Ok(());
    }
    findings.grid = with_placed_digits(puzzle, progress);
    findings.marked = mistaken_cells(&mistakes);
    findings.fields.push(("mistakes", cell_names(&findings.marked)));
    let count_digits = |grid: &Puzzle| grid.givens().filled().count();
    findings.sentences.push(match count_digits(&findings.grid) - count_digits(puzzle) {
        _ if !findings.marked.is_empty() => {
            Commentary::new(puzzle).mistakes(&mistakes).trim_end_matches('.').into()
        }
        0 => "You have made no mistake so far".into(),
        _ if findings.grid.givens().is_full() => "Your grid is full and correct".into(),
        1 => "Your one digit is right so far".into(),
        digits => format!("Your {digits} digits are right so far"),
    });
    Ok(())
}
