//! Whole puzzles on one line, among ids, ratings, solutions and the rest of a URL.

use super::bare;
use super::plausible::SIXTEEN;
use crate::grid::{CLASSIC_CELLS, Digit, DigitSet, Grid, Shape};
use crate::parser::cells::{CellRow, Separation, Symbol, Token, each_character, is_blank_mark};
use crate::parser::input::Line;
use crate::parser::matching::{Context, Match, RawGrid};
use crate::parser::types::{Entry, Fault, Layout};

const SEPARATORS: &[u8] = b" \t,;:|\"'=&/\\#()[]{}<>`";

/// Pencil marks on one line have nine characters for each cell.
pub(crate) const MARKS_LENGTH: usize = 9 * CLASSIC_CELLS;

/// A word that is longer than any row.
#[derive(Clone, Copy)]
pub(crate) struct LongWord<'a> {
    pub(crate) at: usize,
    pub(crate) text: &'a [u8],
}

pub(crate) fn long_words(text: &[u8]) -> Vec<LongWord<'_>> {
    if let Some(pair) = small_pair(text) {
        return pair.into();
    }
    let (mut words, mut at) = (Vec::new(), 0);
    let is_url = text.len() > Shape::MAX_SIZE && memchr::memmem::find(text, b"://").is_some();
    let is_separator = |byte: u8| {
        !byte.is_ascii_digit()
            && byte != b'.'
            && (SEPARATORS.contains(&byte) || is_url && byte == b'?')
    };
    while let Some(rest) = text.get(at..).filter(|rest| rest.len() > Shape::MAX_SIZE) {
        let known = if bare::grid(rest).is_some() { CLASSIC_CELLS } else { 0 };
        let word =
            &rest[..known + rest[known..].iter().take_while(|&&it| !is_separator(it)).count()];
        if word.len() > Shape::MAX_SIZE {
            words.push(LongWord { at, text: without_full_stop(word, &text[..at]) });
        }
        at += word.len() + 1;
    }
    words
}

/// A 4x4 puzzle and its solution, which are each no longer than a row of a larger grid.
fn small_pair(text: &[u8]) -> Option<[LongWord<'_>; 2]> {
    let (puzzle, rest) = text.trim_ascii_end().split_at_checked(SIXTEEN)?;
    let (separator, solution) = rest.split_first()?;
    let is_full = solution.len() == SIXTEEN && solution.iter().all(|it| matches!(it, b'1'..=b'4'));
    (is_full && SEPARATORS.contains(separator))
        .then_some([LongWord { at: 0, text: puzzle }, LongWord { at: SIXTEEN + 1, text: solution }])
}

/// In a sentence, a mark after the cells is punctuation if it is not their kind of blank. Nor is
/// it the 82nd cell of a puzzle that is sound without it.
fn without_full_stop<'a>(word: &'a [u8], before: &[u8]) -> &'a [u8] {
    let [cells @ .., stop @ (b'.' | b'?' | b'!')] = word else { return word };
    let is_sentence =
        || matches!(before, [.., b' ']) && before.iter().rev().take(3).any(u8::is_ascii_lowercase);
    let is_sound = || bare::grid(cells).is_some_and(|grid| grid.clashes().next().is_none());
    let has_other_blanks = || cells.iter().any(|&byte| is_blank_mark(byte) || byte == b'0');
    let is_stop = !cells.contains(stop) && has_other_blanks()
        || cells.len() == CLASSIC_CELLS && is_sentence() && is_sound();
    if is_stop { cells } else { word }
}

/// Reads nine characters as the marks of each cell, or gives the index of one that is not.
pub(crate) fn marks_in_slots(start: usize, text: &[u8]) -> Result<Vec<Token>, usize> {
    let cell = |(slots, at): (&[u8], usize)| {
        let mut marks = DigitSet::EMPTY;
        for (index, &byte) in slots.iter().enumerate() {
            match byte {
                _ if byte == b'1' + index as u8 => marks |= Digit::from_index(index),
                _ if Symbol::Char(byte).is_written_blank() => {}
                _ => return Err(at + index),
            }
        }
        Ok(Token { symbol: Symbol::of_marks(marks), at })
    };
    text.chunks(9).zip((start..).step_by(9)).map(cell).collect()
}

impl LongWord<'_> {
    pub(crate) fn bare_grid(self) -> Option<Grid> {
        (self.text.len() == CLASSIC_CELLS).then(|| bare::grid(self.text))?
    }

    /// The word as a row of a pencil-mark grid that is written as nine lines of 81 characters.
    pub(crate) fn as_row_of_marks(self, line: &Line) -> Option<CellRow> {
        let may_be_marks = self.text.len() == CLASSIC_CELLS && self.bare_grid().is_none();
        let tokens = may_be_marks.then(|| marks_in_slots(self.at, self.text).ok())??;
        let is_marked = |token: &Token| token.symbol != Symbol::of_marks(DigitSet::EMPTY);
        tokens.iter().all(is_marked).then(|| CellRow::new(line, tokens, Separation::Slots))
    }

    pub(crate) fn weigh(self, line: &Line, context: &Context) -> Match {
        if let Some(grid) = self.bare_grid().filter(|_| context.expects_classic()) {
            return context.accept(Entry::new(grid, line.number, Layout::Line));
        }
        let row = |tokens| CellRow::new(line, tokens, Separation::Words);
        let characters = || row(each_character(self.at, self.text).collect());
        let (at, fault) = match self.text.len() {
            MARKS_LENGTH => match marks_in_slots(self.at, self.text) {
                Ok(cells) => {
                    return context.weigh(RawGrid::sequence(&row(cells), &context.options));
                }
                Err(at) => (at, Fault::MisplacedMark),
            },
            found if found.abs_diff(MARKS_LENGTH) < 9 => {
                (self.at + found, Fault::MarksLength(found))
            }
            _ => return context.weigh(RawGrid::sequence(&characters(), &context.options)),
        };
        context.weigh(RawGrid::damaged_marks(&characters(), line.error(at, fault)))
    }
}
