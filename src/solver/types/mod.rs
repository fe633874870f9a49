//! The types that all the engines share: how a search is asked for, how it stops, and what it gives.

pub(super) mod guesses;
pub(super) mod halt;
pub(super) mod listener;
pub(super) mod outcome;
pub(super) mod tally;
