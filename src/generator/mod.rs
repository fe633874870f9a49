//! Generates puzzles that have exactly one solution and, on request, a rating in a given range.
//!
//! A seed determines an endless, numbered series of *attempts*. Each attempt fills a grid at
//! random, and then removes givens in random order, or cuts it into the cages of a killer. The puzzles
//! of a seed are the attempts that meet the request, in order. The result does not depend on the CPU, on
//! threads or on timing.
//!
//! - `request`: the settings, and the reasons why no puzzle can meet them. `clues` has those that
//!   concern the number of givens.
//! - `attempts`: the stages of an attempt.
//! - `regions`: the regions of a jigsaw.
//! - `fill`: a random full grid.
//! - `dig`: removing givens while the solution stays unique. `singles` is its quick test for variants.
//! - `cages`: the cages of a killer, which take the place of givens.
//! - `random`: the seeded random numbers.

mod attempts;
mod cages;
mod clues;
mod dig;
mod fill;
mod random;
mod regions;
mod request;
mod singles;

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

pub use self::attempts::Generated;
pub use self::request::Variant;
pub use crate::grid::symmetry::Symmetry;

use self::attempts::Attempts;
use self::request::Request;
use crate::grid::{Grid, Puzzle, Rule, Shape};
use crate::logic::{Rating, Technique};
use crate::solver::fast::auto;
use crate::solver::{Deadline, TimedOut};

const MAX_SIZE: usize = 16;

/// A grid up to this size has so few puzzles that many requests cannot be met.
const MAX_SMALL_SIZE: usize = 6;

/// A request for a small grid is taken to be impossible if this many attempts find no puzzle. An attempt
/// at a killer tries many cages, so it gets fewer.
const MAX_SMALL_ATTEMPTS: u64 = 20_000;
const MAX_SMALL_KILLER_ATTEMPTS: u64 = 500;

/// Rules are taken to have no grid if the solver finds none in this time. Where there is one, it needs
/// milliseconds. For a jigsaw, one of this many attempts must also find regions.
const MAX_TIME_FOR_RULES: Duration = Duration::from_secs(5);
const MAX_JIGSAW_ATTEMPTS: u64 = 200;

/// Why no puzzle can be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Puzzles are made up to 16x16.
    #[error("a size of {0}x{0} is too large; puzzles can be made up to 16x16")]
    TooLarge(usize),
    /// Difficulty is defined only for grids up to 9x9.
    #[error("only a puzzle up to 9x9 can be made with a chosen difficulty, rating or technique")]
    NotRated,
    /// No puzzle can meet the request. The text says why.
    #[error("no such puzzle can be made: {0}")]
    Impossible(String),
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
pub struct Generator(Request);

impl Generator {
    /// Requests 9x9 puzzles of any difficulty, whose pattern of givens is unchanged by a half turn.
    pub fn new(seed: u64) -> Self {
        Self(Request {
            seed,
            shape: Shape::CLASSIC,
            variant: None,
            rules: Vec::new(),
            symmetry: Symmetry::default(),
            ratings: None,
            technique: None,
            clues: None,
            timeout: None,
        })
    }

    /// Chooses the shape of the grid, up to 16x16. It may also be overlapping grids, such as a samurai.
    pub fn shape(self, shape: Shape) -> Self {
        Self(Request { shape, ..self.0 })
    }

    /// Makes killers or jigsaws, up to 9x9.
    ///
    /// A variant of any kind is at most [hard](crate::logic::Band::Hard), unless the requested ratings
    /// or technique call for more. One that is harder gets givens back, or has some cages cut anew.
    ///
    /// ```
    /// use sudoku::generator::{Generator, Variant};
    ///
    /// let generator = Generator::new(7).variant(Variant::Killer).rules(["diagonal".parse()?]);
    /// let killer = generator.puzzles()?.next().unwrap().puzzle;
    /// assert_eq!(killer.givens().filled().count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variant(self, variant: Variant) -> Self {
        Self(Request { variant: Some(variant), ..self.0 })
    }

    /// Gives each puzzle these rules for the whole grid, such as `diagonal`, up to 9x9.
    pub fn rules(self, rules: impl IntoIterator<Item = Rule>) -> Self {
        Self(Request { rules: rules.into_iter().collect(), ..self.0 })
    }

    /// Chooses the pattern of the givens.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self(Request { symmetry, ..self.0 })
    }

    /// Keeps only the puzzles whose rating is in this range.
    pub fn ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        Self(Request { ratings: Some(ratings), ..self.0 })
    }

    /// Keeps only the puzzles whose explanation uses this technique. For a technique that is not
    /// [on the rating scale](Technique::is_on_scale), keeps those in which it is at some point the
    /// simplest step for a person.
    pub fn technique(self, technique: Technique) -> Self {
        Self(Request { technique: Some(technique), ..self.0 })
    }

    /// Limits the number of givens to this range. A puzzle with too few has givens added back, and
    /// a puzzle with too many is skipped.
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self(Request { clues: Some(clues), ..self.0 })
    }

    /// Limits the time that [`Generator::puzzles`] spends on finding out whether there are any. If it
    /// runs out, the request is taken to be possible.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self(Request { timeout: timeout.into(), ..self.0 })
    }

    /// The endless series of puzzles, or an error if the request can never be met.
    ///
    /// To find that out for a variant or a small grid, this makes some attempts, which can take seconds.
    pub fn puzzles(&self) -> Result<Puzzles, GenerateError> {
        let request = &self.0;
        let size = request.shape.size();
        if size > MAX_SIZE {
            return Err(GenerateError::TooLarge(size));
        }
        let refuse =
            |reason: Option<String>| reason.map(GenerateError::Impossible).map_or(Ok(()), Err);
        refuse(request.why_no_such_kind())?;
        if request.needs_rating() && size > Shape::CLASSIC.size() {
            return Err(GenerateError::NotRated);
        }
        refuse(request.why_no_such_difficulty())?;
        let empty = Puzzle::from(Grid::empty(request.shape)).with_rules(request.rules.clone());
        let empty = empty.map_err(|error| GenerateError::Impossible(error.to_string()))?;
        if let Some(wanted) = &request.clues {
            let orbits = request.symmetry.orbits(request.shape);
            refuse(clues::why_impossible(wanted, &empty, request.is_variant(), &orbits))?;
        }
        let puzzles = Puzzles {
            request: request.clone(),
            empty,
            next_attempt: 0,
            ready: Vec::new().into_iter(),
        };
        refuse(puzzles.why_none_is_found(Deadline::after(request.timeout)).unwrap_or_default())?;
        Ok(puzzles)
    }
}

