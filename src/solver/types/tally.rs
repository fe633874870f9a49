//! How many solutions a search found, and whether it finished.

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) solutions: u64,
    /// True if the search reached its limit of solutions or tried every branch, and false if it was
    /// abandoned.
    pub(crate) finished: bool,
    /// True if the solutions were found in ascending order, so that the first was the smallest.
    pub(crate) is_ascending: bool,
}

impl Tally {
    /// The tally of a search that finds solutions in no particular order.
    pub(crate) fn new(solutions: u64, finished: bool) -> Self {
        Self { solutions, finished, is_ascending: false }
    }

    /// This tally, with the count of an `earlier` search of the same problem if that count is
    /// higher.
    pub(crate) fn with_higher_count(self, earlier: Self) -> Self {
        Self { solutions: self.solutions.max(earlier.solutions), ..self }
    }
}
