//! Where results are written.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::replacement::Replacement;
use crate::cli::format::is_compressed;

pub(super) enum Destination {
    Stdout,
    /// A device or pipe, which is written directly.
    Stream(File),
    File(Replacement),
    Gzip(Box<GzEncoder<Self>>),
}

impl Destination {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let plain = Self::open_plain(path)?;
        Ok(if is_compressed(path) {
            Self::Gzip(GzEncoder::new(plain, Compression::default()).into())
        } else {
            plain
        })
    }

    fn open_plain(path: &Path) -> io::Result<Self> {
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(io::Error::other("it names a folder; name a file, or use --output-dir"));
        }
        // These paths name a stream that the shell has opened and that others may write to. It must
        // not be replaced, even if it is a regular file.
        let is_stream =
            ["/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|name| path.starts_with(name));
        if is_stream || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return File::options().append(true).open(path).map(Self::Stream);
        }
        Replacement::start(path).map(Self::File)
    }

    /// Writes any buffered bytes, and returns the file that is to be committed, if there is one.
    pub(super) fn finish(self) -> io::Result<Option<Replacement>> {
        match self {
            Self::Stdout | Self::Stream(_) => Ok(None),
            Self::File(replacement) => Ok(Some(replacement)),
            Self::Gzip(encoder) => encoder.finish()?.finish(),
        }
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdout if io::stdout().is_terminal())
            || matches!(self, Self::Stream(stream) if stream.is_terminal())
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => io::stdout().write(bytes),
            Self::Stream(file) | Self::File(Replacement { file, .. }) => file.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
        }
    }

    /// Flushes only standard output, where a reader may be waiting. Flushing a compressor would
    /// change the bytes that it produces.
    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
