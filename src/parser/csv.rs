//! Splits a line into delimited fields, as spreadsheets and tables write them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

/// The delimiters that are detected, in order of preference.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// Where one field lies in its line.
#[derive(Clone)]
pub(crate) struct Field {
    /// The field's offsets in the line, excluding any enclosing quotes.
    range: Range<usize>,
    /// The field's text, if it differs from the line's because it contains doubled quotes.
    unescaped: Option<Box<[u8]>>,
}

impl Field {
    pub(crate) fn new(range: Range<usize>) -> Self {
        Self { range, unescaped: None }
    }

    /// The field's text, including any surrounding spaces.
    pub(crate) fn padded<'a>(&'a self, line: &'a [u8]) -> &'a [u8] {
        self.unescaped.as_deref().unwrap_or(&line[self.range.clone()])
    }

    /// The field's text without surrounding spaces or quotes. A quote after a space is not valid
    /// CSV, but people type it.
    pub(crate) fn text<'a>(&'a self, line: &'a [u8]) -> &'a [u8] {
        match self.padded(line).trim_ascii() {
            [b'"', inner @ .., b'"'] => inner,
            trimmed => trimmed,
        }
    }

    /// The offset in the line of the field's first character that is not a space or a quote.
    pub(crate) fn start(&self, line: &[u8]) -> usize {
        let is_padding = |byte: &&u8| byte.is_ascii_whitespace() || **byte == b'"';
        self.range.start + line[self.range.clone()].iter().take_while(is_padding).count()
    }
}

/// The fields of a line, and the delimiter that separates them.
#[derive(Clone, Default)]
pub(crate) struct Fields {
    pub(crate) all: Vec<Field>,
    pub(crate) delimiter: u8,
}

impl Fields {
    /// Splits a line at its most frequent delimiter, or at `|` if it has no other. The result is
    /// empty if the line has no delimiter at all.
    pub(crate) fn detect(line: &[u8]) -> Self {
        let delimiter = detect_delimiter(line).or(memchr::memchr(b'|', line).map(|_| b'|'));
        delimiter.map_or_else(Self::default, |delimiter| Self::split(line, delimiter))
    }

    pub(crate) fn split(line: &[u8], delimiter: u8) -> Self {
        let mut all = match memchr::memchr(b'"', line) {
            Some(_) => split_quoted(line, delimiter),
            None => {
                let ends = memchr::memchr_iter(delimiter, line);
                let mut fields = Vec::with_capacity(ends.clone().count() + 1);
                fields.extend(pieces(ends, line.len()).map(Field::new));
                fields
            }
        };
        // The bars at the ends of a Markdown row do not separate fields.
        if delimiter == b'|' && all.len() > 2 && matches!(line.trim_ascii(), [b'|', .., b'|']) {
            all.pop();
            all.remove(0);
        }
        Self { all, delimiter }
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    /// The text of each field, without spaces around it.
    pub(crate) fn texts<'a>(&'a self, line: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.all.iter().map(|field| field.text(line))
    }
}

/// The ranges into which separators at these offsets cut a line of this length.
fn pieces(
    separators: impl Iterator<Item = usize>,
    length: usize,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    separators.chain([length]).map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

/// The most frequent delimiter outside quotes. A tab or a semicolon wins even with one occurrence
/// fewer than the comma, because the commas may be decimal commas.
fn detect_delimiter(line: &[u8]) -> Option<u8> {
    let [tab, semicolon, comma] = DELIMITERS;
    memchr::memchr3(tab, semicolon, comma, line)?;
    let are_quotes_paired = memchr::memchr_iter(b'"', line).count().is_multiple_of(2);
    let mut counts = [0; DELIMITERS.len()];
    let quotes = memchr::memchr_iter(b'"', line).filter(|_| are_quotes_paired);
    for between_quotes in pieces(quotes, line.len()).step_by(2) {
        let part = &line[between_quotes];
        for (count, delimiter) in counts.iter_mut().zip(DELIMITERS) {
            *count += memchr::memchr_iter(delimiter, part).count();
        }
    }
    let max_count = counts.into_iter().max()?;
    counts
        .iter()
        .position(|&count| count > 0 && count + 1 >= max_count)
        .map(|index| DELIMITERS[index])
}

thread_local! {
    /// A CSV reader for each delimiter, since building one takes longer than reading many lines.
    static READERS: RefCell<BTreeMap<u8, csv_core::Reader>> = const { RefCell::new(BTreeMap::new()) };
}

fn split_quoted(line: &[u8], delimiter: u8) -> Vec<Field> {
    READERS.with_borrow_mut(|readers| {
        // The byte 0xff never occurs in text, so with it as the terminator a line break never ends
        // the record.
        let build =
            || ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(0xff)).build();
        let reader = readers.entry(delimiter).or_insert_with(build);
        reader.reset();
        let mut fields = Vec::new();
        let mut start = 0;
        let mut output = vec![0; line.len()];
        loop {
            let (result, read, written) = reader.read_field(&line[start..], &mut output);
            let has_next = result == ReadFieldResult::Field { record_end: false };
            let mut range = start..start + read - usize::from(has_next);
            if let [b'"', .., b'"'] = line[range.clone()] {
                range = range.start + 1..range.end - 1;
            }
            let unescaped = (range.len() != written).then(|| output[..written].into());
            fields.push(Field { range, unescaped });
            if !has_next {
                return fields;
            }
            start += read;
        }
    })
}
