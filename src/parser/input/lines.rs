//! Bytes to lines of text, in bounded memory. This is the only place where text is decoded.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::line::Span;
use super::open::retry_after_signals;

/// The longest line, string or puzzle that is held whole.
pub(crate) const LENGTH_LIMIT: usize = 1 << 20;

/// Reads start small, for the sake of folders of tiny files, and grow while they are filled.
const SMALLEST_READ: usize = 1 << 11;
const LARGEST_READ: usize = 1 << 16;

/// A line, or a part of one that is too long to hold.
pub(crate) struct LineChunk<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) line: u64,
    /// How many characters of the line come before it.
    pub(crate) indent: usize,
    /// `\n`, `\r`, or nothing if the line goes on in the next chunk.
    pub(crate) end: &'static str,
}

impl LineChunk<'_> {
    pub(crate) fn span(&self) -> Span<'_> {
        Span { bytes: self.text.as_bytes(), line: self.line, indent: self.indent }
    }
}

/// What a read brought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// As many bytes as there was room for, so more are probably waiting.
    Full,
    Partial,
    /// Nothing, because the writer has paused.
    Pause,
    End,
}

/// Splits at LF, CRLF and CR. Where the reads happen to end makes no difference.
pub(crate) struct Lines<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The unread text is `buffer[start..end]`.
    start: usize,
    end: usize,
    /// So many unread bytes are known to hold no line end.
    searched: usize,
    read_size: usize,
    pub(crate) last_arrival: Arrival,
    is_after_return: bool,
    line: u64,
    indent: usize,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            read_size: SMALLEST_READ,
            last_arrival: Arrival::Full,
            is_after_return: false,
            line: 1,
            indent: 0,
        }
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.last_arrival == Arrival::End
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
        let may_pause = self.last_arrival != Arrival::Pause;
        let read = match retry_after_signals(|| self.input.read(&mut self.buffer[self.end..wanted]))
        {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock && may_pause => None,
            result => Some(result?),
        };
        self.end += read.unwrap_or(0);
        self.last_arrival = match read {
            None => Arrival::Pause,
            Some(0) => Arrival::End,
            Some(read) if read < self.read_size => Arrival::Partial,
            Some(read) => {
                self.read_size = LARGEST_READ.min(8 * read);
                Arrival::Full
            }
        };
        self.finish_line_end();
        Ok(())
    }

    /// The bytes that have been read but not taken. They have not been decoded.
    #[inline]
    pub(crate) fn unread(&self) -> Span<'_> {
        Span { bytes: &self.buffer[self.start..self.end], line: self.line, indent: self.indent }
    }

    /// Takes `length` of the unread bytes, among which are `line_ends` line ends.
    #[inline]
    pub(crate) fn skip(&mut self, length: usize, line_ends: u64) {
        if length > 0 {
            self.start += length;
            self.line += line_ends;
            (self.searched, self.is_after_return) = (0, false);
        }
    }

    /// Takes the LF of a CRLF.
    fn finish_line_end(&mut self) {
        if self.is_after_return && self.unread().bytes.first() == Some(&b'\n') {
            self.skip(1, 0);
        }
    }

    /// Takes the next chunk, unless more must be read first.
    pub(crate) fn next_chunk(&mut self) -> Option<LineChunk<'_>> {
        let (line, indent, start) = (self.line, self.indent, self.start);
        let unread = &self.buffer[start..self.end.min(start + LENGTH_LIMIT + 1)];
        let line_end = memchr::memchr2(b'\n', b'\r', &unread[self.searched..])
            .map(|found| self.searched + found);
        let (length, end) = match line_end {
            Some(length) => (length, if unread[length] == b'\r' { "\r" } else { "\n" }),
            None if unread.len() > LENGTH_LIMIT => {
                // A chunk must not end inside a character.
                let inner = unread.iter().rev().take(3).take_while(|&&byte| byte & 0xc0 == 0x80);
                (LENGTH_LIMIT - inner.count(), "")
            }
            None if self.is_at_end() && !unread.is_empty() => (unread.len(), "\n"),
            None => {
                self.searched = unread.len();
                return None;
            }
        };
        self.skip(length + usize::from(line_end.is_some()), (!end.is_empty()).into());
        self.is_after_return = end == "\r";
        self.finish_line_end();
        self.indent = if end.is_empty() { indent.saturating_add(length) } else { 0 };
        Some(LineChunk { text: decode(&self.buffer[start..start + length]), line, indent, end })
    }

    /// Appends the next line, or a long part of it, with `\n` for its end. Returns false at the end
    /// of the input.
    pub(crate) fn append_line(&mut self, text: &mut String) -> io::Result<bool> {
        loop {
            if let Some(chunk) = self.next_chunk() {
                text.extend([&*chunk.text, if chunk.end.is_empty() { "" } else { "\n" }]);
                return Ok(true);
            } else if self.is_at_end() {
                return Ok(false);
            }
            self.refill()?;
        }
    }
}

/// A byte order mark has been dealt with by now. Without one, Windows programs save Windows-1252.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}
