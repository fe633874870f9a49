//! A table with a header: what its columns are, and which lines make each of its rows.

use std::sync::Arc;

use super::cell_header::columns_of_cells;
use crate::grid::CLASSIC_CELLS;
use crate::parser::cells::{PlainFormat, placeholders};
use crate::parser::csv::Fields;
use crate::parser::input::{Line, Span};
use crate::parser::names;
use crate::parser::names::Meaning;
use crate::parser::text::{Row, RowKind};
use crate::parser::thresholds::{CELL_COUNT_TOLERANCE, CELLS_IN_4X4};
use crate::parser::types::{Header, ReadOptions};

/// A quoted field that is still open after this many lines is missing its closing quote.
const MAX_LINES_PER_ROW: usize = 100;

/// The limit when fields are kept or checked as answers, since one may hold a model's long
/// reasoning.
const MAX_LINES_PER_KEPT_ROW: usize = 10_000;

pub(crate) struct TableColumn {
    pub(crate) name: Vec<u8>,
    pub(crate) meaning: Meaning,
    /// Whether answers are requested and this column may hold them. If so, it holds no puzzle.
    pub(crate) is_answer: bool,
}

pub(crate) struct Table {
    pub(crate) columns: Vec<TableColumn>,
    pub(crate) header: Arc<Header>,
    /// The first column that is named like a puzzle.
    pub(crate) puzzle_column: Option<usize>,
    /// For each grid that has a column for every cell, those columns in reading order.
    pub(crate) grids: Vec<Vec<usize>>,
    /// The lines of a row in which a quoted field is still open, each with its line end.
    open_row: Vec<(Line, &'static str)>,
}

impl Table {
    /// The table that a row starts, if its fields are names that say something about puzzles.
    #[inline]
    pub(crate) fn from_header(row: &Row, options: &ReadOptions) -> Option<Self> {
        if row.fields.len() < 2 {
            return None;
        }
        let names = row.fields.texts(row.text());
        let is_cells = |name: &[u8]| name.len() >= CELLS_IN_4X4 && placeholders::is_cells(name);
        // A comment may list the columns too, but with a space before each name.
        let is_commented = row.kind == RowKind::Comment
            && row.text().starts_with(b"#")
            && !row.text().windows(2).any(|pair| pair == b", ");
        let may_be_header = is_commented
            || matches!(
                row.kind,
                RowKind::Text
                    | RowKind::Cells
                    | RowKind::ManyCells
                    | RowKind::Labels
                    | RowKind::LongWords
            );
        if row.fields.delimiter == b'|' || !may_be_header {
            return None;
        }
        let are_names = names.clone().all(|name| names::is_name(name) && !is_cells(name))
            && names.clone().filter(|name| !name.is_empty()).count() >= 2
            && names.clone().any(|name| name.len() > 1);
        if !are_names {
            return None;
        }
        let grids = if row.fields.len() >= CELLS_IN_4X4 {
            columns_of_cells(names.clone())
        } else {
            Vec::new()
        };
        if grids.is_empty()
            && row.fields.len() >= CLASSIC_CELLS
            && !names.clone().any(|name| Meaning::of_key(name) == Meaning::Puzzle)
        {
            return None;
        }
        let column = |name: &[u8]| TableColumn {
            meaning: Meaning::of_key(name),
            name: name.to_vec(),
            is_answer: names::answer_rank(name, options).is_some(),
        };
        let mut columns: Vec<TableColumn> = names.map(column).collect();
        let puzzle_column = columns.iter().position(|column| column.meaning == Meaning::Puzzle);
        // A later column that is named like a puzzle, such as `givens`, is more likely a count.
        let later = columns.iter_mut().filter(|column| column.meaning == Meaning::Puzzle).skip(1);
        for column in later {
            column.meaning = Meaning::Unknown;
        }
        let is_about_puzzles = |column: &TableColumn| {
            column.is_answer || !matches!(column.meaning, Meaning::Unknown | Meaning::Hint(_))
        };
        (!grids.is_empty() || columns.iter().any(is_about_puzzles)).then(|| Self {
            grids,
            columns,
            header: row.header().into(),
            puzzle_column,
            open_row: Vec::new(),
        })
    }

    pub(crate) fn has_open_row(&self) -> bool {
        !self.open_row.is_empty()
    }

    /// Whether a line that seems to start an array literal is a row of this table, with the literal
    /// in one of its fields.
    pub(crate) fn has_literal_in_field(&self, text: &[u8]) -> bool {
        let delimiter = self.header.delimiter;
        // If the delimiter is not a comma, a list needs no quotes.
        let is_row =
            || delimiter != b',' && Fields::split(text, delimiter).len() == self.columns.len();
        self.has_open_row()
            || self.has_field_that_starts(text, b"\"[")
            || text.starts_with(b"[") && is_row()
    }

    fn has_field_that_starts(&self, text: &[u8], start: &[u8]) -> bool {
        memchr::memmem::find_iter(text, start)
            .any(|offset| offset == 0 || text[offset - 1] == self.header.delimiter)
    }

    /// The format in which the fast path can read the rows, if no other column can affect the
    /// puzzle.
    pub(crate) fn plain_format(&self) -> Option<PlainFormat> {
        let has = |meaning| self.columns.iter().any(|column| column.meaning == meaning);
        let grids = 1 + usize::from(has(Meaning::Solution) && !has(Meaning::Progress));
        let is_simple = |column: &TableColumn| {
            !matches!(column.meaning, Meaning::Kind | Meaning::Title | Meaning::Rule(_))
        };
        let column = self
            .puzzle_column
            .filter(|_| self.grids.is_empty() && self.columns.iter().all(is_simple))?;
        let max_length = (grids + 1) * CLASSIC_CELLS - CELL_COUNT_TOLERANCE;
        Some(PlainFormat::Field { delimiter: self.header.delimiter, column, max_length })
    }

    /// Takes a line that ended with `end`, and returns the lines that are ready to be read. The
    /// lines of a row with a quoted line break are joined into one.
    pub(crate) fn join_lines(
        &mut self,
        line: Line,
        end: &'static str,
        options: &ReadOptions,
    ) -> Vec<Line> {
        let has_odd_quotes = memchr::memchr_iter(b'"', line.text()).count() % 2 == 1;
        let opens_field = has_odd_quotes && self.has_field_that_starts(line.text(), b"\"");
        if !self.has_open_row() && !opens_field {
            return vec![line];
        } else if self.has_open_row() && has_odd_quotes {
            let number = self.open_row[0].0.number;
            let mut bytes = Vec::new();
            for (earlier, end) in self.open_row.drain(..) {
                bytes.extend(
                    [earlier.as_written(), if end == "\r" { b"\r\n" } else { b"\n" }].concat(),
                );
            }
            bytes.extend(line.as_written());
            return vec![Line::new(Span { bytes: &bytes, line: number, indent: 0 })];
        }
        self.open_row.push((line, end));
        let max_lines =
            if options.needs_records() { MAX_LINES_PER_KEPT_ROW } else { MAX_LINES_PER_ROW };
        if self.open_row.len() < max_lines { Vec::new() } else { self.abandon_open_row() }
    }

    /// Stops waiting for a closing quote, and returns the lines that were held.
    pub(crate) fn abandon_open_row(&mut self) -> Vec<Line> {
        self.open_row.drain(..).map(|(line, _)| line).collect()
    }
}
