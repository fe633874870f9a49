//! Turns answers into text and drawings. This is the only part of the program that writes the
//! output formats.
//!
//! The `Renderer` takes an `Answer` and its `Subject` (`subject.rs`), which is the puzzle that was
//! answered, and appends the result to a `Chunk` (`chunk.rs`). It uses these files:
//!
//! - `line.rs` writes a result on one line, and `block.rs` a result of several lines.
//! - `fitted.rs` fits a line to the terminal, in a list of results from several files.
//! - `link.rs` turns a result into a link, which is then written as a line.
//! - `record.rs` writes a result as named fields, in the syntax of `json.rs` or `csv.rs`.
//! - `csv_header.rs` writes the first row of a CSV file.
//! - `picture.rs` draws a result, and collects the drawings of an SVG or PDF file.
//! - `kept.rs` writes the input's own fields beside a result, for `--keep`.
//! - `paged_steps.rs` splits a hint into pages for the pager.
//! - `note.rs` turns the reader's notes into messages for standard error.
//!
//! # Adding an output format
//!
//! 1. In `cli/format.rs`, add a variant to `Format`; its doc comment is its help text. Update the
//!    methods there, which give its file extension and say whether it is plain text or a picture.
//!    The message in `check_extension` lists the extensions too.
//! 2. Write the format in a new file here. A format of named fields implements `RecordSyntax`, as
//!    `json.rs` does. Another way to lay out a grid as text belongs in `block.rs` and
//!    `line::fits_on_one_line`, and another picture format in `PictureDocument::write`.
//! 3. In this file, add the format to the matches in `Renderer::render` and `render_invalid`. For a
//!    format of named fields, also add it to `append_record` and `append_with_kept`. Several of
//!    these matches have a default arm, so the compiler will not point them out.
//! 4. A format with a header row needs more: `Renderer::csv_header` and `Renderer::for_inputs` test
//!    for CSV, and `csv_header.rs` and `kept.rs` write its commas.
//! 5. Teach `cli/output/guard/` to recognise the format. Otherwise a run refuses to replace its own
//!    earlier output in an input folder. `guard/parts.rs` splits the file, `guard/record.rs` splits
//!    a record into fields, and `guard/recogniser.rs` follows the header.
//! 6. Add the format to each list of formats in `tests/cli/data_loss.rs`. The parser must be able to
//!    read a text format back, so add one to the test of that in `tests/cli/variants.rs` too.
//! 7. Describe the format in `docs/commands.md`, and mention it in `CHANGELOG.md`.
//!
//! No command needs to change.

mod block;
mod chunk;
mod csv;
mod csv_header;
mod fitted;
mod json;
mod kept;
mod line;
mod link;
mod note;
mod paged_steps;
mod picture;
mod record;
mod subject;

use std::io::{self, IsTerminal};

use sudoku::Shape;
use sudoku::parser::{ErrorKind, Event, Layout, ParseError, ReadError, Record};
use sudoku::printer::{Booklet, Look, Title};

pub(crate) use self::chunk::{Chunk, ChunkItem};
pub(crate) use self::csv_header::CsvHeader;
pub(crate) use self::kept::{Columns, title};
pub(crate) use self::paged_steps::PagedStep;
pub(crate) use self::picture::PictureDocument;
use self::record::RecordSyntax;
pub(crate) use self::subject::Subject;
use self::{block::MultilineResult, csv::Csv, json::Json, record::ResultRecord, subject::Location};
use super::answer::{Answer, View};
use super::console;
use super::fields::{COMMON, FieldNames};
use super::flags::{CommonFlags, OutputFlags};
use super::format::Format;
use super::input::{CHANGED_DURING_RUN, Source};
use super::status::{MessageKind, Status, Warning};
use super::terminal;

/// At a terminal, up to this many puzzles from several files are shown as grids.
const MAX_NAMED_GRIDS: usize = 7;

/// The output settings of a run. All worker threads share one renderer.
pub(crate) struct Renderer {
    pub(crate) format: Format,
    pub(crate) is_for_terminal: bool,
    /// Whether each result names the file and line of its puzzle.
    with_source: bool,
    /// The width of the terminal, if `Format::Auto` is to list the results of several files there.
    list_columns: Option<usize>,
    /// Whether the input's own fields are written beside each result.
    pub(crate) keeps_input_fields: bool,
    /// Whether invalid input gets an entry among the results.
    pub(crate) lists_invalid: bool,
    /// The kept columns. Only CSV needs to know them in advance.
    pub(crate) columns: Option<Columns>,
    look: Look,
    booklet: Booklet,
    title: Title,
    /// The names of the command's own fields, in the order that they are written.
    field_names: FieldNames,
}

