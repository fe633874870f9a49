//! Lines without a puzzle that may be damaged records, if the lines around them are records.

use super::fields;
use crate::grid::CLASSIC_CELLS;
use crate::parser::cells::{is_cells, is_fragment, is_number, is_placeholder, placeholders};
use crate::parser::input::{Line, split_at};
use crate::parser::matching::{Condition, Context, Match, RecordFormat};

/// What a line has in common with the other rows of its table.
pub(crate) fn format(text: &[u8]) -> RecordFormat {
    let Some(delimiter) = delimiter_of(text) else { return RecordFormat::PLAIN_LINE };
    let fields = fields_of(text, delimiter);
    // In a sentence or a line of code, the puzzle shares its field with other words.
    let is_code = |it: &&fields::Field| {
        it.text.len() > CLASSIC_CELLS && it.text.iter().any(|it| b" '(=".contains(it))
    };
    let is_table = fields.iter().max_by_key(|it| it.text.len()).filter(is_code).is_none();
    RecordFormat::Line { delimiter, fields: if is_table { fields.len() } else { 0 } }
}

/// The bars at the ends of a Markdown row part no fields.
fn fields_of(text: &[u8], delimiter: u8) -> Vec<fields::Field<'_>> {
    match text.trim_ascii() {
        [b'|', inner @ .., b'|'] => fields::split(inner, delimiter),
        _ => fields::split(text, delimiter),
    }
}

/// Whether a line is a few numbers, such as an id and a rating, around a word such as `N/A`.
fn is_placeholder_among_numbers(text: &[u8]) -> bool {
    let words = || {
        let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        words.take_while(|word| *word != b"#").map(unquoted)
    };
    words().any(is_placeholder)
        && words().all(|it| is_placeholder(it) || it.iter().any(u8::is_ascii_digit))
}

fn unquoted(word: &[u8]) -> &[u8] {
    if let [b'"', inner @ .., b'"'] = word { inner } else { word }
}

fn delimiter_of(text: &[u8]) -> Option<u8> {
    fields::delimiter_of(text).or(text.contains(&b'|').then_some(b'|'))
}

#[derive(Default)]
pub(crate) struct Vacancies {
    /// The last line that was only a number.
    last_number: Option<u64>,
}

impl Vacancies {
    /// The line as a record that has lost its puzzle, unless it is plainly text.
    pub(crate) fn read(&mut self, line: &Line, context: &Context) -> Option<Match> {
        let (text, size) = (unquoted(line.text().trim_ascii()), context.known_size());
        let vacancy = |at: usize, value: &[u8], format, condition| {
            Some(Match::empty_record(
                line.error(at, placeholders::fault(value, size)),
                format,
                condition,
            ))
        };
        let mut words = split_at(line.text(), |byte| b" \t,;|:\"=&".contains(&byte));
        let cells =
            || text.iter().filter(|byte| !b" \t,;".contains(byte)).copied().collect::<Vec<_>>();
        if let Some((at, word)) = words.find(|(_, word)| is_fragment(word)) {
            return vacancy(at + word.len(), word, RecordFormat::AnyLine, Condition::SimilarRecord);
        } else if is_placeholder_among_numbers(line.text()) || is_fragment(&cells()) {
            return vacancy(0, &cells(), RecordFormat::AnyLine, Condition::SimilarRecord);
        }
        let Some(delimiter) = delimiter_of(line.text()) else {
            // Numbers that alternate with puzzles are their ids.
            let last_number = if is_cells(&cells()) {
                self.last_number.replace(line.number)
            } else {
                return None;
            };
            let is_id = last_number.is_some_and(|last| last + 2 == line.number);
            return vacancy(0, text, RecordFormat::AnyLine, Condition::SimilarRecordAround)
                .filter(|_| !is_id);
        };
        let fields = fields_of(line.text(), delimiter);
        let is_value = |(nth, field): (usize, &fields::Field)| {
            is_number(&field.text)
                || is_placeholder(&field.text) && (nth > 0 || !field.text.is_empty())
        };
        let names = fields.iter().filter(|it| it.text.iter().any(u8::is_ascii_alphabetic)).count();
        let condition = match fields.iter().all(|field| field.text.is_empty()) {
            true => Condition::SimilarRecordAfter,
            false if names < CLASSIC_CELLS && fields.iter().enumerate().any(is_value) => {
                Condition::SimilarRecord
            }
            false => Condition::SimilarRecordBefore,
        };
        vacancy(0, b"", RecordFormat::Line { delimiter, fields: fields.len() }, condition)
    }
}
