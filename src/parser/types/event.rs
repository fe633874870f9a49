//! All that a reader has to tell, in the order of the input.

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
    /// What stood in place of a puzzle.
    Error(ReadError),
    /// A remark for a person.
    Note(Note),
}

/// A remark on some lines of the input. It prints as a sentence without its place.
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
    /// The text could be read only by assuming this. It is said once for each input.
    Assumption,
    /// The input has no puzzle, and this came closest. [`ReadError::NoPuzzle`] follows.
    NearestMiss,
    /// What the lines were taken for, if [`explain`](crate::parser::ReadOptions::explain) asks.
    Explanation,
    /// The grid in a picture as it was read, after a result that is no proper puzzle. It prints as
    /// rows that read back, with `*` on a doubtful digit and `?` for a doubtful blank.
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
