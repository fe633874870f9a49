//! Extracts the cells of a line from among any brackets, commas and words, given a candidate symbol
//! for a blank.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::parser::input::NON_ASCII;
use crate::parser::thresholds::{MAX_BLANK_CANDIDATES, MIN_BLANKS, MIN_GIVENS};

/// The smallest piece of a line that could be a cell: a digit, another character, or a word such as
/// `None`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CellLexeme<'a> {
    Digit(u8),
    Mark(u8),
    Word(&'a [u8]),
}

impl fmt::Display for CellLexeme<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Digit(digit) => write!(f, "{digit}"),
            Self::Mark(NON_ASCII) => f.write_str("a special symbol"),
            Self::Mark(mark) => write!(f, "'{}'", mark.escape_ascii()),
            Self::Word(word) => write!(f, "'{}'", word.escape_ascii()),
        }
    }
}

/// Splits a line into lexemes. A name such as `r1` or `int8` is one word, digits included, but a
/// row such as `53oo7oooo` is split into characters.
pub(crate) fn lexemes(text: &[u8]) -> Vec<CellLexeme<'_>> {
    let single = |&byte: &u8| {
        if byte.is_ascii_digit() { CellLexeme::Digit(byte - b'0') } else { CellLexeme::Mark(byte) }
    };
    let mut lexemes = Vec::new();
    for word in text.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()) {
        let mut letters = word.iter().filter(|byte| byte.is_ascii_alphabetic());
        let is_name =
            matches!(word, [b'A'..=b'z', b'0'..=b'9'] | [b'A'..=b'z', b'0'..=b'9', b'0'..=b'9']);
        if is_name || letters.next().is_some_and(|first| letters.any(|other| other != first)) {
            lexemes.push(CellLexeme::Word(word));
        } else {
            lexemes.extend(word.iter().map(single));
        }
    }
    lexemes
}

/// The lexemes that are frequent in a group of lines.
pub(crate) struct Vocabulary<'a> {
    /// The words that may wrap each given, as `Just` does.
    wrappers: BTreeSet<&'a [u8]>,
    /// The candidates for the blank: 0, and then the most frequent lexemes.
    pub(crate) blanks: Vec<CellLexeme<'a>>,
}

impl<'a> Vocabulary<'a> {
    pub(crate) fn from_lines(lines: &[Vec<CellLexeme<'a>>]) -> Self {
        let mut counts = BTreeMap::<CellLexeme, usize>::new();
        let others = lines.iter().flatten().filter(|lexeme| {
            !matches!(lexeme, CellLexeme::Digit(_) | CellLexeme::Mark(b' ' | b'\t'))
        });
        others.for_each(|&lexeme| *counts.entry(lexeme).or_default() += 1);
        let mut common: Vec<_> =
            counts.into_iter().filter(|&(_, count)| count >= MIN_GIVENS).collect();
        common.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let word = |&(lexeme, _): &(CellLexeme<'a>, usize)| {
            if let CellLexeme::Word(word) = lexeme { Some(word) } else { None }
        };
        let blanks = common
            .iter()
            .filter(|&&(_, count)| count >= MIN_BLANKS)
            .map(|&(lexeme, _)| lexeme)
            .take(MAX_BLANK_CANDIDATES);
        Self {
            wrappers: common.iter().filter_map(word).collect(),
            blanks: [CellLexeme::Digit(0)].into_iter().chain(blanks).collect(),
        }
    }

    /// The longest sequence of cells that is not interrupted by a rare word, an assignment or a
    /// comment.
    pub(crate) fn cells(&self, lexemes: &[CellLexeme], blank: CellLexeme) -> CellRun {
        let is_rare = |mark: u8| {
            lexemes.iter().filter(|&&lexeme| lexeme == CellLexeme::Mark(mark)).nth(2).is_none()
        };
        let breaks: Vec<u8> = b"=:#%/".iter().copied().filter(|&mark| is_rare(mark)).collect();
        let mut longest = CellRun::default();
        let mut current = CellRun::default();
        let mut marks = 0;
        for (index, &lexeme) in lexemes.iter().enumerate() {
            let value = match lexeme {
                _ if lexeme == blank => Some(0),
                CellLexeme::Digit(0) => Some(STRAY_ZERO),
                CellLexeme::Digit(digit) => Some(digit),
                _ => None,
            };
            let is_arrow = lexemes.get(index + 1) == Some(&CellLexeme::Mark(b'>'));
            match (value, lexeme) {
                (Some(value), _) => {
                    current.cells.push(WrappedCell { value, marks: std::mem::take(&mut marks) })
                }
                (_, CellLexeme::Word(word)) if self.wrappers.contains(word) => {}
                (_, CellLexeme::Mark(mark)) if is_arrow || !breaks.contains(&mark) => {
                    marks |= 1 << (mark & 127)
                }
                _ => {
                    longest.has_words |= matches!(lexeme, CellLexeme::Word(_));
                    longest.keep_longer(std::mem::take(&mut current));
                }
            }
        }
        longest.keep_longer(current);
        longest
    }
}

/// The value of a zero when another symbol is the blank. A grid that contains one is rejected.
pub(crate) const STRAY_ZERO: u8 = u8::MAX;

/// A cell, and the punctuation that precedes it.
#[derive(Clone, Copy)]
pub(crate) struct WrappedCell {
    /// The digit, or 0 for a blank.
    pub(crate) value: u8,
    /// A bit for each ASCII punctuation mark or space between the previous cell and this one.
    pub(crate) marks: u128,
}

impl WrappedCell {
    pub(crate) fn follows_bracket(self) -> bool {
        b"[](){}\"'".iter().any(|&mark| self.marks >> mark & 1 == 1)
    }
}

/// The consecutive cells that were found on one line.
#[derive(Default)]
pub(crate) struct CellRun {
    pub(crate) cells: Vec<WrappedCell>,
    /// The line also has rare words.
    pub(crate) has_words: bool,
}

impl CellRun {
    fn keep_longer(&mut self, other: Self) {
        if other.cells.len() >= self.cells.len() {
            self.cells = other.cells;
        }
    }

    pub(crate) fn has_digits(&self) -> bool {
        self.cells.iter().any(|cell| cell.value != 0)
    }
}
