//! The hot path: 81 digits and dots. It is branch-free, so that the compiler vectorises it.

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

/// The grid that `text` starts with, unless its 81 characters could be anything else.
#[inline]
pub(super) fn grid(text: &[u8]) -> Option<Grid> {
    let text: &[u8; CLASSIC_CELLS] = text.first_chunk()?;
    let mut values = [0; CLASSIC_CELLS];
    let (mut foreign, mut out_of_slot) = (0, 0);
    for index in 0..CLASSIC_CELLS {
        let offset = text[index].wrapping_sub(b'0');
        let value = if offset <= 9 { offset } else { 0 };
        values[index] = value;
        foreign |= u8::from(offset > 9) & u8::from(text[index] != b'.');
        out_of_slot |= value.min(value ^ SLOTS[index]);
    }
    (foreign == 0 && out_of_slot != 0).then(|| Grid::classic(values))
}

/// The grid on the first line of `text` and the length of that line with its end, if it is plain.
#[inline]
pub(super) fn line(text: &[u8]) -> Option<(Grid, usize)> {
    let length = match text.get(CLASSIC_CELLS..)? {
        [b'\n', ..] => CLASSIC_CELLS + 1,
        [b'\r', b'\n', ..] => CLASSIC_CELLS + 2,
        _ => return None,
    };
    Some((grid(text)?, length))
}
