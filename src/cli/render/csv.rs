//! A record as a row of CSV.

use serde_json::Value;

use super::record::{RecordSyntax, is_plain_ascii};
use crate::cli::console::printable;

/// Whether a spreadsheet would take a text for a formula.
#[inline]
pub(super) fn starts_formula(text: &str) -> bool {
    matches!(text.as_bytes().trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..])
}

/// The bytes that make a field need quotes. Some spreadsheets split fields at semicolons.
pub(super) const NEEDS_QUOTES: &[u8; 3] = b",\";";

pub(super) struct Csv;

impl RecordSyntax for Csv {
    const END: &[u8] = b"\n";
    const NULL: &[u8] = b"";
    const QUOTE: &[u8] = b"";

    #[inline(always)]
    fn start_field(out: &mut Vec<u8>, _name: &str, is_first: bool) {
        if !is_first {
            out.push(b',');
        }
    }

    #[inline]
    fn text(out: &mut Vec<u8>, text: &str) {
        if is_plain_ascii(text.as_bytes(), NEEDS_QUOTES) && !starts_formula(text) {
            return Self::word(out, text);
        }
        let text = printable(text).replace('"', "\"\"");
        let apostrophe = if starts_formula(text.trim_start()) { "'" } else { "" };
        let quote = if text.bytes().any(|byte| NEEDS_QUOTES.contains(&byte)) { "\"" } else { "" };
        out.extend([quote, apostrophe, &text, quote].concat().bytes());
    }

    /// A list of names is joined with semicolons; anything deeper stays JSON.
    fn value(out: &mut Vec<u8>, value: &Value) {
        let names = value
            .as_array()
            .and_then(|items| items.iter().map(Value::as_str).collect::<Option<Vec<_>>>());
        match (value, names) {
            (Value::Null, _) => {}
            (Value::String(text), _) => Self::text(out, text),
            (_, Some(names)) => Self::text(out, &names.join(";")),
            _ => Self::text(out, &value.to_string()),
        }
    }
}
