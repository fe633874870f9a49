//! A folder of result files that mirrors the inputs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sudoku::parser::{ReadError, ReadOptions};

use super::guard::Guard;
use crate::cli::format::Format;
use crate::cli::input::{Inputs, Origin, Source, stamp};

/// The folder of `--output-dir`. Each input gets a file there, named by adding the format's
/// extension to the input's relative path.
pub(super) struct Mirror {
    folder: PathBuf,
    format: Format,
    options: ReadOptions,
    /// Whether the output files are among the inputs, so that an existing one may be a user's own
    /// file.
    is_among_inputs: bool,
}

impl Mirror {
    /// Checks, before anything is written, that no result would replace an input or another result.
    /// It also removes the results of earlier runs from the inputs.
    pub(super) fn plan(folder: &Path, inputs: &mut Inputs, format: Format) -> Result<Self> {
        ensure!(
            folder.is_dir() || !folder.exists(),
            "cannot write into {}: it is not a folder",
            folder.display()
        );
        let is_among_inputs = inputs.folders_contain(folder);
        Guard::separate_from_inputs(None, inputs)?;
        let options = inputs.options.clone();
        let sources = inputs.list_and_stamp();
        let mut mirror = Self { folder: folder.to_owned(), format, options, is_among_inputs };
        let replaced = mirror.replaced_inputs(sources);
        let is_replaced = |source: &Source| source.id().is_some_and(|id| replaced.contains(id));
        if let Some(source) =
            sources.iter().find(|source| source.must_not_be_replaced() && is_replaced(source))
        {
            bail!("a result would replace the input {}; choose another --output-dir", source.name);
        }
        mirror.is_among_inputs |= !replaced.is_empty();
        let mut are_results = mirror.earlier_results(sources).into_iter();
        sources.retain(|source| are_results.next() == Some(false) && !is_replaced(source));

        let mut source_by_output: HashMap<PathBuf, &Source> = HashMap::new();
        for source in sources.iter() {
            let path = mirror.path_for(source);
            match source_by_output.get(&path) {
                Some(earlier) if has_results(earlier) && has_results(source) => {
                    bail!(
                        "{} and {} would both be written to {}; rename one of them, or give each its own --output-dir",
                        earlier.name,
                        source.name,
                        path.display()
                    )
                }
                Some(earlier) if has_results(earlier) => {}
                _ => {
                    source_by_output.insert(path, source);
                }
            }
        }
        Ok(mirror)
    }

    /// The input files that are at the output path of another input.
    fn replaced_inputs(&self, sources: &[Source]) -> HashSet<stamp::FileId> {
        let inputs: HashSet<_> = sources.iter().filter_map(Source::id).collect();
        // Shorter names come first, so that an old result is recognised before it is treated as an
        // input.
        let mut sources: Vec<&Source> = sources.iter().collect();
        sources.sort_by_key(|source| source.relative_path.as_os_str().len());
        let mut replaced = HashSet::new();
        for source in sources {
            let is_read = source.id().is_none_or(|id| !replaced.contains(id));
            if let Some(old) = stamp::id(&self.path_for(source))
                && is_read
                && inputs.contains(&old)
                && has_results(source)
            {
                replaced.insert(old);
            }
        }
        replaced
    }

    /// For each source, whether it is the result of an earlier run, either in another format or for
    /// an input that no longer exists.
    fn earlier_results(&self, sources: &[Source]) -> Vec<bool> {
        let by_path: HashMap<&Path, &Source> =
            sources.iter().map(|source| (&*source.relative_path, source)).collect();
        let folder = self.folder.canonicalize().ok().filter(|_| self.is_among_inputs);
        let is_result = |file: &Source| {
            let (Origin::File(path), Some(folder)) = (&file.origin, &folder) else { return None };
            let relative_path = path.canonicalize().ok()?.strip_prefix(folder).ok()?.to_owned();
            let input_name = relative_path.with_extension("");
            let input = by_path.get(&*input_name).copied();
            let is_beside_inputs = relative_path == file.relative_path;
            if !Format::has_result_extension(&relative_path) || is_beside_inputs && input.is_none()
            {
                return None;
            }
            // A file that this run will replace is not read anyway, and its guard checks it later.
            if input
                .is_some_and(|input| self.path_for(input).extension() == relative_path.extension())
            {
                return None;
            }
            let guard = Guard::for_source(
                input,
                !is_beside_inputs || input_name.extension().is_some(),
                &self.options,
            );
            if input_name.extension().is_some() || input.is_some() && !is_beside_inputs {
                Some(guard.looks_like_results(path))
            } else {
                Some(guard.would_lose_nothing(path))
            }
        };
        sources.iter().map(|file| file.is_from_folder && is_result(file) == Some(true)).collect()
    }

    /// The guard that a source's result file needs, if any.
    pub(super) fn guard_for(&self, source: &Source) -> Option<Guard> {
        // Next to an input `week1`, a file `week1.txt` may be the user's own. A name such as
        // `week1.csv.txt` can only be a result.
        let is_beside =
            || source.id() == stamp::id(&self.folder.join(&source.relative_path)).as_ref();
        let is_name_distinctive = || source.relative_path.extension().is_some() || !is_beside();
        self.is_among_inputs
            .then(|| Guard::for_source(Some(source), is_name_distinctive(), &self.options))
    }

    /// Creates the folder for a source's results, and returns the path of their file.
    pub(super) fn create_folder_for(&self, source: &Source) -> Result<PathBuf> {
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

/// Whether a source will get a result file. A file without puzzles in a folder gets none, so two
/// folders may each have a README without a conflict.
fn has_results(source: &Source) -> bool {
    let first_item = || source.open(&ReadOptions::new()).ok()?.next();
    let has_puzzles = || matches!(first_item(), Some(Ok(_) | Err(ReadError::Invalid(_))));
    !matches!(source.origin, Origin::Unreadable(_)) && (!source.is_from_folder || has_puzzles())
}
