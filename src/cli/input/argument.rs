//! Arguments that name no file: a puzzle, its rows, a link, or a mistake.

use std::ffi::{OsStr, OsString};
use std::io::{self, Cursor};
use std::path::Path;

use sudoku::parser::{ReadError, ReadOptions, TypedLine};

use super::any_reader::AnyReader;
use crate::cli::console;

/// The number of rows, and of cells in a row, of the smallest grid.
const MIN_SIZE: usize = 4;
const CLASSIC_SIZE: usize = 9;

/// Joins the arguments that are the rows, or the cells, of one puzzle that the shell has split.
pub(super) fn join_split_puzzles(arguments: &[OsString], options: &ReadOptions) -> Vec<OsString> {
    let is_piece = |argument: &OsString| {
        let is_whole_puzzle = |text: &str| matches!(first_result(text, options), Some(Ok(())));
        argument.to_str().is_some_and(|text| {
            text == "." || is_cells(text) && !is_whole_puzzle(text) && !Path::new(text).exists()
        })
    };
    let pieces: Vec<(bool, &OsString)> =
        arguments.iter().map(|argument| (is_piece(argument), argument)).collect();
    let join = |run: &[(bool, &OsString)]| {
        let run: Vec<OsString> = run.iter().map(|&(_, argument)| argument.clone()).collect();
        let separator = if run.len() > CLASSIC_SIZE * 2 { " " } else { "\n" };
        if run.len() < MIN_SIZE { run } else { vec![run.join(OsStr::new(separator))] }
    };
    pieces
        .chunk_by(|&(left_is_piece, _), &(right_is_piece, _)| left_is_piece && right_is_piece)
        .flat_map(join)
        .collect()
}

/// Whether an argument that names no file is a puzzle, valid or not, and not a mistyped path.
pub(crate) fn is_puzzle(text: &str, options: &ReadOptions) -> bool {
    let extension = Path::new(text).extension().and_then(OsStr::to_str);
    let is_file_name = extension.is_some_and(|extension| {
        (2..=4).contains(&extension.len())
            && extension.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    first_result(text, options).is_some_and(|result| result.is_ok() || !is_file_name)
}

/// The error message for an argument that is neither a file nor a puzzle. `error` is the reason
/// that it could not be opened as a file.
pub(super) fn describe_unreadable(text: &str, error: &io::Error) -> String {
    let cells = text.chars().filter(|&character| !", |".contains(character)).count();
    if text.contains("://") || text.starts_with("www.") {
        "this link does not contain a puzzle, and this program does not download anything; save the page, or copy the puzzle from it".into()
    } else if is_cells(text) && cells >= CLASSIC_SIZE {
        format!(
            "there is no file with this name; if it is a puzzle, it has {cells} cells, but a 9x9 grid needs 81, with '.' for each blank"
        )
    } else {
        console::cause(error)
    }
}

/// Whether the text consists only of cell symbols and separators.
pub(crate) fn is_cells(text: &str) -> bool {
    !["", "-", ".."].contains(&text)
        && text.chars().all(|character| TypedLine::is_cell(character) || ", |".contains(character))
}

/// Parses the text. Returns `Ok` for a puzzle, `Err` for an invalid puzzle, and `None` for anything
/// else.
fn first_result(text: &str, options: &ReadOptions) -> Option<Result<(), ()>> {
    let input = Box::new(Cursor::new(text.to_owned()));
    match AnyReader::with_options(input, options.clone()).next()? {
        Ok(_) => Some(Ok(())),
        Err(ReadError::Invalid(_)) => Some(Err(())),
        Err(_) => None,
    }
}
