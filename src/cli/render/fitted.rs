//! Fits a result's line to the width of a terminal, after the name of its source.

use sudoku::printer::wrap;

use super::subject::Location;
use crate::cli::status::Status;

/// The room for the name, if the window is wide enough.
const NAME_COLUMNS: usize = 30;

/// This has room for five rows of a 9x9 grid.
const MIN_RESULT_COLUMNS: usize = 50;

/// Rewrites the line that begins at `start` in `out`. Cells that are too many for one line are
/// broken into groups of `row_length`.
pub(super) fn fit(
    out: &mut Vec<u8>,
    start: usize,
    location: Location,
    row_length: usize,
    columns: usize,
) {
    let line = String::from_utf8_lossy(&out.split_off(start)).into_owned();
    // A status is set off from the sentence after it.
    let line = match line.split_once('\t') {
        Some((status, rest)) if Status::is_name(status) => format!("{status}: {rest}"),
        _ => line,
    };
    let indent = columns.saturating_sub(MIN_RESULT_COLUMNS).min(NAME_COLUMNS);
    let mut text = " ".repeat(indent);
    for word in line.split_whitespace() {
        let characters: Vec<char> = word.chars().collect();
        let is_too_long = characters.len() > (columns - indent).min(MIN_RESULT_COLUMNS);
        for group in characters.chunks(if is_too_long { row_length } else { characters.len() }) {
            text.extend(group.iter().chain([&' ']));
        }
    }
    let (name, result) = (location.to_string(), wrap(&text, columns));
    let fitted = if name.chars().count() < indent {
        format!("{name:indent$}{}\n", result.trim_start())
    } else {
        format!("{name}\n{result}\n")
    };
    out.extend(fitted.bytes());
}
