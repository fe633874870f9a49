//! Answers to text and drawings: the only part of the program that writes the formats.

mod block;
mod chunk;
mod csv;
mod json;
mod kept;
mod lesson;
mod line;
mod note;
mod picture;
mod preamble;
mod record;
mod subject;

use std::io::{self, IsTerminal};

use sudoku::Shape;
use sudoku::parser::{ErrorKind, Event, Layout, ParseError, ReadError, Record as Kept};
use sudoku::printer::{Booklet, Look};

pub(crate) use self::chunk::{Chunk, Piece};
pub(crate) use self::kept::{Columns, title};
pub(crate) use self::lesson::Told;
pub(crate) use self::picture::Album;
pub(crate) use self::preamble::Preamble;
use self::record::Notation;
pub(crate) use self::subject::Subject;
use self::{block::Block, csv::Csv, json::Json, record::Record, subject::Place};
use super::answer::{Answer, View};
use super::console;
use super::fields::{COMMON, Names};
use super::flags::{CommonFlags, OutputFlags};
use super::format::Format;
use super::input::{CHANGED, Source};
use super::status::{Remark, Status, Warning};
use super::terminal;

pub(crate) struct Renderer {
    pub(crate) format: Format,
    pub(crate) is_for_terminal: bool,
    with_source: bool,
    pub(crate) keeps: bool,
    pub(crate) lists_invalid: bool,
    /// Only CSV has to know the kept fields beforehand.
    pub(crate) columns: Option<Columns>,
    look: Look,
    booklet: Booklet,
    /// The names of the command's own fields, in the order that they are written.
    header: Names,
}

impl Renderer {
    pub(crate) fn new(flags: &OutputFlags, header: Names, to_folder: bool) -> Self {
        let is_for_stdout = flags.file().is_none() && !to_folder;
        let is_for_terminal = is_for_stdout && io::stdout().is_terminal();
        let look = flags.look(is_for_stdout);
        let (format, booklet) = (flags.format(), flags.booklet());
        Self {
            format,
            is_for_terminal,
            with_source: false,
            keeps: false,
            lists_invalid: true,
            columns: None,
            look,
            booklet,
            header,
        }
    }

    /// Fits the format to the inputs. A command that `narrates` has diagrams whatever they are.
    pub(crate) fn for_inputs(self, flags: &CommonFlags, are_several: bool, narrates: bool) -> Self {
        // Results from several inputs need their sources, unless each goes to its own file.
        let mixes_sources = are_several && flags.output_dir.is_none();
        let with_source = flags.with_source || self.format == Format::Auto && mixes_sources;
        let format = match self.format {
            Format::Auto if narrates => Format::Grid,
            Format::Auto if mixes_sources => Format::Line,
            format => format,
        };
        let columns = (flags.keep && format == Format::Csv).then(Columns::default);
        Self { format, with_source, keeps: flags.keep, columns, ..self }
    }

    /// What a file of results starts with.
    pub(crate) fn preamble(&self) -> Option<Preamble> {
        (self.format == Format::Csv)
            .then(|| Preamble { own: self.header, kept: self.columns.clone() })
    }

    /// An empty chunk, with room for so many 9x9 results, since growing would copy them all.
    pub(crate) fn chunk_for(&self, results: usize) -> Chunk {
        const LINE: usize = 82;
        let lines = if self.format == Format::Line || self.format == Format::Auto { 1 } else { 5 };
        Chunk::new(results, (lines + 3 * usize::from(self.keeps)) * LINE)
    }

    /// An empty album, for the pictures of one file.
    pub(crate) fn album(&self) -> Album {
        Album::new(self.format, self.booklet)
    }

    /// Fails if the format is a picture, and one file cannot hold so many grids.
    pub(crate) fn check_room(&self, grids: u64, shape: Shape) -> io::Result<()> {
        if self.format.is_picture() { picture::check_room(grids, shape) } else { Ok(()) }
    }

    /// Starts the list of one puzzle's several answers.
    pub(crate) fn start_list(&self, chunk: &mut Chunk, subject: &Subject) {
        chunk.pieces.extend((self.format_for(subject) == Format::Line).then_some(Piece::Gap));
    }

    /// Adds an answer to the chunk. A puzzle is counted with its last answer.
    #[inline(always)]
    pub(crate) fn render(
        &self,
        chunk: &mut Chunk,
        subject: &Subject,
        answer: &Answer,
        is_last: bool,
    ) {
        let place = subject.place.filter(|_| self.with_source);
        let format = self.format_for(subject);
        let is_block = !line::suits(format, &answer.view);
        chunk.pieces.extend(is_block.then_some(Piece::Gap));
        let mut lesson = None;
        match format {
            _ if matches!(answer.view, View::Hidden) => {}
            Format::Json | Format::Csv if self.keeps => {
                let line = subject.place.map_or(0, |place| place.line);
                self.append_with_kept(chunk, &Record::of(subject, answer), subject.kept, line)
            }
            Format::Json | Format::Csv => self.append(chunk, &Record::of(subject, answer)),
            Format::Svg | Format::Pdf => {}
            _ if is_block => {
                let window = self.is_for_terminal.then(terminal::size);
                lesson = Block::new(&mut chunk.text, format, self.look, window)
                    .append(subject, answer, place);
            }
            _ => line::append(&mut chunk.text, subject, answer, place),
        }
        chunk.end_result(is_last.then_some((answer.status, answer.exit)), is_block);
        if let Some(lesson) = lesson {
            chunk.pieces.push(Piece::Lesson(lesson.into()));
        }
        if format.is_picture() {
            picture::draw(subject, answer, place, is_last, |picture| chunk.add_picture(picture));
        }
        if let (Some(remark), Some(message)) = (answer.remark, answer.message.clone()) {
            let line = subject.place.map_or(0, |place| place.line);
            let label = if let Remark::Error(status) = remark { status.name() } else { "warning" };
            chunk.add_remark(remark, move |file| format!("{file}:{line}: {label}: {message}\n"));
        }
    }

