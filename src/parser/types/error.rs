//! What can go wrong in reading, and where.

use std::io;

use super::fault::Fault;
use super::kind::ErrorKind;
use super::record::Record;

/// Why an input, or one record in it, could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Something looks like a puzzle but is not one. Reading goes on after it.
    #[error(transparent)]
    Invalid(#[from] ParseError),
    /// The input holds nothing like a puzzle. The text says what it is, and what to do instead.
    #[error("{0}")]
    NoPuzzle(&'static str),
    /// The input is a picture or a PDF, and [`ReadOptions::pictures`] is off.
    ///
    /// [`ReadOptions::pictures`]: crate::parser::ReadOptions::pictures
    #[error("this is a picture or a PDF, and the reading of pictures is turned off")]
    Picture,
    /// The input could not be read to its end.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Text that looks like a puzzle but is not one, with its position. It prints as its cause and a
/// remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}; {}", .0.fault, .0.fault.remedy())]
pub struct ParseError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    fault: Fault,
    line: u64,
    column: usize,
    excerpt: String,
    marker: usize,
    record: Option<Record>,
    others: Vec<ParseError>,
}

impl ParseError {
    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.fault.kind()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column, in characters counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The text around the error, free of control characters, and how many of its characters come
    /// before the error.
    pub fn excerpt(&self) -> (&str, usize) {
        (&self.0.excerpt, self.0.marker)
    }

    /// The fields or the text around the error, if [`keep`](crate::parser::ReadOptions::keep) is
    /// set.
    pub fn record(&self) -> Option<&Record> {
        self.0.record.as_ref()
    }

    /// The mistakes in the other rows of the same grid, in order, with at most one for each row.
    pub fn others(&self) -> &[ParseError] {
        &self.0.others
    }

    pub(crate) fn with_others(mut self, others: Vec<ParseError>) -> Self {
        self.0.others = others;
        self
    }

    /// Changes the numbers of all the lines that the error names.
    pub(crate) fn renumber(&mut self, new_number: &dyn Fn(u64) -> u64) {
        self.0.line = new_number(self.0.line);
        if let Some(line) = self.0.fault.named_line_mut() {
            *line = new_number(*line);
        }
        self.0.others.iter_mut().for_each(|other| other.renumber(new_number));
    }

    pub(crate) fn with_record(mut self, record: Record) -> Self {
        self.0.record = Some(record);
        self
    }

    /// An error at this column, with no excerpt.
    pub(crate) fn new(fault: Fault, line: u64, column: usize) -> Self {
        Self(Box::new(Details {
            fault,
            line,
            column,
            excerpt: String::new(),
            marker: 0,
            record: None,
            others: Vec::new(),
        }))
    }

    pub(crate) fn with_excerpt(mut self, excerpt: String, marker: usize) -> Self {
        self.0.excerpt = excerpt;
        self.0.marker = marker;
        self
    }

    pub(crate) fn moved_to(mut self, line: u64, column: usize) -> Self {
        self.0.line = line;
        self.0.column = column;
        self
    }

    pub(crate) fn with_fault(mut self, fault: Fault) -> Self {
        self.0.fault = fault;
        self
    }

    pub(crate) fn fault(&self) -> &Fault {
        &self.0.fault
    }
}
