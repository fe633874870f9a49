//! Finds the inputs and reads their puzzles in batches.
//!
//! - `inputs.rs` turns the arguments into a list of sources.
//! - `source.rs` defines `Source`, a single input, and opens it as the reader of `any_reader.rs`.
//! - `batch.rs` reads the sources one after another into batches.
//! - `folder.rs` lists the files of a folder, and `archive.rs` those of a zip archive.
//! - `argument.rs` recognises a puzzle that is given as an argument.
//! - `pipe.rs` reads a pipe and reports when its writer pauses.
//! - `terminal_input.rs` reads what is typed or pasted, and `row_validator.rs` checks each row.
//! - `stamp.rs` identifies files and detects changes to them.
//! - `fingerprint.rs` detects that a pipe carries the contents of a given file.

mod any_reader;
mod archive;
pub(crate) mod argument;
mod batch;
mod fingerprint;
mod folder;
mod inputs;
mod pipe;
mod row_validator;
mod source;
pub(crate) mod stamp;
mod terminal_input;

pub(crate) use self::any_reader::AnyReader;
pub(crate) use self::batch::{Batch, BatchReader};
pub(crate) use self::fingerprint::Fingerprint;
pub(crate) use self::inputs::Inputs;
pub(crate) use self::source::{CHANGED_DURING_RUN, Origin, Source};
