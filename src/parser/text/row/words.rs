//! Reads cells that are separated by spaces. Each word is either one cell, or a run of cells
//! written together, such as `53..7`.

use crate::grid::Shape;
use crate::parser::cells::{Symbol, Token, character_tokens, is_blank_mark};
use crate::parser::input::split_with_offsets;
use crate::parser::thresholds::{HALF, MAX_LETTER_SHARE_OF_RUN};

/// The offset of a word, and its text.
pub(crate) type Word<'a> = (usize, &'a [u8]);

/// The words of `text`, up to any trailing comment. `text` starts at offset `start`.
pub(crate) fn split(text: &[u8], start: usize) -> Vec<Word<'_>> {
    let starts_comment = |word: &[u8]| match word {
        [b'#', rest @ ..] => !rest.first().is_some_and(u8::is_ascii_digit),
        _ => word == b"%" || word.starts_with(b"<-") || word == b"->",
    };
    let text = &text[..memchr::memmem::find(text, b"//").unwrap_or(text.len())];
    let words = split_with_offsets(text, |byte| {
        byte.is_ascii_whitespace() || matches!(byte, b'/' | b'"' | b'\'' | b'`')
    });
    words
        .filter(|(_, word)| !word.is_empty())
        .take_while(|(_, word)| !starts_comment(word))
        .map(|(offset, word)| (start + offset, word))
        .collect()
}

/// The cells that the words begin with. Whatever follows them is text beside the grid.
pub(crate) fn cells(words: &[Word]) -> Vec<Token> {
    let run_length = words.get(words.len() / 2).map_or(0, |(_, word)| word.len());
    // A name may come before a whole puzzle in groups.
    let is_whole_puzzle =
        words.len() >= Shape::CLASSIC.size() && words.len() * run_length > 2 * Shape::MAX_SIZE;
    let name_words =
        words.iter().take_while(|(_, word)| is_whole_puzzle && !is_run(word, run_length)).count();
    let words = &words[name_words..];
    let run_length = words.first().map_or(0, |(_, word)| word.len());
    let is_cells = |(_, word): &&Word| {
        Symbol::from_annotated_word(word) != Symbol::Junk || is_run(word, run_length)
    };
    let words = &words[..words.iter().take_while(is_cells).count()];
    one_cell_each(words).unwrap_or_else(|| cells_of_runs(words))
}

/// Reads each word as one cell. Returns `None` if there are too few words, or one is not a cell.
fn one_cell_each(words: &[Word]) -> Option<Vec<Token>> {
    // Only 9x9 grids have pencil marks, so elsewhere `123` or `*5` is a run of cells.
    let may_be_marks = words.len().abs_diff(9) <= 1 || words.len().abs_diff(81) <= 1;
    let is_starred = |word: &[u8]| {
        word.starts_with(b"*")
            && HALF
                .is_exceeded(words.iter().filter(|(_, word)| word.len() == 1).count(), words.len())
    };
    let token = |&(offset, word): &Word| {
        let symbol = if may_be_marks || is_starred(word) {
            Symbol::from_annotated_word(word)
        } else {
            Symbol::from_word(word)
        };
        let is_run = !may_be_marks && matches!(symbol, Symbol::Digits { number: None, .. });
        (symbol != Symbol::Junk && !is_run).then_some(Token { symbol, offset })
    };
    words.iter().map(token).collect::<Option<_>>().filter(|_| words.len() >= Shape::MIN_SIZE)
}

/// Reads each character of the words as one cell.
fn cells_of_runs(mut words: &[Word]) -> Vec<Token> {
    // An id or a rating beside a whole puzzle or row must not be taken for cells, so words of an
    // unusual length are dropped from both ends.
    let lengths = words.iter().map(|(_, word)| word.len());
    let row_length = lengths
        .clone()
        .max()
        .filter(|&longest| longest >= Shape::CLASSIC.size() && words.len() <= 3);
    let group_length =
        || (lengths.sum::<usize>() > 2 * Shape::MAX_SIZE).then(|| words[words.len() / 2].1.len());
    if let Some(usual_length) = row_length.or_else(group_length) {
        let has_unusual_length = |(_, word): &&Word| word.len().abs_diff(usual_length) > 1;
        words = &words[words.iter().take_while(has_unusual_length).count()..];
        words = &words[..words.len() - words.iter().rev().take_while(has_unusual_length).count()];
    }
    words.iter().flat_map(|&(offset, word)| character_tokens(offset, word)).collect()
}

/// Whether `word` could be a run of cells, given that the other runs have about `length`
/// characters.
fn is_run(word: &[u8], length: usize) -> bool {
    let numeric = word
        .iter()
        .filter(|&&byte| byte.is_ascii_digit() || Symbol::Char(byte).is_explicit_blank())
        .count();
    let letters = || {
        word.iter().filter(|byte| byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x'))
    };
    let others =
        word.iter().filter(|&&byte| !byte.is_ascii_alphanumeric() && !is_blank_mark(byte)).count();
    let one_case = letters().all(u8::is_ascii_uppercase) || letters().all(u8::is_ascii_lowercase);
    let has_similar_length = word.len().abs_diff(length) <= 1;
    let has_few_letters = !MAX_LETTER_SHARE_OF_RUN.is_exceeded(word.len() - numeric, word.len());
    numeric == word.len() || (has_similar_length && others <= 1 && (one_case || has_few_letters))
}
