//! The results of a batch, ready to be written.

use std::fmt::Display;
use std::sync::Arc;

use sudoku::parser::ParseError;
use sudoku::printer::Drawing;

use super::format::{Format, Style};
use super::record::Record;
use crate::cli::console::{self, MOST_WARNINGS, Remark, Warning, printable};
use crate::cli::input::Source;
use crate::cli::pipeline::Parcel;
use crate::cli::status::{Exit, Status, Totals};

/// Room for a line of 81 cells.
const USUAL_RESULT: usize = 82;

/// Whether a result has a blank line between it and its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Spacing {
    Close,
    Apart,
}

#[derive(Default)]
pub(in crate::cli) struct Page {
    pub(super) text: Vec<u8>,
    /// The spacing before the first result and after the last, if there are any.
    pub(super) edges: Option<(Spacing, Spacing)>,
    pub(in crate::cli) drawings: Vec<Drawing>,
    /// Drawings that belong at the back.
    pub(in crate::cli) answers: Vec<Drawing>,
    /// Each remark, with the length of the text before it.
    pub(super) remarks: Vec<(usize, Remark)>,
    pub(super) warnings: [u64; Warning::KINDS.len()],
    pub(in crate::cli) totals: Totals,
    /// The last input that it has results of.
    pub(in crate::cli) source: Option<Arc<Source>>,
}

impl Parcel for Page {
    fn weight(&self) -> usize {
        size_of::<Self>()
            + self.text.capacity()
            + self.remarks.iter().map(|(_, remark)| remark.text.capacity()).sum::<usize>()
    }
}

impl Page {
    pub(in crate::cli) fn new(results: usize) -> Self {
        Self { text: Vec::with_capacity(results * USUAL_RESULT), ..Self::default() }
    }

    /// Starts a result, and returns the text to append it to.
    #[inline]
    pub(in crate::cli) fn begin(&mut self, before: Spacing, after: Spacing) -> &mut Vec<u8> {
        let (first, last) = self.edges.unwrap_or((before, Spacing::Close));
        if self.edges.is_some() && (last == Spacing::Apart || before == Spacing::Apart) {
            self.text.push(b'\n');
        }
        self.edges = Some((first, after));
        &mut self.text
    }

    pub(in crate::cli) fn record(&mut self, style: &Style, record: Record) {
        let out = self.begin(Spacing::Close, Spacing::Close);
        if style.format == Format::Csv {
            record.append_csv(out, style.fields)
        } else {
            record.append_json(out, style.fields)
        }
    }

    pub(super) fn error(&mut self, text: String) {
        self.remarks.push((self.text.len(), Remark { warning: None, text }));
    }

    /// Counts a warning, and words it only if it might be shown.
    pub(super) fn warn(&mut self, warning: Warning, text: impl FnOnce() -> String) {
        self.warnings[warning as usize] += 1;
        if self.warnings[warning as usize] <= MOST_WARNINGS {
            self.remarks.push((self.text.len(), Remark { warning: Some(warning), text: text() }));
        }
    }

    pub(in crate::cli) fn failed_file(&mut self, source: &Source, error: &dyn Display) {
        self.totals.count_failed_file();
        self.error(format!("{}: {}\n", printable(&source.name), printable(&error.to_string())));
    }

    pub(in crate::cli) fn invalid(&mut self, style: &Style, source: &Source, error: &ParseError) {
        let status = Status::Invalid;
        self.totals.count(status, Exit::Trouble);
        match style.format {
            Format::Json | Format::Csv => {
                let message = format!(
                    "{}:{}:{}: {}",
                    source.name,
                    error.line(),
                    error.column(),
                    console::cause(error)
                );
                let (source, line) = (Some(source.name.as_str()), Some(error.line()));
                self.record(
                    style,
                    Record {
                        source,
                        line,
                        puzzle: None,
                        status,
                        solution: None,
                        message: Some(&message),
                        own: &[],
                    },
                );
            }
            Format::Svg | Format::Pdf => {}
            format => {
                let spacing = if matches!(format, Format::Grid | Format::Plain) {
                    Spacing::Apart
                } else {
                    Spacing::Close
                };
                let out = self.begin(spacing, spacing);
                out.extend(status.name().bytes());
                end_line(out, style, source, error.line());
            }
        }
        self.error(console::describe(&printable(&source.name), error));
    }
}

/// Ends a result that is one line, with its source if that is wanted.
#[inline]
pub(super) fn end_line(out: &mut Vec<u8>, style: &Style, source: &Source, line: u64) {
    if style.with_source {
        out.push(b'\t');
        out.extend_from_slice(place(source, line).as_bytes());
    }
    out.push(b'\n');
}

pub(super) fn place(source: &Source, line: u64) -> String {
    format!("{}:{line}", printable(&source.name))
}
