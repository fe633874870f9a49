//! `sudoku convert`.

use clap::Args;
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::Figure;

use crate::cli::answer::{Answer, View};
use crate::cli::answers::Answers;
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
    /// Say what each stretch of lines was taken for, and why
    #[arg(long)]
    why: bool,

    #[command(flatten)]
    pub(super) common: CommonFlags,
}

impl Task for Convert {
    fn header(&self) -> Vec<&'static str> {
        vec!["progress"]
    }

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        options.explain(self.why).await_progress(true)
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut Answers) {
        let read = || Answer::new(Status::Read, View::Figure);
        for entry in entries {
            let Some(progress) = entry.progress() else {
                answers.give(&read());
                continue;
            };
            let line = Figure::new(progress).alphabet(&entry.alphabet).to_string();
            answers.give(&read().with_fields(move || vec![("progress", line.as_str().into())]));
        }
    }
}
