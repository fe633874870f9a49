//! The command line: flags become settings, the library does the work, and `Exit` sums it up.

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
  0  every puzzle was answered
  1  a puzzle has no solution, or has several where one is needed, or an answer is not right
  2  bad usage, unreadable input, unwritable output, or time ran out

Environment:
  SUDOKU_SIMD  caps the instruction set: scalar, sse2, sse4.2, avx2, avx512 or neon";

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
        // The error quotes the arguments as they are, and a terminal would obey their escapes.
        let escaped = arguments()
            .map(|argument| console::printable(&argument.to_string_lossy()).into_owned());
        Cli::try_parse_from(escaped).err().unwrap_or(clap::Error::new(error.kind())).exit()
    });
    let exit = cli.command.run(Cli::command).unwrap_or_else(|error| abort::report(&error));
    ExitCode::from(exit as u8)
}

/// Whether what stands in place of the command is a file or a puzzle.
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

/// Keeps a typed puzzle or row whose first blank is a dash from being taken for a flag.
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
