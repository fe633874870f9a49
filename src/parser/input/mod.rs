//! Turns the bytes of an input into lines of text.
//!
//! - `open` detects the file type from the first bytes, and `gzip` unpacks compressed input.
//! - `lines` decodes the bytes and splits them into lines.
//! - `line` holds one line, normalised to ASCII, and builds errors that point into it.
//! - `characters` maps Unicode look-alikes to ASCII, and has small helpers for scanning bytes.
//! - `whole` reads an entire input into memory, for workbooks and pictures.

mod characters;
mod gzip;
mod line;
mod lines;
mod open;
#[cfg(any(feature = "workbooks", feature = "pictures"))]
mod whole;

#[cfg(any(feature = "html", feature = "workbooks"))]
pub(crate) use self::characters::is_plain_ascii;
pub(crate) use self::characters::{
    NON_ASCII, alphanumeric_runs, ascii_look_alike, find_nearby, has_letter, is_number,
    leading_whitespace, parse_number, split_with_offsets, starts_with_word, visible_characters,
};
pub(crate) use self::line::{
    Line, Span, comment_mark, has_comment_mark, key_and_value, without_comment,
};
pub(crate) use self::lines::{Lines, MAX_TEXT_LENGTH, ReadOutcome};
pub(crate) use self::open::{BINARY_ADVICE, Bytes, FileType, open};
#[cfg(any(feature = "workbooks", feature = "pictures"))]
pub(crate) use self::whole::read_whole;
