//! Solving as a person would, on the extended Sudoku Explainer scale.
//!
//! Each technique finds a [`Step`] as data. Ratings and explanations try the techniques in the
//! order of the scale, and hints try them in the order in which a player would look. [`Analyst`]
//! provides all three.

// The position:
// - `tables`: the puzzle's cells, houses and peers, and sets of them.
// - `board`: the placed digits and the remaining candidates of one grid.
// - `boards`: a board for each grid of a puzzle.
// - `candidate_set` and `cell_digits`: any set of candidates, by digit and by cell.
// - `review`: a player's mistakes, and the meaning of their pencil marks.
//
// Finding a step:
// - `technique` and `scale`: the names of the techniques, their ratings, and the bands.
// - `techniques/` and `chains/`: the search for each pattern, and for general chains.
// - `narrowing`: what the clues of a variant rule out. `sum` does the same for cells with a known sum.
// - `deduction` and `node`: what those searches return.
// - `stages` and `hints`: the order of the searches, for ratings and for hints.
// - `scope`: the part of the board that has changed since a search last found nothing.
//
// Solving a puzzle:
// - `solve_path`: finds and applies one deduction after another.
// - `pruning`: leaves out the steps that a hint does not need. `premises` says what each needs.
// - `familiar`: presents a deduction as a pattern that players know by name.
// - `step`: the public results.
//
// `testing` builds small positions for the unit tests.

pub(crate) mod board;
mod boards;
mod candidate_set;
mod cell_digits;
mod chains;
pub(crate) mod deduction;
mod familiar;
mod hints;
mod narrowing;
pub(crate) mod node;
mod premises;
mod pruning;
mod review;
mod scale;
mod scope;
mod solve_path;
mod stages;
mod step;
pub(crate) mod sum;
pub(crate) mod tables;
mod technique;
mod techniques;

#[cfg(test)]
mod testing;

use std::time::Duration;

pub use review::without_notes;
pub use scale::{Band, Rating, ScaleError};
pub use step::{Advice, Candidate, Difficulty, Explanation, Mistakes, Step};
pub use technique::Technique;

use self::deduction::Deduction;
use self::solve_path::SolvePath;
use crate::grid::{Cell, Grid, Puzzle, Shape};
use crate::solver::{Deadline, Outcome, Solver, TimedOut};

/// Why a puzzle has no steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogicError {
    /// The puzzle is a classic one of this size, which is larger than 9x9.
    #[error("hints, steps and ratings are for grids up to 9x9, and this one is {0}x{0}")]
    UnsupportedSize(usize),
    /// The puzzle is a variant that is larger than 9x9. This is the name of its first rule.
    #[error(
        "hints, steps and ratings are for grids up to 9x9, and this is a larger one with the rule `{0}`"
    )]
    Variant(&'static str),
    /// The puzzle has no solution or several, so the uniqueness techniques would be invalid.
    #[error("the puzzle does not have exactly one solution")]
    NotProper,
    /// The time allowed ran out.
    #[error(transparent)]
    TimedOut(#[from] TimedOut),
}

/// Rates puzzles, explains them and gives hints.
///
/// ```
/// use sudoku::logic::{Analyst, Technique};
///
/// let puzzle = "7.......4.41..6....5.7.319.....2..7..186.7.......3..5..7.3.126..86..5...2.......8".parse()?;
/// let difficulty = Analyst::new().rate(&puzzle)?;
/// assert_eq!(difficulty.rating.to_string(), "4.2");
/// assert!(difficulty.techniques.contains(&Technique::HiddenSingle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Analyst {
    timeout: Option<Duration>,
}

