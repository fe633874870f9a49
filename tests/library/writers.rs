//! Functions that write a puzzle in the layouts that several test files use.

use crate::support::rows;

/// How `read` describes a bad record.
pub(crate) const INVALID: &str = "invalid";

/// The rows of a puzzle, each with its blanks written as `blank` and its cells joined by `between`.
pub(crate) fn joined_rows(puzzle: &str, blank: &str, between: &str) -> Vec<String> {
    let cell = |cell: char| if cell == '.' { blank.into() } else { cell.to_string() };
    rows(puzzle).iter().map(|row| row.chars().map(cell).collect::<Vec<_>>().join(between)).collect()
}

/// Writes a puzzle with one row on each line.
pub(crate) fn grid_text(puzzle: &str, blank: &str, between: &str) -> String {
    joined_rows(puzzle, blank, between).join("\n") + "\n"
}

/// Writes a 9x9 puzzle with its boxes marked. Each row starts with `left`, has `bar` between its
/// boxes and ends with `right`. The line `band_separator` goes between bands.
pub(crate) fn boxed_grid(
    puzzle: &str,
    blank: &str,
    between: &str,
    [left, bar, right]: [&str; 3],
    band_separator: &str,
) -> String {
    let row = |row: &&str| {
        let boxes: Vec<String> = (0..3)
            .map(|stack| {
                row[3 * stack..][..3]
                    .chars()
                    .map(|cell| cell.to_string().replace('.', blank))
                    .collect::<Vec<_>>()
                    .join(between)
            })
            .collect();
        format!("{left}{}{right}\n", boxes.join(bar))
    };
    rows(puzzle)
        .chunks(3)
        .map(|band| band.iter().map(row).collect::<String>())
        .collect::<Vec<_>>()
        .join(&format!("{band_separator}\n"))
}

/// Joins what `write` returns for the row, column and digit of each given. Rows and columns are
/// counted from `first`.
pub(crate) fn each_given(
    puzzle: &str,
    first: usize,
    write: impl Fn(usize, usize, char) -> String,
) -> String {
    let givens = puzzle.char_indices().filter(|&(_, cell)| cell != '.');
    givens.map(|(index, digit)| write(index / 9 + first, index % 9 + first, digit)).collect()
}

/// Writes a line for each row. `write` gets the index of the row and its joined cells.
pub(crate) fn each_row(
    puzzle: &str,
    blank: &str,
    between: &str,
    write: impl Fn(usize, &str) -> String,
) -> String {
    let rows = joined_rows(puzzle, blank, between);
    rows.iter().enumerate().map(|(index, row)| write(index, row) + "\n").collect()
}

/// Puts two texts side by side, with `gap` between them on each line.
pub(crate) fn side_by_side(left: &str, gap: &str, right: &str) -> String {
    left.lines().zip(right.lines()).map(|(left, right)| format!("{left}{gap}{right}\n")).collect()
}

/// Writes all the cells of a puzzle, with `between` between each cell and the next.
pub(crate) fn joined_cells(puzzle: &str, blank: &str, between: &str) -> String {
    joined_rows(puzzle, blank, between).join(between)
}
