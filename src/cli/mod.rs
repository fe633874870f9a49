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

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use sudoku::parser::ReadOptions;

use self::commands::Command;
use self::input::argument;
use self::status::Exit;

/// A very fast sudoku solver that reads nearly any puzzle file
#[derive(Parser)]
#[command(name = "sudoku", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku solve puzzle.txt
  cat puzzles.txt | sudoku solve
  sudoku solve puzzles/

Exit status:
  0  Every puzzle was answered.
  1  A puzzle has no solution (except with count), or it has several where exactly one is needed.
     With check --answers, an answer is wrong or incomplete.
  2  A flag is wrong, an input cannot be read, the output cannot be written, or time ran out.

Environment:
  SUDOKU_SIMD  The widest CPU instruction set to use: scalar, sse2, sse4.2, avx2, avx512 or neon";

pub(crate) fn main() -> ExitCode {
    abort::end_process_on_panic();
    let arguments = || std::env::args_os().map(replace_dash_blanks);
    let cli = Cli::try_parse_from(arguments()).unwrap_or_else(|error| {
        if let Some(input) = arguments().nth(1).filter(is_input) {
            let input = console::printable(&input.to_string_lossy()).into_owned();
            console::print_to_stderr(&format!(
                "sudoku: a command must come first; try: sudoku solve '{input}'\n"
            ));
            std::process::exit(Exit::Error as i32);
        }
        // Clap's error quotes the arguments, and a terminal would obey any escape codes in them. So
        // the error is produced again from escaped arguments.
        let escaped = arguments()
            .map(|argument| console::printable(&argument.to_string_lossy()).into_owned());
        Cli::try_parse_from(escaped).err().unwrap_or(clap::Error::new(error.kind())).exit()
    });
    let exit = cli.command.run(Cli::command).unwrap_or_else(|error| abort::report(&error));
    ExitCode::from(exit as u8)
}

/// Whether the argument that is in the command's position is really a file or a puzzle.
fn is_input(argument: &OsString) -> bool {
    let (text, path) = (argument.to_string_lossy(), Path::new(argument));
    let is_command = text.starts_with('-')
        || text == "help"
        || Cli::command().find_subcommand(argument).is_some();
    !is_command
        && (path.exists()
            || path.extension().is_some()
            || argument::is_cells(&text)
            || argument::is_puzzle(&text, &ReadOptions::new()))
}

/// Rewrites the dashes in a puzzle or row that starts with one as dots, so that clap does not take
/// the argument for a flag. Both characters mean a blank cell.
fn replace_dash_blanks(argument: OsString) -> OsString {
    let is_dashed_row = |text: &&str| {
        text.len() >= 9
            && text
                .bytes()
                .all(|byte| byte == b'-' || byte.is_ascii_digit() || byte.is_ascii_uppercase())
    };
    match argument
        .to_str()
        .filter(|text| is_dashed_row(text) && !Path::new(text).exists())
        .and_then(|text| text.strip_prefix('-'))
    {
        Some(rest) => format!(".{}", rest.replace('-', ".")).into(),
        None => argument,
    }
}
