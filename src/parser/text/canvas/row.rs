//! A line as a row of a canvas.
//!
//! Such a row may be far wider than that of a single grid, and may have fillers that mean something
//! else elsewhere, such as `#`. So any line that has only cells and fillers counts, whatever its kind.

use std::ops::Range;

use crate::grid::{BOX_SIDE, MAX_CANVAS_SIDE, Shape};
use crate::parser::cells::overlapping::{columns_of, indices_of_cells};
use crate::parser::cells::{Symbol, Token, character_tokens};
use crate::parser::text::row::parsed::{Row, RowKind, Separation, are_spaced_out};
use crate::parser::thresholds::{CELL_COUNT_TOLERANCE, MAX_WRONG_SYMBOLS};
use crate::parser::types::{Fault, ParseError, ReadOptions};

/// The width of the narrowest canvas that is wider than one grid.
pub(super) const MIN_WIDE_ROW: usize = Shape::CLASSIC.size() + BOX_SIDE;

/// A line that may be a row of a canvas.
pub(super) struct CanvasRow<'a> {
    pub(super) row: &'a Row,
    /// The offset of each symbol in the line.
    pub(super) offsets: Vec<usize>,
    pub(super) symbols: Vec<Symbol>,
}

/// Whether a line may be wider than a row of a single 9x9. Every canvas that can be recognised without
/// a `layout:` line has such a row.
#[inline]
pub(super) fn may_be_wide(row: &Row) -> bool {
    match row.kind {
        RowKind::Cells | RowKind::ManyCells => {
            (MIN_WIDE_ROW..=max_width(row)).contains(&row.width())
        }
        RowKind::LongWords => row.text().len() <= max_width(row),
        _ => false,
    }
}

/// The most symbols that a line can have as a row of a canvas. A spreadsheet may have spare columns.
#[inline]
fn max_width(row: &Row) -> usize {
    let spare =
        if row.separation == Separation::Fields { MAX_CANVAS_SIDE } else { CELL_COUNT_TOLERANCE };
    MAX_CANVAS_SIDE + spare
}

impl<'a> CanvasRow<'a> {
    /// Returns `None` if the line has too few or too many cells, or several invalid symbols.
    pub(super) fn new(row: &'a Row, options: &ReadOptions) -> Option<Self> {
        if row.rule_line.is_some() || matches!(row.kind, RowKind::Value | RowKind::Nested) {
            return None;
        }
        let has_cells = matches!(row.kind, RowKind::Cells | RowKind::ManyCells);
        let are_words = row.separation == Separation::Fields
            || has_cells && are_spaced_out(&row.tokens) && !row.text().contains(&b'#');
        let by_character = || {
            let is_cell = |token: &Token| !b" \t|/".contains(&token.symbol.character());
            Vec::from_iter(character_tokens(0, row.text()).filter(is_cell))
        };
        let alphabet = options.alphabet_of_size(Shape::CLASSIC.size());
        let is_foreign = |token: &&Token| match token.symbol {
            symbol if symbol.is_blank() || is_filler(symbol) => false,
            Symbol::Char(byte) if alphabet.is_some_and(|own| own.digit(byte).is_some()) => false,
            symbol => !matches!(symbol.ordinal(), Some(1..=9)),
        };
        let read = |tokens: &[Token], max_foreign: usize| {
            let is_row = tokens.len() + MAX_WRONG_SYMBOLS >= Shape::CLASSIC.size()
                && tokens.len() <= max_width(row)
                && tokens.iter().filter(is_foreign).nth(max_foreign).is_none();
            is_row.then(|| Self {
                row,
                offsets: tokens.iter().map(|token| token.offset).collect(),
                symbols: tokens.iter().map(|token| token.symbol).collect(),
            })
        };
        let is_short = row.text().len() <= 4 * MAX_CANVAS_SIDE;
        match row.kind {
            _ if are_words => read(&row.tokens, 1),
            // A comment is a row only if it starts with the fillers of a whole box.
            RowKind::Comment
                if !row.text().iter().filter(|&&byte| byte != b' ').take(BOX_SIDE).eq(b"###") =>
            {
                None
            }
            // A row may have a label or a note beside it, which its tokens leave out.
            _ if has_cells => read(&by_character(), 0).or_else(|| read(&row.tokens, 1)),
            _ => is_short.then(|| read(&by_character(), 1))?,
        }
    }

    pub(super) fn has_digits(&self) -> bool {
        self.symbols.iter().any(|&symbol| is_digit(symbol))
    }

    /// Whether a line without digits is a row, and not a border. Unless it has only dots, zeros or empty
    /// fields, it must be written like the rows among `others` that have digits.
    pub(super) fn is_empty_row(&self, others: &[Self]) -> bool {
        let is_spaced = |row: &Self| row.offsets[1] > row.offsets[0] + 1;
        let is_used = |symbol: &Symbol| {
            matches!(symbol, Symbol::Empty | Symbol::Char(b'.' | b'0'))
                || others.iter().any(|other| {
                    is_spaced(other) == is_spaced(self)
                        && other.symbols.contains(symbol)
                        && other.has_digits()
                })
        };
        self.symbols.chunk_by(Symbol::eq).all(|run| is_used(&run[0]))
    }

    /// An error at the symbol with this index, or just past the last symbol if there is none.
    pub(super) fn error(&self, index: usize, fault: Fault) -> ParseError {
        let past_end = self.offsets[self.offsets.len() - 1] + 1;
        let offset = self.offsets.get(index).copied().unwrap_or(past_end);
        if self.row.is_input_line() {
            return self.row.line.error(offset, fault);
        }
        self.row.error(self.row.tokens.partition_point(|token| token.offset < offset), fault)
    }

    /// Keeps only the symbols in these columns.
    pub(super) fn crop(&mut self, columns: Range<usize>) {
        self.symbols = self.symbols[columns.clone()].into();
        self.offsets = self.offsets[columns].into();
    }
}

/// Whether a symbol can only stand for a place that has no cell.
fn is_filler(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Char(b'#' | b'~'))
}

pub(super) fn is_digit(symbol: Symbol) -> bool {
    !symbol.is_blank() && !is_filler(symbol)
}

/// How many rows have a length that is impossible in the rows of `shape` from `first_row` on.
pub(super) fn misfits(rows: &[CanvasRow], shape: Shape, first_row: usize) -> usize {
    let is_misfit = |(row, written): &(usize, &CanvasRow)| {
        indices_of_cells(written.symbols.len(), &columns_of(shape, *row), shape.width()).is_none()
    };
    (first_row..).zip(rows).filter(is_misfit).take(MAX_WRONG_SYMBOLS + 1).count()
}

pub(super) fn symbols_of<'r>(rows: &'r [CanvasRow]) -> Vec<&'r [Symbol]> {
    rows.iter().map(|row| &row.symbols[..]).collect()
}
