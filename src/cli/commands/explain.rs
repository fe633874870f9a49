//! `sudoku explain`.

use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use serde_json::Value;
use sudoku::Puzzle;
use sudoku::logic::{Advice, Analyst, Explanation, LogicError};
use sudoku::printer::Detail;

use super::steps::{self, Narrator};
use super::{progress, rate};
use crate::cli::flags::CommonFlags;
use crate::cli::output::{Reply, Report};
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status};

/// Solve step by step, as a person would
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku explain puzzle.txt                  every step, with runs of singles folded
  sudoku explain puzzle.txt -f line          the same without grids
  sudoku explain puzzle.txt -o steps.pdf     a picture of each harder step")]
pub(in crate::cli) struct Explain {
    /// Give each single a step of its own
    #[arg(short, long)]
    verbose: bool,

    /// The player's grid or pencil marks, to go on from there
    #[arg(long, value_name = "INPUT")]
    progress: Option<OsString>,

    #[command(flatten)]
    common: CommonFlags,
}

impl Explain {
    pub(super) fn run(self) -> Result<Exit> {
        let progress = progress::read_progress(self.progress.as_deref(), &self.common)?;
        run::run(&Explaining { flags: &self, progress }, &self.common)
    }
}

struct Explaining<'a> {
    flags: &'a Explain,
    progress: Option<Puzzle>,
}

impl Task for Explaining<'_> {
    type Answer = Result<Advice<Explanation>, LogicError>;

    const FIELDS: &'static [&'static str] = &[
        "steps",
        "mistakes",
        rate::FIELDS[0],
        rate::FIELDS[1],
        rate::FIELDS[2],
        rate::FIELDS[3],
        rate::FIELDS[4],
    ];

    const NARRATES: bool = true;

    fn largest_batch(&self) -> usize {
        1
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        let analyst = Analyst::new().timeout(self.flags.common.work.timeout);
        puzzles
            .iter()
            .map(|puzzle| analyst.explain_from(puzzle, self.progress.as_ref().unwrap_or(puzzle)))
            .collect()
    }

    fn report(&self, answer: &Self::Answer, reply: &mut Reply) {
        let Explanation { steps, solution, difficulty, .. } = match answer {
            Ok(Advice::Onward(explanation)) => explanation,
            Ok(Advice::Mistakes(mistakes)) => {
                return progress::report_mistakes(mistakes, self.progress.as_ref(), reply);
            }
            Err(error) => return steps::refuse(*error, reply, self.flags.common.work.timeout),
        };
        let names: Vec<&str> =
            difficulty.techniques.iter().map(|technique| technique.name()).collect();
        let of_what = if self.progress.is_some() { "Rating of the rest" } else { "Rating" };
        let used = if names.is_empty() { "none".into() } else { names.join(", ") };
        let summary = format!(
            "{of_what}: {} ({})\nTechniques: {used}",
            difficulty.rating,
            difficulty.rating.band()
        );
        let solved = reply.figure().filled(solution);
        if reply.format.is_text() {
            let mut text = Vec::new();
            reply.append_figure(
                &mut text,
                &self
                    .progress
                    .as_ref()
                    .map_or(reply.figure(), |progress| reply.figure_of(progress)),
            );
            text.push(b'\n');
            Narrator { reply, detail: Detail::Whole, folds_singles: !self.flags.verbose }
                .append(&mut text, steps);
            text.extend(if steps.is_empty() { "Solution:\n" } else { "\nSolution:\n" }.bytes());
            reply.append_figure(&mut text, &solved);
            reply.count(Status::Solved, Exit::Success);
            return reply.write_block(|out| {
                out.extend(text.into_iter().chain(summary.bytes()).chain([b'\n']))
            });
        }
        if reply.format.is_picture() {
            steps::draw(
                steps
                    .iter()
                    .enumerate()
                    .filter(|(_, step)| self.flags.verbose || !step.technique().is_single()),
                Detail::Whole,
                reply,
            );
        }
        let fields = [steps::field(steps, Detail::Whole, reply), Value::Array(Vec::new())]
            .into_iter()
            .chain(rate::fields(difficulty));
        reply.conclude(Report {
            solution: Some(solution),
            fields: &fields.collect::<Vec<_>>(),
            figure: Some(solved),
            caption: Some(&summary),
            ..Report::new(Status::Solved)
        });
    }
}
