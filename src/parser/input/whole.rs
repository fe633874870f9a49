//! Inputs that cannot be read a part at a time: web pages, workbooks and pictures.

use std::io::{self, Read};

const LARGEST_INPUT: u64 = 64 << 20;

/// All of an input, or `None` if it is too large.
pub(crate) fn read_whole(mut head: Vec<u8>, rest: impl Read) -> io::Result<Option<Vec<u8>>> {
    rest.take(LARGEST_INPUT).read_to_end(&mut head)?;
    Ok(Some(head).filter(|bytes| (bytes.len() as u64) < LARGEST_INPUT))
}
