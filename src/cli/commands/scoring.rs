//! `sudoku check --answers`: the verdict on each answer, and the score of them all.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::time::Duration;

use sudoku::grid::plural;
use sudoku::parser::{AnswerSource, Entry};
use sudoku::{Cell, Grid, solver};

use crate::cli::answer::{Answer, Captioned, TIMED_OUT, View, cell_names};
use crate::cli::console::printable;
use crate::cli::status::{Status, Totals};

/// The summary names at most this many places where answers were found.
const MAX_SOURCES_NAMED: usize = 8;

/// The running totals for the summary.
#[derive(Default)]
pub(super) struct Score {
    /// The number of blank cells in all puzzles so far.
    blanks: u64,
    /// How many of those cells were filled in correctly.
    correct_blanks: u64,
    /// Where the answers were found, in words.
    sources: BTreeSet<String>,
    last_source: Option<AnswerSource>,
}

impl Score {
    /// Judges the answer that was read with the puzzle, and adds it to the score.
    pub(super) fn judge(&mut self, entry: &Entry, timeout: Option<Duration>) -> Answer {
        let puzzle = &entry.puzzle;
        let givens = puzzle.givens();
        let blanks = count_blanks(givens);
        self.blanks += blanks;
        let Some(answer) = entry.answer() else {
            return Answer::failure(Status::Invalid, missing_answer_message(entry));
        };
        if entry.answer_source() != self.last_source.as_ref() {
            self.last_source = entry.answer_source().cloned();
            self.sources.extend(self.last_source.as_ref().map(describe_source));
        }
        if answer.solves(puzzle) {
            self.correct_blanks += blanks;
            return correct(givens, answer.clone());
        }
        let wrong = match solver::mistakes(puzzle, answer, timeout) {
            Ok(Some(wrong)) => wrong,
            Ok(None) => {
                return Answer::failure(
                    Status::NoSolution,
                    "the puzzle has no solution, so no answer is right",
                );
            }
            Err(_) => return Answer::failure(Status::Timeout, TIMED_OUT),
        };
        // An answer need not repeat the givens.
        let mut merged = answer.clone();
        for (cell, given) in givens.filled().filter(|&(cell, _)| answer[cell].is_none()) {
            merged.set(cell, Some(given));
        }
        let wrong_blanks = wrong.iter().filter(|&&cell| givens[cell].is_none()).count() as u64;
        self.correct_blanks += blanks - count_blanks(&merged) - wrong_blanks;
        if wrong.is_empty() && merged.is_full() {
            correct(givens, merged)
        } else {
            wrong_or_incomplete(entry, merged, wrong)
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.blanks += other.blanks;
        self.correct_blanks += other.correct_blanks;
        self.sources.extend(other.sources);
    }

    pub(super) fn summary(&self, totals: &Totals) -> String {
        let percentage = |part: u64, total: u64| {
            // Rounding down means that only a perfect score shows as 100%.
            let tenths = (1000 * part).checked_div(total).unwrap_or(1000);
            format!("{}.{}%", tenths / 10, tenths % 10)
        };
        let puzzles = percentage(totals.with_status(Status::Correct), totals.puzzles());
        let cells = percentage(self.correct_blanks, self.blanks);
        let blanks = plural(self.blanks, "blank cell");
        let mut summary = format!("; {puzzles} of the puzzles and {cells} of {blanks} are right");
        for (index, source) in self.sources.iter().take(MAX_SOURCES_NAMED).enumerate() {
            summary += if index == 0 { "; the answers were read from " } else { " and " };
            summary += source;
        }
        summary
    }
}

fn count_blanks(grid: &Grid) -> u64 {
    grid.as_bytes().iter().map(|&value| u16::from(value == 0)).sum::<u16>().into()
}

fn describe_source(source: &AnswerSource) -> String {
    match source {
        AnswerSource::Field(name) => format!("the column `{}`", printable(name)),
        AnswerSource::NextGrid => "the grid after each puzzle".into(),
        _ => "the player's progress".into(),
    }
}

fn missing_answer_message(entry: &Entry) -> String {
    let shape = entry.puzzle.shape();
    let place = match entry.answer_source() {
        Some(AnswerSource::Ambiguous(columns)) => {
            let columns = printable(&columns.join("` or `")).into_owned();
            return format!("the answer could be in `{columns}`; say which with --answers=COLUMN");
        }
        _ if !entry.illegible().is_empty() => return illegible(entry.illegible()),
        Some(field @ AnswerSource::Field(_)) => format!("in {}; check that it has all {} cells", describe_source(field), shape.cell_count()),
        _ => "beside or after this puzzle; if it is in a table, name its column with --answers=COLUMN".into(),
    };
    let size =
        if shape.is_overlapping() { String::new() } else { format!(" {0}x{0}", shape.size()) };
    format!("no{size} answer was found {place}")
}

/// The verdict on a correct answer. It builds no text, since nearly every answer in a data set is
/// correct.
fn correct(givens: &Grid, solution: Grid) -> Answer {
    let view = Captioned {
        grid: Some(solution.clone().into()),
        marked: Vec::new(),
        caption: "correct: the answer is right".into(),
        one_line: "correct\tthe answer is right".into(),
    };
    let answer = verdict(Status::Correct, "the answer is right".into(), view, givens);
    Answer { solution: Some(solution), ..answer }
}

fn wrong_or_incomplete(entry: &Entry, merged: Grid, wrong: Vec<Cell>) -> Answer {
    let unfilled = count_blanks(&merged) - entry.illegible().len() as u64;
    let (status, mut message) = match (&wrong[..], entry.illegible()) {
        ([], []) => (
            Status::Incomplete,
            format!(
                "the answer has no mistake, but it still has {}",
                plural(unfilled, "blank cell")
            ),
        ),
        ([], _) => (
            Status::Incomplete,
            format!(
                "the answer has {}, and no mistake in the digits that were read",
                plural(unfilled, "blank cell")
            ),
        ),
        _ => (
            Status::Wrong,
            format!("the answer has {}: {}", plural(wrong.len(), "mistake"), Cell::list(&wrong)),
        ),
    };
    if !entry.illegible().is_empty() {
        message = format!("{message}; {}", illegible(entry.illegible()));
    }
    let [caption, one_line] =
        [": ", "\t"].map(|separator| [status.name(), &message].join(separator).into());
    let view = Captioned { grid: Some(merged.into()), marked: wrong, caption, one_line };
    verdict(status, message.into(), view, entry.puzzle.givens())
}

fn verdict(status: Status, message: Cow<'static, str>, view: Captioned, givens: &Grid) -> Answer {
    let givens = givens.as_bytes().len() as u64 - count_blanks(givens);
    let wrong = view.marked.clone();
    Answer { message: Some(message), ..Answer::new(status, View::Captioned(view.into())) }
        .with_fields(move || vec![("givens", givens.into()), ("mistakes", cell_names(&wrong))])
}

fn illegible(cells: &[Cell]) -> String {
    format!("the writing in {} could not be read", Cell::list(cells))
}
