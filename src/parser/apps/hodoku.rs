//! HoDoKu and similar programs: `+5` is one cell, which the player filled. In a library line,
//! `:code:digits:cells:deleted:...`, each deleted pencil mark is a digit, a row and a column.

use super::format_name::FormatName;
use crate::grid::{CLASSIC_CELLS, Cell, Digit, DigitSet, Shape};
use crate::parser::cells::GameCell;
use crate::parser::input::{Line, split_with_offsets};
use crate::parser::matching::Match;

const FORMAT: FormatName = FormatName { error_name: "a HoDoKu line", description: "from HoDoKu" };

pub(crate) fn read(line: &Line) -> Option<Match> {
    let text = line.text();
    if text.len() < CLASSIC_CELLS || memchr::memchr2(b'+', b':', text).is_none() {
        return None;
    }
    let mut words =
        split_with_offsets(text, |byte| !(byte.is_ascii_digit() || b".+".contains(&byte)));
    let (offset, cells) = words.find(|(_, word)| word.len() > 2 * Shape::MAX_SIZE)?;
    let deleted =
        text[offset + cells.len()..].strip_prefix(b":").and_then(deleted_marks).unwrap_or_default();
    let is_placed = |pair: &[u8]| pair[0] != b'+' || matches!(pair[1], b'1'..=b'9');
    // If `+` is used for a blank, it does not always come before a digit.
    let has_placed =
        cells.contains(&b'+') && cells.windows(2).all(is_placed) && !cells.ends_with(b"+");
    // After a letter, the `+` is the sign of an exponent.
    let has_placed = has_placed && !text[..offset].last().is_some_and(u8::is_ascii_alphabetic);
    let is_library_line = text.starts_with(b":") || deleted.len() > 1;
    let has_deleted = is_library_line && !deleted.is_empty();
    if !has_placed && !has_deleted {
        return None;
    }

    let mut game_cells = Vec::new();
    for (index, &byte) in cells.iter().enumerate().filter(|&(_, &byte)| byte != b'+') {
        let is_given = !cells[..index].ends_with(b"+");
        game_cells.push(GameCell::new(byte.saturating_sub(b'0'), is_given, DigitSet::EMPTY));
    }
    for (cell, digit) in deleted {
        if let Some(GameCell::Open(marks)) = game_cells.get_mut(Shape::CLASSIC.index(cell)) {
            *marks = if marks.is_empty() { Shape::CLASSIC.digits() } else { *marks } - digit;
        }
    }
    Some(FORMAT.classic(line, offset, Shape::CLASSIC, Some(game_cells)))
}

/// Parses the first of `fields` as a list of deleted pencil marks.
fn deleted_marks(fields: &[u8]) -> Option<Vec<(Cell, Digit)>> {
    let mark = |word: &[u8]| match *word {
        [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => {
            Some((Cell::new(row - b'1', column - b'1'), Digit::new(digit - b'0')?))
        }
        _ => None,
    };
    fields
        .split(|&byte| byte == b':')
        .next()?
        .trim_ascii()
        .split(|&byte| byte == b' ')
        .map(mark)
        .collect()
}
