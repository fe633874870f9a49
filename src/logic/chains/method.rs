//! The kinds of forcing chain, from the weakest to the strongest.

use super::branch::GrowthRules;
use crate::logic::deduction::ChainKind;
use crate::logic::node::CandidateGroup;
use crate::logic::scale::Rating;
use crate::logic::technique::Technique;

/// Which inferences a forcing chain may use.
///
/// The methods after `Dynamic` are dynamic too. They differ in what they try when a branch has
/// *stalled*, which means that it has run out of direct implications.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::logic) enum Method {
    /// Contradictions on a single digit.
    Nishio,
    /// Every candidate of a cell or house leads to the same result, on a board that does not
    /// change.
    Static,
    /// Contradictions or agreeing cases, where each false candidate is removed from the board.
    Dynamic,
    WithPatterns,
    WithSimpleChains,
    WithStaticChains,
    WithDynamicChains,
    WithNestedChains,
}

impl Method {
    pub(super) fn rules(self) -> GrowthRules {
        GrowthRules {
            dynamic: self != Self::Static,
            within_cells: self != Self::Nishio,
            uses_clues: self >= Self::Dynamic,
        }
    }

    /// Whether a stalled branch continues with pointing, claiming, pairs and X-wings.
    pub(super) fn nests_patterns(self) -> bool {
        self >= Self::WithPatterns
    }

    /// Whether a stalled branch continues with simple chains. The methods that nest dynamic chains
    /// skip them, because dynamic chains prove everything that simple ones do.
    pub(super) fn nests_simple_chains(self) -> bool {
        matches!(self, Self::WithSimpleChains | Self::WithStaticChains)
    }

    /// The forcing chains that a stalled branch tries last, in this order.
    pub(super) fn nested_methods(self) -> &'static [Self] {
        match self {
            Self::WithStaticChains => &[Self::Static],
            Self::WithDynamicChains => &[Self::Dynamic],
            Self::WithNestedChains => &[Self::Dynamic, Self::WithSimpleChains],
            _ => &[],
        }
    }

    /// The technique of a chain found by this method, and its rating before the bonus for length.
    pub(super) fn technique_and_rating(self, kind: ChainKind) -> (Technique, Rating) {
        let (technique, extra_tenths) = match self {
            Self::Nishio => (Technique::Nishio, 0),
            Self::Static if kind == ChainKind::Cases(CandidateGroup::Cell) => {
                (Technique::CellForcingChain, 0)
            }
            Self::Static => (Technique::RegionForcingChain, 0),
            Self::Dynamic => (Technique::DynamicChain, 0),
            Self::WithPatterns => (Technique::DynamicPlusChain, 0),
            Self::WithSimpleChains => (Technique::NestedChain, 0),
            Self::WithStaticChains => (Technique::NestedChain, 5),
            Self::WithDynamicChains => (Technique::NestedChain, 10),
            Self::WithNestedChains => (Technique::NestedChain, 15),
        };
        (technique, technique.base_rating().plus(extra_tenths))
    }
}
