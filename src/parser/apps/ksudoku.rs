//! KSudoku: `<values>` runs column by column, with `_` for a blank and `b` for 1.

use super::format_name::FormatName;
use crate::grid::{Cell, DigitSet, Shape};
use crate::parser::cells::GameCell;
use crate::parser::input::Line;
use crate::parser::matching::Match;

const FORMAT: FormatName = FormatName { error_name: "a KSudoku game", description: "from KSudoku" };

/// Reads the text of the `values` element.
pub(crate) fn read(line: &Line) -> Match {
    let values = line.text().trim_ascii();
    let shape = Shape::of_size(values.len().isqrt()).unwrap_or(Shape::CLASSIC);
    let game_cell = |cell: Cell| match *values.get(cell.column() * shape.size() + cell.row())? {
        b'_' => Some(GameCell::BLANK),
        letter @ b'a'..=b'z' => Some(GameCell::new(letter - b'a', true, DigitSet::EMPTY)),
        _ => None,
    };
    let game_cells = shape.cells().map(game_cell).collect::<Option<_>>();
    FORMAT.classic(line, 0, shape, game_cells.filter(|_| values.len() == shape.cell_count()))
}
