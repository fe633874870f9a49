//! SudokuWiki: `S9B` and a pair of base-36 characters for each cell, or `bd=` and pairs in base 32.

use super::{Name, alphanumeric_words, number};
use crate::grid::{CLASSIC_CELLS, Digit, DigitSet, Shape};
use crate::parser::cells::{Square, is_number, marks_of_mask};
use crate::parser::fault::Fault;
use crate::parser::judge::Finding;
use crate::parser::judge::names::named_variant;
use crate::parser::source::Line;

const NAME: Name = Name { string: "a SudokuWiki string", manner: "from SudokuWiki" };

pub(super) fn read(line: &Line) -> Option<Finding> {
    let mut words = alphanumeric_words(line).filter(|(_, word)| word.len() > Shape::MAX_SIZE);
    words.find_map(|(at, word)| {
        let is_board = line.text()[..at].ends_with(b"bd=");
        let is_packed = !word[3..].iter().any(u8::is_ascii_uppercase)
            && (is_board || word.len() > CLASSIC_CELLS);
        let variant: &[u8] = match word {
            [b'S', b'9', b'B', cells @ ..] if is_packed => {
                return Some(NAME.finding(
                    line,
                    at,
                    Shape::CLASSIC,
                    cells.chunks(2).map(packed).collect(),
                ));
            }
            [b'X', b'9', b'B', ..] if is_packed => b"diagonal",
            [b'J', b'9', b'B', ..] if is_packed => b"jigsaw",
            [b'L' | b'M', b'9', b'B', ..] if is_packed => b"killer",
            _ if is_board && word.len() == 2 * CLASSIC_CELLS && !is_number(word) => {
                return Some(NAME.finding(
                    line,
                    at,
                    Shape::CLASSIC,
                    word.chunks(2).map(flagged).collect(),
                ));
            }
            _ => return None,
        };
        Some(Finding::refusal(line.error(at, Fault::Variant(named_variant(variant)?))))
    })
}

/// 1 to 9 is a given, 10 to 18 a placed digit plus 9, and more is 18 plus a mask of marks.
fn packed(pair: &[u8]) -> Option<Square> {
    Some(match number(pair, 36).filter(|_| pair.len() == 2)? {
        given @ ..=9 => Square::new(given as u8, true, DigitSet::EMPTY),
        placed @ 10..=18 => Square::Placed(Digit::new(placed as u8 - 9)?),
        marks @ 19..=529 => Square::Open(marks_of_mask(marks - 18)),
        _ => return None,
    })
}

/// Twice a mask of marks, plus 1 for a given.
fn flagged(pair: &[u8]) -> Option<Square> {
    let code = number(pair, 32)?;
    let marks = marks_of_mask(code / 2);
    if code % 2 == 1 { marks.sole().map(Square::Given) } else { Some(Square::Open(marks)) }
}
