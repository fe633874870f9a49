//! Inputs that cannot be read a part at a time: workbooks and pictures.

use std::io::{self, Read};

use super::open::retry_after_pause;

const LARGEST_INPUT: usize = 64 << 20;

/// All of an input, or `None` if it is too large.
pub(crate) fn read_whole(input: impl Read) -> io::Result<Option<Vec<u8>>> {
    let (mut input, mut bytes) = (input.take(LARGEST_INPUT as u64), Vec::new());
    loop {
        let length = bytes.len();
        let read = || match input.read_to_end(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock && bytes.len() > length => {
                Ok(1)
            }
            result => result,
        };
        if retry_after_pause(read)? == 0 {
            return Ok((length < LARGEST_INPUT).then_some(bytes));
        }
    }
}
