//! The types that all the engines share.
//!
//! - `halt`: deadlines, and the other reasons for which a search stops early.
//! - `listener`: where a search puts its solutions.
//! - `tally`: how many solutions a search found, and whether it finished.
//! - `outcome`: the public results of solving and counting.
//! - `guesses`: how many guesses each thread has made.

pub(super) mod guesses;
pub(super) mod halt;
pub(super) mod listener;
pub(super) mod outcome;
pub(super) mod tally;
