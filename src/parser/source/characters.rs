//! Characters: their look-alikes from web pages and terminals, and the words that matter.

use std::borrow::Cow;

/// Stands for any character that has no ASCII likeness.
const FOREIGN: u8 = b'^';
const ESCAPE: u8 = 0x1b;

/// The characters that take up room: UTF-8, or Latin-1 where it is not, without colour codes.
pub(crate) fn characters(bytes: &[u8]) -> impl Iterator<Item = char> {
    let mut all = bytes
        .utf8_chunks()
        .flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| char::from(byte)))
        })
        // Word processors make one character of three dots.
        .flat_map(|c| {
            std::iter::repeat_n(if c == '…' { '.' } else { c }, if c == '…' { 3 } else { 1 })
        })
        .peekable();
    std::iter::from_fn(move || {
        loop {
            match all.next()? {
                '\u{1b}' if all.next_if_eq(&'[').is_some() => {
                    while all.next_if(|&c| c.is_ascii_digit() || c == ';').is_some() {}
                    all.next_if_eq(&'m');
                }
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
                character => return Some(character),
            }
        }
    })
}

/// The text with one ASCII byte for each character, so that an index in it is a column.
pub(crate) fn simplify(bytes: &[u8]) -> Cow<'_, [u8]> {
    let is_simple =
        bytes.iter().fold(true, |simple, &byte| simple & (byte < 0x80) & (byte != ESCAPE));
    let mut text =
        if is_simple { Cow::Borrowed(bytes) } else { characters(bytes).map(likeness).collect() };
    // A forum's tags often touch the first and the last row.
    for tag in [&b"[code]"[..], b"[/code]"] {
        let found = memchr::memchr_iter(b'[', &text).find(|&at| starts_with_word(&text[at..], tag));
        if let Some(at) = found {
            text.to_mut()[at..at + tag.len()].fill(b' ');
        }
    }
    text
}

fn likeness(character: char) -> u8 {
    match character {
        '\0'..='\u{7f}' => character as u8,
        '！'..='～' => (u32::from(character) - u32::from('！')) as u8 + b'!',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => b'|',
        '─'..='╿' => b'=',
        '·' | '•' | '∙' | '⋅' | '・' | '□' => b'.',
        '‐'..='―' | '−' => b'-',
        '×' => b'x',
        '‘' | '’' | '“' | '”' => b'"',
        _ if character.is_whitespace() => b' ',
        _ => FOREIGN,
    }
}

/// Whether `byte` marks a blank in every alphabet. `0` and `x` do so in most.
#[inline]
pub(crate) fn is_blank_mark(byte: u8) -> bool {
    matches!(byte, b'.' | b'_' | b'-' | b'*' | b'+' | b'?')
}

pub(crate) fn starts_with_word(text: &[u8], word: &[u8]) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// The stretches of `text` between separators, empty ones too, each with its index.
pub(crate) fn split_at(
    text: &[u8],
    is_separator: impl Fn(u8) -> bool,
) -> impl Iterator<Item = (usize, &[u8])> {
    text.split(move |&byte| is_separator(byte)).scan(0, |next, stretch| {
        let index = std::mem::replace(next, *next + stretch.len() + 1);
        Some((index, stretch))
    })
}

/// Whether a name or a heading has one of `words` in it, in the singular or the plural.
fn mentions(text: &[u8], words: &[&str]) -> bool {
    let mut starts = (0..text.len()).filter(|&at| {
        let before = at.checked_sub(1).map_or(b' ', |before| text[before]);
        !before.is_ascii_alphabetic()
            || (before.is_ascii_lowercase() && text[at].is_ascii_uppercase())
    });
    starts.any(|at| words.iter().any(|word| starts_with_word(&text[at..], word.as_bytes())))
}

/// What a column, a key or a heading says of the value that it names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Meaning {
    Puzzle,
    /// A solution, or a player's working: not a second puzzle.
    Solution,
    Variant(&'static str),
    #[default]
    Unknown,
}

impl Meaning {
    const LONGEST_NAME: usize = 60;

    pub(crate) fn of(name: &[u8]) -> Self {
        const PUZZLE: &[&str] = &[
            "puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "mission", "givens",
            "unsolved",
        ];
        let name = name.trim_ascii();
        if name.len() > Self::LONGEST_NAME {
            Self::Unknown
        } else if PUZZLE.iter().any(|word| name.eq_ignore_ascii_case(word.as_bytes())) {
            Self::Puzzle
        } else if mentions(name, &["solution", "solved", "answer", "output"]) {
            Self::Solution
        } else if mentions(name, &["cage", "killercage"]) {
            Self::Variant("cages")
        } else if mentions(name, &["regions", "jigsaw", "irregular"]) {
            Self::Variant("irregular boxes")
        } else if mentions(name, &["thermo", "arrows", "kropki"]) {
            Self::Variant("extra constraints")
        } else {
            Self::Unknown
        }
    }
}
