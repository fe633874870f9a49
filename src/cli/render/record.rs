//! Writes an answer as a record of named fields, for other programs to read.

use std::borrow::Cow;

use serde_json::Value;
use sudoku::parser::ParseError;
use sudoku::printer::Figure;

use super::subject::{Location, Subject};
use crate::cli::answer::{Answer, Field};
use crate::cli::console;
use crate::cli::fields::COMMON;
use crate::cli::status::Status;

/// The syntax in which a format writes a record.
pub(super) trait RecordSyntax {
    const END: &[u8];
    const NULL: &[u8];
    /// The quotation mark, if any, around a string that needs no escaping.
    const QUOTE: &[u8];

    /// Writes whatever precedes a field's value, such as a comma or the field's name.
    fn start_field(out: &mut Vec<u8>, name: &str, is_first: bool);

    /// Writes a string, escaped as necessary.
    fn text(out: &mut Vec<u8>, text: &str);

    fn value(out: &mut Vec<u8>, value: &Value);

    /// Writes a grid as a string. Its symbols never need an escape.
    #[inline(always)]
    fn cells(out: &mut Vec<u8>, figure: Figure) {
        out.extend_from_slice(Self::QUOTE);
        figure.append_line(out);
        out.extend_from_slice(Self::QUOTE);
    }

    /// Writes a string that is known to need no escaping.
    #[inline(always)]
    fn word(out: &mut Vec<u8>, word: &str) {
        for part in [Self::QUOTE, word.as_bytes(), Self::QUOTE] {
            out.extend_from_slice(part);
        }
    }
}

/// The fields of one result. The common fields are borrowed, since most records hold nothing else.
pub(super) struct ResultRecord<'a> {
    location: Option<Location<'a>>,
    puzzle: Option<Figure<'a>>,
    /// Whether the puzzle's text includes rules or a layout as well as cells, and so may need escaping.
    has_rules: bool,
    status: Option<&'static str>,
    solution: Option<Figure<'a>>,
    message: Option<Cow<'a, str>>,
    command_fields: Vec<Field>,
}

/// The message of an answer, followed by what was assumed in reading its puzzle.
#[cold]
fn with_assumptions(message: Option<&str>, assumptions: &[String]) -> String {
    Vec::from_iter(message.into_iter().chain(assumptions.iter().map(String::as_str))).join("; ")
}

impl<'a> ResultRecord<'a> {
    #[inline(always)]
    pub(super) fn from_answer(subject: &Subject<'a>, answer: &'a Answer) -> Self {
        Self {
            location: subject.location,
            puzzle: Some(subject.figure(subject.puzzle)),
            has_rules: !subject.puzzle.rules().is_empty()
                || subject.puzzle.shape().is_overlapping(),
            status: answer.status.field_value(),
            solution: subject.solved(answer),
            message: match (answer.message.as_deref(), subject.assumptions) {
                (message, []) => message.map(Cow::from),
                (message, assumptions) => Some(with_assumptions(message, assumptions).into()),
            },
            command_fields: (answer.fields)(),
        }
    }

    pub(super) fn invalid(
        location @ Location { source, line }: Location<'a>,
        error: &ParseError,
    ) -> Self {
        let message =
            format!("{}:{line}:{}: {}", source.name, error.column(), console::error_message(error));
        Self {
            location: Some(location),
            puzzle: None,
            has_rules: false,
            status: Some(Status::Invalid.name()),
            solution: None,
            message: Some(message.into()),
            command_fields: Vec::new(),
        }
    }

    /// Appends the record. `start_field` is called in place of `N::start_field`, so that the caller
    /// can rename fields or continue an object that is already open.
    #[inline(always)]
    #[allow(
        clippy::redundant_closure,
        reason = "a shared function is not inlined, which is about 10% slower"
    )]
    pub(super) fn append<N: RecordSyntax>(
        &self,
        out: &mut Vec<u8>,
        field_names: &[&str],
        start_field: impl Fn(&mut Vec<u8>, &str, bool) + Copy,
    ) {
        assert!(
            self.command_fields.iter().all(|(name, _)| field_names.contains(name)),
            "a field is missing from the header"
        );
        let number = |out: &mut Vec<u8>, number: u64| {
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
        };
        let [source, line, puzzle, status, solution, message] = COMMON;
        append_field::<N, _>(
            out,
            start_field,
            source,
            self.location.map(|location| location.source.name.as_str()),
            N::text,
        );
        append_field::<N, _>(
            out,
            start_field,
            line,
            self.location.map(|location| location.line),
            number,
        );
        if self.has_rules {
            let text = self.puzzle.map(|figure| figure.to_string());
            append_field::<N, _>(out, start_field, puzzle, text.as_deref(), N::text);
        } else {
            append_field::<N, _>(out, start_field, puzzle, self.puzzle, |out, figure| {
                N::cells(out, figure)
            });
        }
        append_field::<N, _>(out, start_field, status, self.status, N::word);
        append_field::<N, _>(out, start_field, solution, self.solution, |out, figure| {
            N::cells(out, figure)
        });
        append_field::<N, _>(out, start_field, message, self.message.as_deref(), N::text);
        for &name in field_names {
            let found = self.command_fields.iter().find(|(field_name, _)| *field_name == name);
            append_field::<N, _>(out, start_field, name, found.map(|(_, value)| value), N::value);
        }
        out.extend_from_slice(N::END);
    }
}

#[inline(always)]
fn append_field<N: RecordSyntax, T>(
    out: &mut Vec<u8>,
    start_field: impl Fn(&mut Vec<u8>, &str, bool),
    name: &str,
    value: Option<T>,
    write: impl FnOnce(&mut Vec<u8>, T),
) {
    start_field(out, name, name == COMMON[0]);
    match value {
        Some(value) => write(out, value),
        None => out.extend_from_slice(N::NULL),
    }
}

/// Whether the text is printable ASCII and contains none of the `special` bytes.
#[inline(always)]
pub(super) fn is_plain_ascii<const N: usize>(text: &[u8], special: &[u8; N]) -> bool {
    let is_special = |byte| special.iter().fold(false, |found, &other| found | (byte == other));
    let all_plain = |all, &byte: &u8| all & (b' '..=b'~').contains(&byte) & !is_special(byte);
    let Some(last) = text.last_chunk::<16>() else { return text.iter().fold(true, all_plain) };
    // Whole vectors are checked at once, and the last overlaps the one before it.
    let whole = &text[..text.len() / 16 * 16];
    whole.iter().fold(true, all_plain) & last.iter().fold(true, all_plain)
}
