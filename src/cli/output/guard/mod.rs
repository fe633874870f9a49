//! Stops a run's output from replacing its input, or from being read as input.
//!
//! A file that is named as an input is never replaced. A file that is merely inside an input folder
//! may be the result of an earlier run, and that must not stop the next run. Such a file is not
//! read as input, and it is replaced only if nothing would be lost. Each part of it must either
//! occur in the new file too, or be recognisable as a result whose requirements the inputs meet. A
//! requirement is something that the inputs must still contain, such as the puzzle of an old
//! solution.
//!
//! - `parts.rs` splits a file into parts: lines, paragraphs, records or drawings.
//! - `recogniser.rs` decides whether each part is a result. It uses `text.rs` for the text formats
//!   and `record.rs` for JSON and CSV.
//! - `requirements.rs` defines the requirements and checks them against the inputs.

mod parts;
mod recogniser;
mod record;
mod requirements;
mod text;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use anyhow::{Result, bail};
use sudoku::parser::ReadOptions;

use self::parts::{FilePart, PartKind, PartReader};
use self::recogniser::Recogniser;
use self::requirements::{Requirements, digest};
use self::text::Attribution;
use super::replacement::Replacement;
use crate::cli::input::{Fingerprint, Inputs, Origin, Source, stamp};

const NOT_A_RESULT: &str = "does not look like an earlier result";
const ONLY_COPY: &str = "holds something that no other input has";

/// Decides whether an existing file may be replaced by this run's output.
pub(super) struct Guard {
    /// The inputs whose results the old file may hold.
    sources: Vec<Source>,
    options: ReadOptions,
    /// Whether the file's name marks it as the results of an input.
    attribution: Attribution,
    /// Set if the file is in no input folder. It is then guarded only if its contents arrived
    /// through a pipe.
    fingerprint: Option<Fingerprint>,
}

impl Guard {
    /// A guard for the file that gets the results of one source. `is_name_distinctive` means that
    /// only this program would give a file that name.
    pub(super) fn for_source(
        source: Option<&Source>,
        is_name_distinctive: bool,
        options: &ReadOptions,
    ) -> Self {
        let attribution =
            if is_name_distinctive { Attribution::FileName } else { Attribution::None };
        Self {
            sources: Vec::from_iter(source.cloned()),
            options: options.clone(),
            attribution,
            fingerprint: None,
        }
    }

    /// Removes the output file, or the file behind standard output, from the inputs. Returns a
    /// guard if an existing file must be checked before it is replaced.
    pub(super) fn separate_from_inputs(
        output: Option<&Path>,
        inputs: &mut Inputs,
    ) -> Result<Option<Self>> {
        // Listing the inputs delays the first result, and output to a terminal is unlikely to come
        // back as input.
        if output.is_none() && stamp::is_device(io::stdout()) && stamp::is_device(io::stderr()) {
            return Ok(None);
        }
        let output_id = output.map_or_else(|| stamp::from_stream(io::stdout()), stamp::from_path);
        let [output_id, stderr_id] =
            [output_id, stamp::from_stream(io::stderr())].map(|stamp| Some(stamp?.id));
        let is_output = |source: &Source| output_id.is_some() && source.id() == output_id.as_ref();
        let is_stderr = |source: &Source| stderr_id.is_some() && source.id() == stderr_id.as_ref();
        let is_in_folder = output.is_some_and(|path| inputs.folders_contain(path));
        let options = inputs.options.clone();
        let sources = inputs.list_and_stamp();
        if let Some(source) =
            sources.iter().find(|source| source.must_not_be_replaced() && is_output(source))
        {
            bail!("the output would replace the input {}; write to another file", source.name);
        }
        let is_among_inputs = is_in_folder || sources.iter().any(is_output);
        sources
            .retain(|source| !(source.is_from_folder && (is_output(source) || is_stderr(source))));
        // An output file appears only at the end of the run. So if an input changes before then,
        // this run did not change it, and it can still be read.
        let is_to_file = output.is_some_and(|path| path.is_file() || !path.exists());
        if is_to_file {
            for source in
                sources.iter_mut().filter(|source| matches!(source.origin, Origin::File(_)))
            {
                source.stamp = None;
            }
        }
        let Some(old) = output.filter(|path| path.is_file()) else { return Ok(None) };
        let fingerprint = if is_among_inputs { None } else { watch_pipes_for(old, sources) };
        let needs_guard = is_among_inputs || fingerprint.is_some();
        Ok(needs_guard.then(|| Self {
            sources: sources.clone(),
            options,
            attribution: Attribution::None,
            fingerprint,
        }))
    }

