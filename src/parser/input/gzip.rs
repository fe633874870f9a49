//! Reads gzip the way the `gzip` program does: any number of members (compressed streams),
//! optionally followed by zero padding. `MultiGzDecoder` would report the padding as a damaged
//! member.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

const BUFFER_SIZE: usize = 32 << 10;

/// A gzip reader. The field is the decoder of the current member, or `None` once the input has
/// ended.
pub(crate) struct Gzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Gzip<R> {
    pub(crate) fn new(input: R) -> Self {
        Self(Some(GzDecoder::new(BufReader::with_capacity(BUFFER_SIZE, input))))
    }
}

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let read = member.read(buffer)?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            let has_more = skip_padding(member.get_mut())?;
            self.0 = self
                .0
                .take()
                .filter(|_| has_more)
                .map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Skips the zeros that tapes and `tar` use to fill a block. Returns whether any data follows.
fn skip_padding(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let unread = input.fill_buf()?;
        match unread.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!unread.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}
