//! `sudoku check --answers`: the verdict on each answer, and the score of them all.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::time::Duration;

use sudoku::parser::{AnswerSource, Entry};
use sudoku::{Cell, Grid, solver};

use crate::cli::answer::{Answer, Captioned, TIMED_OUT, View, names};
use crate::cli::console::printable;
use crate::cli::status::{Status, Totals, plural};

/// The summary names so many sources of answers.
const MOST_SOURCES: usize = 8;

#[derive(Default)]
pub(super) struct Score {
    /// The blank cells of all puzzles so far, and how many of them were filled in rightly.
    blanks: u64,
    right: u64,
    /// Where the answers were found, in words.
    sources: BTreeSet<String>,
    last_source: Option<AnswerSource>,
}

impl Score {
    pub(super) fn mark(&mut self, entry: &Entry, timeout: Option<Duration>) -> Answer {
        let (puzzle, givens) = (&entry.puzzle, entry.puzzle.givens());
        let blanks = count_blanks(givens);
        self.blanks += blanks;
        let Some(answer) = entry.answer() else {
            return Answer::refusal(Status::Invalid, why_unread(entry));
        };
        if entry.answer_source() != self.last_source.as_ref() {
            self.last_source = entry.answer_source().cloned();
            self.sources.extend(self.last_source.as_ref().map(describe));
        }
        if answer.solves(puzzle) {
            self.right += blanks;
            return correct(givens, answer.clone());
        }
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
        // An answer need not repeat the givens.
        let mut whole = answer.clone();
        for (cell, given) in givens.filled().filter(|&(cell, _)| answer[cell].is_none()) {
            whole.set(cell, Some(given));
        }
        let wrong_blanks = wrong.iter().filter(|&&cell| givens[cell].is_none()).count() as u64;
        self.right += blanks - count_blanks(&whole) - wrong_blanks;
        match wrong.is_empty() && whole.is_full() {
            true => correct(givens, whole),
            false => faulty(entry, whole, wrong),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.blanks += other.blanks;
        self.right += other.right;
        self.sources.extend(other.sources);
    }

    pub(super) fn summary(&self, totals: &Totals) -> String {
        let share = |part: u64, whole: u64| {
            // Rounding down keeps 100% for a perfect score.
            let tenths = (1000 * part).checked_div(whole).unwrap_or(1000);
            format!("{}.{}%", tenths / 10, tenths % 10)
        };
        let puzzles = share(totals.of(Status::Correct), totals.puzzles());
        let (cells, blanks) = (share(self.right, self.blanks), plural(self.blanks, "blank cell"));
        let mut summary = format!("; {puzzles} of the puzzles and {cells} of {blanks} are right");
        for (nth, source) in self.sources.iter().take(MOST_SOURCES).enumerate() {
            summary += if nth == 0 { "; the answers were read from " } else { " and " };
            summary += source;
        }
        summary
    }
}

fn count_blanks(grid: &Grid) -> u64 {
    grid.as_bytes().iter().map(|&value| u16::from(value == 0)).sum::<u16>().into()
}

fn describe(source: &AnswerSource) -> String {
    match source {
        AnswerSource::Field(name) => format!("the column `{}`", printable(name)),
        AnswerSource::NextGrid => "the grid after each puzzle".into(),
        _ => "the player's progress".into(),
    }
}

fn why_unread(entry: &Entry) -> String {
    let size = entry.puzzle.shape().size();
    let place = match entry.answer_source() {
        Some(AnswerSource::Ambiguous(names)) => {
            let names = printable(&names.join("` or `")).into_owned();
            return format!("the answer could be in `{names}`; say which with --answers=COLUMN");
        }
        _ if !entry.illegible().is_empty() => return illegible(entry.illegible()),
        Some(field @ AnswerSource::Field(_)) => format!("in {}", describe(field)),
        _ => "beside or after this puzzle; --answers=COLUMN says where to look".into(),
    };
    format!("there is no readable {size}x{size} answer {place}")
}

/// Nearly every answer in a data set is correct, so this one builds no text.
fn correct(givens: &Grid, solution: Grid) -> Answer {
    let view = Captioned {
        grid: Some(solution.clone().into()),
        marked: Vec::new(),
        caption: "correct: the answer is right".into(),
        brief: "correct\tthe answer is right".into(),
    };
    let answer = verdict(Status::Correct, "the answer is right".into(), view, givens);
    Answer { solution: Some(solution), ..answer }
}

fn faulty(entry: &Entry, whole: Grid, wrong: Vec<Cell>) -> Answer {
    let open = count_blanks(&whole) - entry.illegible().len() as u64;
    let (status, mut message) = match (&wrong[..], entry.illegible()) {
        ([], []) => (Status::Incomplete, format!("no mistake, but {}", plural(open, "blank cell"))),
        ([], _) => (
            Status::Incomplete,
            format!("no mistake in what was read, and {}", plural(open, "blank cell")),
        ),
        _ => {
            (Status::Wrong, format!("{}: {}", plural(wrong.len() as u64, "mistake"), list(&wrong)))
        }
    };
    if !entry.illegible().is_empty() {
        message = format!("{message}; {}", illegible(entry.illegible()));
    }
    let [caption, brief] =
        [": ", "\t"].map(|between| [status.name(), &message].join(between).into());
    let view = Captioned { grid: Some(whole.into()), marked: wrong, caption, brief };
    verdict(status, message.into(), view, entry.puzzle.givens())
}

fn verdict(status: Status, message: Cow<'static, str>, view: Captioned, givens: &Grid) -> Answer {
    let (givens, wrong) =
        (givens.as_bytes().len() as u64 - count_blanks(givens), view.marked.clone());
    Answer { message: Some(message), ..Answer::new(status, View::Captioned(view.into())) }
        .with_fields(move || vec![("givens", givens.into()), ("mistakes", names(&wrong))])
}

fn illegible(cells: &[Cell]) -> String {
    format!("the writing in {} could not be read", list(cells))
}

fn list(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ")
}
