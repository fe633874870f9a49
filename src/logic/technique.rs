//! The techniques: their names, and the ratings that their steps can have.

use std::fmt;
use std::str::FromStr;

use super::scale::{Rating, ScaleError, find_by_name, is_same_name};

/// Declares the techniques. Each line has the variant, its name for programs, the title that
/// players know it by, and a pattern for the ratings that it can have, in tenths.
macro_rules! techniques {
    ($($variant:ident $name:literal $title:literal $ratings:pat,)*) => {
        /// A way in which a person can place a digit or remove a candidate.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($title, ", named `", $name, "`.")] $variant,)*
        }

        impl Technique {
            const ALL: &[Self] = &[$(Self::$variant),*];

            /// The techniques of the scale, roughly from the easiest, then those used only in
            /// hints.
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                Self::ALL.iter().copied()
            }

            /// The technique's name for programs, such as `x-wing`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Whether a step of this technique can have this rating.
            pub const fn can_rate(self, rating: Rating) -> bool {
                match self { $(Self::$variant => matches!(rating.tenths(), $ratings),)* }
            }

            pub(crate) const fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }
        }
    };
}

techniques! {
    FullHouse "full-house" "Full house" 10,
    CageCombinations "cage-combinations" "Cage combinations" 11 | 13 | 16 | 22 | 31,
    LastInCage "last-in-cage" "Last cell of a cage" 12,
    HiddenSingle "hidden-single" "Hidden single" 12 | 15,
    CageSingle "cage-single" "Hidden single in a cage" 13 | 25,
    Innie "innie" "Innie" 14 | 18 | 20 | 22,
    Outie "outie" "Outie" 14 | 18 | 20 | 22,
    ExtraRule "extra-rule" "Extra rule" 14 | 29,
    DirectPointing "direct-pointing" "Direct pointing" 17,
    DirectClaiming "direct-claiming" "Direct claiming" 19,
    DirectHiddenPair "direct-hidden-pair" "Direct hidden pair" 20,
    NakedSingle "naked-single" "Naked single" 23,
    DirectHiddenTriplet "direct-hidden-triplet" "Direct hidden triple" 25,
    Pointing "pointing" "Pointing" 26,
    CagePointing "cage-pointing" "Cage pointing" 27,
    Claiming "claiming" "Claiming" 28,
    CommonPeer "common-peer" "Common peer" 29,
    CageSplitting "cage-splitting" "Cage splitting" 30 | 33 | 35 | 38 | 41 | 44 | 50 | 53,
    HiddenCage "hidden-cage" "Hidden cage" 30 | 33 | 35 | 38 | 41 | 44 | 50 | 51 | 53 | 54,
    NakedPair "naked-pair" "Naked pair" 30,
    XWing "x-wing" "X-wing" 32,
    CageClaiming "cage-claiming" "Cage claiming" 32,
    LawOfLeftovers "law-of-leftovers" "Law of leftovers" 33..=38,
    InnieOutieDifference "innie-outie-difference" "Innie-outie difference" 33 | 36 | 43 | 46 | 53 | 56,
    HiddenPair "hidden-pair" "Hidden pair" 34,
    NakedTriplet "naked-triplet" "Naked triple" 36,
    CageBlocking "cage-blocking" "Cage blocking" 37,
    Swordfish "swordfish" "Swordfish" 38,
    HiddenTriplet "hidden-triplet" "Hidden triple" 40,
    Skyscraper "skyscraper" "Skyscraper" 40,
    TwoStringKite "two-string-kite" "Two-string kite" 41,
    TurbotCrane "turbot-crane" "Turbot fish" 42,
    XyWing "xy-wing" "XY-wing" 42,
    GroupedStrongLinks "grouped-strong-links" "Grouped X-chain" 43,
    XyzWing "xyz-wing" "XYZ-wing" 44,
    UniqueRectangle "unique-rectangle" "Unique rectangle" 45..=48,
    UniqueLoop "unique-loop" "Unique loop" 46..=53,
    NakedQuad "naked-quad" "Naked quad" 50,
    Jellyfish "jellyfish" "Jellyfish" 52,
    HiddenQuad "hidden-quad" "Hidden quad" 54,
    ThreeStrongLinks "three-strong-links" "Three strong links" 54..=57,
    WxyzWing "wxyz-wing" "WXYZ-wing" 55..=56,
    Bug "bug" "Bivalue universal grave" 56..=62,
    VwxyzWing "vwxyz-wing" "VWXYZ-wing" 62..=64,
    AlignedPairExclusion "aligned-pair-exclusion" "Aligned pair exclusion" 62,
    XCycle "x-cycle" "X-cycle" 65..=75,
    YCycle "y-cycle" "Closed XY-chain" 65..=75,
    XChain "x-chain" "X-chain" 66..=76,
    MixedCycle "mixed-cycle" "Continuous nice loop" 70..=80,
    ForcingChain "forcing-chain" "Forcing chain" 70..=80,
    AlignedTripletExclusion "aligned-triplet-exclusion" "Aligned triple exclusion" 75,
    Nishio "nishio" "Nishio" 75..=86,
    CellForcingChain "cell-forcing-chain" "Cell forcing chain" 80..=94,
    RegionForcingChain "region-forcing-chain" "Region forcing chain" 80..=94,
    DynamicChain "dynamic-chain" "Dynamic forcing chain" 85..=102,
    DynamicPlusChain "dynamic-plus-chain" "Dynamic forcing chain with patterns" 90..=107,
    NestedChain "nested-chain" "Nested forcing chain" 95..=140,
    BruteForce "brute-force" "Trial and error" 200,
    // The remaining techniques are not on the scale. Each is rated about the same as the scale's
    // steps of similar difficulty.
    RemotePairs "remote-pairs" "Remote pairs" 40,
    EmptyRectangle "empty-rectangle" "Empty rectangle" 43,
    FinnedXWing "finned-x-wing" "Finned X-wing" 43,
    WWing "w-wing" "W-wing" 44,
    SimpleColouring "simple-colouring" "Simple colouring" 50,
    FinnedSwordfish "finned-swordfish" "Finned swordfish" 54,
    FinnedJellyfish "finned-jellyfish" "Finned jellyfish" 54,
    XyChain "xy-chain" "XY-chain" 55,
    AlsXz "als-xz" "ALS-XZ" 62,
}

