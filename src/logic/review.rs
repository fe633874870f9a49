//! Compares a player's grid with the solution.

use super::step::{Advice, Mistakes};
use crate::grid::{Cell, DigitSet, Grid, Puzzle};

/// In lists of candidates, a player may have erased the right digit from one marked cell in this
/// many.
const CELLS_PER_OMISSION: usize = 10;

/// The mistakes in a player's `progress` on a puzzle that has only this `solution`. If there are
/// none, the result is the position to go on from.
///
/// A wrong digit is a mistake, and so is removing the pencil mark of the right digit. But marks in
/// only some cells, or for only some candidates, are a player's notes. They are no mistake, and the
/// position leaves them out.
///
/// ```
/// use sudoku::logic::{Advice, review};
///
/// let (puzzle, solution) = ("...3..4114..3...".parse()?, "4123234114323214".parse()?);
/// let progress = "2..3..4114..3...".parse()?;
/// let Advice::Mistakes(mistakes) = review(&puzzle, &solution, &progress) else { panic!() };
/// assert_eq!(mistakes.wrong[0].to_string(), "r1c1");
/// # Ok::<(), sudoku::parser::ParseError>(())
/// ```
///
/// # Panics
/// If the three grids differ in size.
pub fn review(puzzle: &Puzzle, solution: &Grid, progress: &Puzzle) -> Advice<Puzzle> {
    let position = without_notes(puzzle, solution, progress);
    let ruled_out =
        solution.filled().filter(|&(cell, digit)| !position.allowed(cell).contains(digit));
    let (wrong, erased): (Vec<_>, Vec<_>) =
        ruled_out.map(|(cell, _)| cell).partition(|&cell| position.givens()[cell].is_some());
    if wrong.is_empty() && erased.is_empty() {
        Advice::Onward(position)
    } else {
        Advice::Mistakes(Mistakes { wrong, erased })
    }
}

/// The progress with only those pencil marks that rule digits out.
fn without_notes(puzzle: &Puzzle, solution: &Grid, progress: &Puzzle) -> Puzzle {
    if !progress.has_marks() {
        return progress.clone();
    }
    let all = puzzle.shape().digits();
    let marks =
        |cell: Cell| Some(progress.allowed(cell)).filter(|&set| set != all && !set.is_empty());
    // Marks list the candidates if most blank cells have them, and nearly all have the right digit.
    let blanks = solution
        .filled()
        .filter(|&(cell, _)| progress.givens()[cell].is_none() && puzzle.givens()[cell].is_none());
    let has_right_digit = Vec::from_iter(
        blanks.clone().filter_map(|(cell, digit)| Some(marks(cell)?.contains(digit))),
    );
    let marked = has_right_digit.len();
    let omissions = has_right_digit.iter().filter(|&&has| !has).count();
    let are_lists = 2 * marked > blanks.count() && omissions <= marked.div_ceil(CELLS_PER_OMISSION);
    // Nobody notes all the digits that the givens rule out. Such a cell began with every digit, and
    // those that it lacks were removed on purpose.
    let began_full = |cell: Cell, set: DigitSet| (all - puzzle.candidates(cell) - set).is_empty();
    progress.with_marks(|cell| {
        marks(cell).filter(|&set| are_lists || began_full(cell, set)).unwrap_or(all)
    })
}
