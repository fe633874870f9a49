//! A folder of result files that mirrors the inputs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sudoku::parser::{ReadError, ReadOptions};

use super::guard::Guard;
use crate::cli::format::Format;
use crate::cli::input::{Inputs, Origin, Source, stamp};

pub(super) struct Mirror {
    folder: PathBuf,
    format: Format,
    options: ReadOptions,
    /// The old results lie among the inputs, and so may be someone's own files.
    is_among_inputs: bool,
    /// They lie right beside their inputs, and not in a folder of their own.
    is_beside_inputs: bool,
}

impl Mirror {
    /// Makes sure, before anything is written, that no result would replace an input or another result.
    pub(super) fn plan(folder: &Path, inputs: &mut Inputs, format: Format) -> Result<Self> {
        ensure!(
            folder.is_dir() || !folder.exists(),
            "cannot write into {}: it is not a folder",
            folder.display()
        );
        inputs.results_folder = stamp::id(folder);
        let is_among_inputs = inputs.has_in_folder(folder);
        Guard::keep_apart(None, inputs)?;
        let (options, sources) = (inputs.options.clone(), inputs.list());
        let mut mirror = Self {
            folder: folder.to_owned(),
            format,
            options,
            is_among_inputs,
            is_beside_inputs: false,
        };
        let replaced = mirror.replaced(sources);
        let is_replaced = |source: &Source| source.id().is_some_and(|id| replaced.contains(id));
        if let Some(source) = sources.iter().find(|it| !it.is_from_folder && is_replaced(it)) {
            bail!("a result would replace the input {}; choose another --output-dir", source.name);
        }
        let listed = sources.len();
        sources.retain(|it| !is_replaced(it) && !matches!(it.origin, Origin::Folder(_)));
        mirror.is_among_inputs |= sources.len() < listed;
        mirror.is_beside_inputs =
            mirror.is_among_inputs && sources.iter().any(|source| mirror.holds(source));
        mirror.leave_out_other_formats(sources);

        let mut writers: HashMap<PathBuf, &Source> = HashMap::new();
        for source in sources.iter() {
            let path = mirror.path_for(source);
            match writers.get(&path) {
                Some(earlier) if has_results(earlier) && has_results(source) => {
                    bail!(
                        "{} and {} would both be written to {}; rename one, or run them apart",
                        earlier.name,
                        source.name,
                        path.display()
                    )
                }
                Some(earlier) if has_results(earlier) => {}
                _ => drop(writers.insert(path, source)),
            }
        }
        Ok(mirror)
    }

    /// The inputs that are in the place of another input's results.
    fn replaced(&self, sources: &[Source]) -> HashSet<stamp::FileId> {
        let inputs: HashSet<_> = sources.iter().filter_map(Source::id).collect();
        // Short names first: an old result is then known as one before its own turn comes.
        let mut sources: Vec<&Source> = sources.iter().collect();
        sources.sort_by_key(|source| source.relative_path.as_os_str().len());
        let mut replaced = HashSet::new();
        for source in sources {
            let is_read = source.id().is_none_or(|id| !replaced.contains(id));
            let old = stamp::id(&self.path_for(source));
            replaced
                .extend(old.filter(|old| is_read && inputs.contains(old) && has_results(source)));
        }
        replaced
    }

    /// Whether a source lies where the mirror would put a file of its name.
    fn holds(&self, source: &Source) -> bool {
        source.id().is_some()
            && source.id() == stamp::id(&self.folder.join(&source.relative_path)).as_ref()
    }

    /// Takes out the results that earlier runs have written beside the inputs in other formats.
    fn leave_out_other_formats(&self, sources: &mut Vec<Source>) {
        let by_path: HashMap<&Path, &Source> =
            sources.iter().map(|source| (&*source.relative_path, source)).collect();
        let is_result = |file: &Source| {
            let (Origin::File(path), relative) = (&file.origin, &file.relative_path) else {
                return false;
            };
            let input = by_path
                .get(&*relative.with_extension(""))
                .filter(|_| Format::is_named_as_result(relative));
            input.is_some_and(|input| {
                file.is_from_folder
                    && self.holds(file)
                    && self.guard_of(input).is_earlier_result(path)
            })
        };
        let mut are_results = sources.iter().map(is_result).collect::<Vec<bool>>().into_iter();
        sources.retain(|_| are_results.next() == Some(false));
    }

    /// The guard that a source's result file needs, if any.
    pub(super) fn guard_for(&self, source: &Source) -> Option<Guard> {
        self.is_among_inputs.then(|| self.guard_of(source))
    }

    fn guard_of(&self, source: &Source) -> Guard {
        // Beside `week1`, a `week1.txt` may be anyone's. Nobody would call a file `week1.csv.txt`.
        let is_name_telling = !self.is_beside_inputs || source.relative_path.extension().is_some();
        Guard::for_source(source, is_name_telling, &self.options)
    }

    /// The path of a source's results, once its folder has been made.
    pub(super) fn make_room_for(&self, source: &Source) -> Result<PathBuf> {
        let path = self.path_for(source);
        let folder = path.parent().unwrap_or(&self.folder);
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(path)
    }

    fn path_for(&self, source: &Source) -> PathBuf {
        let mut path = self.folder.join(&source.relative_path).into_os_string();
        path.push(format!(".{}", self.format.extension()));
        path.into()
    }
}

/// Two folders may each have a README, and those get no result file.
fn has_results(source: &Source) -> bool {
    let first_item = || source.open(&ReadOptions::new()).ok()?.next();
    let has_puzzles = || matches!(first_item(), Some(Ok(_) | Err(ReadError::Invalid(_))));
    !matches!(source.origin, Origin::Unreadable(_)) && (!source.is_from_folder || has_puzzles())
}
