//! `sudoku generate`.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sudoku::generator::{Generated, Generator, Puzzles, Symmetry, Variant};
use sudoku::grid::plural;
use sudoku::logic::{Analyst, Band, Rating, ScaleError, Technique};
use sudoku::{Alphabet, Shape};

use super::steps;
use crate::cli::answer::{Answer, View};
use crate::cli::console::instruction_set_in_use;
use crate::cli::fields;
use crate::cli::flags::{self, OutputFlags, RuleName, WorkFlags};
use crate::cli::output::{Filter, Output};
use crate::cli::pipeline::{BatchSource, SendEarly};
use crate::cli::render::{Chunk, Renderer, Subject};
use crate::cli::run;
use crate::cli::status::{Exit, Status};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku generate --difficulty easy --clues 40
  sudoku generate -n 100 --symmetry none --seed 1
  sudoku generate --technique x-wing --rating 3.0-4.0
  sudoku generate --variant killer --difficulty medium -f link
  sudoku generate --variant jigsaw --rules diagonal
  sudoku generate -n 20 --difficulty easy,hard --with-solutions -o book.pdf")]
pub(crate) struct Generate {
    /// How many puzzles to make of each difficulty
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = flags::at_least_one::<NonZeroU64>)]
    count: NonZeroU64,

    /// Make puzzles of this difficulty, or of each in a comma-separated list (grids up to 9x9)
    #[arg(long, value_name = "BAND", value_delimiter = ',', ignore_case = true, value_parser = PossibleValuesParser::new(Band::all().map(Band::name)).try_map(|name| name.parse::<Band>()))]
    difficulty: Vec<Band>,

    /// Make puzzles with a rating in this range, or with this one rating (grids up to 9x9)
    #[arg(long, value_name = "MIN-MAX", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<Rating>>,

    /// Make puzzles that use this technique, such as x-wing (grids up to 9x9)
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// Make puzzles with a number of given digits in this range, or with this one number
    #[arg(long, value_name = "MIN-MAX", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,

    /// The pattern in which the given digits lie [default: rotate180]
    #[arg(long, value_enum)]
    symmetry: Option<SymmetryName>,

    /// The kind of puzzle, if it is not a classic one
    #[arg(long, value_enum, value_name = "KIND", ignore_case = true)]
    variant: Option<VariantName>,

    /// A comma-separated list of rules that each puzzle has. A killer or a jigsaw may have them too
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    rules: Vec<RuleName>,

    /// The number of rows: 4, 6, 8, 9, 10, 12, 14, 15 or 16. A variant has at most 9, and a jigsaw may also have 5 or 7
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = parse_size)]
    size: usize,

    /// The same seed always makes the same puzzles. --stats shows the seed of a run [default: random]
    #[arg(long, value_name = "N", value_parser = parse_seed)]
    seed: Option<u64>,

    /// Add each puzzle's solution. In a PDF, the solutions are at the back
    #[arg(long)]
    with_solutions: bool,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    work: WorkFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum SymmetryName {
    /// No pattern
    None,
    /// The same pattern after a half turn, as in most newspapers
    Rotate180,
    /// The same pattern after a quarter turn
    Rotate90,
    /// The left half mirrors the right half
    Mirror,
    /// The pattern is mirrored in the diagonal from the top left
    Diagonal,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum VariantName {
    /// Cages with sums, and no given digits
    Killer,
    /// Irregular regions in place of the boxes
    Jigsaw,
    /// Five 9x9 grids that overlap
    Samurai,
}

fn parse_size(text: &str) -> Result<usize, &'static str> {
    let size = text
        .parse()
        .ok()
        .filter(|&size| (4..=9).contains(&size) || size <= 16 && Shape::of_size(size).is_ok());
    size.ok_or("expected 4, 6, 8, 9, 10, 12, 14, 15 or 16, or for a jigsaw 5 or 7")
}

fn parse_seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "expected a whole number of up to 19 digits, such as 42")
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>, ScaleError> {
    parse_range(text, Rating::MAX)
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    parse_range(text, usize::MAX)
        .map_err(|_| "expected a number of givens or a range, such as 36-40")
}

/// Parses `N`, `MIN-MAX` or `MIN-`. The last form reaches up to `max`.
fn parse_range<T: FromStr>(text: &str, max: T) -> Result<RangeInclusive<T>, T::Err> {
    match text.split_once('-').unwrap_or((text, text)) {
        (lowest, "") => Ok(lowest.parse()?..=max),
        (lowest, highest) => Ok(lowest.parse()?..=highest.parse()?),
    }
}

