//! What a line may be in a typed variant. One that turns out to be in no variant goes on unchanged.

use super::blocks::{LONGEST_LABEL, cells_of};
use super::statement;
use super::statement::Sign;
use crate::grid::rules::{Kind, LARGEST_VARIANT, words};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::{Symbol, is_number};
use crate::parser::input::{split_at, without_comment};
use crate::parser::names;
use crate::parser::text::classify::classifier::is_comment;
use crate::parser::thresholds::SPARE_CELLS;

/// Two grids of sixteen side by side, with three characters and a space for each cell.
const LONGEST_ROW: usize = 2 * LARGEST_VARIANT * 4 + 32;

/// The classes of character. Every line of a text is sorted, so one pass must tell most of them.
const DIGIT: u8 = 1;
const LETTER: u8 = 2;
const BLANK: u8 = 4;
/// A blank, or a piece of a border.
const DASH: u8 = 8;
/// What parts the cells of a row.
const SPACE: u8 = 16;
const STROKE: u8 = 32;
/// It may open a literal or a field, and the next line may lie inside that.
const OPENER: u8 = 64;
const OTHER: u8 = 128;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([OTHER; 256], 0);
    while byte < 128_u8 {
        classes[byte as usize] = match byte {
            b'0'..=b'9' => DIGIT,
            b'a'..=b'z' | b'A'..=b'Z' => LETTER,
            b'.' | b'_' | b'*' | b'?' | b'~' => BLANK,
            b'-' | b'+' => DASH,
            b' ' | b'\t' | b'|' | b',' | b';' => SPACE,
            b'=' => STROKE,
            b'[' | b'{' | b'(' | b'"' => OPENER,
            _ => OTHER,
        };
        byte += 1;
    }
    classes
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Gap,
    Comment,
    /// A border between rows.
    Border,
    Row,
    /// All the cells of a grid.
    Cells,
    Heading(Section),
    /// `rules:`, and the names of some.
    Declaration,
    /// One rule, or the size or the boxes.
    Statement(Sign),
    /// `a=3 b=15`.
    Sums,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Givens,
    Regions,
    Cages,
    Sums,
}

impl Sort {
    pub(crate) fn of(text: &[u8]) -> Self {
        let text = text.trim_ascii_end();
        let classes = text.iter().fold(0, |classes, &byte| classes | CLASSES[usize::from(byte)]);
        let has_only = |allowed: u8| classes & !allowed == 0;
        if text.is_empty() {
            Self::Gap
        } else if classes & OTHER != 0 && is_comment(text) {
            Self::Comment
        } else if classes & OTHER != 0 && without_comment(text).len() < text.len() {
            Self::of(without_comment(text))
        } else if classes & OPENER != 0 {
            Self::Text
        } else if has_only(DIGIT | LETTER | BLANK | DASH)
            && !has_only(DASH)
            && text.len() > Shape::MAX_SIZE
        {
            let (length, is_square) = (text.len(), text.len().isqrt().pow(2) == text.len());
            if is_square || length.abs_diff(CLASSIC_CELLS) <= SPARE_CELLS {
                Self::Cells
            } else {
                Self::Text
            }
        } else if classes & (STROKE | OTHER) == 0 && !has_only(DASH | SPACE) && has_long_word(text)
        {
            Self::Text
        } else if let Some(sort) = (classes & LETTER != 0).then(|| Self::of_words(text)).flatten() {
            sort
        } else if has_only(DASH | SPACE | STROKE) && is_border(text) {
            Self::Border
        } else if has_only(DIGIT | LETTER | BLANK | DASH | SPACE) && text.len() <= LONGEST_ROW {
            Self::Row
        } else if classes & (STROKE | OTHER) != 0 && is_sums(text) {
            Self::Sums
        } else {
            Self::Text
        }
    }

    /// Whether the line says nothing of a puzzle.
    pub(crate) fn is_filler(self) -> bool {
        matches!(self, Self::Gap | Self::Comment)
    }

    /// Whether the line may be a grid, or a part of one.
    pub(crate) fn is_of_grid(self) -> bool {
        matches!(self, Self::Row | Self::Border | Self::Cells)
    }

    fn of_words(text: &[u8]) -> Option<Self> {
        let trimmed = text.trim_ascii_start();
        let name = trimmed.strip_suffix(b":").unwrap_or(trimmed);
        let is = |name: &[u8], list: &str| {
            name.len() < 10 && list.split(' ').any(|it| name.eq_ignore_ascii_case(it.as_bytes()))
        };
        let sections = [
            ("givens clues", Section::Givens),
            ("regions", Section::Regions),
            ("cages", Section::Cages),
            ("sums totals", Section::Sums),
        ];
        match (sections.iter().find(|(names, _)| is(name, names)), key_and_value(text)) {
            (Some(&(_, section)), _) => Some(Self::Heading(section)),
            (_, Some((key, _, b""))) if Kind::nearly_named(key) == Some(Kind::Regions) => {
                Some(Self::Heading(Section::Regions))
            }
            _ if is_subheading(name) => Some(Self::Comment),
            (_, Some((key, _, value))) if is(key, "rules rule variant") => {
                Some(if names::is_list_of_rules(key, value) {
                    Self::Declaration
                } else {
                    Self::Text
                })
            }
            (_, Some((key, ..))) if is(key, "size boxes") => Some(Self::Statement(Sign::Weak)),
            _ => {
                let first = text.split(|&byte| byte == b';').next()?;
                let sign = match statement::is_switch(first) {
                    true if first.len() < text.len() => Some(Sign::Sure),
                    true => Some(Sign::Below),
                    false => statement::sign(first),
                };
                sign.map(Self::Statement).or_else(|| is_sums(text).then_some(Self::Sums))
            }
        }
    }
}

