//! The header that a CSV file starts with.

use super::kept::{self, Columns};
use crate::cli::fields::{COMMON, FieldNames};

pub(crate) struct CsvHeader {
    /// The names of the command's own fields.
    pub(super) command_fields: FieldNames,
    pub(super) kept: Option<Columns>,
}

impl CsvHeader {
    /// The header row. Call this only when a row is about to be written, since the kept columns are
    /// not known earlier.
    pub(crate) fn text(&self) -> Vec<u8> {
        let kept =
            self.kept.as_ref().and_then(|columns| columns.get()).map_or(&[][..], Vec::as_slice);
        let mut text = Vec::new();
        for name in kept {
            kept::append_csv_field(&mut text, name, true);
        }
        let is_taken = |name: &str| kept.iter().any(|column| column.eq_ignore_ascii_case(name));
        let names: Vec<_> = COMMON
            .iter()
            .chain(self.command_fields)
            .map(|name| kept::unique_name(name, is_taken))
            .collect();
        text.extend(names.join(",").bytes().chain([b'\n']));
        text
    }
}
