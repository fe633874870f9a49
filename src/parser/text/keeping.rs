//! The records of lines that are in no table with a known header.

use std::sync::Arc;

use super::{fields, one_line, vacancy};
use crate::parser::judge::{Finding, Outline, Reason, Verdict, names, scraps};
use crate::parser::record::{Header, Record};
use crate::parser::source::{FOREIGN, Line};
use crate::parser::tree::literal;

/// Makes the `Record` that `ReadOptions::keep` asks for.
#[derive(Default)]
pub(super) struct Keeper {
    /// The last line of names, or else the numbered columns of the last row.
    pub(super) header: Option<Arc<Header>>,
}

impl Keeper {
    /// Gives a record to each finding that has none and lies on just one of these lines.
    pub(super) fn attend(&mut self, lines: &[Line], findings: &mut [Finding]) {
        // The puzzles of one line share one record.
        let are_together = |a: &Finding, b: &Finding| {
            (a.first, a.last) == (b.first, b.last) && a.is_result() && b.is_result()
        };
        for together in findings.chunk_by_mut(are_together) {
            let first = &together[0];
            if first.first == first.last
                && first.record.is_none()
                && let Ok(nth) = lines.binary_search_by_key(&first.first, |line| line.number)
                && literal::start_in(lines[nth].text()).is_none()
            {
                let record =
                    self.record(&lines[nth], first).map(|record| record.shared_by(together.len()));
                together
                    .iter_mut()
                    .for_each(|finding| finding.record = record.clone().map(Box::new));
            }
        }
    }

    fn record(&mut self, line: &Line, finding: &Finding) -> Option<Record> {
        // The semicolons of a variant part its rules.
        let has_rules = finding.entry().is_some_and(|it| !it.puzzle.rules().is_empty());
        let columns = match vacancy::outline(line.text()) {
            Outline::Line { delimiter: b';', .. } if has_rules => None,
            Outline::Line { delimiter, fields: fields @ 2.. } => Some((delimiter, fields)),
            _ => None,
        };
        if let Some((delimiter, _)) =
            columns.filter(|it| !finding.is_result() && is_header(line.text(), it.0))
        {
            self.header = Some(Header::of(line.as_written(), delimiter).into());
        }
        match (&finding.verdict, columns) {
            (Verdict::Skip(Reason::Text(_) | Reason::Comment(_)), _) => {
                Record::label(line.as_written())
            }
            (Verdict::Skip(_) | Verdict::Move(_), _) => None,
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
            && !scraps::is_placeholder(&it.text)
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
