//! `sudoku explain`.

use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use sudoku::logic::{Analyst, Explanation};
use sudoku::parser::Entry;
use sudoku::printer::{Detail, Figure, Narration};
use sudoku::{Alphabet, Puzzle};

use super::progress::{self, Obstacle};
use super::steps;
use crate::cli::answer::{Answer, Field, Fields, View, figure};
use crate::cli::flags::CommonFlags;
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

/// Solve step by step, as a person would
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku explain puzzle.txt                  every step, with runs of singles folded
  sudoku explain puzzle.txt -f line          the same without grids
  sudoku explain puzzle.txt -o steps.pdf     a picture of each harder step")]
pub(crate) struct Explain {
    /// Give each single a step of its own
    #[arg(short, long)]
    verbose: bool,

    /// The player's grid or pencil marks, to go on from there
    #[arg(long, value_name = "INPUT")]
    progress: Option<OsString>,

    #[command(flatten)]
    common: CommonFlags,
}

impl Explain {
    pub(super) fn run(self) -> Result<Exit> {
        let progress = progress::read_progress(self.progress.as_deref(), &self.common)?;
        run::run(&Explaining { flags: &self, progress }, &self.common)
    }
}

struct Explaining<'a> {
    flags: &'a Explain,
    progress: Option<Puzzle>,
}

impl Task for Explaining<'_> {
    type Finding = Result<Explanation, Obstacle>;

    const NARRATES: bool = true;

    fn header(&self) -> Vec<&'static str> {
        [&["steps", "mistakes"][..], &steps::DIFFICULTY_HEADER].concat()
    }

    fn largest_batch(&self) -> usize {
        1
    }

    fn find(&self, puzzles: &[&Puzzle]) -> Vec<Self::Finding> {
        let timeout = self.flags.common.work.timeout;
        let explain = |puzzle| {
            let start = self.progress.as_ref().unwrap_or(puzzle);
            Obstacle::in_advice(
                Analyst::new().timeout(timeout).explain_from(puzzle, start),
                puzzle,
                timeout,
            )
        };
        puzzles.iter().copied().map(explain).collect()
    }

    fn answer<'a>(&'a self, finding: &'a Self::Finding, entry: &'a Entry) -> Answer<'a> {
        let fields @ Explanation { steps, solution, difficulty, .. } = match finding {
            Ok(explanation) => explanation,
            Err(obstacle) => return obstacle.answer(entry, self.progress.as_ref()),
        };
        let names: Vec<_> =
            difficulty.techniques.iter().map(|technique| technique.name()).collect();
        let used = if names.is_empty() { "none".into() } else { names.join(", ") };
        let of_what = if self.progress.is_some() { "Rating of the rest" } else { "Rating" };
        let (rating, alphabet) = (difficulty.rating, &entry.alphabet);
        let view = View::Walk {
            start: Figure::new(self.progress.as_ref().unwrap_or(&entry.puzzle)).alphabet(alphabet),
            steps: Narration::new(steps).alphabet(alphabet).fold_singles(!self.flags.verbose),
            solved: figure(entry).filled(solution),
            summary: format!("{of_what}: {rating} ({})\nTechniques: {used}", rating.band()),
        };
        Answer { solution: Some(solution), fields, ..Answer::new(Status::Solved, view) }
    }
}

impl Fields for Explanation {
    fn fields(&self, alphabet: &Alphabet) -> Vec<Field> {
        let mut fields = steps::fields(&self.steps, Detail::Whole, alphabet);
        fields.extend(self.difficulty.fields(alphabet));
        fields
    }
}
