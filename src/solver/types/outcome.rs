//! The results of solving and counting.

use super::tally::Tally;
use crate::grid::Grid;

/// The result of solving a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The only solution or, if no proof of uniqueness was asked for, any one solution.
    Solved(Grid),
    /// There are several solutions. For grids up to 9x9, this is the smallest in reading order.
    Multiple(Grid),
    /// There is no solution. [`Grid::clashes`] names any givens that clash.
    NoSolution,
    /// Time ran out after this solution was found, but before it was proved the only one.
    Unproved(Grid),
    /// Time ran out before any solution was found.
    TimedOut,
}

impl Outcome {
    /// The solution, if one was found.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Self::Solved(grid) | Self::Multiple(grid) | Self::Unproved(grid) => Some(grid),
            Self::NoSolution | Self::TimedOut => None,
        }
    }

    /// Completes the outcome from the tally of its search. Before this call, the outcome is
    /// `Solved` if any solution was found, and `NoSolution` otherwise.
    #[inline]
    pub(crate) fn apply_tally(&mut self, tally: Tally) {
        if tally.finished && tally.solutions == 1 {
            return;
        }
        *self = match (std::mem::replace(self, Self::NoSolution), tally.finished) {
            (Self::Solved(grid), _) if tally.solutions > 1 => Self::Multiple(grid),
            (Self::Solved(grid), _) => Self::Unproved(grid),
            (_, true) => Self::NoSolution,
            (_, false) => Self::TimedOut,
        };
    }
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// Exactly this many, which is fewer than the limit.
    Exactly(u64),
    /// At least this many, which is the limit.
    AtLeast(u64),
    /// Time ran out when this many had been found.
    TimedOut(u64),
}

impl Count {
    /// The number of solutions that were found.
    pub fn found(self) -> u64 {
        match self {
            Self::Exactly(found) | Self::AtLeast(found) | Self::TimedOut(found) => found,
        }
    }

    pub(crate) fn new(tally: Tally, limit: u64) -> Self {
        match tally {
            Tally { solutions, .. } if solutions >= limit => Self::AtLeast(limit),
            Tally { solutions, finished: true, .. } => Self::Exactly(solutions),
            Tally { solutions, finished: false, .. } => Self::TimedOut(solutions),
        }
    }
}
