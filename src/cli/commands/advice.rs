//! What `hint` and `explain` share: going on from a player's progress, or naming its mistakes.

use sudoku::logic::{Advice, Analyst, LogicError, Mistakes};
use sudoku::parser::Entry;
use sudoku::printer::Commentary;
use sudoku::solver::TimedOut;
use sudoku::{Cell, Puzzle};

use super::findings::{Corrections, Findings};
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
    let game = match player.game(entry) {
        Ok(game) => game,
        Err(invalid) => return *invalid,
    };
    let (puzzle, progress) = (&game.entry.puzzle, game.progress.as_ref());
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
        Err(error) => steps::failure(error, || findings(player, entry, corrections)),
    }
}

/// The findings for a puzzle that is not proper, with what a player should know about how their
/// grid was read.
pub(super) fn findings(
    player: &Player,
    entry: &Entry,
    corrections: Corrections,
) -> Result<Findings, TimedOut> {
    let mut findings = Findings::new(entry, player.common.work.timeout, corrections)?;
    let givens = entry.puzzle.givens();
    let has_placed_digits = entry.progress().is_some_and(|grid| grid.givens() != givens);
    if player.has_progress_flag() || has_placed_digits {
        // The player's own digits were given separately, so none was taken for a given.
        return Ok(findings);
    }
    if let Some(grid) = entry.progress().filter(|grid| grid.has_marks()) {
        let is_marked =
            |&cell: &Cell| givens[cell].is_none() && grid.allowed(cell) != givens.shape().digits();
        let marked = Cell::list(&Vec::from_iter(givens.shape().cells().filter(is_marked)));
        findings.sentences.push(format!("The digits in {marked} were taken for pencil marks"));
    }
    if findings.status == Status::NoSolution {
        findings.sentences.push(HOW_TO_GIVE_PROGRESS.into());
    }
    Ok(findings)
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
