//! `sudoku check`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::Value;
use sudoku::solver::{self, Count, Diagnosis, Suspect};
use sudoku::{Alphabet, Cell, Clash, Grid, Puzzle};

use super::wording::{self, cell_field, cell_list};
use crate::cli::flags::CommonFlags;
use crate::cli::output::{Reply, Report};
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status, plural};

/// Say whether each is a proper puzzle or a correct solution, and if not, why
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku check puzzle.txt          find the typing mistake in an unsolvable puzzle
  sudoku check answer.txt          see whether a full grid is correct
  sudoku check puzzles/ -f csv     look over a collection")]
pub(in crate::cli) struct Check {
    #[command(flatten)]
    common: CommonFlags,
}

impl Check {
    pub(super) fn run(self) -> Result<Exit> {
        run::run(&self, &self.common)
    }
}

impl Task for Check {
    type Answer = ();

    const FIELDS: &'static [&'static str] =
        &["givens", "minimal", "clashes", "suspects", "undecided", "count", "limit_reached"];

    fn largest_batch(&self) -> usize {
        32
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<()> {
        vec![(); puzzles.len()]
    }

    fn report(&self, (): &(), reply: &mut Reply) {
        if let Some(findings) = Findings::of(reply, self.common.work.timeout) {
            findings.send(reply, &findings.fields(reply.puzzle()));
        }
    }
}

/// A diagnosis in words and fields.
pub(super) struct Findings {
    status: Status,
    sentences: Vec<String>,
    solution: Option<Grid>,
    minimal: Option<bool>,
    clashes: Option<Vec<Cell>>,
    suspects: Option<Vec<Cell>>,
    undecided: Option<Vec<Cell>>,
    count: Option<Count>,
}

impl Findings {
    /// Diagnoses the reply's puzzle. If time runs out, it replies so itself.
    pub(super) fn of(reply: &mut Reply, timeout: Option<Duration>) -> Option<Self> {
        let puzzle = reply.puzzle();
        Some(match solver::diagnose(puzzle, timeout) {
            Ok(Diagnosis::Complete) => Self {
                solution: Some(puzzle.givens().clone()),
                ..Self::new(Status::Complete, vec!["the grid is full and correct".into()])
            },
            Ok(Diagnosis::Proper { solution, redundant, .. }) => {
                Self::proper(puzzle, solution, redundant.as_deref())
            }
            Ok(Diagnosis::Multiple { count, undecided, .. }) => Self::multiple(count, undecided),
            Ok(Diagnosis::NoSolution { clashes, suspects, .. }) => {
                Self::no_solution(puzzle, &clashes, suspects.as_deref(), reply.alphabet())
            }
            _ => {
                reply.refuse(Status::Timeout, wording::TIMED_OUT);
                return None;
            }
        })
    }

    fn new(status: Status, sentences: Vec<String>) -> Self {
        Self {
            status,
            sentences,
            solution: None,
            minimal: None,
            clashes: None,
            suspects: None,
            undecided: None,
            count: None,
        }
    }

    fn proper(puzzle: &Puzzle, solution: Grid, redundant: Option<&[Cell]>) -> Self {
        let minimality = match redundant.map(<[Cell]>::len) {
            None => "and no time to see whether it is minimal".into(),
            Some(0) => "minimal: none can be removed".into(),
            Some(count) => format!("not minimal: {count} of them could each be removed"),
        };
        let sentence = format!(
            "one solution, {}, {minimality}",
            plural(puzzle.givens().filled().count() as u64, "given")
        );
        Self {
            solution: Some(solution),
            minimal: redundant.map(<[Cell]>::is_empty),
            ..Self::new(Status::Proper, vec![sentence])
        }
    }

