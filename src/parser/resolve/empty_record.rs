//! Finds empty records: lines without a puzzle that may be damaged records, if the lines around
//! them are records.

use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::placeholders;
use crate::parser::input::{Line, has_letter, is_number, split_with_offsets};
use crate::parser::matching::{Condition, Content, History, Match, RecordFormat, SkipReason};
use crate::parser::names::Meaning;
use crate::parser::text::{Row, RowKind};
use crate::parser::thresholds::MAX_NAME_LENGTH;

/// What is remembered of earlier lines, to recognise a line whose puzzle is missing.
#[derive(Default)]
pub(crate) struct EmptyRecords {
    /// The text before the last puzzle on its line, such as `Puzzle 7:`, `grid: "`, `- ` or an id.
    label: Vec<u8>,
    /// How many words followed that label.
    words_after_label: usize,
    /// The last line that had that label.
    line_of_label: u64,
    /// The last line that was only a number.
    last_number: Option<u64>,
}

impl EmptyRecords {
    /// An empty record for each of these rows, if that is a likelier reading of them than `found`.
    pub(crate) fn replacements_for(
        &mut self,
        found: &Match,
        rows: &[Row],
        history: History,
    ) -> Option<Vec<Match>> {
        let first =
            rows.first().filter(|first| first.is_input_line() && first.kind != RowKind::Value)?;
        let is_text =
            matches!(found.content, Content::Skipped(SkipReason::Text(_) | SkipReason::Border));
        let has_no_puzzle = is_text || found.entry().is_none() && first.kind == RowKind::Cells;
        if rows.len() == 1
            && has_no_puzzle
            && let Some(error_match) = self.empty_record_after_label(first, history)
        {
            return Some(vec![error_match]);
        }
        let may_be_records = match &found.content {
            Content::Skipped(SkipReason::Text(meaning)) => {
                *meaning == Meaning::Unknown && !first.is_header
            }
            // A line of dots between two puzzles may be a puzzle that has lost all its digits.
            Content::Skipped(SkipReason::Border) => first.text().iter().all(|&byte| byte == b'.'),
            Content::Skipped(SkipReason::NearMiss(_)) if first.kind == RowKind::LongWords => {
                fragment_in(first).is_some()
            }
            // A few rows that make no grid may each be a line of a list, cut short.
            Content::Skipped(SkipReason::NoPuzzle(_) | SkipReason::NearMiss(_)) => {
                rows.len() < Shape::MIN_SIZE
            }
            Content::Invalid(_)
                if first.kind == RowKind::Cells && found.format == RecordFormat::None =>
            {
                rows.len() < Shape::MIN_SIZE
                    && (history.is_list_of_lines || !found.is_certain() && rows.len() == 1)
            }
            _ => false,
        };
        if !may_be_records {
            return None;
        }
        let non_blank = rows.iter().filter(|row| row.kind != RowKind::Blank);
        let empty: Vec<Match> =
            non_blank.map(|row| self.empty_record_for_row(row, history)).collect::<Option<_>>()?;
        (!found.is_certain() || empty.iter().all(|record| record.format == RecordFormat::AnyLine))
            .then_some(empty)
    }

    /// Remembers the text before a puzzle that starts at this byte offset in its line.
    pub(crate) fn remember_label(&mut self, line: &Line, puzzle_start: usize) {
        let (label, rest) = line.text().split_at(puzzle_start);
        self.label.clear();
        // A line with fields is recognised by its fields instead.
        if label.len() <= MAX_NAME_LENGTH && !label.iter().any(|byte| b",;\t|".contains(byte)) {
            self.label.extend(label.trim_ascii_end());
            self.words_after_label = values(rest).count();
            self.line_of_label = line.number;
        }
    }

