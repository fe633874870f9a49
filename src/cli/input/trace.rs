//! Noticing that a pipe brings the contents of a certain file.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use memchr::memmem::Finder;

/// A file is known by so many of its first bytes. The smallest puzzle has the fewest.
const MOST_BYTES: u64 = 256;
const FEWEST_BYTES: usize = 16;

/// The start of a file, and whether any pipe has brought it. Its copies share that.
#[derive(Clone)]
pub(crate) struct Trace {
    start: Arc<[u8]>,
    is_found: Arc<AtomicBool>,
}

impl Trace {
    pub(crate) fn of(contents: impl Read) -> Option<Self> {
        let mut start = Vec::new();
        contents.take(MOST_BYTES).read_to_end(&mut start).ok()?;
        (start.len() >= FEWEST_BYTES)
            .then(|| Self { start: start.into(), is_found: Arc::default() })
    }

    pub(crate) fn is_found(&self) -> bool {
        self.is_found.load(Relaxed)
    }

    /// A reader that looks for the trace in what passes through it.
    pub(super) fn watch(&self, input: Box<dyn Read + Send>) -> Box<dyn Read + Send> {
        let finder = Finder::new(&self.start).into_owned();
        Box::new(Watched { input, finder, recent: Vec::new(), is_found: self.is_found.clone() })
    }
}

struct Watched {
    input: Box<dyn Read + Send>,
    finder: Finder<'static>,
    /// The end of the last read, since the trace may lie across two, and then this one.
    recent: Vec<u8>,
    is_found: Arc<AtomicBool>,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.recent.drain(..self.recent.len().saturating_sub(self.finder.needle().len()));
        self.recent.extend_from_slice(&buffer[..count]);
        self.is_found.fetch_or(self.finder.find(&self.recent).is_some(), Relaxed);
        Ok(count)
    }
}
