//! The header that a CSV file starts with.

use super::kept::{self, Columns};
use crate::cli::fields::{COMMON, Names};

pub(crate) struct Preamble {
    /// The names of the command's own fields.
    pub(super) own: Names,
    pub(super) kept: Option<Columns>,
}

impl Preamble {
    /// It is worded only when a row is due, since the kept columns are not known before.
    pub(crate) fn text(&self) -> Vec<u8> {
        let (mut text, kept) =
            (Vec::new(), self.kept.as_ref().and_then(|it| it.get()).map_or(&[][..], Vec::as_slice));
        kept.iter().for_each(|name| kept::append_csv_field(&mut text, name, true));
        let is_taken = |name: &str| kept.iter().any(|it| it.eq_ignore_ascii_case(name));
        let names: Vec<_> =
            COMMON.iter().chain(self.own).map(|name| kept::free_name(name, is_taken)).collect();
        text.extend(names.join(",").bytes().chain([b'\n']));
        text
    }
}
