//! What `rate`, `explain` and `hint` share: steps and ratings as fields, and the answer for a
//! puzzle that cannot be analysed.

use sudoku::Alphabet;
use sudoku::logic::{Candidate, Difficulty, LogicError, Rating, Step};
use sudoku::printer::{Detail, StepView};
use sudoku::solver::TimedOut;

use super::findings::Findings;
use crate::cli::answer::{Answer, Field, TIMED_OUT, Value, value};
use crate::cli::status::Status;

/// Some puzzles take a thousand times as long as others, so batches stay small.
pub(super) const MAX_BATCH_SIZE: usize = 16;

/// The answer for a puzzle that cannot be analysed. `diagnose` is called if it is not proper.
pub(super) fn failure(
    error: LogicError,
    diagnose: impl FnOnce() -> Result<Findings, TimedOut>,
) -> Answer {
    const SUGGESTION: &str = "`solve`, `count` and `check` work with every size";
    match error {
        LogicError::NotProper => match diagnose() {
            Ok(findings) => Findings { fields: Vec::new(), ..findings }.into(),
            Err(_) => Answer::failure(Status::Timeout, TIMED_OUT),
        },
        LogicError::TimedOut(_) => Answer::failure(Status::Timeout, TIMED_OUT),
        _ => Answer::failure(Status::Invalid, format!("{error}; {SUGGESTION}")),
    }
}

pub(super) fn rating_fields(difficulty: &Difficulty) -> Vec<Field> {
    vec![
        ("rating", rating_value(difficulty.rating)),
        ("pearl", rating_value(difficulty.pearl)),
        ("diamond", rating_value(difficulty.diamond)),
        ("band", difficulty.rating.band().name().into()),
        ("techniques", difficulty.techniques.iter().map(|technique| technique.name()).collect()),
    ]
}

/// The band and the rating, such as `hard (3.2)`.
pub(super) fn grade(rating: Rating) -> String {
    format!("{} ({rating})", rating.band())
}

fn rating_value(rating: Rating) -> Value {
    (f64::from(rating.tenths()) / 10.0).into()
}

/// The fields for a list of steps, where the player has made no mistake. Whatever `detail` hides in
/// the text is also left out of the fields.
pub(super) fn fields(steps: &[Step], detail: Detail, alphabet: &Alphabet) -> Vec<Field> {
    let candidate = |Candidate { cell, digit, .. }| value!({ "row": cell.row() + 1, "column": cell.column() + 1, "digit": digit.get() });
    let is_whole = |_: &Candidate| detail == Detail::Whole;
    let names_technique = detail >= Detail::Technique;
    let step = |step: &Step| {
        value!({
            "technique": names_technique.then(|| step.technique().name()),
            "rating": names_technique.then(|| rating_value(step.rating())),
            "placed": step.placed().into_iter().filter(is_whole).map(candidate).collect::<Value>(),
            "removed": step.removed().filter(is_whole).map(candidate).collect::<Value>(),
            "text": StepView::new(step).alphabet(alphabet).text(detail),
        })
    };
    vec![("steps", steps.iter().map(step).collect()), ("mistakes", value!([]))]
}