/// Other names that players use for the techniques.
const SYNONYMS: &[(Technique, &[&str])] = &[
    (Technique::FullHouse, &["last digit", "last empty cell"]),
    (Technique::HiddenSingle, &["unique candidate"]),
    (Technique::NakedSingle, &["sole candidate"]),
    (
        Technique::Pointing,
        &["pointing pair", "pointing triple", "locked candidates", "locked candidates 1"],
    ),
    (Technique::Claiming, &["box/line reduction", "claiming pair", "locked candidates 2"]),
    (Technique::Innie, &["rule of 45"]),
    (Technique::CagePointing, &["cage/unit overlap"]),
    (Technique::CommonPeer, &["common peer elimination", "cpe"]),
    (Technique::CageSplitting, &["cage split"]),
    (Technique::LawOfLeftovers, &["leftovers"]),
    (Technique::TwoStringKite, &["2-string kite", "kite"]),
    (Technique::XyWing, &["y-wing"]),
    (Technique::UniqueRectangle, &["ur", "uniqueness test"]),
    (Technique::NakedQuad, &["naked quadruple"]),
    (Technique::HiddenQuad, &["hidden quadruple"]),
    (Technique::Bug, &["bug+1"]),
    (Technique::AlignedPairExclusion, &["ape"]),
    (Technique::ForcingChain, &["discontinuous nice loop", "alternating inference chain", "aic"]),
    (Technique::Nishio, &["nishio forcing chain"]),
    (Technique::RegionForcingChain, &["unit forcing chain"]),
    (Technique::EmptyRectangle, &["rectangle elimination"]),
    (Technique::FinnedXWing, &["sashimi x-wing", "finned fish"]),
    (
        Technique::SimpleColouring,
        &["simple coloring", "simple colors", "simple colours", "singles chain"],
    ),
    (Technique::FinnedSwordfish, &["sashimi swordfish"]),
    (Technique::FinnedJellyfish, &["sashimi jellyfish"]),
    (Technique::AlsXz, &["almost locked sets", "als"]),
];

impl Technique {
    /// Whether ratings and explanations use this technique. The others are only for hints.
    pub const fn is_on_scale(self) -> bool {
        self as u8 <= Self::BruteForce as u8
    }

    /// Whether this is one of the three kinds of single.
    pub const fn is_single(self) -> bool {
        matches!(self, Self::FullHouse | Self::HiddenSingle | Self::NakedSingle)
    }

    /// The lowest rating that a step of this technique can have.
    pub(crate) const fn base_rating(self) -> Rating {
        const BASES: [Rating; Technique::ALL.len()] = {
            let mut bases = [Rating::MIN; Technique::ALL.len()];
            let mut index = 0;
            while index < bases.len() {
                while !Technique::ALL[index].can_rate(bases[index]) {
                    bases[index] = bases[index].plus(1);
                }
                index += 1;
            }
            bases
        };
        BASES[self as usize]
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Also accepts the usual synonyms, such as `naked-triple`, `y-wing` and `pointing-pair`.
impl FromStr for Technique {
    type Err = ScaleError;

    fn from_str(text: &str) -> Result<Self, ScaleError> {
        let titles = Self::all().map(|technique| (technique, technique.title()));
        let synonyms = SYNONYMS
            .iter()
            .flat_map(|&(technique, names)| names.iter().map(move |&name| (technique, name)));
        find_by_name(text, Self::all(), Self::name).or_else(|unknown| {
            let known = titles.chain(synonyms).find(|(_, name)| is_same_name(name, text));
            known.map(|(technique, _)| technique).ok_or(unknown)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_title_and_synonym_parses_as_its_own_technique() {
        for technique in Technique::all() {
            assert_eq!(technique.title().parse(), Ok(technique));
        }
        for &(technique, names) in SYNONYMS {
            assert!(names.iter().all(|name| name.parse() == Ok(technique)), "{names:?}");
        }
    }
}
