//! A stream of text to lines, in bounded memory.

use std::io::{self, Read};

use super::decode::read_some;
use super::line::Span;

/// The longest line, string or puzzle that is held whole.
pub(crate) const LENGTH_LIMIT: usize = 1 << 20;

/// Reads start small, for the sake of folders of tiny files, and grow while they are filled.
const SMALLEST_READ: usize = 1 << 10;
const LARGEST_READ: usize = 1 << 16;

/// A line, or a part of one that is too long to hold.
pub(crate) struct LineChunk<'a> {
    pub(crate) span: Span<'a>,
    pub(crate) ends_line: bool,
    pub(crate) has_return: bool,
}

/// Splits at LF, CRLF and CR. Where the reads happen to end makes no difference.
pub(crate) struct Lines<R> {
    input: R,
    buffer: Vec<u8>,
    /// The unread text is `buffer[start..end]`.
    start: usize,
    end: usize,
    /// So many unread bytes are known to hold no line end.
    searched: usize,
    read_size: usize,
    /// The last read took all that it had room for.
    was_filled: bool,
    at_end: bool,
    after_return: bool,
    line: u64,
    indent: usize,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(head: Vec<u8>, input: R) -> Self {
        Self {
            input,
            end: head.len(),
            was_filled: head.len() >= SMALLEST_READ,
            buffer: head,
            start: 0,
            searched: 0,
            read_size: SMALLEST_READ,
            at_end: false,
            after_return: false,
            line: 1,
            indent: 0,
        }
    }

    /// The text that has been read but not taken, and the rest of the input.
    #[cfg(feature = "html")]
    pub(crate) fn into_rest(self) -> (Vec<u8>, R) {
        (self.unread().bytes.to_vec(), self.input)
    }

    pub(crate) fn at_end(&self) -> bool {
        self.at_end
    }

    /// Whether there is a sign that the writer has sent more than the whole lines so far.
    pub(crate) fn may_have_more(&self) -> bool {
        self.was_filled || self.start < self.end
    }

    /// Reads once, which may block.
    pub(crate) fn refill(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let wanted = self.end + self.read_size;
        if self.buffer.len() < wanted {
            self.buffer.resize(wanted, 0);
        }
        let read = read_some(&mut self.input, &mut self.buffer[self.end..wanted])?;
        self.was_filled = read == self.read_size;
        if self.was_filled {
            self.read_size = LARGEST_READ.min(8 * read);
        }
        self.end += read;
        self.at_end = read == 0;
        Ok(())
    }

    /// The text that has been read but not taken.
    #[inline]
    pub(crate) fn unread(&self) -> Span<'_> {
        Span { bytes: &self.buffer[self.start..self.end], line: self.line, indent: self.indent }
    }

    /// Takes `length` bytes of the unread text, among which are `line_ends` line ends.
    #[inline]
    pub(crate) fn skip(&mut self, length: usize, line_ends: u64) {
        if length > 0 {
            self.start += length;
            self.line += line_ends;
            (self.searched, self.after_return) = (0, false);
        }
    }

    /// Takes the next chunk, unless more must be read first.
    pub(crate) fn next_chunk(&mut self) -> Option<LineChunk<'_>> {
        if self.after_return && self.unread().bytes.first() == Some(&b'\n') {
            self.skip(1, 0);
        }
        let (line, indent, start) = (self.line, self.indent, self.start);
        let unread = &self.buffer[start..self.end.min(start + LENGTH_LIMIT + 1)];
        let line_end = memchr::memchr2(b'\n', b'\r', &unread[self.searched..])
            .map(|found| self.searched + found);
        let (length, ends_line) = match line_end {
            Some(length) => (length, true),
            None if unread.len() > LENGTH_LIMIT => (LENGTH_LIMIT, false),
            None if self.at_end && !unread.is_empty() => (unread.len(), true),
            None => {
                self.searched = unread.len();
                return None;
            }
        };
        let after_return = line_end.is_some_and(|end| unread[end] == b'\r');
        self.skip(length + usize::from(line_end.is_some()), ends_line.into());
        self.after_return = after_return;
        self.indent = if ends_line { 0 } else { indent.saturating_add(length) };
        Some(LineChunk {
            span: Span { bytes: &self.buffer[start..start + length], line, indent },
            ends_line,
            has_return: after_return,
        })
    }
}
