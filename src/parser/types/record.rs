//! What an input says beside a puzzle, exactly as it says it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::WINDOWS_1252;

use crate::grid::CLASSIC_CELLS;

/// A table's row, an object's members, or the text around a puzzle.
///
/// ```
/// use sudoku::parser::{Datum, ReadOptions, Reader};
///
/// let text = "id,puzzle\n007,...3..4114..3...\n";
/// let entry = Reader::with_options(text.as_bytes(), ReadOptions::new().keep(true)).next().unwrap()?;
/// assert_eq!(entry.record().unwrap().fields().next(), Some(("id".into(), Datum::Text("007".into()))));
/// # Ok::<(), sudoku::parser::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(Form);

/// The value of a field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Datum<'a> {
    /// A string, or any field of a table.
    Text(Cow<'a, str>),
    /// Any other value of an object, as JSON: a number, `true`, `null`, a list.
    Json(Cow<'a, str>),
}

/// A table's row before it is split, for a writer that can copy it whole.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RawRow<'a> {
    /// The table's columns. The row may have fewer fields, or more.
    pub names: &'a [String],
    /// The row as it was written, without its line end.
    pub text: &'a [u8],
    /// What parts its fields.
    pub delimiter: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    /// It is split only when it is written, and shares its text with its neighbours.
    Row(Arc<Rows>, Range<usize>),
    Members(Arc<[(String, Datum<'static>)]>),
    Label(Option<Arc<str>>),
}

/// The names of a table's columns, and what parts its fields.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) names: Vec<String>,
    pub(crate) delimiter: u8,
}

/// Some rows of a table, as they were written.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Rows {
    pub(crate) header: Arc<Header>,
    pub(crate) text: Box<[u8]>,
}

impl Header {
    pub(crate) fn of(line: &[u8], delimiter: u8) -> Self {
        let name = |(nth, name): (usize, Cow<str>)| {
            if name.is_empty() { unnamed(nth) } else { name.into() }
        };
        Self { names: split(line, delimiter).enumerate().map(name).collect(), delimiter }
    }

    pub(crate) fn unnamed(columns: usize, delimiter: u8) -> Self {
        Self { names: (0..columns).map(unnamed).collect(), delimiter }
    }

    pub(crate) fn columns(&self) -> usize {
        self.names.len()
    }
}

fn unnamed(nth: usize) -> String {
    format!("column_{}", nth + 1)
}

impl Record {
    /// Each name and value, in the input's order. A column without a header is `column_1` and so on.
    /// Text that is no table has the one field `label`, which is `null` if there is none.
    #[inline]
    pub fn fields(&self) -> impl Iterator<Item = (Cow<'_, str>, Datum<'_>)> {
        let mut row = match &self.0 {
            Form::Row(rows, range) => Some(split(&rows.text[range.clone()], rows.header.delimiter)),
            _ => None,
        };
        (0..).map_while(move |nth| match &self.0 {
            Form::Row(rows, _) => {
                let text = row.as_mut()?.next()?;
                let name =
                    rows.header.names.get(nth).map_or_else(|| unnamed(nth).into(), Cow::from);
                Some((name, Datum::Text(text)))
            }
            Form::Members(members) => {
                members.get(nth).map(|(name, value)| (name.into(), value.clone()))
            }
            Form::Label(label) => (nth == 0).then(|| {
                (
                    "label".into(),
                    label
                        .as_deref()
                        .map_or(Datum::Json("null".into()), |it| Datum::Text(it.into())),
                )
            }),
        })
    }

    /// Its text, if it is a table's row.
    #[inline]
    pub fn raw_row(&self) -> Option<RawRow<'_>> {
        let Form::Row(rows, range) = &self.0 else { return None };
        let Header { names, delimiter } = &*rows.header;
        Some(RawRow { names, text: &rows.text[range.clone()], delimiter: *delimiter })
    }

    pub(crate) const NO_LABEL: Self = Self(Form::Label(None));

    pub(crate) fn row(header: &Arc<Header>, text: &[u8]) -> Self {
        Self::among(&Arc::new(Rows { header: header.clone(), text: text.into() }), 0..text.len())
    }

    #[inline]
    pub(crate) fn among(rows: &Arc<Rows>, range: Range<usize>) -> Self {
        Self(Form::Row(rows.clone(), range))
    }

    pub(crate) fn members(members: impl Iterator<Item = (String, Datum<'static>)>) -> Self {
        Self(Form::Members(members.collect()))
    }

    /// The record of a title. There is none if it is only a comment's mark or punctuation.
    pub(crate) fn label(text: &[u8]) -> Option<Self> {
        let text = decoded(text);
        let text =
            text.trim().trim_start_matches(['#', '%', '/']).trim_end_matches([':', '=']).trim();
        text.contains(char::is_alphanumeric).then(|| Self(Form::Label(Some(text.into()))))
    }

    /// The record for each of so many results that share it. A long list of puzzles would be
    /// repeated with each, so then only a few short values are kept, such as its name.
    pub(crate) fn shared_by(self, results: usize) -> Self {
        const LONG_LIST: usize = 100;
        if results <= LONG_LIST {
            return self;
        }
        let short = self.fields().filter(|(_, datum)| datum.as_str().len() < CLASSIC_CELLS);
        let short: Vec<_> =
            short.map(|(name, datum)| (name.into_owned(), datum.into_owned())).collect();
        if (1..=LONG_LIST).contains(&short.len()) {
            Self::members(short.into_iter())
        } else {
            Self::NO_LABEL
        }
    }

    pub(crate) fn is_label(&self) -> bool {
        matches!(self.0, Form::Label(_))
    }
}

/// UTF-8, or else Windows-1252.
#[inline]
pub(crate) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// The fields of a row, for output. Unlike `text::fields::split`, which looks for cells, this keeps
/// spaces (except in Markdown) and borrows every field that has no quotes.
#[inline]
fn split(row: &[u8], delimiter: u8) -> impl Iterator<Item = Cow<'_, str>> {
    let is_markdown = delimiter == b'|';
    let mut rest = Some(match row.trim_ascii() {
        [b'|', inner @ .., b'|'] if is_markdown => inner,
        _ => row,
    });
    std::iter::from_fn(move || {
        let (quoted, bare) = unquote(rest?);
        let end = memchr::memchr(delimiter, bare);
        rest = end.map(|end| &bare[end + 1..]);
        let bare = &bare[..end.unwrap_or(bare.len())];
        Some(match quoted {
            Some(quoted) => (decoded(quoted).replace("\"\"", "\"") + &decoded(bare)).into(),
            None => decoded(if is_markdown { bare.trim_ascii() } else { bare }),
        })
    })
}

/// What stands in the quotes that a text starts with, if it does, and the rest.
#[inline]
fn unquote(text: &[u8]) -> (Option<&[u8]>, &[u8]) {
    let [b'"', inner @ ..] = text else { return (None, text) };
    let mut quotes = memchr::memchr_iter(b'"', inner);
    while let Some(at) = quotes.next() {
        if inner.get(at + 1) != Some(&b'"') {
            return (Some(&inner[..at]), &inner[at + 1..]);
        }
        quotes.next();
    }
    (None, text)
}

impl Datum<'_> {
    pub(crate) fn into_owned(self) -> Datum<'static> {
        match self {
            Self::Text(text) => Datum::Text(text.into_owned().into()),
            Self::Json(json) => Datum::Json(json.into_owned().into()),
        }
    }

    /// The text, or the JSON.
    pub fn as_str(&self) -> &str {
        let (Self::Text(text) | Self::Json(text)) = self;
        text
    }
}
