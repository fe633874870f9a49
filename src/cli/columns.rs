//! Which of the inputs' fields get a column in CSV, whose header is written before any row.

use std::collections::BTreeMap;

use sudoku::parser::{Event, Layout, ReadError, Record};

use super::input::{Batch, Feed, Inputs};
use super::pipeline::Supply;
use super::render::Columns;

/// So many rows of a table are looked at beforehand. Objects may each bring a field, so all are.
const SAMPLE: usize = 10_000;

/// A feed that settles the columns at its first result: those of the files, and of that result.
pub(crate) struct Settling {
    feed: Feed,
    due: Option<(Columns, Vec<String>)>,
}

impl Settling {
    pub(crate) fn new(
        mut inputs: Inputs,
        watches_for_lone: bool,
        columns: Option<Columns>,
    ) -> Self {
        let due = columns.map(|columns| (columns, names_in_files(&mut inputs)));
        Self { feed: Feed::new(inputs, watches_for_lone), due }
    }
}

impl Supply for Settling {
    type Batch = Batch;

    fn next_batch(&mut self, size: usize) -> Option<Batch> {
        let batch = self.feed.next_batch(size)?;
        if self.due.is_some()
            && let Some(first) = batch.by_source().flat_map(|it| it.1).find_map(result)
            && let Some((columns, mut names)) = self.due.take()
        {
            first.inspect(|record| add_names(&mut names, record));
            columns.get_or_init(|| names);
        }
        Some(batch)
    }

    fn has_more(&self) -> bool {
        self.feed.has_more()
    }
}

/// The record, if any, of an event that gets a row.
fn result(event: &Event) -> Option<Option<&Record>> {
    match event {
        Event::Puzzle(entry) => Some(entry.record()),
        Event::Error(ReadError::Invalid(error)) => Some(error.record()),
        _ => None,
    }
}

/// A pipe cannot be read twice, and a picture has no fields.
fn names_in_files(inputs: &mut Inputs) -> Vec<String> {
    let (options, mut names) = (inputs.options.clone(), Vec::new());
    let files = inputs.sources().iter().filter(|source| source.can_be_read_again());
    for mut reader in files.filter_map(|source| source.open(&options).ok()) {
        let is_text =
            |event: &Event| !matches!(event, Event::Puzzle(it) if it.layout == Layout::Picture);
        let mut rows = 0;
        while let Some(event) = reader.next_event().filter(|event| rows < SAMPLE && is_text(event))
        {
            let Some(record) = result(&event).flatten() else { continue };
            add_names(&mut names, record);
            rows += usize::from(
                record.raw_row().is_some() || record.fields().all(|(name, _)| name == "label"),
            );
        }
    }
    names
}

/// A name that a record has twice gets two columns.
fn add_names(names: &mut Vec<String>, record: &Record) {
    if record.fields().map(|(name, _)| name).eq(names.iter().map(String::as_str)) {
        return;
    }
    let (mut unused, mut new) = (BTreeMap::<&str, usize>::new(), Vec::new());
    names.iter().for_each(|name| *unused.entry(name).or_default() += 1);
    for (name, _) in record.fields() {
        match unused.get_mut(&*name) {
            Some(count @ 1..) => *count -= 1,
            _ => new.push(name.into_owned()),
        }
    }
    names.append(&mut new);
}
