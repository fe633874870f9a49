//! Plain puzzles, which are 81 digits and dots, alone on a line or in a table. Nearly all large files
//! have these, so they are read straight from the buffer. The other readers would read them alike.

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

/// A kind of line that holds one plain puzzle.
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
    /// The format of a line that is in no table, if it has one.
    pub(crate) fn of_line(text: &[u8]) -> Option<Self> {
        match text.get(CLASSIC_CELLS) {
            None => Some(Self::Line),
            Some(b',') if text.len() == 2 * CLASSIC_CELLS + 1 => Some(Self::Pair),
            _ => None,
        }
        .filter(|_| grid(text).is_some())
    }

    /// Whether `text` is too short to show how its first line starts.
    pub(crate) fn may_start(self, text: &[u8]) -> bool {
        text.len() < 4 * CLASSIC_CELLS
            && memchr::memchr2(b'\n', b'\r', text).is_none()
            && !self.starts(text)
    }

    /// Whether `text` starts as a line of this format does, and so with no rule or map.
    #[inline(always)]
    pub(crate) fn starts(self, text: &[u8]) -> bool {
        const LONGER_THAN_A_ROW: usize = 32;
        let start = match self {
            Self::Field { delimiter, column, .. } => start_of_field(text, delimiter, column),
            _ => Some(0),
        };
        let head = start.and_then(|start| text[start..].first_chunk::<LONGER_THAN_A_ROW>());
        head.is_some_and(|head| {
            head.iter().fold(true, |are_cells, byte| are_cells & (b'.'..=b'9').contains(byte))
        })
    }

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

/// The grid of a text that is nothing else.
#[inline]
pub(crate) fn only_grid(text: &[u8]) -> Option<Grid> {
    (text.len() == CLASSIC_CELLS).then(|| grid(text))?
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
    Some((grid(text).filter(|grid| is_solution && !grid.is_full())?, length))
}

/// Only simple fields may come before the grid.
#[inline]
fn start_of_field(text: &[u8], delimiter: u8, column: usize) -> Option<usize> {
    let mut start = 0;
    for _ in 0..column {
        let is_simple = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
        start += text[start..].iter().take_while(is_simple).count();
        text.get(start).filter(|&&byte| byte == delimiter)?;
        start += 1;
    }
    Some(start)
}

#[inline]
fn field(text: &[u8], delimiter: u8, column: usize) -> Option<(Grid, usize)> {
    let start = start_of_field(text, delimiter, column)?;
    let (grid, end) = (grid(&text[start..])?, start + CLASSIC_CELLS);
    let rest = &text[end..];
    // A quoted field may go on in the next line, which is for the table to see.
    let line_end = memchr::memchr3(b'\n', b'\r', b'"', rest)
        .filter(|&length| length == 0 || rest[0] == delimiter)?;
    Some((grid, line_length(text, end + line_end)?))
}
