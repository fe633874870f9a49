//! One input, and how to open it.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use sudoku::parser::{ReadError, ReadOptions};

use super::any_reader::AnyReader;
use super::archive::Member;
use super::argument;
use super::fingerprint::Fingerprint;
use super::pipe::Pipe;
use super::stamp::{self, FileId, Stamp};
use super::terminal_input::TerminalInput;
use crate::cli::terminal;

/// The reason given for not reading a file that has changed since it was stamped.
pub(crate) const CHANGED_DURING_RUN: &str = "this file was not read, because it changed during the run and may hold the run's own results; if it holds puzzles, run the command again";

/// One input: a file, a stream, or a puzzle given as an argument.
#[derive(Clone)]
pub(crate) struct Source {
    /// The name used in messages and results. It may hold control characters.
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// The path relative to the input folder, or just the file name if it was named directly.
    pub(crate) relative_path: PathBuf,
    pub(crate) is_from_folder: bool,
    /// The state of the file before any result was written, if that was recorded.
    pub(crate) stamp: Option<Stamp>,
    /// The start of the output file, to be searched for while this source is read.
    pub(crate) fingerprint: Option<Fingerprint>,
}

/// Where the bytes of a source come from.
#[derive(Clone)]
pub(crate) enum Origin {
    Stdin,
    Argument(String),
    File(PathBuf),
    /// A named pipe or a device: reading it may block.
    Stream(PathBuf),
    Folder(PathBuf),
    /// One file in a zip archive.
    InArchive(PathBuf, Member),
    /// A source that cannot be opened, with the reason.
    Unreadable(String),
}

impl Origin {
    pub(super) fn stamp(&self) -> Option<Stamp> {
        match self {
            Self::Stdin => stamp::from_stream(io::stdin()),
            Self::File(path) | Self::InArchive(path, _) => stamp::from_path(path),
            _ => None,
        }
    }
}

impl Source {
    pub(crate) fn from_argument(argument: &OsStr, options: &ReadOptions) -> Self {
        let path = Path::new(argument);
        let (origin, placeholder) = match path.metadata() {
            _ if argument == "-" => (Origin::Stdin, Some("stdin")),
            Ok(metadata) if metadata.is_dir() => (Origin::Folder(path.into()), None),
            Ok(metadata) if metadata.is_file() => (Origin::File(path.into()), None),
            Ok(_) => (Origin::Stream(path.into()), None),
            Err(error) => match argument.to_str().filter(|text| argument::is_puzzle(text, options))
            {
                Some(text) => (Origin::Argument(text.into()), Some("argument")),
                None => (
                    Origin::Unreadable(argument::describe_unreadable(
                        &argument.to_string_lossy(),
                        &error,
                    )),
                    None,
                ),
            },
        };
        Self {
            name: placeholder
                .map_or_else(|| argument.to_string_lossy().into(), |name| format!("<{name}>")),
            stamp: origin.stamp(),
            origin,
            relative_path: placeholder
                .map(OsStr::new)
                .or(path.file_name())
                .unwrap_or(argument)
                .into(),
            is_from_folder: false,
            fingerprint: None,
        }
    }

    pub(crate) fn id(&self) -> Option<&FileId> {
        self.stamp.as_ref().map(|stamp| &stamp.id)
    }

    /// Whether no output may replace this file, because the user named it or it is an archive.
    pub(crate) fn must_not_be_replaced(&self) -> bool {
        !self.is_from_folder || matches!(self.origin, Origin::InArchive(..))
    }

    pub(crate) fn can_be_read_again(&self) -> bool {
        matches!(self.origin, Origin::File(_) | Origin::InArchive(..) | Origin::Argument(_))
    }

    /// Whether the user entered the puzzle, as an argument or at the terminal.
    pub(crate) fn is_typed(&self) -> bool {
        matches!(self.origin, Origin::Argument(_)) || self.is_terminal_input()
    }

    pub(crate) fn is_terminal_input(&self) -> bool {
        matches!(self.origin, Origin::Stdin) && io::stdin().is_terminal()
    }

    pub(crate) fn may_block(&self) -> bool {
        matches!(self.origin, Origin::Stdin | Origin::Stream(_)) && self.stamp.is_none()
    }

    /// Opens a reader. A file is read only up to its stamped length, since anything appended later
    /// may be this run's own results.
    pub(crate) fn open(&self, options: &ReadOptions) -> Result<AnyReader, ReadError> {
        // An empty file is still tried, to learn whether it can be read.
        let length =
            |stamp: &Option<Stamp>| stamp.as_ref().map_or(u64::MAX, |stamp| stamp.length.max(1));
        let input: Box<dyn Read + Send> = match &self.origin {
            // Rows are validated only on Unix, since other systems cannot distinguish a paste from
            // typing.
            Origin::Stdin if cfg!(unix) && self.is_terminal_input() => {
                Box::new(TerminalInput::default())
            }
            Origin::Stdin if self.may_block() && !self.is_terminal_input() => {
                Box::new(Pipe::new(terminal::unbuffered_stdin()?))
            }
            Origin::Stdin => Box::new(io::stdin().take(length(&self.stamp))),
            Origin::Argument(text) => Box::new(Cursor::new(text.clone())),
            Origin::Stream(_) if self.is_from_folder => {
                return Err(ReadError::NoPuzzle("this is not a regular file"));
            }
            Origin::Stream(path) => Box::new(Pipe::new(File::open(path)?)),
            Origin::File(path) | Origin::Folder(path) | Origin::InArchive(path, _) => {
                let file = File::open(path)?;
                let current_stamp = stamp::from_metadata(path, &file.metadata()?);
                if self.stamp.is_some() && self.stamp != current_stamp {
                    return Err(ReadError::NoPuzzle(CHANGED_DURING_RUN));
                }
                match &self.origin {
                    Origin::InArchive(_, member) => Box::new(member.open(file)?),
                    _ => Box::new(file.take(length(&current_stamp))),
                }
            }
            Origin::Unreadable(reason) => return Err(io::Error::other(reason.clone()).into()),
        };
        let input = match &self.fingerprint {
            Some(fingerprint) => fingerprint.watch(input),
            None => input,
        };
        let options = options.clone().interactive(self.is_terminal_input());
        let options = match (&self.origin, self.relative_path.file_stem()) {
            (Origin::Stdin | Origin::Argument(_), _) | (_, None) => options,
            (_, Some(name)) => options.name(name.to_string_lossy()),
        };
        let options = if self.is_from_folder { options } else { options.pictures(true) };
        Ok(AnyReader::with_options(input, options))
    }
}
