//! What a command says about one puzzle, before any format is chosen.

use std::borrow::Cow;

use serde_json::Value;
use sudoku::logic::Rating;
use sudoku::parser::Entry;
use sudoku::printer::{Commentary, Figure, Narration};
use sudoku::{Alphabet, Cell, Grid};

use super::status::{Exit, Status, Warning};

pub(crate) const TIMED_OUT: &str = "time ran out; allow more with --timeout";

pub(crate) struct Answer<'a> {
    pub(crate) status: Status,
    pub(crate) exit: Exit,
    /// For programs, like the message and the fields.
    pub(crate) solution: Option<&'a Grid>,
    pub(crate) message: Option<Cow<'static, str>>,
    pub(crate) fields: &'a dyn Fields,
    /// Whether the message also goes to standard error, and as what.
    pub(crate) remark: Option<Remark>,
    /// For people.
    pub(crate) view: View<'a>,
}

impl<'a> Answer<'a> {
    #[inline]
    pub(crate) fn new(status: Status, view: View<'a>) -> Self {
        let exit = status.exit();
        Self { status, exit, solution: None, message: None, fields: &(), remark: None, view }
    }

    /// The puzzle has no answer, for this reason.
    pub(crate) fn refusal(status: Status, reason: impl Into<Cow<'static, str>>) -> Self {
        let (message, remark) = (Some(reason.into()), Some(Remark::Error(status)));
        Self { message, remark, ..Self::new(status, View::Status) }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Remark {
    Error(Status),
    Warning(Warning),
}

/// What a person is shown.
pub(crate) enum View<'a> {
    /// The puzzle is counted, and nothing is written for people or for programs.
    Hidden,
    /// Only the name of the status.
    Status,
    /// A few characters that never need room of their own.
    Number(Cow<'static, str>),
    Figure(Figure<'a>),
    /// Words under a figure, and what stands for both where there is only one line.
    Captioned {
        figure: Option<Figure<'a>>,
        caption: String,
        brief: String,
    },
    Steps(Narration<'a>),
    /// Steps from a start to the solution, and a summary of them.
    Walk {
        start: Figure<'a>,
        steps: Narration<'a>,
        solved: Figure<'a>,
        summary: String,
    },
    /// A puzzle that was just made. It is rated only if its rating is shown.
    New {
        rating: &'a dyn Fn() -> Option<Rating>,
    },
}

/// A name, which scripts depend on, and its value.
pub(crate) type Field = (&'static str, Value);

/// A command's own fields, which are worked out only if they are written. One left out is null.
pub(crate) trait Fields {
    fn fields(&self, alphabet: &Alphabet) -> Vec<Field>;
}

impl Fields for () {
    fn fields(&self, _: &Alphabet) -> Vec<Field> {
        Vec::new()
    }
}

pub(crate) fn cell_names(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}

/// The puzzle, in the symbols that it was written in.
#[inline]
pub(crate) fn figure(entry: &Entry) -> Figure<'_> {
    Figure::new(&entry.puzzle).alphabet(&entry.alphabet)
}

pub(crate) fn commentary(entry: &Entry) -> Commentary<'_> {
    Commentary::new(&entry.puzzle).alphabet(&entry.alphabet)
}
