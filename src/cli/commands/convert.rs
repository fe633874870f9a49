//! `sudoku convert`.

use anyhow::Result;
use clap::Args;
use sudoku::Puzzle;

use crate::cli::flags::CommonFlags;
use crate::cli::output::{Reply, Report};
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

/// Print the puzzles as they were read, in another format
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku convert export.csv -f line       see what is in a file
  sudoku convert puzzles.txt -o book.pdf  make sheets to print")]
pub(in crate::cli) struct Convert {
    #[command(flatten)]
    common: CommonFlags,
}

impl Convert {
    pub(super) fn run(self) -> Result<Exit> {
        run::run(&self, &self.common)
    }
}

impl Task for Convert {
    type Answer = ();

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<()> {
        vec![(); puzzles.len()]
    }

    fn report(&self, (): &(), reply: &mut Reply) {
        reply.conclude(Report { figure: Some(reply.figure()), ..Report::new(Status::Read) });
    }
}
