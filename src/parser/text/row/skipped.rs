//! Recognises a line that was not read as a row, but may have been meant as one.

use super::parsed::{Row, RowKind};
use super::tokenize::tokenize;
use crate::parser::cells::Symbol;
use crate::parser::input::{Line, Span, comment_mark};
use crate::parser::types::{ReadOptions, WhySkipped};

/// Why a line was not read as a row of `size` cells, if it resembles one.
pub(crate) fn why_skipped(row: &Row, size: usize, options: &ReadOptions) -> Option<WhySkipped> {
    let text = row.text().trim_ascii();
    match row.kind {
        RowKind::Comment => {
            let mark = comment_mark(text)?;
            let span = Span { bytes: &text[mark.len()..], line: row.line.number, indent: 0 };
            let rest = tokenize(Line::new(span), None, options);
            // The mark may have been typed in place of a cell.
            let is_row = rest.kind == RowKind::Cells && rest.width().abs_diff(size) <= 1;
            is_row.then_some(WhySkipped::Comment(mark))
        }
        RowKind::Dashes => (row.width() == size).then_some(WhySkipped::Border),
        RowKind::Text | RowKind::Labels if row.rule_line.is_none() => {
            let is_letter = |byte: u8| Symbol::Char(byte).is_letter();
            let has_word = text
                .windows(2)
                .any(|pair| is_letter(pair[0]) && is_letter(pair[1]) && pair[0] != pair[1]);
            let length = text.iter().filter(|byte| !b" \t|,;".contains(byte)).count();
            let is_row = !has_word && length <= size + 1 && text.iter().any(u8::is_ascii_digit);
            is_row.then_some(WhySkipped::Text)
        }
        _ => None,
    }
}
