//! Classifies a single line, for a program that checks the rows of a 9x9 grid as they are typed.

use std::ops::RangeInclusive;

use super::parsed::{Row, RowKind, Separation, are_alone_on_line};
use super::skipped::why_skipped;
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
    /// Too few digits for a row, with spaces that may stand for its blanks.
    Spaced(Vec<char>),
    /// A layout that can only be read with the whole input, such as pencil marks or a row with
    /// words beside it.
    Other,
}

impl TypedLine {
    /// Tokenizes a line as the reader would.
    pub fn classify(line: &[u8]) -> Self {
        let text = String::from_utf8_lossy(line);
        let span =
            Span { bytes: text.trim_end_matches(['\r', '\n']).as_bytes(), line: 1, indent: 0 };
        let row = tokenize(Line::new(span), None, &ReadOptions::new());
        // A word processor may have joined two blanks into one long dash.
        let is_typeset = text.chars().any(|character| {
            !character.is_ascii() && !character.is_whitespace() && !BOX_DRAWING.contains(&character)
        });
        match row.kind {
            // The reader says that such a row was taken for a comment, if the grid lacks one.
            RowKind::Comment if why_skipped(&row, SIZE, &ReadOptions::new()).is_some() => {
                Self::Other
            }
            RowKind::Blank | RowKind::Comment => Self::Filler,
            RowKind::Border | RowKind::Dashes => Self::classify_border(&row),
            RowKind::Wrapped | RowKind::Value => Self::Other,
            _ if is_typeset || row.text().iter().any(|byte| PUNCTUATION.contains(byte)) => {
                Self::Other
            }
            // Bars with nothing between them may be an empty row, or only spacing.
            RowKind::Cells if row.is_empty && row.separation != Separation::Fields => Self::Other,
            _ => match typed_cells(&row) {
                Some(cells) if cells.len() < SIZE && has_spaces_for_blanks(&row) => {
                    Self::Spaced(cells)
                }
                cells => cells.map_or(Self::Other, Self::Cells),
            },
        }
    }

    /// Classifies a line that has only the characters of a border. Some of those are blanks too.
    fn classify_border(row: &Row) -> Self {
        let characters = written_characters(row);
        let has_only = |wanted: char| characters.iter().all(|&character| character == wanted);
        match characters.len() {
            1..=SIZE if has_only('.') || has_only('_') => Self::Cells(characters),
            // Nine dashes without bars may be a border or an empty row.
            SIZE if has_only('-') && !row.text().contains(&b'|') => Self::Other,
            _ => Self::Filler,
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
    let is_row = matches!(row.kind, RowKind::Cells | RowKind::ManyCells);
    if is_row && row.symbols().any(|symbol| is_number_or_marks(symbol, row.width())) {
        return None;
    }
    let is_one_character = |symbol| matches!(symbol, Symbol::Char(_) | Symbol::Empty);
    // In a row that writes its blanks, a gap between bars is a cell that was left out.
    let lacks_cell = row.separation != Separation::Fields
        && row.symbols().any(|symbol| symbol == Symbol::Empty)
        && row.symbols().any(Symbol::is_explicit_blank);
    let are_tokens_cells = is_row
        && !lacks_cell
        && row.symbols().all(is_one_character)
        && (row.width() == SIZE || are_alone_on_line(&row.tokens, &row.line));
    let mut cells: Vec<char> = if are_tokens_cells {
        row.symbols().map(|symbol| symbol.character().into()).collect()
    } else {
        written_characters(row)
    };
    if cells.len() > SIZE {
        // In a row that is too long, a plus sign is more likely to separate boxes than to be a blank.
        cells.retain(|&cell| cell != '+');
    }
    let mistyped = cells.iter().filter(|&&cell| !TypedLine::is_cell(cell)).count();
    let has_words = cells.len() > SIZE && mistyped > 1;
    (!has_words).then_some(cells)
}

/// Whether a line has only digits from 1 to 9 and white space, and some of each.
fn has_spaces_for_blanks(row: &Row) -> bool {
    let text = row.text();
    text.iter().any(u8::is_ascii_whitespace)
        && text.iter().all(|byte| matches!(byte, b'1'..=b'9' | b' ' | b'\t'))
}

/// The characters of a line, without the spaces, bars and commas that separate cells.
fn written_characters(row: &Row) -> Vec<char> {
    let is_cell_character = |byte: &&u8| !byte.is_ascii_whitespace() && !b"|,".contains(byte);
    row.text().iter().filter(is_cell_character).map(|&byte| byte.into()).collect()
}

/// Whether a cell with several digits is intentional. In a row of nine cells, `88` is a key that
/// was pressed twice.
fn is_number_or_marks(symbol: Symbol, width: usize) -> bool {
    match symbol {
        Symbol::Digits { marks, .. } => width > SIZE || width == SIZE && marks.is_some(),
        _ => false,
    }
}
