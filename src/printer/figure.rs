//! What to show of a puzzle.

use crate::grid::{Alphabet, Cell, Digit, DigitSet, Grid, Puzzle, Shape};

/// A puzzle to show, perhaps filled in, perhaps with some cells marked.
///
/// ```
/// use sudoku::{Puzzle, printer::{Figure, Look}};
///
/// let puzzle: Puzzle = "...3..4114..3...".parse()?;
/// let mut text = Vec::new();
/// Figure::new(&puzzle).append_grid(&mut text, Look::new());
/// assert!(text.starts_with(b"+-----+-----+\n| . . | . 3 |\n"));
/// # Ok::<(), sudoku::parser::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Figure<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) filled: Option<&'a Grid>,
    pub(super) alphabet: &'a Alphabet,
    pub(super) marked: &'a [Cell],
}

/// What one cell shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellContent {
    Blank,
    Given(Digit),
    Filled(Digit),
    Marks(DigitSet),
}

impl<'a> Figure<'a> {
    /// The puzzle as it is, with any pencil marks and rules.
    #[inline]
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, filled: None, alphabet: &Alphabet::STANDARD, marked: &[] }
    }

    /// Shows this grid, usually a solution. Drawings and coloured text show the puzzle's givens in
    /// bold. The text formats leave out the rules.
    ///
    /// # Panics
    /// If the grid's shape is not the puzzle's.
    #[inline]
    pub fn filled(self, grid: &'a Grid) -> Self {
        assert!(grid.has_shape_of(self.puzzle.givens()), "the grid must have the puzzle's shape");
        Self { filled: Some(grid), ..self }
    }

    /// Writes the digits in these symbols.
    #[inline]
    pub fn alphabet(self, alphabet: &'a Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// Draws attention to these cells.
    pub fn marked(self, cells: &'a [Cell]) -> Self {
        Self { marked: cells, ..self }
    }

    #[inline]
    pub(super) fn shape(&self) -> Shape {
        self.puzzle.shape()
    }

    #[inline]
    pub(super) fn shows_marks(&self) -> bool {
        self.filled.is_none() && self.puzzle.has_marks()
    }

    pub(super) fn content(&self, cell: Cell) -> CellContent {
        match (self.puzzle.givens().get(cell), self.filled.and_then(|grid| grid.get(cell))) {
            (Some(given), _) => CellContent::Given(given),
            (None, Some(digit)) => CellContent::Filled(digit),
            (None, None) if self.shows_marks() => CellContent::Marks(self.puzzle.allowed(cell)),
            (None, None) => CellContent::Blank,
        }
    }
}

/// The cells on one line, as [`Figure::append_line`] writes them.
impl std::fmt::Display for Figure<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut line = Vec::new();
        self.append_line(&mut line);
        f.pad(&String::from_utf8_lossy(&line))
    }
}
