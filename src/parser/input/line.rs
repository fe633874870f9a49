//! A line of text in a form that is simple to scan, and that can point at its own characters.

use super::characters::{ascii_look_alike, erase_forum_tags, is_normal, visible_characters};
use crate::parser::types::{Fault, ParseError};

/// The most characters that an excerpt shows on either side of the place.
const CONTEXT: usize = 90;

/// A piece of the text, in UTF-8, and where it starts.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) line: u64,
    /// The characters on the line before this piece.
    pub(crate) indent: usize,
}

impl Span<'_> {
    /// What follows the first `skipped` bytes.
    pub(crate) fn after(self, skipped: usize) -> Self {
        let (before, bytes) = self.bytes.split_at(skipped);
        let characters = before.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        Self { bytes, line: self.line, indent: self.indent + characters }
    }

    /// An error at its start.
    pub(crate) fn error(self, fault: Fault) -> ParseError {
        let bytes = &self.bytes[..self.bytes.len().min(4 * CONTEXT)];
        Line::new(Self { bytes, ..self }).error(0, fault)
    }
}

/// A line, or a value inside one.
#[derive(Clone)]
pub(crate) struct Line {
    text: Box<[u8]>,
    original: Option<Box<Original>>,
    pub(crate) number: u64,
    /// How many characters of the line come before it.
    pub(crate) indent: usize,
}

/// What a line was before it was normalised.
#[derive(Clone)]
struct Original {
    written: String,
    /// One character for each byte of the normalised text.
    visible: Vec<char>,
}

impl Line {
    pub(crate) fn new(span: Span) -> Self {
        let Span { bytes, line: number, indent } = span;
        let original = || {
            let written = String::from_utf8_lossy(bytes).into_owned();
            Box::new(Original { visible: visible_characters(&written), written })
        };
        let normalised = (!is_normal(bytes)).then(original);
        let mut text: Box<[u8]> = match &normalised {
            Some(original) => original.visible.iter().copied().map(ascii_look_alike).collect(),
            None => bytes.into(),
        };
        let has_tags = erase_forum_tags(&mut text);
        Self { text, original: normalised.or_else(|| has_tags.then(original)), number, indent }
    }

    /// One ASCII byte for each character, so that an index in it is a column.
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn as_written(&self) -> &[u8] {
        self.original.as_ref().map_or(&self.text, |original| original.written.as_bytes())
    }

    /// The character that was written at this index.
    pub(crate) fn character(&self, index: usize) -> char {
        self.original.as_ref().map_or(self.text[index].into(), |original| original.visible[index])
    }

    /// An error at the character with this index. Its cost does not grow with the line.
    pub(crate) fn error(&self, index: usize, fault: Fault) -> ParseError {
        let index = index.min(self.text.len());
        let shown = index.saturating_sub(CONTEXT)..self.text.len().min(index + CONTEXT);
        let marker = index - shown.start;
        let printable = |at: usize| match self.character(at) {
            '\t' => ' ',
            other if other.is_control() => char::REPLACEMENT_CHARACTER,
            other => other,
        };
        ParseError::new(fault, self.number, self.indent + index + 1)
            .with_excerpt(shown.map(printable).collect(), marker)
    }
}

/// Whether a text starts with `#`, `%` or `//`, after any spaces.
pub(crate) fn has_comment_mark(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b'#' | b'%', ..] | [b'/', b'/', ..])
}

/// A text up to any `#` that follows a space.
pub(crate) fn without_comment(text: &[u8]) -> &[u8] {
    let mut marks = memchr::memchr_iter(b'#', text);
    let start = marks.find(|&at| text[..at].last().is_some_and(u8::is_ascii_whitespace));
    start.map_or(text, |start| text[..start].trim_ascii_end())
}

/// What stands before a colon, where the rest starts, and the rest.
pub(crate) fn key_and_value(text: &[u8]) -> Option<(&[u8], usize, &[u8])> {
    let (key, rest) = text.split_at(memchr::memchr(b':', text)?);
    let value = rest[1..].trim_ascii_start();
    Some((key.trim_ascii(), text.len() - value.len(), value.trim_ascii_end()))
}
