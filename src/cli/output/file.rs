//! Files that are replaced whole or not at all.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use atomic_write_file::AtomicWriteFile;

use crate::cli::pipeline::lock;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The file being written. On Linux it has no name until it is complete; elsewhere it has a
/// temporary one, which must be removed from whichever thread ends the process.
static UNFINISHED: Mutex<Option<AtomicWriteFile>> = Mutex::new(None);

pub(crate) fn discard_unfinished_file() {
    lock(&UNFINISHED).take();
}

/// Where results are written. Only one may be a file at a time.
pub(super) enum Destination {
    Stdout,
    File(File),
}

impl Destination {
    /// Starts to replace the file at `path`, or what it links to. A device or pipe is written directly.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(io::Error::other("it names a folder; name a file, or use --output-dir"));
        }
        // Through these names, a file is a stream that the shell has opened and others write to.
        let is_stream =
            ["/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|name| path.starts_with(name));
        if is_stream || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return File::options().append(true).open(path).map(Self::File);
        }
        discard_on_signals()?;
        let target = follow_links(path)?;
        let mut unfinished = lock(&UNFINISHED);
        unfinished.insert(AtomicWriteFile::open(target)?).as_file().try_clone().map(Self::File)
    }

    pub(super) fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::File(file) => file.is_terminal(),
        }
    }

    /// Puts the new file in the old one's place.
    pub(super) fn commit(self) -> io::Result<()> {
        drop(self);
        // The lock is held throughout, so that a signal cannot strike between naming and renaming.
        let mut unfinished = lock(&UNFINISHED);
        unfinished.take().map_or(Ok(()), |file| file.sync_data().and_then(|()| file.commit()))
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => io::stdout().write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its links make a loop"))
}

#[cfg(unix)]
fn discard_on_signals() -> io::Result<()> {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    static IS_WATCHING: AtomicBool = AtomicBool::new(false);
    if IS_WATCHING.swap(true, Relaxed) {
        return Ok(());
    }
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    std::thread::Builder::new().spawn(move || {
        // Once the limit on file size no longer kills the process, it is a failed write like any other.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let mut unfinished = lock(&UNFINISHED);
            unfinished.take();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
fn discard_on_signals() -> io::Result<()> {
    Ok(())
}
