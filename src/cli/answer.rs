//! A command's result for one puzzle, independent of the output format.

use std::borrow::Cow;
use std::rc::Rc;

pub(crate) use serde_json::{Value, json as value};
use sudoku::logic::Step;
use sudoku::parser::Entry;
use sudoku::printer::{Detail, Narration};
use sudoku::{Alphabet, Cell, Grid, Puzzle};

use super::status::{Exit, MessageKind, Status, Warning};

pub(crate) const TIMED_OUT: &str = "time ran out; allow more with --timeout";

/// The name and value of a field in JSON or CSV. Scripts depend on the names.
pub(crate) type Field = (&'static str, Value);

/// Everything that any format may need to write the result for one puzzle.
pub(crate) struct Answer {
    pub(crate) status: Status,
    pub(crate) exit: Exit,
    pub(crate) solution: Option<Grid>,
    pub(crate) message: Option<Cow<'static, str>>,
    /// If this is set, the message is also printed on standard error, as this kind of message.
    pub(crate) message_kind: Option<MessageKind>,
    /// Computes the command's own fields. It is called only by the formats that write fields, and a
    /// field that it omits is written as null.
    pub(crate) fields: Box<dyn Fn() -> Vec<Field>>,
    pub(crate) view: View,
}

impl Answer {
    #[inline]
    pub(crate) fn new(status: Status, view: View) -> Self {
        let exit = status.exit();
        let fields = Box::new(Vec::new);
        Self { status, exit, solution: None, message: None, message_kind: None, fields, view }
    }

    /// An answer that shows the solved grid. Having other solutions does not fail the run.
    #[inline]
    pub(crate) fn from_solution(status: Status, solution: Grid) -> Self {
        let exit = if status == Status::Multiple { Exit::Success } else { status.exit() };
        Self { exit, solution: Some(solution), ..Self::new(status, View::Figure) }
    }

    /// An answer that has only a status, with the reason as an error message.
    pub(crate) fn failure(status: Status, reason: impl Into<Cow<'static, str>>) -> Self {
        Self::new(status, View::Status).with_message(MessageKind::Error(status), reason)
    }

    /// Sets the message, and has it printed on standard error too.
    #[inline]
    pub(crate) fn with_message(
        self,
        message_kind: MessageKind,
        text: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { message_kind: Some(message_kind), message: Some(text.into()), ..self }
    }

    /// If the puzzle has no solution or several, adds the reader's caveat to the message. A caveat
    /// names something in the input that was not read and may be a rule.
    #[inline(always)]
    pub(crate) fn with_caveat(self, entry: &Entry) -> Self {
        let is_improper = matches!(self.status, Status::Multiple | Status::NoSolution);
        match entry.caveat() {
            Some(caveat) if is_improper => self.with_caveat_in_message(caveat),
            _ => self,
        }
    }

    #[cold]
    fn with_caveat_in_message(self, caveat: &str) -> Self {
        let message =
            self.message.clone().unwrap_or("the puzzle does not have exactly one solution".into());
        let message_kind = self.message_kind.unwrap_or(MessageKind::Warning(Warning::Reading));
        self.with_message(message_kind, format!("{message}; {caveat}"))
    }

    #[inline]
    pub(crate) fn with_fields(self, fields: impl Fn() -> Vec<Field> + 'static) -> Self {
        Self { fields: Box::new(fields), ..self }
    }
}

/// What the formats meant for people show of an answer.
pub(crate) enum View {
    /// The puzzle is counted, but nothing is written, not even in JSON or CSV.
    Hidden,
    /// Only the name of the status.
    Status,
    /// A short text, such as a count or a link, that takes one line in every text format.
    Number(Cow<'static, str>),
    /// The puzzle, filled in with the answer's solution if it has one.
    Figure,
    Captioned(Box<Captioned>),
    Steps(Box<Steps>),
    /// A puzzle followed by the answer's solution, as in a puzzle book. The grader is called only
    /// if the puzzle is drawn as a picture.
    BookPuzzle(Grader),
}

/// Describes a puzzle's difficulty in a few words, or returns `None` if it cannot be rated.
pub(crate) type Grader = Box<dyn Fn(&Puzzle) -> Option<String>>;

/// A caption, with or without a grid above it.
pub(crate) struct Captioned {
    pub(crate) grid: Option<Puzzle>,
    /// The cells to highlight in the grid.
    pub(crate) marked: Vec<Cell>,
    pub(crate) caption: Cow<'static, str>,
    /// The text that replaces both grid and caption in the `line` format.
    pub(crate) one_line: Cow<'static, str>,
}

/// The logical steps of a hint or an explanation.
pub(crate) struct Steps {
    pub(crate) steps: Rc<[Step]>,
    pub(crate) detail: Detail,
    pub(crate) folds_singles: bool,
    /// For steps that go all the way to the solution: the grid that they start from, and a summary.
    pub(crate) walkthrough: Option<(Puzzle, String)>,
}

impl Steps {
    pub(crate) fn narration<'a>(&'a self, alphabet: &'a Alphabet) -> Narration<'a> {
        let narration = Narration::new(&self.steps).alphabet(alphabet);
        let is_hint = self.walkthrough.is_none();
        narration.detail(self.detail).fold_singles(self.folds_singles).draw_singles(is_hint)
    }
}

/// The names of the cells, such as `r1c2`, as the value of a field.
pub(crate) fn cell_names(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}
