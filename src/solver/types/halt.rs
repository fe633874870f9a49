//! The ways in which a search stops early.

use std::time::{Duration, Instant};

use crate::grid::{Cell, Digit, Grid};

/// The time allowed for a puzzle ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("time ran out")]
#[non_exhaustive]
pub struct TimedOut;

/// When to give up, if ever.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline {
    end: Option<Instant>,
    ticks: u32,
}

impl Deadline {
    const TICKS_PER_CHECK: u32 = 256;

    pub(crate) fn after(timeout: Option<Duration>) -> Self {
        Self { end: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), ticks: 0 }
    }

    pub(crate) fn check(&self) -> Result<(), TimedOut> {
        if self.end.is_some_and(|end| Instant::now() >= end) { Err(TimedOut) } else { Ok(()) }
    }

    /// Like `check`, but reads the clock only once in `TICKS_PER_CHECK` calls. This is for steps
    /// that take less time than reading the clock.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), TimedOut> {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(Self::TICKS_PER_CHECK) { self.check() } else { Ok(()) }
    }
}

/// Why a search stopped before it had tried everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The caller has all the solutions it wants.
    Enough,
    TimedOut,
}

impl Halt {
    /// Converts the result of a search, treating `Halt::Enough` as success.
    pub(crate) fn ignore_enough(result: Result<(), Self>) -> Result<(), TimedOut> {
        if result == Err(Self::TimedOut) { Err(TimedOut) } else { Ok(()) }
    }
}

impl From<TimedOut> for Halt {
    fn from(_: TimedOut) -> Self {
        Self::TimedOut
    }
}

/// A callback that receives each solution, and may halt the search.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&Grid) -> Result<(), Halt>;

/// A callback that receives each digit that the reference solver writes or erases, and may halt the
/// search.
pub(crate) trait Watch: FnMut(Cell, Option<Digit>) -> Result<(), Halt> {}

impl<W: FnMut(Cell, Option<Digit>) -> Result<(), Halt>> Watch for W {}