/// The part of a run that makes `--count` puzzles for one entry of `--difficulty`.
struct Section {
    band: Option<Band>,
    puzzles: Puzzles,
    /// How many of these puzzles earlier sections of the same band have written.
    already_written: u64,
}

/// An endless source of attempt numbers. Each attempt may or may not yield a puzzle.
struct Attempts {
    next: u64,
    /// At least this many attempts are needed. The batch that reaches this number ends there, since
    /// further attempts may be unnecessary.
    min_needed: u64,
}

impl BatchSource for Attempts {
    type Batch = Range<u64>;

    fn next_batch(&mut self, size: usize) -> Option<Range<u64>> {
        let size = (size as u64).min(
            self.min_needed.checked_sub(self.next).filter(|&left| left > 0).unwrap_or(u64::MAX),
        );
        self.next += size;
        Some(self.next - size..self.next)
    }

    fn has_more(&self) -> bool {
        self.next < self.min_needed
    }
}

/// Keeps puzzles until there are enough, or until the next one takes longer than the timeout.
struct PuzzleLimit {
    /// How many puzzles to drop before the first that is kept.
    to_skip: u64,
    wanted: u64,
    timeout: Duration,
    last_found: Instant,
    has_timed_out: bool,
}

impl Filter for PuzzleLimit {
    fn keeps_result(&mut self, status: Status) -> bool {
        // Skipping an attempt that timed out would change which puzzles the seed gives.
        self.has_timed_out |= status == Status::Timeout;
        if self.has_timed_out || self.wanted == 0 {
            return false;
        }
        self.last_found = Instant::now();
        if self.to_skip > 0 {
            self.to_skip -= 1;
            return false;
        }
        self.wanted -= 1;
        true
    }

    fn is_done(&self) -> bool {
        self.wanted == 0 || self.has_timed_out || self.last_found.elapsed() > self.timeout
    }
}

