//! Finds the input fields that get a column in CSV output under `--keep`. They must be known in
//! advance, because the header is written before any row.

use std::collections::BTreeMap;

use sudoku::parser::{Event, Layout, ReadError, Record};

use super::input::{Batch, BatchReader, Inputs};
use super::pipeline::BatchSource;
use super::render::Columns;

/// How many rows of a table are scanned for field names. JSON objects do not count towards this
/// limit, since each may add a new field.
const MAX_SAMPLED_ROWS: usize = 10_000;

/// A batch source that fixes the columns when it reads the first result. The columns are the fields
/// found by scanning the input files, plus the fields of that result.
pub(crate) struct ColumnDiscovery {
    batches: BatchReader,
    /// Until the first result: where the columns are to be stored, and the names found so far.
    undecided: Option<(Columns, Vec<String>)>,
}

impl ColumnDiscovery {
    pub(crate) fn new(mut inputs: Inputs, max_short_run: usize, columns: Option<Columns>) -> Self {
        let undecided = columns.map(|columns| (columns, names_in_files(&mut inputs)));
        Self { batches: BatchReader::new(inputs, max_short_run), undecided }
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

/// Returns `None` if the event gets no output row, and otherwise its record, if it has one.
fn record_of_result(event: &Event) -> Option<Option<&Record>> {
    match event {
        Event::Puzzle(entry) => Some(entry.record()),
        Event::Error(ReadError::Invalid(error)) => Some(error.record()),
        _ => None,
    }
}

/// Scans the input files for field names. Pipes are skipped because they cannot be read twice, and
/// pictures because they have no fields.
fn names_in_files(inputs: &mut Inputs) -> Vec<String> {
    let options = inputs.options.clone();
    let mut names = Vec::new();
    let files = inputs.list_sources().iter().filter(|source| source.can_be_read_again());
    for mut reader in files.filter_map(|source| source.open(&options).ok()) {
        let is_text = |event: &Event| match event {
            Event::Puzzle(entry) => entry.layout != Layout::Picture,
            _ => true,
        };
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

/// Appends the record's field names that `names` lacks. A name that occurs twice in one record gets
/// two columns.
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
