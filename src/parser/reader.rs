//! The public `Reader`, which pulls bytes through the stages as puzzles are requested.

use std::io::Read;
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::cells::plain;
use super::document::Document;
use super::input;
use super::input::{Bytes, FileType, Lines, MAX_TEXT_LENGTH};
#[cfg(feature = "pictures")]
use super::picture;
#[cfg(any(feature = "html", feature = "workbooks"))]
use super::structured::ShownSection;
#[cfg(feature = "html")]
use super::structured::html;
#[cfg(feature = "workbooks")]
use super::structured::workbook;
use super::structured::{Xml, is_markup};
use super::types::{Entry, Event, Fault, ParseError, ReadError, ReadOptions};
use crate::grid::{Grid, Puzzle};

/// Reads the puzzles in a stream, in whatever format they are, in bounded memory.
///
/// The reader does its own buffering. After [`ReadError::Invalid`] it continues with the next
/// puzzle.
///
/// Rules may follow a grid, so a puzzle comes out only once the text after it has been read. An
/// input whose writer waits for each answer should return
/// [`WouldBlock`](std::io::ErrorKind::WouldBlock) once before it blocks, or be read as
/// [`interactive`](ReadOptions::interactive).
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
    state: State<R>,
    document: Box<Document>,
}

/// How many bytes at the start of some markup are searched for signs that it is a web page.
const MARKUP_SNIFF_LENGTH: usize = 512;

/// What is known about the kind of input, with the source that is being read.
enum State<R> {
    Unopened(R),
    /// It is not yet known whether the text is markup.
    Starting(Box<Lines<Bytes<R>>>),
    Text(Box<Lines<Bytes<R>>>),
    Xml(Box<Xml<Bytes<R>>>),
    /// The sections of a web page or a workbook that are still to be read.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    Sections(std::vec::IntoIter<ShownSection>),
    #[cfg(feature = "pictures")]
    Pictures(Box<picture::Events>),
    Ended,
}

