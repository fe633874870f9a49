//! Reading plain lines straight from the buffer into the queue of events.
//!
//! A line is read here only if the next starts like it. So the last line of a list is left to the other
//! stages, which see whether rules follow it.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{PlainFormat, plain};
use super::input::Span;
use super::resolve::Resolver;
use super::types::{AnswerSource, Entry, Event, Header, Layout, ReadOptions, Record, Rows};
use crate::grid::Puzzle;

/// Reads the lines of one format that `text` starts with, and returns their length and their number.
/// `header` is that of their table, if they have fields.
#[inline]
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
        // The answer to a lone puzzle may be on the next line.
        return match options.answers {
            Some(_) => (0, 0),
            None => push_lines(format, text, resolver, |_| {
                Some(|entry: Entry| entry.with_record(Record::NO_LABEL))
            }),
        };
    };
    // The records of these rows share one copy of them. A row that must be decoded is left out.
    if let Err(error) = str::from_utf8(text.bytes) {
        text.bytes = &text.bytes[..error.valid_up_to()];
    }
    let copy = || Arc::new(Rows { header: header.clone(), text: text.bytes.into() });
    if options.answers.is_none() {
        let rows = copy();
        return push_lines(format, text, resolver, |row| {
            Some(|entry: Entry| entry.with_record(Record::among(&rows, row)))
        });
    }
    let Some(column) = resolver.answer_columns.settled(&header.names) else { return (0, 0) };
    let (name, rows): (Arc<str>, _) =
        (header.names[column].as_str().into(), options.keeps.then(copy));
    push_lines(format, text, resolver, |row| {
        let answer = plain::grid_in_field(&text.bytes[row.clone()], header.delimiter, column)?;
        Some(|mut entry: Entry| {
            if let Some(rows) = &rows {
                entry.set_record(Record::among(rows, row));
            }
            entry.set_answer(Some(answer), AnswerSource::Field(name.clone()));
            entry
        })
    })
}

/// `prepare` is given each line's place, and returns the function that completes its entry, or `None`
/// to stop there.
#[inline(always)]
fn push_lines<F: FnOnce(Entry) -> Entry>(
    format: PlainFormat,
    text: Span,
    resolver: &mut Resolver,
    prepare: impl Fn(Range<usize>) -> Option<F>,
) -> (usize, u64) {
    let (mut rest, mut last, mut line) = (text.bytes, text.bytes, text.line);
    while let Some((grid, length)) = format.read(rest) {
        let start = text.bytes.len() - rest.len();
        let end = start + length - 1 - usize::from(rest.get(length - 2) == Some(&b'\r'));
        let Some(finish) = format.starts(&rest[length..]).then(|| prepare(start..end)).flatten()
        else {
            break;
        };
        resolver.queue.push_with(|| {
            Event::Puzzle(finish(Entry::new(Puzzle::with_boxes(grid), line, Layout::Line)))
        });
        (last, rest, line) = (rest, &rest[length..], line + 1);
    }
    if let Some((grid, _)) = format.read(last).filter(|_| line > text.line) {
        resolver.count_plain_lines(line - text.line, line - 1, grid.into());
    }
    (text.bytes.len() - rest.len(), line - text.line)
}
