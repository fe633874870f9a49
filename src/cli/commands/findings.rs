//! The findings of `check`: whether a puzzle is proper and, if not, why and which cells to look at.
//! Other commands give them too, for a puzzle that they cannot answer.

use std::collections::BTreeSet;
use std::time::Duration;

use sudoku::parser::Entry;
use sudoku::printer::Commentary;
use sudoku::solver::{self, Diagnosis, TimedOut};
use sudoku::{Breach, Cell, Clash, Grid, Puzzle};

use super::count;
use crate::cli::answer::{Answer, Captioned, Field, View, cell_names};
use crate::cli::status::Status;

/// Whether the findings may say what a wrong digit should be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Corrections {
    Shown,
    Hidden,
}

/// The parts of the answer, which a command may add to.
pub(super) struct Findings {
    pub(super) status: Status,
    pub(super) solution: Option<Grid>,
    /// The sentences, without their full stops.
    pub(super) sentences: Vec<String>,
    /// The grid to show, and the cells to mark in it.
    pub(super) grid: Puzzle,
    pub(super) marked: Vec<Cell>,
    pub(super) fields: Vec<Field>,
}

impl Findings {
    pub(super) fn new(
        entry @ Entry { puzzle, alphabet, .. }: &Entry,
        timeout: Option<Duration>,
        corrections: Corrections,
    ) -> Result<Self, TimedOut> {
        let diagnosis = solver::diagnose(puzzle, timeout)?;
        let commentary = Commentary::new(puzzle)
            .alphabet(alphabet)
            .hide_corrections(corrections == Corrections::Hidden);
        let mut sentences = commentary.diagnosis(&diagnosis);
        let marked = commentary.cells_to_mark(&diagnosis);
        let mut fields = vec![("givens", puzzle.givens().filled().count().into())];
        let (status, solution) = match diagnosis {
            Diagnosis::Proper { solution, redundant, .. } => {
                fields.push(("minimal", redundant.as_ref().map(Vec::is_empty).into()));
                fields.push(("redundant", redundant.as_deref().map(cell_names).into()));
                (Status::Proper, Some(solution))
            }
            Diagnosis::Multiple { count, undecided, .. } => {
                fields.extend(count::fields(count));
                fields.push(("undecided", undecided.as_deref().map(cell_names).into()));
                (Status::Multiple, None)
            }
            Diagnosis::NoSolution { clashes, suspects, breaches, misplaced, .. } => {
                let misplaced = misplaced.iter().flatten().map(|given| given.cell);
                let suspects: Option<Vec<Cell>> = suspects
                    .map(|found| misplaced.chain(found.iter().map(|given| given.cell)).collect());
                fields.push(("clashes", cell_names(&clashing_cells(&clashes, &breaches))));
                fields.push(("suspects", suspects.as_deref().map(cell_names).into()));
                (Status::NoSolution, None)
            }
            _ => (Status::Complete, Some(puzzle.givens().clone())),
        };
        if solution.is_none()
            && let Some(caveat) = entry.caveat()
        {
            sentences.push(format!("Note that {caveat}"));
        }
        Ok(Self { status, solution, sentences, grid: puzzle.clone(), marked, fields })
    }
}

impl From<Findings> for Answer {
    fn from(Findings { status, solution, sentences, grid, marked, fields }: Findings) -> Self {
        let name = status.name();
        let message = sentences.join(". ");
        let caption = match &sentences[..] {
            [only] => format!("{name}: {only}"),
            several => format!("{name}:\n  {}.", several.join(".\n  ")),
        };
        let one_line = format!("{name}\t{message}").into();
        let view = Captioned { grid: Some(grid), marked, caption: caption.into(), one_line };
        let answer = Self::new(status, View::Captioned(view.into()));
        Self { solution, message: Some(message.into()), ..answer }
            .with_fields(move || fields.clone())
    }
}

fn clashing_cells(clashes: &[Clash], breaches: &[Breach]) -> Vec<Cell> {
    let cells = clashes.iter().flat_map(|clash| [clash.first, clash.second]);
    let cells = cells.chain(breaches.iter().flat_map(|breach| breach.cells.iter().copied()));
    BTreeSet::from_iter(cells).into_iter().collect()
}
