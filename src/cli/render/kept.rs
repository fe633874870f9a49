//! The input's own fields, beside a result.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use sudoku::parser::{Datum, RawRow, Record as Kept};

use super::csv::{NEEDS_QUOTES, starts_formula};
use super::json::Json;
use super::record::{Notation, is_ordinary};
use crate::cli::console::printable;
use crate::cli::fields::PREFIX;

/// A value that is longer is a grid or prose, and has no place in a title.
const LONGEST_IN_TITLE: usize = 60;

/// The kept columns of a CSV file. They are settled before its first row is written.
pub(crate) type Columns = Arc<OnceLock<Vec<String>>>;

/// The name of a result's field, out of the way of the kept ones.
pub(super) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let mut name = Cow::from(name);
    while is_taken(&name) {
        name = format!("{PREFIX}{name}").into();
    }
    name
}

fn text<'a>(datum: &'a Datum) -> &'a str {
    if matches!(datum, Datum::Json(json) if json == "null") { "" } else { datum.as_str() }
}

/// The apostrophe that keeps a spreadsheet from running a text, unless it is a plain number.
#[inline]
fn guard(text: &str) -> &'static [u8] {
    let is_number = || text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    if starts_formula(text) && !is_number() { b"'" } else { b"" }
}

/// A row that has all its fields, and only words and numbers in them, which no format escapes.
/// Taking such a row apart would cost as much as solving its puzzle.
#[inline(always)]
fn plain_row(kept: &Kept) -> Option<RawRow<'_>> {
    let row = kept.raw_row().filter(|row| row.delimiter != b'|')?;
    let (mut fields, mut others) = (1, 0);
    // A byte can count this many, and bytes are added a vector at a time.
    for part in row.text.chunks(240) {
        let (mut delimiters, mut strangers) = (0_u8, 0_u8);
        for &byte in part {
            let is_plain = (byte.wrapping_sub(b'.') < 12) | ((byte | 0x20).wrapping_sub(b'a') < 26);
            delimiters += u8::from(byte == row.delimiter);
            strangers += u8::from(!is_plain);
        }
        (fields, others) =
            (fields + usize::from(delimiters), others + usize::from(strangers - delimiters));
    }
    (others == 0 && fields == row.names.len()).then_some(row)
}

#[inline(always)]
fn append_row(out: &mut Vec<u8>, row: RawRow, between: u8) {
    out.extend(row.text.iter().map(|&byte| if byte == row.delimiter { between } else { byte }));
}

/// A tab before each value.
#[inline]
pub(super) fn append_line(out: &mut Vec<u8>, kept: &Kept) {
    if let Some(row) = plain_row(kept) {
        out.push(b'\t');
        return append_row(out, row, b'\t');
    }
    for (_, datum) in kept.fields() {
        let text = text(&datum);
        out.push(b'\t');
        out.extend_from_slice(guard(text));
        match is_ordinary(text.as_bytes(), b"") {
            true => out.extend_from_slice(text.as_bytes()),
            false => out.extend_from_slice(printable(text).as_bytes()),
        }
    }
}

/// A field and its comma. Unlike a result's own text, it keeps its line breaks.
#[inline]
pub(super) fn append_csv_field(out: &mut Vec<u8>, text: &str, is_for_terminal: bool) {
    if is_ordinary(text.as_bytes(), NEEDS_QUOTES) {
        out.extend_from_slice(guard(text));
        out.extend_from_slice(text.as_bytes());
    } else {
        let shown = if is_for_terminal { printable(text) } else { text.into() };
        out.extend([b"\"", guard(text), shown.replace('"', "\"\"").as_bytes(), b"\""].concat());
    }
    out.push(b',');
}

/// The value for each column. Returns the names of the fields that have no column.
#[inline]
pub(super) fn append_csv(
    out: &mut Vec<u8>,
    kept: Option<&Kept>,
    columns: &[String],
    is_for_terminal: bool,
) -> Vec<String> {
    if let Some(row) = kept.and_then(plain_row).filter(|row| row.names == columns) {
        append_row(out, row, b',');
        out.push(b',');
        return Vec::new();
    }
    let (mut written, mut rest) = (0, Vec::new());
    for (name, datum) in kept.into_iter().flat_map(Kept::fields) {
        if rest.is_empty() && columns.get(written).is_some_and(|column| *column == name) {
            append_csv_field(out, text(&datum), is_for_terminal);
            written += 1;
        } else {
            rest.push((name, datum));
        }
    }
    for column in &columns[written..] {
        let own = rest.iter().position(|it| it.0 == **column).map(|nth| rest.remove(nth).1);
        append_csv_field(out, own.as_ref().map_or("", text), is_for_terminal);
    }
    rest.into_iter().filter(|it| !text(&it.1).is_empty()).map(|it| it.0.into_owned()).collect()
}

/// The start of an object, with at least one member. Says whether a result's field must make way.
pub(super) fn append_json(
    out: &mut Vec<u8>,
    kept: &Kept,
    is_wanted: impl Fn(&str) -> bool,
) -> bool {
    let (mut before, mut has_clash) = (b'{', false);
    let mut start = |out: &mut Vec<u8>, name: &str| {
        out.push(std::mem::replace(&mut before, b','));
        Json::text(out, name);
        out.push(b':');
        has_clash |= is_wanted(name);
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

/// The short values, for a line above a grid or a caption below it.
pub(crate) fn title(kept: &Kept) -> String {
    let is_lone = kept.fields().nth(1).is_none();
    let values: Vec<Datum> = kept.fields().map(|it| it.1).collect();
    let short = values
        .iter()
        .map(text)
        .filter(|it| !it.is_empty() && (is_lone || it.len() <= LONGEST_IN_TITLE));
    printable(&short.collect::<Vec<_>>().join(", ")).into_owned()
}