impl Generate {
    pub(super) fn run(self) -> Result<Exit> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()));
        let shape = self.shape()?;
        let sections = self.sections(seed, shape)?;
        let total = self.count.get().saturating_mul(sections.len() as u64);
        let renderer = Renderer::new(&self.output, fields::RATE, false)?;
        renderer.check_capacity(total.saturating_mul(1 + u64::from(self.with_solutions)), shape)?;
        let mut output = Output::new(&self.output, &renderer)?;
        let unfinished = sections
            .iter()
            .find(|section| !self.write_section(section, total, &renderer, &mut output));
        let (totals, console) = output.finish()?;
        console.finish(&totals, None, &format!("{}; seed {seed}", instruction_set_in_use()));
        let Some(Section { band, .. }) = unfinished else { return Ok(Exit::Success) };
        bail!(
            "timeout: time ran out after {} of {}{}; allow more with --timeout, or ask for a more common kind of puzzle",
            totals.puzzles(),
            plural(total, "puzzle"),
            band.map(|band| format!(", while making the {band} ones")).unwrap_or_default()
        )
    }

    /// The shape of the puzzles. Fails if the flags do not suit their kind.
    fn shape(&self) -> Result<Shape> {
        match self.variant {
            Some(VariantName::Samurai) => {
                ensure!(
                    self.size == Shape::CLASSIC.size(),
                    "the grids of a samurai are 9x9; leave out --size"
                );
                Shape::named("samurai").context("the layout of a samurai is not known")
            }
            Some(VariantName::Jigsaw) => {
                Ok(Shape::of_size(self.size).or_else(|_| Shape::for_regions(self.size))?)
            }
            Some(VariantName::Killer)
                if !matches!(self.symmetry, None | Some(SymmetryName::None)) =>
            {
                bail!("a killer has no given digits to lie in a pattern; leave out --symmetry")
            }
            _ => Shape::of_size(self.size).map_err(|error| {
                anyhow!(
                    "{error}; choose another --size, since only --variant jigsaw can have this one"
                )
            }),
        }
    }

    /// A section for each band, or a single one if no band is named. Fails if any is impossible.
    ///
    /// All sections use the same seed, and yet no two bands share a solution grid. An attempt gives the
    /// same classic puzzle whichever band is asked for, and a variant has other attempts for each band.
    fn sections(&self, seed: u64, shape: Shape) -> Result<Vec<Section>> {
        if self.difficulty.is_empty() {
            let puzzles = self.generator(seed, shape, None).puzzles()?;
            return Ok(vec![Section { band: None, puzzles, already_written: 0 }]);
        }
        let section = |(index, &band): (usize, &Band)| {
            let puzzles = self.generator(seed, shape, Some(band)).puzzles();
            let earlier = self.difficulty[..index].iter().filter(|&&other| other == band).count();
            Ok(Section {
                band: Some(band),
                puzzles: puzzles.with_context(|| format!("--difficulty {band}"))?,
                already_written: self.count.get().saturating_mul(earlier as u64),
            })
        };
        self.difficulty.iter().enumerate().map(section).collect()
    }

    /// Makes and writes one section of a run of `total` puzzles. Returns false if time ran out.
    fn write_section(
        &self,
        section: &Section,
        total: u64,
        renderer: &Renderer,
        output: &mut Output,
    ) -> bool {
        let timeout = self.work.timeout;
        let mut limit = PuzzleLimit {
            to_skip: section.already_written,
            wanted: self.count.get(),
            timeout: timeout.unwrap_or(Duration::MAX),
            last_found: Instant::now(),
            has_timed_out: false,
        };
        let make_chunk = |attempts, _: SendEarly<Chunk>| {
            let mut chunk = Chunk::default();
            let alphabet = Alphabet::default();
            for attempt in section.puzzles.attempts(attempts, timeout) {
                let Ok(generated) = attempt.map(Rc::new) else {
                    chunk.end_result(Some((Status::Timeout, Exit::Error)), false);
                    break;
                };
                let subject = Subject::new(&generated.puzzle, &alphabet, total == 1);
                renderer.render(&mut chunk, &subject, &self.answer(generated.clone()), true);
            }
            chunk
        };
        let max_batch_size = section.puzzles.batch_size();
        let attempts = Attempts { next: 0, min_needed: limit.to_skip.saturating_add(limit.wanted) };
        let threads = self.work.threads();
        run::write_chunks(attempts, threads, max_batch_size, make_chunk, &mut limit, output);
        limit.wanted == 0
    }

    fn generator(&self, seed: u64, shape: Shape, band: Option<Band>) -> Generator {
        let symmetry = match self.symmetry.unwrap_or(SymmetryName::Rotate180) {
            SymmetryName::None => Symmetry::None,
            SymmetryName::Rotate180 => Symmetry::Rotate180,
            SymmetryName::Rotate90 => Symmetry::Rotate90,
            SymmetryName::Mirror => Symmetry::Mirror,
            SymmetryName::Diagonal => Symmetry::Diagonal,
        };
        let ranges = band.map(Band::ratings).into_iter().chain(self.rating.clone());
        let overlap = ranges.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()));
        let rules = self.rules.iter().filter_map(RuleName::rule);
        let mut generator = Generator::new(seed)
            .shape(shape)
            .rules(rules)
            .symmetry(symmetry)
            .timeout(self.work.timeout);
        match self.variant {
            Some(VariantName::Killer) => generator = generator.variant(Variant::Killer),
            Some(VariantName::Jigsaw) => generator = generator.variant(Variant::Jigsaw),
            Some(VariantName::Samurai) | None => {}
        }
        if let Some(ratings) = overlap {
            generator = generator.ratings(ratings);
        }
        if let Some(clues) = self.clues.clone() {
            generator = generator.clues(clues);
        }
        if let Some(technique) = self.technique {
            generator = generator.technique(technique);
        }
        generator
    }

    fn answer(&self, generated: Rc<Generated>) -> Answer {
        let solution = self.with_solutions.then(|| generated.solution.clone());
        // The generator has rated the puzzle already if the flags required that.
        let rate = move || {
            generated.difficulty.clone().or_else(|| Analyst::new().rate(&generated.puzzle).ok())
        };
        let rate_for_fields = rate.clone();
        let view = View::BookPuzzle(Box::new(move |_| {
            rate().map(|difficulty| steps::grade(difficulty.rating))
        }));
        Answer { solution, ..Answer::new(Status::Made, view) }.with_fields(move || {
            rate_for_fields().as_ref().map_or(Vec::new(), steps::rating_fields)
        })
    }
}
