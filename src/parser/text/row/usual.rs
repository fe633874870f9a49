//! The commonest rows and borders, which need no search for a layout.

use super::parsed::{Row, RowKind, Separation};
use crate::grid::Shape;
use crate::parser::cells::{Symbol, Token};
use crate::parser::input::Line;

const SIZE: usize = Shape::CLASSIC.size();

/// A row with an `x` for each digit or dot, and the index of each `x`.
type Pattern = (&'static [u8], [usize; SIZE]);

static PATTERNS: [Pattern; 7] = [
    pattern(b"xxxxxxxxx"),
    pattern(b"x x x x x x x x x"),
    pattern(b"xxx|xxx|xxx"),
    pattern(b"|xxx|xxx|xxx|"),
    pattern(b"x x x | x x x | x x x"),
    pattern(b" x x x | x x x | x x x"),
    pattern(b"| x x x | x x x | x x x |"),
];

const fn pattern(text: &'static [u8]) -> Pattern {
    let (mut cells, mut count, mut at) = ([0; SIZE], 0, 0);
    while at < text.len() {
        if text[at] == b'x' {
            cells[count] = at;
            count += 1;
        }
        at += 1;
    }
    (text, cells)
}

/// A row that follows one of the patterns.
pub(crate) struct UsualRow {
    cells: &'static [usize; SIZE],
    characters: [u8; SIZE],
}

impl UsualRow {
    #[inline]
    pub(crate) fn of(text: &[u8]) -> Option<Self> {
        let text = text.trim_ascii_end();
        let (pattern, cells) = PATTERNS.iter().find(|(pattern, _)| pattern.len() == text.len())?;
        let characters = cells.map(|at| text[at]);
        let is_cell = |byte: u8| byte.is_ascii_digit() | (byte == b'.');
        let are_cells = characters.iter().fold(true, |all, &byte| all & is_cell(byte));
        let fits = |(&byte, &wanted): (&u8, &u8)| wanted == b'x' || byte == wanted;
        let is_usual = are_cells && (text.len() == SIZE || text.iter().zip(*pattern).all(fits));
        is_usual.then_some(Self { cells, characters })
    }

    #[inline(always)]
    pub(crate) fn into_row(self, line: Line) -> Row {
        let Self { cells, characters } = self;
        // Each digit gets a bit, and the bits of a dot and a zero are shifted out.
        let bits = characters.map(|byte| 1_u32 << (byte - b'.') >> 3);
        let may_repeat = bits.iter().sum::<u32>() != bits.iter().fold(0, |all, bit| all | bit);
        let token = |(&at, byte)| Token { symbol: Symbol::Char(byte), at };
        let tokens = cells.iter().zip(characters).map(token).collect();
        let is_ruled = cells[3] - cells[2] > cells[2] - cells[1];
        let separation = if is_ruled { Separation::Ruled(Some(3)) } else { Separation::Words };
        Row { tokens, separation, may_repeat, ..Row::of_kind(line, RowKind::Cells) }
    }
}

/// Whether a line is a border of dashes and plus signs.
pub(crate) fn is_border(text: &[u8]) -> bool {
    text.iter().all(|byte| matches!(byte, b'-' | b'+')) && text.windows(3).any(|run| run == b"-+-")
}
