//! Solo: `3x3:`, then decimal givens, `a` to `z` for 1 to 26 blanks, and `_` between numbers.
//!
//! The killer strings of other programs start alike, and are refused here too.

use super::{Name, number};
use crate::grid::{Digit, Shape};
use crate::parser::cells::Square;
use crate::parser::fault::Fault;
use crate::parser::judge::Finding;
use crate::parser::judge::names::named_variant;
use crate::parser::source::{Line, split_at};

const NAME: Name = Name { string: "a Solo game ID", manner: "from Solo" };

pub(super) fn read(line: &Line) -> Option<Finding> {
    memchr::memchr2(b':', b'=', line.text())?;
    let mut words =
        split_at(line.text(), |it| !(it.is_ascii_alphanumeric() || b":_=".contains(&it)));
    words.find_map(|(at, word)| {
        let refusal = |variant: &[u8]| {
            Some(Finding::refusal(line.error(at, Fault::Variant(named_variant(variant)?))))
        };
        if [&b"3x3::k:"[..], b"3x3:d:k:", b"SumoCueV1"].iter().any(|start| word.starts_with(start))
        {
            return refusal(b"killer");
        }
        let (parameters, cells) = word.split_at(memchr::memchr(b':', word)?);
        let (rows, columns, flags) = split_parameters(parameters)?;
        let (squares, is_jigsaw) = (squares(&cells[1..])?, flags.contains(&b'j'));
        let size = rows * columns.unwrap_or(if is_jigsaw { 1 } else { rows });
        // A size and a word are common enough, so a damaged ID must say more.
        let is_meant = columns.is_some() && cells.contains(&b'_') && squares.len() > size;
        let has_runs = cells.iter().any(u8::is_ascii_lowercase) || cells.contains(&b'_');
        (size >= Shape::MIN_SIZE && has_runs && (squares.len() == size * size || is_meant))
            .then_some(())?;
        match flags.iter().find(|flag| b"jkx".contains(flag)) {
            Some(b'j') => refusal(b"jigsaw"),
            Some(b'k') => refusal(b"killer"),
            Some(_) => refusal(b"diagonal"),
            None => Some(match Shape::new(rows, size / rows) {
                Ok(shape) => NAME.finding(line, at, shape, Some(squares)),
                Err(error) => Finding::refusal(line.error(at, Fault::Shape(error))),
            }),
        }
    })
}

/// The rows of a box, its columns if they are given, and the letters after them.
fn split_parameters(parameters: &[u8]) -> Option<(usize, Option<usize>, &[u8])> {
    fn leading_number(text: &[u8]) -> Option<(usize, &[u8])> {
        let (digits, rest) =
            text.split_at(text.iter().take_while(|it| it.is_ascii_digit()).count());
        Some((number(digits, 10).filter(|_| digits.len() <= 2)? as usize, rest))
    }
    let (rows, rest) = leading_number(parameters)?;
    Some(match rest.strip_prefix(b"x").and_then(leading_number) {
        Some((columns, flags)) => (rows, Some(columns), flags),
        None => (rows, None, rest),
    })
}

fn squares(code: &[u8]) -> Option<Vec<Square>> {
    let mut squares = Vec::new();
    for piece in code.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match piece[0] {
            b'_' => {}
            letter @ b'a'..=b'z' => {
                squares.extend(std::iter::repeat_n(Square::BLANK, usize::from(letter - b'a') + 1))
            }
            _ => squares.push(Square::Given(Digit::new(u8::try_from(number(piece, 10)?).ok()?)?)),
        }
    }
    Some(squares)
}
