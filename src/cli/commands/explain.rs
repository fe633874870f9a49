//! `sudoku explain`.

use std::rc::Rc;

use anyhow::Result;
use clap::Args;
use sudoku::Puzzle;
use sudoku::logic::{Analyst, Explanation, Step};
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::Detail;

use super::advice::advise;
use super::findings::Corrections;
use super::progress::{Player, player_options};
use super::steps;
use crate::cli::answer::{Answer, Steps, View};
use crate::cli::answer_writer::AnswerWriter;
use crate::cli::fields;
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku explain puzzle.txt               every step of the solution
  sudoku explain puzzle.txt -f line       the same without grids
  sudoku explain puzzle.txt -o steps.pdf  a picture of each harder step

Reading a step:
  A candidate is a digit that a cell may still have.
  r1c5 (38) is the cell in row 1 and column 5, with the candidates 3 and 8.
  A cell sees the other cells of its row, its column and its box.
  In a variant, it also sees each cell that must differ from it by a rule.
  The number after a technique is its rating: the higher, the harder.")]
pub(crate) struct Explain {
    /// Explain each of the easiest steps (the singles) separately, rather than listing them in one paragraph
    #[arg(short, long)]
    verbose: bool,

    #[command(flatten)]
    player: Player,
}

impl Explain {
    pub(super) fn run(mut self) -> Result<Exit> {
        self.player.read_progress()?;
        run::run(&self, &self.player.common)
    }

    fn answer(&self, entry: &Entry, explanation: Explanation, progress: Option<Puzzle>) -> Answer {
        let Explanation { steps, solution, difficulty, .. } = explanation;
        let names = Vec::from_iter(difficulty.techniques.iter().map(|technique| technique.name()));
        let used = if names.is_empty() { "none".into() } else { names.join(", ") };
        let rating = difficulty.rating;
        let label = if progress.is_some() { "Rating of the rest" } else { "Rating" };
        let summary = format!("{label}: {rating} ({})\nTechniques: {used}", rating.band());
        let walkthrough = Some((progress.unwrap_or_else(|| entry.puzzle.clone()), summary));
        let steps = Rc::<[Step]>::from(steps);
        let detail = Detail::Whole;
        let alphabet = entry.alphabet;
        let view =
            Steps { steps: steps.clone(), detail, folds_singles: !self.verbose, walkthrough };
        let answer = Answer::new(Status::Solved, View::Steps(view.into())).with_fields(move || {
            [steps::fields(&steps, detail, &alphabet), steps::rating_fields(&difficulty)].concat()
        });
        Answer { solution: Some(solution), ..answer }
    }
}

impl Task for Explain {
    fn prefers_grids(&self) -> bool {
        true
    }

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        player_options(options)
    }

    fn field_names(&self) -> fields::FieldNames {
        fields::EXPLAIN
    }

    fn max_batch_size(&self) -> usize {
        1
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        for entry in entries {
            let explain = |analyst: &Analyst, puzzle: &Puzzle, progress: &Puzzle| {
                analyst.explain_observed(puzzle, progress, &mut |_| answers.spinner.count_step())
            };
            let explained = |explanation, progress| self.answer(entry, explanation, progress);
            let answer = advise(&self.player, entry, Corrections::Shown, explain, explained);
            answers.push(&answer);
        }
    }
}
