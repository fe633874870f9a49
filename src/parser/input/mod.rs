//! Bytes to lines: gzip, encodings, and what kind of file it is.

mod characters;
pub(crate) mod decode;
mod gzip;
mod line;
mod lines;
#[cfg(any(feature = "html", feature = "workbooks", feature = "pictures"))]
mod whole;

pub(crate) use self::characters::{FOREIGN, characters, likeness, split_at, starts_with_word};
pub(crate) use self::decode::Decoded;
pub(crate) use self::line::{Line, Span, without_comment};
pub(crate) use self::lines::{LENGTH_LIMIT, LineChunk, Lines};
#[cfg(any(feature = "html", feature = "workbooks", feature = "pictures"))]
pub(crate) use self::whole::read_whole;
