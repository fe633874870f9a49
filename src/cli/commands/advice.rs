//! What `hint` and `explain` share: going on from a player's progress, or naming its mistakes.

use sudoku::logic::{Advice, Analyst, LogicError, Mistakes};
use sudoku::parser::Entry;
use sudoku::printer::Commentary;
use sudoku::solver::{Outcome, Solver};
use sudoku::{Cell, Puzzle};

use super::findings::Corrections;
use super::progress::{Player, with_placed_digits};
use super::steps;
use crate::cli::answer::{Answer, Captioned, View, cell_names, value};
use crate::cli::status::Status;

const HOW_TO_GIVE_PROGRESS: &str = "If some of the digits are your own, give the puzzle as it was printed, and add your grid with --progress. You are then told exactly which of yours are wrong";

/// Calls `ask` with the puzzle and the player's grid. `answer` gets the result, and the puzzle with
/// the player's digits if they have begun. If they have made a mistake, the answer names that
/// instead.
pub(super) fn advise<T>(
    player: &Player,
    entry: &Entry,
    corrections: Corrections,
    ask: impl FnOnce(&Analyst, &Puzzle, &Puzzle) -> Result<Advice<T>, LogicError>,
    answer: impl FnOnce(T, Option<Puzzle>) -> Answer,
) -> Answer {
    let progress = match player.progress(entry) {
        Ok(progress) => progress,
        Err(invalid) => return *invalid,
    };
    let givens = givens_under_notes(&entry.puzzle);
    let puzzle = givens.as_ref().unwrap_or(&entry.puzzle);
    let progress = progress.as_deref().or(givens.is_some().then_some(&entry.puzzle));
    let shown = || progress.map(|progress| with_placed_digits(puzzle, progress));
    let analyst = Analyst::new().timeout(player.common.work.timeout);
    match ask(&analyst, puzzle, progress.unwrap_or(puzzle)) {
        Ok(Advice::Onward(onward)) => answer(onward, shown()),
        Ok(Advice::Mistakes(mistakes)) => {
            let marked = mistaken_cells(&mistakes);
            let fields = vec![("steps", value!([])), ("mistakes", cell_names(&marked))];
            message_answer(Commentary::new(puzzle).mistakes(&mistakes), shown(), marked)
                .with_fields(move || fields.clone())
        }
        Err(error) => failure(player, entry, corrections, error),
    }
}

/// The answer for a puzzle on which no advice can be given.
pub(super) fn failure(
    player: &Player,
    entry: &Entry,
    corrections: Corrections,
    error: LogicError,
) -> Answer {
    let may_hold_own_digits = !player.has_progress_flag() && entry.progress().is_none();
    let advice = may_hold_own_digits.then_some(HOW_TO_GIVE_PROGRESS);
    steps::failure(error, entry, player.common.work.timeout, corrections, advice)
}

/// If only its pencil marks leave a classic puzzle without a solution, they are a player's. The
/// puzzle is then its givens alone.
pub(super) fn givens_under_notes(puzzle: &Puzzle) -> Option<Puzzle> {
    if !puzzle.has_marks() || !puzzle.rules().is_empty() {
        return None;
    }
    let givens = Puzzle::from(puzzle.givens().clone());
    let is_proper = matches!(Solver::new().solve(&givens), Outcome::Solved(_));
    (is_proper && Solver::new().solve(puzzle) == Outcome::NoSolution).then_some(givens)
}

/// The cells of the mistakes, in reading order.
pub(super) fn mistaken_cells(mistakes: &Mistakes) -> Vec<Cell> {
    let mut cells = [&mistakes.wrong[..], &mistakes.erased].concat();
    cells.sort_unstable();
    cells
}

/// An answer that is a short message to the player, with or without a grid above it.
pub(super) fn message_answer(message: String, grid: Option<Puzzle>, marked: Vec<Cell>) -> Answer {
    let view = Captioned {
        grid,
        marked,
        caption: message.clone().into(),
        one_line: message.clone().into(),
    };
    let answer = Answer::new(Status::Solved, View::Captioned(view.into()));
    Answer { message: Some(message.into()), ..answer }
}
