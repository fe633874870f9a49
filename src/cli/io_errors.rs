//! The operating system's errors in plain words.

use std::error::Error;
use std::io::{self, ErrorKind};

use sudoku::parser::ReadError;

/// The text of an error. One that comes from the operating system is reworded to say what to do,
/// and loses its number.
pub(crate) fn describe(error: &(dyn Error + 'static)) -> String {
    let io_error = match error.downcast_ref() {
        Some(ReadError::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    let text = error.to_string();
    let Some((kind, code)) = io_error.and_then(|cause| Some((cause.kind(), cause.raw_os_error()?)))
    else {
        return text;
    };
    match kind {
        ErrorKind::NotFound => "there is no such file or folder; check the name",
        ErrorKind::NotADirectory => "a file in this path is used as a folder; check the name",
        ErrorKind::InvalidFilename => "the name is too long, or is not allowed for a file",
        ErrorKind::PermissionDenied => {
            "permission was denied; check the permissions of the file and its folder"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "there is no space left on the disk; free some, or write somewhere else"
        }
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only; write somewhere else",
        _ => text.trim_end_matches(&format!(" (os error {code})")),
    }
    .into()
}
