//! Lines of fields, as spreadsheets and tables write them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::parser::input::split_at;

const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// A field without its quotes and padding, and the index at which it starts.
pub(crate) struct Field<'a> {
    pub(crate) text: Cow<'a, [u8]>,
    pub(crate) at: usize,
}

/// The commonest delimiter in `text`. A tab or a semicolon wins over decimal commas.
pub(crate) fn delimiter_of(text: &[u8]) -> Option<u8> {
    let count = |delimiter: u8| memchr::memchr_iter(delimiter, text).count();
    let most = DELIMITERS.map(count).into_iter().max().filter(|&most| most > 0)?;
    DELIMITERS.into_iter().find(|&delimiter| count(delimiter) > 0 && count(delimiter) + 1 >= most)
}

thread_local! {
    /// A CSV reader for each delimiter, since building one takes longer than reading many lines.
    static READERS: RefCell<BTreeMap<u8, Reader>> = const { RefCell::new(BTreeMap::new()) };
}

pub(crate) fn split<'a>(text: &'a [u8], delimiter: u8) -> Vec<Field<'a>> {
    if memchr::memchr(b'"', text).is_none() {
        let field = |(at, padded): (usize, &'a [u8])| Field {
            text: padded.trim_ascii().into(),
            at: at + padding(padded),
        };
        return split_at(text, |byte| byte == delimiter).map(field).collect();
    }
    READERS.with_borrow_mut(|readers| {
        let build = || ReaderBuilder::new().delimiter(delimiter).build();
        split_quoted(text, readers.entry(delimiter).or_insert_with(build))
    })
}

fn split_quoted(text: &[u8], reader: &mut Reader) -> Vec<Field<'static>> {
    reader.reset();
    let (mut fields, mut at, mut unquoted) = (Vec::new(), 0, vec![0; text.len()]);
    loop {
        let (result, read, written) = reader.read_field(&text[at..], &mut unquoted);
        let padded = &unquoted[..written];
        // A quote after a space is not CSV's, but people type it.
        let bare = match padded.trim_ascii() {
            [b'"', inner @ .., b'"'] => inner,
            trimmed => trimmed,
        };
        let lead =
            text[at..at + read].iter().take_while(|&&byte| byte == b'"' || byte == b' ').count();
        fields.push(Field { text: bare.to_vec().into(), at: at + lead });
        at += read;
        if result != (ReadFieldResult::Field { record_end: false }) {
            return fields;
        }
    }
}

pub(crate) fn padding(text: &[u8]) -> usize {
    text.len() - text.trim_ascii_start().len()
}
