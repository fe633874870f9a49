//! The reader: it pulls bytes through the readers and the judge as puzzles are asked for.

use std::io::{Cursor, Read};
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::input::{Decoded, LENGTH_LIMIT, Lines, decode};
use super::matching::Context;
#[cfg(feature = "pictures")]
use super::picture;
use super::resolve::Resolver;
#[cfg(feature = "html")]
use super::structured::html;
#[cfg(feature = "workbooks")]
use super::structured::workbook;
use super::structured::{Xml, xml};
use super::text::Document;
#[cfg(any(feature = "html", feature = "workbooks"))]
use super::transcript::Events;
use super::types::{Entry, Event, Fault, ParseError, ReadError, ReadOptions};
use crate::grid::{Grid, Puzzle};

/// Reads the puzzles in a stream, in whatever format they are, in bounded memory.
///
/// It does its own buffering. After [`ReadError::Invalid`] it goes on with the next puzzle.
///
/// ```
/// use sudoku::parser::Reader;
///
/// let text = "Puzzle 1\n,3,,2\n,,4,\n,1,,\n3,,2,\n";
/// let entries = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(entries[0].puzzle.givens().to_string(), ".3.2..4..1..3.2.");
/// assert_eq!(entries[0].line, 2);
/// # Ok::<(), sudoku::parser::ReadError>(())
/// ```
pub struct Reader<R> {
    stage: Stage<R>,
    document: Document,
    context: Context,
    resolver: Resolver,
}

enum Stage<R> {
    Unopened(R),
    /// It is not yet known whether the text is XML.
    Starting(Lines<Decoded<R>>),
    Text(Lines<Decoded<R>>),
    Xml(Box<Xml<Decoded<R>>>),
    #[cfg(any(feature = "html", feature = "workbooks"))]
    Transcripts(Box<Events>),
    #[cfg(feature = "pictures")]
    Pictures(Box<picture::Events>),
    Ended,
}

