//! The puzzle that an answer is about.

use std::fmt;
use std::sync::LazyLock;

use sudoku::parser::{Entry, Layout};
use sudoku::printer::Figure;
use sudoku::{Alphabet, Puzzle};

use crate::cli::console::printable;
use crate::cli::input::Source;

static DIGITS: LazyLock<Alphabet> = LazyLock::new(Alphabet::default);

pub(crate) struct Subject<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) alphabet: &'a Alphabet,
    pub(super) place: Option<Place<'a>>,
    pub(super) is_in_rows: bool,
    /// It is known to be the run's only puzzle.
    is_lone: bool,
}

impl<'a> Subject<'a> {
    #[inline]
    pub(crate) fn read(source: &'a Source, entry: &'a Entry, is_lone: bool) -> Self {
        let (place, is_in_rows) =
            (Place { source, line: entry.line }, entry.layout == Layout::Rows);
        Self {
            puzzle: &entry.puzzle,
            alphabet: &entry.alphabet,
            place: Some(place),
            is_in_rows,
            is_lone,
        }
    }

    pub(crate) fn made(puzzle: &'a Puzzle, is_lone: bool) -> Self {
        Self { puzzle, alphabet: &DIGITS, place: None, is_in_rows: false, is_lone }
    }

    pub(super) fn figure(&self) -> Figure<'a> {
        Figure::new(self.puzzle).alphabet(self.alphabet)
    }

    /// Whether someone at a terminal would be looking at this puzzle alone.
    pub(super) fn has_attention(&self) -> bool {
        self.is_lone || self.place.is_some_and(|place| place.source.is_typed())
    }
}

/// Where a puzzle was read. It prints as `path:line`.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) source: &'a Source,
    pub(super) line: u64,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.source.name), self.line)
    }
}
