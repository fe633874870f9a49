//! `sudoku check`.

use anyhow::Result;
use clap::Args;
use sudoku::Puzzle;
use sudoku::parser::Entry;

use super::count;
use super::examination::Examination;
use crate::cli::answer::Answer;
use crate::cli::flags::CommonFlags;
use crate::cli::run::{self, Task};
use crate::cli::status::Exit;

/// Say whether each is a proper puzzle or a correct solution, and if not, why
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku check puzzle.txt          find the typing mistake in an unsolvable puzzle
  sudoku check answer.txt          see whether a full grid is correct
  sudoku check puzzles/ -f csv     look over a collection")]
pub(crate) struct Check {
    #[command(flatten)]
    common: CommonFlags,
}

impl Check {
    pub(super) fn run(self) -> Result<Exit> {
        run::run(&self, &self.common)
    }
}

impl Task for Check {
    type Finding = Examination;

    fn header(&self) -> Vec<&'static str> {
        [&["givens", "minimal", "clashes", "suspects", "undecided"][..], &count::HEADER].concat()
    }

    fn largest_batch(&self) -> usize {
        32
    }

    fn find(&self, puzzles: &[&Puzzle]) -> Vec<Examination> {
        puzzles.iter().map(|puzzle| Examination::of(puzzle, self.common.work.timeout)).collect()
    }

    fn answer<'a>(&self, examination: &'a Examination, entry: &'a Entry) -> Answer<'a> {
        Answer { fields: examination, ..examination.answer(entry) }
    }
}
