//! An answer as a record of fields, for programs.

use std::borrow::Cow;

use serde_json::Value;
use sudoku::parser::ParseError;
use sudoku::printer::Figure;

use super::subject::{Place, Subject};
use crate::cli::answer::{Answer, Field};
use crate::cli::console;
use crate::cli::status::Status;

/// The fields that every command has. Scripts depend on the names and their order.
pub(super) const COMMON: [&str; 6] = ["source", "line", "puzzle", "status", "solution", "message"];

/// How a format writes a record.
pub(super) trait Notation {
    const END: &[u8];

    fn start_field(out: &mut Vec<u8>, name: &str, is_first: bool);

    /// Writes, as a string, the UTF-8 that `append` appends.
    fn text(out: &mut Vec<u8>, append: impl FnOnce(&mut Vec<u8>));

    fn value(out: &mut Vec<u8>, value: &Value);
}

/// A value that is borrowed where it can be, since most records hold nothing else.
enum FieldValue<'a> {
    Text(Option<Cow<'a, str>>),
    Cells(Option<Figure<'a>>),
    Other(Value),
}

pub(super) struct Record<'a> {
    common: [FieldValue<'a>; COMMON.len()],
    own: Vec<Field>,
}

impl<'a> Record<'a> {
    pub(super) fn of(subject: &Subject<'a>, answer: &'a Answer) -> Self {
        let common = [
            FieldValue::Text(subject.place.map(|place| place.source.name.as_str().into())),
            FieldValue::Other(subject.place.map(|place| place.line).into()),
            FieldValue::Cells(Some(subject.figure(subject.puzzle))),
            FieldValue::Text(answer.status.field().map(Cow::from)),
            FieldValue::Cells(subject.solved(answer)),
            FieldValue::Text(answer.message.as_deref().map(Cow::from)),
        ];
        Self { common, own: (answer.fields)() }
    }

    pub(super) fn invalid(Place { source, line }: Place<'a>, error: &ParseError) -> Self {
        let message =
            format!("{}:{line}:{}: {}", source.name, error.column(), console::cause(error));
        let common = [
            FieldValue::Text(Some(source.name.as_str().into())),
            FieldValue::Other(line.into()),
            FieldValue::Cells(None),
            FieldValue::Text(Some(Status::Invalid.name().into())),
            FieldValue::Cells(None),
            FieldValue::Text(Some(message.into())),
        ];
        Self { common, own: Vec::new() }
    }

    pub(super) fn append<N: Notation>(mut self, out: &mut Vec<u8>, header: &[&str]) {
        debug_assert!(self.own.iter().all(|(name, _)| header.contains(name)), "not in the header");
        let own = header.iter().map(|&wanted| {
            let field = self.own.iter_mut().find(|(name, _)| *name == wanted);
            (wanted, FieldValue::Other(field.map_or(Value::Null, |(_, value)| value.take())))
        });
        for (nth, (name, content)) in COMMON.into_iter().zip(self.common).chain(own).enumerate() {
            N::start_field(out, name, nth == 0);
            match content {
                FieldValue::Text(Some(text)) => N::text(out, |out| out.extend(text.as_bytes())),
                FieldValue::Cells(Some(figure)) => N::text(out, |out| figure.append_line(out)),
                FieldValue::Text(None) | FieldValue::Cells(None) => N::value(out, &Value::Null),
                FieldValue::Other(value) => N::value(out, &value),
            }
        }
        out.extend_from_slice(N::END);
    }
}

/// Whether text is printable ASCII without these bytes. It never stops early, and so is vectorised.
#[inline]
pub(super) fn is_ordinary<const N: usize>(text: &[u8], special: &[u8; N]) -> bool {
    let is_special = |byte| special.iter().fold(false, |found, &other| found | (byte == other));
    text.iter().fold(true, |all, &byte| all & (b' '..=b'~').contains(&byte) & !is_special(byte))
}
