//! What `rate`, `explain` and `hint` share: steps as text and as fields, and puzzles that have none.

use std::time::Duration;

use serde_json::{Value, json};
use sudoku::logic::{Candidate, LogicError, Rating, Step};
use sudoku::printer::{Detail, StepView};

use super::check::Findings;
use super::wording;
use crate::cli::output::{Format, Reply};
use crate::cli::status::Status;

/// Some puzzles take a thousand times as long as others, so batches stay small.
pub(super) const BATCH: usize = 16;

/// Replies for a puzzle that has no steps. One that is not proper gets `check`'s diagnosis.
pub(super) fn refuse(error: LogicError, reply: &mut Reply, timeout: Option<Duration>) {
    match error {
        LogicError::NotProper => {
            Findings::of(reply, timeout).into_iter().for_each(|findings| findings.send(reply, &[]))
        }
        LogicError::TimedOut(_) => reply.refuse(Status::Timeout, wording::TIMED_OUT),
        _ => reply.refuse(
            Status::Invalid,
            &format!("{error}; `solve`, `count` and `check` take every size"),
        ),
    }
}

pub(super) fn rating_field(rating: Rating) -> Value {
    (f64::from(rating.tenths()) / 10.0).into()
}

/// The steps as data. What `detail` keeps back in words, it keeps back here too.
pub(super) fn field(steps: &[Step], detail: Detail, reply: &Reply) -> Value {
    let candidate = |found: Candidate| json!({ "row": found.cell.row() + 1, "column": found.cell.column() + 1, "digit": found.digit.get() });
    let is_whole = |_: &Candidate| detail == Detail::Whole;
    let step = |step: &Step| {
        let names_technique = detail >= Detail::Technique;
        json!({
            "technique": names_technique.then(|| step.technique().name()),
            "rating": names_technique.then(|| rating_field(step.rating())),
            "placed": step.placed().into_iter().filter(is_whole).map(candidate).collect::<Value>(),
            "removed": step.removed().filter(is_whole).map(candidate).collect::<Value>(),
            "text": view(step, reply).text(detail),
        })
    };
    steps.iter().map(step).collect()
}

pub(super) fn view<'a>(step: &'a Step, reply: &Reply<'a>) -> StepView<'a> {
    StepView::new(step).alphabet(reply.alphabet())
}

/// Writes numbered steps, for people.
pub(super) struct Narrator<'a, 'r> {
    pub(super) reply: &'r Reply<'a>,
    pub(super) detail: Detail,
    pub(super) folds_singles: bool,
}

impl Narrator<'_, '_> {
    pub(super) fn append(&self, out: &mut Vec<u8>, steps: &[Step]) {
        let is_single = |step: &Step| step.technique().is_single();
        let has_grid = |step: &Step| {
            self.detail == Detail::Whole && self.reply.format != Format::Line && !is_single(step)
        };
        if steps.iter().any(has_grid) {
            out.extend(format!("{}\n\n", StepView::LEGEND).bytes());
        }
        let (mut number, mut last_was_tall) = (1, false);
        for run in steps.chunk_by(|a, b| self.folds_singles && is_single(a) && is_single(b)) {
            let is_tall = self.detail == Detail::Whole && !is_single(&run[0]);
            if number > 1 && (is_tall || last_was_tall) {
                out.push(b'\n');
            }
            if let [step] = run {
                let label = format!("{number}. ");
                let text = view(step, self.reply)
                    .text(self.detail)
                    .replace('\n', &format!("\n{:1$}", "", label.len()));
                out.extend(format!("{label}{text}\n").bytes());
            } else {
                let singles: Vec<String> =
                    run.iter().map(|step| view(step, self.reply).brief()).collect();
                out.extend(
                    format!(
                        "{number}-{}. Singles: {}.\n",
                        number + run.len() - 1,
                        singles.join(", ")
                    )
                    .bytes(),
                );
            }
            if has_grid(&run[0]) {
                view(&run[0], self.reply).append_grid(out, self.reply.look());
            }
            (number, last_was_tall) = (number + run.len(), is_tall);
        }
    }
}

/// Draws steps, each with the first words about it.
pub(super) fn draw<'s>(
    steps: impl IntoIterator<Item = (usize, &'s Step)>,
    detail: Detail,
    reply: &mut Reply,
) {
    for (index, step) in steps {
        let view = view(step, reply);
        let text = view.text(detail).replace('\n', " ");
        // A long chain would dwarf its grid.
        let text = if text.len() > 500 {
            text.split_inclusive(". ").next().unwrap_or_default()
        } else {
            &text
        };
        let drawing = if detail == Detail::Whole { view.draw() } else { view.draw_position() };
        reply.draw(drawing.caption(&format!("{}. {text}", index + 1)));
    }
}
