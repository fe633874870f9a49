//! The step that a chain makes, and what its length adds to the rating.

use crate::logic::board::Mark;
use crate::logic::deduction::{Chain, Deduction, Pattern};
use crate::logic::node::Node;
use crate::logic::scale::Rating;
use crate::logic::technique::Technique;

impl Chain {
    /// The step that the chain makes by proving `conclusion`.
    pub(super) fn proving(self, conclusion: Node, technique: Technique, base: Rating) -> Deduction {
        let removed = if conclusion.on { Vec::new() } else { vec![conclusion.mark] };
        Deduction {
            placed: conclusion.on.then_some(conclusion.mark),
            ..self.removing(removed, technique, base)
        }
    }

    pub(super) fn removing(
        self,
        removed: Vec<Mark>,
        technique: Technique,
        base: Rating,
    ) -> Deduction {
        Deduction {
            technique,
            rating: base.plus(length_bonus(self.length)),
            placed: None,
            removed,
            pattern: Pattern::Chain(self),
        }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Node> {
        self.strands.iter().flatten().map(|link| link.node)
    }
}

/// A tenth for each of 4, 6, 8, 12, 16, 24, ... that the length, less two, exceeds.
pub(super) fn length_bonus(length: usize) -> usize {
    (0..).take_while(|step| length > 2 + ((4 + 2 * (step % 2)) << (step / 2))).count()
}

#[cfg(test)]
mod tests {
    use super::length_bonus;

    #[test]
    fn the_bonus_rises_at_the_scale_s_thresholds() {
        let lengths = [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 258, 259, 4098];
        assert_eq!(lengths.map(length_bonus), [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 12, 13, 20]);
    }
}
