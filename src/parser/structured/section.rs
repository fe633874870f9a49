//! What a web page or a workbook shows, as lines of text and rows of fields.

use crate::parser::csv::{Field, Fields};
use crate::parser::input::{Line, Span, is_plain_ascii, visible_characters};

/// A sheet, a script, or the text between scripts. Nothing carries over from one to the next.
#[derive(Default)]
pub(crate) struct ShownSection {
    /// Each line, with the number of the source line or row that it came from.
    pub(crate) lines: Vec<(u64, ShownLine)>,
}

/// A line of text or a table row, as a browser or a spreadsheet would show it.
pub(crate) enum ShownLine {
    Text(String),
    Fields(Vec<String>),
    /// Something in the next line could not be read.
    #[cfg(feature = "workbooks")]
    Warning(&'static str),
}

impl ShownSection {
    pub(crate) fn add_text(&mut self, text: &str, origin: u64) {
        self.lines.extend(text.lines().map(|line| (origin, ShownLine::Text(line.into()))));
    }

    pub(crate) fn add_fields(&mut self, fields: Vec<String>, origin: u64) {
        self.lines.push((origin, ShownLine::Fields(fields)));
    }
}

/// Joins some fields into a line with tabs between them, and returns it with their ranges.
pub(crate) fn line_of_fields(texts: &[String], number: u64) -> (Line, Fields) {
    let line = Line::new(Span { bytes: texts.join("\t").as_bytes(), line: number, indent: 0 });
    let mut start = 0;
    let field = |text: &String| {
        let length = if is_plain_ascii(text.as_bytes()) {
            text.len()
        } else {
            visible_characters(text).len()
        };
        // Removing a terminal escape sequence may have removed a tab, so the range is clamped.
        let range = start.min(line.text().len())..line.text().len().min(start + length);
        start += length + 1;
        Field::new(range)
    };
    let all = if texts.len() > 1 { texts.iter().map(field).collect() } else { Vec::new() };
    let delimiter = if all.is_empty() { 0 } else { b'\t' };
    (line, Fields { all, delimiter })
}
