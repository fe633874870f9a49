//! Bytes to puzzles, each with its place in the text, or an error with its place.
//!
//! The content decides the format. Misreading an input is worse than refusing it, and losing a puzzle
//! without a message is worse than either. Text passes through one line of stages:
//!
//! ```text
//! bytes -> lines -> rows -> a block -> matches -> events
//! ```
//!
//! | Module | Its job |
//! |---|---|
//! | `reader`, `document` | Take an input through the stages. `fast_path` reads long lists of plain lines. |
//! | `input` | Unpacks and decodes the bytes, and splits them into lines. |
//! | `text` | Tokenizes each line into a row, holds the rows in a block, and finds the grids and variants in it. |
//! | `structured` | Reads JSON, array literals, XML, tables, web pages and workbooks. |
//! | `apps` | Reads the strings, links and saves of other programs. |
//! | `picture` | Makes events of the grids that are found in pictures. |
//! | `matching` | Weighs some cells, and makes a match of them: a puzzle, an error, or something to skip. |
//! | `resolve` | Decides which matches are results, and pairs each puzzle with its solution or answer. |
//! | `cells`, `names`, `csv` | What symbols, the names of columns and keys, and fields mean. |
//! | `types`, `thresholds` | The public types, and the numbers by which a grid is weighed. |
//!
//! A *record* is what gives one result: a line of a list, a row of a table, or an object. A *result* is a
//! puzzle, or an error in the place of one. A *near miss* is skipped, but is so like a puzzle that the
//! user is told. A *plain line* is 81 digits and dots. A *proper* puzzle has exactly one solution.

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
