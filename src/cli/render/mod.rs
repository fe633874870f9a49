//! Answers to text and drawings: the only part of the program that knows the formats.

mod block;
mod csv;
mod json;
mod line;
mod page;
mod picture;
mod record;
mod subject;

use std::io::{self, IsTerminal};

use anstream::AutoStream;
use clap::ColorChoice;
use sudoku::parser::{ErrorKind, ParseError, ReadError};
use sudoku::printer::Look;

pub(crate) use self::page::{Page, Piece};
pub(crate) use self::picture::Album;
pub(crate) use self::subject::Subject;
use self::{block::Block, csv::Csv, json::Json, subject::Place};
use super::answer::{Answer, Remark, View};
use super::console::{self, printable};
use super::flags::{CommonFlags, OutputFlags};
use super::format::Format;
use super::input::Source;
use super::status::Status;

pub(crate) struct Renderer {
    format: Format,
    with_source: bool,
    look: Look,
    is_for_terminal: bool,
    /// The names of the command's own fields, in the order that they are written.
    header: Vec<&'static str>,
    album: Album,
}

impl Renderer {
    pub(crate) fn new(flags: &OutputFlags, header: &[&'static str]) -> Self {
        Self::with_terminal(flags, header, flags.file().is_none() && io::stdout().is_terminal())
    }

    /// For a command that reads puzzles. One that `narrates` has diagrams, however they were written.
    pub(crate) fn for_inputs(
        flags: &CommonFlags,
        header: &[&'static str],
        are_several: bool,
        narrates: bool,
    ) -> Self {
        let renderer = match flags.output_dir {
            Some(_) => Self::with_terminal(&flags.output, header, false),
            None => Self::new(&flags.output, header),
        };
        // Results from several inputs need their sources, unless each goes to its own file.
        let mixes_sources = are_several && flags.output_dir.is_none();
        let with_source = flags.with_source || renderer.format == Format::Auto && mixes_sources;
        let format = match renderer.format {
            Format::Auto if narrates => Format::Grid,
            Format::Auto if mixes_sources => Format::Line,
            format => format,
        };
        Self { format, with_source, ..renderer }
    }

    fn with_terminal(flags: &OutputFlags, header: &[&'static str], is_for_terminal: bool) -> Self {
        // On Windows, making one of these streams switches on the console's escape codes.
        let color = match flags.color {
            ColorChoice::Auto if is_for_terminal => {
                AutoStream::auto(io::stdout()).current_choice() == anstream::ColorChoice::AlwaysAnsi
            }
            ColorChoice::Always => {
                _ = AutoStream::always(io::stdout());
                true
            }
            _ => false,
        };
        Self {
            format: flags.format(),
            with_source: false,
            look: Look::new().box_drawing(is_for_terminal).color(color),
            is_for_terminal,
            header: header.to_vec(),
            album: Album::new(flags.format(), flags.booklet()),
        }
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn is_for_terminal(&self) -> bool {
        self.is_for_terminal
    }

    /// What a file of results starts with.
    pub(crate) fn preamble(&self) -> String {
        if self.format == Format::Csv { csv::header(&self.header) } else { String::new() }
    }

    /// An empty album, for the pictures of one file.
    pub(crate) fn album(&self) -> Album {
        self.album.clone()
    }

    /// Adds a puzzle's answer to the page, to be counted.
    #[inline(always)]
    pub(crate) fn render(&self, page: &mut Page, subject: &Subject, answer: Answer) {
        self.render_view(page, subject, &answer, true);
        if let (Some(remark), Some(message)) = (answer.remark, answer.message) {
            let line = subject.place.map_or(0, |place| place.line);
            let (warning, label) = match remark {
                Remark::Error(status) => (None, status.name()),
                Remark::Warning(warning) => (Some(warning), "warning"),
            };
            page.remark(warning, move |source| format!("{source}:{line}: {label}: {message}\n"));
        }
    }

    /// Starts the list of one puzzle's several answers.
    pub(crate) fn start_list(&self, page: &mut Page, subject: &Subject) {
        if self.format_for(subject) == Format::Line {
            page.push(Piece::Gap);
        }
    }

    /// Adds an answer of a list, all of which are counted with the last.
    pub(crate) fn render_earlier(&self, page: &mut Page, subject: &Subject, answer: &Answer) {
        self.render_view(page, subject, answer, false);
    }

    #[inline(always)]
    fn render_view(&self, page: &mut Page, subject: &Subject, answer: &Answer, is_last: bool) {
        let verdict = is_last.then_some((answer.status, answer.exit));
        let shown = subject.place.filter(|_| self.with_source);
        match (self.format_for(subject), &answer.view) {
            (_, View::Hidden) => page.result(verdict, |_| ()),
            (Format::Json, _) => {
                page.result(verdict, |out| {
                    record::answer::<Json>(out, &self.header, subject, answer)
                });
            }
            (Format::Csv, _) => {
                page.result(verdict, |out| {
                    record::answer::<Csv>(out, &self.header, subject, answer)
                });
            }
            (Format::Svg | Format::Pdf, _) => {
                page.result(verdict, |_| ());
                picture::draw(subject, answer, shown, |picture| page.picture(picture));
            }
            (format, view) if line::suits(format, view) => page.result(verdict, |out| {
                line::append(out, subject, answer);
                line::end(out, shown);
            }),
            (format, _) => page.result_apart(verdict, |out| {
                Block { out, format, look: self.look }.append(subject, answer, shown);
            }),
        }
    }

    /// The format for one puzzle: never `Auto`.
    #[inline]
    fn format_for(&self, subject: &Subject) -> Format {
        match self.format {
            Format::Auto if subject.is_in_rows => Format::Grid,
            Format::Auto if self.is_for_terminal && subject.has_attention() => Format::Grid,
            Format::Auto => Format::Line,
            named => named,
        }
    }

    /// Adds what stood in the input in place of a puzzle.
    pub(crate) fn render_error(&self, page: &mut Page, source: &Source, error: &ReadError) {
        let is_cut_short = match error {
            ReadError::Invalid(error) => {
                self.render_invalid(page, source, error);
                error.kind() == ErrorKind::Unfinished
            }
            ReadError::NoPuzzle(_) if source.is_from_folder => {
                return page.push(Piece::SkippedFile);
            }
            _ => {
                let cause = printable(&error.to_string()).into_owned();
                page.push(Piece::FailedFile);
                page.remark(None, move |source| format!("{source}: {cause}\n"));
                matches!(error, ReadError::Io(_))
            }
        };
        if is_cut_short {
            page.push(Piece::CutShort);
        }
    }

    fn render_invalid(&self, page: &mut Page, source: &Source, error: &ParseError) {
        let (status, place) = (Status::Invalid, Place { source, line: error.line() });
        let verdict = Some((status, status.exit()));
        let as_line = |out: &mut Vec<u8>| {
            out.extend(status.name().bytes());
            line::end(out, self.with_source.then_some(place));
        };
        match self.format {
            Format::Json => {
                page.result(verdict, |out| {
                    record::invalid::<Json>(out, &self.header, place, error)
                });
            }
            Format::Csv => {
                page.result(verdict, |out| record::invalid::<Csv>(out, &self.header, place, error));
            }
            Format::Svg | Format::Pdf => page.result(verdict, |_| ()),
            Format::Grid | Format::Plain => page.result_apart(verdict, as_line),
            Format::Auto | Format::Line => page.result(verdict, as_line),
        }
        let error = error.clone();
        page.remark(None, move |source| console::describe(source, &error));
    }
}
