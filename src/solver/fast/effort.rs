//! What a search may spend.

use std::num::NonZeroUsize;

use crate::solver::types::halt::Deadline;

/// A search that has spent its time or its conflicts ends unfinished.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) deadline: Deadline,
    /// Conflicts of clause learning. The variant engine counts a sweep as one.
    pub(crate) conflicts: u64,
    pub(crate) threads: NonZeroUsize,
}

impl Effort {
    /// One thread, for as long as there is time.
    pub(crate) fn until(deadline: Deadline) -> Self {
        Self { deadline, conflicts: u64::MAX, threads: NonZeroUsize::MIN }
    }
}
