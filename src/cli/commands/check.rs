//! `sudoku check`.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::Duration;

use clap::Args;
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::Commentary;
use sudoku::solver::{self, Diagnosis};
use sudoku::{Breach, Cell, Clash};

use super::count;
use super::scoring::Score;
use crate::cli::answer::{Answer, Captioned, TIMED_OUT, View, cell_names};
use crate::cli::answer_writer::AnswerWriter;
use crate::cli::fields;
use crate::cli::flags::CommonFlags;
use crate::cli::pipeline::lock;
use crate::cli::run::{DEFAULT_MAX_BATCH_SIZE, Task};
use crate::cli::status::{Status, Totals};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku check puzzle.txt          find the typing mistake in a digit or a sum
  sudoku check answer.txt          see whether a full grid is correct
  sudoku check puzzles/ -f csv     check every puzzle in a folder
  sudoku check --answers set.csv   judge the answer beside each puzzle")]
pub(crate) struct Check {
    /// Judge the answer that is beside each puzzle. Use --answers=COLUMN to name the column or JSON member that holds it
    #[arg(long, value_name = "COLUMN", num_args = 0..=1, require_equals = true)]
    answers: Option<Option<String>>,

    #[arg(skip)]
    score: Mutex<Score>,

    #[command(flatten)]
    pub(super) common: CommonFlags,
}

impl Task for Check {
    fn field_names(&self) -> fields::FieldNames {
        if self.answers.is_some() { fields::CHECK_ANSWERS } else { fields::CHECK }
    }

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        match &self.answers {
            Some(column) => options.answers(column.as_deref()),
            None => options,
        }
    }

    fn max_batch_size(&self) -> usize {
        if self.answers.is_some() { DEFAULT_MAX_BATCH_SIZE } else { 32 }
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        let timeout = self.common.work.timeout;
        let mut score = Score::default();
        for entry in entries {
            answers.push(&match self.answers {
                Some(_) => score.judge(entry, timeout),
                None => diagnose(entry, timeout),
            });
        }
        lock(&self.score).add(score);
    }

    fn summary(&self, totals: &Totals) -> Option<String> {
        self.answers.is_some().then(|| lock(&self.score).summary(totals))
    }
}

/// The answer of `check`: whether the puzzle is proper, and if not, why and which cells to look at.
pub(super) fn diagnose(
    entry @ Entry { puzzle, alphabet, .. }: &Entry,
    timeout: Option<Duration>,
) -> Answer {
    let Ok(diagnosis) = solver::diagnose(puzzle, timeout) else {
        return Answer::failure(Status::Timeout, TIMED_OUT);
    };
    let mut sentences = Commentary::new(puzzle).alphabet(alphabet).diagnosis(&diagnosis);
    let mut fields = vec![("givens", puzzle.givens().filled().count().into())];
    let (status, solution, cell_lists) = match diagnosis {
        Diagnosis::Proper { solution, redundant, .. } => {
            fields.push(("minimal", redundant.as_ref().map(Vec::is_empty).into()));
            fields.push(("redundant", redundant.as_deref().map(cell_names).into()));
            (Status::Proper, Some(solution), Vec::new())
        }
        Diagnosis::Multiple { count, undecided, .. } => {
            fields.extend(count::fields(count));
            (Status::Multiple, None, vec![("undecided", undecided)])
        }
        Diagnosis::NoSolution { clashes, suspects, breaches, misplaced, .. } => {
            let misplaced = misplaced.iter().flatten().map(|given| given.cell);
            let suspects = suspects
                .map(|found| misplaced.chain(found.iter().map(|given| given.cell)).collect());
            let clashes = Some(clashing_cells(&clashes, &breaches));
            (Status::NoSolution, None, vec![("clashes", clashes), ("suspects", suspects)])
        }
        _ => (Status::Complete, Some(puzzle.givens().clone()), Vec::new()),
    };
    if solution.is_none()
        && let Some(caveat) = entry.caveat()
    {
        sentences.push(format!("Note that {caveat}"));
    }
    fields.extend(
        cell_lists.iter().map(|(name, cells)| (*name, cells.as_deref().map(cell_names).into())),
    );
    let marked = cell_lists.into_iter().flat_map(|(_, cells)| cells.unwrap_or_default()).collect();
    let name = status.name();
    let message = sentences.join(". ");
    let indent = if sentences.len() == 1 { " " } else { "\n  " };
    let caption = format!("{name}:{indent}{}", sentences.join(indent));
    let one_line = format!("{name}\t{message}");
    let view = Captioned {
        grid: Some(puzzle.clone()),
        marked,
        caption: caption.into(),
        one_line: one_line.into(),
    };
    let answer = Answer::new(status, View::Captioned(view.into()));
    Answer { solution, message: Some(message.into()), ..answer }.with_fields(move || fields.clone())
}

fn clashing_cells(clashes: &[Clash], breaches: &[Breach]) -> Vec<Cell> {
    let cells = clashes.iter().flat_map(|clash| [clash.first, clash.second]);
    let cells = cells.chain(breaches.iter().flat_map(|breach| breach.cells.iter().copied()));
    BTreeSet::from_iter(cells).into_iter().collect()
}
