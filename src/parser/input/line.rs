//! A line of text in a form that is simple to scan, and that can point at its own characters.

use std::sync::Arc;

use super::characters::{characters, is_simple, likeness, wipe_forum_tags};
use crate::parser::types::{Fault, ParseError};

/// The most characters that an excerpt shows on either side of the place.
const CONTEXT: usize = 90;

/// A piece of the input, and where it starts.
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
        let bytes = &self.bytes[..self.bytes.len().min(CONTEXT)];
        Line::new(Self { bytes, ..self }).error(0, fault)
    }
}

/// A line, or a value inside one. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Line {
    text: Arc<[u8]>,
    /// The characters as they were, if `text` has look-alikes in their place.
    original: Option<Arc<[char]>>,
    /// The bytes as they were, if they may differ from `text`.
    written: Option<Arc<Vec<u8>>>,
    /// It ended with a carriage return, which counts inside a quoted field.
    pub(crate) has_return: bool,
    pub(crate) number: u64,
    pub(crate) indent: usize,
}

impl Line {
    pub(crate) fn new(span: Span) -> Self {
        let original: Option<Arc<[char]>> =
            (!is_simple(span.bytes)).then(|| characters(span.bytes).collect());
        let mut text: Arc<[u8]> = match &original {
            Some(original) => original.iter().copied().map(likeness).collect(),
            None => span.bytes.into(),
        };
        let is_changed = wipe_forum_tags(Arc::make_mut(&mut text)) || original.is_some();
        let written = is_changed.then(|| span.bytes.to_vec().into());
        Self { text, original, written, has_return: false, number: span.line, indent: span.indent }
    }

    /// One ASCII byte for each character, so that an index in it is a column.
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn as_written(&self) -> &[u8] {
        self.written.as_deref().map_or(&self.text, Vec::as_slice)
    }

    /// An error at the character with this index. Its cost does not grow with the line.
    pub(crate) fn error(&self, index: usize, fault: Fault) -> ParseError {
        let index = index.min(self.text.len());
        let shown = index.saturating_sub(CONTEXT)..self.text.len().min(index + CONTEXT);
        let marker = index - shown.start;
        let printable = |at: usize| match self
            .original
            .as_ref()
            .map_or(self.text[at].into(), |original| original[at])
        {
            '\t' => ' ',
            other if other.is_control() => char::REPLACEMENT_CHARACTER,
            other => other,
        };
        ParseError::new(fault, self.number, self.indent + index + 1)
            .with_excerpt(shown.map(printable).collect(), marker)
    }
}

/// A text up to any `#` that follows a space.
pub(crate) fn without_comment(text: &[u8]) -> &[u8] {
    let mut marks = memchr::memchr_iter(b'#', text);
    let start = marks.find(|&at| text[..at].last().is_some_and(u8::is_ascii_whitespace));
    start.map_or(text, |start| text[..start].trim_ascii_end())
}