    /// The error for a line that has the same label as the puzzles before it, but no puzzle.
    fn empty_record_after_label(&mut self, row: &Row, history: History) -> Option<Match> {
        // Many lines start with a number or a dash, so those count only in an unbroken list.
        let has_name = has_letter(&self.label);
        let is_label = self.label.iter().any(|byte| !b"\"' ".contains(byte));
        if !is_label || !has_name && self.line_of_label + 1 != row.line.number {
            return None;
        }
        let rest = without_label(&self.label, row.text())?;
        let value = values(rest).next().unwrap_or_default();
        let is_missing = match rest.first() {
            // A numbered label alone may be a count, or the title of a grid below.
            None => !self.label.iter().any(u8::is_ascii_digit),
            Some(b' ') => true,
            Some(_) => has_name,
        };
        let is_placeholder_or_cells =
            placeholders::is_placeholder(value) || placeholders::is_cells(value);
        if !is_missing || !is_placeholder_or_cells || values(rest).count() > self.words_after_label
        {
            return None;
        }
        self.line_of_label = row.line.number;
        let error =
            row.line.error(row.text().len() - rest.len(), placeholders::fault(value, history.size));
        Some(Match { format: RecordFormat::AnyLine, ..Match::invalid(error) })
    }

    /// The empty record for a row, or `None` if the row is clearly text.
    fn empty_record_for_row(&mut self, row: &Row, history: History) -> Option<Match> {
        let text = unquoted(row.text().trim_ascii());
        let empty = |start: usize, value: &[u8], format, condition| {
            let error = row.line.error(start, placeholders::fault(value, history.size));
            Some(Match { format, condition, ..Match::invalid(error) })
        };
        let cells: Vec<u8> = text.iter().filter(|byte| !b" \t,;".contains(byte)).copied().collect();
        if let Some((start, word)) = fragment_in(row) {
            return empty(
                start + word.len(),
                word,
                RecordFormat::AnyLine,
                Condition::SimilarRecord,
            );
        } else if is_placeholder_among_numbers(row.text()) || placeholders::is_fragment(&cells) {
            return empty(0, &cells, RecordFormat::AnyLine, Condition::SimilarRecord);
        } else if row.fields.all.is_empty() {
            if !placeholders::is_cells(&cells) {
                return None;
            }
            // Numbers that alternate with puzzles are their ids.
            let last = self.last_number.replace(row.line.number);
            let is_id = last.is_some_and(|last| last + 2 == row.line.number);
            if is_id {
                return None;
            }
            return empty(0, text, RecordFormat::AnyLine, Condition::SimilarRecordAround);
        }
        let fields = || row.fields.texts(row.text());
        let is_value = |(index, field): (usize, &[u8])| {
            is_number(field)
                || placeholders::is_placeholder(field) && (index > 0 || !field.is_empty())
        };
        let condition = if fields().all(<[u8]>::is_empty) {
            Condition::SimilarRecordAfter
        } else if fields().filter(|field| has_letter(field)).count() < CLASSIC_CELLS
            && fields().enumerate().any(is_value)
        {
            Condition::SimilarRecord
        } else {
            Condition::SimilarRecordBefore
        };
        empty(
            0,
            b"",
            RecordFormat::Line { delimiter: row.fields.delimiter, fields: row.fields.len() },
            condition,
        )
    }
}

/// The first word of a row that is the start of a puzzle, with its byte offset.
fn fragment_in(row: &Row) -> Option<(usize, &[u8])> {
    split_with_offsets(row.text(), |byte| b" \t,;|:\"=&".contains(&byte))
        .find(|(_, word)| placeholders::is_fragment(word))
}

/// Whether a line is a few numbers, such as an id and a rating, around a word such as `N/A`.
fn is_placeholder_among_numbers(text: &[u8]) -> bool {
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let mut words = words.take_while(|word| *word != b"#").map(unquoted);
    words.clone().any(placeholders::is_placeholder)
        && words
            .all(|word| placeholders::is_placeholder(word) || word.iter().any(u8::is_ascii_digit))
}

fn unquoted(word: &[u8]) -> &[u8] {
    if let [b'"', inner @ .., b'"'] = word { inner } else { word }
}

fn values(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b" \"',".contains(byte)).filter(|word| !word.is_empty())
}

/// What follows a label in `text`, in which the label's numbers may be different.
fn without_label<'a>(label: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    let mut runs = label.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.try_fold(text, |rest, run| {
        match rest.iter().take_while(|byte| byte.is_ascii_digit()).count() {
            digits if run[0].is_ascii_digit() => (digits > 0).then(|| &rest[digits..]),
            _ => rest.strip_prefix(run),
        }
    })
}
