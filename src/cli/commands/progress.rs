//! A player's progress, from `--progress` or from a saved game.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use sudoku::Puzzle;
use sudoku::grid::Move;
use sudoku::parser::{Entry, ReadError, ReadOptions};

use super::moves::{self, WrittenMove};
use crate::cli::answer::Answer;
use crate::cli::console;
use crate::cli::flags::CommonFlags;
use crate::cli::input::{Source, stamp};
use crate::cli::run::HOW_TO_TYPE;
use crate::cli::status::Status;

#[derive(Args)]
pub(super) struct Player {
    /// Your own digits and pencil marks so far: a file, a grid as text, or a list of moves. The move r5c1=3 places a digit, and r1c7-3 removes a mark
    #[arg(long = "progress", id = "progress", value_name = "INPUT|MOVES")]
    progress_input: Option<OsString>,

    #[arg(skip)]
    progress: Option<Progress>,

    #[command(flatten)]
    pub(super) common: CommonFlags,
}

/// What `--progress` held.
enum Progress {
    Grid(Puzzle),
    Moves(Vec<WrittenMove>),
}

impl Player {
    pub(super) fn has_progress_flag(&self) -> bool {
        self.progress_input.is_some()
    }

    pub(super) fn read_progress(&mut self) -> Result<()> {
        let Some(argument) = &self.progress_input else { return Ok(()) };
        let flags = &self.common;
        let reads_stdin = flags.inputs.is_empty() || flags.inputs.contains(&OsStr::new("-").into());
        let is_move = |input: &OsString| input.to_str().and_then(moves::parse).is_some();
        if argument == "-" && reads_stdin {
            bail!(
                "the puzzle and --progress cannot both come from standard input; put one of them in a file"
            );
        } else if flags.output_dir.is_some() {
            bail!("--progress is for one puzzle; name its result with -o, not --output-dir");
        } else if is_move(argument) && flags.inputs.iter().any(is_move) {
            bail!("--progress takes one argument; join the moves with commas, as in r5c1=3,r1c7-3");
        }
        let options = player_options(flags.read_options());
        let source = Source::from_argument(argument, &options);
        let name = &source.name;
        let output = flags.output.file().and_then(stamp::from_path);
        if output.is_some_and(|output| source.id() == Some(&output.id)) {
            bail!("the output would replace the input {name}; write to another file");
        } else if source.is_terminal_input() {
            console::print_to_stderr(&format!("Type or paste your grid {HOW_TO_TYPE}.\n"));
        }
        let progress = match read_moves(argument) {
            Some(moves) => moves.map(Progress::Moves),
            None => read_grid(&source, &options).map(Progress::Grid),
        };
        self.progress = Some(progress.with_context(|| format!("cannot use {name} as --progress"))?);
        Ok(())
    }

    /// The player's current grid, if they have begun. The error is the answer for a puzzle that
    /// `--progress` does not fit.
    pub(super) fn progress<'a>(
        &'a self,
        entry: &'a Entry,
    ) -> Result<Option<Cow<'a, Puzzle>>, Box<Answer>> {
        let invalid = |reason: String| Box::new(Answer::failure(Status::Invalid, reason));
        let size = entry.puzzle.shape().size();
        match &self.progress {
            None => Ok(entry.progress().map(Cow::Borrowed)),
            Some(Progress::Grid(grid)) if grid.shape().size() != size => Err(invalid(format!(
                "the puzzle is {size}x{size}, but the grid of --progress is {0}x{0}",
                grid.shape().size()
            ))),
            Some(Progress::Grid(grid)) => Ok(Some(Cow::Borrowed(grid))),
            Some(Progress::Moves(moves)) => match moves::play(moves, entry) {
                Ok(grid) => Ok(Some(Cow::Owned(grid))),
                Err(error) => Err(invalid(format!("{error:#}"))),
            },
        }
    }
}

/// The options for reading a grid that a player may have written in.
pub(super) fn player_options(options: ReadOptions) -> ReadOptions {
    options.await_progress(true).partial_marks(true)
}

/// The puzzle with the player's digits written in, and without their pencil marks.
pub(super) fn with_placed_digits(puzzle: &Puzzle, progress: &Puzzle) -> Puzzle {
    let place = |grid: Puzzle, (cell, digit)| grid.after(Move::Place(cell, digit));
    progress.givens().filled().fold(puzzle.clone(), place)
}

/// The moves in the argument, or in the file that it names, if that is what it holds.
fn read_moves(argument: &OsStr) -> Option<Result<Vec<WrittenMove>>> {
    if Path::new(argument).is_file() {
        moves::parse(&fs::read_to_string(argument).ok()?)
    } else {
        moves::parse(argument.to_str()?)
    }
}

fn read_grid(source: &Source, options: &ReadOptions) -> Result<Puzzle> {
    let mut reader = source.open(options).map_err(|error| {
        anyhow!(
            "{}. The flag takes a file, a grid, or moves such as r5c1=3",
            console::cause(&error)
        )
    })?;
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
    ensure!(
        source.is_typed() || reader.next().is_none(),
        "it holds more than one grid; keep only the grid that you are playing"
    );
    Ok(entry.progress().unwrap_or(&entry.puzzle).clone())
}
