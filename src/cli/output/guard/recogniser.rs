//! Recognises the parts of one file as results. It keeps the context that earlier parts give to
//! later ones: the CSV header, and the source that a result names.

use std::collections::HashSet;

use sudoku::parser::ReadOptions;

use super::parts::{FilePart, PartKind};
use super::record;
use super::requirements::Requirement;
use super::text::{self, Attribution};
use crate::cli::console::printable;
use crate::cli::input::Source;

pub(super) struct Recogniser<'a> {
    options: &'a ReadOptions,
    /// The names of the sources, as results print them.
    source_names: HashSet<String>,
    header: Vec<String>,
    /// The attribution that follows from the file's name.
    file_attribution: Attribution,
    /// The attribution of the current part.
    attribution: Attribution,
}

impl<'a> Recogniser<'a> {
    pub(super) fn new(
        sources: &[Source],
        file_attribution: Attribution,
        options: &'a ReadOptions,
    ) -> Self {
        let source_names = sources
            .iter()
            .map(|source| without_dot_prefix(&printable(&source.name)).into())
            .collect();
        Self {
            options,
            source_names,
            header: Vec::new(),
            file_attribution,
            attribution: file_attribution,
        }
    }

    /// Returns the part's text without its `path:line` location. It also records the attribution
    /// that the location implies, or the field names if the part is a CSV header.
    pub(super) fn start_part<'p>(&mut self, part: &'p FilePart) -> &'p str {
        let text = part.text.strip_suffix('\n').unwrap_or(&part.text);
        let (location, rest) = match part.kind {
            PartKind::CsvHeader => {
                self.header = record::csv_fields(&part.text);
                return text;
            }
            PartKind::Line => {
                text.rsplit_once('\t').map_or(("", text), |(rest, location)| (location, rest))
            }
            // Only the first paragraph of a list of steps has a location, and the later ones
            // inherit its attribution.
            PartKind::Paragraph if text.starts_with("# ") => {
                text[2..].split_once('\n').unwrap_or((&text[2..], ""))
            }
            _ => return &part.text,
        };
        let named = self.attribution_from(location);
        self.attribution = named.unwrap_or(self.file_attribution);
        if named.is_some() { rest } else { text }
    }

    /// The attribution that a location implies, or `None` if the text is not a `path:line`.
    fn attribution_from(&self, location: &str) -> Option<Attribution> {
        let (name, _) =
            location.rsplit_once(':').filter(|(_, line)| line.parse::<u64>().is_ok())?;
        if self.source_names.contains(without_dot_prefix(name)) {
            Some(Attribution::Source)
        } else {
            name.contains(std::path::is_separator).then_some(Attribution::OtherSource)
        }
    }

    /// What the inputs must contain for a part to be replaced, or `None` if it is not a result.
    pub(super) fn requirements(&self, kind: PartKind, text: &str) -> Option<Vec<Requirement>> {
        let Self { options, header, attribution, .. } = self;
        match kind {
            PartKind::Line => text::line(text, *attribution, options),
            PartKind::Paragraph => text::paragraph(text, *attribution, options),
            PartKind::Json => record::json(text, options),
            // A header belongs to results if an empty row under it is recognised as a result.
            PartKind::CsvHeader => {
                record::csv(&(",".repeat(header.len() - 1) + "\n"), header, options)
            }
            PartKind::CsvRow => record::csv(text, header, options),
            PartKind::Drawing | PartKind::Other => None,
        }
    }
}

/// A folder may be named with `./` in one run, and without it in the next.
fn without_dot_prefix(name: &str) -> &str {
    name.trim_start_matches("./")
}
