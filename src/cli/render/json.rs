//! A record as a JSON object on one line.

use serde_json::Value;

use super::record::{RecordSyntax, is_plain_ascii};

pub(super) struct Json;

impl RecordSyntax for Json {
    const END: &[u8] = b"}\n";
    const NULL: &[u8] = b"null";
    const QUOTE: &[u8] = b"\"";

    #[inline(always)]
    fn start_field(out: &mut Vec<u8>, name: &str, is_first: bool) {
        out.extend_from_slice(if is_first { b"{\"" } else { b",\"" });
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(b"\":");
    }

    #[inline]
    fn text(out: &mut Vec<u8>, text: &str) {
        if is_plain_ascii(text.as_bytes(), b"\"\\") {
            Self::word(out, text)
        } else {
            Self::value(out, &text.into())
        }
    }

    fn value(out: &mut Vec<u8>, value: &Value) {
        let start = out.len();
        serde_json::to_writer(&mut *out, value).expect("writing to memory cannot fail");
        Self::escape_controls(out, start);
    }
}

impl Json {
    /// Appends text that is already valid JSON.
    pub(super) fn append_raw(out: &mut Vec<u8>, json: &str) {
        out.extend_from_slice(json.as_bytes());
        let start = out.len() - json.len();
        Self::escape_controls(out, start);
    }

    fn escape_controls(out: &mut Vec<u8>, start: usize) {
        // JSON allows the control characters from U+007F up unescaped, but a terminal would obey
        // them.
        if !is_plain_ascii(&out[start..], b"") {
            let escape = |character: char| {
                if character.is_control() {
                    format!("\\u{:04x}", u32::from(character))
                } else {
                    character.to_string()
                }
            };
            let escaped: String =
                String::from_utf8_lossy(&out.split_off(start)).chars().map(escape).collect();
            out.extend(escaped.bytes());
        }
    }
}
