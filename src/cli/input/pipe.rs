//! A pipe that reports when its writer pauses, so that a puzzle is answered without waiting for the
//! input that follows it.

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use crate::cli::terminal;

/// A shorter gap does not count as a pause, since the writer may only be waiting for a CPU.
const MIN_PAUSE: Duration = Duration::from_millis(100);

/// A read fails with `WouldBlock` at the start of each pause, and blocks when it is repeated.
pub(super) struct Pipe {
    file: File,
    is_paused: bool,
    has_paused: bool,
    ended_line: bool,
    /// Whether the last read filled its buffer. Where a pipe cannot be polled, that is taken to
    /// mean that more input is ready.
    filled_buffer: bool,
}

impl Pipe {
    pub(super) fn new(file: File) -> Self {
        Self { file, is_paused: true, has_paused: false, ended_line: false, filled_buffer: false }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A writer that has paused before, and now stops at the end of a line, is assumed to be
        // waiting for each answer.
        let awaits_answer = self.has_paused && self.ended_line;
        let timeout = if awaits_answer { Duration::ZERO } else { MIN_PAUSE };
        if !self.is_paused
            && !terminal::has_input(&self.file, timeout).unwrap_or(self.filled_buffer)
        {
            self.is_paused = true;
            self.has_paused = true;
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let count = self.file.read(buffer)?;
        self.is_paused = false;
        self.filled_buffer = count == buffer.len();
        self.ended_line = buffer[..count].ends_with(b"\n");
        Ok(count)
    }
}
