//! Keeping a run's output from replacing its input, or from being read as input.
//!
//! A file that is named as an input is never replaced. One that merely lies in an input folder
//! may be the result of an earlier run, which must not stop the next. No look at it can tell, so
//! it is left unread, and is replaced only if every unsolved puzzle in it has another copy.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Result, bail};
use sudoku::parser::{ErrorKind, ReadError, ReadOptions, Reader};

use super::replacement::Replacement;
use crate::cli::input::{Inputs, Origin, Source, stamp};

/// Where the puzzles of an old file may have copies, besides the file that replaces it.
pub(super) struct Guard {
    pub(super) sources: Vec<Source>,
    pub(super) options: ReadOptions,
}

impl Guard {
    /// Takes the output, a file or else standard output, from the inputs; a file then has a guard.
    pub(super) fn keep_apart(output: Option<&Path>, inputs: &mut Inputs) -> Result<Option<Self>> {
        // Listing delays the first result, and nothing that goes to a terminal comes back.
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
        let is_due = output.is_some() && sources.iter().any(is_results);
        sources.retain(|it| !(it.is_from_folder && (is_results(it) || is_remarks(it))));
        Ok(is_due.then(|| Self { sources: sources.clone(), options }))
    }

    /// Fails if the replacement would lose a puzzle.
    pub(super) fn check(&self, new: &mut Replacement) -> io::Result<()> {
        let old = match File::open(&new.target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            old => Reader::with_options(old?, self.options.clone()),
        };
        let mut at_risk = unsolved(old).collect::<io::Result<HashSet<u64>>>()?;
        new.file.rewind()?;
        let new = Reader::with_options(Box::new(new.file.try_clone()?) as _, self.options.clone());
        let files = self.sources.iter().filter(|source| matches!(source.origin, Origin::File(_)));
        let others = files.filter_map(|source| source.open(&self.options).ok());
        let mut copies = [new].into_iter().chain(others).flat_map(unsolved).flatten();
        while !at_risk.is_empty() {
            at_risk.remove(&copies.next().ok_or_else(|| io::Error::other(ONLY_COPY))?);
        }
        Ok(())
    }
}

const ONLY_COPY: &str = "that would replace the input's only copy of an unsolved puzzle; \
                         write elsewhere, or delete the file if it is an old result";

/// A digest of each unsolved puzzle, and of each damaged one, which its owner may yet mend.
fn unsolved(reader: Reader<impl Read>) -> impl Iterator<Item = io::Result<u64>> {
    let digest = BuildHasherDefault::<DefaultHasher>::new();
    reader.filter_map(move |item| match item {
        Ok(entry) if !entry.puzzle.givens().is_full() => Some(Ok(digest.hash_one(&entry.puzzle))),
        Err(ReadError::Invalid(error)) if error.kind() != ErrorKind::Missing => {
            Some(Ok(digest.hash_one((error.kind(), error.excerpt()))))
        }
        Err(ReadError::Io(error)) => Some(Err(error)),
        _ => None,
    })
}
