//! Keeping a run's output from replacing its input, or from being read as input.
//!
//! A file that is named as an input is never replaced. One that merely lies in an input folder may
//! be the result of an earlier run, which must not stop the next. It is left unread, and is replaced
//! only if each of its `parts` is in the new file too, or else is plainly a result, as `text` or as
//! a `record`, whose `needs` the inputs still meet.

mod needs;
mod parts;
mod record;
mod text;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use anyhow::{Result, bail};
use sudoku::parser::ReadOptions;

use self::needs::{Need, Needs, digest};
use self::parts::{Kind, Part, Parts};
use self::text::Attribution;
use super::replacement::Replacement;
use crate::cli::console::printable;
use crate::cli::input::{Checksum, Inputs, Origin, Source, stamp};

const NO_RESULT: &str = "is not part of an earlier result of these inputs";
const ONLY_COPY: &str = "holds something that is in none of the other inputs";

pub(super) struct Guard {
    /// The inputs whose results the old file may hold.
    sources: Vec<Source>,
    options: ReadOptions,
    /// What the file's name says of its results.
    attribution: Attribution,
    /// If there are any, the file is guarded only if it is what one of these pipes has brought.
    pipes: Vec<Checksum>,
}

impl Guard {
    /// For the file that gets the results of one source. `is_name_telling` says that nobody else
    /// would give a file that name.
    pub(super) fn for_source(
        source: &Source,
        is_name_telling: bool,
        options: &ReadOptions,
    ) -> Self {
        let attribution = if is_name_telling { Attribution::FileName } else { Attribution::None };
        Self {
            sources: vec![source.clone()],
            options: options.clone(),
            attribution,
            pipes: Vec::new(),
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
        if let Some(source) = sources.iter().find(|it| !it.is_from_folder && is_results(it)) {
            bail!("the output would replace the input {}; write to another file", source.name);
        }
        let is_input = is_in_folder || sources.iter().any(is_results);
        sources.retain(|it| !(it.is_from_folder && (is_results(it) || is_remarks(it))));
        // A file's results appear only at the end, so any change before then is someone else's.
        let is_to_file = output.is_some_and(|path| path.is_file() || !path.exists());
        let files = sources.iter_mut().filter(|it| matches!(it.origin, Origin::File(_)));
        files.filter(|_| is_to_file).for_each(|source| source.stamp = None);
        if !output.is_some_and(Path::is_file) {
            return Ok(None);
        }
        let pipes = sources.iter_mut().filter(|source| !is_input && source.may_block());
        let pipes: Vec<Checksum> =
            pipes.map(|pipe| pipe.checksum.insert(Checksum::default()).clone()).collect();
        let needs_guard = is_input || !pipes.is_empty();
        Ok(needs_guard.then(|| Self {
            sources: sources.clone(),
            options,
            attribution: Attribution::None,
            pipes,
        }))
    }

    /// Fails if the replacement would lose anything.
    pub(super) fn check(&self, new: &mut Replacement) -> io::Result<()> {
        if !new.target.exists() || !self.applies_to(&new.target)? {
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
            "it would replace the input, whose line {line} {fault}; write elsewhere, or delete the \
             file if it is not needed"
        )))
    }

    /// Whether a file is an earlier result of the sources, and holds nothing else.
    pub(super) fn is_earlier_result(&self, path: &Path) -> bool {
        self.first_loss(path, |part| part.kind == Kind::Drawing).is_ok_and(|loss| loss.is_none())
    }

    fn applies_to(&self, old: &Path) -> io::Result<bool> {
        for pipe in &self.pipes {
            if pipe.matches(File::open(old)?)?
                || pipe.matches(parts::contents(File::open(old)?)?)?
            {
                return Ok(true);
            }
        }
        Ok(self.pipes.is_empty())
    }

    /// The first line of a file that would be lost with it, and why. Parts that are `is_safe` would not.
    fn first_loss(
        &self,
        old: &Path,
        is_safe: impl Fn(&Part) -> bool,
    ) -> io::Result<Option<(u64, &'static str)>> {
        let (mut parts, mut needs) = (Parts::of(File::open(old)?)?, Needs::default());
        let mut recogniser = Recogniser::new(self);
        while let Some(part) = parts.next()? {
            let text = recogniser.note(&part);
            if !is_safe(&part) {
                let Some(own) = recogniser.needs(part.kind, text) else {
                    return Ok(Some((part.line, NO_RESULT)));
                };
                own.into_iter().for_each(|need| needs.add(need, part.line));
            }
        }
        let options = self.options.clone().keep(true).await_progress(true);
        let rereadable = self
            .sources
            .iter()
            .filter(|source| matches!(source.origin, Origin::File(_) | Origin::Argument(_)));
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

/// Goes through the parts of one file, and remembers what each says of the next.
struct Recogniser<'a> {
    guard: &'a Guard,
    /// The sources, as results name them.
    names: HashSet<String>,
    header: Vec<String>,
    attribution: Attribution,
}

impl<'a> Recogniser<'a> {
    fn new(guard: &'a Guard) -> Self {
        let names = guard.sources.iter().map(|source| plain_name(&printable(&source.name)).into());
        Self { guard, names: names.collect(), header: Vec::new(), attribution: guard.attribution }
    }

    /// Notes a header or a source, and gives the part's text without the source.
    fn note<'p>(&mut self, part: &'p Part) -> &'p str {
        let text = part.text.strip_suffix('\n').unwrap_or(&part.text);
        let (place, rest) = match part.kind {
            Kind::CsvHeader => {
                self.header = record::csv_fields(&part.text);
                return text;
            }
            Kind::Line => text.rsplit_once('\t').map_or(("", text), |(rest, place)| (place, rest)),
            // The paragraphs of steps come under the source of the first.
            Kind::Paragraph if text.starts_with("# ") => {
                text[2..].split_once('\n').unwrap_or((&text[2..], ""))
            }
            _ => return &part.text,
        };
        let is_source = |(name, line): (&str, &str)| {
            line.parse::<u64>().is_ok() && self.names.contains(plain_name(name))
        };
        let is_named = place.rsplit_once(':').is_some_and(is_source);
        self.attribution = if is_named { Attribution::Source } else { self.guard.attribution };
        if is_named { rest } else { text }
    }

    /// What must exist elsewhere if a part is to go, or `None` if it is no result.
    fn needs(&self, kind: Kind, text: &str) -> Option<Vec<Need>> {
        let options = &self.guard.options;
        match kind {
            Kind::Line => text::line(text, self.attribution, options),
            Kind::Paragraph => text::paragraph(text, self.attribution, options),
            Kind::Json => record::json(text, options),
            Kind::CsvHeader => record::csv(
                &format!("{}\n", ",".repeat(self.header.len() - 1)),
                &self.header,
                options,
            ),
            Kind::CsvRow => record::csv(text, &self.header, options),
            Kind::Drawing | Kind::Other => None,
        }
    }
}

/// A folder may be named with `./` in one run, and without it in the next.
fn plain_name(name: &str) -> &str {
    name.trim_start_matches("./")
}
