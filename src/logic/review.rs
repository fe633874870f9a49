//! Compares a player's grid with the solution.

use super::step::Mistakes;
use crate::grid::{Cell, DigitSet, Grid, Puzzle};

/// In lists of candidates, a player may have erased the right digit from one marked cell in this
/// many.
const CELLS_PER_OMISSION: usize = 10;

impl Mistakes {
    /// The cells in which a player's `progress` has a wrong digit, or has pencil marks that lack
    /// the right one. Call [`without_notes`] first if the marks may be only notes.
    ///
    /// ```
    /// let (solution, progress) = ("4123234114323214".parse()?, "2..3..4114..3...".parse()?);
    /// assert_eq!(sudoku::logic::Mistakes::find(&solution, &progress).wrong[0].to_string(), "r1c1");
    /// # Ok::<(), sudoku::parser::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the grids differ in size.
    pub fn find(solution: &Grid, progress: &Puzzle) -> Self {
        let ruled_out =
            solution.filled().filter(|&(cell, digit)| !progress.allowed(cell).contains(digit));
        let (wrong, erased) =
            ruled_out.map(|(cell, _)| cell).partition(|&cell| progress.givens()[cell].is_some());
        Self { wrong, erased }
    }

    /// Whether the player has made no mistake.
    pub fn is_empty(&self) -> bool {
        self.wrong.is_empty() && self.erased.is_empty()
    }
}

/// A player's `progress` with only those pencil marks that are meant to rule digits out.
///
/// Many players mark only some cells, or only some candidates of a cell. Such marks are notes, and
/// a digit that they lack may still be the right one. The marks count as lists of candidates if
/// most blank cells have them, and nearly all of those have the digit of the puzzle's `solution`.
///
/// # Panics
/// If the grids differ in size.
pub fn without_notes(puzzle: &Puzzle, solution: &Grid, progress: &Puzzle) -> Puzzle {
    let all = puzzle.shape().digits();
    let marks =
        |cell: Cell| Some(progress.allowed(cell)).filter(|&set| set != all && !set.is_empty());
    let is_blank = |cell: Cell| progress.givens()[cell].or(puzzle.givens()[cell]).is_none();
    let blanks = solution.filled().filter(|&(cell, _)| is_blank(cell));
    let has_right_digit = Vec::from_iter(
        blanks.clone().filter_map(|(cell, digit)| Some(marks(cell)?.contains(digit))),
    );
    let marked = has_right_digit.len();
    let omissions = has_right_digit.iter().filter(|&&has| !has).count();
    let are_lists = 2 * marked > blanks.count() && omissions <= marked.div_ceil(CELLS_PER_OMISSION);
    progress.with_marks(|cell| {
        let is_kept = |&set: &DigitSet| are_lists || began_with_all_digits(puzzle, cell, set);
        marks(cell).filter(is_kept).unwrap_or(all)
    })
}

/// Some programs save the marks that were removed from a cell, and the cell then has all other
/// digits. Nobody notes that many, or notes every digit that the givens rule out.
fn began_with_all_digits(puzzle: &Puzzle, cell: Cell, marks: DigitSet) -> bool {
    let ruled_out = puzzle.shape().digits() - puzzle.candidates(cell);
    let has_most_digits = 2 * marks.len() > puzzle.shape().size();
    (ruled_out - marks).is_empty() && (ruled_out.has_several() || has_most_digits)
}
