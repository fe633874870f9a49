//! What a command says about one puzzle, before any format is chosen.

use std::borrow::Cow;
use std::rc::Rc;

pub(crate) use serde_json::{Value, json as value};
use sudoku::logic::Step;
use sudoku::parser::Entry;
use sudoku::printer::{Detail, Narration};
use sudoku::{Alphabet, Cell, Grid, Puzzle};

use super::status::{Exit, MessageKind, Status, Warning};

pub(crate) const TIMED_OUT: &str = "time ran out; allow more with --timeout";

/// A name, which scripts depend on, and its value.
pub(crate) type Field = (&'static str, Value);

pub(crate) struct Answer {
    pub(crate) status: Status,
    pub(crate) exit: Exit,
    pub(crate) solution: Option<Grid>,
    pub(crate) message: Option<Cow<'static, str>>,
    /// What the message is on standard error, if it goes there too.
    pub(crate) message_kind: Option<MessageKind>,
    /// The command's own fields, worked out only if they are written. One that is left out is null.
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

    /// The puzzle, filled in. That it has other solutions is no failure.
    #[inline]
    pub(crate) fn from_solution(status: Status, solution: Grid) -> Self {
        let exit = if status == Status::Multiple { Exit::Success } else { status.exit() };
        Self { exit, solution: Some(solution), ..Self::new(status, View::Figure) }
    }

    /// The puzzle has no answer, for this reason.
    pub(crate) fn failure(status: Status, reason: impl Into<Cow<'static, str>>) -> Self {
        Self::new(status, View::Status).with_message(MessageKind::Error(status), reason)
    }

    pub(crate) fn with_message(
        self,
        message_kind: MessageKind,
        text: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { message_kind: Some(message_kind), message: Some(text.into()), ..self }
    }

    /// Adds what the reader left out, if that may be why the puzzle is not proper.
    pub(crate) fn with_caveat(self, entry: &Entry) -> Self {
        let is_improper = matches!(self.status, Status::Multiple | Status::NoSolution);
        let Some(caveat) = entry.caveat().filter(|_| is_improper) else { return self };
        let message = self.message.clone().unwrap_or("the puzzle is not proper".into());
        let message_kind = self.message_kind.unwrap_or(MessageKind::Warning(Warning::Reading));
        self.with_message(message_kind, format!("{message}; {caveat}"))
    }

    #[inline]
    pub(crate) fn with_fields(self, fields: impl Fn() -> Vec<Field> + 'static) -> Self {
        Self { fields: Box::new(fields), ..self }
    }
}

/// What a person is shown.
pub(crate) enum View {
    /// The puzzle is counted, and nothing is written, not even for programs.
    Hidden,
    /// Only the name of the status.
    Status,
    /// A few characters that never need room of their own.
    Number(Cow<'static, str>),
    /// The puzzle, filled in with the answer's solution if it has one.
    Figure,
    Captioned(Box<Captioned>),
    Steps(Box<Steps>),
    /// A puzzle for a book, with the answer's solution after it. It is rated only if it is drawn.
    BookPuzzle(Grader),
}

/// Says how hard a puzzle is, in a few words, if it can.
pub(crate) type Grader = Box<dyn Fn(&Puzzle) -> Option<String>>;

/// Words, perhaps under a grid.
pub(crate) struct Captioned {
    pub(crate) grid: Option<Puzzle>,
    pub(crate) marked: Vec<Cell>,
    pub(crate) caption: Cow<'static, str>,
    /// What stands for it all where there is only one line.
    pub(crate) one_line: Cow<'static, str>,
}

pub(crate) struct Steps {
    pub(crate) steps: Rc<[Step]>,
    pub(crate) detail: Detail,
    pub(crate) folds_singles: bool,
    /// If they lead to the answer's solution: the grid that they start from, and a summary.
    pub(crate) walkthrough: Option<(Puzzle, String)>,
}

impl Steps {
    pub(crate) fn narration<'a>(&'a self, alphabet: &'a Alphabet) -> Narration<'a> {
        let narration = Narration::new(&self.steps).alphabet(alphabet);
        narration.detail(self.detail).fold_singles(self.folds_singles)
    }
}

/// Cells as the value of a field.
pub(crate) fn cell_names(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}
