//! `Row`, the result of tokenizing one line.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use super::plausible::MAX_ROW_WIDTH;
use super::rule_line::RuleLine;
use crate::grid::CLASSIC_CELLS;
use crate::parser::cells::{Symbol, Token};
use crate::parser::csv::Fields;
use crate::parser::input::{Line, Span};
use crate::parser::matching::{Match, RecordFormat};
use crate::parser::types::{Fault, Header, ParseError, Record, written_fields};

/// What a line appears to be, judged without the lines around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowKind {
    Blank,
    Comment,
    Border,
    /// Either a border, or an empty row of a grid that uses the same character for its blanks.
    Dashes,
    /// The cells of one row of a grid.
    Cells,
    /// More cells than a row has, such as all those of a puzzle.
    ManyCells,
    /// Short words that would be a row only in a map of cages or regions.
    Labels,
    /// A line with the bars or delimiters of a row, but whose content is not a valid row.
    BrokenRow,
    /// A line with a word that is long enough to be a whole puzzle.
    LongWords,
    /// The start of another program's puzzle string, which may continue on the next lines.
    Wrapped,
    /// A line inside a literal or a table. Its content is represented by a `Value` row.
    Nested,
    /// The already parsed content of a literal, a table row or another program's string.
    Value,
    Text,
}

/// How the cells of a row are separated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separation {
    /// The cells are separated by spaces, or not at all.
    Words,
    /// The cells are delimited fields.
    Fields,
    /// The cells are between bars. The value is the width of a box, if the bars show it.
    Ruled(Option<usize>),
    /// Each cell has nine characters for its pencil marks.
    Slots,
}

/// A tokenized line.
pub(crate) struct Row {
    pub(crate) line: Line,
    /// The row's position in the block.
    pub(crate) index: usize,
    pub(crate) kind: RowKind,
    pub(crate) fields: Fields,
    pub(crate) tokens: Vec<Token>,
    pub(crate) separation: Separation,
    /// The row has no digit and could also be a separator, like a line of empty fields or dashes.
    pub(crate) is_empty: bool,
    /// False if the row is known to repeat no digit, which lets the test for a map be skipped.
    pub(crate) may_repeat: bool,
    /// The offsets of the words that are long enough to be whole puzzles.
    pub(crate) long_words: Vec<Range<usize>>,
    /// The role that the line would have in a typed variant.
    pub(crate) rule_line: Option<RuleLine>,
    /// The row is the header of a table.
    pub(crate) is_header: bool,
    /// The text of each field, if the row comes from a workbook or a web page.
    pub(crate) shown_fields: Option<Box<[String]>>,
    /// The input line and column of each cell, if the row was built from a list in a literal. In
    /// that case `line` is generated text that is only used for display.
    pub(crate) cell_locations: Vec<(u64, usize)>,
    /// The matches of a `Value`. They are taken out when the block is read.
    pub(crate) matches: RefCell<Vec<Match>>,
}

impl Row {
    pub(crate) fn with_kind(line: Line, kind: RowKind) -> Self {
        Self {
            line,
            index: 0,
            kind,
            fields: Fields::default(),
            tokens: Vec::new(),
            separation: Separation::Words,
            is_empty: false,
            may_repeat: true,
            long_words: Vec::new(),
            rule_line: None,
            is_header: false,
            shown_fields: None,
            cell_locations: Vec::new(),
            matches: RefCell::default(),
        }
    }

    pub(crate) fn from_cells(line: Line, tokens: Vec<Token>, separation: Separation) -> Self {
        let mut row = Self::with_kind(line, RowKind::Cells);
        row.set_cells(tokens, separation);
        row
    }

    pub(crate) fn from_matches(line: u64, matches: Vec<Match>) -> Self {
        let line = Line::new(Span { bytes: b"", line, indent: 0 });
        Self { matches: matches.into(), ..Self::with_kind(line, RowKind::Value) }
    }

    pub(crate) fn set_cells(&mut self, tokens: Vec<Token>, separation: Separation) {
        self.kind = if tokens.len() > MAX_ROW_WIDTH { RowKind::ManyCells } else { RowKind::Cells };
        self.is_empty = tokens.iter().all(|token| token.symbol == Symbol::Empty);
        self.tokens = tokens;
        self.separation = separation;
    }