/// Whether it only heads some rules of one kind, as `Thermos` does.
fn is_subheading(name: &[u8]) -> bool {
    name.strip_suffix(b"s").and_then(Kind::named).is_some_and(|kind| kind > Kind::Cage)
}

/// Dashes alone are a border only if they are more than the blanks of any row.
fn is_border(text: &[u8]) -> bool {
    let is_drawn = text.iter().any(|byte| b"+=|".contains(byte));
    let dashes = text.iter().filter(|&&byte| byte == b'-').count();
    !text.windows(3).any(|it| it == b"- -") && (is_drawn || dashes > LARGEST_VARIANT)
}

/// Whether it has a word that is too long for a row with a slip.
fn has_long_word(text: &[u8]) -> bool {
    const LONGEST: usize = LARGEST_VARIANT + 1;
    let is_in_word = |byte: &u8| CLASSES[usize::from(*byte)] != SPACE;
    text.windows(LONGEST + 1).any(|window| window.iter().rev().all(is_in_word))
}

/// What stands before a colon, where the rest starts, and the rest.
pub(crate) fn key_and_value(text: &[u8]) -> Option<(&[u8], usize, &[u8])> {
    let (key, rest) = text.split_at(memchr::memchr(b':', text)?);
    let value = rest[1..].trim_ascii_start();
    Some((key.trim_ascii(), text.len() - value.len(), value.trim_ascii_end()))
}

fn is_sums(text: &[u8]) -> bool {
    let all = sums(text);
    let is_sum = |&(_, label, sum): &(usize, &[u8], &[u8])| {
        (1..=LONGEST_LABEL).contains(&label.len()) && (is_number(sum) || sum == b"?")
    };
    let are_joined = || {
        memchr::memchr2(b'=', b':', text).is_some()
            || all.len() > 1 && all.iter().all(is_sum) && !is_spaced_sums(text)
    };
    all.first().is_some_and(is_sum) && are_joined()
}

/// Whether labels and sums take turns, as in `a 3 b 15`. Only a map above tells that from a row.
pub(crate) fn is_spaced_sums(text: &[u8]) -> bool {
    let all: Vec<&[u8]> = words(without_comment(text)).map(|it| it.1).collect();
    all.chunks(2).all(|pair| {
        matches!(pair, [label, sum] if label.iter().all(u8::is_ascii_alphabetic) && is_number(sum))
    })
}

/// The index, the label and the sum of each entry in a line such as `a=3, b = 15` or `a3,b15`.
pub(crate) fn sums(text: &[u8]) -> Vec<(usize, &[u8], &[u8])> {
    let text = without_comment(text);
    let start = match key_and_value(text) {
        Some((key, at, _)) if key.eq_ignore_ascii_case(b"sums") => at,
        _ => 0,
    };
    let has_signs = memchr::memchr2(b'=', b':', &text[start..]).is_some();
    let all = split_at(&text[start..], |byte| b" \t,;=:".contains(&byte));
    let all: Vec<(usize, &[u8])> =
        all.filter(|it| !it.1.is_empty()).map(|it| (start + it.0, it.1)).collect();
    if has_signs || is_spaced_sums(&text[start..]) {
        return all
            .chunks(2)
            .map(|it| (it[0].0, it[0].1, it.get(1).map_or(&[][..], |sum| sum.1)))
            .collect();
    }
    let letters = |word: &[u8]| word.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    all.into_iter().map(|(at, word)| (at, &word[..letters(word)], &word[letters(word)..])).collect()
}

/// Whether a row has like symbols side by side, as a map has and no sudoku.
pub(crate) fn has_twins(row: &[u8]) -> bool {
    let is_label = |word: &[u8]| !Symbol::of_word(word).is_blank();
    let mut symbols = row.iter().filter(|&&byte| CLASSES[usize::from(byte)] != SPACE);
    let mut before = symbols.next();
    // Characters are quicker to compare than cells, and settle all but rows of long numbers.
    let has_like_characters = symbols
        .any(|byte| before.replace(byte) == Some(byte) && *byte > b'0' && is_label(&[*byte]));
    let has_long_numbers =
        || row.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)) && row.contains(&b' ');
    (has_like_characters || has_long_numbers())
        && cells_of(row).windows(2).any(|it| it[0].1 == it[1].1 && is_label(it[0].1))
}
