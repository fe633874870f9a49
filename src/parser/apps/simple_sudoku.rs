//! Simple Sudoku: after the grid, `Iccd` places the digit d in cell cc, and `Eccddd` erases a mark.

use crate::grid::{CLASSIC_CELLS, Digit, Move, Shape};
use crate::parser::input::{Line, is_number, parse_number};
use crate::parser::matching::{Content, Match};

pub(crate) fn read(line: &Line) -> Option<Match> {
    let (&letter, digits) =
        line.text().trim_ascii().split_first().filter(|(_, digits)| is_number(digits))?;
    let make_move = match (letter, digits.len()) {
        (b'I', 3) => Move::Place,
        (b'E', 5) => Move::Erase,
        _ => return None,
    };
    let index =
        Some(parse_number(&digits[..2], 10)? as usize).filter(|&index| index < CLASSIC_CELLS)?;
    let digit = Digit::new(u8::try_from(parse_number(&digits[2..], 10)?).ok()?)?;
    let content = Content::Move(make_move(Shape::CLASSIC.cell(index), digit));
    Shape::CLASSIC.digits().contains(digit).then(|| Match::new(line.number, line.number, content))
}
