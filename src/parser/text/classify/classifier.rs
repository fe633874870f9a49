//! Sorting lines.

use std::sync::Arc;

use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::{CellRow, Symbol, placeholders};
use crate::parser::input::{Line, Span};
use crate::parser::matching::{Context, Match, Reason};
use crate::parser::names::Meaning;
use crate::parser::text::assemble::{Assembler, Gap};
use crate::parser::text::label::Label;
use crate::parser::text::plausible::WIDEST_ROW;
use crate::parser::text::sequence::Series;
use crate::parser::text::table::Table;
use crate::parser::text::variants::lookahead::{Lookahead, Piece};
use crate::parser::text::{bare, general, one_line, vacancy};
use crate::parser::types::{Entry, Header, Layout};
use crate::parser::{apps, names};

/// What a string, an attribute or a field holds. It ends on `last_line` at the latest.
pub(crate) fn read_value(value: Span, last_line: u64, context: &mut Context) -> Vec<Match> {
    if let Some(grid) = bare::grid(value.bytes)
        .filter(|_| value.bytes.len() == CLASSIC_CELLS && context.expects_classic())
    {
        return vec![context.accept(Entry::new(grid, value.line, Layout::Line))];
    }
    let line = |(nth, bytes): (usize, &[u8])| {
        let (line, indent) =
            (last_line.min(value.line + nth as u64), if nth == 0 { value.indent } else { 0 });
        Line::new(Span { bytes: bytes.strip_suffix(b"\r").unwrap_or(bytes), line, indent })
    };
    let lines: Vec<Line> = value.bytes.split(|&byte| byte == b'\n').enumerate().map(line).collect();
    let (mut classifier, start) = (Classifier::for_values(), context.matches.len());
    let mut others = Vec::new();
    for piece in Lookahead::pieces(&lines, &context.options) {
        others.extend(classifier.piece(piece, context));
    }
    classifier.close(context);
    let mut matches = context.matches.split_off(start);
    general::read_leftovers(&others, &mut matches);
    matches
}

/// Sorts lines, and reports to the context.
#[derive(Default)]
pub(crate) struct Classifier {
    pub(crate) assembler: Assembler,
    pub(crate) table: Option<Table>,
    pub(crate) series: Series,
    pub(crate) label: Label,
    /// The last puzzle on a line had its solution beside it.
    pub(crate) is_in_pairs: bool,
    /// It reads the inside of a value, where there is no table.
    pub(crate) is_nested: bool,
    /// The kind of the last line, if more of its kind need no classifying.
    pub(crate) bare_kind: Option<bare::PlainFormat>,
}

impl Classifier {
    pub(crate) fn new() -> Self {
        Self { bare_kind: Some(bare::PlainFormat::Line), ..Self::default() }
    }

    pub(crate) fn for_values() -> Self {
        Self { is_nested: true, ..Self::default() }
    }

    /// Whether every line so far has been reported.
    pub(crate) fn is_idle(&self) -> bool {
        self.assembler.is_idle() && !self.is_in_field()
    }

    /// Whether a line belongs to a table, although one of its fields is an array literal.
    pub(crate) fn has_literal_in_field(&self, text: &[u8]) -> bool {
        self.table.as_ref().is_some_and(|table| table.has_literal_in_field(text))
    }

    pub(crate) fn drop_rows(&mut self) {
        self.assembler = Assembler::default();
    }

    /// Ends whatever grid is being gathered.
    pub(crate) fn close(&mut self, context: &mut Context) {
        self.bare_kind = None;
        self.assembler.close(context);
        let rows = self.table.as_mut().map(|table| table.close(context)).unwrap_or_default();
        rows.into_iter().for_each(|found| context.report(found));
    }

    /// Takes a row of a grid, or all the cells of a puzzle.
    pub(crate) fn row(&mut self, row: CellRow, context: &mut Context) {
        self.bare_kind = None;
        if row.width() <= WIDEST_ROW {
            return self.assembler.row(row, context);
        }
        // A wide table's title and its spare rows are padded with empty fields too.
        let is_cell = |symbol| !matches!(symbol, Symbol::Empty | Symbol::Junk);
        if row.places.is_empty() && !row.symbols().any(is_cell) {
            return self.text(&row.line, context);
        }
        self.assembler.close(context);
        let matches = self.series.read(&row, context);
        if matches.iter().any(Match::is_result) {
            self.report_record(&row.line, matches, context);
        } else if let Some(vacancy) = self.assembler.vacancies.read(&row.line, context) {
            context.report(vacancy);
        } else {
            matches.into_iter().for_each(|found| context.report(found));
        }
    }

