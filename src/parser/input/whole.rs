//! Inputs that cannot be read a part at a time: workbooks and pictures.

use std::io::{self, Read};

use super::open::retry_after_pause;

const MAX_INPUT_SIZE: usize = 64 << 20;

/// Reads an entire input. Returns `None` if it is too large.
pub(crate) fn read_whole(input: impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut input = input.take(MAX_INPUT_SIZE as u64);
    let mut bytes = Vec::new();
    loop {
        let length = bytes.len();
        // A pause that follows some new bytes counts as progress, not as an error.
        let read = || match input.read_to_end(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock && bytes.len() > length => {
                Ok(1)
            }
            result => result,
        };
        if retry_after_pause(read)? == 0 {
            return Ok((length < MAX_INPUT_SIZE).then_some(bytes));
        }
    }
}
