//! What is wrong with a puzzle: the answer of `check`, and of any command that needs a proper one.

use std::time::Duration;

use sudoku::parser::Entry;
use sudoku::solver::{self, Diagnosis};
use sudoku::{Alphabet, Cell, Clash, Puzzle};

use crate::cli::answer::{self, Answer, Field, Fields, TIMED_OUT, View, cell_names};
use crate::cli::status::Status;

pub(crate) struct Examination {
    /// It is `None` if time ran out.
    diagnosis: Option<Diagnosis>,
    givens: usize,
    to_look_at: Vec<Cell>,
}

impl Examination {
    pub(super) fn of(puzzle: &Puzzle, timeout: Option<Duration>) -> Self {
        let diagnosis = solver::diagnose(puzzle, timeout).ok();
        let to_look_at =
            diagnosis.iter().flat_map(cell_lists).flat_map(|(_, cells)| cells).collect();
        Self { diagnosis, givens: puzzle.givens().filled().count(), to_look_at }
    }

    pub(super) fn answer<'a>(&'a self, entry: &'a Entry) -> Answer<'a> {
        let Some(diagnosis) = &self.diagnosis else {
            return Answer::refusal(Status::Timeout, TIMED_OUT);
        };
        let (status, solution) = match diagnosis {
            Diagnosis::Complete => (Status::Complete, Some(entry.puzzle.givens())),
            Diagnosis::Proper { solution, .. } => (Status::Proper, Some(solution)),
            Diagnosis::Multiple { .. } => (Status::Multiple, None),
            _ => (Status::NoSolution, None),
        };
        let (name, sentences) = (status.name(), answer::commentary(entry).diagnosis(diagnosis));
        let message = sentences.join(". ");
        let view = View::Captioned {
            figure: Some(answer::figure(entry).marked(&self.to_look_at)),
            caption: match &sentences[..] {
                [sentence] => format!("{name}: {sentence}"),
                sentences => format!("{name}:\n  {}", sentences.join("\n  ")),
            },
            brief: format!("{name}\t{message}"),
        };
        Answer { solution, message: Some(message.into()), ..Answer::new(status, view) }
    }
}

impl Fields for Examination {
    fn fields(&self, alphabet: &Alphabet) -> Vec<Field> {
        let Some(diagnosis) = &self.diagnosis else { return Vec::new() };
        let mut fields = match diagnosis {
            Diagnosis::Proper { redundant, .. } => {
                vec![("minimal", redundant.as_ref().map(Vec::is_empty).into())]
            }
            Diagnosis::Multiple { count, .. } => count.fields(alphabet),
            _ => Vec::new(),
        };
        fields.push(("givens", self.givens.into()));
        fields.extend(cell_lists(diagnosis).map(|(name, cells)| (name, cell_names(&cells))));
        fields
    }
}

/// The cells to look at, under the names of their fields.
fn cell_lists(diagnosis: &Diagnosis) -> impl Iterator<Item = (&'static str, Vec<Cell>)> {
    let lists = match diagnosis {
        Diagnosis::Multiple { undecided, .. } => vec![("undecided", undecided.clone())],
        Diagnosis::NoSolution { clashes, suspects, .. } => {
            let suspects =
                suspects.as_ref().map(|found| found.iter().map(|one| one.cell).collect());
            vec![("clashes", Some(clashing_cells(clashes))), ("suspects", suspects)]
        }
        _ => Vec::new(),
    };
    lists.into_iter().filter_map(|(name, cells)| Some((name, cells?)))
}

fn clashing_cells(clashes: &[Clash]) -> Vec<Cell> {
    let mut cells: Vec<Cell> =
        clashes.iter().flat_map(|clash| [clash.first, clash.second]).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
