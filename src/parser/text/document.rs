//! Routing: each piece of a text goes to the hot path, to the classifier or to an open literal.

use std::collections::VecDeque;
use std::io::Read;

use super::classify::Classifier;
use crate::parser::Entry;
use crate::parser::Finding;
use crate::parser::ReadOptions;
use crate::parser::error::{Fault, ReadError};
use crate::parser::source::characters as text;
use crate::parser::source::decode;
use crate::parser::source::lines::{Lines, Stretch};
use crate::parser::tree::literal::{self, Literal};

/// What has been read and not yet asked for.
pub(crate) type Queue = VecDeque<Result<Entry, ReadError>>;

pub(crate) struct Document {
    pub(crate) classifier: Classifier,
    literal: Literal,
    /// The rest of the current line is dropped, since it is too long.
    skipping_line: bool,
    /// Whether anything like a puzzle has been met.
    pub(crate) has_records: bool,
}

impl Document {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self {
            classifier: Classifier::new(options),
            literal: Literal::default(),
            skipping_line: false,
            has_records: false,
        }
    }

    /// Reads every line that has arrived. An error ends the input.
    pub(crate) fn read(
        &mut self,
        lines: &mut Lines<impl Read>,
        queue: &mut Queue,
    ) -> Result<(), ReadError> {
        loop {
            if self.classifier.is_idle() && !self.literal.is_open() && lines.unread().indent == 0 {
                self.read_bare_lines(lines, queue);
            }
            let Some(piece) = lines.next_piece() else { return Ok(()) };
            let result = self.read_piece(piece);
            self.hand_over(queue);
            result?;
        }
    }

    #[inline]
    fn read_bare_lines(&mut self, lines: &mut Lines<impl Read>, queue: &mut Queue) {
        let unread = lines.unread();
        let (mut rest, mut line) = (unread.bytes, unread.line);
        while let Some((grid, length)) = self.classifier.bare_line(rest) {
            queue.push_back(Ok(Entry::bare(grid, line)));
            (rest, line) = (&rest[length..], line + 1);
        }
        if let Some(Ok(last)) = queue.back().filter(|_| line > unread.line) {
            self.classifier.saw(&Ok(last.clone()));
            self.has_records = true;
        }
        lines.skip(unread.bytes.len() - rest.len(), line - unread.line);
    }

    fn read_piece(&mut self, mut piece: Stretch) -> Result<(), ReadError> {
        if std::mem::replace(&mut self.skipping_line, false) {
            self.skipping_line = !piece.ends_line;
            return Ok(());
        }
        if !self.has_records && memchr::memchr(0, piece.span.bytes).is_some() {
            return Err(ReadError::NoPuzzle(decode::BINARY));
        }
        let mut follows_literal = piece.span.indent > 0;
        loop {
            if !self.literal.is_open() {
                let Some(start) = literal::start_in(piece.span.bytes) else { break };
                let name = &piece.span.bytes[..start];
                if name.iter().any(u8::is_ascii_alphabetic) {
                    self.classifier.text(&text::simplify(name));
                }
                piece.span = piece.span.after(start);
            }
            let length = self.literal.read(&piece, &mut self.classifier)?;
            if self.literal.is_open() {
                return Ok(());
            }
            let punctuation = piece.span.bytes[length..]
                .iter()
                .take_while(|byte| b" \t,;)".contains(byte))
                .count();
            (piece.span, follows_literal) = (piece.span.after(length + punctuation), true);
        }
        if follows_literal && piece.span.bytes.trim_ascii().is_empty() {
            return Ok(());
        } else if piece.ends_line {
            self.classifier.line(piece.span);
        } else {
            self.classifier.record(Err(piece.span.error(0, Fault::LineTooLong)));
            self.skipping_line = true;
        }
        Ok(())
    }

    /// Ends whatever is open, at the end of the input.
    pub(crate) fn finish(&mut self, queue: &mut Queue) {
        self.literal.abandon(&mut self.classifier);
        self.classifier.close();
        self.hand_over(queue);
    }

    /// Lets go of the puzzles that were read whole before the input broke off.
    pub(crate) fn salvage(&mut self, queue: &mut Queue) {
        self.literal.objects.close_all();
        self.classifier.close();
        self.hand_over(queue);
    }

    fn hand_over(&mut self, queue: &mut Queue) {
        let before = queue.len();
        let records = self.literal.objects.records.drain(..).chain(self.classifier.take_records());
        queue.extend(records.map(|record: Finding| Ok(record?)));
        self.has_records |= queue.len() > before;
    }
}
