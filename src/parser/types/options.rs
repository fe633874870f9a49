//! The options of a reader.

use std::time::Duration;

use crate::grid::{Alphabet, Rule, Shape};

/// Options for a [`Reader`](crate::parser::Reader), mostly for what an input leaves ambiguous.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(crate) shape: Option<Shape>,
    pub(crate) alphabet: Option<Alphabet>,
    pub(crate) rules: Option<Vec<Rule>>,
    pub(crate) interactive: bool,
    pub(crate) explains: bool,
    pub(crate) awaits_progress: bool,
    pub(crate) reads_partial_marks: bool,
    pub(crate) skips_pictures: bool,
    #[cfg_attr(not(feature = "pictures"), allow(dead_code))]
    pub(crate) timeout: Option<Duration>,
    pub(crate) keeps: bool,
    pub(crate) name: Option<String>,
    /// `Some` if answers are wanted, with the name of their column if one was given.
    pub(crate) answers: Option<Option<String>>,
}

impl ReadOptions {
    /// The default options, with which everything is inferred from the input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the box shape of the puzzles that have this shape's size. A shape of overlapping grids
    /// has no effect, since their layout is always read from the text.
    pub fn shape(self, shape: impl Into<Option<Shape>>) -> Self {
        Self { shape: shape.into().filter(|shape| !shape.is_overlapping()), ..self }
    }

    /// Sets the symbols of the puzzles that have as many digits as this alphabet has symbols.
    pub fn alphabet(self, alphabet: impl Into<Option<Alphabet>>) -> Self {
        Self { alphabet: alphabet.into(), ..self }
    }

    /// Adds these rules to every puzzle. An empty list makes the reader ignore a title that
    /// mentions a variant.
    pub fn rules(self, rules: impl IntoIterator<Item = Rule>) -> Self {
        Self { rules: Some(rules.into_iter().collect()), ..self }
    }

    /// Sets the name of the input's file. Like a title, the name may mention a rule for the whole
    /// grid. That rule is added to a puzzle that is proper only with it.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// With `true`, the reader assumes that someone is typing and waiting. A puzzle is returned as
    /// soon as a read completes it, and a 9x9 grid ends with its ninth row.
    pub fn interactive(self, interactive: bool) -> Self {
        Self { interactive, ..self }
    }

    /// With `true`, a [note](crate::parser::NoteKind::Explanation) says how each range of lines was
    /// interpreted. Reading is then slower.
    pub fn explain(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    /// With `true`, a grid that starts a saved game is held back until the player's moves, which
    /// follow it, have been read. Otherwise it comes at once, without them.
    pub fn await_progress(self, awaits_progress: bool) -> Self {
        Self { awaits_progress, ..self }
    }

    /// With `true`, a 9x9 grid may have pencil marks in some cells and blanks in others. The marks
    /// are then a player's [progress](crate::parser::Entry::progress). Otherwise such a grid is taken
    /// for a typing mistake.
    pub fn partial_marks(self, reads_partial_marks: bool) -> Self {
        Self { reads_partial_marks, ..self }
    }

    /// With `false`, a picture or a PDF gives
    /// [`ReadError::Picture`](crate::parser::ReadError::Picture) at once.
    pub fn pictures(self, are_read: bool) -> Self {
        Self { skips_pictures: !are_read, ..self }
    }

    /// Sets the time limit for drawing one page of a PDF. The default is 20 seconds.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    /// With `true`, each puzzle and each error carries the [`Record`](crate::parser::Record) that
    /// it was found in.
    pub fn keep(self, keeps: bool) -> Self {
        Self { keeps, ..self }
    }

    /// Looks for [the answer](crate::parser::Entry::answer) to each puzzle in the column or member
    /// of this name. With `None`, it looks in a column or member that is named like an answer, then
    /// in the grid that follows, and then in the player's progress.
    pub fn answers(self, column: Option<&str>) -> Self {
        Self { answers: Some(column.map(String::from)), ..self }
    }

    pub(crate) fn needs_records(&self) -> bool {
        self.keeps || self.answers.is_some()
    }

    pub(crate) fn added_rules(&self) -> &[Rule] {
        self.rules.as_deref().unwrap_or_default()
    }

    /// Whether sixteen cells on a line are known to be a puzzle.
    pub(crate) fn reads_small_lines(&self) -> bool {
        self.shape.is_some_and(|shape| shape.size() == Shape::MIN_SIZE)
    }

    /// Whether the digits of a 9x9 puzzle have their usual values, because no other alphabet was
    /// given for that size.
    pub(crate) fn reads_plain_lines(&self) -> bool {
        self.alphabet_of_size(Shape::CLASSIC.size()).is_none()
    }

    /// The alphabet that the caller asked for, if it is one for grids of this size.
    pub(crate) fn alphabet_of_size(&self, size: usize) -> Option<Alphabet> {
        self.alphabet.filter(|alphabet| alphabet.len() == size)
    }
}
