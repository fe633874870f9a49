//! A player's progress, for `hint` and `explain`: reading it, and naming its mistakes.

use std::ffi::{OsStr, OsString};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use sudoku::logic::{Advice, Analyst, LogicError};
use sudoku::parser::{Entry, ReadError, ReadOptions};
use sudoku::printer::Commentary;
use sudoku::{Cell, Puzzle, Shape};

use super::steps;
use crate::cli::answer::{Answer, Captioned, View, cell_names, value};
use crate::cli::console;
use crate::cli::flags::CommonFlags;
use crate::cli::input::{Source, stamp};
use crate::cli::run::HOW_TO_TYPE;
use crate::cli::status::Status;

#[derive(Args)]
pub(super) struct Player {
    /// Start from the player's grid or pencil marks, given as a file or as text
    #[arg(long = "progress", id = "progress", value_name = "INPUT")]
    progress_input: Option<OsString>,

    #[arg(skip)]
    progress: Option<Puzzle>,

    #[command(flatten)]
    pub(super) common: CommonFlags,
}

impl Player {
    pub(super) fn read_progress(&mut self) -> Result<()> {
        let Some(argument) = &self.progress_input else { return Ok(()) };
        let flags = &self.common;
        let reads_stdin = flags.inputs.is_empty() || flags.inputs.contains(&OsStr::new("-").into());
        if argument == "-" && reads_stdin {
            bail!("the puzzle and --progress cannot both come from standard input");
        } else if flags.output_dir.is_some() {
            bail!("--progress is for one puzzle; name its result with -o, not --output-dir");
        }
        let source = Source::from_argument(argument, &flags.read_options());
        let name = &source.name;
        let output = flags.output.file().and_then(stamp::from_path);
        if output.is_some_and(|output| source.id() == Some(&output.id)) {
            bail!("the output would replace the input {name}; write to another file");
        } else if source.is_terminal_input() {
            console::print_to_stderr(&format!("Type or paste your grid {HOW_TO_TYPE}.\n"));
        }
        let grid = read_grid(&source, &flags.read_options());
        self.progress = Some(grid.with_context(|| format!("cannot use {name} as --progress"))?);
        Ok(())
    }

    /// The player's current grid: from `--progress`, or else from the saved game in the input.
    pub(super) fn progress<'a>(&'a self, entry: &'a Entry) -> Option<&'a Puzzle> {
        self.progress.as_ref().or(entry.progress())
    }

    /// Calls `ask` on the player's progress and passes its advice to `answer`. If the progress has
    /// mistakes, the returned answer names those instead.
    pub(super) fn advise<T>(
        &self,
        entry: &Entry,
        ask: fn(&Analyst, &Puzzle, &Puzzle) -> Result<Advice<T>, LogicError>,
        answer: impl FnOnce(T) -> Answer,
    ) -> Answer {
        let puzzle = &entry.puzzle;
        let timeout = self.common.work.timeout;
        let start = self.progress(entry).unwrap_or(puzzle);
        let mistakes = match ask(&Analyst::new().timeout(timeout), puzzle, start) {
            Ok(Advice::Onward(onward)) => return answer(onward),
            Ok(Advice::Mistakes(mistakes)) => mistakes,
            Err(error) => return steps::failure(error, entry, timeout),
        };
        let mut marked = [&mistakes.wrong[..], &mistakes.erased].concat();
        marked.sort_unstable();
        let fields = vec![("steps", value!([])), ("mistakes", cell_names(&marked))];
        let message = Commentary::new(puzzle).mistakes(&mistakes);
        message_answer(message, self.progress(entry).cloned(), marked)
            .with_fields(move || fields.clone())
    }
}

/// An answer that is a short message to the player, with or without a grid above it.
pub(super) fn message_answer(message: String, grid: Option<Puzzle>, marked: Vec<Cell>) -> Answer {
    let view = Captioned {
        grid,
        marked,
        caption: message.clone().into(),
        one_line: message.clone().into(),
    };
    let answer = Answer::new(Status::Solved, View::Captioned(view.into()));
    Answer { message: Some(message.into()), ..answer }
}

fn read_grid(source: &Source, options: &ReadOptions) -> Result<Puzzle> {
    let mut reader = source.open(&options.clone().await_progress(true))?;
    let first = reader.next().context("it is empty")?;
    if let Err(ReadError::Invalid(error)) = &first {
        bail!(
            "line {}, column {}: {}",
            error.line(),
            error.column(),
            console::error_message(error)
        );
    }
    let entry = first?;
    let puzzle = entry.progress().unwrap_or(&entry.puzzle).clone();
    ensure!(source.is_typed() || reader.next().is_none(), "it holds more than one grid");
    ensure!(puzzle.shape() == Shape::CLASSIC, "it is not a 9x9 grid");
    Ok(puzzle)
}