/// The puzzles of a [`Generator`]. The iterator never ends, and `next` can take a long time if few
/// attempts meet the request.
#[derive(Clone, Debug)]
pub struct Puzzles {
    request: Request,
    /// The requested shape and rules.
    empty: Puzzle,
    next_attempt: u64,
    /// Puzzles that have been generated but not yet returned.
    ready: std::vec::IntoIter<Generated>,
}

impl Puzzles {
    /// The puzzles that these attempts produce. Use this to share the work among threads.
    ///
    /// Taken in order from attempt 0, they are the series that the iterator gives. Pass
    /// [`Puzzles::batch_size`] attempts at a time. `timeout` limits the time spent on rating each attempt.
    pub fn attempts(
        &self,
        attempts: Range<u64>,
        timeout: impl Into<Option<Duration>>,
    ) -> impl Iterator<Item = Result<Generated, TimedOut>> {
        Attempts::new(&self.request, &self.empty, timeout.into()).run(attempts)
    }

    /// How many attempts are best made together. Those for a classic puzzle up to 9x9 run side by side in
    /// the solver's SIMD lanes.
    pub fn batch_size(&self) -> usize {
        let is_large = self.request.shape.cell_count() > Shape::CLASSIC.cell_count();
        match self.request.is_variant() {
            _ if is_large => 1,
            true => 8,
            false => 256,
        }
    }

    /// Makes some attempts, and says what they have failed to find, if anything.
    fn why_none_is_found(&self, deadline: Deadline) -> Result<Option<String>, TimedOut> {
        let request = &self.request;
        if !request.rules.is_empty() && !self.has_full_grid(deadline)? {
            return Ok(Some(
                "no grid of this kind and size was found that keeps all the rules; leave one out"
                    .into(),
            ));
        }
        if request.shape.size() > MAX_SMALL_SIZE || !request.needs_rating() && !request.is_variant()
        {
            return Ok(None);
        }
        let is_killer = request.variant == Some(Variant::Killer);
        let count = if is_killer { MAX_SMALL_KILLER_ATTEMPTS } else { MAX_SMALL_ATTEMPTS };
        let gives_puzzle =
            |attempt: u64| self.attempts(attempt..attempt + 1, None).next().is_some();
        Ok((!any_attempt(count, deadline, gives_puzzle)?).then(|| {
            format!("none was found in {count} attempts; a grid this small has few hard puzzles, so ask for an easier one or a larger grid")
        }))
    }

    /// Whether some full grid is found that keeps the rules.
    fn has_full_grid(&self, deadline: Deadline) -> Result<bool, TimedOut> {
        let time = self.request.timeout.unwrap_or(Duration::MAX).min(MAX_TIME_FOR_RULES);
        let found = auto::any_solution((&self.empty).into(), Deadline::after(Some(time)));
        if !matches!(found, Ok(Some(_))) {
            return deadline.check().map(|()| false);
        }
        let attempts = Attempts::new(&self.request, &self.empty, None);
        let has_regions = |attempt: u64| attempts.fill(attempt).is_some();
        Ok(self.request.variant != Some(Variant::Jigsaw)
            || any_attempt(MAX_JIGSAW_ATTEMPTS, deadline, has_regions)?)
    }
}

/// Whether any of the first `count` attempts passes a test.
fn any_attempt(
    count: u64,
    deadline: Deadline,
    test: impl Fn(u64) -> bool,
) -> Result<bool, TimedOut> {
    for attempt in 0..count {
        deadline.check()?;
        if test(attempt) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Iterator for Puzzles {
    type Item = Generated;

    fn next(&mut self) -> Option<Generated> {
        while self.ready.len() == 0 {
            // Batches start small, so that the first puzzle comes quickly, and then grow.
            let attempts = self.next_attempt
                ..self.next_attempt + self.next_attempt.clamp(1, self.batch_size() as u64);
            self.next_attempt = attempts.end;
            self.ready = self.attempts(attempts, None).flatten().collect::<Vec<_>>().into_iter();
        }
        self.ready.next()
    }
}
