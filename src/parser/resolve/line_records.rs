//! Builds the `Record` of each line that is not in a table with a known header, for
//! `ReadOptions::keep`.

use std::sync::Arc;

use crate::parser::cells::placeholders;
use crate::parser::csv::Fields;
use crate::parser::input::{NON_ASCII, has_letter};
use crate::parser::matching::{Content, Match, RecordFormat, SkipReason};
use crate::parser::names;
use crate::parser::text::{Row, RowKind, long_words};
use crate::parser::types::{Header, Record};

/// Builds the `Record` of each line, and remembers the column names from one line to the next.
#[derive(Default)]
pub(crate) struct RecordBuilder {
    /// The last line of names, or else the numbered columns of the last row.
    pub(crate) header: Option<Arc<Header>>,
}

impl RecordBuilder {
    /// Gives a record to each match that has none and lies on just one of these rows.
    pub(crate) fn add_records(&mut self, rows: &[Row], matches: &mut [Match]) {
        // The puzzles of one line share one record.
        let share_line = |a: &Match, b: &Match| {
            (a.first, a.last) == (b.first, b.last) && a.is_result() && b.is_result()
        };
        for group in matches.chunk_by_mut(share_line) {
            let found = &group[0];
            let row = rows.get(rows.partition_point(|row| row.line.number < found.first));
            let is_own = |row: &&Row| {
                row.line.number == found.last && row.is_input_line() && row.kind != RowKind::Nested
            };
            if let Some(row) =
                row.filter(|row| found.first == found.last && found.record.is_none() && is_own(row))
            {
                let record = self.record(row, found).map(|record| record.shared_by(group.len()));
                for found in group {
                    found.record = record.clone().map(Box::new);
                }
            }
        }
    }

    fn record(&mut self, row: &Row, found: &Match) -> Option<Record> {
        // The semicolons of a variant separate its rules.
        let has_rules = found.entry().is_some_and(|entry| !entry.puzzle.rules_suffix().is_empty());
        let has_fields = match row.format() {
            RecordFormat::Line { delimiter: b';', .. } if has_rules => false,
            format => matches!(format, RecordFormat::Line { fields: 2.., .. }),
        };
        if has_fields && !found.is_result() && is_header(row) {
            self.header = Some(row.header().into());
        }
        match &found.content {
            Content::Skipped(SkipReason::Text(_) | SkipReason::Comment(_)) => {
                Record::label(row.line.as_written())
            }
            Content::Skipped(_) | Content::Move(_) => None,
            _ if has_fields => Some(row.record(self.header_for(&row.fields))),
            _ => label(row).filter(|_| !has_rules),
        }
    }

    /// The remembered header if it fits these fields, or else a new one with numbered columns.
    fn header_for(&mut self, fields: &Fields) -> &Arc<Header> {
        self.header.take_if(|header| {
            header.delimiter != fields.delimiter || header.names.len().abs_diff(fields.len()) > 1
        });
        self.header.get_or_insert_with(|| {
            Header::new(vec![String::new(); fields.len()], fields.delimiter).into()
        })
    }
}

/// Whether a row's fields are names, of which only the first may be missing.
fn is_header(row: &Row) -> bool {
    let is_name = |field: &[u8]| {
        (has_letter(field) || field.contains(&NON_ASCII) || field == b"#")
            && names::is_name(field)
            && !placeholders::is_placeholder(field)
    };
    let mut names = row.fields.texts(row.text()).skip_while(|field| field.is_empty()).peekable();
    row.kind != RowKind::Comment && names.peek().is_some() && names.all(is_name)
}

/// The text around a line's first long word, which is its puzzle.
fn label(row: &Row) -> Option<Record> {
    let word = &row.text()[long_words(row.text()).into_iter().next()?];
    let text = row.line.as_written();
    let start = memchr::memmem::find(text, word)?;
    let (before, after) = match (&text[..start], &text[start + word.len()..]) {
        ([before @ .., open @ (b'"' | b'\'')], [close, after @ ..]) if open == close => {
            (before, after)
        }
        around => around,
    };
    let after = after.trim_ascii();
    let after = after.strip_prefix(b"#").map_or(after, <[u8]>::trim_ascii);
    Record::label(&[before.trim_ascii(), b" ", after].concat())
}
