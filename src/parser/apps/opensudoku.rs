//! OpenSudoku: after `version: N`, each cell has a value, notes and an "editable" flag, and each of
//! those fields ends in `|`.
//!
//! Notes are a list such as `1,2,` or `-` in version 1, a mask in versions 2 and 3, and two masks
//! in version 4. The number of fields distinguishes the layouts, so the line of cells is read
//! without its version line.

use super::format_name::FormatName;
use crate::grid::{CLASSIC_CELLS, Digit, DigitSet, Shape};
use crate::parser::cells::{GameCell, marks_from_mask};
use crate::parser::input::{Line, parse_number, split_with_offsets};
use crate::parser::matching::Match;

const FORMAT: FormatName =
    FormatName { error_name: "an OpenSudoku game", description: "from OpenSudoku" };

pub(crate) fn read(line: &Line) -> Option<Match> {
    let text = line.text();
    if text.len() <= 2 * CLASSIC_CELLS || !text.contains(&b'|') {
        return None;
    }
    let words = split_with_offsets(text, |byte| !(byte.is_ascii_digit() || b"|,-".contains(&byte)));
    let (offset, word) = words.max_by_key(|(_, word)| word.len())?;
    let fields: Vec<&[u8]> =
        word.split(|&byte| byte == b'|').filter(|field| !field.is_empty()).collect();
    let starts_with_cells = |&fields_per_cell: &usize| {
        let cells = fields.chunks_exact(fields_per_cell).take(3 * Shape::CLASSIC.size());
        cells
            .filter(|cell| {
                matches!(cell, [[b'0'], .., [b'1']] | [[b'1'..=b'9'], .., [b'0' | b'1']])
            })
            .count()
            == 3 * Shape::CLASSIC.size()
    };
    let fields_per_cell = [3, 4].into_iter().find(starts_with_cells)?;
    let game_cells = fields
        .chunks(fields_per_cell)
        .map(|cell| decode_cell(cell).filter(|_| cell.len() == fields_per_cell));
    Some(FORMAT.classic(line, offset, Shape::CLASSIC, game_cells.collect()))
}

fn decode_cell(fields: &[&[u8]]) -> Option<GameCell> {
    let [[value @ b'0'..=b'9'], notes @ .., [editable @ (b'0' | b'1')]] = fields else {
        return None;
    };
    let marks = |notes: &&[u8]| match parse_number(notes, 10) {
        Some(mask) => marks_from_mask(mask),
        None => notes
            .iter()
            .filter(|byte| byte.is_ascii_digit())
            .filter_map(|byte| Digit::new(byte - b'0'))
            .collect(),
    };
    let marks = notes.iter().map(marks).fold(DigitSet::EMPTY, |all, marks| all | marks);
    Some(GameCell::new(value - b'0', *editable == b'0', marks))
}
