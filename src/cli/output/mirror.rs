//! A folder of result files that mirrors the inputs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sudoku::parser::{ReadError, ReadOptions};

use super::guard::Guard;
use crate::cli::format::Format;
use crate::cli::input::{FileId, Inputs, Origin, Source};

pub(super) struct Mirror {
    folder: PathBuf,
    format: Format,
}

impl Mirror {
    /// Makes sure, before anything is written, that no result would replace an input or another result.
    pub(super) fn plan(folder: &Path, inputs: &mut Inputs, guard: Guard) -> Result<Self> {
        ensure!(
            folder.is_dir() || !folder.exists(),
            "cannot write into {}: it is not a folder",
            folder.display()
        );
        let mirror = Self { folder: folder.to_owned(), format: guard.format };
        inputs.leave_out(FileId::of_path(folder));
        let sources = inputs.list();

        let old_results: HashSet<FileId> =
            sources.iter().filter_map(|source| FileId::of_path(&mirror.path_for(source))).collect();
        let is_result = |source: &Source| {
            !old_results.is_empty() && source.identity().is_some_and(|id| old_results.contains(&id))
        };
        let is_earlier_result = |source: &Source| {
            source.is_from_folder
                && is_result(source)
                && !matches!(&source.origin, Origin::File(path) if guard.is_someones_puzzles(path))
        };
        sources.retain(|source| !is_earlier_result(source));
        if let Some(source) = sources.iter().find(|source| is_result(source)) {
            bail!("a result would replace the input {}; choose another --output-dir", source.name);
        }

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
    let first_item = || source.open(&ReadOptions::new(), &[]).ok()??.next();
    match source.origin {
        Origin::Unreadable(_) => false,
        _ => {
            !source.is_from_folder
                || matches!(first_item(), Some(Ok(_) | Err(ReadError::Invalid(_))))
        }
    }
}
