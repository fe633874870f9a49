//! Keeping a run's output from replacing its input, or from being read as input.
//!
//! A file that is named as an input is never replaced. One that merely lies in an input folder may
//! be the result of an earlier run, which must not stop the next. It is left unread, and is replaced
//! only if each of its `parts` is in the new file too, or else is plainly a result, as `text` or as
//! a `record`, whose `needs` the inputs still meet.

mod needs;
mod parts;
mod recogniser;
mod record;
mod text;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use anyhow::{Result, bail};
use sudoku::parser::ReadOptions;

use self::needs::{Needs, digest};
use self::parts::{Kind, Part, Parts};
use self::recogniser::Recogniser;
use self::text::Attribution;
use super::replacement::Replacement;
use crate::cli::input::{Inputs, Origin, Source, Trace, stamp};

const NO_RESULT: &str = "is not plainly part of an earlier result";
const ONLY_COPY: &str = "holds something that is in none of the other inputs";

pub(super) struct Guard {
    /// The inputs whose results the old file may hold.
    sources: Vec<Source>,
    options: ReadOptions,
    /// What the file's name says of its results.
    attribution: Attribution,
    /// If there is one, the file lies in no input folder, and is guarded only if a pipe has brought it.
    trace: Option<Trace>,
}

impl Guard {
    /// For the file that gets the results of one source. `is_name_telling` says that nobody else
    /// would give a file that name.
    pub(super) fn for_source(
        source: Option<&Source>,
        is_name_telling: bool,
        options: &ReadOptions,
    ) -> Self {
        let attribution = if is_name_telling { Attribution::FileName } else { Attribution::None };
        Self {
            sources: Vec::from_iter(source.cloned()),
            options: options.clone(),
            attribution,
            trace: None,
        }
    }

    /// Takes the output, a file or else standard output, from the inputs; a file may then need a guard.
    pub(super) fn keep_apart(output: Option<&Path>, inputs: &mut Inputs) -> Result<Option<Self>> {
        // Listing delays the first result, and little that goes to a terminal comes back.
        if output.is_none() && stamp::is_device(io::stdout()) && stamp::is_device(io::stderr()) {
            return Ok(None);
        }
        let results = output.map_or_else(|| stamp::of_stream(io::stdout()), stamp::of_path);
        let [results, remarks] = [results, stamp::of_stream(io::stderr())].map(|it| Some(it?.id));
        let is_results = |source: &Source| results.is_some() && source.id() == results.as_ref();
        let is_remarks = |source: &Source| remarks.is_some() && source.id() == remarks.as_ref();
        let is_in_folder = output.is_some_and(|path| inputs.has_in_folder(path));
        let (options, sources) = (inputs.options.clone(), inputs.list());
        if let Some(source) =
            sources.iter().find(|source| source.is_surely_input() && is_results(source))
        {
            bail!("the output would replace the input {}; write to another file", source.name);
        }
        let is_among_inputs = is_in_folder || sources.iter().any(is_results);
        sources.retain(|it| !(it.is_from_folder && (is_results(it) || is_remarks(it))));
        // A file's results appear only at the end, so any change before then is someone else's.
        let is_to_file = output.is_some_and(|path| path.is_file() || !path.exists());
        let files = sources.iter_mut().filter(|it| matches!(it.origin, Origin::File(_)));
        files.filter(|_| is_to_file).for_each(|source| source.stamp = None);
        let Some(old) = output.filter(|path| path.is_file()) else { return Ok(None) };
        let trace = if is_among_inputs { None } else { trace_in_pipes(old, sources) };
        let needs_guard = is_among_inputs || trace.is_some();
        Ok(needs_guard.then(|| Self {
            sources: sources.clone(),
            options,
            attribution: Attribution::None,
            trace,
        }))
    }

    /// Fails if the replacement would lose anything.
    pub(super) fn check(&self, new: &mut Replacement) -> io::Result<()> {
        if !new.target.exists() || self.trace.as_ref().is_some_and(|trace| !trace.is_found()) {
            return Ok(());
        }
        new.file.rewind()?;
        let (mut parts, mut written) = (Parts::of(new.file.try_clone()?)?, HashSet::new());
        while let Some(part) = parts.next()? {
            written.insert(digest(part.text));
        }
        let is_written = |part: &Part| written.contains(&digest(&part.text));
        let Some((line, fault)) = self.first_loss(&new.target, is_written)? else { return Ok(()) };
        Err(io::Error::other(format!(
            "it would replace a file among the inputs, whose line {line} {fault}; write elsewhere, or delete \
             the file if it is not needed"
        )))
    }

    /// Whether a file holds only results, whatever their puzzles are.
    pub(super) fn has_form_of_results(&self, path: &Path) -> bool {
        matches!(self.needs_of(path, |part| part.kind == Kind::Drawing), Ok(Ok(_)))
    }

    /// Whether a file holds only results of the sources.
    pub(super) fn would_lose_nothing(&self, path: &Path) -> bool {
        matches!(self.first_loss(path, |_| false), Ok(None))
    }

    /// What the parts of a file need unless they are `is_safe`, or else the line of one that is no result.
    fn needs_of(
        &self,
        old: &Path,
        is_safe: impl Fn(&Part) -> bool,
    ) -> io::Result<Result<Needs, u64>> {
        let (mut parts, mut needs) = (Parts::of(File::open(old)?)?, Needs::default());
        let mut recogniser = Recogniser::new(&self.sources, self.attribution, &self.options);
        while let Some(part) = parts.next()? {
            let text = recogniser.note(&part);
            if !is_safe(&part) {
                let Some(own) = recogniser.needs(part.kind, text) else {
                    return Ok(Err(part.line));
                };
                own.into_iter().for_each(|need| needs.add(need, part.line));
            }
        }
        Ok(Ok(needs))
    }

    /// The first line of a file that would be lost with it, and why.
    fn first_loss(
        &self,
        old: &Path,
        is_safe: impl Fn(&Part) -> bool,
    ) -> io::Result<Option<(u64, &'static str)>> {
        let mut needs = match self.needs_of(old, is_safe)? {
            Ok(needs) => needs,
            Err(line) => return Ok(Some((line, NO_RESULT))),
        };
        let options = self.options.clone().keep(true).await_progress(true);
        let rereadable = self.sources.iter().filter(|source| source.can_be_read_again());
        let readers = rereadable.filter_map(|source| source.open(&options).ok());
        let mut events =
            readers.flat_map(|mut reader| std::iter::from_fn(move || reader.next_event()));
        while !needs.are_met()
            && let Some(event) = events.next()
        {
            needs.meet(&event);
        }
        Ok(needs.first_line().map(|line| (line, ONLY_COPY)))
    }
}

/// Has the pipes among the sources look for a file's contents, if there are pipes.
fn trace_in_pipes(file: &Path, sources: &mut [Source]) -> Option<Trace> {
    let pipes: Vec<&mut Source> = sources.iter_mut().filter(|source| source.may_block()).collect();
    let trace =
        Trace::of(parts::contents(File::open(file).ok().filter(|_| !pipes.is_empty())?).ok()?)?;
    pipes.into_iter().for_each(|pipe| pipe.trace = Some(trace.clone()));
    Some(trace)
}
