//! A result as fields, in JSON and in CSV.

use serde_json::Value;

use crate::cli::console::printable;
use crate::cli::status::Status;

/// The fields that every command has. Scripts depend on the names and their order.
const COMMON: [&str; 6] = ["source", "line", "puzzle", "status", "solution", "message"];

pub(in crate::cli) struct Record<'a> {
    pub(in crate::cli) source: Option<&'a str>,
    pub(in crate::cli) line: Option<u64>,
    pub(in crate::cli) puzzle: Option<String>,
    pub(in crate::cli) status: Status,
    pub(in crate::cli) solution: Option<String>,
    pub(in crate::cli) message: Option<&'a str>,
    /// The values of the command's own fields. Those that are missing are null.
    pub(in crate::cli) own: &'a [Value],
}

impl Record<'_> {
    fn for_each_field(self, names: &[&str], mut write: impl FnMut(usize, &str, &Value)) {
        let status = (self.status != Status::Read).then(|| self.status.name());
        let common: [Value; 6] = [
            self.source.into(),
            self.line.into(),
            self.puzzle.into(),
            status.into(),
            self.solution.into(),
            self.message.into(),
        ];
        let values = common.iter().chain(self.own).chain(std::iter::repeat(&Value::Null));
        COMMON
            .iter()
            .chain(names)
            .zip(values)
            .enumerate()
            .for_each(|(nth, (name, value))| write(nth, name, value));
    }

    pub(super) fn append_json(self, out: &mut Vec<u8>, names: &[&str]) {
        self.for_each_field(names, |nth, name, value| {
            out.extend(
                [if nth == 0 { "{\"" } else { ",\"" }, name, "\":"]
                    .iter()
                    .flat_map(|part| part.bytes()),
            );
            let start = out.len();
            serde_json::to_writer(&mut *out, value).expect("writing to memory cannot fail");
            // JSON lets the higher control characters stand, but a terminal would obey them.
            if out[start..].iter().any(|&byte| byte >= 0x7f) {
                let escape = |c: char| {
                    if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
                };
                let escaped: String =
                    String::from_utf8_lossy(&out.split_off(start)).chars().map(escape).collect();
                out.extend(escaped.bytes());
            }
        });
        out.extend(b"}\n");
    }

    pub(super) fn append_csv(self, out: &mut Vec<u8>, names: &[&str]) {
        self.for_each_field(names, |nth, _, value| {
            if nth > 0 {
                out.push(b',');
            }
            let text = csv_text(value);
            let text = printable(&text);
            // A spreadsheet would take the name for a formula.
            let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            match text.contains([',', '"', ';']) {
                true => out.extend(format!("\"{guard}{}\"", text.replace('"', "\"\"")).bytes()),
                false => out.extend(guard.bytes().chain(text.bytes())),
            }
        });
        out.push(b'\n');
    }
}

/// A list of names is joined with semicolons; anything deeper stays JSON.
fn csv_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            items.iter().map(csv_text).collect::<Vec<_>>().join(";")
        }
        other => other.to_string(),
    }
}

pub(super) fn csv_header(names: &[&str]) -> String {
    [&COMMON[..], names].concat().join(",") + "\n"
}
