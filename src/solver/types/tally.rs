//! How many solutions a search found, and whether it finished.

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) solutions: u64,
    /// Whether it reached its limit or ran out of branches, rather than being given up.
    pub(crate) finished: bool,
}

impl Tally {
    /// This tally, but with the count of an `earlier` search of the same problem if that got further.
    pub(crate) fn after(self, earlier: Self) -> Self {
        Self { solutions: self.solutions.max(earlier.solutions), ..self }
    }
}