    /// Fails if the replacement would lose anything.
    pub(super) fn check(&self, new: &mut Replacement) -> io::Result<()> {
        if !new.target.exists()
            || self.fingerprint.as_ref().is_some_and(|fingerprint| !fingerprint.is_found())
        {
            return Ok(());
        }
        new.file.rewind()?;
        let mut parts = PartReader::new(new.file.try_clone()?)?;
        let mut written = HashSet::new();
        while let Some(part) = parts.next()? {
            written.insert(digest(part.text));
        }
        let is_written = |part: &FilePart| written.contains(&digest(&part.text));
        let Some((line, reason)) = self.first_loss(&new.target, is_written)? else { return Ok(()) };
        Err(io::Error::other(format!(
            "it would replace a file that may be your own, since line {line} {reason}; choose another name, or delete the file first"
        )))
    }

    /// Whether a file holds only results, whether or not the inputs contain their puzzles.
    pub(super) fn looks_like_results(&self, path: &Path) -> bool {
        matches!(self.collect_requirements(path, |part| part.kind == PartKind::Drawing), Ok(Ok(_)))
    }

    /// Whether a file holds only results of the sources.
    pub(super) fn would_lose_nothing(&self, path: &Path) -> bool {
        matches!(self.first_loss(path, |_| false), Ok(None))
    }

    /// Collects the requirements of a file's parts, skipping those for which `is_safe` holds. The
    /// inner error is the line of the first part that is not a result.
    fn collect_requirements(
        &self,
        old: &Path,
        is_safe: impl Fn(&FilePart) -> bool,
    ) -> io::Result<Result<Requirements, u64>> {
        let mut parts = PartReader::new(File::open(old)?)?;
        let mut requirements = Requirements::default();
        let mut recogniser = Recogniser::new(&self.sources, self.attribution, &self.options);
        while let Some(part) = parts.next()? {
            let text = recogniser.start_part(&part);
            if !is_safe(&part) {
                let Some(of_part) = recogniser.requirements(part.kind, text) else {
                    return Ok(Err(part.line));
                };
                for requirement in of_part {
                    requirements.add(requirement, part.line);
                }
            }
        }
        Ok(Ok(requirements))
    }

    /// The first line whose content would be lost if the file were replaced, and the reason.
    fn first_loss(
        &self,
        old: &Path,
        is_safe: impl Fn(&FilePart) -> bool,
    ) -> io::Result<Option<(u64, &'static str)>> {
        let mut requirements = match self.collect_requirements(old, is_safe)? {
            Ok(requirements) => requirements,
            Err(line) => return Ok(Some((line, NOT_A_RESULT))),
        };
        let options = self.options.clone().keep(true).await_progress(true);
        let rereadable = self.sources.iter().filter(|source| source.can_be_read_again());
        let readers = rereadable.filter_map(|source| source.open(&options).ok());
        let mut events =
            readers.flat_map(|mut reader| std::iter::from_fn(move || reader.next_event()));
        while !requirements.are_met()
            && let Some(event) = events.next()
        {
            requirements.remove_met_by(&event);
        }
        Ok(requirements.first_line().map(|line| (line, ONLY_COPY)))
    }
}

/// Makes the pipes among the sources search for the file's contents. Returns `None` if there are no
/// pipes, or if the file is unreadable or too short.
fn watch_pipes_for(file: &Path, sources: &mut [Source]) -> Option<Fingerprint> {
    let pipes: Vec<&mut Source> = sources.iter_mut().filter(|source| source.may_block()).collect();
    if pipes.is_empty() {
        return None;
    }
    let contents = parts::open_decompressed(File::open(file).ok()?).ok()?;
    let fingerprint = Fingerprint::from_contents(contents)?;
    for pipe in pipes {
        pipe.fingerprint = Some(fingerprint.clone());
    }
    Some(fingerprint)
}
