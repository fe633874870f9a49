//! Sudoku Exchange: each character after `s=` is a number n, for the digit n % 10 and n / 10 blanks.

use super::program::Name;
use crate::grid::{DigitSet, Shape};
use crate::parser::cells::{Fit, GameCell};
use crate::parser::input::{Line, alphanumeric_runs, is_number};
use crate::parser::matching::Match;
use crate::parser::thresholds::FEWEST_GIVENS;

const NAME: Name = Name { string: "a Sudoku Exchange link", manner: "from Sudoku Exchange" };
const NUMBERS: &[u8; 60] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

pub(crate) fn read(line: &Line) -> Option<Match> {
    let text = line.text();
    let is_code = |&(at, word): &(usize, &[u8])| {
        let is_parameter = matches!(text[..at], [.., b'?' | b'&', b's', b'='] | [b's', b'=']);
        !is_number(word)
            && (is_parameter || word.len() >= FEWEST_GIVENS && word == text.trim_ascii())
    };
    let (at, code) = alphanumeric_runs(line.text()).find(is_code)?;
    let found = NAME.classic(line, at, Shape::CLASSIC, squares(code));
    // Away from its site, only the puzzle can tell such a code from any other.
    let is_proper =
        || found.entry().is_some_and(|entry| Fit::of_guess(entry.puzzle.givens()) == Fit::Proper);
    (memchr::memmem::find(&text[..at], b"sudokuexchange").is_some() || is_proper()).then_some(found)
}

fn squares(code: &[u8]) -> Option<Vec<GameCell>> {
    let mut squares = Vec::new();
    for character in code {
        let number = NUMBERS.iter().position(|known| known == character)?;
        squares.push(GameCell::new((number % 10) as u8, true, DigitSet::EMPTY));
        squares.extend(std::iter::repeat_n(GameCell::BLANK, number / 10));
    }
    Some(squares)
}
