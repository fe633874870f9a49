//! Whether a line is a row at all, and whether lines of sixteen cells are rows or 4x4 puzzles.

use crate::grid::{Alphabet, NO_MARKS, Shape};
use crate::parser::cells::{CellRow, Separation, Symbol, Token, is_blank_mark};
use crate::parser::thresholds::{DECISIVE_LINES, HALF, WRONG_IN_A_ROW};
use crate::parser::types::ReadOptions;

/// The cells of a 4x4 puzzle, and also of one row of a 16x16.
pub(crate) const SIXTEEN: usize = 16;

/// No row of a grid that can be read has more cells, even with one too many.
pub(crate) const WIDEST_ROW: usize = Shape::MAX_SIZE + 1;

/// Whether the cells are enough, and few enough of them wrong, to be a row rather than words.
pub(crate) fn is_plausible(tokens: &[Token], alphabet: Option<&Alphabet>) -> bool {
    let symbols = tokens.iter().map(|token| token.symbol);
    let width = tokens.len();
    let size = if width > WIDEST_ROW { (width + 2).isqrt() } else { width + 1 };
    let letters = symbols.clone().filter(|symbol| symbol.is_letter()).count();
    let has_digits = symbols.clone().any(|symbol| {
        !symbol.is_letter() && symbol.ordinal().is_some_and(|n| (1..=9).contains(&n))
    });
    let last_letter = if has_digits { size.saturating_sub(9) } else { size };
    let is_wrong = |symbol: &Symbol| match *symbol {
        Symbol::Char(byte) if alphabet.is_some_and(|alphabet| alphabet.digit(byte).is_some()) => {
            false
        }
        Symbol::Char(_) if symbol.is_letter_o() && width <= 10 => false,
        Symbol::Char(_) if symbol.is_letter() => symbol.ordinal() > Some(last_letter),
        Symbol::Char(byte) => {
            !byte.is_ascii_alphanumeric() && !is_blank_mark(byte) && byte != NO_MARKS
        }
        Symbol::Junk => true,
        Symbol::Empty | Symbol::Digits { .. } => false,
    };
    let wrong = symbols.clone().filter(is_wrong).count();
    let right = symbols.clone().filter(|&symbol| symbol != Symbol::Empty).count() - wrong;
    // A full row of letters repeats none, unlike most words.
    let is_word = letters == width
        && !symbols.clone().all(Symbol::is_letter_o)
        && width <= Shape::MAX_SIZE
        && {
            let distinct =
                symbols.filter_map(Symbol::ordinal).fold(0_u32, |seen, letter| seen | 1 << letter);
            const A_TO_D: u32 = 0b11110;
            let is_full_4x4 = width == SIXTEEN && distinct == A_TO_D;
            wrong > 0 || (distinct.count_ones() as usize + 1 < width && !is_full_4x4)
        };
    let is_lone_mistake = wrong == 1
        && tokens.first().is_some_and(|first| first.symbol == Symbol::Empty || right > 0);
    width >= Shape::MIN_SIZE
        && !is_word
        && (wrong == 0 || is_lone_mistake || (!WRONG_IN_A_ROW.is_exceeded(wrong, wrong + right)))
}

/// Whether the lines are 4x4 puzzles: most of them use no more than four digits.
pub(crate) fn are_small_puzzles(rows: &[CellRow], options: &ReadOptions) -> bool {
    let Some(first) = rows.first().filter(|first| first.width().abs_diff(SIXTEEN) <= 1) else {
        return false;
    };
    let sample = &rows[..rows.len().min(DECISIVE_LINES)];
    // A cell too few or too many is a slip in a line or two, but in more it is another size.
    let is_small = |row: &&CellRow| {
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
        _ if sample.len() == SIXTEEN => small >= SIXTEEN - 1 && !first.is_spaced_out(),
        _ => HALF.is_exceeded(small, sample.len()),
    }
}

/// A line that stands alone may have one wrong symbol.
fn is_small_line(row: &CellRow, options: &ReadOptions, is_alone: bool) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parser::cells::each_character;

    #[test]
    fn a_row_may_have_so_many_wrong_symbols_and_no_more() {
        let is_row =
            |text: &str| is_plausible(&Vec::from_iter(each_character(0, text.as_bytes())), None);
        assert!(is_row("@@@456789") && !is_row("@@@@56789") && WRONG_IN_A_ROW.is_exceeded(4, 9));
    }
}
