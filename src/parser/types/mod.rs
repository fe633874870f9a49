//! The types that every stage shares: what a reader is told, and what it gives.

mod entry;
mod error;
mod event;
mod fault;
mod options;
mod record;

pub(crate) use self::fault::Fault;
pub(crate) use self::record::{Header, Rows, written_fields};

pub use self::entry::{AnswerSource, Entry, Layout};
pub use self::error::{ParseError, ReadError};
pub use self::event::{Event, Note, NoteKind};
pub use self::fault::ErrorKind;
pub use self::options::ReadOptions;
pub use self::record::{Datum, RawRow, Record};
