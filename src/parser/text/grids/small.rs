//! Decides whether lines of sixteen cells are 4x4 puzzles or the rows of a 16x16 grid.

use crate::grid::Shape;
use crate::parser::cells::Symbol;
use crate::parser::text::row::parsed::{Row, Separation, are_spaced_out};
use crate::parser::thresholds::{CELLS_IN_4X4, HALF, LINES_TO_DECIDE_SIZE};
use crate::parser::types::ReadOptions;

/// Whether the lines are 4x4 puzzles: most of them use no more than four digits.
pub(crate) fn are_4x4_puzzles(rows: &[&Row], options: &ReadOptions) -> bool {
    let Some(first) = rows.first().filter(|first| first.width().abs_diff(CELLS_IN_4X4) <= 1) else {
        return false;
    };
    let sample = &rows[..rows.len().min(LINES_TO_DECIDE_SIZE)];
    // A missing or extra cell is a typo if there are only one or two lines. With more lines, it
    // means that the grid has another size.
    let is_small = |row: &&&Row| {
        let has_right_width = row.width() == CELLS_IN_4X4
            || (sample.len() <= 2 && row.width().abs_diff(CELLS_IN_4X4) == 1);
        has_right_width
            && !row.is_empty
            && !matches!(row.separation, Separation::Ruled(_))
            && is_4x4_line(row, options, sample.len() == 1)
    };
    let small = sample.iter().filter(is_small).count();
    match options.shape.map(Shape::size) {
        // The caller asked for a 16x16 grid.
        Some(16) => false,
        Some(Shape::MIN_SIZE) => sample.iter().all(|row| row.width().abs_diff(CELLS_IN_4X4) <= 1),
        _ if sample.len() == CELLS_IN_4X4 => {
            small >= CELLS_IN_4X4 - 1 && !are_spaced_out(&first.tokens)
        }
        _ => HALF.is_exceeded(small, sample.len()),
    }
}

/// Whether a line has only the symbols of a 4x4 puzzle. If it is the only line, one invalid symbol
/// is allowed.
fn is_4x4_line(row: &Row, options: &ReadOptions, is_alone: bool) -> bool {
    let invalid_count = row.symbols().filter(|&symbol| !is_4x4_cell(symbol, options)).count();
    let has_givens =
        row.symbols().filter(|symbol| !symbol.is_explicit_blank()).count() >= Shape::MIN_SIZE;
    invalid_count <= usize::from(is_alone && has_givens)
}

fn is_4x4_cell(symbol: Symbol, options: &ReadOptions) -> bool {
    let alphabet = options.alphabet_of_size(Shape::MIN_SIZE);
    let is_in_alphabet = match (symbol, alphabet) {
        (Symbol::Char(byte), Some(alphabet)) => alphabet.digit(byte).is_some(),
        _ => false,
    };
    let is_small_digit = symbol.ordinal().is_some_and(|value| value <= Shape::MIN_SIZE);
    is_in_alphabet || symbol.is_blank() || is_small_digit
}
