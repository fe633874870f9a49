//! A saved game: its givens, and what the player has done.

use crate::grid::rules::{LARGEST_VARIANT, RuleErrorKind};
use crate::grid::{Digit, DigitSet, Grid, Puzzle, Rule, Shape, ShapeError};
use crate::parser::types::{Entry, Fault, Layout, ParseError};

/// One cell of a game.
#[derive(Clone, Copy)]
pub(crate) enum GameCell {
    Given(Digit),
    Placed(Digit),
    /// The player's pencil marks. With none, the cell is untouched.
    Open(DigitSet),
}

impl GameCell {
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
pub(crate) fn game(squares: &[GameCell], shape: Shape, line: u64, layout: Layout) -> Option<Entry> {
    let fits =
        |square: &GameCell| square.digit().is_none_or(|digit| shape.digits().contains(digit));
    (squares.len() == shape.cell_count() && squares.iter().all(fits)).then_some(())?;
    let given = |square: &GameCell| square.digit().filter(|_| matches!(square, GameCell::Given(_)));
    let mut entry = Entry::new(Grid::from_cells(shape, squares.iter().map(given)), line, layout);
    entry.set_progress(if shape == Shape::CLASSIC {
        Puzzle::from_marks(|cell| match squares[shape.index(cell)] {
            GameCell::Given(digit) | GameCell::Placed(digit) => digit.into(),
            GameCell::Open(DigitSet::EMPTY) => shape.digits(),
            GameCell::Open(marks) => marks,
        })
    } else {
        Grid::from_cells(shape, squares.iter().map(|square| square.digit())).into()
    });
    Some(entry)
}

/// The usual shape of a variant of this size. A prime size has no boxes.
pub(crate) fn shape_of(size: usize) -> Result<Shape, Fault> {
    match Shape::of_size(size) {
        _ if size > LARGEST_VARIANT => Err(Fault::Rule(RuleErrorKind::TooLarge(size))),
        Err(ShapeError::NoBoxes(_)) => Ok(Shape::without_boxes(size)),
        shape => shape.map_err(Fault::Shape),
    }
}

/// Adds rules to a puzzle. An error stands at the `place` of the rule that is at fault.
pub(crate) fn with_rules(
    mut entry: Entry,
    rules: Vec<Rule>,
    place: impl FnOnce(usize, Fault) -> ParseError,
) -> Result<Entry, ParseError> {
    let ruled = entry.puzzle.with_rules(rules);
    entry.puzzle = ruled.map_err(|error| place(error.nth, Fault::Rule(error.kind)))?;
    Ok(entry)
}

/// A variant without givens.
pub(crate) fn without_givens(shape: Shape, line: u64, layout: Layout) -> Entry {
    let squares = vec![GameCell::BLANK; shape.cell_count()];
    game(&squares, shape, line, layout).expect("blanks fit every grid")
}
