//! Writes the kept fields: the input's own columns, members or label, which `--keep` carries over
//! to each result.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use sudoku::parser::{Datum, RawRow, Record};

use super::csv::{NEEDS_QUOTES, starts_formula};
use super::json::Json;
use super::record::{RecordSyntax, is_plain_ascii};
use crate::cli::console::printable;
use crate::cli::fields::PREFIX;

/// A longer value is a grid or prose, and is left out of a title.
const MAX_TITLE_VALUE_LENGTH: usize = 60;

/// The kept columns of a CSV file. They are set once, before the first row is written.
pub(crate) type Columns = Arc<OnceLock<Vec<String>>>;

/// The name for a result's field, prefixed as often as needed to differ from every kept field.
pub(super) fn unique_name(name: &str, is_taken: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let mut name = Cow::from(name);
    while is_taken(&name) {
        name = format!("{PREFIX}{name}").into();
    }
    name
}

/// The text of a value. A JSON null is empty.
fn datum_text<'a>(datum: &'a Datum) -> &'a str {
    if matches!(datum, Datum::Json(json) if json == "null") { "" } else { datum.as_str() }
}

/// The prefix that stops a spreadsheet from running the text as a formula: an apostrophe, or
/// nothing if the text is harmless or is a plain number.
#[inline]
fn formula_escape(text: &str) -> &'static [u8] {
    let is_number = || text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    if starts_formula(text) && !is_number() { b"'" } else { b"" }
}

/// Returns the raw row if it has all its fields and they hold only letters, digits, dots and
/// slashes, which no format escapes. Such a row can be copied whole. Splitting it into fields would
/// cost as much as solving its puzzle.
#[inline(always)]
fn plain_row(kept: &Record) -> Option<RawRow<'_>> {
    let row = kept.raw_row().filter(|row| row.delimiter != b'|')?;
    let mut fields = 1;
    let mut others = 0;
    // Counts of up to 240 fit in a byte, and byte counters are added a whole vector at a time.
    for part in row.text.chunks(240) {
        let mut delimiters = 0_u8;
        let mut non_plain = 0_u8;
        for &byte in part {
            let is_plain = (byte.wrapping_sub(b'.') < 12) | ((byte | 0x20).wrapping_sub(b'a') < 26);
            delimiters += u8::from(byte == row.delimiter);
            non_plain += u8::from(!is_plain);
        }
        fields += usize::from(delimiters);
        others += usize::from(non_plain - delimiters);
    }
    (others == 0 && fields == row.names.len()).then_some(row)
}

#[inline(always)]
fn append_row(out: &mut Vec<u8>, row: RawRow, separator: u8) {
    out.extend(row.text.iter().map(|&byte| if byte == row.delimiter { separator } else { byte }));
}

/// Appends the values for the `line` format, each preceded by a tab.
#[inline]
pub(super) fn append_line(out: &mut Vec<u8>, kept: &Record) {
    if let Some(row) = plain_row(kept) {
        out.push(b'\t');
        return append_row(out, row, b'\t');
    }
    for (_, datum) in kept.fields() {
        let text = datum_text(&datum);
        out.push(b'\t');
        out.extend_from_slice(formula_escape(text));
        if is_plain_ascii(text.as_bytes(), b"") {
            out.extend_from_slice(text.as_bytes());
        } else {
            out.extend_from_slice(printable(text).as_bytes());
        }
    }
}

/// Appends a CSV field and a comma. Unlike a result's own fields, a kept field keeps its line
/// breaks.
#[inline]
pub(super) fn append_csv_field(out: &mut Vec<u8>, text: &str, escapes_controls: bool) {
    if is_plain_ascii(text.as_bytes(), NEEDS_QUOTES) {
        out.extend_from_slice(formula_escape(text));
        out.extend_from_slice(text.as_bytes());
    } else {
        let shown = if escapes_controls { printable(text) } else { text.into() };
        out.extend(
            [b"\"", formula_escape(text), shown.replace('"', "\"\"").as_bytes(), b"\""].concat(),
        );
    }
    out.push(b',');
}

/// Appends the value for each column. Returns the names of the non-empty fields that have no
/// column.
#[inline]
pub(super) fn append_csv(
    out: &mut Vec<u8>,
    kept: Option<&Record>,
    columns: &[String],
    escapes_controls: bool,
) -> Vec<String> {
    if let Some(row) = kept.and_then(plain_row).filter(|row| row.names == columns) {
        append_row(out, row, b',');
        out.push(b',');
        return Vec::new();
    }
    let mut written = 0;
    let mut rest = Vec::new();
    for (name, datum) in kept.into_iter().flat_map(Record::fields) {
        if rest.is_empty() && columns.get(written).is_some_and(|column| *column == name) {
            append_csv_field(out, datum_text(&datum), escapes_controls);
            written += 1;
        } else {
            rest.push((name, datum));
        }
    }
    for column in &columns[written..] {
        let value =
            rest.iter().position(|(name, _)| *name == **column).map(|index| rest.remove(index).1);
        append_csv_field(out, value.as_ref().map_or("", datum_text), escapes_controls);
    }
    rest.into_iter()
        .filter(|(_, datum)| !datum_text(datum).is_empty())
        .map(|(name, _)| name.into_owned())
        .collect()
}

/// Opens a JSON object and appends the kept fields, of which there is at least one. Returns whether
/// any of them has the name of a result field, which must then be renamed.
pub(super) fn append_json(
    out: &mut Vec<u8>,
    kept: &Record,
    is_result_field: impl Fn(&str) -> bool,
) -> bool {
    let mut separator = b'{';
    let mut has_clash = false;
    let mut start = |out: &mut Vec<u8>, name: &str| {
        out.push(std::mem::replace(&mut separator, b','));
        Json::text(out, name);
        out.push(b':');
        has_clash |= is_result_field(name);
    };
    if let Some(RawRow { names, mut text, delimiter, .. }) = plain_row(kept) {
        for name in names {
            let length = memchr::memchr(delimiter, text).unwrap_or(text.len());
            start(out, name);
            [b"\"", &text[..length], b"\""].iter().for_each(|part| out.extend_from_slice(part));
            text = text.get(length + 1..).unwrap_or_default();
        }
        return has_clash;
    }
    for (name, datum) in kept.fields() {
        start(out, &name);
        match &datum {
            Datum::Text(text) => Json::text(out, text),
            _ => Json::append_raw(out, datum.as_str()),
        }
    }
    has_clash
}

/// Joins the short values into a title, for a line above a grid or a caption below it.
pub(crate) fn title(kept: &Record) -> String {
    let is_only_field = kept.fields().nth(1).is_none();
    let values: Vec<Datum> = kept.fields().map(|(_, datum)| datum).collect();
    let short = values.iter().map(datum_text).filter(|value| {
        !value.is_empty() && (is_only_field || value.len() <= MAX_TITLE_VALUE_LENGTH)
    });
    printable(&short.collect::<Vec<_>>().join(", ")).into_owned()
}
