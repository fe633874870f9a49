//! Bytes to puzzles, each with its place in the text, or an error with its place.
//!
//! The content decides the format, and a wrong reading is worse than a refusal. Text passes
//! through five stages, each with one job:
//!
//! 1. `decode` undoes gzip and UTF-16, and recognises what is not text.
//! 2. `lines` cuts the stream into lines. JSON, array literals and XML turn off here, to `literal`
//!    and `xml`, which hand their strings and lists back to the next stages.
//! 3. `classify` sorts whole lines: a puzzle (`one_line`), a `row`, a gap, or text.
//! 4. `assemble` gathers rows into grids.
//! 5. `symbols` infers the alphabet, and maps symbols to digits.
//!
//! Lines of 81 digits and dots skip stages 3 to 5, through `bare`.

mod cells;
mod error;
mod judge;
mod reader;
mod source;
mod text;
mod tree;

pub use error::{ErrorKind, ParseError, ReadError};
pub use reader::Reader;

use crate::grid::{Alphabet, Grid, Puzzle, Shape};

/// A puzzle, with where and how it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The symbols that it was written in.
    pub alphabet: Alphabet,
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// Whether it was written on one line or in rows.
    pub layout: Layout,
}

impl Entry {
    #[inline]
    fn bare(grid: Grid, line: u64) -> Self {
        Self { puzzle: grid.into(), alphabet: Alphabet::STANDARD, line, layout: Layout::Line }
    }
}

/// How a puzzle was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// All its cells in one sequence.
    Line,
    /// Row by row.
    Rows,
}

/// A puzzle, or what was meant to be one.
type Finding = Result<Entry, ParseError>;

/// Settles what an input leaves open.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    shape: Option<Shape>,
    alphabet: Option<Alphabet>,
    interactive: bool,
}

impl ReadOptions {
    /// Everything is inferred.
    pub fn new() -> Self {
        Self::default()
    }

    /// The boxes of the puzzles that have this shape's size.
    pub fn shape(self, shape: impl Into<Option<Shape>>) -> Self {
        Self { shape: shape.into(), ..self }
    }

    /// The symbols of the puzzles that have as many digits as this alphabet has symbols.
    pub fn alphabet(self, alphabet: impl Into<Option<Alphabet>>) -> Self {
        Self { alphabet: alphabet.into(), ..self }
    }

    /// With `true`, a 9x9 grid ends with its ninth row, since someone is typing it and waits.
    pub fn interactive(self, interactive: bool) -> Self {
        Self { interactive, ..self }
    }

    fn reads_bare_lines(&self) -> bool {
        self.alphabet.is_none_or(|alphabet| alphabet.len() != Shape::CLASSIC.size())
    }
}
