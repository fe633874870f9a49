//! A player's progress, from `--progress` or from a saved game.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use sudoku::Puzzle;
use sudoku::grid::Move;
use sudoku::logic;
use sudoku::parser::{Entry, Event, NoteKind, ReadError, ReadOptions};
use sudoku::solver::{Outcome, Solver};

use super::moves::{self, WrittenMove};
use crate::cli::answer::Answer;
use crate::cli::console;
use crate::cli::flags::CommonFlags;
use crate::cli::input::{Source, stamp};
use crate::cli::run::HOW_TO_TYPE;
use crate::cli::status::Status;

const WHAT_THE_FLAG_TAKES: &str = "The flag takes moves such as r5c1=3, or a grid as text or in a file. In a grid with pencil marks, write each cell's marks together, as in 68, and put spaces between the cells";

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
            None => read_grid(&source, &options, flags.output.quiet).map(Progress::Grid),
        };
        self.progress = Some(progress.with_context(|| format!("cannot use {name} as --progress"))?);
        Ok(())
    }

    /// The puzzle that the player is solving, and how far they have got. The error is the answer for
    /// a puzzle that `--progress` does not fit.
    pub(super) fn game<'a>(&self, entry: &'a Entry) -> Result<Game<'a>, Box<Answer>> {
        let invalid = |reason: String| Box::new(Answer::failure(Status::Invalid, reason));
        let solver = Solver::new().timeout(self.common.work.timeout);
        let mut written = entry.progress();
        let mut game = Game { entry: Cow::Borrowed(entry), progress: None };
        if let Some(givens) = givens_if_marks_are_progress(&entry.puzzle, &solver) {
            game.entry.to_mut().puzzle = givens;
            written = Some(&entry.puzzle);
        }
        let puzzle = &game.entry.puzzle;
        if let Some(Progress::Grid(grid)) = &self.progress {
            if !grid.shape().has_same_cells(puzzle.shape()) {
                let [shape, own_shape] = [puzzle, grid].map(|grid| grid.shape().description());
                return Err(invalid(format!(
                    "the puzzle is {shape}, but the grid of --progress is {own_shape}"
                )));
            }
            written = Some(grid);
        }
        game.progress = written.map(|grid| with_usable_marks(puzzle, grid, &solver));
        if let Some(Progress::Moves(moves)) = &self.progress {
            let start = game.progress.take().unwrap_or_else(|| puzzle.clone());
            let played = moves::play(moves, &game.entry, start);
            game.progress = Some(played.map_err(|error| invalid(format!("{error:#}")))?);
        }
        Ok(game)
    }
}

/// A puzzle, and the player's grid if they have begun. Marks that are only notes are left out.
pub(super) struct Game<'a> {
    pub(super) entry: Cow<'a, Entry>,
    pub(super) progress: Option<Puzzle>,
}

/// The puzzle's givens alone, if they have one solution but its pencil marks rule that out. Such
/// marks were written by a player, and are not part of the puzzle.
fn givens_if_marks_are_progress(puzzle: &Puzzle, solver: &Solver) -> Option<Puzzle> {
    if !puzzle.has_marks() || !puzzle.rules().is_empty() {
        return None;
    }
    let givens = Puzzle::from(puzzle.givens().clone());
    let is_proper = matches!(solver.solve(&givens), Outcome::Solved(_));
    (is_proper && solver.solve(puzzle) == Outcome::NoSolution).then_some(givens)
}

/// The progress without the marks that are only notes. If the puzzle is not proper, no mark can be
/// judged, so all are left out.
fn with_usable_marks(puzzle: &Puzzle, progress: &Puzzle, solver: &Solver) -> Puzzle {
    match progress.has_marks().then(|| solver.solve(puzzle)) {
        Some(Outcome::Solved(solution)) => logic::without_notes(puzzle, &solution, progress),
        _ => progress.with_marks(|_| progress.shape().digits()),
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

/// Reads the one grid of a source. Unless `is_quiet`, it prints the reader's warnings, such as
/// those on handwriting that could not be read.
fn read_grid(source: &Source, options: &ReadOptions, is_quiet: bool) -> Result<Puzzle> {
    let unreadable = |error: ReadError| match error {
        ReadError::Invalid(error) => anyhow!(
            "line {}, column {}: {}",
            error.line(),
            error.column(),
            console::error_message(&error)
        ),
        _ => anyhow!("{}. {WHAT_THE_FLAG_TAKES}", console::cause(&error)),
    };
    let mut reader = source.open(options).map_err(unreadable)?;
    let mut grid = None;
    while !(grid.is_some() && source.is_typed())
        && let Some(event) = reader.next_event()
    {
        match event {
            Event::Note(note) if matches!(note.kind(), NoteKind::Warning) && !is_quiet => {
                let warning = format!("{}:{}: warning: {note}", source.name, note.lines().start());
                console::print_to_stderr(&format!("{}\n", console::printable(&warning)));
            }
            Event::Puzzle(_) | Event::Error(_) if grid.is_some() => {
                bail!("it holds more than one grid; keep only the grid that you are playing")
            }
            Event::Puzzle(entry) => grid = Some(entry.progress().unwrap_or(&entry.puzzle).clone()),
            Event::Error(error) => return Err(unreadable(error)),
            _ => {}
        }
    }
    grid.context("it is empty")
}
