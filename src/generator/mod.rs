//! Generates puzzles that have exactly one solution and, on request, a rating in a given range.
//!
//! A seed determines an endless, numbered series of *attempts*. Each attempt fills a grid at
//! random, and then removes givens in random order. The puzzles of a seed are the attempts that
//! meet the request, in order. The result does not depend on the CPU, on threads or on timing.
//!
//! - `fill`: a random full grid.
//! - `dig`: removing givens while the solution stays unique.
//! - `clues`: whether a requested number of givens is possible.
//! - `random`: the seeded random numbers.

mod clues;
mod dig;
mod fill;
mod random;

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

pub use crate::grid::symmetry::Symmetry;

use self::dig::Dig;
use self::fill::Filler;
use self::random::Random;
use crate::grid::geometry::Geometry;
use crate::grid::{Grid, Puzzle, Shape};
use crate::logic::{self, Difficulty, Rating, Technique};
use crate::solver::{Deadline, TimedOut};

const MAX_SIZE: usize = 16;

/// Why no puzzle can be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Puzzles are made up to 16x16.
    #[error("a size of {0}x{0} is too large; puzzles can be made up to 16x16")]
    TooLarge(usize),
    /// Only single grids are made.
    #[error("puzzles of overlapping grids cannot be made")]
    Overlapping,
    /// Difficulty is defined only for 9x9 puzzles.
    #[error("only a 9x9 puzzle can be made with a chosen difficulty, rating or technique")]
    NotRated,
    /// No puzzle can meet the request. The text says why.
    #[error("no such puzzle can be made: {0}")]
    Impossible(String),
}

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle. Up to 9x9 it is minimal under its symmetry, unless givens were added back.
    pub puzzle: Puzzle,
    /// Its one solution.
    pub solution: Grid,
    /// Its difficulty, if a rating or a technique was requested.
    pub difficulty: Option<Difficulty>,
}

/// A builder that describes the puzzles to generate.
///
/// ```
/// use sudoku::{generator::Generator, logic::Band};
///
/// let generator = Generator::new(7).ratings(Band::Hard.ratings());
/// let made = generator.puzzles()?.next().unwrap();
/// assert_eq!(made.difficulty.unwrap().rating.band(), Band::Hard);
/// # Ok::<(), sudoku::generator::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    shape: Shape,
    symmetry: Symmetry,
    ratings: Option<RangeInclusive<Rating>>,
    technique: Option<Technique>,
    clues: Option<RangeInclusive<usize>>,
}

impl Generator {
    /// Requests 9x9 puzzles of any difficulty, whose pattern of givens is unchanged by a half turn.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            shape: Shape::CLASSIC,
            symmetry: Symmetry::default(),
            ratings: None,
            technique: None,
            clues: None,
        }
    }

    /// Chooses the shape of the grid, up to 16x16.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Chooses the pattern of the givens.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Keeps only the puzzles whose rating is in this range.
    pub fn ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        Self { ratings: Some(ratings), ..self }
    }

    /// Keeps only the puzzles whose explanation uses this technique. For a technique that is not
    /// [on the rating scale](Technique::is_on_scale), keeps those in which it is at some point the
    /// simplest step for a person.
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// Limits the number of givens to this range. A puzzle with too few has givens added back, and
    /// a puzzle with too many is skipped.
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// The endless series of puzzles, or an error if the request can never be met.
    pub fn puzzles(&self) -> Result<Puzzles, GenerateError> {
        let size = self.shape.size();
        if size > MAX_SIZE {
            return Err(GenerateError::TooLarge(size));
        }
        if self.shape.is_overlapping() {
            return Err(GenerateError::Overlapping);
        }
        if self.needs_rating() && self.shape != Shape::CLASSIC {
            return Err(GenerateError::NotRated);
        }
        let orbits = self.symmetry.orbits(self.shape);
        match self
            .why_impossible()
            .or_else(|| clues::why_impossible(self.clues.as_ref()?, self.shape, &orbits))
        {
            Some(reason) => Err(GenerateError::Impossible(reason)),
            None => Ok(Puzzles {
                request: self.clone(),
                next_attempt: 0,
                ready: Vec::new().into_iter(),
            }),
        }
    }

    fn needs_rating(&self) -> bool {
        self.ratings.is_some() || self.technique.is_some()
    }

    fn rating_range(&self) -> RangeInclusive<Rating> {
        self.ratings.clone().unwrap_or(Rating::MIN..=Rating::MAX)
    }

    /// Why the requested shape, ratings or technique make a puzzle impossible, if they do.
    fn why_impossible(&self) -> Option<String> {
        // A minimal puzzle always needs more than full houses, and never needs brute force. Direct
        // claiming is never needed either: a cheaper step has already placed any digit that it
        // would place.
        let never_needed = [Technique::DirectClaiming, Technique::BruteForce];
        let is_too_easy =
            |technique: &Technique| *technique == Technique::FullHouse && self.clues.is_none();
        let can_be_hardest = Technique::all().filter(|technique| {
            technique.is_on_scale() && !is_too_easy(technique) && !never_needed.contains(technique)
        });
        let (lowest, highest) = self.rating_range().into_inner();
        let mut ratings = (lowest.tenths()..=highest.tenths()).map(Rating::from_tenths);
        match self.technique {
            _ if !self.shape.has_boxes() => Some("a grid of this shape has no boxes".into()),
            _ if lowest > highest => Some("no rating fits; put the lower rating first, and choose a range that suits the difficulty".into()),
            Some(technique) if never_needed.contains(&technique) => {
                Some(format!("no puzzle needs {technique}; choose another technique"))
            }
            Some(technique) if technique.base_rating() > highest => {
                Some(format!("a puzzle that needs {technique} is rated {} or more; ask for a harder puzzle or an easier technique", technique.base_rating()))
            }
            _ if ratings.any(|rating| {
                can_be_hardest.clone().any(|technique| technique.can_rate(rating))
            }) =>
            {
                None
            }
            _ if lowest == highest => Some(format!("no puzzle has the rating {lowest}; ask for a range of ratings")),
            _ => Some(format!("no puzzle has a rating between {lowest} and {highest}; ask for a wider range")),
        }
    }
}

