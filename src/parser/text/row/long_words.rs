//! Finds long words: words that are longer than any row, and so may be whole puzzles. They may be
//! surrounded by ids, ratings and URLs.

use std::ops::Range;

use crate::grid::{CLASSIC_CELLS, DigitSet, Shape};
use crate::parser::cells::{Symbol, Token, is_blank_mark, marks_in_slots, plain};
use crate::parser::thresholds::{CELL_COUNT_TOLERANCE, CELLS_IN_4X4};

const SEPARATORS: &[u8] = b" \t,;:|\"'=&/\\#()[]{}<>`";

/// The offsets of the long words in a line.
pub(crate) fn long_words(text: &[u8]) -> Vec<Range<usize>> {
    if is_small_pair(text) {
        return vec![0..CELLS_IN_4X4, CELLS_IN_4X4 + 1..2 * CELLS_IN_4X4 + 1];
    }
    let mut words = Vec::new();
    let mut start = 0;
    let has_scheme = || memchr::memmem::find(text, b"://").is_some();
    let is_url = text.len() > Shape::MAX_SIZE && text.contains(&b'?') && has_scheme();
    let is_separator = |byte: u8| {
        !byte.is_ascii_digit()
            && byte != b'.'
            && (SEPARATORS.contains(&byte) || is_url && byte == b'?')
    };
    while let Some(rest) = text.get(start..).filter(|rest| rest.len() > Shape::MAX_SIZE) {
        let plain_length = if plain::grid(rest).is_some() { CLASSIC_CELLS } else { 0 };
        let length = plain_length
            + rest[plain_length..].iter().take_while(|&&byte| !is_separator(byte)).count();
        if length > Shape::MAX_SIZE {
            words.push(
                start
                    ..start + length
                        - usize::from(ends_with_punctuation(&rest[..length], &text[..start])),
            );
        }
        start += length + 1;
    }
    words
}

/// Whether a line is a 4x4 puzzle followed by its solution. This is a special case because each is
/// no longer than a row of a larger grid.
fn is_small_pair(text: &[u8]) -> bool {
    let Some([separator, solution @ ..]) = text.trim_ascii_end().get(CELLS_IN_4X4..) else {
        return false;
    };
    solution.len() == CELLS_IN_4X4
        && solution.iter().all(|byte| matches!(byte, b'1'..=b'4'))
        && SEPARATORS.contains(separator)
}

/// Whether the last character of `word` is punctuation rather than a cell. That is so if the puzzle
/// writes its blanks with another character, or if it ends a sentence and follows 81 cells that
/// have no clash. `before` is the text before the word.
fn ends_with_punctuation(word: &[u8], before: &[u8]) -> bool {
    let [cells @ .., stop @ (b'.' | b'?' | b'!')] = word else { return false };
    let is_sentence =
        || matches!(before, [.., b' ']) && before.iter().rev().take(3).any(u8::is_ascii_lowercase);
    let has_no_clash = || plain::grid(cells).is_some_and(|grid| !grid.has_clash());
    let has_other_blanks = || cells.iter().any(|&byte| is_blank_mark(byte) || byte == b'0');
    let differs_from_blanks = !cells.contains(stop) && has_other_blanks();
    let follows_whole_puzzle = || cells.len() == CLASSIC_CELLS && is_sentence() && has_no_clash();
    differs_from_blanks || follows_whole_puzzle()
}

/// Whether `length` is the cell count of a square grid, give or take a few cells.
pub(crate) fn is_puzzle_length(length: usize) -> bool {
    (length + CELL_COUNT_TOLERANCE).isqrt().pow(2) + CELL_COUNT_TOLERANCE >= length
}

/// Reads `word` as one row of pencil marks, with nine characters for each of its nine cells. The
/// word starts at offset `start`.
pub(crate) fn row_of_marks(start: usize, word: &[u8]) -> Option<Vec<Token>> {
    if word.len() != CLASSIC_CELLS || plain::grid(word).is_some() {
        return None;
    }
    let is_marked = |token: &Token| token.symbol != Symbol::from_marks(DigitSet::EMPTY);
    marks_in_slots(start, word).ok().filter(|tokens| tokens.iter().all(is_marked))
}
