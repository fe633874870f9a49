//! A saved game: its givens, and what the player has done.

use crate::grid::{Digit, DigitSet, Grid, Puzzle, Shape};
use crate::parser::{Entry, Layout};

/// One cell of a game.
#[derive(Clone, Copy)]
pub(crate) enum Square {
    Given(Digit),
    Placed(Digit),
    /// The player's pencil marks. With none, the cell is untouched.
    Open(DigitSet),
}

impl Square {
    pub(crate) const BLANK: Self = Self::Open(DigitSet::EMPTY);

    /// A cell with the digit `value`, or else, for 0, with these marks.
    pub(crate) fn new(value: u8, is_given: bool, marks: DigitSet) -> Self {
        let filled = if is_given { Self::Given } else { Self::Placed };
        Digit::new(value).map_or(Self::Open(marks), filled)
    }

    fn digit(self) -> Option<Digit> {
        if let Self::Given(digit) | Self::Placed(digit) = self { Some(digit) } else { None }
    }
}

/// The marks of a mask whose lowest bit is the digit 1.
pub(crate) fn marks_of_mask(mask: u32) -> DigitSet {
    Shape::CLASSIC.digits().iter().filter(|digit| mask >> digit.index() & 1 == 1).collect()
}

/// The game of these cells, if they fill a grid of the shape and have only its digits.
pub(crate) fn game(squares: &[Square], shape: Shape, line: u64, layout: Layout) -> Option<Entry> {
    let fits = |square: &Square| square.digit().is_none_or(|digit| shape.digits().contains(digit));
    (squares.len() == shape.cell_count() && squares.iter().all(fits)).then_some(())?;
    let given = |square: &Square| square.digit().filter(|_| matches!(square, Square::Given(_)));
    let mut entry = Entry::new(Grid::from_cells(shape, squares.iter().map(given)), line, layout);
    entry.set_progress(if shape == Shape::CLASSIC {
        Puzzle::from_marks(|cell| match squares[shape.index(cell)] {
            Square::Given(digit) | Square::Placed(digit) => digit.into(),
            Square::Open(DigitSet::EMPTY) => shape.digits(),
            Square::Open(marks) => marks,
        })
    } else {
        Grid::from_cells(shape, squares.iter().map(|square| square.digit())).into()
    });
    Some(entry)
}
