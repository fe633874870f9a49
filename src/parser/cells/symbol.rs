//! Reads the text of one cell, before the size and alphabet of the grid are known.
//!
//! This is where blanks are recognised. `is_blank_mark` lists the characters that always mean a
//! blank, such as `.` and `-`, and `Symbol::is_blank` adds `0`, `x` and empty fields.
//! `Symbol::from_word` handles longer spellings, such as `--`, `-1` and `null`.
//! `digits.rs` then turns each blank symbol into an empty cell of the grid.

use crate::grid::{CLASSIC_CELLS, Digit, DigitSet};
use crate::parser::input::is_number;

/// The content of one cell, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// One character: a digit, a letter, a blank mark or a mistake.
    Char(u8),
    /// An empty field, or a space in a grid that is drawn with bars.
    Empty,
    /// Several digits: a number in a large grid, or pencil marks in a 9x9.
    Digits { number: Option<u8>, marks: Option<DigitSet> },
    /// Several characters that cannot be a cell.
    Junk,
}

/// A symbol and its position in the line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) symbol: Symbol,
    /// The offset of the symbol's first character.
    pub(crate) offset: usize,
}

impl Symbol {
    pub(crate) const BLANK: Self = Self::Char(b'.');

    /// Reads a word that represents one cell.
    pub(crate) fn from_word(word: &[u8]) -> Self {
        const NULL_WORDS: [&[u8]; 5] = [b"null", b"none", b"nan", b"nil", b"na"];
        match word {
            [] | b"&nbsp;" => Self::Empty,
            &[character] => Self::Char(character),
            b"-1" | b".." | b"--" | b"__" => Self::BLANK,
            [b'*', b'*', inner @ .., b'*', b'*'] if inner.len() == 1 => Self::Char(inner[0]),
            // Spreadsheets save whole numbers with decimals.
            [whole @ .., b'.' | b',', b'0'] | [whole @ .., b'.' | b',', b'0', b'0']
                if is_number(whole) || whole == b"-1" =>
            {
                Self::from_word(whole)
            }
            &[b'0', digit @ b'0'..=b'9'] => Self::Char(digit),
            _ if is_number(word) => Self::from_digits(word),
            _ if word.contains(&b'+') => match parse_scientific(word)
                .filter(|value| value.fract() == 0.0 && (-1.0..100.0).contains(value))
            {
                Some(value) => Self::from_word((value as i8).to_string().as_bytes()),
                None => Self::Junk,
            },
            _ if NULL_WORDS.iter().any(|null_word| word.eq_ignore_ascii_case(null_word)) => {
                Self::BLANK
            }
            _ => Self::Junk,
        }
    }

    /// Like `from_word`, but ignores the annotations that forum posts put on pencil marks, as in
    /// `*678` or `u1`.
    pub(crate) fn from_annotated_word(word: &[u8]) -> Self {
        match word {
            [b'(', digits @ .., b')']
            | [b'[', digits @ .., b']']
            | [b'*' | b'#' | b'@' | b'u' | b'a'..=b'h', digits @ ..]
            | [digits @ .., b'*' | b'#' | b'@']
                if is_number(digits) =>
            {
                Self::from_word(digits)
            }
            _ => Self::from_word(word),
        }
    }

    fn from_digits(word: &[u8]) -> Self {
        let number = match word {
            [tens, ones] => Some((tens - b'0') * 10 + (ones - b'0')),
            _ => None,
        };
        let set: DigitSet = word.iter().filter_map(|byte| Digit::new(byte - b'0')).collect();
        // Six or more digits that are not in ascending order are a row of a solution, not marks.
        let are_marks = set.len() == word.len() && (word.len() < 6 || word.is_sorted());
        if number.is_some() || are_marks {
            Self::Digits { number, marks: are_marks.then_some(set) }
        } else {
            Self::Junk
        }
    }

    pub(crate) fn from_marks(marks: DigitSet) -> Self {
        Self::Digits { number: None, marks: Some(marks) }
    }

