//! Recognises the most common rows and borders directly, without trying candidate readings.

use super::parsed::{Row, RowKind, Separation};
use crate::grid::Shape;
use crate::parser::cells::{Symbol, Token};
use crate::parser::input::Line;

const SIZE: usize = Shape::CLASSIC.size();

/// The text of a row with an `x` in place of each digit or dot, and the offset of each `x`.
type Pattern = (&'static [u8], [usize; SIZE]);

pub(super) static PATTERNS: [Pattern; 7] = [
    pattern(b"xxxxxxxxx"),
    pattern(b"x x x x x x x x x"),
    pattern(b"xxx|xxx|xxx"),
    pattern(b"|xxx|xxx|xxx|"),
    pattern(b"x x x | x x x | x x x"),
    pattern(b" x x x | x x x | x x x"),
    pattern(b"| x x x | x x x | x x x |"),
];

const fn pattern(text: &'static [u8]) -> Pattern {
    let mut offsets = [0; SIZE];
    let mut count = 0;
    let mut offset = 0;
    while offset < text.len() {
        if text[offset] == b'x' {
            offsets[count] = offset;
            count += 1;
        }
        offset += 1;
    }
    (text, offsets)
}

/// A row that follows one of the patterns.
pub(crate) struct UsualRow {
    offsets: &'static [usize; SIZE],
    characters: [u8; SIZE],
}

impl UsualRow {
    #[inline]
    pub(crate) fn recognise(text: &[u8]) -> Option<Self> {
        let text = text.trim_ascii_end();
        let (pattern, offsets) =
            PATTERNS.iter().find(|(pattern, _)| pattern.len() == text.len())?;
        let characters = offsets.map(|offset| text[offset]);
        let is_cell = |byte: u8| byte.is_ascii_digit() | (byte == b'.');
        let are_cells = characters.iter().fold(true, |all, &byte| all & is_cell(byte));
        let fits = |(&byte, &wanted): (&u8, &u8)| wanted == b'x' || byte == wanted;
        let is_usual = are_cells && (text.len() == SIZE || text.iter().zip(*pattern).all(fits));
        is_usual.then_some(Self { offsets, characters })
    }

    #[inline(always)]
    pub(crate) fn into_row(self, line: Line) -> Row {
        let Self { offsets, characters } = self;
        // Each digit from 1 to 9 gets its own bit, and the bits for a dot and a zero are shifted
        // out. The sum of the bits differs from their union only if a digit repeats.
        let bits = characters.map(|byte| 1_u32 << (byte - b'.') >> 3);
        let may_repeat = bits.iter().sum::<u32>() != bits.iter().fold(0, |all, bit| all | bit);
        let token = |(&offset, byte)| Token { symbol: Symbol::Char(byte), offset };
        let tokens = offsets.iter().zip(characters).map(token).collect();
        let is_ruled = offsets[3] - offsets[2] > offsets[2] - offsets[1];
        let separation = if is_ruled { Separation::Ruled(Some(3)) } else { Separation::Words };
        Row { tokens, separation, may_repeat, ..Row::with_kind(line, RowKind::Cells) }
    }
}

/// Whether a line is a border of dashes and plus signs.
pub(crate) fn is_border(text: &[u8]) -> bool {
    text.iter().all(|byte| matches!(byte, b'-' | b'+')) && text.windows(3).any(|run| run == b"-+-")
}
