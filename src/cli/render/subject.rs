//! The puzzle that an answer is about.

use std::fmt;

use sudoku::parser::{Entry, Layout, Record};
use sudoku::printer::Figure;
use sudoku::{Alphabet, Puzzle};

use crate::cli::answer::Answer;
use crate::cli::console::printable;
use crate::cli::input::Source;

/// A puzzle, with everything about its input that affects how its result is written.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) alphabet: &'a Alphabet,
    pub(super) location: Option<Location<'a>>,
    pub(super) layout: Layout,
    /// The input's own fields, if they are to be written.
    pub(super) kept: Option<&'a Record>,
    /// What was assumed in reading the puzzle.
    pub(super) assumptions: &'a [String],
    /// The number of puzzles in the run, if it is known to be short.
    pub(super) short_run_puzzles: Option<usize>,
}

impl<'a> Subject<'a> {
    /// A puzzle that comes from no input, such as a generated one.
    pub(crate) fn new(puzzle: &'a Puzzle, alphabet: &'a Alphabet, is_only_puzzle: bool) -> Self {
        let short_run_puzzles = is_only_puzzle.then_some(1);
        Self {
            puzzle,
            alphabet,
            location: None,
            layout: Layout::Line,
            kept: None,
            assumptions: &[],
            short_run_puzzles,
        }
    }

    #[inline]
    pub(crate) fn from_entry(
        source: &'a Source,
        entry: &'a Entry,
        short_run_puzzles: Option<usize>,
        keeps_input_fields: bool,
    ) -> Self {
        let location = Some(Location { source, line: entry.line });
        Self {
            location,
            layout: entry.layout,
            kept: if keeps_input_fields { entry.record() } else { None },
            assumptions: entry.assumptions(),
            short_run_puzzles,
            ..Self::new(&entry.puzzle, &entry.alphabet, false)
        }
    }

    pub(crate) fn with_puzzle(self, puzzle: &'a Puzzle, alphabet: &'a Alphabet) -> Self {
        Self { puzzle, alphabet, ..self }
    }

    /// The line on which the puzzle starts, or 0 if it comes from no input.
    pub(crate) fn line(&self) -> u64 {
        self.location.map_or(0, |location| location.line)
    }

    /// A grid in the puzzle's symbols.
    #[inline]
    pub(super) fn figure(&self, grid: &'a Puzzle) -> Figure<'a> {
        Figure::new(grid).alphabet(self.alphabet)
    }

    /// The puzzle filled in with the answer's solution, if the answer has one.
    #[inline]
    pub(super) fn solved(&self, answer: &'a Answer) -> Option<Figure<'a>> {
        answer.solution.as_ref().map(|solution| self.figure(self.puzzle).filled(solution))
    }

    /// Whether a user at a terminal would be looking at just this puzzle, because it is the only
    /// one or because they typed it.
    pub(super) fn is_viewed_alone(&self) -> bool {
        self.short_run_puzzles == Some(1)
            || self.location.is_some_and(|location| location.source.is_typed())
    }
}

/// Where a puzzle was read. It prints as `path:line`.
#[derive(Clone, Copy)]
pub(super) struct Location<'a> {
    pub(super) source: &'a Source,
    pub(super) line: u64,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.source.name), self.line)
    }
}