impl Analyst {
    /// An analyst with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time for each puzzle. The limit is checked only during the slow searches, so an
    /// answer that takes a few milliseconds may still be returned after it.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into() }
    }

    /// How hard a puzzle is.
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Difficulty, LogicError> {
        Ok(self.rate_up_to(puzzle, Rating::MAX)?.unwrap_or_default())
    }

    /// Like `rate`, but it stops with `None` as soon as the puzzle proves harder than `ceiling`.
    pub fn rate_up_to(
        &self,
        puzzle: &Puzzle,
        ceiling: Rating,
    ) -> Result<Option<Difficulty>, LogicError> {
        let mut path = self.start(puzzle)?;
        let difficulty = path.rate(ceiling)?;
        Ok(path.is_finished().then_some(difficulty))
    }

    /// Every step from a puzzle to its solution.
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Explanation, LogicError> {
        Ok(explain_path(self.start(puzzle)?, &mut |_| {})?)
    }

    /// Like `explain`, but starts from a player's `progress`, which [`Analyst::hint`] describes.
    pub fn explain_from(
        &self,
        puzzle: &Puzzle,
        progress: &Puzzle,
    ) -> Result<Advice<Explanation>, LogicError> {
        self.explain_observed(puzzle, progress, &mut |_| {})
    }

    /// Like `explain_from`, and calls `observe` with each step as soon as it is found.
    pub fn explain_observed(
        &self,
        puzzle: &Puzzle,
        progress: &Puzzle,
        observe: &mut dyn FnMut(&Step),
    ) -> Result<Advice<Explanation>, LogicError> {
        self.advise(puzzle, progress, |path| explain_path(path, observe))
    }

    /// The mistakes in a player's `progress` or, if it has none, the steps to the next digit.
    ///
    /// Each step is the simplest for a person: singles first, and the patterns that players learn
    /// before any general chain. So the steps need not be those of [`Analyst::explain`]. A step
    /// that the digit does not need is left out.
    ///
    /// `progress` is the player's grid or pencil marks. If they have not started, pass the puzzle.
    /// Its marks are taken to be all the candidates that are left; see [`without_notes`].
    ///
    /// ```
    /// use sudoku::logic::{Advice, Analyst};
    ///
    /// let puzzle = "7.......4.41..6....5.7.319.....2..7..186.7.......3..5..7.3.126..86..5...2.......8".parse()?;
    /// let Advice::Onward(steps) = Analyst::new().hint(&puzzle, &puzzle)? else { panic!("nothing is wrong yet") };
    /// assert!(steps.last().unwrap().placed().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(
        &self,
        puzzle: &Puzzle,
        progress: &Puzzle,
    ) -> Result<Advice<Vec<Step>>, LogicError> {
        self.advise(puzzle, progress, |path| steps_to_next_digit(path, None))
    }

    /// Like `hint`, and calls `observe` with each step as soon as it is found. Each of those steps
    /// is valid after the ones before it, but the hint may turn out not to need it.
    pub fn hint_observed(
        &self,
        puzzle: &Puzzle,
        progress: &Puzzle,
        observe: &mut dyn FnMut(&Step),
    ) -> Result<Advice<Vec<Step>>, LogicError> {
        self.advise(puzzle, progress, |path| steps_to_next_digit(path, Some(observe)))
    }

    /// Checks `progress` for mistakes and, if it has none, calls `find_steps` on that position.
    fn advise<T>(
        &self,
        puzzle: &Puzzle,
        progress: &Puzzle,
        find_steps: impl FnOnce(SolvePath) -> Result<T, TimedOut>,
    ) -> Result<Advice<T>, LogicError> {
        let mut path = self.start(puzzle)?;
        ensure_small(progress)?;
        let mistakes = Mistakes::find(&path.solution, progress);
        if !mistakes.is_empty() {
            return Ok(Advice::Mistakes(mistakes));
        }
        path.boards.restrict(progress);
        Ok(Advice::Onward(find_steps(path)?))
    }

    /// Checks that the puzzle is small enough and has exactly one solution, and starts the clock.
    fn start<'a>(&self, puzzle: &'a Puzzle) -> Result<SolvePath<'a>, LogicError> {
        ensure_small(puzzle)?;
        let deadline = Deadline::after(self.timeout);
        match Solver::new().solve(puzzle) {
            Outcome::Solved(solution) => Ok(SolvePath::new(puzzle, solution, deadline)),
            _ => Err(LogicError::NotProper),
        }
    }
}

/// How far the techniques up to some rating get with a puzzle.
pub(crate) struct Reach {
    /// The difficulty of the steps that they take.
    pub(crate) difficulty: Difficulty,
    /// The cells that they leave empty, in reading order.
    pub(crate) unsolved: Vec<Cell>,
}

/// Solves a puzzle up to 9x9 as far as the techniques up to `ceiling` can. `solution` is its only
/// solution, except that a killer may have others, and is then never finished.
pub(crate) fn reach(
    puzzle: &Puzzle,
    solution: &Grid,
    ceiling: Rating,
    deadline: Deadline,
) -> Result<Reach, TimedOut> {
    let mut path = SolvePath::new(puzzle, solution.clone(), deadline);
    let difficulty = path.rate(ceiling)?;
    Ok(Reach { difficulty, unsolved: path.boards.empty_cells() })
}

/// Whether taking the simplest step each time, to the end, uses `technique`. The puzzle must be
/// no larger than 9x9, and `solution` its only solution.
pub(crate) fn hints_use(
    technique: Technique,
    puzzle: &Puzzle,
    solution: &Grid,
    deadline: Deadline,
) -> Result<bool, TimedOut> {
    let mut path = SolvePath::new(puzzle, solution.clone(), deadline);
    while let Some(deduction) = path.next_hint()? {
        if deduction.technique == technique {
            return Ok(true);
        }
        path.apply(&deduction);
    }
    Ok(false)
}

fn explain_path(
    mut path: SolvePath,
    observe: &mut dyn FnMut(&Step),
) -> Result<Explanation, TimedOut> {
    let mut steps = Vec::new();
    let mut difficulty = Difficulty::default();
    while let Some(deduction) = path.next_deduction()? {
        difficulty.add(&deduction);
        let step = path.apply_as_step(deduction);
        observe(&step);
        steps.push(step);
    }
    Ok(Explanation { steps, solution: path.solution, difficulty })
}

/// Takes the simplest step until one places a digit, and returns those that the digit needs.
fn steps_to_next_digit(
    mut path: SolvePath,
    mut observe: Option<&mut dyn FnMut(&Step)>,
) -> Result<Vec<Step>, TimedOut> {
    let start = path.boards.clone();
    let mut found: Vec<Deduction> = Vec::new();
    while found.last().is_none_or(|deduction| deduction.placed.is_none())
        && let Some(deduction) = path.next_hint()?
    {
        match &mut observe {
            Some(observe) => observe(&path.apply_as_step(deduction.clone())),
            None => path.apply(&deduction),
        }
        found.push(deduction);
    }
    let needed = pruning::needed(&start, found);
    path.boards = start;
    Ok(needed.into_iter().map(|deduction| path.apply_as_step(deduction)).collect())
}

/// Fails if the puzzle's grids are too large for the techniques.
fn ensure_small(puzzle: &Puzzle) -> Result<(), LogicError> {
    match (puzzle.shape().size(), puzzle.rules().first()) {
        (size, _) if size <= Shape::CLASSIC.size() => Ok(()),
        (_, Some(rule)) => Err(LogicError::Variant(rule.name())),
        (size, None) => Err(LogicError::UnsupportedSize(size)),
    }
}
