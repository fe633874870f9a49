//! `sudoku convert`.

use clap::Args;
use sudoku::parser::Entry;

use crate::cli::answer::{Answer, View};
use crate::cli::flags::CommonFlags;
use crate::cli::run::Task;
use crate::cli::status::Status;

/// Print the puzzles as they were read, in another format
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku convert export.csv -f line       see what is in a file
  sudoku convert puzzles.txt -o book.pdf  make sheets to print")]
pub(crate) struct Convert {
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

impl Task for Convert {
    fn answers(&self, entries: &[&Entry]) -> impl Iterator<Item = Answer> {
        entries.iter().map(|_| Answer::new(Status::Read, View::Figure))
    }
}
