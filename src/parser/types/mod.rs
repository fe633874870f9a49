//! The types that every stage shares: the options of a reader, and what it returns.
//!
//! - `options`: the settings of a reader.
//! - `event`: the stream of puzzles, errors and notes.
//! - `entry`: a puzzle with its position and layout.
//! - `record`: the fields or the text around a puzzle.
//! - `error`: the error types, with their positions.
//! - `fault`: each cause of a parse error, with its message and remedy. `overlap_fault` has those of
//!   overlapping grids, and `kind` the public groups that they fall into.

mod entry;
mod error;
mod event;
mod fault;
mod kind;
mod options;
mod overlap_fault;
mod record;

pub(crate) use self::fault::{Fault, WhySkipped};
pub(crate) use self::overlap_fault::OverlapFault;
pub(crate) use self::record::{Header, Rows, written_fields};

pub use self::entry::{AnswerSource, Entry, Layout};
pub use self::error::{ParseError, ReadError};
pub use self::event::{Event, Note, NoteKind};
pub use self::kind::ErrorKind;
pub use self::options::ReadOptions;
pub use self::record::{Datum, RawRow, Record};
