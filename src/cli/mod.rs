//! The command line: flags become settings, the library does the work, and `Exit` sums it up.

mod commands;
mod console;
mod flags;
mod input;
mod output;
mod pipeline;
mod progress;
mod run;
mod status;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::commands::Command;
use self::status::Exit;

/// A very fast sudoku solver that reads whatever puzzle file you have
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
  1  a puzzle has no solution, or has several where one is needed
  2  bad usage, unreadable input, unwritable output, or time ran out";

pub(crate) fn main() -> ExitCode {
    end_process_on_panic();
    let cli = Cli::parse_from(std::env::args_os().map(disarm_dashes));
    ExitCode::from(cli.command.run().unwrap_or_else(|error| report(&error)) as u8)
}

/// Says why the run could not go on. A reader that has gone away is no failure.
fn report(error: &anyhow::Error) -> Exit {
    output::discard_unfinished_file();
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Success;
    }
    console::say(&console::describe_failure(error));
    Exit::Trouble
}

/// Ends the run from any thread, since another may be waiting for input that never comes.
fn fail(error: &anyhow::Error) -> ! {
    std::process::exit(report(error) as i32)
}

/// Threads take turns to write, so the others would wait for ever on one that has panicked.
fn end_process_on_panic() {
    let explain = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        explain(panic);
        std::process::exit(101);
    }));
}

/// Keeps a typed puzzle whose first blank is a dash from being taken for a flag.
fn disarm_dashes(argument: OsString) -> OsString {
    let is_cells = |text: &&str| {
        text.len() >= 16
            && text
                .bytes()
                .all(|byte| byte == b'-' || byte.is_ascii_digit() || byte.is_ascii_uppercase())
    };
    match argument
        .to_str()
        .filter(|text| is_cells(text) && !Path::new(text).exists())
        .and_then(|text| text.strip_prefix('-'))
    {
        Some(rest) => format!(".{rest}").into(),
        None => argument,
    }
}
