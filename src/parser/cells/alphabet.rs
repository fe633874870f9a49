//! Infers the alphabet of a grid from its symbols.

use super::symbol::{Symbol, is_blank_mark};
use crate::grid::{Alphabet, Digit, Shape};
use crate::parser::thresholds::MAX_STRAY_DIGITS;
use crate::parser::types::{Fault, Layout};

/// The index of a cell in reading order, and the fault that was found there.
pub(crate) type CellFault = (usize, Fault);

pub(super) fn zero_based_fault(symbols: &[Symbol]) -> CellFault {
    let first_zero = symbols.iter().position(|&symbol| symbol == Symbol::Char(b'0'));
    (first_zero.unwrap_or(0), Fault::NumbersFromZero)
}

pub(super) fn infer_alphabet(
    symbols: &[Symbol],
    size: usize,
    layout: Layout,
) -> Result<Alphabet, CellFault> {
    let count =
        |wanted: &dyn Fn(Symbol) -> bool| symbols.iter().filter(|&&symbol| wanted(symbol)).count();
    let letters = count(&Symbol::is_letter);
    let digits =
        count(&|symbol| matches!(symbol, Symbol::Char(b'1'..=b'9') | Symbol::Digits { .. }));
    if letters == 0 && size <= 9 {
        return Ok(Alphabet::STANDARD);
    }
    let zeros = count(&|symbol| symbol == Symbol::Char(b'0'));
    let has_other_blanks = count(&|symbol| {
        symbol == Symbol::Empty || matches!(symbol, Symbol::Char(byte) if is_blank_mark(byte))
    }) > 0;
    let has_last_symbol = |alphabet: Alphabet| {
        symbols.iter().any(|&symbol| {
            digit_of_symbol(symbol, &alphabet).is_some_and(|digit| digit.index() + 1 == size)
        })
    };
    // If 0 is a digit, it occurs at most once per row, and the last symbol of the standard alphabet
    // is not needed.
    let zero_is_digit = size > 9
        && zeros > 0
        && (zeros <= size || has_other_blanks)
        && !has_last_symbol(Alphabet::STANDARD);
    let has_numbers = count(&|symbol| matches!(symbol, Symbol::Digits { .. })) > 0;
    let max_stray_digits = if size <= 9 { MAX_STRAY_DIGITS } else { 1 };
    let alphabet = if has_numbers && zero_is_digit && has_other_blanks {
        return Err(zero_based_fault(symbols));
    } else if has_numbers || (letters == 0 && layout == Layout::Rows && !zero_is_digit) {
        return Ok(Alphabet::DECIMAL);
    } else if letters > digits && digits <= max_stray_digits {
        Alphabet::LETTERS
    } else if zero_is_digit {
        Alphabet::FROM_ZERO
    } else {
        Alphabet::STANDARD
    };
    let lower_case =
        count(&|symbol| symbol.is_letter() && matches!(symbol, Symbol::Char(b'a'..=b'z')));
    Ok(if 2 * lower_case > letters { alphabet.lowercase() } else { alphabet })
}

#[inline]
pub(super) fn digit_of_symbol(symbol: Symbol, alphabet: &Alphabet) -> Option<Digit> {
    match symbol {
        Symbol::Char(byte @ b'1'..=b'9') if alphabet.is_numeric() => Digit::new(byte - b'0'),
        Symbol::Char(byte) if byte.is_ascii_alphanumeric() && *alphabet != Alphabet::DECIMAL => {
            alphabet.digit(byte)
        }
        Symbol::Digits { number, .. } if *alphabet == Alphabet::DECIMAL => Digit::new(number?),
        _ => None,
    }
}

pub(super) fn first_and_last_symbol(alphabet: &Alphabet, shape: Shape) -> [String; 2] {
    [0, shape.size() - 1].map(|index| alphabet.symbol(Digit::from_index(index)))
}
