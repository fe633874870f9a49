//! Turning a chain into a deduction, whose rating rises with the chain's length.

use crate::logic::board::CandidateId;
use crate::logic::deduction::{Chain, Deduction, Pattern};
use crate::logic::node::ChainNode;
use crate::logic::scale::Rating;
use crate::logic::technique::Technique;

impl Chain {
    /// The deduction that places or removes the candidate of `conclusion`.
    pub(super) fn proving(
        self,
        conclusion: ChainNode,
        technique: Technique,
        base: Rating,
    ) -> Deduction {
        let removed = if conclusion.on { Vec::new() } else { vec![conclusion.candidate] };
        Deduction {
            placed: conclusion.on.then_some(conclusion.candidate),
            ..self.removing(removed, technique, base)
        }
    }

    /// The deduction that removes these candidates. `base` is its rating before the bonus for
    /// length.
    pub(super) fn removing(
        self,
        removed: Vec<CandidateId>,
        technique: Technique,
        base: Rating,
    ) -> Deduction {
        Deduction {
            technique,
            rating: base.plus(length_bonus(self.length)),
            grid: 0,
            placed: None,
            removed,
            pattern: Pattern::Chain(self),
        }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = ChainNode> {
        self.derivations.iter().flatten().map(|link| link.node)
    }
}

/// The tenths that a chain's length adds to its rating: one for each of the thresholds 4, 6, 8, 12,
/// 16, 24 and so on that `length - 2` exceeds.
pub(super) fn length_bonus(length: usize) -> usize {
    (0..).take_while(|step| length > 2 + ((4 + 2 * (step % 2)) << (step / 2))).count()
}

#[cfg(test)]
mod tests {
    use super::length_bonus;

    #[test]
    fn the_bonus_rises_at_each_threshold() {
        let lengths = [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 258, 259, 4098];
        assert_eq!(lengths.map(length_bonus), [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 12, 13, 20]);
    }
}
