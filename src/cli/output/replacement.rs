//! Replaces files atomically: either the whole new file appears, or the old one stays.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::{Builder, TempPath};

use super::access;
use crate::cli::pipeline::lock;

/// The longest chain of symbolic links that is followed, which is the same as on Linux.
const MAX_LINKS: usize = 40;

/// The temporary names of the files being written. The thread that ends the process must remove
/// them. On Linux a file has no name until it is complete, so even a kill leaves nothing behind.
static UNFINISHED: Mutex<BTreeMap<PathBuf, TempPath>> = Mutex::new(BTreeMap::new());

/// Deletes the temporary files and returns the lock. No output file can be created or committed
/// until the lock is dropped.
pub(crate) fn discard_unfinished_files() -> impl Sized {
    let mut unfinished = lock(&UNFINISHED);
    unfinished.clear();
    unfinished
}

/// A temporary file that replaces `target` when it is committed, and is deleted otherwise.
pub(super) struct Replacement {
    pub(super) file: File,
    pub(super) target: PathBuf,
    name: Option<TemporaryName>,
    is_synced: bool,
}

/// A key of `UNFINISHED`. Its file is deleted when it is dropped.
struct TemporaryName(PathBuf);

impl Drop for TemporaryName {
    fn drop(&mut self) {
        lock(&UNFINISHED).remove(&self.0);
    }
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
        let (file, name) = match system::create_unnamed(folder_of(&target)) {
            Ok(file) => (file, None),
            Err(_) if matches!(folder_of(&target).try_exists(), Ok(false)) => {
                return Err(io::Error::other("its folder does not exist; create the folder first"));
            }
            Err(_) => {
                let mut unfinished = lock(&UNFINISHED);
                let (file, path) = create_temporary_beside(&target, |name| File::create_new(name))?;
                let name = TemporaryName(path.to_path_buf());
                unfinished.insert(name.0.clone(), path);
                (file, Some(name))
            }
        };
        if let Some(old) = old {
            access::inherit(&file, &target, &old)?;
        }
        Ok(Self { file, target, name, is_synced: false })
    }

    /// Puts the new file in the old one's place, once it is safely on the disk.
    pub(super) fn commit(self) -> io::Result<()> {
        if !self.is_synced {
            self.file.sync_all()?;
        }
        // The lock is held throughout, so that a signal cannot end the process between naming the
        // file and renaming it.
        let mut unfinished = lock(&UNFINISHED);
        let name = match self.name.as_ref().and_then(|name| unfinished.remove(&name.0)) {
            Some(name) => name,
            None => create_temporary_beside(&self.target, |name| system::link(&self.file, name))?.1,
        };
        drop(self.file);
        Ok(name.persist(&self.target)?)
    }
}

/// Syncs many files to the disk with one call, where the system can. Otherwise each file is synced
/// when it is committed, which also shows which file an error belongs to.
pub(super) fn sync_together(files: &mut [Replacement]) {
    /// Syncing a whole file system also waits for other programs' data, so fewer files than this
    /// are synced one by one.
    const MIN_FILES: usize = 4;
    if files.len() >= MIN_FILES && system::sync_file_systems(files).is_ok() {
        files.iter_mut().for_each(|file| file.is_synced = true);
    }
}

/// Calls `make` with a temporary name in the target's folder. The name is hidden, so that folder
/// listings skip it. It does not include the target's name, which may already have the maximum
/// length.
fn create_temporary_beside<T>(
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
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its links make a loop; name another file"))
}

#[cfg(target_os = "linux")]
mod system {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

    use nix::fcntl::{AT_FDCWD, AtFlags, OFlag};

    use super::{File, Path, Replacement, io};

    pub(super) fn create_unnamed(folder: &Path) -> io::Result<File> {
        // Without this folder, the file could never be given a name.
        Path::new("/proc/self/fd").metadata()?;
        File::options().read(true).write(true).custom_flags(OFlag::O_TMPFILE.bits()).open(folder)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(nix::unistd::linkat(AT_FDCWD, &*handle, AT_FDCWD, name, AtFlags::AT_SYMLINK_FOLLOW)?)
    }

    /// Syncs each file system once. Links may have put the files on several.
    pub(super) fn sync_file_systems(files: &[Replacement]) -> io::Result<()> {
        let mut synced = Vec::new();
        for Replacement { file, .. } in files {
            let device = file.metadata()?.dev();
            if !synced.contains(&device) {
                rustix::fs::syncfs(file)?;
                synced.push(device);
            }
        }
        Ok(())
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::{ErrorKind, File, Path, Replacement, io};

    pub(super) fn create_unnamed(_folder: &Path) -> io::Result<File> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(super) fn sync_file_systems(_files: &[Replacement]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
