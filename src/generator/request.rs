//! What puzzles are asked for, and whether there are any.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::grid::rules::RuleKind;
use crate::grid::symmetry::Symmetry;
use crate::grid::{Rule, Shape};
use crate::logic::{Band, Rating, Technique};

/// A kind of puzzle whose cages or regions are new in each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// Connected cages of two to five cells cover the grid, and there are no givens.
    Killer,
    /// Connected regions take the place of the boxes, and none of them is a rectangle.
    Jigsaw,
}

/// The settings of a generator.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub(super) seed: u64,
    pub(super) shape: Shape,
    pub(super) variant: Option<Variant>,
    pub(super) rules: Vec<Rule>,
    pub(super) symmetry: Symmetry,
    pub(super) ratings: Option<RangeInclusive<Rating>>,
    pub(super) technique: Option<Technique>,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) timeout: Option<Duration>,
}

impl Request {
    pub(super) fn is_variant(&self) -> bool {
        self.variant.is_some() || !self.rules.is_empty() || self.shape.is_overlapping()
    }

    pub(super) fn needs_rating(&self) -> bool {
        self.ratings.is_some() || self.technique.is_some()
    }

    pub(super) fn rating_range(&self) -> RangeInclusive<Rating> {
        self.ratings.clone().unwrap_or(Rating::MIN..=Rating::MAX)
    }

    /// The lowest rating that a puzzle may have.
    pub(super) fn floor(&self) -> Rating {
        let needed = self.technique.filter(|technique| technique.is_on_scale());
        needed.map_or(Rating::MIN, Technique::base_rating).max(*self.rating_range().start())
    }

    /// The highest rating that a variant is made with. It is not far above what is asked for,
    /// because a variant that is left to chance is often beyond any player.
    pub(super) fn ceiling(&self) -> Rating {
        const SPAN_IN_TENTHS: u8 = 29;
        let needed = self.technique.map_or(Rating::MIN, Technique::base_rating).max(self.floor());
        let above_floor = Rating::from_tenths(needed.tenths() + SPAN_IN_TENTHS);
        above_floor.max(*Band::Hard.ratings().end()).min(*self.rating_range().end())
    }

    /// Whether a variant may lose only the givens that singles find again. That is far quicker than making
    /// it minimal and then easy enough, but it leaves no step that needs a rule about neighbours.
    pub(super) fn needs_only_singles(&self) -> bool {
        let medium = Band::Medium.ratings();
        self.floor() <= *medium.start()
            && self.ceiling() <= *medium.end()
            && !self.rules.iter().any(|rule| rule.kind.relates_neighbours())
    }

    /// Whether a puzzle of the requested kind can need this technique.
    fn can_need(&self, technique: Technique) -> bool {
        use Technique::*;
        let is_killer = self.variant == Some(Variant::Killer);
        match technique {
            CageCombinations | LastInCage | CageSingle | Innie | Outie | CagePointing
            | CageClaiming | CageSplitting | HiddenCage | InnieOutieDifference | CageBlocking => {
                is_killer
            }
            LawOfLeftovers => self.variant == Some(Variant::Jigsaw),
            ExtraRule => self.rules.iter().any(|rule| rule.kind.relates_neighbours()),
            // In a classic grid, a cheaper step has already done whatever these would do.
            CommonPeer | DirectClaiming => self.variant.is_some() || !self.rules.is_empty(),
            UniqueRectangle | UniqueLoop | Bug => {
                let adds_only_houses = |rule: &Rule| {
                    rule.kind.peer_steps().is_empty() && !rule.kind.relates_neighbours()
                };
                !is_killer && self.rules.iter().all(adds_only_houses)
            }
            NestedChain => !is_killer && !self.shape.is_overlapping() && !self.can_need(ExtraRule),
            BruteForce => false,
            _ => true,
        }
    }

    /// Why the kind of puzzle cannot be made, whatever its difficulty, if that is so.
    pub(super) fn why_no_such_kind(&self) -> Option<String> {
        let is_jigsaw = self.variant == Some(Variant::Jigsaw);
        Some(match self.rules.iter().find(|rule| !rule.kind.is_global()) {
            Some(rule) => format!("`{}` is not a rule for the whole grid", rule.name()),
            _ if self.is_variant() && self.shape.size() > Shape::CLASSIC.size() => {
                "a variant is made only up to 9x9".into()
            }
            _ if self.shape.is_overlapping()
                && (self.variant.is_some() || !self.rules.is_empty()) =>
            {
                format!("{} is made only without further rules", self.shape.description())
            }
            _ if !self.shape.has_boxes() && !is_jigsaw => {
                "a grid of this shape has no boxes".into()
            }
            _ if is_jigsaw && self.rules.iter().any(|rule| rule.kind == RuleKind::DISJOINT) => {
                "the rule `disjoint` is about the positions in boxes, and a jigsaw has none".into()
            }
            _ if self.variant == Some(Variant::Killer) && self.clues.is_some() => {
                "a killer has no givens, so their number cannot be chosen".into()
            }
            _ => return None,
        })
    }

    /// Why the requested ratings or technique make a puzzle impossible, if they do.
    pub(super) fn why_no_such_difficulty(&self) -> Option<String> {
        // A minimal puzzle needs more than full houses, unless it is tiny.
        let is_too_easy = |technique: Technique| {
            technique == Technique::FullHouse
                && self.clues.is_none()
                && self.shape == Shape::CLASSIC
        };
        let can_be_hardest = Technique::all().filter(|&technique| {
            technique.is_on_scale() && !is_too_easy(technique) && self.can_need(technique)
        });
        let (lowest, highest) = self.rating_range().into_inner();
        let mut ratings = (lowest.tenths()..=highest.tenths()).map(Rating::from_tenths);
        match self.technique {
            _ if lowest > highest => Some("no rating fits; put the lower rating first, and choose a range that suits the difficulty".into()),
            Some(technique) if !self.can_need(technique) => {
                Some(format!("no puzzle of this kind needs {technique}; choose another technique"))
            }
            Some(technique) if technique.base_rating() > highest => {
                Some(format!("a puzzle that needs {technique} is rated {} or more; ask for a harder puzzle or an easier technique", technique.base_rating()))
            }
            _ if ratings.any(|rating| {
                can_be_hardest.clone().any(|technique| technique.can_rate(rating))
            }) =>
            {
                None
            }
            _ if lowest == highest => Some(format!("no puzzle has the rating {lowest}; ask for a range of ratings")),
            _ => Some(format!("no puzzle has a rating between {lowest} and {highest}; ask for a wider range")),
        }
    }
}
