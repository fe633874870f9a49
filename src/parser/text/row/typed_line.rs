//! Classifies a single line, for a program that checks the rows of a 9x9 grid as they are typed.

use std::ops::RangeInclusive;

use super::parsed::{Row, RowKind, are_alone_on_line};
use super::tokenize::tokenize;
use crate::grid::Shape;
use crate::parser::cells::Symbol;
use crate::parser::input::{Line, Span};
use crate::parser::types::ReadOptions;

const SIZE: usize = Shape::CLASSIC.size();

/// Characters that belong to comments, headings, tables and code, and are seldom typed by mistake.
const PUNCTUATION: &[u8] = b"#:;\"[]";

const BOX_DRAWING: RangeInclusive<char> = '─'..='╿';

/// What a typed line is, as far as can be decided without the lines around it.
///
/// This type exists for the command line, and is not part of the library's documented interface.
#[doc(hidden)]
#[derive(Debug, PartialEq, Eq)]
pub enum TypedLine {
    /// A border, a comment or a blank line.
    Filler,
    /// One character for each cell. There may be too few or too many, and some may be mistyped.
    Cells(Vec<char>),
    /// A layout that can only be read with the whole input, such as pencil marks or a row with
    /// words beside it.
    Other,
}

impl TypedLine {
    /// Tokenizes a line as the reader would.
    pub fn of(line: &[u8]) -> Self {
        let text = String::from_utf8_lossy(line);
        let span =
            Span { bytes: text.trim_end_matches(['\r', '\n']).as_bytes(), line: 1, indent: 0 };
        let row = tokenize(Line::new(span), None, &ReadOptions::new());
        // A word processor may have joined two blanks into one long dash.
        let is_typeset = text
            .chars()
            .any(|character| !character.is_ascii() && !BOX_DRAWING.contains(&character));
        match row.kind {
            RowKind::Blank | RowKind::Comment | RowKind::Border => Self::Filler,
            RowKind::Dashes if row.width() != SIZE => Self::Filler,
            // Nine dashes may be a border or an empty row.
            RowKind::Dashes if row.text().contains(&b'-') => Self::Other,
            RowKind::Wrapped | RowKind::Value => Self::Other,
            _ if is_typeset || row.text().iter().any(|byte| PUNCTUATION.contains(byte)) => {
                Self::Other
            }
            _ => typed_cells(&row).map_or(Self::Other, Self::Cells),
        }
    }

    /// Whether a character is a digit or a blank of a 9x9 grid.
    pub fn is_cell(character: char) -> bool {
        u8::try_from(character)
            .is_ok_and(|byte| byte.is_ascii_digit() || Symbol::Char(byte).is_explicit_blank())
    }
}

/// The cells of a line that is a row, possibly a mistyped one.
fn typed_cells(row: &Row) -> Option<Vec<char>> {
    let is_row = matches!(row.kind, RowKind::Cells | RowKind::ManyCells | RowKind::Dashes);
    if is_row && row.symbols().any(|symbol| is_number_or_marks(symbol, row.width())) {
        return None;
    }
    let is_one_character = |symbol| matches!(symbol, Symbol::Char(_) | Symbol::Empty);
    let are_tokens_cells = is_row
        && row.symbols().all(is_one_character)
        && (row.width() == SIZE || are_alone_on_line(&row.tokens, &row.line));
    let cells: Vec<char> = if are_tokens_cells {
        row.symbols().map(|symbol| symbol.character().into()).collect()
    } else {
        // The line is not a valid row, so every character other than a separator counts as a cell.
        let is_written = |byte: &&u8| !byte.is_ascii_whitespace() && !b"|,".contains(byte);
        row.text().iter().filter(is_written).map(|&byte| byte.into()).collect()
    };
    let mistyped = cells.iter().filter(|&&cell| !TypedLine::is_cell(cell)).count();
    let has_words = cells.len() > SIZE && mistyped > 1;
    (!has_words).then_some(cells)
}

/// Whether a cell with several digits is intentional. In a row of nine cells, `88` is a key that
/// was pressed twice.
fn is_number_or_marks(symbol: Symbol, width: usize) -> bool {
    match symbol {
        Symbol::Digits { marks, .. } => width > SIZE || width == SIZE && marks.is_some(),
        _ => false,
    }
}
