//! Whole puzzles on one line, among ids, ratings, solutions and the rest of a URL.

use super::bare;
use super::row::{Row, Separation};
use crate::grid::{CLASSIC_CELLS, Digit, DigitSet, Grid, Shape};
use crate::parser::Entry;
use crate::parser::Finding;
use crate::parser::Layout;
use crate::parser::ReadOptions;
use crate::parser::cells::digits::{self as symbols, Cells};
use crate::parser::cells::symbol::{Symbol, Token, each_character};
use crate::parser::error::{Fault, ParseError, Span};
use crate::parser::judge::evidence as resemblance;
use crate::parser::source::characters::is_blank_mark;

/// A word that is longer than any row, and enough like a puzzle to be read or refused as one.
pub(crate) struct LongWord<'a> {
    pub(crate) at: usize,
    text: &'a [u8],
    blanks: usize,
    bare: Option<Grid>,
}

/// The long words of a simplified line.
pub(crate) fn long_words(text: &[u8], is_among_puzzles: bool) -> Vec<LongWord<'_>> {
    let mut words = Vec::new();
    if text.len() <= Shape::MAX_SIZE {
        return words;
    }
    let mut is_url = None;
    let mut is_separator = |byte: u8| match byte {
        b'?' => *is_url.get_or_insert_with(|| memchr::memmem::find(text, b"://").is_some()),
        _ => matches!(
            byte,
            b' ' | b'\t'
                | b','
                | b';'
                | b':'
                | b'|'
                | b'"'
                | b'\''
                | b'='
                | b'&'
                | b'/'
                | b'\\'
                | b'#'
                | b'('
                | b')'
                | b'['
                | b']'
                | b'{'
                | b'}'
                | b'<'
                | b'>'
                | b'`'
        ),
    };
    let mut at = 0;
    while let Some(rest) = text.get(at..).filter(|rest| rest.len() > Shape::MAX_SIZE) {
        let bare = rest
            .get(CLASSIC_CELLS)
            .is_none_or(|&next| is_separator(next))
            .then(|| bare::grid(rest))
            .flatten();
        let length = if bare.is_some() {
            CLASSIC_CELLS
        } else {
            rest.iter().take_while(|&&byte| !is_separator(byte)).count()
        };
        let text = &rest[..length];
        // Dots that lead the eye from one word to another are no empty grid.
        let is_leader = || {
            text.iter().all(|&byte| byte == b'.')
                && rest.trim_ascii_end().get(length) == Some(&b' ')
                && at > 0
        };
        if bare.is_some()
            || (length > Shape::MAX_SIZE
                && !is_leader()
                && resembles_puzzle(text, is_among_puzzles))
        {
            words.push(LongWord { at, text, blanks: count_blanks(text), bare });
        }
        at += length + 1;
    }
    words
}

fn count_blanks(text: &[u8]) -> usize {
    let count = |is_wanted: fn(u8) -> bool| {
        text.iter().map(|&byte| u32::from(is_wanted(byte))).sum::<u32>() as usize
    };
    // In a full grid that counts from 0, or that goes up to X, these are digits.
    let doubtful = count(|byte| (byte == b'0') | (byte | 0x20 == b'x'));
    count(is_blank_mark)
        + if text.len() > CLASSIC_CELLS && doubtful <= 2 * text.len().isqrt() {
            0
        } else {
            doubtful
        }
}

/// Among puzzles, any long run of digits is one that has been damaged.
fn resembles_puzzle(word: &[u8], is_among_puzzles: bool) -> bool {
    let count = |is_wanted: fn(&u8) -> bool| word.iter().filter(|byte| is_wanted(byte)).count();
    let digits = count(u8::is_ascii_digit);
    let is_damaged = is_among_puzzles
        && digits >= 3
        && 10 * (digits + count(|&byte| is_blank_mark(byte))) >= 9 * word.len();
    is_damaged || resemblance::line(&word.iter().copied().map(Symbol::Char).collect::<Vec<_>>())
}

/// The puzzles among the long words of a line: not its ids, and not its solutions.
pub(crate) fn records(
    span: Span,
    words: Vec<LongWord>,
    options: &ReadOptions,
    mut emit: impl FnMut(Finding),
) {
    let longest = words.iter().filter(|word| word.blanks > 0).map(|word| word.text.len()).max();
    let is_puzzle = |word: &LongWord| {
        longest.is_none_or(|longest| word.blanks > 0 && 3 * word.text.len() >= 2 * longest)
    };
    if let Some(map) =
        words.iter().skip(1).find(|word| word.bare.as_ref().is_some_and(symbols::is_region_map))
    {
        return emit(Err(span.error(map.at, Fault::Variant("irregular boxes"))));
    }
    let mut puzzles = words.into_iter().filter(is_puzzle);
    let Some(first) = puzzles.next() else { return };
    let first = first.into_record(span, options);
    let mut others = puzzles
        .filter(|word| 3 * word.blanks >= word.text.len())
        .map(|word| word.into_record(span, options))
        .peekable();
    let givens = others.peek().and(first.as_ref().ok()).map(|entry| entry.puzzle.givens().clone());
    emit(first);
    let is_progress = |record: &Finding| matches!((record, &givens), (Ok(entry), Some(givens)) if entry.puzzle.givens().extends(givens));
    others.filter(|record| !is_progress(record)).for_each(emit);
}

impl LongWord<'_> {
    pub(crate) fn is_full(&self) -> bool {
        self.blanks == 0
    }

    /// The word as a row of a pencil-mark grid that is written as nine lines of 81 characters.
    pub(crate) fn as_row_of_marks(&self, span: Span) -> Option<Row> {
        let tokens = self
            .slots()
            .ok()
            .filter(|_| self.bare.is_none() && self.text.len() == CLASSIC_CELLS)?;
        let is_marked = |token: &Token| token.symbol != Symbol::of_marks(DigitSet::EMPTY);
        tokens.iter().all(is_marked).then(|| Row::new(span, tokens, Separation::Slots))
    }

    /// Reads nine characters as the marks of each cell, or gives the index of one that is not.
    fn slots(&self) -> Result<Vec<Token>, usize> {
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
        self.text.chunks(9).zip((self.at..).step_by(9)).map(cell).collect()
    }

    fn into_record(self, span: Span, options: &ReadOptions) -> Finding {
        const MARKS_LENGTH: usize = 9 * CLASSIC_CELLS;
        if options.reads_bare_lines()
            && let Some(grid) = self.bare
        {
            return Ok(Entry::bare(grid, span.line));
        }
        let tokens = match self.text.len() {
            MARKS_LENGTH => self.slots().map_err(|at| span.error(at, Fault::MisplacedMark))?,
            found if found.abs_diff(MARKS_LENGTH) < 9 => {
                return Err(span.error(self.at + found, Fault::MarksLength(found)));
            }
            _ => each_character(self.at, self.text).collect(),
        };
        whole_puzzle(&Row::new(span, tokens, Separation::Words), options)
    }
}

/// Reads a row as all the cells of a puzzle.
pub(crate) fn whole_puzzle(row: &Row, options: &ReadOptions) -> Result<Entry, ParseError> {
    let symbols: Vec<Symbol> = row.symbols().collect();
    let cells = Cells { symbols: &symbols, box_width: None, line: row.line, layout: Layout::Line };
    cells.into_entry(options).map_err(|(nth, fault)| row.error(nth, fault))
}
