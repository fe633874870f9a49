//! The inputs that a run was given.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use sudoku::parser::ReadOptions;

use super::folder;
use super::identity::FileId;
use super::source::{Origin, Source};

/// Folders are opened only as their turn comes.
pub(crate) struct Inputs {
    named: Vec<Source>,
    /// This run's own output, which a folder may hold.
    pub(super) left_out: Vec<FileId>,
    pub(super) options: ReadOptions,
}

impl Inputs {
    pub(crate) fn new(arguments: &[OsString], options: ReadOptions) -> Self {
        let named = match arguments {
            [] => vec![Source::named("-".as_ref(), &options)],
            _ => arguments.iter().map(|argument| Source::named(argument, &options)).collect(),
        };
        Self { named, left_out: Vec::new(), options }
    }

    pub(crate) fn has_folder(&self) -> bool {
        self.named.iter().any(|source| matches!(source.origin, Origin::Folder(_)))
    }

    pub(crate) fn are_several(&self) -> bool {
        self.named.len() > 1 || self.has_folder()
    }

    pub(crate) fn are_typed_live(&self) -> bool {
        self.named.iter().any(|source| matches!(source.origin, Origin::Stdin))
            && io::stdin().is_terminal()
    }

    /// The input that is this very file, among those named on the command line.
    pub(crate) fn find(&self, file: &FileId) -> Option<&Source> {
        self.named.iter().find(|source| source.identity().as_ref() == Some(file))
    }

    /// Whether this file lies in one of the folders.
    pub(crate) fn folders_hold(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        let holds =
            |folder: &Path| folder.canonicalize().is_ok_and(|folder| file.starts_with(folder));
        self.named
            .iter()
            .any(|source| matches!(&source.origin, Origin::Folder(folder) if holds(folder)))
    }

    pub(crate) fn leave_out(&mut self, output: impl IntoIterator<Item = FileId>) {
        self.left_out.extend(output);
    }

    /// Lists the folders now, so that the files can be looked over before any is read.
    pub(crate) fn list(&mut self) -> &mut Vec<Source> {
        self.named = self.take_sources().collect();
        &mut self.named
    }

    pub(super) fn take_sources(&mut self) -> Box<dyn Iterator<Item = Source> + Send> {
        let left_out = self.left_out.clone();
        Box::new(std::mem::take(&mut self.named).into_iter().flat_map(move |source| {
            let (folder, file) = match source.origin {
                Origin::Folder(path) => (Some(folder::walk(path, left_out.clone())), None),
                _ => (None, Some(source)),
            };
            folder.into_iter().flatten().chain(file)
        }))
    }
}
