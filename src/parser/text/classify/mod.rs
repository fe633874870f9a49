//! What each whole line is: a table's row, a puzzle, a row of a grid, a gap or text.
//!
//! `Classifier::line` tries each in turn. Outside tables and the strings of other programs, a line
//! goes to `long` if it has a word that may be a whole puzzle, and else to `short`.

mod long;
mod short;

use std::sync::Arc;

use super::assemble::{Assembler, Gap};
use super::label::Label;
use super::sequence::Series;
use super::table::Table;
use super::{bare, one_line, vacancy};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::{Row, Symbol};
use crate::parser::judge::names::{self, Meaning};
use crate::parser::judge::rows::WIDEST_ROW;
use crate::parser::judge::{Finding, Judge, Reason, scraps};
use crate::parser::record::Header;
use crate::parser::source::{Line, Span};
use crate::parser::variants::{Lookahead, Piece};
use crate::parser::{Entry, Layout, apps, general};

/// What a string, an attribute or a field holds. It ends on `last_line` at the latest.
pub(crate) fn read_value(value: Span, last_line: u64, judge: &mut Judge) -> Vec<Finding> {
    if let Some(grid) = bare::grid(value.bytes)
        .filter(|_| value.bytes.len() == CLASSIC_CELLS && judge.expects_classic())
    {
        return vec![judge.accept(Entry::new(grid, value.line, Layout::Line))];
    }
    let line = |(nth, bytes): (usize, &[u8])| {
        let (line, indent) =
            (last_line.min(value.line + nth as u64), if nth == 0 { value.indent } else { 0 });
        Line::new(Span { bytes: bytes.strip_suffix(b"\r").unwrap_or(bytes), line, indent })
    };
    let lines: Vec<Line> = value.bytes.split(|&byte| byte == b'\n').enumerate().map(line).collect();
    let (mut classifier, start) = (Classifier::for_values(), judge.findings.len());
    let mut others = Vec::new();
    for piece in Lookahead::pieces(&lines, &judge.options) {
        others.extend(classifier.piece(piece, judge));
    }
    classifier.close(judge);
    let mut findings = judge.findings.split_off(start);
    general::read(&others, &mut findings);
    findings
}

/// Sorts lines, and reports to the judge.
#[derive(Default)]
pub(crate) struct Classifier {
    assembler: Assembler,
    table: Option<Table>,
    series: Series,
    label: Label,
    /// The last puzzle on a line had its solution beside it.
    is_in_pairs: bool,
    /// It reads the inside of a value, where there is no table.
    is_nested: bool,
    /// The kind of the last line, if more of its kind need no classifying.
    pub(super) bare_kind: Option<bare::Kind>,
}

impl Classifier {
    pub(super) fn new() -> Self {
        Self { bare_kind: Some(bare::Kind::Line), ..Self::default() }
    }

    pub(crate) fn for_values() -> Self {
        Self { is_nested: true, ..Self::default() }
    }

    /// Whether every line so far has been reported.
    pub(super) fn is_idle(&self) -> bool {
        self.assembler.is_idle() && !self.is_in_field()
    }

    /// Whether a line belongs to a table, although one of its fields is an array literal.
    pub(super) fn has_literal_in_field(&self, text: &[u8]) -> bool {
        self.table.as_ref().is_some_and(|table| table.has_literal_in_field(text))
    }

    pub(super) fn drop_rows(&mut self) {
        self.assembler = Assembler::default();
    }

    /// Ends whatever grid is being gathered.
    pub(crate) fn close(&mut self, judge: &mut Judge) {
        self.bare_kind = None;
        self.assembler.close(judge);
        let rows = self.table.as_mut().map(|table| table.close(judge)).unwrap_or_default();
        rows.into_iter().for_each(|finding| judge.report(finding));
    }

    /// Takes a row of a grid, or all the cells of a puzzle.
    pub(crate) fn row(&mut self, row: Row, judge: &mut Judge) {
        self.bare_kind = None;
        if row.width() <= WIDEST_ROW {
            return self.assembler.row(row, judge);
        }
        // A wide table's title and its spare rows are padded with empty fields too.
        let is_cell = |symbol| !matches!(symbol, Symbol::Empty | Symbol::Junk);
        if row.places.is_empty() && !row.symbols().any(is_cell) {
            return self.text(&row.line, judge);
        }
        self.assembler.close(judge);
        let findings = self.series.read(&row, judge);
        if findings.iter().any(Finding::is_result) {
            self.report_record(&row.line, findings, judge);
        } else if let Some(vacancy) = self.assembler.vacancies.read(&row.line, judge) {
            judge.report(vacancy);
        } else {
            findings.into_iter().for_each(|finding| judge.report(finding));
        }
    }

