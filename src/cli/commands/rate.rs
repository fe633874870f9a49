//! `sudoku rate`.

use anyhow::{Result, ensure};
use clap::Args;
use sudoku::logic::{Analyst, Difficulty, Rating};
use sudoku::parser::Entry;
use sudoku::printer::Figure;

use super::findings::{Corrections, Findings};
use super::steps;
use crate::cli::answer::{Answer, Captioned, View};
use crate::cli::answer_writer::AnswerWriter;
use crate::cli::fields;
use crate::cli::flags::CommonFlags;
use crate::cli::run::{self, Task};
use crate::cli::status::{Exit, Status, Totals};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku rate puzzles.txt                   the difficulty of each puzzle
  sudoku rate --min 4.0 --max 6.0 puzzles/  only the puzzles in a range

Ratings:
  A puzzle is rated by its hardest step, on the extended Sudoku Explainer
  scale. It is easy below 1.5, medium below 2.5, hard below 5.0, and
  diabolical from 5.0.")]
pub(crate) struct Rate {
    /// Leave out puzzles rated below this
    #[arg(long, value_name = "RATING")]
    min: Option<Rating>,

    /// Leave out puzzles rated above this. They are not rated in full, which saves time
    #[arg(long, value_name = "RATING")]
    max: Option<Rating>,

    #[command(flatten)]
    common: CommonFlags,
}

impl Rate {
    pub(super) fn run(self) -> Result<Exit> {
        ensure!(
            self.min <= self.max.or(Some(Rating::MAX)),
            "--min is above --max, so no puzzle could be kept; swap the two numbers"
        );
        run::run(&self, &self.common)
    }
}

impl Task for Rate {
    fn field_names(&self) -> fields::FieldNames {
        fields::RATE
    }

    fn max_batch_size(&self) -> usize {
        steps::MAX_BATCH_SIZE
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        let timeout = self.common.work.timeout;
        let highest = self.max.unwrap_or(Rating::MAX);
        let analyst = Analyst::new().timeout(timeout);
        for entry in entries {
            answers.push(&match analyst.rate_up_to(&entry.puzzle, highest) {
                Ok(Some(difficulty)) if Some(difficulty.rating) >= self.min => {
                    rated(entry, difficulty)
                }
                Ok(_) => Answer::new(Status::OutOfRange, View::Hidden),
                Err(error) => {
                    steps::failure(error, || Findings::new(entry, timeout, Corrections::Shown))
                }
            });
        }
    }

    fn closing_note(&self, totals: &Totals) -> Option<String> {
        let kept_none =
            totals.puzzles() > 0 && totals.puzzles() == totals.with_status(Status::OutOfRange);
        kept_none.then(|| "note: no puzzle has a rating in that range; leave out --min and --max to see the ratings".into())
    }
}

fn rated(Entry { puzzle, alphabet, .. }: &Entry, difficulty: Difficulty) -> Answer {
    let rating = difficulty.rating;
    let band = rating.band();
    let hardest = difficulty.hardest.map_or("none", |technique| technique.name());
    let caption = format!("Rating {rating} ({band}); hardest technique: {hardest}");
    let one_line =
        format!("{}\t{rating}\t{band}\t{hardest}", Figure::new(puzzle).alphabet(alphabet));
    let view = Captioned {
        grid: Some(puzzle.clone()),
        marked: Vec::new(),
        caption: caption.into(),
        one_line: one_line.into(),
    };
    Answer::new(Status::Solved, View::Captioned(view.into()))
        .with_fields(move || steps::rating_fields(&difficulty))
}
