//! Lines of sixteen cells, which are either 4x4 puzzles or the rows of a 16x16.

use super::evidence as resemblance;
use crate::grid::Shape;
use crate::parser::Finding;
use crate::parser::ReadOptions;
use crate::parser::cells::symbol::Symbol;
use crate::parser::error::Fault;
use crate::parser::text::frame::Frame;
use crate::parser::text::one_line;
use crate::parser::text::row::{Row, Separation};

const SIXTEEN: usize = 16;

/// So many lines settle the question, and need not be held any longer.
pub(crate) const DECISIVE_ROWS: usize = 2 * SIXTEEN;

/// Whether the lines are 4x4 puzzles: most of them use no more than four digits.
pub(crate) fn are_puzzles(rows: &[Row], options: &ReadOptions) -> bool {
    let Some(first) = rows.first().filter(|first| first.width().abs_diff(SIXTEEN) <= 1) else {
        return false;
    };
    let sample = &rows[..rows.len().min(DECISIVE_ROWS)];
    // A cell too few or too many is a slip in a line or two, but in more it is another size.
    let is_small = |row: &&Row| {
        let fits =
            row.width() == SIXTEEN || (sample.len() <= 2 && row.width().abs_diff(SIXTEEN) == 1);
        fits && !row.hollow
            && !matches!(row.style, Separation::Ruled(_))
            && is_small_line(row, options, sample.len() == 1)
    };
    let small = sample.iter().filter(is_small).count();
    match options.shape.map(Shape::size) {
        Some(SIXTEEN) => false,
        Some(Shape::MIN_SIZE) => sample.iter().all(|row| row.width().abs_diff(SIXTEEN) <= 1),
        _ if sample.len() == SIXTEEN => small >= SIXTEEN - 1 && !first.is_spaced_out(),
        _ => 2 * small > sample.len(),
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
    is_given
        || symbol.is_written_blank()
        || symbol == Symbol::Empty
        || symbol.ordinal().is_some_and(|nth| nth <= Shape::MIN_SIZE)
}

/// Reads each line as a puzzle, unless together they would also make a sound 16x16.
pub(crate) fn puzzles(rows: &[Row], options: &ReadOptions, is_among_puzzles: bool) -> Vec<Finding> {
    let is_open =
        rows.len() == SIXTEEN && options.shape.is_none_or(|shape| shape.size() != Shape::MIN_SIZE);
    if is_open && Frame::new(rows).is_sound(0..SIXTEEN, options) {
        return vec![Err(rows[0].error(0, Fault::FourOrSixteen))];
    }
    // Sixteen characters are few, so only a line that is nothing else is taken on trust.
    let is_meant = |row: &&Row| {
        let symbols: Vec<Symbol> = row.symbols().collect();
        let has_two_blanks =
            symbols.contains(&Symbol::Char(b'0')) && symbols.contains(&Symbol::BLANK);
        let is_bare = row.width() == SIXTEEN
            && row.stands_alone()
            && !has_two_blanks
            && symbols.iter().all(|&symbol| symbol == Symbol::BLANK || symbol.ordinal().is_some());
        is_among_puzzles || is_bare || resemblance::small_line(&symbols)
    };
    let is_drawn = |row: &&Row| {
        row.symbols().all(|symbol| {
            symbol.is_written_blank() && symbol != Symbol::BLANK && symbol != Symbol::Char(b'0')
        })
    };
    rows.iter()
        .filter(|row| is_meant(row) && !is_drawn(row))
        .map(|row| one_line::whole_puzzle(row, options))
        .collect()
}
