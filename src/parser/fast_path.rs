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
use crate::grid::Puzzle;

/// Reads the lines in `format` at the start of `text`. Returns the number of bytes and the number
/// of lines that were read. `header` is the header of their table, if the lines have fields.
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
#[inline(always)]
fn push_lines<F: FnOnce(Entry) -> Entry>(
    format: PlainFormat,
    text: Span,
    resolver: &mut Resolver,
    prepare: impl Fn(Range<usize>) -> Option<F>,
) -> (usize, u64) {
    let mut rest = text.bytes;
    let mut from_last_line = text.bytes;
    let mut line = text.line;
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
        (from_last_line, rest, line) = (rest, &rest[length..], line + 1);
    }
    if let Some((grid, _)) = format.read(from_last_line).filter(|_| line > text.line) {
        resolver.count_plain_lines(line - text.line, line - 1, grid.into());
    }
    (text.bytes.len() - rest.len(), line - text.line)
}