impl Renderer {
    pub(crate) fn new(
        flags: &OutputFlags,
        field_names: FieldNames,
        to_folder: bool,
    ) -> anyhow::Result<Self> {
        let is_for_stdout = flags.file().is_none() && !to_folder;
        let is_for_terminal = is_for_stdout && io::stdout().is_terminal();
        let look = flags.look(is_for_stdout);
        Ok(Self {
            format: flags.format(),
            is_for_terminal,
            with_source: false,
            list_columns: None,
            keeps_input_fields: false,
            lists_invalid: true,
            columns: None,
            look,
            booklet: flags.booklet(),
            title: flags.title()?,
            field_names,
        })
    }

    /// Adapts the settings to the inputs. If the command `prefers_grids`, `Format::Auto` becomes
    /// `Format::Grid` whatever the inputs are.
    pub(crate) fn for_inputs(
        self,
        flags: &CommonFlags,
        has_several_sources: bool,
        prefers_grids: bool,
    ) -> Self {
        // Results from several inputs need their sources, unless each goes to its own file.
        let mixes_sources = has_several_sources && flags.output_dir.is_none();
        let is_grid_on_screen =
            self.is_for_terminal && matches!(self.format, Format::Grid | Format::Plain);
        let with_source = flags.with_source
            || mixes_sources && (self.format == Format::Auto || is_grid_on_screen);
        let format = match self.format {
            Format::Auto if prefers_grids => Format::Grid,
            Format::Auto if mixes_sources && !self.is_for_terminal => Format::Line,
            format => format,
        };
        let columns = (flags.keep && format == Format::Csv).then(Columns::default);
        let list_columns =
            (format == Format::Auto && mixes_sources).then(|| terminal::size().columns);
        Self { format, with_source, list_columns, keeps_input_fields: flags.keep, columns, ..self }
    }

    /// The most puzzles that a short run may have. At a terminal, a short run is shown as grids.
    pub(crate) fn max_short_run(&self) -> usize {
        if self.list_columns.is_some() { MAX_NAMED_GRIDS } else { self.is_for_terminal.into() }
    }

    /// Whether the puzzle's result is a grid at the terminal, and the only one in view.
    pub(crate) fn is_lone_grid(&self, subject: &Subject) -> bool {
        self.is_for_terminal
            && subject.is_viewed_alone()
            && self.format_for(subject) == Format::Grid
    }

    /// The header that each output file starts with, if the format is CSV.
    pub(crate) fn csv_header(&self) -> Option<CsvHeader> {
        (self.format == Format::Csv)
            .then(|| CsvHeader { command_fields: self.field_names, kept: self.columns.clone() })
    }

    /// An empty chunk with capacity for this many 9x9 results, since growing it would copy them
    /// all.
    pub(crate) fn chunk_for(&self, results: usize) -> Chunk {
        const LINE_BYTES: usize = 82;
        let lines = if self.format == Format::Line || self.format == Format::Auto { 1 } else { 5 };
        Chunk::new(results, (lines + 3 * usize::from(self.keeps_input_fields)) * LINE_BYTES)
    }

    /// An empty document, which collects the pictures of one output file.
    pub(crate) fn document(&self) -> PictureDocument {
        PictureDocument::new(self.format, self.booklet, self.title.clone())
    }

    /// Fails if one file of the format cannot hold this many grids of this shape.
    pub(crate) fn check_capacity(&self, grids: u64, shape: Shape) -> io::Result<()> {
        match self.format {
            Format::Svg | Format::Pdf => picture::check_capacity(grids, shape),
            Format::Link => link::check_shape(shape),
            _ => Ok(()),
        }
    }

