//! The guesses that lead to a branch of the search.

use crate::grid::{Digit, DigitSet};

/// One half of a guess: that `cell` holds `digit` if `is_placed`, and otherwise that it does not.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) cell: usize,
    pub(super) digit: Digit,
    pub(super) is_placed: bool,
}

impl Choice {
    /// Those of `digits` that the choice allows in its cell.
    pub(super) fn narrow_digits(self, digits: DigitSet) -> DigitSet {
        if self.is_placed { digits & self.digit } else { digits - self.digit }
    }
}

/// A branch of the search tree, as the choices that lead to it from the root.
pub(super) type Path = Vec<Choice>;
