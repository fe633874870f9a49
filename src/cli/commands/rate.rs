//! `sudoku rate`.

use anyhow::{Result, ensure};
use clap::Args;
use sudoku::Puzzle;
use sudoku::logic::{Analyst, Difficulty, Rating};
use sudoku::parser::Entry;

use super::steps::{self, Refusal};
use crate::cli::answer::{Answer, View, figure};
use crate::cli::flags::CommonFlags;
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status, Totals};

/// Rate each puzzle's difficulty, on the extended Sudoku Explainer scale
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku rate puzzles.txt                    the rating, band and hardest technique of each
  sudoku rate --min 4.0 --max 6.0 puzzles/   only the puzzles in a range

Bands:
  easy below 1.5, medium below 2.5, hard below 5.0, diabolical from 5.0")]
pub(crate) struct Rate {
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
    /// A puzzle above `--max` has no difficulty.
    type Finding = Result<Option<Difficulty>, Refusal>;

    fn header(&self) -> Vec<&'static str> {
        steps::DIFFICULTY_HEADER.into()
    }

    fn largest_batch(&self) -> usize {
        steps::BATCH
    }

    fn find(&self, puzzles: &[&Puzzle]) -> Vec<Self::Finding> {
        let (timeout, highest) = (self.common.work.timeout, self.max.unwrap_or(Rating::MAX));
        let analyst = Analyst::new().timeout(timeout);
        let rate = |puzzle| {
            analyst
                .rate_up_to(puzzle, highest)
                .map_err(|error| Refusal::new(error, puzzle, timeout))
        };
        puzzles.iter().copied().map(rate).collect()
    }

    fn answer<'a>(&self, finding: &'a Self::Finding, entry: &'a Entry) -> Answer<'a> {
        let difficulty = match finding {
            Ok(Some(difficulty)) if Some(difficulty.rating) >= self.min => difficulty,
            Ok(_) => return Answer::new(Status::LeftOut, View::Hidden),
            Err(refusal) => return refusal.answer(entry),
        };
        let (rating, band) = (difficulty.rating, difficulty.rating.band());
        let hardest = difficulty.hardest.map_or("none", |technique| technique.name());
        let view = View::Captioned {
            figure: Some(figure(entry)),
            caption: format!("Rating {rating} ({band}); hardest technique: {hardest}"),
            brief: format!("{}\t{rating}\t{band}\t{hardest}", figure(entry)),
        };
        Answer { fields: difficulty, ..Answer::new(Status::Solved, view) }
    }

    fn advice(&self, totals: &Totals) -> Option<&'static str> {
        let kept_none = totals.records() > 0 && totals.records() == totals.of(Status::LeftOut);
        kept_none.then_some("note: no puzzle is in the range asked for")
    }
}
