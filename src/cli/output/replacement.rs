//! Files that are replaced whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::{Builder, TempPath};

use super::access;
use crate::cli::pipeline::lock;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The temporary name of the file being written, which whichever thread ends the process must
/// remove. On Linux the file has no name until it is complete, so even a kill leaves nothing.
static UNFINISHED: Mutex<Option<TempPath>> = Mutex::new(None);

pub(crate) fn discard_unfinished_file() {
    lock(&UNFINISHED).take();
}

/// The same, and no file can be started or completed for as long as the result is held.
pub(super) fn discard_for_good() -> impl Sized {
    let mut unfinished = lock(&UNFINISHED);
    unfinished.take();
    unfinished
}

/// Only one may exist at a time.
pub(super) struct Replacement {
    pub(super) file: File,
    pub(super) target: PathBuf,
}

impl Replacement {
    /// Starts to replace the file at `path`, or what it links to.
    pub(super) fn start(path: &Path) -> io::Result<Self> {
        let target = follow_links(path)?;
        let old = match target.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        // A rename would succeed even on a file that may not be written.
        let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
        if old.as_ref().is_some_and(|old| old.permissions().readonly())
            || File::options().write(true).open(&target).is_err_and(is_denied)
        {
            return Err(io::Error::other("it is read-only; allow writing, or name another file"));
        }
        let mut unfinished = lock(&UNFINISHED);
        let file = nameless::create(folder_of(&target)).or_else(|_| {
            let (file, name) = name_beside(&target, |name| File::create_new(name))?;
            *unfinished = Some(name);
            io::Result::Ok(file)
        })?;
        old.map_or(Ok(()), |old| access::inherit(&file, &target, &old))?;
        Ok(Self { file, target })
    }

    /// Puts the new file in the old one's place.
    pub(super) fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        // The lock is held throughout, so that a signal cannot strike between naming and renaming.
        let mut unfinished = lock(&UNFINISHED);
        let name = match unfinished.take() {
            Some(name) => name,
            None => name_beside(&self.target, |name| nameless::link(&self.file, name))?.1,
        };
        drop(self.file);
        Ok(name.persist(&self.target)?)
    }
}

/// The name is hidden, so that folders skip it, and short, since the target's may be the longest.
fn name_beside<T>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    Ok(Builder::new().prefix(".sudoku-").make_in(folder_of(target), make)?.into_parts())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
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

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::{fd::AsRawFd, unix::fs::OpenOptionsExt};

    use nix::fcntl::{AT_FDCWD, AtFlags, OFlag};

    use super::{File, Path, io};

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        // Without this folder, the file could never be given a name.
        Path::new("/proc/self/fd").metadata()?;
        File::options().read(true).write(true).custom_flags(OFlag::O_TMPFILE.bits()).open(folder)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(nix::unistd::linkat(AT_FDCWD, &*handle, AT_FDCWD, name, AtFlags::AT_SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{ErrorKind, File, Path, io};

    pub(super) fn create(_folder: &Path) -> io::Result<File> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
