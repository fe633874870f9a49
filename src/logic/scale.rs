//! The difficulty scale: ratings, bands and the names of techniques.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A text that is not a rating, a band or a technique.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct ScaleError {
    expected: String,
}

/// A difficulty on the extended Sudoku Explainer scale, in steps of 0.1.
///
/// ```
/// use sudoku::logic::{Band, Rating};
///
/// let rating: Rating = "7.2".parse()?;
/// assert_eq!((rating.tenths(), rating.band()), (72, Band::Diabolical));
/// # Ok::<(), sudoku::logic::ScaleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// The rating of a full grid.
    pub const MIN: Self = Self(0);
    /// The rating of a puzzle that no technique can advance.
    pub const MAX: Self = Self(200);

    /// The rating of so many tenths, up to [`Rating::MAX`].
    pub const fn from_tenths(tenths: u8) -> Self {
        if tenths > Self::MAX.0 { Self::MAX } else { Self(tenths) }
    }

    /// The rating in tenths: 72 for 7.2.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The band that the rating falls in.
    pub fn band(self) -> Band {
        Band::ALL
            .into_iter()
            .find(|band| band.ratings().contains(&self))
            .unwrap_or(Band::Diabolical)
    }

    pub(super) const fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl FromStr for Rating {
    type Err = ScaleError;

    fn from_str(text: &str) -> Result<Self, ScaleError> {
        let tenths = text.trim().parse::<f64>().ok().map(|rating| 10.0 * rating);
        let tenths =
            tenths.filter(|&tenths| tenths >= 0.0 && (tenths - tenths.round()).abs() < 1e-6);
        let expected =
            || ScaleError { expected: "a rating with at most one decimal, such as 4.5".into() };
        tenths.map(|tenths| Self::from_tenths(tenths.round() as u8)).ok_or_else(expected)
    }
}

/// A broad level of difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Band {
    /// Below 1.5.
    Easy,
    /// Below 2.5.
    Medium,
    /// Below 5.0.
    Hard,
    /// From 5.0.
    Diabolical,
}

impl Band {
    const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    /// Every band, from the easiest.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter()
    }

    /// Its name, such as `easy`.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "diabolical"][self as usize]
    }

    /// The ratings that it covers.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        let (lowest, highest) = [(0, 14), (15, 24), (25, 49), (50, Rating::MAX.0)][self as usize];
        Rating(lowest)..=Rating(highest)
    }
}

/// Declares the techniques: for each its name, its title in prose, and the ratings it can have.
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

            /// Every technique, roughly from the easiest.
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                Self::ALL.iter().copied()
            }

            /// Its name for programs, such as `x-wing`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Whether a step of this technique can have this rating.
            pub const fn can_rate(self, rating: Rating) -> bool {
                match self { $(Self::$variant => matches!(rating.0, $ratings),)* }
            }

            pub(crate) const fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }
        }
    };
}

techniques! {
    FullHouse "full-house" "Last empty cell" 10,
    HiddenSingle "hidden-single" "Hidden single" 12 | 15,
    DirectPointing "direct-pointing" "Direct pointing" 17,
    DirectClaiming "direct-claiming" "Direct claiming" 19,
    DirectHiddenPair "direct-hidden-pair" "Direct hidden pair" 20,
    NakedSingle "naked-single" "Naked single" 23,
    DirectHiddenTriplet "direct-hidden-triplet" "Direct hidden triplet" 25,
    Pointing "pointing" "Pointing" 26,
    Claiming "claiming" "Claiming" 28,
    NakedPair "naked-pair" "Naked pair" 30,
    XWing "x-wing" "X-wing" 32,
    HiddenPair "hidden-pair" "Hidden pair" 34,
    NakedTriplet "naked-triplet" "Naked triplet" 36,
    Swordfish "swordfish" "Swordfish" 38,
    HiddenTriplet "hidden-triplet" "Hidden triplet" 40,
    Skyscraper "skyscraper" "Skyscraper" 40,
    TwoStringKite "two-string-kite" "Two-string kite" 41,
    TurbotCrane "turbot-crane" "Turbot crane" 42,
    XyWing "xy-wing" "XY-wing" 42,
    GroupedStrongLinks "grouped-strong-links" "Two grouped strong links" 43,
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
    YCycle "y-cycle" "Y-cycle" 65..=75,
    XChain "x-chain" "X-chain" 66..=76,
    MixedCycle "mixed-cycle" "Mixed cycle" 70..=80,
    ForcingChain "forcing-chain" "Forcing chain" 70..=80,
    AlignedTripletExclusion "aligned-triplet-exclusion" "Aligned triplet exclusion" 75,
    Nishio "nishio" "Nishio" 75..=86,
    CellForcingChain "cell-forcing-chain" "Cell forcing chain" 80..=94,
    RegionForcingChain "region-forcing-chain" "Region forcing chain" 80..=94,
    DynamicChain "dynamic-chain" "Dynamic forcing chain" 85..=102,
    DynamicPlusChain "dynamic-plus-chain" "Dynamic forcing chain with patterns" 90..=107,
    NestedChain "nested-chain" "Nested forcing chain" 95..=140,
    BruteForce "brute-force" "Trial and error" 200,
}

impl Technique {
    /// Whether it is one of the three kinds of single.
    pub const fn is_single(self) -> bool {
        matches!(self, Self::FullHouse | Self::HiddenSingle | Self::NakedSingle)
    }

    /// The least that a step of this technique is worth.
    pub(crate) const fn base_rating(self) -> Rating {
        const BASES: [Rating; Technique::ALL.len()] = {
            let (mut bases, mut nth) = ([Rating::MIN; Technique::ALL.len()], 0);
            while nth < bases.len() {
                while !Technique::ALL[nth].can_rate(bases[nth]) {
                    bases[nth].0 += 1;
                }
                nth += 1;
            }
            bases
        };
        BASES[self as usize]
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Band {
    type Err = ScaleError;

    fn from_str(text: &str) -> Result<Self, ScaleError> {
        by_name(text, Self::all(), Self::name)
    }
}

impl FromStr for Technique {
    type Err = ScaleError;

    fn from_str(text: &str) -> Result<Self, ScaleError> {
        by_name(text, Self::all(), Self::name)
    }
}

/// Letter case, spaces and hyphens make no difference.
fn by_name<T: Copy>(
    text: &str,
    all: impl Iterator<Item = T> + Clone,
    name: fn(T) -> &'static str,
) -> Result<T, ScaleError> {
    let letters = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
    let expected = || ScaleError {
        expected: format!("one of {}", all.clone().map(name).collect::<Vec<_>>().join(", ")),
    };
    all.clone().find(|&known| letters(name(known)) == letters(text)).ok_or_else(expected)
}
