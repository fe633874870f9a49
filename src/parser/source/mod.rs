//! Bytes to lines: gzip, encodings, and what kind of file it is.

mod characters;
pub(super) mod decode;
mod gzip;
mod line;
mod lines;
#[cfg(any(feature = "html", feature = "workbooks", feature = "pictures"))]
mod whole;

pub(super) use characters::{FOREIGN, characters, likeness, split_at, starts_with_word};
pub(super) use line::{Line, Span, without_comment};
pub(super) use lines::{LENGTH_LIMIT, Lines, Stretch};
#[cfg(any(feature = "html", feature = "workbooks", feature = "pictures"))]
pub(super) use whole::read_whole;
