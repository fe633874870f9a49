//! Telling whether two names, or a name and an open stream, are the same file.

use std::path::Path;

pub(crate) use self::platform::FileId;

impl FileId {
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        Self::new(path, &path.metadata().ok()?)
    }
}

#[cfg(unix)]
mod platform {
    use std::fs::{File, Metadata};
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;

    /// The identity of a regular file or a folder. Devices and pipes have none, as they keep nothing.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub(crate) struct FileId(u64, u64);

    impl FileId {
        pub(crate) fn new(_path: &Path, metadata: &Metadata) -> Option<Self> {
            (metadata.is_file() || metadata.is_dir()).then(|| Self(metadata.dev(), metadata.ino()))
        }

        pub(crate) fn of_stream(stream: impl AsFd) -> Option<Self> {
            let file = File::from(stream.as_fd().try_clone_to_owned().ok()?);
            Self::new(Path::new(""), &file.metadata().ok()?)
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::fs::Metadata;
    use std::path::{Path, PathBuf};

    /// The identity of a regular file or a folder, as far as its name shows it.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub(crate) struct FileId(PathBuf);

    impl FileId {
        pub(crate) fn new(path: &Path, metadata: &Metadata) -> Option<Self> {
            path.canonicalize().ok().filter(|_| metadata.is_file() || metadata.is_dir()).map(Self)
        }

        pub(crate) fn of_stream<T>(_stream: T) -> Option<Self> {
            None
        }
    }
}
