//! The command line: flags become settings, the library does the work, and the outcome becomes an
//! exit status.
//!
//! Puzzles pass through these parts, in this order:
//!
//! - `input/` finds the inputs and reads their puzzles in batches.
//! - `commands/` has a file for each command. A command gives an `Answer` for each puzzle.
//! - `render/` turns the answers to a batch into a `Chunk` of text or drawings.
//! - `output/` writes the chunks to standard output or to files, and counts the results.
//!
//! These files connect the parts:
//!
//! - `run.rs` defines `Task`, the trait that commands implement, and runs a task over the inputs.
//! - `pipeline.rs` spreads the batches over threads and keeps their results in order.
//! - `answer.rs` defines `Answer`, and `answer_writer.rs` passes answers to the renderer.
//! - `columns.rs` finds the input columns that a CSV header needs under `--keep`.
//!
//! The rest is shared by all of them:
//!
//! - `command_line.rs` makes `solve` the command if none is named.
//! - `flags.rs` has the flags that several commands take.
//! - `format.rs` lists the output formats, and `fields.rs` the fields of a JSON or CSV result.
//! - `status.rs` has the status of a puzzle, the totals of a run and the exit status.
//! - `console.rs` writes messages to standard error, and `spinner.rs` shows progress there.
//! - `terminal/` reads keys, draws on the screen and restores the terminal's settings.
//! - `abort.rs` ends a run after a fatal error or a panic.

mod abort;
mod answer;
mod answer_writer;
mod columns;
mod command_line;
mod commands;
mod console;
mod fields;
mod flags;
mod format;
mod input;
mod output;
mod pipeline;
mod render;
mod run;
mod spinner;
mod status;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::commands::Command;

/// A very fast sudoku solver that reads nearly any puzzle file
#[derive(Parser)]
#[command(name = "sudoku", version, max_term_width = 100, after_help = AFTER_HELP)]
#[command(override_usage = "sudoku [COMMAND] [OPTIONS] [INPUT]...")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku puzzle.txt          solve a file; solve is the default command
  cat puzzles.txt | sudoku   solve what comes through a pipe
  sudoku puzzles/            solve every file in a folder
  sudoku solve               type or paste a puzzle
  sudoku hint puzzle.txt     get the next step instead of the solution
  sudoku hint --help         see the options and examples of a command

Writing a puzzle:
  Write nine rows of nine cells in a text file, with a dot for each blank.
  All 81 cells on one line work too, and so do spreadsheets and photos.
    7.......4
    .41..6...
    .5.7.319.
    ....2..7.
    .186.7...
    ....3..5.
    .7.3.126.
    .86..5...
    2.......8
  The digits that a puzzle starts with are called its givens.

Naming a cell:
  r1c5 is the cell in row 1 and column 5, counted from the top left.
  Boxes are numbered 1 to 9 in reading order.

Writing a killer:
  Put a line for each cage below the grid, with its sum and then its cells.
    cage 9: r1c2 r1c3
    cage 12: r1c4 r1c5 r1c6
  If no digits are given, leave out the grid.

Writing a samurai:
  Type its 21 rows as they are printed, with spaces between the grids.

Exit status:
  0  Every puzzle was answered.
  1  A puzzle has no solution (except with count), or it has several where
     one is needed. With check --answers, an answer is wrong or incomplete.
  2  A flag is wrong, an input cannot be read, the output cannot be
     written, or time ran out.

Environment:
  SUDOKU_SIMD  The widest CPU instruction set to use: scalar, sse2, sse4.2,
               avx2, avx512 or neon";

pub(crate) fn main() -> ExitCode {
    abort::end_process_on_panic();
    let exit = parse_command_line().command.run(Cli::command);
    ExitCode::from(exit.unwrap_or_else(|error| abort::report(&error)) as u8)
}

/// Ends the process if the arguments are wrong or ask for help.
fn parse_command_line() -> Cli {
    let arguments = command_line::arguments(Command::has_subcommand);
    Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        // Clap's error quotes the arguments, and a terminal would obey any escape codes in them. So
        // the error is produced again from escaped arguments.
        let escaped = arguments
            .iter()
            .map(|argument| console::printable(&argument.to_string_lossy()).into_owned());
        Cli::try_parse_from(escaped).err().unwrap_or(clap::Error::new(error.kind())).exit()
    })
}
