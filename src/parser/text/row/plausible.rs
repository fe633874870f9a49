//! Whether a line is a row at all.

use crate::grid::{Alphabet, NO_MARKS, Shape};
use crate::parser::cells::{Symbol, Token, is_blank_mark};
use crate::parser::thresholds::{SIXTEEN, WRONG_IN_A_ROW};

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
