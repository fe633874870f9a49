//! Cells set apart by spaces: a word for each cell, or a word for each run of cells.

use crate::grid::Shape;
use crate::parser::cells::{Symbol, Token, each_character, is_blank_mark};
use crate::parser::input::split_at;
use crate::parser::thresholds::{HALF, LETTERS_IN_A_RUN};

/// A word, and the index at which it starts.
pub(crate) type Word<'a> = (usize, &'a [u8]);

/// The words of `text`, which starts at index `start`, up to any remark.
pub(crate) fn split(text: &[u8], start: usize) -> Vec<Word<'_>> {
    let is_remark = |word: &[u8]| match word {
        [b'#', rest @ ..] => !rest.first().is_some_and(u8::is_ascii_digit),
        _ => word == b"%" || word.starts_with(b"<-") || word == b"->",
    };
    let text = &text[..memchr::memmem::find(text, b"//").unwrap_or(text.len())];
    let words = split_at(text, |byte| {
        byte.is_ascii_whitespace() || matches!(byte, b'/' | b'"' | b'\'' | b'`')
    });
    words
        .filter(|(_, word)| !word.is_empty())
        .take_while(|(_, word)| !is_remark(word))
        .map(|(at, word)| (start + at, word))
        .collect()
}

/// The cells that the words begin with. Whatever follows them is text beside the grid.
pub(crate) fn cells(words: &[Word]) -> Vec<Token> {
    let run_length = words.get(words.len() / 2).map_or(0, |(_, word)| word.len());
    // A name may come before a whole puzzle in groups.
    let is_whole_puzzle =
        words.len() >= Shape::CLASSIC.size() && words.len() * run_length > 2 * Shape::MAX_SIZE;
    let words = &words[words
        .iter()
        .take_while(|(_, word)| is_whole_puzzle && !is_run(word, run_length))
        .count()..];
    let run_length = words.first().map_or(0, |(_, word)| word.len());
    let is_cells = |(_, word): &&Word| {
        Symbol::of_marked_word(word) != Symbol::Junk || is_run(word, run_length)
    };
    let words = &words[..words.iter().take_while(is_cells).count()];
    one_cell_each(words).unwrap_or_else(|| runs(words))
}

fn one_cell_each(words: &[Word]) -> Option<Vec<Token>> {
    // Only 9x9 grids have pencil marks, so elsewhere `123` or `*5` is a run of cells.
    let may_be_marks = words.len().abs_diff(9) <= 1 || words.len().abs_diff(81) <= 1;
    let is_starred = |word: &[u8]| {
        word.starts_with(b"*")
            && HALF
                .is_exceeded(words.iter().filter(|(_, word)| word.len() == 1).count(), words.len())
    };
    let token = |&(at, word): &Word| {
        let symbol = if may_be_marks || is_starred(word) {
            Symbol::of_marked_word(word)
        } else {
            Symbol::of_word(word)
        };
        let is_run = !may_be_marks && matches!(symbol, Symbol::Digits { number: None, .. });
        (symbol != Symbol::Junk && !is_run).then_some(Token { symbol, at })
    };
    words.iter().map(token).collect::<Option<_>>().filter(|_| words.len() >= Shape::MIN_SIZE)
}

fn runs(mut words: &[Word]) -> Vec<Token> {
    // Around a whole puzzle or a whole row, an id or a rating must not pass for cells.
    let lengths = words.iter().map(|(_, word)| word.len());
    let whole_row = lengths
        .clone()
        .max()
        .filter(|&longest| longest >= Shape::CLASSIC.size() && words.len() <= 3);
    let group =
        || (lengths.sum::<usize>() > 2 * Shape::MAX_SIZE).then(|| words[words.len() / 2].1.len());
    if let Some(usual) = whole_row.or_else(group) {
        let is_odd = |(_, word): &&Word| word.len().abs_diff(usual) > 1;
        words = &words[words.iter().take_while(is_odd).count()..];
        words = &words[..words.len() - words.iter().rev().take_while(is_odd).count()];
    }
    words.iter().flat_map(|&(at, word)| each_character(at, word)).collect()
}

/// Whether `word` could be cells written together, where other runs have about `length`.
fn is_run(word: &[u8], length: usize) -> bool {
    let numeric = word
        .iter()
        .filter(|&&byte| byte.is_ascii_digit() || Symbol::Char(byte).is_written_blank())
        .count();
    let letters = || {
        word.iter().filter(|byte| byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x'))
    };
    let others =
        word.iter().filter(|&&byte| !byte.is_ascii_alphanumeric() && !is_blank_mark(byte)).count();
    let one_case = letters().all(u8::is_ascii_uppercase) || letters().all(u8::is_ascii_lowercase);
    numeric == word.len()
        || (word.len().abs_diff(length) <= 1
            && others <= 1
            && (one_case || !LETTERS_IN_A_RUN.is_exceeded(word.len() - numeric, word.len())))
}