    /// Starts the list of one puzzle's several answers.
    pub(crate) fn start_list(&self, chunk: &mut Chunk, subject: &Subject) {
        if self.format_for(subject) == Format::Line {
            chunk.items.push(ChunkItem::BlankLine);
        }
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
        let location = subject.location.filter(|_| self.with_source);
        let format = self.format_for(subject);
        let is_block = !line::fits_on_one_line(format, &answer.view);
        if is_block {
            chunk.items.push(ChunkItem::BlankLine);
        }
        let mut paged_steps = None;
        match format {
            Format::Link if self.render_as_link(chunk, subject, answer, is_last) => return,
            _ if matches!(answer.view, View::Hidden) => {}
            Format::Json | Format::Csv if self.keeps_input_fields => {
                let line = subject.line();
                self.append_with_kept(
                    chunk,
                    &ResultRecord::from_answer(subject, answer),
                    subject.kept,
                    line,
                )
            }
            Format::Json | Format::Csv => {
                self.append_record(chunk, &ResultRecord::from_answer(subject, answer))
            }
            Format::Svg | Format::Pdf => {}
            _ if is_block => {
                let terminal_size = self.is_for_terminal.then(terminal::size);
                paged_steps =
                    MultilineResult::new(&mut chunk.text, format, self.look, terminal_size)
                        .append(subject, answer, location);
            }
            _ => {
                let row_length = subject.puzzle.shape().size();
                self.append_line(&mut chunk.text, location, row_length, |out, location| {
                    line::append(out, subject, answer, location)
                })
            }
        }
        chunk.end_result(is_last.then_some((answer.status, answer.exit)), is_block);
        if let Some(paged_steps) = paged_steps {
            chunk.items.push(ChunkItem::PagedSteps(paged_steps.into()));
        }
        if format.is_picture() {
            self.add_pictures(chunk, subject, answer, location, is_last);
        }
        if let (Some(kind), Some(message)) = (answer.message_kind, &answer.message) {
            chunk.push_with(|| ChunkItem::AnswerMessage(kind, subject.line(), message.clone()));
        }
    }

    /// Adds an answer with a link in place of its puzzle. Returns false if it shows no puzzle.
    #[inline(never)]
    fn render_as_link(
        &self,
        chunk: &mut Chunk,
        subject: &Subject,
        answer: &Answer,
        is_last: bool,
    ) -> bool {
        let link = link::answer(subject, answer);
        link.inspect(|link| self.render(chunk, subject, link, is_last)).is_some()
    }

    /// Calls `append` to write a result's line. In a list at the terminal, the line is fitted to the
    /// window, with the location before it.
    #[inline(always)]
    fn append_line(
        &self,
        out: &mut Vec<u8>,
        location: Option<Location>,
        row_length: usize,
        append: impl FnOnce(&mut Vec<u8>, Option<Location>),
    ) {
        let start = out.len();
        append(out, location.filter(|_| self.list_columns.is_none()));
        if let (Some(columns), Some(location)) = (self.list_columns, location) {
            fitted::fit(out, start, location, row_length, columns);
        }
    }

    /// Adds an answer's pictures, and warns once for each puzzle whose label cannot be shown.
    fn add_pictures(
        &self,
        chunk: &mut Chunk,
        subject: &Subject,
        answer: &Answer,
        location: Option<Location>,
        is_last: bool,
    ) {
        let label = picture::label(subject, location);
        let pictures = picture::draw(subject, answer, &label, is_last);
        let shows_label = !pictures.is_empty();
        pictures.into_iter().for_each(|picture| chunk.add_picture(picture));
        if is_last
            && shows_label
            && let Some(warning) = picture::label_warning(self.format, &label)
        {
            let line = subject.line();
            chunk.add_message(MessageKind::Warning(Warning::Caption), move |file| {
                format!("{file}:{line}: warning: {warning}\n")
            });
        }
    }

    /// Whether a solution is written as its cells on a line, and nothing more.
    #[inline]
    pub(crate) fn writes_only_cells(&self, subject: &Subject) -> bool {
        !self.with_source && self.format_for(subject) == Format::Line
    }

    /// The format for one puzzle: never `Auto`.
    #[inline]
    fn format_for(&self, subject: &Subject) -> Format {
        match self.format {
            Format::Auto if self.list_columns.is_some() => {
                if subject.short_run_puzzles.is_some() {
                    Format::Grid
                } else {
                    Format::Line
                }
            }
            Format::Auto if subject.layout != Layout::Line => Format::Grid,
            Format::Auto if self.is_for_terminal && subject.is_viewed_alone() => Format::Grid,
            Format::Auto => Format::Line,
            named => named,
        }
    }

