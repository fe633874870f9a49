//! What `rate`, `explain` and `hint` share: steps and ratings as fields, and puzzles that have none.

use std::time::Duration;

use serde_json::{Value, json};
use sudoku::logic::{Candidate, Difficulty, LogicError, Rating, Step};
use sudoku::parser::Entry;
use sudoku::printer::{Detail, StepView};
use sudoku::{Alphabet, Puzzle};

use super::examination::Examination;
use crate::cli::answer::{Answer, Field, Fields, TIMED_OUT};
use crate::cli::status::Status;

/// Some puzzles take a thousand times as long as others, so batches stay small.
pub(super) const BATCH: usize = 16;

pub(super) const DIFFICULTY_HEADER: [&str; 5] =
    ["rating", "pearl", "diamond", "band", "techniques"];

/// Why a puzzle has no steps.
pub(crate) enum Refusal {
    Improper(Box<Examination>),
    Other(LogicError),
}

impl Refusal {
    pub(super) fn new(error: LogicError, puzzle: &Puzzle, timeout: Option<Duration>) -> Self {
        match error {
            LogicError::NotProper => Self::Improper(Box::new(Examination::of(puzzle, timeout))),
            _ => Self::Other(error),
        }
    }

    pub(super) fn answer<'a>(&'a self, entry: &'a Entry) -> Answer<'a> {
        match self {
            Self::Improper(examination) => examination.answer(entry),
            Self::Other(LogicError::TimedOut(_)) => Answer::refusal(Status::Timeout, TIMED_OUT),
            Self::Other(error) => Answer::refusal(
                Status::Invalid,
                format!("{error}; `solve`, `count` and `check` take every size"),
            ),
        }
    }
}

impl Fields for Difficulty {
    fn fields(&self, _: &Alphabet) -> Vec<Field> {
        vec![
            ("rating", number(self.rating)),
            ("pearl", number(self.pearl)),
            ("diamond", number(self.diamond)),
            ("band", self.rating.band().name().into()),
            ("techniques", self.techniques.iter().map(|technique| technique.name()).collect()),
        ]
    }
}

fn number(rating: Rating) -> Value {
    (f64::from(rating.tenths()) / 10.0).into()
}

/// The fields of steps that follow no mistake. What `detail` keeps back in words, it keeps back here too.
pub(super) fn fields(steps: &[Step], detail: Detail, alphabet: &Alphabet) -> Vec<Field> {
    let candidate = |Candidate { cell, digit, .. }| json!({ "row": cell.row() + 1, "column": cell.column() + 1, "digit": digit.get() });
    let is_whole = |_: &Candidate| detail == Detail::Whole;
    let names_technique = detail >= Detail::Technique;
    let step = |step: &Step| {
        json!({
            "technique": names_technique.then(|| step.technique().name()),
            "rating": names_technique.then(|| number(step.rating())),
            "placed": step.placed().into_iter().filter(is_whole).map(candidate).collect::<Value>(),
            "removed": step.removed().filter(is_whole).map(candidate).collect::<Value>(),
            "text": StepView::new(step).alphabet(alphabet).text(detail),
        })
    };
    vec![("steps", steps.iter().map(step).collect()), ("mistakes", json!([]))]
}
