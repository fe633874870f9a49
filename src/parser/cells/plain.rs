//! Reads plain puzzles: 81 digits and dots, alone on a line or in a field of a table.
//!
//! Nearly all large files have this layout, so it is read straight from the input buffer. The other
//! readers would give the same result.

use crate::grid::{CLASSIC_CELLS, Grid};

/// The digit that belongs at each offset if the 81 characters are one row of pencil marks, with
/// nine slots for each cell.
const SLOT_DIGITS: [u8; CLASSIC_CELLS] = {
    let (mut slots, mut index) = ([0; CLASSIC_CELLS], 0);
    while index < CLASSIC_CELLS {
        slots[index] = (index % 9) as u8 + 1;
        index += 1;
    }
    slots
};

/// The text of a plain puzzle, which has been checked but not yet converted.
#[derive(Clone, Copy)]
pub(crate) struct PlainCells<'a>(&'a [u8; CLASSIC_CELLS]);

impl<'a> PlainCells<'a> {
    /// The cells that `text` starts with. Returns `None` unless the first 81 characters are digits
    /// and dots that could not also be a row of pencil marks.
    ///
    /// The loops have no branch, so that the compiler vectorises them.
    #[inline(always)]
    pub(crate) fn at_start(text: &'a [u8]) -> Option<Self> {
        const LANES: usize = 16;
        let text: &[u8; CLASSIC_CELLS] = text.first_chunk()?;
        let (mut lowest, mut highest, mut out_of_slot) = ([u8::MAX; LANES], [0; LANES], [0; LANES]);
        // The last group overlaps the one before it.
        for start in [0, 16, 32, 48, 64, CLASSIC_CELLS - LANES] {
            for lane in 0..LANES {
                let byte = text[start + lane];
                let value = value_of(byte);
                // In ASCII the order is dot, slash, digits. Flipping the lowest bit swaps the dot
                // and the slash, so that one lower bound accepts the dot and rejects the slash.
                lowest[lane] = lowest[lane].min(byte ^ 1);
                highest[lane] = highest[lane].max(value);
                out_of_slot[lane] |= value.min(value ^ SLOT_DIGITS[start + lane]);
            }
        }
        let are_cells = (0..LANES)
            .fold(true, |all, lane| all & (lowest[lane] >= b'.' ^ 1) & (highest[lane] <= 9));
        (are_cells && out_of_slot != [0; LANES]).then_some(Self(text))
    }

    #[inline(always)]
    pub(crate) fn to_grid(self) -> Grid {
        let [mut leading @ .., last] = *self.0;
        leading.iter_mut().for_each(|byte| *byte = value_of(*byte));
        Grid::classic(leading, value_of(last))
    }

    #[inline]
    fn has_blank(self) -> bool {
        self.0.iter().fold(false, |found, &byte| found | (value_of(byte) == 0))
    }
}

/// The value of a digit, or 0 for a dot.
#[inline(always)]
fn value_of(byte: u8) -> u8 {
    byte.saturating_sub(b'0')
}

/// A kind of line that holds one plain puzzle.
#[derive(Clone, Copy)]
pub(crate) enum PlainFormat {
    Line,
    /// A puzzle, a comma and a solution.
    Pair,
    /// A table row with the puzzle in `column`. The row has at most `max_length` bytes, which is too
    /// short to hold a second puzzle.
    Field {
        delimiter: u8,
        column: usize,
        max_length: usize,
    },
}

impl PlainFormat {
    /// Detects the format of a line outside a table. Returns `None` if the line is not plain.
    pub(crate) fn detect(text: &[u8]) -> Option<Self> {
        match text.get(CLASSIC_CELLS) {
            None => Some(Self::Line),
            Some(b',') if text.len() == 2 * CLASSIC_CELLS + 1 => Some(Self::Pair),
            _ => None,
        }
        .filter(|_| PlainCells::at_start(text).is_some())
    }

