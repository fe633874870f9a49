//! An answer as a record of fields, for programs.

use std::borrow::Cow;

use serde_json::Value;
use sudoku::parser::ParseError;
use sudoku::printer::Figure;

use super::subject::{Place, Subject};
use crate::cli::answer::{Answer, Field};
use crate::cli::console;
use crate::cli::fields::COMMON;
use crate::cli::status::Status;

/// How a format writes a record.
pub(super) trait Notation {
    const END: &[u8];
    const NULL: &[u8];
    /// What stands around a string that needs no escape.
    const QUOTE: &[u8];

    fn start_field(out: &mut Vec<u8>, name: &str, is_first: bool);

    fn text(out: &mut Vec<u8>, text: &str);

    fn value(out: &mut Vec<u8>, value: &Value);

    /// Writes a grid as a string. Its symbols never need an escape.
    #[inline(always)]
    fn cells(out: &mut Vec<u8>, figure: Figure) {
        out.extend_from_slice(Self::QUOTE);
        figure.append_line(out);
        out.extend_from_slice(Self::QUOTE);
    }

    /// The same for a word that is known to need none.
    #[inline(always)]
    fn word(out: &mut Vec<u8>, word: &str) {
        [Self::QUOTE, word.as_bytes(), Self::QUOTE].iter().for_each(|it| out.extend_from_slice(it));
    }
}

/// The common fields are borrowed, since most records hold nothing else.
pub(super) struct Record<'a> {
    place: Option<Place<'a>>,
    puzzle: Option<Figure<'a>>,
    /// The puzzle is more than symbols, and may need quotes.
    has_rules: bool,
    status: Option<&'static str>,
    solution: Option<Figure<'a>>,
    message: Option<Cow<'a, str>>,
    own: Vec<Field>,
}

impl<'a> Record<'a> {
    #[inline(always)]
    pub(super) fn of(subject: &Subject<'a>, answer: &'a Answer) -> Self {
        Self {
            place: subject.place,
            puzzle: Some(subject.figure(subject.puzzle)),
            has_rules: !subject.puzzle.rules().is_empty(),
            status: answer.status.field(),
            solution: subject.solved(answer),
            message: answer.message.as_deref().map(Cow::from),
            own: (answer.fields)(),
        }
    }

    pub(super) fn invalid(place @ Place { source, line }: Place<'a>, error: &ParseError) -> Self {
        let message =
            format!("{}:{line}:{}: {}", source.name, error.column(), console::cause(error));
        Self {
            place: Some(place),
            puzzle: None,
            has_rules: false,
            status: Some(Status::Invalid.name()),
            solution: None,
            message: Some(message.into()),
            own: Vec::new(),
        }
    }

    /// `start` stands in for the notation's `start_field`.
    #[inline(always)]
    #[allow(
        clippy::redundant_closure,
        reason = "a shared function is not inlined, which costs a tenth"
    )]
    pub(super) fn append<N: Notation>(
        &self,
        out: &mut Vec<u8>,
        header: &[&str],
        start: impl Fn(&mut Vec<u8>, &str, bool) + Copy,
    ) {
        assert!(self.own.iter().all(|(name, _)| header.contains(name)), "not in the header");
        let number = |out: &mut Vec<u8>, number: u64| {
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
        };
        let [source, line, puzzle, status, solution, message] = COMMON;
        field::<N, _>(
            out,
            start,
            source,
            self.place.map(|place| place.source.name.as_str()),
            N::text,
        );
        field::<N, _>(out, start, line, self.place.map(|place| place.line), number);
        match self.has_rules {
            false => field::<N, _>(out, start, puzzle, self.puzzle, |out, it| N::cells(out, it)),
            true => field::<N, _>(
                out,
                start,
                puzzle,
                self.puzzle.map(|it| it.to_string()).as_deref(),
                N::text,
            ),
        }
        field::<N, _>(out, start, status, self.status, N::word);
        field::<N, _>(out, start, solution, self.solution, |out, it| N::cells(out, it));
        field::<N, _>(out, start, message, self.message.as_deref(), N::text);
        for &name in header {
            let own = self.own.iter().find(|(own, _)| *own == name);
            field::<N, _>(out, start, name, own.map(|(_, value)| value), N::value);
        }
        out.extend_from_slice(N::END);
    }
}

#[inline(always)]
fn field<N: Notation, T>(
    out: &mut Vec<u8>,
    start: impl Fn(&mut Vec<u8>, &str, bool),
    name: &str,
    value: Option<T>,
    write: impl FnOnce(&mut Vec<u8>, T),
) {
    start(out, name, name == COMMON[0]);
    match value {
        Some(value) => write(out, value),
        None => out.extend_from_slice(N::NULL),
    }
}

/// Whether text is printable ASCII without these bytes.
#[inline(always)]
pub(super) fn is_ordinary<const N: usize>(text: &[u8], special: &[u8; N]) -> bool {
    let is_special = |byte| special.iter().fold(false, |found, &other| found | (byte == other));
    let is_ordinary = |all, &byte: &u8| all & (b' '..=b'~').contains(&byte) & !is_special(byte);
    let Some(last) = text.last_chunk::<16>() else { return text.iter().fold(true, is_ordinary) };
    // Whole vectors are checked at once, and the last overlaps the one before it.
    let whole = &text[..text.len() / 16 * 16];
    whole.iter().fold(true, is_ordinary) & last.iter().fold(true, is_ordinary)
}
