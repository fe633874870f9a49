//! The data around a puzzle in the input, exactly as it was written.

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
/// let options = ReadOptions::new().keep(true);
/// let entry = Reader::with_options(text.as_bytes(), options).next().unwrap()?;
/// let mut fields = entry.record().unwrap().fields();
/// assert_eq!(fields.next(), Some(("id".into(), Datum::Text("007".into()))));
/// # Ok::<(), sudoku::parser::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(RecordData);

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
enum RecordData {
    /// A table row, as a range in text that it shares with neighbouring rows. It is split into
    /// fields only on demand.
    Row(Arc<Rows>, Range<usize>),
    /// Names and values that are already split, such as the members of an object.
    Members(Arc<[(String, Datum<'static>)]>),
    /// The title of a puzzle, or the other text on its line.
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
    /// Creates a header, in which each column without a name is named after its number.
    pub(crate) fn new(mut names: Vec<String>, delimiter: u8) -> Self {
        for (index, name) in names.iter_mut().enumerate() {
            if name.is_empty() {
                *name = default_column_name(index);
            }
        }
        Self { names, delimiter }
    }
}

fn default_column_name(index: usize) -> String {
    format!("column_{}", index + 1)
}

impl Record {
    /// Each name and value, in the input's order. A column without a header is `column_1` and so
    /// on. Text outside a table has the single field `label`, which is `null` if there is no such
    /// text.
    #[inline]
    pub fn fields(&self) -> impl Iterator<Item = (Cow<'_, str>, Datum<'_>)> {
        let mut row = match &self.0 {
            RecordData::Row(rows, range) => {
                Some(written_fields(&rows.text[range.clone()], rows.header.delimiter))
            }
            _ => None,
        };
        (0..).map_while(move |index| match &self.0 {
            RecordData::Row(rows, _) => {
                let text = row.as_mut()?.next()?;
                let name = rows
                    .header
                    .names
                    .get(index)
                    .map_or_else(|| default_column_name(index).into(), Cow::from);
                Some((name, Datum::Text(text.into())))
            }
            RecordData::Members(members) => {
                members.get(index).map(|(name, value)| (name.into(), value.clone()))
            }
            RecordData::Label(label) => (index == 0).then(|| {
                (
                    "label".into(),
                    label
                        .as_deref()
                        .map_or(Datum::Json("null".into()), |text| Datum::Text(text.into())),
                )
            }),
        })
    }

    /// The unsplit text of the record, if it is a table row.
    #[inline]
    pub fn raw_row(&self) -> Option<RawRow<'_>> {
        let RecordData::Row(rows, range) = &self.0 else { return None };
        let Header { names, delimiter } = &*rows.header;
        Some(RawRow { names, text: &rows.text[range.clone()], delimiter: *delimiter })
    }

    pub(crate) const NO_LABEL: Self = Self(RecordData::Label(None));

    pub(crate) fn row(header: &Arc<Header>, text: &[u8]) -> Self {
        Self::from_shared_rows(
            &Arc::new(Rows { header: header.clone(), text: text.into() }),
            0..text.len(),
        )
    }

    /// The record of the row that occupies `range` in the text of `rows`.
    #[inline]
    pub(crate) fn from_shared_rows(rows: &Arc<Rows>, range: Range<usize>) -> Self {
        Self(RecordData::Row(rows.clone(), range))
    }

    /// The record of a row that is already split, as those of a workbook are.
    pub(crate) fn from_texts(header: &Header, texts: &[String]) -> Self {
        let name = |index: usize| {
            header.names.get(index).map_or_else(|| default_column_name(index), String::clone)
        };
        Self::members(
            texts
                .iter()
                .enumerate()
                .map(|(index, text)| (name(index), Datum::Text(text.clone().into()))),
        )
    }

    pub(crate) fn members(members: impl Iterator<Item = (String, Datum<'static>)>) -> Self {
        Self(RecordData::Members(members.collect()))
    }

    /// The record of a title, or `None` if the text is only a comment marker or punctuation.
    pub(crate) fn label(text: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(text);
        let text =
            text.trim().trim_start_matches(['#', '%', '/']).trim_end_matches([':', '=']).trim();
        text.contains(char::is_alphanumeric).then(|| Self(RecordData::Label(Some(text.into()))))
    }

    /// The record to attach to each of `result_count` results that share it. A long list of puzzles
    /// would be repeated with each of them, so in that case only a few short values are kept, such
    /// as the name of the list.
    pub(crate) fn shared_by(self, result_count: usize) -> Self {
        const MAX_SHORT_LIST: usize = 100;
        if result_count <= MAX_SHORT_LIST {
            return self;
        }
        let short = self.fields().filter(|(_, datum)| datum.as_str().len() < CLASSIC_CELLS);
        let short: Vec<_> =
            short.map(|(name, datum)| (name.into_owned(), datum.into_owned())).collect();
        if (1..=MAX_SHORT_LIST).contains(&short.len()) {
            Self::members(short.into_iter())
        } else {
            Self::NO_LABEL
        }
    }

    pub(crate) fn is_label(&self) -> bool {
        matches!(self.0, RecordData::Label(_))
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
