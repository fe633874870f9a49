//! Sudoku Exchange: each character after `s=` encodes a number `n`, which means the digit `n % 10`
//! followed by `n / 10` blanks.

use super::format_name::FormatName;
use crate::grid::{DigitSet, Shape};
use crate::parser::cells::{Fit, GameCell};
use crate::parser::input::{Line, alphanumeric_runs, is_number};
use crate::parser::matching::Match;
use crate::parser::thresholds::MIN_GIVENS;

const FORMAT: FormatName =
    FormatName { error_name: "a Sudoku Exchange link", description: "from Sudoku Exchange" };
const ALPHABET: &[u8; 60] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

pub(crate) fn read(line: &Line) -> Option<Match> {
    let text = line.text();
    let is_code = |&(offset, word): &(usize, &[u8])| {
        let is_parameter = matches!(text[..offset], [.., b'?' | b'&', b's', b'='] | [b's', b'=']);
        !is_number(word) && (is_parameter || word.len() >= MIN_GIVENS && word == text.trim_ascii())
    };
    let (offset, code) = alphanumeric_runs(line.text()).find(is_code)?;
    let found = FORMAT.classic(line, offset, Shape::CLASSIC, decode_cells(code));
    // Without the site's address, such a code is recognised only by holding a proper puzzle.
    let is_proper = || {
        found.entry().is_some_and(|entry| Fit::of_candidate(entry.puzzle.givens()) == Fit::Proper)
    };
    (memchr::memmem::find(&text[..offset], b"sudokuexchange").is_some() || is_proper())
        .then_some(found)
}

fn decode_cells(code: &[u8]) -> Option<Vec<GameCell>> {
    let mut game_cells = Vec::new();
    for character in code {
        let number = ALPHABET.iter().position(|known| known == character)?;
        game_cells.push(GameCell::new((number % 10) as u8, true, DigitSet::EMPTY));
        game_cells.extend(std::iter::repeat_n(GameCell::BLANK, number / 10));
    }
    Some(game_cells)
}
