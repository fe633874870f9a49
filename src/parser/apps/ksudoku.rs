//! KSudoku: `<values>` runs column by column, with `_` for a blank and `b` for 1.

use super::Name;
use crate::grid::{Cell, DigitSet, Shape};
use crate::parser::cells::Square;
use crate::parser::judge::Finding;
use crate::parser::source::Line;

const NAME: Name = Name { string: "a KSudoku game", manner: "from KSudoku" };

/// Reads the text of the element `values`.
pub(crate) fn read(line: &Line) -> Finding {
    let values = line.text().trim_ascii();
    let shape = Shape::of_size(values.len().isqrt()).unwrap_or(Shape::CLASSIC);
    let square = |cell: Cell| match *values.get(cell.column() * shape.size() + cell.row())? {
        b'_' => Some(Square::BLANK),
        letter @ b'a'..=b'z' => Some(Square::new(letter - b'a', true, DigitSet::EMPTY)),
        _ => None,
    };
    let squares = shape.cells().map(square).collect::<Option<_>>();
    NAME.finding(line, 0, shape, squares.filter(|_| values.len() == shape.cell_count()))
}