    fn append_record(&self, chunk: &mut Chunk, record: &ResultRecord) {
        match self.format {
            Format::Csv => {
                record.append::<Csv>(&mut chunk.text, self.field_names, Csv::start_field)
            }
            _ => record.append::<Json>(&mut chunk.text, self.field_names, Json::start_field),
        }
    }

    /// Appends a JSON or CSV result, preceded by the kept fields of its input record. `columns` is
    /// set only for CSV, so without it this writes JSON.
    fn append_with_kept(
        &self,
        chunk: &mut Chunk,
        record: &ResultRecord,
        kept: Option<&Record>,
        line: u64,
    ) {
        match (self.columns.as_ref().and_then(|columns| columns.get()), kept) {
            (Some(columns), _) => {
                let lost = kept::append_csv(&mut chunk.text, kept, columns, self.is_for_terminal);
                self.append_record(chunk, record);
                if !lost.is_empty() {
                    chunk.items.push(ChunkItem::FieldNotKept);
                    chunk.add_message(MessageKind::Error(Status::Invalid), move |file| {
                        let names = console::printable(&lost.join("`, `")).into_owned();
                        format!("{file}:{line}: some data was not kept, because the header has no column for `{names}`; use -f json to keep everything\n")
                    });
                }
            }
            (None, Some(kept)) => {
                let is_result_field = |name: &str| {
                    COMMON
                        .iter()
                        .chain(self.field_names)
                        .any(|field| field.eq_ignore_ascii_case(name))
                };
                if !kept::append_json(&mut chunk.text, kept, is_result_field) {
                    let start =
                        |out: &mut Vec<u8>, name: &str, _| Json::start_field(out, name, false);
                    return record.append::<Json>(&mut chunk.text, self.field_names, start);
                }
                let names: Vec<_> = kept.fields().map(|(name, _)| name).collect();
                let is_taken =
                    |name: &str| names.iter().any(|taken| taken.eq_ignore_ascii_case(name));
                record.append::<Json>(&mut chunk.text, self.field_names, |out, name, _| {
                    Json::start_field(out, &kept::unique_name(name, is_taken), false)
                });
            }
            (None, None) => self.append_record(chunk, record),
        }
    }

    /// Renders an event that is not a puzzle: an error or a note from the reader.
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
            ReadError::NoPuzzle(CHANGED_DURING_RUN) if source.is_from_folder => {
                let make_text = |source: &str| format!("{source}: warning: {CHANGED_DURING_RUN}\n");
                chunk.add_message(MessageKind::Warning(Warning::Changed), make_text);
            }
            ReadError::Picture => chunk.items.push(ChunkItem::SkippedPicture),
            ReadError::NoPuzzle(_) if source.is_from_folder => {
                chunk.items.push(ChunkItem::SkippedFile)
            }
            ReadError::NoPuzzle(reason) if *reason != CHANGED_DURING_RUN => {
                chunk.items.push(ChunkItem::FailedFile((*reason).into()))
            }
            _ => chunk.items.extend([
                ChunkItem::FailedFile(console::cause(error).into()),
                ChunkItem::Truncated,
            ]),
        }
    }

    fn render_invalid(&self, chunk: &mut Chunk, source: &Source, error: ParseError) {
        let status = Status::Invalid;
        let location = Location { source, line: error.line() };
        let kept = error.record().filter(|_| self.keeps_input_fields);
        let is_block = !line::fits_on_one_line(self.format, &View::Status);
        if is_block {
            chunk.items.push(ChunkItem::BlankLine);
        }
        match self.format {
            _ if !self.lists_invalid => {}
            Format::Json | Format::Csv => self.append_with_kept(
                chunk,
                &ResultRecord::invalid(location, &error),
                kept,
                location.line,
            ),
            Format::Svg | Format::Pdf => {}
            _ => {
                let location = self.with_source.then_some(location);
                self.append_line(
                    &mut chunk.text,
                    location,
                    Shape::CLASSIC.size(),
                    |out, location| line::append_invalid(out, kept, location),
                )
            }
        }
        chunk.end_result(Some((status, status.exit())), is_block);
        if error.kind() == ErrorKind::Unfinished {
            chunk.items.push(ChunkItem::Truncated);
        }
        chunk.add_message(MessageKind::Error(status), move |source| {
            console::describe_parse_error(source, &error)
        });
    }
}
