//! The reader: it pulls bytes through the stages as puzzles are asked for.

use std::io::Read;
use std::str::FromStr;

use super::Entry;
use super::ReadOptions;
use super::error::{Fault, ParseError, ReadError, Span};
use super::source::decode::{self, Decoded};
use super::source::lines::{LENGTH_LIMIT, Lines};
use super::text::document::{Document, Queue};
use super::tree::xml::{self, Xml};
use crate::grid::{Grid, Puzzle};

const NOTHING: &str = "no puzzle found; write one as 81 cells on a line or as nine rows of nine, with '.' or 0 for a blank";
const VARIANT: &str = "this looks like a variant puzzle, with cages or irregular boxes; only classic sudoku can be solved";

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
    source: Stage<R>,
    document: Document,
    queue: Queue,
}

enum Stage<R> {
    Unopened(R),
    /// It is not yet known whether the text is XML.
    Starting(Lines<Decoded<R>>),
    Text(Lines<Decoded<R>>),
    Xml(Box<Xml<Decoded<R>>>),
    Ended,
}

impl<R: Read> Reader<R> {
    /// A reader that infers everything.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::new())
    }

    /// A reader that is told what the input may leave open.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self {
            source: Stage::Unopened(input),
            document: Document::new(options),
            queue: Queue::new(),
        }
    }

    /// How many more items there are without reading, which on a pipe might block.
    #[inline]
    pub fn ready(&self) -> usize {
        self.queue.len()
    }

    /// Goes one step on, with at most one read where the input is not XML or gzip.
    fn advance(&mut self, source: Stage<R>) -> Result<Stage<R>, ReadError> {
        match source {
            Stage::Unopened(input) => {
                decode::open(input).map(|(head, rest)| Stage::Starting(Lines::new(head, rest)))
            }
            Stage::Starting(mut lines) => {
                let unread = lines.unread().bytes;
                let start = &unread[..unread.len().min(LENGTH_LIMIT)];
                if start.trim_ascii_start().len() < 2
                    && start.len() < LENGTH_LIMIT
                    && !lines.at_end()
                {
                    lines.refill()?;
                    Ok(Stage::Starting(lines))
                } else if xml::is_start(start) {
                    Ok(Stage::Xml(Box::new(Xml::new(lines))))
                } else {
                    self.read_text(lines)
                }
            }
            Stage::Text(mut lines) => {
                lines.refill()?;
                self.read_text(lines)
            }
            Stage::Xml(mut xml) => {
                let result = xml.read(&mut self.document.classifier);
                if !matches!(result, Ok(true)) {
                    xml.objects().close_all();
                }
                self.queue.extend(xml.objects().records.drain(..).map(|record| Ok(record?)));
                self.document.has_records |= !self.queue.is_empty();
                match result {
                    Ok(true) => Ok(Stage::Xml(xml)),
                    // A web page is seldom well-formed, and with no puzzle in it that is no matter.
                    Err(ReadError::Invalid(error))
                        if !self.document.has_records && !error.is_past_limit() =>
                    {
                        self.end()
                    }
                    result => result.and_then(|_| self.end()),
                }
            }
            Stage::Ended => Ok(Stage::Ended),
        }
    }

    fn read_text(&mut self, mut lines: Lines<Decoded<R>>) -> Result<Stage<R>, ReadError> {
        self.document.read(&mut lines, &mut self.queue)?;
        if lines.at_end() { self.end() } else { Ok(Stage::Text(lines)) }
    }

    fn end(&mut self) -> Result<Stage<R>, ReadError> {
        self.document.finish(&mut self.queue);
        match (self.document.has_records, self.document.classifier.mentions_variant) {
            (true, _) => Ok(Stage::Ended),
            (false, true) => Err(ReadError::NoPuzzle(VARIANT)),
            (false, false) => Err(ReadError::NoPuzzle(NOTHING)),
        }
    }

    #[cold]
    fn fill_queue(&mut self) {
        while self.queue.is_empty() && !matches!(self.source, Stage::Ended) {
            let source = std::mem::replace(&mut self.source, Stage::Ended);
            match self.advance(source) {
                Ok(source) => self.source = source,
                Err(error) => {
                    if !matches!(error, ReadError::NoPuzzle(_)) {
                        self.document.salvage(&mut self.queue);
                    }
                    self.queue.push_back(Err(error));
                }
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.queue.is_empty() {
            self.fill_queue();
        }
        self.queue.pop_front()
    }
}

/// Reads a text that holds exactly one puzzle, in any format.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text.as_bytes());
        match (reader.next(), reader.next()) {
            (Some(Ok(entry)), None) => Ok(entry.puzzle),
            (Some(Err(ReadError::Invalid(error))), _)
            | (_, Some(Err(ReadError::Invalid(error)))) => Err(error),
            (_, Some(Ok(second))) => {
                Err(Span::new(b"", second.line).error(0, Fault::SeveralPuzzles))
            }
            _ => Err(Span::new(b"", 1).error(0, Fault::NoPuzzle)),
        }
    }
}

/// Reads a text that holds exactly one grid, full or not, in any format but pencil marks.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let puzzle: Puzzle = text.parse()?;
        if puzzle.has_marks() {
            return Err(Span::new(b"", 1).error(0, Fault::MarksInGrid));
        }
        Ok(puzzle.givens().clone())
    }
}
