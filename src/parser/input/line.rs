//! One line of text, normalised to ASCII so that it is simple to scan. The original characters are
//! kept for error messages.

use super::characters::{
    ascii_look_alike, erase_forum_tags, find_nearby, is_plain_ascii, visible_characters,
};
use crate::parser::types::{Fault, ParseError};

/// The maximum number of characters that an excerpt shows on each side of an error.
const EXCERPT_RADIUS: usize = 90;

/// A piece of UTF-8 input, with the line and column at which it starts.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) line: u64,
    /// The number of characters on the line before this piece.
    pub(crate) indent: usize,
}

impl Span<'_> {
    /// The lines of a value that has line breaks in it, each with its own position.
    pub(crate) fn lines(self) -> impl Iterator<Item = Self> {
        let lines = (self.line..).zip(self.bytes.split(|&byte| byte == b'\n'));
        lines.map(move |(line, bytes)| Self {
            bytes,
            line,
            indent: if line == self.line { self.indent } else { 0 },
        })
    }

    /// The rest of the span after its first `skipped` bytes.
    pub(crate) fn after(self, skipped: usize) -> Self {
        let (before, bytes) = self.bytes.split_at(skipped);
        let characters = before.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        Self { bytes, line: self.line, indent: self.indent + characters }
    }

    /// An error that points at the start of the span.
    pub(crate) fn error(self, fault: Fault) -> ParseError {
        let bytes = &self.bytes[..self.bytes.len().min(4 * EXCERPT_RADIUS)];
        Line::new(Self { bytes, ..self }).error(0, fault)
    }
}

/// A normalised line, or a normalised value from within a line.
#[derive(Clone)]
pub(crate) struct Line {
    text: Box<[u8]>,
    original: Option<Box<OriginalText>>,
    pub(crate) number: u64,
    /// The number of characters on the input line before this text. It is 0 for a whole line.
    pub(crate) indent: usize,
}

/// The text of a line before it was normalised.
#[derive(Clone)]
struct OriginalText {
    written: String,
    /// One character for each byte of the normalised text.
    visible: Vec<char>,
}

impl Line {
    pub(crate) fn new(span: Span) -> Self {
        let Span { bytes, line: number, indent } = span;
        let original = || {
            let written = String::from_utf8_lossy(bytes).into_owned();
            Box::new(OriginalText { visible: visible_characters(&written), written })
        };
        let normalised = (!is_plain_ascii(bytes)).then(original);
        let mut text: Box<[u8]> = match &normalised {
            Some(original) => original.visible.iter().copied().map(ascii_look_alike).collect(),
            None => bytes.into(),
        };
        let has_tags = erase_forum_tags(&mut text);
        Self { text, original: normalised.or_else(|| has_tags.then(original)), number, indent }
    }

    /// The normalised text. It has one ASCII byte for each visible character, so an offset in it is
    /// also a column.
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// The text as it appeared in the input.
    pub(crate) fn as_written(&self) -> &[u8] {
        self.original.as_ref().map_or(&self.text, |original| original.written.as_bytes())
    }

    /// The original character at this offset of the normalised text.
    pub(crate) fn character(&self, offset: usize) -> char {
        self.original.as_ref().map_or(self.text[offset].into(), |original| original.visible[offset])
    }

    /// An error that points at the character at `offset`. The cost does not depend on the length of
    /// the line.
    pub(crate) fn error(&self, offset: usize, fault: Fault) -> ParseError {
        let offset = offset.min(self.text.len());
        let shown =
            offset.saturating_sub(EXCERPT_RADIUS)..self.text.len().min(offset + EXCERPT_RADIUS);
        let marker = offset - shown.start;
        let printable = |offset: usize| match self.character(offset) {
            '\t' => ' ',
            other if other.is_control() => char::REPLACEMENT_CHARACTER,
            other => other,
        };
        ParseError::new(fault, self.number, self.indent + offset + 1)
            .with_excerpt(shown.map(printable).collect(), marker)
    }
}

/// Whether a text starts with `#`, `%` or `//`, after any spaces.
pub(crate) fn has_comment_mark(text: &[u8]) -> bool {
    comment_mark(text).is_some()
}

/// The comment mark that a text starts with, after any spaces.
pub(crate) fn comment_mark(text: &[u8]) -> Option<&'static str> {
    match text.trim_ascii_start() {
        [b'#', ..] => Some("#"),
        [b'%', ..] => Some("%"),
        [b'/', b'/', ..] => Some("//"),
        _ => None,
    }
}

/// The part of `text` before the first `#` that follows whitespace.
pub(crate) fn without_comment(text: &[u8]) -> &[u8] {
    let mut marks = memchr::memchr_iter(b'#', text);
    let start = marks.find(|&offset| text[..offset].last().is_some_and(u8::is_ascii_whitespace));
    start.map_or(text, |start| text[..start].trim_ascii_end())
}

/// Splits `key: value` at the first colon. Returns the key, the offset of the value, and the value.
#[inline]
pub(crate) fn key_and_value(text: &[u8]) -> Option<(&[u8], usize, &[u8])> {
    let (key, rest) = text.split_at(find_nearby(text, [b':'])?);
    let value = rest[1..].trim_ascii_start();
    Some((key.trim_ascii(), text.len() - value.len(), value.trim_ascii_end()))
}
