//! Reads plain lines straight from the input buffer into the event queue.
//!
//! A line is read here only if the next line starts in the same format. The last line of a list is
//! therefore left to the normal stages, which check whether rules follow it.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{PlainFormat, plain};
use super::input::Span;
use super::resolve::Resolver;
use super::types::{AnswerSource, Entry, Event, Header, Layout, ReadOptions, Record, Rows};
use crate::grid::{CLASSIC_CELLS, Puzzle};

/// Reads the lines in `format` at the start of `text`. Returns the number of bytes and the number
/// of lines that were read. `header` is the header of their table, if the lines have fields.
pub(crate) fn read(
    format: PlainFormat,
    mut text: Span,
    header: Option<&Arc<Header>>,
    options: &ReadOptions,
    resolver: &mut Resolver,
) -> (usize, u64) {
    if !options.needs_records() {
        return push_lines(format, text, resolver, |_| Some(|entry| entry));
    }
    let Some(header) = header else {
        // When a puzzle is alone on its line, its answer may be on the next line.
        return match options.answers {
            Some(_) => (0, 0),
            None => push_lines(format, text, resolver, |_| {
                Some(|entry: Entry| entry.with_record(Record::NO_LABEL))
            }),
        };
    };
    // The records of these rows share one copy of the text. Rows that are not valid UTF-8 need
    // decoding, so they are left to the normal stages.
    if let Err(error) = str::from_utf8(text.bytes) {
        text.bytes = &text.bytes[..error.valid_up_to()];
    }
    let copy_rows = || Arc::new(Rows { header: header.clone(), text: text.bytes.into() });
    if options.answers.is_none() {
        let rows = copy_rows();
        return push_lines(format, text, resolver, |row| {
            Some(|entry: Entry| entry.with_record(Record::from_shared_rows(&rows, row)))
        });
    }
    let Some(column) = resolver.answer_columns.known_answer_column(&header.names) else {
        return (0, 0);
    };
    let name: Arc<str> = header.names[column].as_str().into();
    let rows = options.keeps.then(copy_rows);
    push_lines(format, text, resolver, |row| {
        let answer = plain::grid_in_field(&text.bytes[row.clone()], header.delimiter, column)?;
        Some(|mut entry: Entry| {
            if let Some(rows) = &rows {
                entry.set_record(Record::from_shared_rows(rows, row));
            }
            entry.set_answer(Some(answer), AnswerSource::Field(name.clone()));
            entry
        })
    })
}

/// Queues a puzzle for each line, and returns the number of bytes and of lines that were read.
///
/// `prepare` receives the byte range of each line. It returns a function that completes the line's
/// entry, or `None` to stop before that line.
fn push_lines<F: FnOnce(Entry) -> Entry>(
    format: PlainFormat,
    text: Span,
    resolver: &mut Resolver,
    prepare: impl Fn(Range<usize>) -> Option<F>,
) -> (usize, u64) {
    // The lines are checked first and converted afterwards, so that each entry can be built in its
    // place in the queue.
    let mut lines = Vec::with_capacity(text.bytes.len() / CLASSIC_CELLS);
    let mut start = 0;
    let mut next = format.read(text.bytes);
    while let Some((cells, length)) = next {
        let (line, rest) = text.bytes[start..].split_at(length);
        let end = start + length - 1 - usize::from(line.ends_with(b"\r\n"));
        next = format.read(rest);
        let is_followed = next.is_some() || format.starts(rest);
        let Some(finish) = is_followed.then(|| prepare(start..end)).flatten() else { break };
        lines.push((cells, finish));
        start += length;
    }
    let count = lines.len() as u64;
    if let Some((last, _)) = lines.last() {
        resolver.count_plain_lines(count, text.line + count - 1, last.to_grid().into());
    }
    resolver.queue.extend(lines.into_iter().enumerate().map(|(index, (cells, finish))| {
        let puzzle = Puzzle::with_boxes(cells.to_grid());
        Event::Puzzle(finish(Entry::new(puzzle, text.line + index as u64, Layout::Line)))
    }));
    (start, count)
}
