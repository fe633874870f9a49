//! Detects that a pipe carries the contents of a given file, as in
//! `cat a.txt | sudoku solve -o a.txt`.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use memchr::memmem::Finder;

/// A file is recognised by at most this many of its first bytes.
const MAX_BYTES: u64 = 256;
/// The length of the smallest puzzle. A shorter file gets no fingerprint.
const MIN_BYTES: usize = 16;

/// The first bytes of a file, and whether they have been seen in any pipe. Clones share the flag.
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

    /// Wraps a reader so that everything read from it is searched for the fingerprint.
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
    /// The latest read, preceded by the end of the one before, since a match may span both.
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
