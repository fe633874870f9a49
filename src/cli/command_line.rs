//! Prepares the program's arguments for clap.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail};
use sudoku::parser::ReadOptions;

use super::input::argument;

/// The first arguments that clap handles without a command.
const GLOBAL_ARGUMENTS: [&str; 5] = ["help", "-h", "--help", "-V", "--version"];

/// The arguments, with `solve` put first if they name inputs but no command. `is_command` says
/// whether a word is the name of a command.
pub(super) fn arguments(is_command: impl Fn(&str) -> bool) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().map(replace_dash_blanks).collect();
    let lacks_command = match arguments.get(1).map(|first| first.to_string_lossy()) {
        None => !io::stdin().is_terminal(),
        Some(first) if is_command(&first) || GLOBAL_ARGUMENTS.contains(&&*first) => false,
        Some(first) => first.starts_with('-') || is_input(&arguments[1]),
    };
    if lacks_command {
        arguments.insert(arguments.len().min(1), "solve".into());
    }
    arguments
}

/// Fails if one of the inputs of `solve` is really a command. Solving would show the solution to
/// a player who asked for a hint.
pub(super) fn refuse_late_command(
    inputs: &[OsString],
    is_command: impl Fn(&str) -> bool,
) -> Result<()> {
    let mut names = inputs.iter().filter_map(|input| input.to_str());
    match names.find(|name| is_command(name) && !Path::new(name).exists()) {
        Some(command) => bail!("the command must come first, as in `sudoku {command} puzzle.txt`"),
        None => Ok(()),
    }
}

/// Whether the first argument is a file or a puzzle, and not a misspelt command.
fn is_input(argument: &OsString) -> bool {
    let (text, path) = (argument.to_string_lossy(), Path::new(argument));
    path.exists()
        || text.contains(|character| character == '.' || std::path::is_separator(character))
        || argument::is_cells(&text)
        || argument::is_puzzle(&text, &ReadOptions::new())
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