    /// Takes a variant, or a line, which it hands back.
    pub(crate) fn piece(&mut self, piece: Piece, context: &mut Context) -> Option<Line> {
        match piece {
            Piece::Line(line) => Some(line).inspect(|line| self.line(line, context)),
            Piece::Variant(found) => {
                self.close(context);
                context.report(*found);
                None
            }
        }
    }

    /// Whether the next line goes on in a quoted field.
    pub(crate) fn is_in_field(&self) -> bool {
        self.table.as_ref().is_some_and(Table::has_open_row)
    }

    /// The header of the table that it is in.
    pub(crate) fn header(&self) -> Option<&Arc<Header>> {
        self.table.as_ref().map(|table| &table.header)
    }

    pub(crate) fn line(&mut self, line: &Line, context: &mut Context) {
        let text = line.text();
        let is_in_row = self.is_in_field();
        let tabs = || memchr::memchr_iter(b'\t', text).count();
        if text.trim_ascii().is_empty() && tabs() + 1 < Shape::MIN_SIZE && !is_in_row {
            return self.assembler.gap(Gap::Blank, context);
        }
        self.bare_kind = None;
        if is_comment(text) && !is_in_row {
            self.assembler.gap(Gap::Comment, context);
            context.report(Match::passing(line, Reason::Comment(Meaning::of_title(text))));
        } else if !self.table_row(line, context)
            && !self.string_of_an_app(line, context)
            && !self.long_words(line, context)
        {
            self.short_words(line, context);
        }
    }

    /// Reads a line as a row of the open table, and says whether it is one.
    fn table_row(&mut self, line: &Line, context: &mut Context) -> bool {
        let Some(table) = &mut self.table else { return false };
        let Some(matches) = table.read(line, context) else { return false };
        self.assembler.close(context);
        self.bare_kind = table.bare_kind().filter(|_| has_classic_puzzle(&matches));
        matches.into_iter().for_each(|found| context.report(found));
        true
    }

    fn string_of_an_app(&mut self, line: &Line, context: &mut Context) -> bool {
        let Some(found) = apps::read_string(line, &context.options) else { return false };
        self.assembler.close(context);
        let format = vacancy::format(line.text());
        context.report(Match { format, ..found });
        true
    }

    /// Reports the matches of one line, after a hint if its other words name a variant.
    pub(crate) fn report_record(
        &mut self,
        line: &Line,
        matches: Vec<Match>,
        context: &mut Context,
    ) {
        let (text, format) = (line.text(), vacancy::format(line.text()));
        // An id in hexadecimal names no variant.
        if text.iter().fold(false, |found, byte| found | (b'g'..=b'z').contains(&(byte | 0x20))) {
            let words: Vec<&[u8]> = text
                .split(|byte| b" \t,;".contains(byte))
                .filter(|it| it.len() <= WIDEST_ROW)
                .collect();
            let variant = names::named_variant(&words.join(&b' '));
            context.matches.extend(variant.map(|it| Match::hint(it, line.number)));
        }
        matches.into_iter().for_each(|found| context.report(Match { format, ..found }));
    }

    /// A title, a header, prose, or a record that has lost its puzzle. It ends any grid.
    pub(crate) fn text(&mut self, line: &Line, context: &mut Context) {
        self.close(context);
        let table = if self.is_nested { None } else { Table::of_header(line, &context.options) };
        let meaning =
            if table.is_some() { Meaning::Unknown } else { Meaning::of_title(line.text()) };
        let may_be_record = table.is_none() && meaning == Meaning::Unknown;
        let vacancy = may_be_record.then(|| self.assembler.vacancies.read(line, context)).flatten();
        self.table = table.or(self.table.take());
        let text = || Match::passing(line, Reason::Text(meaning));
        context.report(vacancy.unwrap_or_else(text));
    }
}

pub(crate) fn has_classic_puzzle(matches: &[Match]) -> bool {
    matches.iter().any(|it| it.is_sure() && it.entry().is_some() && it.cells == CLASSIC_CELLS)
}

/// Whether a line starts with `#`, `%` or `//`. A `#` that touches a table's first field, as in
/// `#1,`, is part of that field.
pub(crate) fn is_comment(text: &[u8]) -> bool {
    let is_field = |rest: &[u8]| {
        let delimiter = rest.iter().position(|byte| b",;\t".contains(byte));
        let starts_puzzle = one_line::long_words(rest).first().map(|word| word.at);
        rest.first().is_some_and(u8::is_ascii_alphanumeric)
            && matches!((delimiter, starts_puzzle), (Some(field), Some(puzzle)) if field < puzzle)
    };
    match text.trim_ascii() {
        [b'#', rest @ ..] => {
            let first_field = text.split(|byte| b",;\t".contains(byte)).next().unwrap_or(text);
            !is_field(rest) && !placeholders::is_placeholder(first_field)
        }
        trimmed => matches!(trimmed, [b'%', ..] | [b'/', b'/', ..]),
    }
}
