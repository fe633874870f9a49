//! Decides whether the tokens of a line are plausible as a row of a sudoku.

use crate::grid::{Alphabet, NO_MARKS_SYMBOL, Shape};
use crate::parser::cells::{Symbol, Token, is_blank_mark};
use crate::parser::thresholds::{CELLS_IN_4X4, MAX_WRONG_SHARE_OF_ROW};

/// The maximum number of cells in a row: the largest supported size, plus one for a typo.
pub(crate) const MAX_ROW_WIDTH: usize = Shape::MAX_SIZE + 1;

/// Whether there are enough tokens, and few enough invalid ones, for the line to be a row rather
/// than words.
pub(crate) fn is_plausible(tokens: &[Token], alphabet: Option<&Alphabet>) -> bool {
    let symbols = tokens.iter().map(|token| token.symbol);
    let width = tokens.len();
    let size = if width > MAX_ROW_WIDTH { (width + 2).isqrt() } else { width + 1 };
    let letters = symbols.clone().filter(|symbol| symbol.is_letter()).count();
    let has_digits = symbols.clone().any(|symbol| {
        !symbol.is_letter() && symbol.ordinal().is_some_and(|value| (1..=9).contains(&value))
    });
    let last_letter = if has_digits { size.saturating_sub(9) } else { size };
    let is_invalid = |symbol: &Symbol| match *symbol {
        Symbol::Char(byte) if alphabet.is_some_and(|alphabet| alphabet.digit(byte).is_some()) => {
            false
        }
        Symbol::Char(_) if symbol.is_letter_o() && width <= 10 => false,
        Symbol::Char(_) if symbol.is_letter() => symbol.ordinal() > Some(last_letter),
        Symbol::Char(byte) => {
            !byte.is_ascii_alphanumeric() && !is_blank_mark(byte) && byte != NO_MARKS_SYMBOL
        }
        Symbol::Junk => true,
        Symbol::Empty | Symbol::Digits { .. } => false,
    };
    let invalid_count = symbols.clone().filter(is_invalid).count();
    let valid_count =
        symbols.clone().filter(|&symbol| symbol != Symbol::Empty).count() - invalid_count;
    // A full row of letters has no repeated letter, unlike most words.
    let is_row_of_letters =
        letters == width && !symbols.clone().all(Symbol::is_letter_o) && width <= Shape::MAX_SIZE;
    let is_word = is_row_of_letters && {
        let distinct =
            symbols.filter_map(Symbol::ordinal).fold(0_u32, |seen, letter| seen | 1 << letter);
        const A_TO_D: u32 = 0b11110;
        let is_full_4x4 = width == CELLS_IN_4X4 && distinct == A_TO_D;
        invalid_count > 0 || (distinct.count_ones() as usize + 1 < width && !is_full_4x4)
    };
    let is_single_typo = invalid_count == 1
        && tokens.first().is_some_and(|first| first.symbol == Symbol::Empty || valid_count > 0);
    let has_few_mistakes = invalid_count == 0
        || is_single_typo
        || !MAX_WRONG_SHARE_OF_ROW.is_exceeded(invalid_count, invalid_count + valid_count);
    width >= Shape::MIN_SIZE && !is_word && has_few_mistakes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parser::cells::character_tokens;

    #[test]
    fn a_row_may_have_invalid_symbols_only_up_to_the_threshold() {
        let is_row =
            |text: &str| is_plausible(&Vec::from_iter(character_tokens(0, text.as_bytes())), None);
        assert!(
            is_row("@@@456789") && !is_row("@@@@56789") && MAX_WRONG_SHARE_OF_ROW.is_exceeded(4, 9)
        );
    }
}
