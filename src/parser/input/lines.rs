//! Splits bytes into lines of text, in bounded memory. This is the only place where text is
//! decoded.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::line::Span;
use super::open::{FIRST_READ_SIZE, retry_after_signals};

/// The maximum length in bytes of a line, string or puzzle that is held in memory at once.
pub(crate) const MAX_TEXT_LENGTH: usize = 1 << 20;

/// The first read is small, which suits folders of tiny files. The size grows each time a read
/// fills the space that it was given.
const MIN_READ_SIZE: usize = 1 << 11;
const MAX_READ_SIZE: usize = 1 << 16;

/// The first bytes are read ahead, to look for a byte order mark and for the type of the input. A
/// read stops at the end of each of these pieces, although more bytes may be waiting.
const LOOK_AHEAD_ENDS: [u64; 2] = [3, FIRST_READ_SIZE as u64];

/// A line, or a part of one that is too long to hold.
pub(crate) struct LineChunk<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) line: u64,
    /// The number of characters on the line before this chunk.
    pub(crate) indent: usize,
    /// The line terminator: `\n`, `\r`, or empty if the line continues in the next chunk.
    pub(crate) end: &'static str,
}

impl LineChunk<'_> {
    pub(crate) fn span(&self) -> Span<'_> {
        Span { bytes: self.text.as_bytes(), line: self.line, indent: self.indent }
    }
}

/// The outcome of one read from the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReadOutcome {
    /// The read filled the space that it was given, so more bytes are probably waiting.
    Full,
    /// The read returned some bytes, but fewer than were requested.
    Partial,
    /// The read returned nothing, because the writer has paused.
    Pause,
    End,
}

/// Splits an input into lines at LF, CRLF and CR. The result does not depend on where individual
/// reads end.
pub(crate) struct Lines<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The unread text is `buffer[start..end]`.
    start: usize,
    end: usize,
    /// The number of unread bytes that are already known to contain no line terminator.
    searched_length: usize,
    read_size: usize,
    /// How many bytes have been read in all.
    total_read: u64,
    pub(crate) last_read: ReadOutcome,
    /// The last line ended with CR, so an LF that comes next belongs to the same terminator.
    is_after_cr: bool,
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
            searched_length: 0,
            read_size: MIN_READ_SIZE,
            total_read: 0,
            last_read: ReadOutcome::Full,
            is_after_cr: false,
            line: 1,
            indent: 0,
        }
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.last_read == ReadOutcome::End
    }

    /// Reads once, which may block.
    pub(crate) fn refill(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let read_end = self.end + self.read_size;
        if self.buffer.len() < read_end {
            self.buffer.resize(read_end, 0);
        }
        let may_pause = self.last_read != ReadOutcome::Pause;
        let read =
            match retry_after_signals(|| self.input.read(&mut self.buffer[self.end..read_end])) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && may_pause => None,
                result => Some(result?),
            };
        self.end += read.unwrap_or(0);
        self.total_read += read.unwrap_or(0) as u64;
        self.last_read = match read {
            None => ReadOutcome::Pause,
            Some(0) => ReadOutcome::End,
            Some(_) if LOOK_AHEAD_ENDS.contains(&self.total_read) => ReadOutcome::Full,
            Some(read) if read < self.read_size => ReadOutcome::Partial,
            Some(read) => {
                self.read_size = MAX_READ_SIZE.min(8 * read);
                ReadOutcome::Full
            }
        };
        self.skip_lf_of_crlf();
        Ok(())
    }

    /// The bytes that are buffered but not yet consumed. They have not been decoded.
    #[inline]
    pub(crate) fn unread(&self) -> Span<'_> {
        Span { bytes: &self.buffer[self.start..self.end], line: self.line, indent: self.indent }
    }

    /// Consumes `length` unread bytes, which contain `line_ends` line terminators.
    #[inline]
    pub(crate) fn skip(&mut self, length: usize, line_ends: u64) {
        if length > 0 {
            self.start += length;
            self.line += line_ends;
            (self.searched_length, self.is_after_cr) = (0, false);
        }
    }

    /// Consumes the LF of a CRLF whose CR has already been consumed.
    fn skip_lf_of_crlf(&mut self) {
        if self.is_after_cr && self.unread().bytes.first() == Some(&b'\n') {
            self.skip(1, 0);
        }
    }

    /// Consumes and returns the next chunk. Returns `None` if the buffer holds no complete chunk.
    pub(crate) fn next_chunk(&mut self) -> Option<LineChunk<'_>> {
        let Self { line, indent, start, .. } = *self;
        let unread = &self.buffer[start..self.end.min(start + MAX_TEXT_LENGTH + 1)];
        let line_end = memchr::memchr2(b'\n', b'\r', &unread[self.searched_length..])
            .map(|found| self.searched_length + found);
        let (length, end) = match line_end {
            Some(length) => (length, if unread[length] == b'\r' { "\r" } else { "\n" }),
            None if unread.len() > MAX_TEXT_LENGTH => {
                // A chunk must not end inside a character.
                let continuation_bytes =
                    unread.iter().rev().take(3).take_while(|&&byte| byte & 0xc0 == 0x80);
                (MAX_TEXT_LENGTH - continuation_bytes.count(), "")
            }
            None if self.is_at_end() && !unread.is_empty() => (unread.len(), "\n"),
            None => {
                self.searched_length = unread.len();
                return None;
            }
        };
        self.skip(length + usize::from(line_end.is_some()), (!end.is_empty()).into());
        self.is_after_cr = end == "\r";
        self.skip_lf_of_crlf();
        self.indent = if end.is_empty() { indent.saturating_add(length) } else { 0 };
        Some(LineChunk { text: decode(&self.buffer[start..start + length]), line, indent, end })
    }

    /// Appends the next chunk to `text`, followed by `\n` if the chunk ends its line. Returns false
    /// at the end of the input.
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

/// Decodes UTF-8, or else Windows-1252, which Windows programs use when they write no byte order
/// mark. Input that has a byte order mark has already been converted to UTF-8.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}
