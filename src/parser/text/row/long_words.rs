//! Words that are longer than any row, and so may be whole puzzles, among ids, ratings and URLs.

use std::ops::Range;

use crate::grid::{CLASSIC_CELLS, DigitSet, Shape};
use crate::parser::cells::{Symbol, Token, is_blank_mark, marks_in_slots, plain};
use crate::parser::thresholds::{SIXTEEN, SPARE_CELLS};

const SEPARATORS: &[u8] = b" \t,;:|\"'=&/\\#()[]{}<>`";

/// Where the long words of a line are.
pub(crate) fn long_words(text: &[u8]) -> Vec<Range<usize>> {
    if is_small_pair(text) {
        return vec![0..SIXTEEN, SIXTEEN + 1..2 * SIXTEEN + 1];
    }
    let (mut words, mut at) = (Vec::new(), 0);
    let is_url = || memchr::memmem::find(text, b"://").is_some();
    let is_url = text.len() > Shape::MAX_SIZE && text.contains(&b'?') && is_url();
    let is_separator = |byte: u8| {
        !byte.is_ascii_digit()
            && byte != b'.'
            && (SEPARATORS.contains(&byte) || is_url && byte == b'?')
    };
    while let Some(rest) = text.get(at..).filter(|rest| rest.len() > Shape::MAX_SIZE) {
        let known = if plain::grid(rest).is_some() { CLASSIC_CELLS } else { 0 };
        let length = known + rest[known..].iter().take_while(|&&byte| !is_separator(byte)).count();
        if length > Shape::MAX_SIZE {
            words.push(at..at + length - usize::from(has_full_stop(&rest[..length], &text[..at])));
        }
        at += length + 1;
    }
    words
}

/// Whether a line is a 4x4 puzzle and its solution, which are each no longer than a larger grid's row.
fn is_small_pair(text: &[u8]) -> bool {
    let Some([separator, solution @ ..]) = text.trim_ascii_end().get(SIXTEEN..) else {
        return false;
    };
    solution.len() == SIXTEEN
        && solution.iter().all(|byte| matches!(byte, b'1'..=b'4'))
        && SEPARATORS.contains(separator)
}

/// In a sentence, a mark after the cells is punctuation if it is not their kind of blank. Nor is it
/// the 82nd cell of a puzzle that has no clash without it.
fn has_full_stop(word: &[u8], before: &[u8]) -> bool {
    let [cells @ .., stop @ (b'.' | b'?' | b'!')] = word else { return false };
    let is_sentence =
        || matches!(before, [.., b' ']) && before.iter().rev().take(3).any(u8::is_ascii_lowercase);
    let has_no_clash = || plain::grid(cells).is_some_and(|grid| grid.clashes().next().is_none());
    let has_other_blanks = || cells.iter().any(|&byte| is_blank_mark(byte) || byte == b'0');
    !cells.contains(stop) && has_other_blanks()
        || cells.len() == CLASSIC_CELLS && is_sentence() && has_no_clash()
}

/// Whether so many characters are the cells of a grid, but for a few.
pub(crate) fn is_puzzle_length(length: usize) -> bool {
    (length + SPARE_CELLS).isqrt().pow(2) + SPARE_CELLS >= length
}

/// The cells of a word that is one of nine lines of pencil marks. It starts at index `at`.
pub(crate) fn row_of_marks(at: usize, word: &[u8]) -> Option<Vec<Token>> {
    if word.len() != CLASSIC_CELLS || plain::grid(word).is_some() {
        return None;
    }
    let is_marked = |token: &Token| token.symbol != Symbol::of_marks(DigitSet::EMPTY);
    marks_in_slots(at, word).ok().filter(|tokens| tokens.iter().all(is_marked))
}
