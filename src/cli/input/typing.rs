//! Standard input at a terminal, proofread on its way to the reader.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use sudoku::printer::wrap;

use super::proofreader::Proofreader;
use crate::cli::{console, terminal};

/// A paste is taken in pieces of so many lines.
const MOST_LINES: usize = 1000;

#[derive(Default)]
pub(super) struct Typing {
    proofreader: Proofreader,
    /// A paste is handed over in one piece, so that the reader sees any rules below a grid.
    unread: VecDeque<u8>,
    has_ended: bool,
}

impl Typing {
    /// Waits for a line, and takes with it those that follow at once, as they do in a paste.
    fn read_lines(&mut self) -> io::Result<()> {
        let mut lines = Vec::new();
        self.finish_line(Vec::new(), &mut lines)?;
        while !self.has_ended && lines.len() < MOST_LINES && terminal::stdin_is_ready_soon() {
            self.finish_line(Vec::new(), &mut lines)?;
        }
        // The last line of a paste often lacks its end, and must not pass for an answer to a question.
        if !self.has_ended && (2..MOST_LINES).contains(&lines.len()) {
            let start = terminal::take_unfinished_line().unwrap_or_default();
            if !start.trim_ascii().is_empty() {
                self.finish_line(start, &mut lines)?;
            }
        }
        for complaint in self.proofreader.take(lines) {
            console::say(&(wrap(&console::printable(&complaint), terminal::size().columns) + "\n"));
        }
        if self.has_ended {
            self.proofreader.give_up();
        }
        Ok(())
    }

    fn finish_line(&mut self, mut line: Vec<u8>, lines: &mut Vec<Vec<u8>>) -> io::Result<()> {
        while !line.ends_with(b"\n")
            && let Err(error) = io::stdin().lock().read_until(b'\n', &mut line)
        {
            // A job cannot read in the background.
            if !terminal::wait_for_foreground() {
                return Err(error);
            }
        }
        self.has_ended = !line.ends_with(b"\n");
        if self.has_ended && !line.is_empty() {
            // Else the reader would hold this line back, and judge the paste without it.
            line.push(b'\n');
        }
        lines.extend((!line.is_empty()).then_some(line));
        Ok(())
    }
}

impl Read for Typing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() && !self.has_ended {
            self.read_lines()?;
            self.unread = self.proofreader.passed.drain(..).flatten().collect();
        }
        self.unread.read(buffer)
    }
}
