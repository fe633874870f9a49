//! The numbered attempts of a seed, each of which may give a puzzle.

use std::ops::Range;
use std::time::Duration;

use super::cages;
use super::dig::{self, Dig};
use super::fill::Filler;
use super::random::Random;
use super::regions;
use super::request::{Request, Variant};
use super::singles::Singles;
use crate::grid::{Cell, Grid, Puzzle};
use crate::logic::{self, Difficulty};
use crate::solver::{Deadline, TimedOut};

/// How many searches an attempt makes for a full grid with its rules. A jigsaw has new regions for each.
const MAX_SEARCHES: usize = 50;

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle. Up to 9x9 its givens are minimal under its symmetry, unless some were added back,
    /// or a variant had to keep more of them to stay easy enough.
    pub puzzle: Puzzle,
    /// Its one solution.
    pub solution: Grid,
    /// Its difficulty, if it is a variant, or if a rating or a technique was requested.
    pub difficulty: Option<Difficulty>,
}

/// Makes the attempts for a request.
pub(super) struct Attempts<'a> {
    request: &'a Request,
    /// The requested shape and rules, without givens, cages or regions.
    empty: &'a Puzzle,
    orbits: Vec<Vec<Cell>>,
    filler: Filler,
    /// The time allowed for rating each attempt.
    timeout: Option<Duration>,
}

/// An attempt that has got as far as its full grid.
pub(super) struct Filled {
    /// The puzzle's rules, with any regions.
    empty: Puzzle,
    solution: Grid,
    random: Random,
}

impl<'a> Attempts<'a> {
    pub(super) fn new(request: &'a Request, empty: &'a Puzzle, timeout: Option<Duration>) -> Self {
        let orbits = request.symmetry.orbits(request.shape);
        Self { request, empty, orbits, filler: Filler::new(empty.layout()), timeout }
    }

    /// The puzzles that these attempts produce.
    pub(super) fn run(
        self,
        attempts: Range<u64>,
    ) -> impl Iterator<Item = Result<Generated, TimedOut>> {
        let filled = attempts.filter_map(|attempt| self.fill(attempt));
        let made: Vec<_> = if self.request.is_variant() && !self.request.shape.is_overlapping() {
            filled.filter_map(|filled| self.make_variant(filled).transpose()).collect()
        } else {
            let mut digs = Vec::from_iter(filled.map(|filled| self.start_dig(filled)));
            dig::dig_all(&mut digs);
            digs.into_iter().filter_map(|dig| self.finish_dig(dig).transpose()).collect()
        };
        made.into_iter().filter_map(move |made| made.and_then(|made| self.select(made)).transpose())
    }

    /// The full grid of an attempt, if it finds one.
    pub(super) fn fill(&self, attempt: u64) -> Option<Filled> {
        let request = self.request;
        // A variant is made to fit its ceiling, so each ceiling has attempts of its own. Otherwise the
        // puzzles of different bands would share their solutions.
        let series = if request.is_variant() { request.ceiling().tenths() } else { 0 };
        let mut random = Random::new(request.seed, series, attempt);
        let (empty, solution) = if request.variant == Some(Variant::Jigsaw) {
            self.fill_jigsaw(&mut random)?
        } else {
            let searches = if request.rules.is_empty() { usize::MAX } else { MAX_SEARCHES };
            (self.empty.clone(), self.filler.full_grid(searches, &mut random)?)
        };
        Some(Filled { empty, solution, random })
    }

    /// An empty jigsaw and a solution of it.
    fn fill_jigsaw(&self, random: &mut Random) -> Option<(Puzzle, Grid)> {
        let jigsaw = |solution: Option<&Grid>, random: &mut Random| {
            let regions = regions::random_regions(self.request.shape, solution, random)?;
            self.empty.clone().with_rules([regions]).ok()
        };
        let regions_first = (0..MAX_SEARCHES).find_map(|_| {
            let empty = jigsaw(None, random)?;
            let solution = Filler::new(empty.layout()).full_grid(1, random)?;
            Some((empty, solution))
        });
        // Under some rules, random regions hardly ever have a solution. Regions that are made to fit one
        // stay closer to the boxes, so they are the second choice.
        regions_first.or_else(|| {
            let solution = self.filler.full_grid(MAX_SEARCHES, random)?;
            let empty = jigsaw(Some(&solution), random)?;
            let solution = solution.reshaped(empty.shape());
            Some((empty, solution))
        })
    }

    /// Makes a variant that is a single grid.
    fn make_variant(&self, filled: Filled) -> Result<Option<Generated>, TimedOut> {
        if self.request.variant == Some(Variant::Killer) {
            return self.add_cages(filled);
        }
        let singles = Singles::new(&filled.empty, &filled.solution, self.request.ceiling());
        let mut dig = self.start_dig(filled);
        dig::dig_variant(&mut dig, singles, self.request.needs_only_singles());
        self.finish_dig(dig)
    }

    fn add_cages(
        &self,
        Filled { empty, solution, mut random }: Filled,
    ) -> Result<Option<Generated>, TimedOut> {
        let ratings = self.request.floor()..=self.request.ceiling();
        let killer =
            cages::killer(&empty, &solution, ratings, Deadline::after(self.timeout), &mut random)?;
        Ok(killer.map(|(puzzle, difficulty)| Generated {
            puzzle,
            solution,
            difficulty: Some(difficulty),
        }))
    }

    fn start_dig(&self, Filled { empty, solution, mut random }: Filled) -> Dig<'_> {
        let mut order = Vec::from_iter(self.orbits.iter().map(Vec::as_slice));
        random.shuffle(&mut order);
        Dig::new(&empty, solution, order)
    }

    /// Adds givens back to a variant that is too hard, and to any puzzle that has too few.
    fn finish_dig(&self, mut dig: Dig) -> Result<Option<Generated>, TimedOut> {
        let request = self.request;
        let mut difficulty = None;
        if request.is_variant() {
            difficulty = Some(dig.ease(request.ceiling(), Deadline::after(self.timeout))?);
        }
        if let Some(clues) = &request.clues {
            if !dig.refill(clues) {
                return Ok(None);
            }
            difficulty = None;
        }
        Ok(Some(Generated { puzzle: dig.puzzle(), solution: dig.solution, difficulty }))
    }

    /// Returns the puzzle if it has the requested rating and technique. If neither was requested, a
    /// classic puzzle is returned without being rated.
    fn select(&self, mut generated: Generated) -> Result<Option<Generated>, TimedOut> {
        let request = self.request;
        if !request.needs_rating() && !request.is_variant() {
            return Ok(Some(generated));
        }
        let (ratings, deadline) = (request.rating_range(), Deadline::after(self.timeout));
        let Generated { puzzle, solution, difficulty } = &mut generated;
        if difficulty.is_none() {
            let reach = logic::reach(puzzle, solution, *ratings.end(), deadline)?;
            *difficulty = reach.unsolved.is_empty().then_some(reach.difficulty);
        }
        let is_wanted = match (
            difficulty.as_ref().filter(|difficulty| ratings.contains(&difficulty.rating)),
            request.technique,
        ) {
            (None, _) => false,
            (Some(difficulty), Some(technique)) if technique.is_on_scale() => {
                difficulty.techniques.contains(&technique)
            }
            (_, Some(technique)) => logic::hints_use(technique, puzzle, solution, deadline)?,
            (_, None) => true,
        };
        Ok(is_wanted.then_some(generated))
    }
}
