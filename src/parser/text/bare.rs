//! The hot path: 81 digits and dots, alone on a line or in a table.
//!
//! Whatever is read here, the classifier would read alike, only slower.

use crate::grid::{CLASSIC_CELLS, Grid};

/// The digit that each character would stand for in a row of pencil marks.
const SLOTS: [u8; CLASSIC_CELLS] = {
    let (mut slots, mut index) = ([0; CLASSIC_CELLS], 0);
    while index < CLASSIC_CELLS {
        slots[index] = (index % 9) as u8 + 1;
        index += 1;
    }
    slots
};

/// The kind of line that the classifier has just read, and that needs it no more.
#[derive(Clone, Copy)]
pub(crate) enum PlainFormat {
    Line,
    /// A puzzle, a comma and a solution.
    Pair,
    /// A table's row, too short to hold a second puzzle.
    Field {
        delimiter: u8,
        column: usize,
        longest: usize,
    },
}

impl PlainFormat {
    /// The grid on the first line of `text` and the length of that line, if the line is of this kind.
    #[inline(always)]
    pub(crate) fn read(self, text: &[u8]) -> Option<(Grid, usize)> {
        match self {
            Self::Line => line(text),
            Self::Pair => pair(text),
            Self::Field { delimiter, column, longest } => {
                field(&text[..text.len().min(longest)], delimiter, column)
            }
        }
    }
}

/// The grid that fills one field of a row without quotes.
#[inline]
pub(crate) fn grid_in_field(mut row: &[u8], delimiter: u8, column: usize) -> Option<Grid> {
    for _ in 0..column {
        row = &row[memchr::memchr(delimiter, row)? + 1..];
    }
    grid(row).filter(|_| row.get(CLASSIC_CELLS).is_none_or(|&next| next == delimiter))
}

/// The grid that `text` starts with, unless its 81 characters could be anything else.
///
/// The loop has no branch, so that the compiler vectorises it.
#[inline(always)]
pub(crate) fn grid(text: &[u8]) -> Option<Grid> {
    let text: &[u8; CLASSIC_CELLS] = text.first_chunk()?;
    let (mut foreign, mut out_of_slot) = (0, 0);
    let mut read = |index: usize| {
        let offset = text[index].wrapping_sub(b'0');
        let value = if offset <= 9 { offset } else { 0 };
        foreign |= u8::from(offset > 9) & u8::from(text[index] != b'.');
        out_of_slot |= value.min(value ^ SLOTS[index]);
        value
    };
    let mut most = [0; CLASSIC_CELLS - 1];
    most.iter_mut().enumerate().for_each(|(index, value)| *value = read(index));
    let last = read(CLASSIC_CELLS - 1);
    (foreign == 0 && out_of_slot != 0).then(|| Grid::classic(most, last))
}

/// The length of the line that ends at `end`, with its line end, if one does.
#[inline]
fn line_length(text: &[u8], end: usize) -> Option<usize> {
    match text.get(end..)? {
        [b'\n', ..] => Some(end + 1),
        [b'\r', b'\n', ..] => Some(end + 2),
        _ => None,
    }
}

#[inline]
fn line(text: &[u8]) -> Option<(Grid, usize)> {
    let length = line_length(text, CLASSIC_CELLS)?;
    Some((grid(text)?, length))
}

#[inline]
fn pair(text: &[u8]) -> Option<(Grid, usize)> {
    let length =
        line_length(text, 2 * CLASSIC_CELLS + 1).filter(|_| text[CLASSIC_CELLS] == b',')?;
    let second: &[u8; CLASSIC_CELLS] = text[CLASSIC_CELLS + 1..].first_chunk()?;
    let is_full = second.iter().fold(true, |is_full, byte| is_full & (b'1'..=b'9').contains(byte));
    // In a map of irregular boxes, the first cell would be like a neighbour.
    let is_solution = is_full && second[0] != second[1] && second[0] != second[9];
    Some((grid(text).filter(|_| is_solution)?, length))
}

/// Only simple fields may come before the grid.
#[inline]
fn field(text: &[u8], delimiter: u8, column: usize) -> Option<(Grid, usize)> {
    let mut start = 0;
    for _ in 0..column {
        let is_simple = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
        start += text[start..].iter().take_while(is_simple).count();
        text.get(start).filter(|&&byte| byte == delimiter)?;
        start += 1;
    }
    let (grid, end) = (grid(&text[start..])?, start + CLASSIC_CELLS);
    let rest = &text[end..];
    // A quoted field may go on in the next line, which is for the table to see.
    let line_end = memchr::memchr3(b'\n', b'\r', b'"', rest)
        .filter(|&length| length == 0 || rest[0] == delimiter)?;
    Some((grid, line_length(text, end + line_end)?))
}
