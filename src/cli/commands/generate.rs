//! `sudoku generate`.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sudoku::Shape;
use sudoku::generator::{Generated, Generator, Symmetry};
use sudoku::logic::{Analyst, Band, Rating, ScaleError, Technique};
use sudoku::printer::Figure;
use sudoku::solver::TimedOut;

use super::rate;
use crate::cli::console::Console;
use crate::cli::flags::{self, OutputFlags, WorkFlags};
use crate::cli::output::{Format, Output, Page, Record, Spacing, Style};
use crate::cli::pipeline::{self, Parcel, Supply};
use crate::cli::status::{Exit, Status, plural};

/// Attempts made side by side in the lanes.
const LARGEST_BATCH: usize = 256;

/// Make puzzles, each with exactly one solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku generate -n 100 --symmetry none --seed 1
  sudoku generate --technique x-wing --rating 3.0-4.0
  sudoku generate -n 12 --difficulty hard --with-solutions -o book.pdf")]
pub(in crate::cli) struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = flags::at_least_one::<NonZeroU64>)]
    count: NonZeroU64,

    /// Only puzzles of this band (9x9)
    #[arg(long, value_name = "BAND", ignore_case = true, value_parser = PossibleValuesParser::new(Band::all().map(Band::name)).try_map(|name| name.parse::<Band>()))]
    difficulty: Option<Band>,

    /// Only puzzles with a rating in this range, or with just this rating (9x9)
    #[arg(long, value_name = "MIN-MAX", value_parser = ratings)]
    rating: Option<RangeInclusive<Rating>>,

    /// Only puzzles that use this technique, such as x-wing (9x9)
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// The pattern of the givens
    #[arg(long, value_enum, default_value_t = SymmetryName::Rotate180)]
    symmetry: SymmetryName,

    /// The number of rows, from 4 to 16
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u8).range(4..=16))]
    size: u8,

    /// Make the same puzzles every time [default: random; --stats shows it]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Give each puzzle's solution too; in a PDF, at the back
    #[arg(long)]
    with_solutions: bool,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    work: WorkFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum SymmetryName {
    None,
    Rotate180,
    Rotate90,
    Mirror,
    Diagonal,
}

fn ratings(text: &str) -> Result<RangeInclusive<Rating>, ScaleError> {
    let (lowest, highest) = text.split_once('-').unwrap_or((text, text));
    Ok(lowest.parse()?..=if highest.is_empty() && lowest != text {
        Rating::MAX
    } else {
        highest.parse()?
    })
}

/// The endless supply of attempts.
struct Attempts {
    next: u64,
    /// While no more than these have been made, no batch need reach past them.
    surely_needed: u64,
}

impl Supply for Attempts {
    type Batch = Range<u64>;

    fn next_batch(&mut self, size: usize) -> Option<Range<u64>> {
        let size = (size as u64).min(
            self.surely_needed.checked_sub(self.next).filter(|&left| left > 0).unwrap_or(u64::MAX),
        );
        self.next += size;
        Some(self.next - size..self.next)
    }

    fn has_more(&self) -> bool {
        self.next < self.surely_needed
    }
}

/// What came of a batch of attempts.
struct Harvest(Vec<Result<Generated, TimedOut>>);

impl Parcel for Harvest {
    fn weight(&self) -> usize {
        // An empty harvest must weigh something too, or they could pile up without end.
        (self.0.len() + 1) * 4 * size_of::<Generated>()
    }
}

