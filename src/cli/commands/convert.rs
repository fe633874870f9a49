//! `sudoku convert`.

use anyhow::Result;
use clap::Args;
use sudoku::Puzzle;
use sudoku::parser::Entry;

use crate::cli::answer::{Answer, View, figure};
use crate::cli::flags::CommonFlags;
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

/// Print the puzzles as they were read, in another format
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku convert export.csv -f line       see what is in a file
  sudoku convert puzzles.txt -o book.pdf  make sheets to print")]
pub(crate) struct Convert {
    #[command(flatten)]
    common: CommonFlags,
}

impl Convert {
    pub(super) fn run(self) -> Result<Exit> {
        run::run(&self, &self.common)
    }
}

impl Task for Convert {
    type Finding = ();

    fn find(&self, puzzles: &[&Puzzle]) -> Vec<()> {
        vec![(); puzzles.len()]
    }

    fn answer<'a>(&self, (): &(), entry: &'a Entry) -> Answer<'a> {
        Answer::new(Status::Read, View::Figure(figure(entry)))
    }
}
