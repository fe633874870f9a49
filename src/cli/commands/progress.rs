//! A player's progress, for `hint` and `explain`: reading it, and naming its mistakes.

use std::ffi::OsStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use sudoku::logic::{Advice, LogicError, Mistakes};
use sudoku::parser::{Entry, ReadError};
use sudoku::printer::Figure;
use sudoku::{Alphabet, Cell, Puzzle, Shape};

use super::steps::Refusal;
use crate::cli::answer::{Answer, Field, Fields, View, cell_names, commentary};
use crate::cli::console;
use crate::cli::flags::CommonFlags;
use crate::cli::input::{FileId, Source};
use crate::cli::run::HOW_TO_TYPE;
use crate::cli::status::Status;

pub(super) fn read_progress(
    argument: Option<&OsStr>,
    flags: &CommonFlags,
) -> Result<Option<Puzzle>> {
    let Some(argument) = argument else { return Ok(None) };
    let reads_stdin = flags.inputs.is_empty() || flags.inputs.iter().any(|input| input == "-");
    ensure!(
        argument != "-" || !reads_stdin,
        "the puzzle and --progress cannot both come from standard input"
    );
    ensure!(
        flags.output_dir.is_none(),
        "--progress is for one puzzle; name its result with -o, not --output-dir"
    );
    let source = Source::named(argument, &flags.read_options());
    let is_output = source
        .identity()
        .is_some_and(|id| flags.output.file().and_then(FileId::of_path) == Some(id));
    ensure!(
        !is_output,
        "the output would replace the input {}; write to another file",
        source.name
    );
    if argument == "-" && source.is_typed() {
        console::say(&format!("Type or paste your grid, {HOW_TO_TYPE}.\n"));
    }
    let read = || {
        let mut reader =
            source.open(&flags.read_options(), &[])?.context("it is this run's output")?;
        let puzzle = match reader.next().context("it is empty")? {
            Err(ReadError::Invalid(error)) => {
                bail!(
                    "line {}, column {}: {}",
                    error.line(),
                    error.column(),
                    console::cause(&error)
                )
            }
            entry => entry?.puzzle,
        };
        ensure!(source.is_typed() || reader.next().is_none(), "it holds more than one grid");
        ensure!(puzzle.shape() == Shape::CLASSIC, "it is not a 9x9 grid");
        Ok(Some(puzzle))
    };
    read().with_context(|| format!("cannot use {} as --progress", source.name))
}

/// Why there are no steps to go on with.
pub(crate) enum Obstacle {
    Mistakes { mistakes: Mistakes, cells: Vec<Cell> },
    Refusal(Refusal),
}

impl Obstacle {
    pub(super) fn in_advice<T>(
        advice: Result<Advice<T>, LogicError>,
        puzzle: &Puzzle,
        timeout: Option<Duration>,
    ) -> Result<T, Self> {
        match advice {
            Ok(Advice::Onward(onward)) => Ok(onward),
            Ok(Advice::Mistakes(mistakes)) => {
                let mut cells = [&mistakes.wrong[..], &mistakes.erased].concat();
                cells.sort_unstable();
                Err(Self::Mistakes { mistakes, cells })
            }
            Err(error) => Err(Self::Refusal(Refusal::new(error, puzzle, timeout))),
        }
    }

    pub(super) fn answer<'a>(
        &'a self,
        entry: &'a Entry,
        progress: Option<&'a Puzzle>,
    ) -> Answer<'a> {
        let (message, cells) = match self {
            Self::Mistakes { mistakes, cells } => (commentary(entry).mistakes(mistakes), cells),
            Self::Refusal(refusal) => return refusal.answer(entry),
        };
        let figure = progress.map(|grid| Figure::new(grid).alphabet(&entry.alphabet).marked(cells));
        let view = View::Captioned { figure, caption: message.clone(), brief: message.clone() };
        Answer { message: Some(message.into()), fields: self, ..Answer::new(Status::Solved, view) }
    }
}

impl Fields for Obstacle {
    fn fields(&self, _: &Alphabet) -> Vec<Field> {
        let Self::Mistakes { cells, .. } = self else { return Vec::new() };
        vec![("steps", json!([])), ("mistakes", cell_names(cells))]
    }
}
