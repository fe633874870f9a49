//! Going through the parts of one file, and remembering what each says of the next.

use std::collections::HashSet;

use sudoku::parser::ReadOptions;

use super::needs::Need;
use super::parts::{Kind, Part};
use super::record;
use super::text::{self, Attribution};
use crate::cli::console::printable;
use crate::cli::input::Source;

pub(super) struct Recogniser<'a> {
    options: &'a ReadOptions,
    /// The sources, as results name them.
    names: HashSet<String>,
    header: Vec<String>,
    /// What the file's name says of its results, and what is known of the current one.
    of_file: Attribution,
    attribution: Attribution,
}

impl<'a> Recogniser<'a> {
    pub(super) fn new(sources: &[Source], of_file: Attribution, options: &'a ReadOptions) -> Self {
        let names =
            sources.iter().map(|source| plain_name(&printable(&source.name)).into()).collect();
        Self { options, names, header: Vec::new(), of_file, attribution: of_file }
    }

    /// Notes a header or a source, and gives the part's text without the source.
    pub(super) fn note<'p>(&mut self, part: &'p Part) -> &'p str {
        let text = part.text.strip_suffix('\n').unwrap_or(&part.text);
        let (place, rest) = match part.kind {
            Kind::CsvHeader => {
                self.header = record::csv_fields(&part.text);
                return text;
            }
            Kind::Line => text.rsplit_once('\t').map_or(("", text), |(rest, place)| (place, rest)),
            // The paragraphs of steps come under the source of the first.
            Kind::Paragraph if text.starts_with("# ") => {
                text[2..].split_once('\n').unwrap_or((&text[2..], ""))
            }
            _ => return &part.text,
        };
        let own = self.attribution_by(place);
        self.attribution = own.unwrap_or(self.of_file);
        if own.is_some() { rest } else { text }
    }

    /// `None` unless the text is a `path:line`.
    fn attribution_by(&self, place: &str) -> Option<Attribution> {
        let (name, _) = place.rsplit_once(':').filter(|(_, line)| line.parse::<u64>().is_ok())?;
        match self.names.contains(plain_name(name)) {
            true => Some(Attribution::Source),
            false => name.contains(std::path::is_separator).then_some(Attribution::OtherSource),
        }
    }

    /// What must exist elsewhere if a part is to go, or `None` if it is no result.
    pub(super) fn needs(&self, kind: Kind, text: &str) -> Option<Vec<Need>> {
        let Self { options, header, attribution, .. } = self;
        match kind {
            Kind::Line => text::line(text, *attribution, options),
            Kind::Paragraph => text::paragraph(text, *attribution, options),
            Kind::Json => record::json(text, options),
            // A header is that of results if it makes one of an empty row.
            Kind::CsvHeader => record::csv(&(",".repeat(header.len() - 1) + "\n"), header, options),
            Kind::CsvRow => record::csv(text, header, options),
            Kind::Drawing | Kind::Other => None,
        }
    }
}

/// A folder may be named with `./` in one run, and without it in the next.
fn plain_name(name: &str) -> &str {
    name.trim_start_matches("./")
}
