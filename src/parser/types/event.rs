//! The events that a reader produces, in the order of the input.

use std::fmt;
use std::ops::RangeInclusive;

use super::entry::Entry;
use super::error::ReadError;

/// What [`Reader::next_event`](crate::parser::Reader::next_event) gives.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// A puzzle.
    Puzzle(Entry),
    /// An error in place of a puzzle.
    Error(ReadError),
    /// A message for the user.
    Note(Note),
}

/// A message about some lines of the input. It prints as a sentence, without the line numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(crate) kind: NoteKind,
    pub(crate) first: u64,
    pub(crate) last: u64,
    pub(crate) text: String,
}

/// Why there is a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// Something looks like cells and was not read, or a title names a variant.
    Warning,
    /// The text could be read only under an assumption. Each is reported once per input.
    Assumption,
    /// The input has no puzzle, and this came closest. [`ReadError::NoPuzzle`] follows.
    NearestMiss,
    /// How the lines were interpreted, if [`explain`](crate::parser::ReadOptions::explain) is set.
    Explanation,
    /// The grid in a picture as it was read, after a result that is not a proper puzzle. It prints
    /// as rows that can be parsed again, with `*` on a doubtful digit and `?` for a doubtful blank.
    Transcript,
}

impl Note {
    /// Why there is this note.
    pub fn kind(&self) -> NoteKind {
        self.kind
    }

    /// The lines that it is about, counted from 1.
    pub fn lines(&self) -> RangeInclusive<u64> {
        self.first..=self.last
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
