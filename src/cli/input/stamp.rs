//! Detects whether two paths name the same file, and whether a file has changed.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

pub(crate) use self::platform::{FileId, from_stream, is_device};

/// The identity, length and modification time of a regular file or a folder. Devices and pipes have
/// no stamp, since they store nothing.
#[derive(Clone, PartialEq)]
pub(crate) struct Stamp {
    pub(crate) id: FileId,
    pub(super) length: u64,
    modified: Option<SystemTime>,
}

pub(super) fn from_metadata(path: &Path, metadata: &Metadata) -> Option<Stamp> {
    let id = platform::id(path, metadata).filter(|_| metadata.is_file() || metadata.is_dir())?;
    Some(Stamp { id, length: metadata.len(), modified: metadata.modified().ok() })
}

pub(crate) fn id(path: &Path) -> Option<FileId> {
    from_path(path).map(|stamp| stamp.id)
}

pub(crate) fn from_path(path: &Path) -> Option<Stamp> {
    from_metadata(path, &path.metadata().ok()?)
}

#[cfg(unix)]
mod platform {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    use super::{Metadata, Path, Stamp};

    #[derive(Clone, PartialEq, Eq, Hash)]
    pub(crate) struct FileId(u64, u64);

    pub(super) fn id(_path: &Path, metadata: &Metadata) -> Option<FileId> {
        Some(FileId(metadata.dev(), metadata.ino()))
    }

    pub(crate) fn from_stream(stream: impl AsFd) -> Option<Stamp> {
        super::from_metadata(Path::new(""), &metadata(stream)?)
    }

    pub(crate) fn is_device(stream: impl AsFd) -> bool {
        metadata(stream).is_some_and(|metadata| metadata.file_type().is_char_device())
    }

    fn metadata(stream: impl AsFd) -> Option<Metadata> {
        std::fs::File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()
    }
}

#[cfg(not(unix))]
mod platform {
    use super::{Metadata, Path, Stamp};

    pub(crate) type FileId = std::path::PathBuf;

    pub(super) fn id(path: &Path, _metadata: &Metadata) -> Option<FileId> {
        path.canonicalize().ok()
    }

    pub(crate) fn from_stream<T>(_stream: T) -> Option<Stamp> {
        None
    }

    pub(crate) fn is_device(stream: impl std::io::IsTerminal) -> bool {
        stream.is_terminal()
    }
}
