//! Whether lines of sixteen cells are 4x4 puzzles or the rows of a 16x16.

use crate::grid::Shape;
use crate::parser::cells::Symbol;
use crate::parser::text::row::parsed::{Row, Separation, are_spaced_out};
use crate::parser::thresholds::{DECISIVE_LINES, HALF, SIXTEEN};
use crate::parser::types::ReadOptions;

/// Whether the lines are 4x4 puzzles: most of them use no more than four digits.
pub(crate) fn are_small_puzzles(rows: &[&Row], options: &ReadOptions) -> bool {
    let Some(first) = rows.first().filter(|first| first.width().abs_diff(SIXTEEN) <= 1) else {
        return false;
    };
    let sample = &rows[..rows.len().min(DECISIVE_LINES)];
    // A cell too few or too many is a typo in a line or two, but in more it is another size.
    let is_small = |row: &&&Row| {
        let fits =
            row.width() == SIXTEEN || (sample.len() <= 2 && row.width().abs_diff(SIXTEEN) == 1);
        fits && !row.is_empty
            && !matches!(row.separation, Separation::Ruled(_))
            && is_small_line(row, options, sample.len() == 1)
    };
    let small = sample.iter().filter(is_small).count();
    match options.shape.map(Shape::size) {
        Some(SIXTEEN) => false,
        Some(Shape::MIN_SIZE) => sample.iter().all(|row| row.width().abs_diff(SIXTEEN) <= 1),
        _ if sample.len() == SIXTEEN => small >= SIXTEEN - 1 && !are_spaced_out(&first.tokens),
        _ => HALF.is_exceeded(small, sample.len()),
    }
}

/// A line that stands alone may have one wrong symbol.
fn is_small_line(row: &Row, options: &ReadOptions, is_alone: bool) -> bool {
    let foreign = row.symbols().filter(|&symbol| !is_small_cell(symbol, options)).count();
    let has_givens =
        row.symbols().filter(|symbol| !symbol.is_written_blank()).count() >= Shape::MIN_SIZE;
    foreign <= usize::from(is_alone && has_givens)
}

fn is_small_cell(symbol: Symbol, options: &ReadOptions) -> bool {
    let given = options.alphabet.filter(|alphabet| alphabet.len() == Shape::MIN_SIZE);
    let is_given = matches!((symbol, given), (Symbol::Char(byte), Some(alphabet)) if alphabet.digit(byte).is_some());
    is_given || symbol.is_blank() || symbol.ordinal().is_some_and(|nth| nth <= Shape::MIN_SIZE)
}
