//! Finds the columns beside a grid that are not cells: row labels, and the unused columns of a
//! spreadsheet.

use crate::grid::Shape;
use crate::parser::cells::Symbol;
use crate::parser::text::row::parsed::Row;

/// How many columns on either side are not cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Margins {
    pub(crate) left: usize,
    pub(crate) right: usize,
}

impl Margins {
    /// The margins of some rows, most of which have `width` tokens.
    pub(crate) fn detect(rows: &[&Row], width: usize) -> Self {
        Self::from_row_labels(rows, width).unwrap_or_else(|| Self::from_empty_columns(rows, width))
    }

    /// The margins, if the first or last column holds row labels.
    fn from_row_labels(rows: &[&Row], width: usize) -> Option<Self> {
        let first_column = rows.iter().filter_map(|row| row.symbols().next());
        let left = usize::from(counts_up(first_column.clone()));
        let right = usize::from(counts_up(rows.iter().filter_map(|row| row.symbols().next_back())));
        let starts_at_zero = first_column.clone().next() == Some(Symbol::Char(b'0'));
        if left == 1 && width == 10 && rows.len() > 3 && starts_at_zero {
            // This is a data frame's index, however many rows there are.
            return Some(Self { left: 1, right: 0 });
        }
        [(left, right), (left, 0), (0, right)]
            .into_iter()
            .find(|&(left, right)| left + right > 0 && rows.len() + left + right == width)
            .map(|(left, right)| Self { left, right })
    }

    /// The empty columns around a 9x9 grid in a wider sheet, if it is clear which they are.
    fn from_empty_columns(rows: &[&Row], width: usize) -> Self {
        let spare = width.saturating_sub(Shape::CLASSIC.size());
        let needs_large_grid =
            |symbol: Symbol| symbol.is_letter() || matches!(symbol, Symbol::Digits { .. });
        if spare == 0 || rows.iter().any(|row| row.symbols().any(needs_large_grid)) {
            return Self::default();
        }
        let is_empty = |symbol: &Symbol| *symbol == Symbol::Empty;
        let left = rows.iter().map(|row| row.symbols().take_while(is_empty).count()).min();
        let right = rows.iter().map(|row| row.symbols().rev().take_while(is_empty).count()).min();
        let min_left = spare.saturating_sub(right.unwrap_or(0));
        let max_left = left.unwrap_or(0).min(spare);
        if min_left == max_left {
            Self { left: max_left, right: spare - max_left }
        } else {
            Self::default()
        }
    }
}

/// Whether the symbols count up from 0, 1 or A, as labels do.
pub(crate) fn counts_up(mut symbols: impl Iterator<Item = Symbol>) -> bool {
    let Some(start) = symbols.next().and_then(Symbol::ordinal).filter(|&start| start <= 1) else {
        return false;
    };
    // Labels like those of a chessboard skip the letter I.
    symbols.zip(start + 1..).all(|(symbol, expected)| {
        symbol.ordinal() == Some(expected) || (expected == 9 && symbol == Symbol::Char(b'J'))
    })
}

/// Whether a row consists of column labels.
pub(crate) fn is_column_labels(row: &Row) -> bool {
    let labels = row.symbols().skip_while(|&symbol| symbol == Symbol::Empty);
    counts_up(labels.clone()) && labels.count() >= Shape::MIN_SIZE
}
