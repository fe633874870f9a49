//! Bytes to puzzles, each with its place in the text, or an error with its place.
//!
//! The content decides the format. A wrong reading is worse than a refusal, and silence is worse
//! than either. So readers only *propose* cells, and one judge *decides* and can say why.
//!
//! | Module | Its job |
//! |---|---|
//! | `source` | Bytes to lines: gzip, encodings, and what kind of file it is. |
//! | `text` | Lines, tables, rows and grids, with a fast path for bare lines. |
//! | `tree` | JSON, array literals, XML, web pages and workbooks. Their strings go back to `text`. |
//! | `apps` | The strings and saves of other programs, a file for each. |
//! | `variants` | Typed variants, whose lines are held back until their rules are in. |
//! | `general` | What no layout fits: a run of cells, a list of givens, digits by their places. |
//! | `transcript` | Web pages and workbooks written out as text, for `text` to read. |
//! | `pictures` | What the module `picture` finds in pixels, as puzzles and notes. |
//! | `answer` | Someone's answer beside a puzzle, for those who judge answers. |
//! | `cells` | Symbols, alphabets, and the proposal that every reader makes. |
//! | `judge` | Read, refuse or skip; every threshold; and the resolver of what was found. |
//!
//! Some words have a meaning of their own here.
//!
//! | Word | What it means |
//! |---|---|
//! | proposal | Cells that a reader takes for a grid, before the judge has weighed them. |
//! | found | The judge's verdict on some lines. It is *sure* if nothing else in the input can change it. |
//! | result | A puzzle, or an error in the place of one. |
//! | record | What gives one result: a line of a list, a table's row, an object. |
//! | format | A record's form, such as its delimiter and number of fields. Records with like outlines are *kin*. |
//! | vacancy | A record that has lost its puzzle. A *scrap* is what is left, such as `N/A` or a few cells. |
//! | miss | Something that is skipped, but is so like a puzzle that the user is warned. |
//! | slip | A typing mistake. |
//! | claim | A rule that a key or a line declares, which the puzzle must have. A *hint* only mentions one. |
//! | bare line | 81 digits and dots, and nothing else. |
//! | sound, proper | A sound grid has no clash. A proper one has exactly one solution. |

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
pub use types::{
    AnswerSource, Datum, Entry, ErrorKind, Event, Layout, Note, NoteKind, ParseError, RawRow,
    ReadError, ReadOptions, Record,
};