/// The puzzles of a [`Generator`]. The iterator never ends, and `next` can take a long time if few
/// attempts meet the request.
#[derive(Clone, Debug)]
pub struct Puzzles {
    request: Generator,
    next_attempt: u64,
    /// Puzzles that have been generated but not yet returned.
    ready: std::vec::IntoIter<Generated>,
}

impl Puzzles {
    /// The puzzles that these attempts produce. Use this to share the work among threads.
    ///
    /// Taken in order from attempt 0, they are the series that the iterator gives. Pass a few
    /// hundred attempts at a time to keep the solver's SIMD lanes full. `timeout` limits the time
    /// spent on rating each attempt.
    pub fn attempts(
        &self,
        attempts: Range<u64>,
        timeout: impl Into<Option<Duration>>,
    ) -> impl Iterator<Item = Result<Generated, TimedOut>> {
        let request = &self.request;
        let timeout = timeout.into();
        let orbits = request.symmetry.orbits(request.shape);
        let filler = Filler::new(&Geometry::of_shape(request.shape));
        let start_attempt = |attempt| {
            let mut random = Random::new(request.seed, attempt);
            let solution = filler.full_grid(&mut random);
            let mut order: Vec<_> = orbits.iter().map(Vec::as_slice).collect();
            random.shuffle(&mut order);
            Dig::new(solution, order)
        };
        let mut digs: Vec<Dig> = attempts.map(start_attempt).collect();
        dig::dig_all(&mut digs);
        if let Some(clues) = &request.clues {
            digs.retain_mut(|dig| dig.refill(clues));
        }
        let generated: Vec<_> = digs
            .into_iter()
            .map(|dig| Generated {
                puzzle: dig.givens.into(),
                solution: dig.solution,
                difficulty: None,
            })
            .collect();
        generated
            .into_iter()
            .filter_map(move |generated| self.rate_and_filter(generated, timeout).transpose())
    }

    /// Returns the puzzle if it has the requested rating and technique. If neither was requested,
    /// it is returned without being rated.
    fn rate_and_filter(
        &self,
        generated: Generated,
        timeout: Option<Duration>,
    ) -> Result<Option<Generated>, TimedOut> {
        let request = &self.request;
        if !request.needs_rating() {
            return Ok(Some(generated));
        }
        let Generated { puzzle, solution, .. } = &generated;
        let deadline = Deadline::after(timeout);
        let rated = logic::rate_proper(puzzle, solution, *request.rating_range().end(), deadline)?;
        let Some(difficulty) =
            rated.filter(|difficulty| request.rating_range().contains(&difficulty.rating))
        else {
            return Ok(None);
        };
        let is_wanted = match request.technique {
            Some(technique) if technique.is_on_scale() => {
                difficulty.techniques.contains(&technique)
            }
            Some(technique) => logic::hints_use(technique, puzzle, solution, deadline)?,
            None => true,
        };
        Ok(is_wanted.then_some(Generated { difficulty: Some(difficulty), ..generated }))
    }
}

impl Iterator for Puzzles {
    type Item = Generated;

    fn next(&mut self) -> Option<Generated> {
        const MAX_BATCH_ATTEMPTS: u64 = 256;
        while self.ready.len() == 0 {
            // Batches start small, so that the first puzzle comes quickly, and then grow.
            let attempts = self.next_attempt
                ..self.next_attempt + self.next_attempt.clamp(1, MAX_BATCH_ATTEMPTS);
            self.next_attempt = attempts.end;
            self.ready = self.attempts(attempts, None).flatten().collect::<Vec<_>>().into_iter();
        }
        self.ready.next()
    }
}
