//! The symbols in which digits are written.

use std::fmt;
use std::str::FromStr;

use super::digit::Digit;
use super::shape::Shape;
use super::wording::plural;

/// The symbol for a cell that has no pencil marks left.
pub(crate) const NO_MARKS_SYMBOL: u8 = b'~';

/// The symbols in which a puzzle is written, so that its answer can use the same ones.
///
/// ```
/// use sudoku::{Alphabet, Digit};
///
/// let hexadecimal: Alphabet = "0123456789ABCDEF".parse()?;
/// let eleven = Digit::new(11).unwrap();
/// assert_eq!(hexadecimal.symbol(eleven), "A");
/// assert_eq!(Alphabet::default().symbol(eleven), "B");
/// # Ok::<(), sudoku::AlphabetError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Alphabet {
    symbols: [u8; Shape::MAX_SIZE],
    len: u8,
    style: Style,
}

/// How an alphabet writes its digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Style {
    /// 1 to 9, then letters.
    Standard,
    /// Like `Standard` in the one-line format, but 10, 11, ... where the cells are separated.
    Decimal,
    /// Any other symbols, one character for each digit.
    Other,
}

/// Why a text is not an alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AlphabetError {
    /// No grid has this many digits.
    #[error("no grid has {}; list one for each digit, in order, such as 0123456789ABCDEF", plural(*.0, "symbol"))]
    Length(usize),
    /// The character is not an ASCII letter or digit.
    #[error("{0:?} cannot be a symbol; use the letters A to Z and the digits 0 to 9")]
    Unsupported(char),
    /// The symbol appears twice, ignoring letter case.
    #[error("{0:?} appears twice; list each symbol only once")]
    Repeated(char),
}

impl Alphabet {
    pub(crate) const STANDARD: Self =
        Self::from_symbols(*b"123456789ABCDEFGHIJKLMNOP", Style::Standard);
    pub(crate) const DECIMAL: Self = Self { style: Style::Decimal, ..Self::STANDARD };
    pub(crate) const FROM_ZERO: Self =
        Self::from_symbols(*b"0123456789ABCDEFGHIJKLMNO", Style::Other);
    pub(crate) const LETTERS: Self =
        Self::from_symbols(*b"ABCDEFGHIJKLMNOPQRSTUVWXY", Style::Other);

    const fn from_symbols(symbols: [u8; Shape::MAX_SIZE], style: Style) -> Self {
        Self { symbols, len: Shape::MAX_SIZE as u8, style }
    }

    /// How `digit` is written in messages, and in formats that separate the cells.
    pub fn symbol(&self, digit: Digit) -> String {
        match self.style {
            Style::Decimal => digit.to_string(),
            _ => char::from(self.byte(digit.get())).to_string(),
        }
    }

    /// The single character for a value, with `.` for 0.
    #[inline]
    pub(crate) fn byte(&self, value: u8) -> u8 {
        Digit::new(value).map_or(b'.', |digit| self.symbols[digit.index()])
    }

    /// The digit that `symbol` represents, ignoring letter case.
    pub(crate) fn digit(&self, symbol: u8) -> Option<Digit> {
        let known = &self.symbols[..self.len()];
        known.iter().position(|known| known.eq_ignore_ascii_case(&symbol)).map(Digit::from_index)
    }

    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether the first nine symbols are known to be 1 to 9.
    #[inline]
    pub(crate) fn is_numeric(&self) -> bool {
        self.style != Style::Other
    }

    /// The alphabet restricted to its first `size` symbols.
    pub(crate) fn up_to(self, size: usize) -> Self {
        Self { len: size as u8, ..self }
    }

    pub(crate) fn lowercase(mut self) -> Self {
        self.symbols.make_ascii_lowercase();
        self
    }
}

/// The digits 1 to 9, then the letters from A.
impl Default for Alphabet {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Reads the symbols in the order of their digits.
impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        if let Some(symbol) = text.chars().find(|symbol| !symbol.is_ascii_alphanumeric()) {
            return Err(AlphabetError::Unsupported(symbol));
        }
        Shape::of_size(text.len()).map_err(|_| AlphabetError::Length(text.len()))?;
        let mut alphabet = Self { symbols: [b'?'; Shape::MAX_SIZE], len: 0, style: Style::Other };
        for symbol in text.bytes() {
            if alphabet.digit(symbol).is_some() {
                return Err(AlphabetError::Repeated(symbol.into()));
            }
            alphabet.symbols[alphabet.len()] = symbol;
            alphabet.len += 1;
        }
        Ok(alphabet)
    }
}

impl fmt::Debug for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Alphabet({})", self.symbols[..self.len()].escape_ascii())
    }
}