    /// Takes a variant, or a line, which it hands back.
    pub(super) fn piece(&mut self, piece: Piece, judge: &mut Judge) -> Option<Line> {
        match piece {
            Piece::Line(line) => Some(line).inspect(|line| self.line(line, judge)),
            Piece::Variant(finding) => {
                self.close(judge);
                judge.report(*finding);
                None
            }
        }
    }

    /// Whether the next line goes on in a quoted field.
    pub(super) fn is_in_field(&self) -> bool {
        self.table.as_ref().is_some_and(Table::has_open_row)
    }

    /// The header of the table that it is in.
    pub(super) fn header(&self) -> Option<&Arc<Header>> {
        self.table.as_ref().map(|table| &table.header)
    }

    pub(crate) fn line(&mut self, line: &Line, judge: &mut Judge) {
        let text = line.text();
        let is_in_row = self.is_in_field();
        let tabs = || memchr::memchr_iter(b'\t', text).count();
        if text.trim_ascii().is_empty() && tabs() + 1 < Shape::MIN_SIZE && !is_in_row {
            return self.assembler.gap(Gap::Blank, judge);
        }
        self.bare_kind = None;
        if is_comment(text) && !is_in_row {
            self.assembler.gap(Gap::Comment, judge);
            judge.report(Finding::passing(line, Reason::Comment(Meaning::of_title(text))));
        } else if !self.table_row(line, judge)
            && !self.string_of_an_app(line, judge)
            && !self.long_words(line, judge)
        {
            self.short_words(line, judge);
        }
    }

    /// Reads a line as a row of the open table, and says whether it is one.
    fn table_row(&mut self, line: &Line, judge: &mut Judge) -> bool {
        let Some(table) = &mut self.table else { return false };
        let Some(findings) = table.read(line, judge) else { return false };
        self.assembler.close(judge);
        self.bare_kind = table.bare_kind().filter(|_| has_classic_puzzle(&findings));
        findings.into_iter().for_each(|finding| judge.report(finding));
        true
    }

    fn string_of_an_app(&mut self, line: &Line, judge: &mut Judge) -> bool {
        let Some(finding) = apps::read(line, &judge.options) else { return false };
        self.assembler.close(judge);
        let outline = vacancy::outline(line.text());
        judge.report(Finding { outline, ..finding });
        true
    }

    /// Reports the findings of one line, after a hint if its other words name a variant.
    fn report_record(&mut self, line: &Line, findings: Vec<Finding>, judge: &mut Judge) {
        let (text, outline) = (line.text(), vacancy::outline(line.text()));
        // An id in hexadecimal names no variant.
        if text.iter().fold(false, |found, byte| found | (b'g'..=b'z').contains(&(byte | 0x20))) {
            let words: Vec<&[u8]> = text
                .split(|byte| b" \t,;".contains(byte))
                .filter(|it| it.len() <= WIDEST_ROW)
                .collect();
            let variant = names::named_variant(&words.join(&b' '));
            judge.findings.extend(variant.map(|it| Finding::hint(it, line.number)));
        }
        findings.into_iter().for_each(|finding| judge.report(Finding { outline, ..finding }));
    }

    /// A title, a header, prose, or a record that has lost its puzzle. It ends any grid.
    pub(super) fn text(&mut self, line: &Line, judge: &mut Judge) {
        self.close(judge);
        let table = if self.is_nested { None } else { Table::of_header(line, &judge.options) };
        let meaning =
            if table.is_some() { Meaning::Unknown } else { Meaning::of_title(line.text()) };
        let may_be_record = table.is_none() && meaning == Meaning::Unknown;
        let vacancy = may_be_record.then(|| self.assembler.vacancies.read(line, judge)).flatten();
        self.table = table.or(self.table.take());
        let text = || Finding::passing(line, Reason::Text(meaning));
        judge.report(vacancy.unwrap_or_else(text));
    }
}

fn has_classic_puzzle(findings: &[Finding]) -> bool {
    findings.iter().any(|it| it.is_sure() && it.entry().is_some() && it.cells == CLASSIC_CELLS)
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
            !is_field(rest) && !scraps::is_placeholder(first_field)
        }
        trimmed => matches!(trimmed, [b'%', ..] | [b'/', b'/', ..]),
    }
}
