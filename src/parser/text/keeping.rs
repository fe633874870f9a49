//! The records of lines that are in no table with a known header.

use std::sync::Arc;

use super::{fields, one_line, vacancy};
use crate::parser::cells::placeholders;
use crate::parser::input::{FOREIGN, Line};
use crate::parser::matching::{Content, Match, Reason, RecordFormat};
use crate::parser::names;
use crate::parser::structured::literal;
use crate::parser::types::{Header, Record};

/// Makes the `Record` that `ReadOptions::keep` asks for.
#[derive(Default)]
pub(crate) struct Keeper {
    /// The last line of names, or else the numbered columns of the last row.
    pub(crate) header: Option<Arc<Header>>,
}

impl Keeper {
    /// Gives a record to each found that has none and lies on just one of these lines.
    pub(crate) fn attend(&mut self, lines: &[Line], matches: &mut [Match]) {
        // The puzzles of one line share one record.
        let are_together = |a: &Match, b: &Match| {
            (a.first, a.last) == (b.first, b.last) && a.is_result() && b.is_result()
        };
        for together in matches.chunk_by_mut(are_together) {
            let first = &together[0];
            if first.first == first.last
                && first.record.is_none()
                && let Ok(nth) = lines.binary_search_by_key(&first.first, |line| line.number)
                && literal::start_in(lines[nth].text()).is_none()
            {
                let record =
                    self.record(&lines[nth], first).map(|record| record.shared_by(together.len()));
                together.iter_mut().for_each(|found| found.record = record.clone().map(Box::new));
            }
        }
    }

    fn record(&mut self, line: &Line, found: &Match) -> Option<Record> {
        // The semicolons of a variant part its rules.
        let has_rules = found.entry().is_some_and(|it| !it.puzzle.rules().is_empty());
        let columns = match vacancy::format(line.text()) {
            RecordFormat::Line { delimiter: b';', .. } if has_rules => None,
            RecordFormat::Line { delimiter, fields: fields @ 2.. } => Some((delimiter, fields)),
            _ => None,
        };
        if let Some((delimiter, _)) =
            columns.filter(|it| !found.is_result() && is_header(line.text(), it.0))
        {
            self.header = Some(Header::of(line.as_written(), delimiter).into());
        }
        match (&found.content, columns) {
            (Content::Skipped(Reason::Text(_) | Reason::Comment(_)), _) => {
                Record::label(line.as_written())
            }
            (Content::Skipped(_) | Content::Move(_), _) => None,
            (_, Some(columns)) => Some(Record::row(self.header_for(columns), line.as_written())),
            (_, None) => label(line).filter(|_| !has_rules),
        }
    }

    fn header_for(&mut self, (delimiter, columns): (u8, usize)) -> &Arc<Header> {
        self.header.take_if(|it| it.delimiter != delimiter || it.columns().abs_diff(columns) > 1);
        self.header.get_or_insert_with(|| Header::unnamed(columns, delimiter).into())
    }
}

/// Whether its fields are names, of which only the first may be missing.
fn is_header(text: &[u8], delimiter: u8) -> bool {
    let text = text.trim_ascii();
    let is_name = |it: &fields::Field| {
        it.text.iter().any(|&byte| byte.is_ascii_alphabetic() || byte == FOREIGN)
            && names::is_name(&it.text)
            && !placeholders::is_placeholder(&it.text)
    };
    let all = fields::split(text.strip_suffix(b"|").unwrap_or(text), delimiter);
    all.iter().skip_while(|it| it.text.is_empty()).all(is_name) && all.iter().any(is_name)
}

/// The text around a line's first long word, which is its puzzle.
fn label(line: &Line) -> Option<Record> {
    let (word, text) = (one_line::long_words(line.text()).into_iter().next()?, line.as_written());
    let at = memchr::memmem::find(text, word.text)?;
    let (before, after) = match (&text[..at], &text[at + word.text.len()..]) {
        ([before @ .., open @ (b'"' | b'\'')], [close, after @ ..]) if open == close => {
            (before, after)
        }
        around => around,
    };
    let after = after.trim_ascii();
    let after = after.strip_prefix(b"#").map_or(after, <[u8]>::trim_ascii);
    Record::label(&[before.trim_ascii(), b" ", after].concat())
}