    /// Whether a solution is written as its cells on a line, and nothing more.
    #[inline]
    pub(crate) fn writes_bare_line(&self, subject: &Subject) -> bool {
        !self.with_source && self.format_for(subject) == Format::Line
    }

    /// The format for one puzzle: never `Auto`.
    #[inline]
    fn format_for(&self, subject: &Subject) -> Format {
        match self.format {
            Format::Auto if subject.layout != Layout::Line => Format::Grid,
            Format::Auto if self.is_for_terminal && subject.has_attention() => Format::Grid,
            Format::Auto => Format::Line,
            named => named,
        }
    }

    fn append(&self, chunk: &mut Chunk, record: &Record) {
        match self.format {
            Format::Csv => record.append::<Csv>(&mut chunk.text, self.header, Csv::start_field),
            _ => record.append::<Json>(&mut chunk.text, self.header, Json::start_field),
        }
    }

    fn append_with_kept(&self, chunk: &mut Chunk, record: &Record, kept: Option<&Kept>, line: u64) {
        match (self.columns.as_ref().and_then(|columns| columns.get()), kept) {
            (Some(columns), _) => {
                let lost = kept::append_csv(&mut chunk.text, kept, columns, self.is_for_terminal);
                self.append(chunk, record);
                if !lost.is_empty() {
                    chunk.pieces.push(Piece::LostField);
                    chunk.add_remark(Remark::Error(Status::Invalid), move |file| {
                        let names = console::printable(&lost.join(", ")).into_owned();
                        format!("{file}:{line}: not kept, since the header has no such column: {names}; -f json keeps all\n")
                    });
                }
            }
            (None, Some(kept)) => {
                let is_wanted = |name: &str| {
                    COMMON.iter().chain(self.header).any(|it| it.eq_ignore_ascii_case(name))
                };
                if !kept::append_json(&mut chunk.text, kept, is_wanted) {
                    let start =
                        |out: &mut Vec<u8>, name: &str, _| Json::start_field(out, name, false);
                    return record.append::<Json>(&mut chunk.text, self.header, start);
                }
                let names: Vec<_> = kept.fields().map(|field| field.0).collect();
                let is_taken = |name: &str| names.iter().any(|it| it.eq_ignore_ascii_case(name));
                record.append::<Json>(&mut chunk.text, self.header, |out, name, _| {
                    Json::start_field(out, &kept::free_name(name, is_taken), false)
                });
            }
            (None, None) => self.append(chunk, record),
        }
    }

    /// Adds what stood in the input in place of a puzzle, or a note on it.
    #[cold]
    pub(crate) fn render_other(&self, chunk: &mut Chunk, source: &Source, event: &Event) {
        match event {
            Event::Error(error) => self.render_error(chunk, source, error),
            Event::Note(note) => note::add(chunk, source, note),
            _ => {}
        }
    }

    fn render_error(&self, chunk: &mut Chunk, source: &Source, error: &ReadError) {
        match error {
            ReadError::Invalid(error) => self.render_invalid(chunk, source, error.clone()),
            ReadError::NoPuzzle(CHANGED) if source.is_from_folder => {
                let words = |source: &str| format!("{source}: warning: not read: {CHANGED}\n");
                chunk.add_remark(Remark::Warning(Warning::Changed), words);
            }
            ReadError::Picture => chunk.pieces.push(Piece::SkippedPicture),
            ReadError::NoPuzzle(_) if source.is_from_folder => {
                chunk.pieces.push(Piece::SkippedFile)
            }
            ReadError::NoPuzzle(reason) if *reason != CHANGED => {
                chunk.pieces.push(Piece::FailedFile((*reason).into()))
            }
            _ => {
                chunk.pieces.extend([Piece::FailedFile(error.to_string().into()), Piece::CutShort])
            }
        }
    }

    fn render_invalid(&self, chunk: &mut Chunk, source: &Source, error: ParseError) {
        let (status, place) = (Status::Invalid, Place { source, line: error.line() });
        let kept = error.record().filter(|_| self.keeps);
        let is_block = !line::suits(self.format, &View::Status);
        chunk.pieces.extend(is_block.then_some(Piece::Gap));
        match self.format {
            _ if !self.lists_invalid => {}
            Format::Json | Format::Csv => {
                self.append_with_kept(chunk, &Record::invalid(place, &error), kept, place.line)
            }
            Format::Svg | Format::Pdf => {}
            _ => line::append_invalid(&mut chunk.text, kept, self.with_source.then_some(place)),
        }
        chunk.end_result(Some((status, status.exit())), is_block);
        chunk.pieces.extend((error.kind() == ErrorKind::Unfinished).then_some(Piece::CutShort));
        chunk.add_remark(Remark::Error(status), move |source| console::describe(source, &error));
    }
}