    /// Whether more input is needed to decide if the first line of `text` has this format.
    pub(crate) fn needs_more_input(self, text: &[u8]) -> bool {
        text.len() < 4 * CLASSIC_CELLS
            && memchr::memchr2(b'\n', b'\r', text).is_none()
            && !self.starts(text)
    }

    /// Whether `text` starts like a line of this format, and therefore not with a rule or a map.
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

    /// The cells on the first line of `text` and the length of that line, if the line has this
    /// format.
    #[inline(always)]
    pub(crate) fn read(self, text: &[u8]) -> Option<(PlainCells<'_>, usize)> {
        match self {
            Self::Line => read_line(text),
            Self::Pair => read_pair(text),
            Self::Field { delimiter, column, max_length } => {
                read_field(&text[..text.len().min(max_length)], delimiter, column)
            }
        }
    }
}

/// The grid in `text`, if `text` is exactly one plain puzzle.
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

/// The grid that `text` starts with, if it starts with a plain puzzle.
#[inline]
pub(crate) fn grid(text: &[u8]) -> Option<Grid> {
    PlainCells::at_start(text).map(PlainCells::to_grid)
}

/// The length of the line including its terminator, if there is a terminator at offset `end`.
#[inline]
fn line_length(text: &[u8], end: usize) -> Option<usize> {
    match text.get(end..)? {
        [b'\n', ..] => Some(end + 1),
        [b'\r', b'\n', ..] => Some(end + 2),
        _ => None,
    }
}

#[inline(always)]
fn read_line(text: &[u8]) -> Option<(PlainCells<'_>, usize)> {
    let length = line_length(text, CLASSIC_CELLS)?;
    Some((PlainCells::at_start(text)?, length))
}

#[inline]
fn read_pair(text: &[u8]) -> Option<(PlainCells<'_>, usize)> {
    let length =
        line_length(text, 2 * CLASSIC_CELLS + 1).filter(|_| text[CLASSIC_CELLS] == b',')?;
    let second: &[u8; CLASSIC_CELLS] = text[CLASSIC_CELLS + 1..].first_chunk()?;
    let is_full = second.iter().fold(true, |is_full, byte| is_full & (b'1'..=b'9').contains(byte));
    // The second grid could be a map of irregular boxes, but then its first cell would equal a
    // neighbour.
    let is_solution = is_full && second[0] != second[1] && second[0] != second[9];
    Some((PlainCells::at_start(text).filter(|cells| is_solution && cells.has_blank())?, length))
}

/// The offset of the field in `column`. The fields before it may contain only letters, digits, `.`,
/// `_` and `-`.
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
fn read_field(text: &[u8], delimiter: u8, column: usize) -> Option<(PlainCells<'_>, usize)> {
    let start = start_of_field(text, delimiter, column)?;
    let cells = PlainCells::at_start(&text[start..])?;
    let end = start + CLASSIC_CELLS;
    let rest = &text[end..];
    // A quoted field may continue on the next line, so a row with a quote is left to the table
    // reader.
    let line_end = memchr::memchr3(b'\n', b'\r', b'"', rest)
        .filter(|&length| length == 0 || rest[0] == delimiter)?;
    Some((cells, line_length(text, end + line_end)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_byte_in_any_cell_is_judged_as_a_plain_loop_judges_it() {
        let marks = SLOT_DIGITS.map(|digit| b'0' + digit);
        for start in [[b'.'; CLASSIC_CELLS], [b'5'; CLASSIC_CELLS], marks] {
            for (index, byte) in
                (0..CLASSIC_CELLS).flat_map(|index| (0..=u8::MAX).map(move |byte| (index, byte)))
            {
                let mut text = start;
                text[index] = byte;
                let values = text.map(|byte| if byte.is_ascii_digit() { byte - b'0' } else { 0 });
                let are_cells = text.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.');
                let are_marks = values
                    .iter()
                    .zip(SLOT_DIGITS)
                    .all(|(&value, slot)| value == 0 || value == slot);
                let expected = (are_cells && !are_marks).then_some(&values[..]);
                assert_eq!(grid(&text).as_ref().map(Grid::as_bytes), expected);
            }
        }
    }
}
