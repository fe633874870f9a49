//! An answer as a record of fields, for programs.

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
enum Content<'a> {
    Text(Option<&'a str>),
    Cells(Option<Figure<'a>>),
    Other(&'a Value),
}

pub(super) fn answer<N: Notation>(
    out: &mut Vec<u8>,
    header: &[&str],
    subject: &Subject,
    answer: &Answer,
) {
    let line = subject.place.map(|place| place.line).into();
    let common = [
        Content::Text(subject.place.map(|place| place.source.name.as_str())),
        Content::Other(&line),
        Content::Cells(Some(subject.figure())),
        Content::Text(answer.status.field()),
        Content::Cells(answer.solution.map(|solution| subject.figure().filled(solution))),
        Content::Text(answer.message.as_deref()),
    ];
    append::<N>(out, common, header, &answer.fields.fields(subject.alphabet));
}

pub(super) fn invalid<N: Notation>(
    out: &mut Vec<u8>,
    header: &[&str],
    place: Place,
    error: &ParseError,
) {
    let (source, line) = (&place.source.name, place.line.into());
    let message = format!("{source}:{line}:{}: {}", error.column(), console::cause(error));
    let common = [
        Content::Text(Some(source)),
        Content::Other(&line),
        Content::Cells(None),
        Content::Text(Status::Invalid.field()),
        Content::Cells(None),
        Content::Text(Some(&message)),
    ];
    append::<N>(out, common, header, &[]);
}

fn append<N: Notation>(
    out: &mut Vec<u8>,
    common: [Content; COMMON.len()],
    header: &[&str],
    own: &[Field],
) {
    debug_assert!(
        own.iter().all(|(name, _)| header.contains(name)),
        "a field is not in the header"
    );
    let own = header.iter().map(|&wanted| {
        let field = own.iter().find(|&&(name, _)| name == wanted);
        (wanted, Content::Other(field.map_or(&Value::Null, |(_, value)| value)))
    });
    for (nth, (name, content)) in COMMON.into_iter().zip(common).chain(own).enumerate() {
        N::start_field(out, name, nth == 0);
        match content {
            Content::Text(Some(text)) => N::text(out, |out| out.extend_from_slice(text.as_bytes())),
            Content::Cells(Some(figure)) => N::text(out, |out| figure.append_line(out)),
            Content::Text(None) | Content::Cells(None) => N::value(out, &Value::Null),
            Content::Other(value) => N::value(out, value),
        }
    }
    out.extend_from_slice(N::END);
}

/// Whether text is printable ASCII without any of these bytes. It never stops early, and so is vectorised.
#[inline]
pub(super) fn is_ordinary<const N: usize>(text: &[u8], special: &[u8; N]) -> bool {
    let is_special = |byte| special.iter().fold(false, |found, &other| found | (byte == other));
    text.iter().fold(true, |all, &byte| all & (b' '..=b'~').contains(&byte) & !is_special(byte))
}
