//! The guesses that lead to a branch of the search.

use crate::grid::{Digit, DigitSet};

/// One half of a guess: that `cell` holds `digit` or, if not `taken`, that it does not.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) cell: usize,
    pub(super) digit: Digit,
    pub(super) taken: bool,
}

impl Choice {
    /// Which of `digits` the choice leaves in its cell.
    pub(super) fn leaves(self, digits: DigitSet) -> DigitSet {
        if self.taken { digits & self.digit } else { digits - self.digit }
    }
}

/// A branch of the search tree, as the choices that lead to it from the root.
pub(super) type Path = Vec<Choice>;