impl Generate {
    pub(super) fn run(self) -> Result<Exit> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()));
        let shape = Shape::of_size(self.size.into())?;
        let puzzles = self.generator(seed, shape).puzzles()?;
        let style = Style::new(&self.output, &rate::FIELDS, false);
        let format = match style.format {
            Format::Auto if style.is_terminal && self.count == NonZeroU64::MIN => Format::Grid,
            Format::Auto => Format::Line,
            named => named,
        };
        let console = Console::new(&self.output);
        let progress = console.progress.clone();
        let mut output = Output::new(&self.output, &style, console)?;
        let shows_rating = shape == Shape::CLASSIC && !format.is_text();
        let rated = |made: Generated| rate_if(shows_rating, made);
        let (mut made, mut last_found) = (0, Instant::now());
        pipeline::run(
            Attempts { next: 0, surely_needed: self.count.get() },
            self.work.threads(),
            if shape.size() > Shape::CLASSIC.size() { 1 } else { LARGEST_BATCH },
            |attempts, _| {
                progress.while_busy(|| {
                    Harvest(
                        puzzles
                            .attempts(attempts, self.work.timeout)
                            .map(|attempt| attempt.map(rated))
                            .collect(),
                    )
                })
            },
            |Harvest(attempts)| {
                let (mut page, mut is_late) = (Page::default(), false);
                for attempt in attempts
                    .into_iter()
                    .take((self.count.get() - made).try_into().unwrap_or(usize::MAX))
                {
                    // Passing over an attempt would change the puzzles of the seed.
                    let Ok(puzzle) = attempt else {
                        is_late = true;
                        break;
                    };
                    (made, last_found) = (made + 1, Instant::now());
                    self.write(&mut page, &style, format, &puzzle, made);
                }
                output.deliver(page);
                let is_late =
                    is_late || last_found.elapsed() > self.work.timeout.unwrap_or(Duration::MAX);
                if is_late || made == self.count.get() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        let (totals, console) = output.finish()?;
        console.finish(&totals, false, &format!("; seed {seed}"));
        if made < self.count.get() {
            bail!(
                "timeout: time ran out after {} of {}; ask for something less rare, or raise --timeout",
                made,
                plural(self.count.get(), "puzzle")
            );
        }
        Ok(Exit::Success)
    }

    fn generator(&self, seed: u64, shape: Shape) -> Generator {
        let symmetry = match self.symmetry {
            SymmetryName::None => Symmetry::None,
            SymmetryName::Rotate180 => Symmetry::Rotate180,
            SymmetryName::Rotate90 => Symmetry::Rotate90,
            SymmetryName::Mirror => Symmetry::Mirror,
            SymmetryName::Diagonal => Symmetry::Diagonal,
        };
        let ranges = self.difficulty.map(Band::ratings).into_iter().chain(self.rating.clone());
        let overlap = ranges.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()));
        let generator = Generator::new(seed).shape(shape).symmetry(symmetry);
        let generator = overlap.into_iter().fold(generator, Generator::ratings);
        self.technique.into_iter().fold(generator, Generator::technique)
    }

    fn write(&self, page: &mut Page, style: &Style, format: Format, made: &Generated, number: u64) {
        page.totals.count(Status::Made, Exit::Success);
        let puzzle = Figure::new(&made.puzzle);
        let solution = self.with_solutions.then(|| puzzle.filled(&made.solution));
        match format {
            Format::Json | Format::Csv => {
                let own = made.difficulty.as_ref().map(rate::fields).unwrap_or_default();
                let (puzzle, solution) =
                    (Some(puzzle.to_string()), solution.map(|solution| solution.to_string()));
                page.record(
                    style,
                    Record {
                        source: None,
                        line: None,
                        puzzle,
                        status: Status::Solved,
                        solution,
                        message: None,
                        own: &own,
                    },
                );
            }
            Format::Svg | Format::Pdf => {
                let rating = made.difficulty.as_ref().map(|difficulty| {
                    format!(" · {} ({})", difficulty.rating.band(), difficulty.rating)
                });
                page.drawings.push(
                    puzzle
                        .draw()
                        .caption(&format!("Puzzle {number}{}", rating.unwrap_or_default())),
                );
                page.answers.extend(
                    solution.map(|solution| solution.draw().caption(&format!("Solution {number}"))),
                );
            }
            Format::Auto | Format::Line => {
                let out = page.begin(Spacing::Close, Spacing::Close);
                puzzle.append_line(out);
                out.extend(
                    solution
                        .map(|solution| format!("\t{solution}"))
                        .unwrap_or_default()
                        .bytes()
                        .chain([b'\n']),
                );
            }
            Format::Grid | Format::Plain => {
                let out = page.begin(Spacing::Apart, Spacing::Apart);
                style.append_figure(out, format, &puzzle);
                if let Some(solution) = solution {
                    out.extend(b"Solution:\n");
                    style.append_figure(out, format, &solution);
                }
            }
        }
    }
}

fn rate_if(is_wanted: bool, mut made: Generated) -> Generated {
    if is_wanted && made.difficulty.is_none() {
        made.difficulty = Analyst::new().rate(&made.puzzle).ok();
    }
    made
}
