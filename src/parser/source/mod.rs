//! Bytes to lines: gzip, encodings, and what kind of file it is.

pub(super) mod characters;
pub(super) mod decode;
pub(super) mod lines;
