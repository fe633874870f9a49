//! What a search may spend.

use std::num::NonZeroUsize;

use crate::solver::types::halt::Deadline;

/// The resources of one search. A search that runs out of time or of conflicts ends unfinished.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) deadline: Deadline,
    /// The most conflicts (dead ends) that clause learning may reach. The variant engine counts
    /// each sweep as one conflict.
    pub(crate) conflicts: u64,
    pub(crate) threads: NonZeroUsize,
}

impl Effort {
    /// One thread, with no limit other than the deadline.
    pub(crate) fn until(deadline: Deadline) -> Self {
        Self { deadline, conflicts: u64::MAX, threads: NonZeroUsize::MIN }
    }
}
