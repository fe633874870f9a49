//! `sudoku rate`.

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::Value;
use sudoku::Puzzle;
use sudoku::logic::{Analyst, Difficulty, LogicError, Rating};

use super::steps;
use crate::cli::flags::CommonFlags;
use crate::cli::output::{Reply, Report};
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status, Totals};

/// The fields that describe a difficulty, here and in other commands.
pub(super) const FIELDS: [&str; 5] = ["rating", "pearl", "diamond", "band", "techniques"];

/// Rate each puzzle's difficulty, on the extended Sudoku Explainer scale
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku rate puzzles.txt                    the rating, band and hardest technique of each
  sudoku rate --min 4.0 --max 6.0 puzzles/   only the puzzles in a range

Bands:
  easy below 1.5, medium below 2.5, hard below 5.0, diabolical from 5.0")]
pub(in crate::cli) struct Rate {
    /// Leave out puzzles rated below this
    #[arg(long, value_name = "RATING")]
    min: Option<Rating>,

    /// Leave out puzzles rated above this, which also saves the time to rate them
    #[arg(long, value_name = "RATING")]
    max: Option<Rating>,

    #[command(flatten)]
    common: CommonFlags,
}

impl Rate {
    pub(super) fn run(self) -> Result<Exit> {
        ensure!(
            self.min <= self.max.or(Some(Rating::MAX)),
            "--min is above --max, so no puzzle could be kept"
        );
        run::run(&self, &self.common)
    }
}

impl Task for Rate {
    type Answer = Result<Option<Difficulty>, LogicError>;

    const FIELDS: &'static [&'static str] = &FIELDS;

    fn largest_batch(&self) -> usize {
        steps::BATCH
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        let analyst = Analyst::new().timeout(self.common.work.timeout);
        puzzles
            .iter()
            .map(|puzzle| analyst.rate_up_to(puzzle, self.max.unwrap_or(Rating::MAX)))
            .collect()
    }

    fn advice(&self, totals: &Totals) -> Option<&'static str> {
        let kept_none = totals.records() > 0 && totals.records() == totals.of(Status::LeftOut);
        kept_none.then_some("note: no puzzle is in the range asked for")
    }

    fn report(&self, answer: &Self::Answer, reply: &mut Reply) {
        let difficulty = match answer {
            Ok(Some(difficulty)) if Some(difficulty.rating) >= self.min => difficulty,
            Ok(_) => return reply.count(Status::LeftOut, Exit::Success),
            Err(error) => return steps::refuse(*error, reply, self.common.work.timeout),
        };
        let (rating, band) = (difficulty.rating, difficulty.rating.band());
        let hardest = difficulty.hardest.map_or("none", |technique| technique.name());
        reply.conclude(Report {
            fields: &fields(difficulty),
            figure: Some(reply.figure()),
            line: Some(&format!("{}\t{rating}\t{band}\t{hardest}", reply.figure())),
            caption: Some(&format!("Rating {rating} ({band}); hardest technique: {hardest}")),
            ..Report::new(Status::Solved)
        });
    }
}

pub(super) fn fields(difficulty: &Difficulty) -> [Value; FIELDS.len()] {
    [
        steps::rating_field(difficulty.rating),
        steps::rating_field(difficulty.pearl),
        steps::rating_field(difficulty.diamond),
        difficulty.rating.band().name().into(),
        difficulty.techniques.iter().map(|technique| technique.name()).collect(),
    ]
}
