//! Builds the entry for a saved game, which has givens and the player's progress.

use crate::grid::rules::{MAX_VARIANT_SIZE, RuleErrorKind};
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

    /// A cell that holds the digit `value`. If `value` is 0, the cell is open and has `marks`.
    pub(crate) fn new(value: u8, is_given: bool, marks: DigitSet) -> Self {
        let filled = if is_given { Self::Given } else { Self::Placed };
        Digit::new(value).map_or(Self::Open(marks), filled)
    }

    fn digit(self) -> Option<Digit> {
        if let Self::Given(digit) | Self::Placed(digit) = self { Some(digit) } else { None }
    }
}

/// Converts a bit mask to pencil marks. The lowest bit is the digit 1.
pub(crate) fn marks_from_mask(mask: u32) -> DigitSet {
    Shape::CLASSIC.digits().iter().filter(|digit| mask >> digit.index() & 1 == 1).collect()
}

/// The entry for a game. Returns `None` unless the cells fill the shape exactly and use only its
/// digits.
pub(crate) fn game_entry(
    game_cells: &[GameCell],
    shape: Shape,
    line: u64,
    layout: Layout,
) -> Option<Entry> {
    let fits =
        |game_cell: &GameCell| game_cell.digit().is_none_or(|digit| shape.digits().contains(digit));
    if game_cells.len() != shape.cell_count() || !game_cells.iter().all(fits) {
        return None;
    }
    let given = |game_cell: &GameCell| {
        game_cell.digit().filter(|_| matches!(game_cell, GameCell::Given(_)))
    };
    let mut entry = Entry::new(Grid::from_cells(shape, game_cells.iter().map(given)), line, layout);
    let digits = Grid::from_cells(shape, game_cells.iter().map(|game_cell| game_cell.digit()));
    let mut progress = Puzzle::from(digits);
    if shape == Shape::CLASSIC {
        progress = progress.with_marks(|cell| match game_cells[shape.index(cell)] {
            GameCell::Open(marks) if !marks.is_empty() => marks,
            _ => shape.digits(),
        });
    }
    entry.set_progress(progress);
    Some(entry)
}

/// The default shape for a variant of this size. A grid whose size is prime has no boxes.
pub(crate) fn variant_shape(size: usize) -> Result<Shape, Fault> {
    match Shape::of_size(size) {
        _ if size > MAX_VARIANT_SIZE => Err(Fault::Rule(RuleErrorKind::TooLarge(size))),
        Err(ShapeError::NoBoxes(_)) => Ok(Shape::without_boxes(size)),
        shape => shape.map_err(Fault::Shape),
    }
}

/// Adds rules to a puzzle. If a rule is invalid, `error_at_rule` builds the error from the rule's
/// index and the fault.
pub(crate) fn with_rules(
    mut entry: Entry,
    rules: Vec<Rule>,
    error_at_rule: impl FnOnce(usize, Fault) -> ParseError,
) -> Result<Entry, ParseError> {
    let result = entry.puzzle.with_rules(rules);
    entry.puzzle = result.map_err(|error| error_at_rule(error.index, Fault::Rule(error.kind)))?;
    Ok(entry)
}

/// An entry with an empty grid, for a variant that has no givens.
pub(crate) fn without_givens(shape: Shape, line: u64, layout: Layout) -> Entry {
    let game_cells = vec![GameCell::BLANK; shape.cell_count()];
    game_entry(&game_cells, shape, line, layout).expect("blanks fit every grid")
}
