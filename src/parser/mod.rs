//! The parser turns bytes into puzzles and errors, each with its position in the input.
//!
//! The format is detected from the content. Misreading an input is worse than refusing it, and
//! losing a puzzle without a message is worse than either. Text passes through these stages:
//!
//! ```text
//! bytes -> lines -> rows -> a block -> matches -> events
//! ```
//!
//! | Module | Its job |
//! |---|---|
//! | `reader` | The public `Reader`, which detects the kind of input and drives the stages. |
//! | `document` | Passes each line of a text through the stages. |
//! | `fast_path` | Reads long lists of plain lines straight from the input buffer. |
//! | `input` | Unpacks and decodes the bytes, and splits them into lines. |
//! | `text` | Tokenizes lines into rows, buffers them in a block, and finds grids and variants. |
//! | `structured` | Parses JSON, array literals, XML, tables, web pages and workbooks. |
//! | `apps` | Parses the strings, links and saved games of other programs. |
//! | `picture` | Decodes pictures and PDFs, finds the grids, reads their digits and emits events. |
//! | `matching` | Classifies some cells as a puzzle, an error, or something to skip. |
//! | `resolve` | Decides which matches are results, and pairs puzzles with solutions or answers. |
//! | `cells` | Interprets symbols as digits and blanks, and builds puzzles from them. |
//! | `names` | Interprets the names of columns, keys, titles and rules. |
//! | `csv` | Splits a line into fields. |
//! | `types` | The public types: options, events, entries and errors. |
//! | `thresholds` | The limits that tell a grid from other text. |
//!
//! These terms are used throughout:
//!
//! - A *record* is a part of the input that gives one result: a line of a list, a row of a table,
//!   or an object.
//! - A *match* is what was recognised in some lines, before it is compared with the rest of the
//!   input.
//! - A *result* is a puzzle, or an error in place of one.
//! - A *near miss* is skipped, but looks so much like a puzzle that the user is warned.
//! - A *plain line* is 81 digits and dots.
//! - A *proper* puzzle has exactly one solution.

mod apps;
mod cells;
mod csv;
mod document;
mod fast_path;
mod input;
mod matching;
mod names;
#[cfg(feature = "pictures")]
mod picture;
mod reader;
mod resolve;
mod structured;
mod text;
mod thresholds;
mod types;

pub use reader::Reader;
#[doc(hidden)]
pub use text::TypedLine;
pub use types::{
    AnswerSource, Datum, Entry, ErrorKind, Event, Layout, Note, NoteKind, ParseError, RawRow,
    ReadError, ReadOptions, Record,
};