    pub(crate) fn text(&self) -> &[u8] {
        self.line.text()
    }

    /// Whether the row is a real line of the input, rather than one generated for a value.
    pub(crate) fn is_input_line(&self) -> bool {
        self.cell_locations.is_empty() && !(self.kind == RowKind::Value && self.text().is_empty())
    }

    pub(crate) fn width(&self) -> usize {
        self.tokens.len()
    }

    pub(crate) fn last_line(&self) -> u64 {
        self.cell_locations.last().map_or(self.line.number, |&(line, _)| line)
    }

    pub(crate) fn symbols(&self) -> impl DoubleEndedIterator<Item = Symbol> + Clone {
        self.tokens.iter().map(|token| token.symbol)
    }

    /// The letters and digits of the cell at `index`. In a map, these are the cell's label.
    pub(crate) fn label(&self, index: usize) -> &[u8] {
        let Some(token) = self.tokens.get(index).filter(|token| token.symbol != Symbol::Empty)
        else {
            return &[];
        };
        let end = self.tokens.get(index + 1).map_or(self.text().len(), |next| next.offset);
        let word = self.text().get(token.offset..end).unwrap_or_default();
        &word[..word.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()]
    }

    /// The record format, which the row shares with the other rows of its table.
    pub(crate) fn format(&self) -> RecordFormat {
        let longest = self.fields.texts(self.text()).max_by_key(|field| field.len());
        let Some(longest) = longest else { return RecordFormat::PLAIN_LINE };
        // In a sentence or a line of code, the puzzle shares its field with other words.
        let is_code =
            longest.len() > CLASSIC_CELLS && longest.iter().any(|byte| b" '(=".contains(byte));
        let fields = if is_code { 0 } else { self.fields.len() };
        RecordFormat::Line { delimiter: self.fields.delimiter, fields }
    }

    /// A table header whose column names are this row's fields.
    pub(crate) fn header(&self) -> Header {
        let written = || written_fields(self.line.as_written(), self.fields.delimiter).collect();
        Header::new(
            self.shown_fields.as_deref().map_or_else(written, Vec::from),
            self.fields.delimiter,
        )
    }

    /// A record of the row's fields as they were written, under this header.
    pub(crate) fn record(&self, header: &Arc<Header>) -> Record {
        match &self.shown_fields {
            Some(texts) => Record::from_texts(header, texts),
            None => Record::row(header, self.line.as_written()),
        }
    }

    /// Whether the row is blank or only a border.
    pub(crate) fn is_gap(&self) -> bool {
        !self.text().iter().any(|&byte| byte.is_ascii_alphanumeric() || byte == b'.')
    }

    /// An error at the cell at `index`, or just past the last cell if there is no such cell.
    pub(crate) fn error(&self, index: usize, fault: Fault) -> ParseError {
        let error = self.line.error(offset_of_cell(&self.tokens, index), fault);
        match self.cell_locations.get(index).or(self.cell_locations.last()) {
            Some(&(line, column)) => error.moved_to(line, column),
            None => error,
        }
    }
}

/// The offset in the line of the cell at `index`, or the offset just past the last cell if there is
/// no such cell.
pub(crate) fn offset_of_cell(cells: &[Token], index: usize) -> usize {
    cells
        .get(index)
        .map_or_else(|| cells.last().map_or(0, |last| last.offset + 1), |token| token.offset)
}

/// Whether the first two cells start more than one character apart.
pub(crate) fn are_spaced_out(cells: &[Token]) -> bool {
    matches!(cells, [first, second, ..] if second.offset > first.offset + 1)
}

/// Whether a line has no word or number before or after these cells.
pub(crate) fn are_alone_on_line(cells: &[Token], line: &Line) -> bool {
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return false };
    let after =
        line.text().iter().skip(last.offset).skip_while(|byte| byte.is_ascii_alphanumeric());
    !line.text().iter().take(first.offset).rev().chain(after).any(u8::is_ascii_alphanumeric)
}
