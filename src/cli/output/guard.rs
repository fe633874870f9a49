//! Keeping a run's output from replacing its input, or from being read as input.
//!
//! A file that is named as an input is never replaced. One that merely lies in an input folder
//! may be the result of an earlier run, which must not stop the next. No look at it can tell, so
//! it is left unread, and is replaced only if every unsolved puzzle in it has another copy.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{self, Seek};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use sudoku::parser::{ErrorKind, ReadError, ReadOptions};

use super::replacement::Replacement;
use crate::cli::input::{AnyReader, Inputs, Origin, Source, stamp};

/// Where the puzzles of an old file may have copies, besides the file that replaces it.
#[derive(Clone)]
pub(super) struct Guard {
    pub(super) sources: Arc<[Source]>,
    pub(super) options: ReadOptions,
}

impl Guard {
    /// Takes the output, a file or else standard output, from the inputs; a file then has a guard.
    pub(super) fn keep_apart(output: Option<&Path>, inputs: &mut Inputs) -> Result<Option<Self>> {
        // Listing delays the first result, and little that goes to a terminal comes back.
        if output.is_none() && stamp::is_device(io::stdout()) && stamp::is_device(io::stderr()) {
            return Ok(None);
        }
        let results = output.map_or_else(|| stamp::of_stream(io::stdout()), stamp::of_path);
        let [results, remarks] = [results, stamp::of_stream(io::stderr())].map(|it| Some(it?.id));
        let is_results = |source: &Source| results.is_some() && source.id() == results.as_ref();
        let is_remarks = |source: &Source| remarks.is_some() && source.id() == remarks.as_ref();
        let (options, sources) = (inputs.options.clone(), inputs.list());
        if let Some(source) = sources.iter().find(|it| !it.is_from_folder && is_results(it)) {
            bail!("the output would replace the input {}; write to another file", source.name);
        }
        let needs_guard = output.is_some() && sources.iter().any(is_results);
        sources.retain(|it| !(it.is_from_folder && (is_results(it) || is_remarks(it))));
        // A file's results appear only at the end, so any change before then is someone else's.
        let is_to_file = output.is_some_and(|path| path.is_file() || !path.exists());
        let files = sources.iter_mut().filter(|it| matches!(it.origin, Origin::File(_)));
        files.filter(|_| is_to_file).for_each(|source| source.stamp = None);
        Ok(needs_guard.then(|| Self { sources: sources[..].into(), options }))
    }

    /// Fails if the replacement would lose a puzzle.
    pub(super) fn check(&self, new: &mut Replacement) -> io::Result<()> {
        let old = match File::open(&new.target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            old => AnyReader::with_options(Box::new(old?), self.options.clone()),
        };
        let mut at_risk = unsolved(old).collect::<io::Result<HashMap<_, _>>>()?;
        new.file.rewind()?;
        let new = AnyReader::with_options(Box::new(new.file.try_clone()?), self.options.clone());
        let new = unsolved(new).flatten();
        let files = self.sources.iter().filter(|source| matches!(source.origin, Origin::File(_)));
        let others = files.filter_map(|source| source.open(&self.options).ok()).flatten().flatten();
        let mut copies = new.map(|(it, _)| it).chain(others.map(|entry| digest(entry.puzzle)));
        while !at_risk.is_empty() && copies.next().map(|it| at_risk.remove(&it)).is_some() {}
        let Some(line) = at_risk.into_values().min() else { return Ok(()) };
        Err(io::Error::other(format!(
            "it would replace the input, whose line {line} has a puzzle found nowhere else; \
             write elsewhere, or delete the file if it is an old result"
        )))
    }
}

/// The digest and line of each unsolved puzzle, and of each damaged one, which may yet be mended.
fn unsolved(reader: AnyReader) -> impl Iterator<Item = io::Result<(u64, u64)>> {
    reader.filter_map(|item| match item {
        Ok(it) if !it.puzzle.givens().is_full() => Some(Ok((digest(it.puzzle), it.line))),
        Err(ReadError::Invalid(it)) if it.kind() != ErrorKind::Missing => {
            Some(Ok((digest(it.excerpt()), it.line())))
        }
        Err(ReadError::Io(error)) => Some(Err(error)),
        _ => None,
    })
}

fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
