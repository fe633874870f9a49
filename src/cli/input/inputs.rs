//! The inputs that a run was given.

use std::ffi::OsString;
use std::path::Path;

use sudoku::parser::ReadOptions;

use super::argument;
use super::folder;
use super::source::{Origin, Source};

/// A second thread helps to stamp the files if each thread gets at least this many.
const MIN_FILES_PER_THREAD: usize = 200;

/// The sources that the arguments name. A folder is listed only when reading reaches it, unless a
/// caller asks for the list earlier.
pub(crate) struct Inputs {
    named: Vec<Source>,
    pub(crate) options: ReadOptions,
}

impl Inputs {
    pub(crate) fn new(arguments: &[OsString], options: ReadOptions) -> Self {
        let named = match &argument::join_split_puzzles(arguments, &options)[..] {
            [] => vec![Source::from_argument("-".as_ref(), &options)],
            arguments => {
                arguments.iter().map(|name| Source::from_argument(name, &options)).collect()
            }
        };
        let unpacked =
            |source: Source| folder::list_archive(&source).unwrap_or_else(|| vec![source]);
        Self { named: named.into_iter().flat_map(unpacked).collect(), options }
    }

    pub(crate) fn has_folder(&self) -> bool {
        self.named
            .iter()
            .any(|source| source.is_from_folder || matches!(source.origin, Origin::Folder(_)))
    }

    /// Whether a path, even a hidden one, is inside one of the input folders. Call this before
    /// listing the folders, which replaces them with their files.
    pub(crate) fn folders_contain(&self, path: &Path) -> bool {
        // For a link, both its target and its own folder are checked.
        let locations = [Some(path), path.parent().filter(|_| path.is_symlink())]
            .map(|location| Path::new(".").join(location?).canonicalize().ok());
        let contains_path = |folder: &Path| {
            folder.canonicalize().is_ok_and(|folder| {
                locations.iter().flatten().any(|location| location.starts_with(&folder))
            })
        };
        self.named
            .iter()
            .any(|source| matches!(&source.origin, Origin::Folder(folder) if contains_path(folder)))
    }

    pub(crate) fn has_several_sources(&self) -> bool {
        self.named.len() > 1 || self.has_folder()
    }

    pub(crate) fn has_terminal_input(&self) -> bool {
        self.named.iter().any(Source::is_terminal_input)
    }

    /// Replaces each folder with its files, and returns all sources.
    pub(crate) fn list_sources(&mut self) -> &[Source] {
        self.named = self.take_sources().collect();
        &self.named
    }

    /// Like `list_sources`, and also stamps each file. A file that is created or changed later is
    /// then not mistaken for an input.
    pub(crate) fn list_and_stamp(&mut self) -> &mut Vec<Source> {
        self.list_sources();
        let stamp = |source: &mut Source| {
            source.stamp = source.stamp.take().or_else(|| source.origin.stamp())
        };
        let half = self.named.len() / 2;
        let (first, rest) =
            self.named.split_at_mut(if half < MIN_FILES_PER_THREAD { 0 } else { half });
        std::thread::scope(|scope| {
            if !first.is_empty() {
                scope.spawn(|| first.iter_mut().for_each(stamp));
            }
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