    /// Whether the symbol is a character that means a blank in a 9x9 grid of digits. An empty field
    /// does not count.
    #[inline]
    pub(crate) fn is_explicit_blank(self) -> bool {
        let Self::Char(byte) = self else { return false };
        is_blank_mark(byte) || matches!(byte, b'0' | b'x' | b'X')
    }

    #[inline]
    pub(crate) fn is_blank(self) -> bool {
        self == Self::Empty || self.is_explicit_blank()
    }

    /// The symbol as one byte: a dot for an empty field, and a tilde for several characters. A loop
    /// over these bytes can be vectorised.
    #[inline]
    pub(crate) fn character(self) -> u8 {
        match self {
            Self::Char(byte) => byte,
            Self::Empty => b'.',
            Self::Digits { .. } | Self::Junk => b'~',
        }
    }

    /// The numeric value of the symbol. Letters count from A = 1.
    pub(crate) fn ordinal(self) -> Option<usize> {
        match self {
            Self::Char(byte @ b'0'..=b'9') => Some((byte - b'0').into()),
            Self::Char(byte) if byte.is_ascii_alphabetic() => {
                Some((byte.to_ascii_uppercase() - b'A' + 1).into())
            }
            Self::Digits { number, .. } => number.map(usize::from),
            _ => None,
        }
    }

    pub(crate) fn is_letter_o(self) -> bool {
        matches!(self, Self::Char(b'O' | b'o'))
    }

    /// Whether the symbol is a letter. `x` does not count, because it usually means a blank.
    pub(crate) fn is_letter(self) -> bool {
        matches!(self, Self::Char(byte) if byte.is_ascii_alphabetic()) && !self.is_explicit_blank()
    }
}

/// Whether `byte` means a blank in every alphabet. `0` and `x` are not included, because they are
/// digits in some alphabets.
#[inline]
pub(crate) fn is_blank_mark(byte: u8) -> bool {
    matches!(byte, b'.' | b'_' | b'-' | b'*' | b'+' | b'?')
}

/// Parses a number in scientific notation, such as `5.0e+00`, as NumPy and spreadsheets write it.
pub(crate) fn parse_scientific(word: &[u8]) -> Option<f64> {
    let has_exponent = matches!(word, [_, .., b'e' | b'E', b'+', _, _]);
    std::str::from_utf8(word).ok().filter(|_| has_exponent)?.replace(',', ".").parse().ok()
}

/// A token for each character of `word`, which starts at offset `start`.
pub(crate) fn character_tokens(start: usize, word: &[u8]) -> impl Iterator<Item = Token> {
    word.iter().zip(start..).map(|(&byte, offset)| Token { symbol: Symbol::Char(byte), offset })
}

/// The length of a 9x9 grid of pencil marks on one line, with nine characters for each cell.
pub(crate) const MARKS_LENGTH: usize = 9 * CLASSIC_CELLS;

/// Reads pencil marks that have nine characters (slots) for each cell, where slot n holds the digit
/// n or a blank. `text` starts at offset `start`. The error is the offset of the first character
/// that does not belong in its slot.
pub(crate) fn marks_in_slots(start: usize, text: &[u8]) -> Result<Vec<Token>, usize> {
    let cell = |(slots, offset): (&[u8], usize)| {
        let mut marks = DigitSet::EMPTY;
        for (index, &byte) in slots.iter().enumerate() {
            match byte {
                _ if byte == b'1' + index as u8 => marks |= Digit::from_index(index),
                _ if Symbol::Char(byte).is_explicit_blank() => {}
                _ => return Err(offset + index),
            }
        }
        Ok(Token { symbol: Symbol::from_marks(marks), offset })
    };
    text.chunks(9).zip((start..).step_by(9)).map(cell).collect()
}

/// The cells in a word, and the number of characters per cell.
pub(crate) fn symbols_of_word(word: &[u8]) -> (Vec<Symbol>, usize) {
    match (word.len() == MARKS_LENGTH).then(|| marks_in_slots(0, word).ok()).flatten() {
        Some(marks) => (marks.iter().map(|token| token.symbol).collect(), 9),
        None => (word.iter().map(|&byte| Symbol::Char(byte)).collect(), 1),
    }
}
