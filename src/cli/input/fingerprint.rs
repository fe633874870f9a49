//! Noticing that a pipe brings the contents of a certain file.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use memchr::memmem::Finder;

/// A file is known by so many of its first bytes. The smallest puzzle has the fewest.
const MAX_BYTES: u64 = 256;
const MIN_BYTES: usize = 16;

/// The start of a file, and whether any pipe has brought it. Its copies share that.
#[derive(Clone)]
pub(crate) struct Fingerprint {
    prefix: Arc<[u8]>,
    is_found: Arc<AtomicBool>,
}

impl Fingerprint {
    pub(crate) fn from_contents(contents: impl Read) -> Option<Self> {
        let mut prefix = Vec::new();
        contents.take(MAX_BYTES).read_to_end(&mut prefix).ok()?;
        (prefix.len() >= MIN_BYTES)
            .then(|| Self { prefix: prefix.into(), is_found: Arc::default() })
    }

    pub(crate) fn is_found(&self) -> bool {
        self.is_found.load(Relaxed)
    }

    /// A reader that looks for the trace in what passes through it.
    pub(super) fn watch(&self, input: Box<dyn Read + Send>) -> Box<dyn Read + Send> {
        let finder = Finder::new(&self.prefix).into_owned();
        Box::new(ScanningReader {
            input,
            finder,
            recent: Vec::new(),
            is_found: self.is_found.clone(),
        })
    }
}

struct ScanningReader {
    input: Box<dyn Read + Send>,
    finder: Finder<'static>,
    /// The end of the last read, since the trace may lie across two, and then this one.
    recent: Vec<u8>,
    is_found: Arc<AtomicBool>,
}

impl Read for ScanningReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.recent.drain(..self.recent.len().saturating_sub(self.finder.needle().len()));
        self.recent.extend_from_slice(&buffer[..count]);
        self.is_found.fetch_or(self.finder.find(&self.recent).is_some(), Relaxed);
        Ok(count)
    }
}
