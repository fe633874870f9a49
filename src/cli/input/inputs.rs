//! The inputs that a run was given.

use std::ffi::OsString;
use std::path::Path;

use sudoku::parser::ReadOptions;

use super::folder;
use super::source::{Origin, Source};
use super::typed;

/// So many files are worth a second thread to stamp them.
const MANY_FILES: usize = 200;

/// Folders are opened only as their turn comes.
pub(crate) struct Inputs {
    named: Vec<Source>,
    pub(crate) options: ReadOptions,
}

impl Inputs {
    pub(crate) fn new(arguments: &[OsString], options: ReadOptions) -> Self {
        let named = match &typed::join_pieces(arguments, &options)[..] {
            [] => vec![Source::named("-".as_ref(), &options)],
            arguments => {
                arguments.iter().map(|argument| Source::named(argument, &options)).collect()
            }
        };
        let unpacked = |source: Source| folder::in_archive(&source).unwrap_or_else(|| vec![source]);
        Self { named: named.into_iter().flat_map(unpacked).collect(), options }
    }

    pub(crate) fn has_folder(&self) -> bool {
        self.named
            .iter()
            .any(|source| source.is_from_folder || matches!(source.origin, Origin::Folder(_)))
    }

    /// Whether a file or a folder lies in a named folder, even hidden. It must be asked before they are listed.
    pub(crate) fn has_in_folder(&self, path: &Path) -> bool {
        // A link counts both where it lies and where it leads.
        let places = [Some(path), path.parent().filter(|_| path.is_symlink())]
            .map(|place| Path::new(".").join(place?).canonicalize().ok());
        let holds = |folder: &Path| {
            folder
                .canonicalize()
                .is_ok_and(|folder| places.iter().flatten().any(|place| place.starts_with(&folder)))
        };
        self.named
            .iter()
            .any(|source| matches!(&source.origin, Origin::Folder(folder) if holds(folder)))
    }

    pub(crate) fn are_several(&self) -> bool {
        self.named.len() > 1 || self.has_folder()
    }

    pub(crate) fn are_typed_live(&self) -> bool {
        self.named.iter().any(Source::is_typed_live)
    }

    /// Lists the folders now.
    pub(crate) fn sources(&mut self) -> &[Source] {
        self.named = self.take_sources().collect();
        &self.named
    }

    /// Lists the folders now, and stamps their files, so that no later file is taken for an input.
    pub(crate) fn list(&mut self) -> &mut Vec<Source> {
        self.sources();
        let stamp = |it: &mut Source| it.stamp = it.stamp.take().or_else(|| it.origin.stamp());
        let half = self.named.len() / 2;
        let (first, rest) = self.named.split_at_mut(if half < MANY_FILES { 0 } else { half });
        std::thread::scope(|scope| {
            (!first.is_empty()).then(|| scope.spawn(|| first.iter_mut().for_each(stamp)));
            rest.iter_mut().for_each(stamp);
        });
        &mut self.named
    }

    pub(super) fn take_sources(&mut self) -> Box<dyn Iterator<Item = Source> + Send> {
        Box::new(std::mem::take(&mut self.named).into_iter().flat_map(|source| {
            let (folder, file) = match source.origin {
                Origin::Folder(path) => (Some(folder::walk(path)), None),
                _ => (None, Some(source)),
            };
            folder.into_iter().flatten().chain(file)
        }))
    }
}
