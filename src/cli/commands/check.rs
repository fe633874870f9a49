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
use super::marking::Score;
use crate::cli::answer::{Answer, Captioned, TIMED_OUT, View, names};
use crate::cli::answers::Answers;
use crate::cli::fields;
use crate::cli::flags::CommonFlags;
use crate::cli::pipeline::lock;
use crate::cli::run::{LANE_BATCH, Task};
use crate::cli::status::{Status, Totals};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku check puzzle.txt          find the typing mistake in a given or a sum
  sudoku check answer.txt          see whether a full grid is correct
  sudoku check puzzles/ -f csv     look over a collection
  sudoku check --answers set.csv   judge the answer beside each puzzle")]
pub(crate) struct Check {
    /// Judge the answer beside each puzzle: in this column or member, or wherever there is one
    #[arg(long, value_name = "COLUMN", num_args = 0..=1, require_equals = true)]
    answers: Option<Option<String>>,

    #[arg(skip)]
    score: Mutex<Score>,

    #[command(flatten)]
    pub(super) common: CommonFlags,
}

impl Task for Check {
    fn header(&self) -> fields::Names {
        if self.answers.is_some() { fields::CHECK_ANSWERS } else { fields::CHECK }
    }

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        self.answers.iter().fold(options, |options, column| options.answers(column.as_deref()))
    }

    fn largest_batch(&self) -> usize {
        if self.answers.is_some() { LANE_BATCH } else { 32 }
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut Answers) {
        let (timeout, mut score) = (self.common.work.timeout, Score::default());
        for entry in entries {
            answers.give(&match self.answers {
                Some(_) => score.mark(entry, timeout),
                None => examine(entry, timeout),
            });
        }
        lock(&self.score).add(score);
    }

    fn summary(&self, totals: &Totals) -> Option<String> {
        self.answers.is_some().then(|| lock(&self.score).summary(totals))
    }
}

pub(super) fn examine(
    entry @ Entry { puzzle, alphabet, .. }: &Entry,
    timeout: Option<Duration>,
) -> Answer {
    let Ok(diagnosis) = solver::diagnose(puzzle, timeout) else {
        return Answer::refusal(Status::Timeout, TIMED_OUT);
    };
    let mut sentences = Commentary::new(puzzle).alphabet(alphabet).diagnosis(&diagnosis);
    let mut fields = vec![("givens", puzzle.givens().filled().count().into())];
    let (status, solution, lists) = match diagnosis {
        Diagnosis::Proper { solution, redundant, .. } => {
            fields.push(("minimal", redundant.as_ref().map(Vec::is_empty).into()));
            fields.push(("redundant", redundant.as_deref().map(names).into()));
            (Status::Proper, Some(solution), Vec::new())
        }
        Diagnosis::Multiple { count, undecided, .. } => {
            fields.extend(count::fields(count));
            (Status::Multiple, None, vec![("undecided", undecided)])
        }
        Diagnosis::NoSolution { clashes, suspects, breaches, misplaced, .. } => {
            let misplaced = misplaced.iter().flatten().map(|one| one.cell);
            let suspects =
                suspects.map(|found| misplaced.chain(found.iter().map(|one| one.cell)).collect());
            let clashes = Some(clashing_cells(&clashes, &breaches));
            (Status::NoSolution, None, vec![("clashes", clashes), ("suspects", suspects)])
        }
        _ => (Status::Complete, Some(puzzle.givens().clone()), Vec::new()),
    };
    sentences
        .extend(entry.caveat().filter(|_| solution.is_none()).map(|it| format!("Note that {it}")));
    fields.extend(lists.iter().map(|(name, cells)| (*name, cells.as_deref().map(names).into())));
    let marked = lists.into_iter().flat_map(|(_, cells)| cells.unwrap_or_default()).collect();
    let (name, message) = (status.name(), sentences.join(". "));
    let indent = if sentences.len() == 1 { " " } else { "\n  " };
    let caption = format!("{name}:{indent}{}", sentences.join(indent));
    let brief = format!("{name}\t{message}");
    let view = Captioned {
        grid: Some(puzzle.clone()),
        marked,
        caption: caption.into(),
        brief: brief.into(),
    };
    let answer = Answer::new(status, View::Captioned(view.into()));
    Answer { solution, message: Some(message.into()), ..answer }.with_fields(move || fields.clone())
}

fn clashing_cells(clashes: &[Clash], breaches: &[Breach]) -> Vec<Cell> {
    let cells = clashes.iter().flat_map(|clash| [clash.first, clash.second]);
    let cells = cells.chain(breaches.iter().flat_map(|breach| breach.cells.iter().copied()));
    BTreeSet::from_iter(cells).into_iter().collect()
}
