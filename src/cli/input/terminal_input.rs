//! Standard input at a terminal. Each row is validated before the parser sees it.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use sudoku::printer::wrap;

use super::row_validator::RowValidator;
use crate::cli::{console, terminal};

/// A longer paste is processed in several parts.
const MAX_LINES_AT_ONCE: usize = 1000;

#[derive(Default)]
pub(super) struct TerminalInput {
    validator: RowValidator,
    /// Validated bytes that the parser has not read yet. A paste is passed on in one piece, so that
    /// the parser sees any rules below a grid.
    unread: VecDeque<u8>,
    has_ended: bool,
}

impl TerminalInput {
    /// Waits for a line, and also reads any lines that follow immediately, as they do in a paste.
    fn read_lines(&mut self) -> io::Result<()> {
        let mut lines = Vec::new();
        self.finish_line(Vec::new(), &mut lines)?;
        while !self.has_ended && lines.len() < MAX_LINES_AT_ONCE && terminal::stdin_is_ready_soon()
        {
            self.finish_line(Vec::new(), &mut lines)?;
        }
        // The last line of a paste often has no line ending. It is read now, so that it is not
        // mistaken for the reply to a prompt.
        if !self.has_ended && (2..MAX_LINES_AT_ONCE).contains(&lines.len()) {
            let start = terminal::take_unfinished_line().unwrap_or_default();
            if !start.trim_ascii().is_empty() {
                self.finish_line(start, &mut lines)?;
            }
        }
        for line in self.validator.validate(lines).iter().flat_map(|prompt| prompt.lines()) {
            console::print_to_stderr(
                &(wrap(&console::printable(line), terminal::size().columns) + "\n"),
            );
        }
        if self.has_ended {
            self.validator.stop_validating();
        }
        Ok(())
    }

    /// Reads the rest of `line` from standard input and appends it to `lines`.
    fn finish_line(&mut self, mut line: Vec<u8>, lines: &mut Vec<Vec<u8>>) -> io::Result<()> {
        while !line.ends_with(b"\n")
            && let Err(error) = io::stdin().lock().read_until(b'\n', &mut line)
        {
            // Reading fails while the job is in the background, so wait and try again.
            if !terminal::wait_for_foreground() {
                return Err(error);
            }
        }
        self.has_ended = !line.ends_with(b"\n");
        if self.has_ended && !line.is_empty() {
            // Without a line ending, the parser would hold this line back and parse the paste
            // without it.
            line.push(b'\n');
        }
        if !line.is_empty() {
            lines.push(line);
        }
        Ok(())
    }
}

impl Read for TerminalInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() && !self.has_ended {
            self.read_lines()?;
            self.unread = self.validator.passed.drain(..).flatten().collect();
        }
        self.unread.read(buffer)
    }
}