impl<R: Read> Reader<R> {
    /// Creates a reader that infers everything from the input.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::new())
    }

    /// Creates a reader with options for what the input may leave ambiguous.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self { state: State::Unopened(input), document: Document::new(options).into() }
    }

    /// How many more items are available without reading the input, which on a pipe might block.
    #[inline]
    pub fn ready(&self) -> usize {
        self.document.resolver.queue.result_count()
    }

    /// Like `next`, but it also gives the notes: what was not read, and what was assumed.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        if self.document.resolver.queue.is_empty() {
            self.fill_queue();
        }
        self.document.resolver.queue.pop()
    }

    /// Appends the next events, at most `limit`, and returns how many: 0 at the end of the input.
    ///
    /// This reads no more input than [`next_event`](Self::next_event) would, and is faster for many
    /// events.
    pub fn next_events(&mut self, events: &mut Vec<Event>, limit: NonZeroUsize) -> usize {
        self.fill_queue();
        self.document.resolver.queue.move_to(events, limit.get())
    }

    #[cold]
    fn fill_queue(&mut self) {
        while self.document.resolver.queue.is_empty() && !matches!(self.state, State::Ended) {
            let state = std::mem::replace(&mut self.state, State::Ended);
            match self.advance(state) {
                Ok(State::Ended) => self.finish(None),
                Ok(next) => self.state = next,
                // The input is not text, so nothing in it counts as a near miss.
                Err(error @ (ReadError::NoPuzzle(_) | ReadError::Picture)) => {
                    self.document.resolver.queue.extend([Event::Error(error)])
                }
                Err(error) => self.finish(Some(error)),
            }
        }
    }

    fn finish(&mut self, error: Option<ReadError>) {
        self.document.finish(error.is_none());
        self.document.resolver.finish(error);
    }

    /// Makes one step of progress, and returns the next state. For text, a step reads at most once.
    fn advance(&mut self, state: State<R>) -> Result<State<R>, ReadError> {
        match state {
            State::Unopened(input) => match input::open(input)? {
                (FileType::Text, bytes) => Ok(State::Starting(Lines::new(bytes).into())),
                (FileType::Container, bytes) => open_workbook(bytes),
                (file_type, bytes) => open_picture(bytes, file_type, &self.document.options),
            },
            State::Starting(mut lines) => {
                lines.refill()?;
                self.start_text(lines)
            }
            State::Text(mut lines) => {
                lines.refill()?;
                self.read_text(lines)
            }
            State::Xml(mut xml) => {
                let (trees, has_more) = xml.read();
                self.document.push_trees(trees);
                match has_more {
                    Ok(true) => Ok(State::Xml(xml)),
                    Ok(false) => Ok(State::Ended),
                    Err(ReadError::Invalid(error)) => {
                        self.document.push_fatal_error(error);
                        Ok(State::Ended)
                    }
                    Err(error) => Err(error),
                }
            }
            #[cfg(any(feature = "html", feature = "workbooks"))]
            State::Sections(mut sections) => {
                let Some(section) = sections.next() else { return Ok(State::Ended) };
                self.document.start_section();
                for (origin, line) in section.lines {
                    self.document.push_shown(origin, &line);
                }
                Ok(State::Sections(sections))
            }
            #[cfg(feature = "pictures")]
            State::Pictures(mut events) => {
                let Some(event) = events.next()? else { return Ok(State::Ended) };
                self.document.resolver.queue.push_event(event);
                Ok(State::Pictures(events))
            }
            State::Ended => Ok(State::Ended),
        }
    }

    /// Waits until it is clear whether the text is markup, and of which kind.
    fn start_text(&mut self, lines: Box<Lines<Bytes<R>>>) -> Result<State<R>, ReadError> {
        let unread = lines.unread().bytes;
        let start = unread[..unread.len().min(MAX_TEXT_LENGTH)].trim_ascii_start();
        let needed = if start.starts_with(b"<") { MARKUP_SNIFF_LENGTH } else { 1 };
        if start.len() < needed && unread.len() < MAX_TEXT_LENGTH && !lines.is_at_end() {
            return Ok(State::Starting(lines));
        }
        let start = &start[..start.len().min(MARKUP_SNIFF_LENGTH)];
        if !is_markup(start) {
            return self.read_text(lines);
        }
        #[cfg(feature = "html")]
        if html::is_web_page(start) {
            return Ok(State::Sections(html::read(*lines)?.into_iter()));
        }
        Ok(State::Xml(Xml::new(*lines).into()))
    }

    fn read_text(&mut self, mut lines: Box<Lines<Bytes<R>>>) -> Result<State<R>, ReadError> {
        Ok(if self.document.read_lines(&mut lines)? { State::Text(lines) } else { State::Ended })
    }
}

#[cfg(feature = "workbooks")]
fn open_workbook<R>(bytes: impl Read) -> Result<State<R>, ReadError> {
    Ok(State::Sections(workbook::read(bytes)?.into_iter()))
}

#[cfg(not(feature = "workbooks"))]
fn open_workbook<R>(_bytes: impl Read) -> Result<State<R>, ReadError> {
    Err(ReadError::NoPuzzle(
        "this is a workbook, a document or a zip archive; save the sheet as CSV, or unpack the archive",
    ))
}

#[cfg_attr(not(feature = "pictures"), allow(unused_variables))]
fn open_picture<R>(
    bytes: impl Read,
    file_type: FileType,
    options: &ReadOptions,
) -> Result<State<R>, ReadError> {
    match file_type {
        _ if options.skips_pictures => Err(ReadError::Picture),
        #[cfg(feature = "pictures")]
        _ if cfg!(feature = "pdf") || file_type != FileType::Pdf => {
            Ok(State::Pictures(picture::Events::new(bytes, options)?.into()))
        }
        _ => Err(ReadError::NoPuzzle(
            "this is a picture or a PDF, which this build does not read; type its digits, with '.' for each blank",
        )),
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
        if let Some(grid) = plain::only_grid(text.trim_end_matches(['\r', '\n']).as_bytes()) {
            return Ok(Self::with_boxes(grid));
        }
        let mut reader = Reader::new(text.as_bytes());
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
