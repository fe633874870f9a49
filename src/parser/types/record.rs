//! What an input says beside a puzzle, exactly as it says it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::grid::CLASSIC_CELLS;
use crate::parser::csv::Fields;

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
    /// What separates its fields.
    pub delimiter: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    /// It is split only when it is written, and shares its text with its neighbours.
    Row(Arc<Rows>, Range<usize>),
    Members(Arc<[(String, Datum<'static>)]>),
    Label(Option<Arc<str>>),
}

/// The names of a table's columns, and what separates its fields.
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
    /// A column without a name gets its number.
    pub(crate) fn new(mut names: Vec<String>, delimiter: u8) -> Self {
        let missing = names.iter_mut().enumerate().filter(|(_, name)| name.is_empty());
        missing.for_each(|(nth, name)| *name = unnamed(nth));
        Self { names, delimiter }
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
            Form::Row(rows, range) => {
                Some(written_fields(&rows.text[range.clone()], rows.header.delimiter))
            }
            _ => None,
        };
        (0..).map_while(move |nth| match &self.0 {
            Form::Row(rows, _) => {
                let text = row.as_mut()?.next()?;
                let name =
                    rows.header.names.get(nth).map_or_else(|| unnamed(nth).into(), Cow::from);
                Some((name, Datum::Text(text.into())))
            }
            Form::Members(members) => {
                members.get(nth).map(|(name, value)| (name.into(), value.clone()))
            }
            Form::Label(label) => (nth == 0).then(|| {
                (
                    "label".into(),
                    label
                        .as_deref()
                        .map_or(Datum::Json("null".into()), |text| Datum::Text(text.into())),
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

    pub(crate) fn of_texts(header: &Header, texts: &[String]) -> Self {
        let name = |nth: usize| header.names.get(nth).map_or_else(|| unnamed(nth), String::clone);
        Self::members(
            texts
                .iter()
                .enumerate()
                .map(|(nth, text)| (name(nth), Datum::Text(text.clone().into()))),
        )
    }

    pub(crate) fn members(members: impl Iterator<Item = (String, Datum<'static>)>) -> Self {
        Self(Form::Members(members.collect()))
    }

    /// The record of a title. There is none if it is only a comment's mark or punctuation.
    pub(crate) fn label(text: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(text);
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

/// The fields of a row, for output. They keep their spaces, except in Markdown.
pub(crate) fn written_fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = String> {
    Fields::split(row, delimiter).all.into_iter().map(move |field| {
        let padded = field.padded(row);
        String::from_utf8_lossy(if delimiter == b'|' { padded.trim_ascii() } else { padded }).into()
    })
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
