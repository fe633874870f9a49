//! OpenSudoku: after `version: N`, each cell's value, notes and "editable", each ending in a bar.
//!
//! Notes are a list such as `1,2,` or `-` in version 1, a mask in 2 and 3, and two masks in 4. The
//! number of fields tells the versions apart, so the line of cells is read by itself.

use super::program::Name;
use crate::grid::{CLASSIC_CELLS, Digit, DigitSet, Shape};
use crate::parser::cells::{GameCell, marks_of_mask};
use crate::parser::input::{Line, number, split_at};
use crate::parser::matching::Match;

const NAME: Name = Name { string: "an OpenSudoku game", manner: "from OpenSudoku" };

pub(crate) fn read(line: &Line) -> Option<Match> {
    let text =
        Some(line.text()).filter(|text| text.len() > 2 * CLASSIC_CELLS && text.contains(&b'|'))?;
    let words = split_at(text, |byte| !(byte.is_ascii_digit() || b"|,-".contains(&byte)));
    let (at, word) = words.max_by_key(|(_, word)| word.len())?;
    let fields: Vec<&[u8]> =
        word.split(|&byte| byte == b'|').filter(|field| !field.is_empty()).collect();
    let starts_with_cells = |&width: &usize| {
        let cells = fields.chunks_exact(width).take(3 * Shape::CLASSIC.size());
        cells
            .filter(|cell| {
                matches!(cell, [[b'0'], .., [b'1']] | [[b'1'..=b'9'], .., [b'0' | b'1']])
            })
            .count()
            == 3 * Shape::CLASSIC.size()
    };
    let width = [3, 4].into_iter().find(starts_with_cells)?;
    let squares = fields.chunks(width).map(|cell| square(cell).filter(|_| cell.len() == width));
    Some(NAME.classic(line, at, Shape::CLASSIC, squares.collect()))
}

fn square(fields: &[&[u8]]) -> Option<GameCell> {
    let [[value @ b'0'..=b'9'], notes @ .., [editable @ (b'0' | b'1')]] = fields else {
        return None;
    };
    let marks = |notes: &&[u8]| match number(notes, 10) {
        Some(mask) => marks_of_mask(mask),
        None => notes
            .iter()
            .filter(|byte| byte.is_ascii_digit())
            .filter_map(|byte| Digit::new(byte - b'0'))
            .collect(),
    };
    let marks = notes.iter().map(marks).fold(DigitSet::EMPTY, |all, marks| all | marks);
    Some(GameCell::new(value - b'0', *editable == b'0', marks))
}
