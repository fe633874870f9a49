//! The checksum of what a pipe has brought, which shows whether it came from a certain file.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use flate2::{Crc, CrcReader};

use crate::cli::pipeline::lock;

/// Its copies share one sum.
#[derive(Clone, Default)]
pub(crate) struct Checksum(Arc<Mutex<Sum>>);

#[derive(Default)]
struct Sum {
    crc: Crc,
    length: u64,
}

impl Checksum {
    /// A reader that adds its bytes to the sum.
    pub(super) fn watch(&self, input: Box<dyn Read + Send>) -> Box<dyn Read + Send> {
        Box::new(Watched { input, checksum: self.clone() })
    }

    /// Whether these are the bytes that the pipe has brought.
    pub(crate) fn matches(&self, bytes: impl Read) -> io::Result<bool> {
        let sum = lock(&self.0);
        let mut other = CrcReader::new(bytes.take(sum.length + 1));
        Ok(io::copy(&mut other, &mut io::sink())? == sum.length
            && other.crc().sum() == sum.crc.sum())
    }
}

struct Watched {
    input: Box<dyn Read + Send>,
    checksum: Checksum,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        let mut sum = lock(&self.checksum.0);
        sum.crc.update(&buffer[..count]);
        sum.length += count as u64;
        Ok(count)
    }
}