impl<R: Read> Reader<R> {
    /// A reader that infers everything.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::new())
    }

    /// A reader that is told what the input may leave open.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self::at(Stage::Unopened(input), options)
    }

    /// A reader of lines that are known to be text.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn of_text(input: R, options: ReadOptions) -> Self {
        let lines = Lines::new(Vec::new(), decode::Layer::Bare(decode::Layer::Bare(input)));
        Self::at(Stage::Text(lines), options)
    }

    fn at(stage: Stage<R>, options: ReadOptions) -> Self {
        Self {
            stage,
            document: Document::new(),
            resolver: Resolver::new(&options),
            context: Context::new(options),
        }
    }

    /// How many more items there are without reading, which on a pipe might block.
    #[inline]
    pub fn ready(&self) -> usize {
        self.resolver.queue.results()
    }

    /// Like `next`, but it also gives the notes: what was not read, and what was assumed.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        if self.resolver.queue.is_empty() {
            self.fill_outbox();
        }
        self.resolver.queue.pop()
    }

    /// Appends the next events, at most `most`, and returns how many: 0 at the end of the input.
    ///
    /// It reads no more than [`next_event`](Self::next_event) would, and is quicker for many.
    pub fn next_events(&mut self, events: &mut Vec<Event>, most: NonZeroUsize) -> usize {
        self.fill_outbox();
        self.resolver.queue.move_to(events, most.get())
    }

    #[cold]
    fn fill_outbox(&mut self) {
        while self.resolver.queue.is_empty() && !matches!(self.stage, Stage::Ended) {
            let stage = std::mem::replace(&mut self.stage, Stage::Ended);
            let error = self.advance(stage).map(|next| self.stage = next).err();
            if matches!(self.stage, Stage::Ended) {
                if !matches!(error, Some(ReadError::NoPuzzle(_) | ReadError::Picture)) {
                    self.document.finish(error.is_none(), &mut self.context, &mut self.resolver);
                    self.resolver.close(error);
                } else {
                    self.resolver.reject(error);
                }
            }
        }
    }

    /// Goes one step on, with at most one read where the input is not XML or gzip.
    fn advance(&mut self, stage: Stage<R>) -> Result<Stage<R>, ReadError> {
        match stage {
            Stage::Unopened(input) => match decode::open(input)? {
                (head, rest) if decode::is_container(&head) => self.open_workbook(head, rest),
                (head, rest) if decode::is_picture(&head) => self.open_picture(head, rest),
                (head, rest) => Ok(Stage::Starting(Lines::new(head, rest))),
            },
            Stage::Starting(lines) => self.choose_reader(lines),
            #[cfg(any(feature = "html", feature = "workbooks"))]
            Stage::Transcripts(mut events) => Ok(match events.next() {
                Some(event) => {
                    self.resolver.adopt(event);
                    Stage::Transcripts(events)
                }
                None => Stage::Ended,
            }),
            #[cfg(feature = "pictures")]
            Stage::Pictures(mut events) => Ok(events.next()?.map_or(Stage::Ended, |event| {
                self.resolver.queue.relay(event);
                Stage::Pictures(events)
            })),
            Stage::Text(mut lines) => {
                lines.refill()?;
                self.read_text(lines)
            }
            Stage::Xml(mut xml) => {
                let has_more = match xml.read(&mut self.context) {
                    Err(ReadError::Invalid(error)) => {
                        self.context.breakdown(error);
                        Ok(false)
                    }
                    result => result,
                };
                self.resolver.book_all(&mut self.context);
                Ok(if has_more? { Stage::Xml(xml) } else { Stage::Ended })
            }
            Stage::Ended => Ok(Stage::Ended),
        }
    }

    /// Reads on until it is clear whether the text is markup, and of which kind.
    fn choose_reader(&mut self, mut lines: Lines<Decoded<R>>) -> Result<Stage<R>, ReadError> {
        let unread = lines.unread().bytes;
        let start = unread[..unread.len().min(LENGTH_LIMIT)].trim_ascii_start();
        let needed = if xml::is_start(start) { xml::SNIFFED } else { 2 };
        if start.len() < needed && unread.len() < LENGTH_LIMIT && !lines.at_end() {
            lines.refill()?;
            return Ok(Stage::Starting(lines));
        } else if !xml::is_start(start) || start.starts_with(b"<?php") {
            return self.read_text(lines);
        }
        #[cfg(feature = "html")]
        if html::is_start(&start[..start.len().min(xml::SNIFFED)]) {
            let (head, rest) = lines.into_rest();
            let transcripts = html::transcribe(head, rest)?;
            return Ok(Stage::Transcripts(Events::new(transcripts, &self.context.options).into()));
        }
        Ok(Stage::Xml(Box::new(Xml::new(lines))))
    }

    #[cfg(feature = "workbooks")]
    fn open_workbook(&self, head: Vec<u8>, rest: impl Read) -> Result<Stage<R>, ReadError> {
        let transcripts = workbook::transcribe(head, rest)?;
        Ok(Stage::Transcripts(Events::new(transcripts, &self.context.options).into()))
    }

    #[cfg(not(feature = "workbooks"))]
    fn open_workbook(&self, _head: Vec<u8>, _rest: impl Read) -> Result<Stage<R>, ReadError> {
        Err(ReadError::NoPuzzle(
            "this is a workbook, a document or a zip archive; save the sheet as CSV, or unpack the archive",
        ))
    }

    #[cfg_attr(not(feature = "pictures"), allow(unused_variables))]
    fn open_picture(&self, head: Vec<u8>, rest: impl Read) -> Result<Stage<R>, ReadError> {
        match &self.context.options {
            options if options.skips_pictures => Err(ReadError::Picture),
            #[cfg(feature = "pictures")]
            options if cfg!(feature = "pdf") || !head.starts_with(b"%PDF") => {
                Ok(Stage::Pictures(picture::Events::new(head, rest, options)?.into()))
            }
            _ => Err(ReadError::NoPuzzle(
                "this is a picture or a PDF, which this build does not read; type its digits, with '.' for each blank",
            )),
        }
    }

    fn read_text(&mut self, mut lines: Lines<Decoded<R>>) -> Result<Stage<R>, ReadError> {
        self.document.read(&mut lines, &mut self.context, &mut self.resolver)?;
        Ok(if lines.at_end() || self.document.is_broken {
            Stage::Ended
        } else {
            Stage::Text(lines)
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_event()? {
                Event::Puzzle(entry) => return Some(Ok(entry)),
                Event::Error(error) => return Some(Err(error)),
                Event::Note(_) => {}
            }
        }
    }
}

/// Reads a text that holds exactly one puzzle, in any format.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Transcripts are read from this type too, so the reader is compiled only once for both.
        let mut reader = Reader::new(Cursor::new(Vec::from(text)));
        match (reader.next(), reader.next()) {
            (Some(Ok(entry)), None) => Ok(entry.puzzle),
            (Some(Err(ReadError::Invalid(error))), _)
            | (_, Some(Err(ReadError::Invalid(error)))) => Err(error),
            (_, Some(Ok(second))) => Err(ParseError::new(Fault::SeveralPuzzles, second.line, 1)),
            _ => Err(ParseError::new(Fault::NoPuzzle, 1, 1)),
        }
    }
}

/// Reads a text that holds exactly one grid, full or not, in any format but pencil marks.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let puzzle: Puzzle = text.parse()?;
        if puzzle.has_marks() {
            return Err(ParseError::new(Fault::MarksInGrid, 1, 1));
        }
        Ok(puzzle.givens().clone())
    }
}