    fn multiple(count: Count, undecided: Option<Vec<Cell>>) -> Self {
        let more = if matches!(count, Count::Exactly(_)) { "" } else { " or more" };
        let place = |cells: &Vec<Cell>| {
            format!(", which differ in {} cells: {}", cells.len(), cell_list(cells))
        };
        let sentence = format!(
            "{}{more} solutions{}",
            count.found(),
            undecided.as_ref().map(place).unwrap_or_default()
        );
        Self { count: Some(count), undecided, ..Self::new(Status::Multiple, vec![sentence]) }
    }

    fn no_solution(
        puzzle: &Puzzle,
        clashes: &[Clash],
        found: Option<&[Suspect]>,
        alphabet: &Alphabet,
    ) -> Self {
        let suspects = found.unwrap_or_default();
        let mut pairs = clashes.to_vec();
        pairs.sort_by_key(|clash| (clash.first, clash.second));
        pairs.dedup_by_key(|clash| (clash.first, clash.second));
        let mut sentences: Vec<String> =
            pairs.iter().map(|clash| wording::clash(clash, alphabet)).collect();
        let (correctable, others): (Vec<&Suspect>, Vec<_>) =
            suspects.iter().partition(|suspect| !suspect.corrections.is_empty());
        for suspect in correctable {
            let corrections: Vec<_> =
                suspect.corrections.iter().map(|digit| alphabet.symbol(digit)).collect();
            let (cell, digit) = (suspect.cell, alphabet.symbol(suspect.digit));
            sentences.push(format!(
                "{cell} is {digit}; with {} there the puzzle has one solution",
                corrections.join(" or ")
            ));
        }
        match others.iter().map(|suspect| suspect.cell).collect::<Vec<_>>()[..] {
            [] if found.is_none() => {
                sentences.push("There was no time to look for the given to blame".into())
            }
            [] if suspects.is_empty() && puzzle.has_marks() => {
                sentences.push("No one given is to blame: look at the pencil marks too".into())
            }
            [] if suspects.is_empty() => {
                sentences.push("No one given is to blame: at least two are wrong".into())
            }
            [] => {}
            [cell] => sentences.push(format!("Without {cell} the puzzle is solvable")),
            ref cells => sentences
                .push(format!("Without any one of {} the puzzle is solvable", cell_list(cells))),
        }
        let mut clashing: Vec<Cell> =
            pairs.iter().flat_map(|clash| [clash.first, clash.second]).collect();
        clashing.sort_unstable();
        clashing.dedup();
        let suspects = found.map(|found| found.iter().map(|suspect| suspect.cell).collect());
        Self { clashes: Some(clashing), suspects, ..Self::new(Status::NoSolution, sentences) }
    }

    fn fields(&self, puzzle: &Puzzle) -> Vec<Value> {
        let cells = |cells: &Option<Vec<Cell>>| cells.as_deref().map(cell_field).into();
        vec![
            puzzle.givens().filled().count().into(),
            self.minimal.into(),
            cells(&self.clashes),
            cells(&self.suspects),
            cells(&self.undecided),
            self.count.map(Count::found).into(),
            self.count.map(|count| matches!(count, Count::AtLeast(_))).into(),
        ]
    }

    /// Replies with the findings, and with these values for the command's own fields.
    pub(super) fn send(&self, reply: &mut Reply, fields: &[Value]) {
        let status = self.status;
        let marked: Vec<Cell> = [&self.clashes, &self.suspects, &self.undecided]
            .into_iter()
            .flatten()
            .flatten()
            .copied()
            .collect();
        let message = self.sentences.join(". ");
        let caption = match &self.sentences[..] {
            [sentence] => format!("{}: {sentence}", status.name()),
            sentences => format!("{}:\n  {}", status.name(), sentences.join("\n  ")),
        };
        reply.conclude(Report {
            status,
            solution: self.solution.as_ref(),
            message: Some(&message),
            fields,
            figure: Some(reply.figure().marked(&marked)),
            line: Some(&format!("{}\t{message}", status.name())),
            caption: Some(&caption),
        });
    }
}
