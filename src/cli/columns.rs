//! Which of the inputs' fields get a column in CSV, whose header is written before any row.

use std::collections::BTreeMap;

use sudoku::parser::{Event, Layout, ReadError, Record};

use super::input::{Batch, BatchReader, Inputs};
use super::pipeline::BatchSource;
use super::render::Columns;

/// So many rows of a table are looked at beforehand. Objects may each bring a field, so all are.
const MAX_SAMPLED_ROWS: usize = 10_000;

/// A feed that settles the columns at its first result: those of the files, and of that result.
pub(crate) struct ColumnDiscovery {
    batches: BatchReader,
    undecided: Option<(Columns, Vec<String>)>,
}

impl ColumnDiscovery {
    pub(crate) fn new(
        mut inputs: Inputs,
        detects_only_puzzle: bool,
        columns: Option<Columns>,
    ) -> Self {
        let undecided = columns.map(|columns| (columns, names_in_files(&mut inputs)));
        Self { batches: BatchReader::new(inputs, detects_only_puzzle), undecided }
    }
}

impl BatchSource for ColumnDiscovery {
    type Batch = Batch;

    fn next_batch(&mut self, size: usize) -> Option<Batch> {
        let batch = self.batches.next_batch(size)?;
        if self.undecided.is_some()
            && let Some(first) =
                batch.by_source().flat_map(|(_, events)| events).find_map(record_of_result)
            && let Some((columns, mut names)) = self.undecided.take()
        {
            if let Some(record) = first {
                add_names(&mut names, record);
            }
            columns.get_or_init(|| names);
        }
        Some(batch)
    }

    fn has_more(&self) -> bool {
        self.batches.has_more()
    }
}

/// The record, if any, of an event that gets a row.
fn record_of_result(event: &Event) -> Option<Option<&Record>> {
    match event {
        Event::Puzzle(entry) => Some(entry.record()),
        Event::Error(ReadError::Invalid(error)) => Some(error.record()),
        _ => None,
    }
}

/// A pipe cannot be read twice, and a picture has no fields.
fn names_in_files(inputs: &mut Inputs) -> Vec<String> {
    let options = inputs.options.clone();
    let mut names = Vec::new();
    let files = inputs.list_sources().iter().filter(|source| source.can_be_read_again());
    for mut reader in files.filter_map(|source| source.open(&options).ok()) {
        let is_text = |event: &Event| !matches!(event, Event::Puzzle(entry) if entry.layout == Layout::Picture);
        let mut rows = 0;
        while let Some(event) =
            reader.next_event().filter(|event| rows < MAX_SAMPLED_ROWS && is_text(event))
        {
            let Some(record) = record_of_result(&event).flatten() else { continue };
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
    let mut unused = BTreeMap::<&str, usize>::new();
    for name in names.iter() {
        *unused.entry(name).or_default() += 1;
    }
    let mut new = Vec::new();
    for (name, _) in record.fields() {
        match unused.get_mut(&*name) {
            Some(count @ 1..) => *count -= 1,
            _ => new.push(name.into_owned()),
        }
    }
    names.append(&mut new);
}
