//! `sudoku check --answers`: the verdict on each answer, and the score of them all.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use sudoku::parser::Entry;
use sudoku::{Cell, Grid, solver};

use crate::cli::answer::{Answer, Captioned, TIMED_OUT, View, names};
use crate::cli::status::{Status, Totals, plural};

/// The blank cells of all puzzles so far, and how many of them were filled in rightly.
#[derive(Default)]
pub(super) struct Score {
    blanks: AtomicU64,
    right: AtomicU64,
}

impl Score {
    /// `column` is where the answers were said to be.
    pub(super) fn mark(
        &self,
        entry: &Entry,
        column: Option<&str>,
        timeout: Option<Duration>,
    ) -> Answer {
        let (puzzle, givens) = (&entry.puzzle, entry.puzzle.givens());
        let blanks = || puzzle.shape().cells().filter(|&cell| givens[cell].is_none());
        self.blanks.fetch_add(blanks().count() as u64, Relaxed);
        let Some(answer) = entry.answer() else {
            let place = column.map_or(
                "beside or after this puzzle; --answers=COLUMN says where to look".into(),
                |it| format!("in a column or member {it:?}"),
            );
            let size = puzzle.shape().size();
            return Answer::refusal(
                Status::Invalid,
                format!("there is no readable {size}x{size} answer {place}"),
            );
        };
        let wrong = match solver::mistakes(puzzle, answer, timeout) {
            Ok(Some(wrong)) => wrong,
            Ok(None) => {
                return Answer::refusal(
                    Status::NoSolution,
                    "the puzzle has no solution, so no answer is right",
                );
            }
            Err(_) => return Answer::refusal(Status::Timeout, TIMED_OUT),
        };
        let open = blanks().filter(|&cell| answer[cell].is_none()).count();
        let right = blanks().filter(|cell| !wrong.contains(cell)).count() - open;
        self.right.fetch_add(right as u64, Relaxed);
        verdict(entry, answer, wrong, open)
    }

    pub(super) fn summary(&self, totals: &Totals) -> String {
        let share = |part: u64, whole: u64| {
            // Rounding down keeps 100% for a perfect score.
            let tenths = (1000 * part).checked_div(whole).unwrap_or(1000);
            format!("{}.{}%", tenths / 10, tenths % 10)
        };
        let (right, blanks) = (self.right.load(Relaxed), self.blanks.load(Relaxed));
        let puzzles = share(totals.of(Status::Correct), totals.puzzles());
        format!(
            "; {puzzles} of the puzzles and {} of {} are right",
            share(right, blanks),
            plural(blanks, "blank cell")
        )
    }
}

/// An answer need not repeat the givens.
fn verdict(entry: &Entry, answer: &Grid, wrong: Vec<Cell>, open: usize) -> Answer {
    let (puzzle, illegible) = (&entry.puzzle, entry.illegible());
    let mut whole = answer.clone();
    for (cell, given) in puzzle.givens().filled().filter(|it| answer[it.0].is_none()) {
        whole.set(cell, Some(given));
    }
    let (status, message) = match (&wrong[..], open) {
        ([], 0) => (Status::Correct, "the answer is right".into()),
        ([], _) if !illegible.is_empty() => {
            (Status::Incomplete, "no mistake in what was read".into())
        }
        ([], _) => {
            (Status::Incomplete, format!("no mistake, but {}", plural(open as u64, "blank cell")))
        }
        _ => {
            (Status::Wrong, format!("{}: {}", plural(wrong.len() as u64, "mistake"), list(&wrong)))
        }
    };
    let message = match illegible {
        [] => message,
        cells => format!("{message}; the writing in {} could not be read", list(cells)),
    };
    let solution = (status == Status::Correct).then(|| whole.clone());
    let (caption, brief) =
        (format!("{}: {message}", status.name()), format!("{}\t{message}", status.name()));
    let (givens, marked) = (puzzle.givens().filled().count(), wrong.clone());
    let view = Captioned { grid: Some(whole.into()), marked, caption, brief };
    Answer {
        solution,
        message: Some(message.into()),
        ..Answer::new(status, View::Captioned(view.into()))
    }
    .with_fields(move || vec![("givens", givens.into()), ("mistakes", names(&wrong))])
}

fn list(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ")
}
