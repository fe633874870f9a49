//! The difficulty scale: ratings and bands.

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

    /// The rating with this many tenths, capped at [`Rating::MAX`].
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

    /// The band's name, such as `easy`.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "diabolical"][self as usize]
    }

    /// The ratings that the band covers.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        let (lowest, highest) = [(0, 14), (15, 24), (25, 49), (50, Rating::MAX.0)][self as usize];
        Rating(lowest)..=Rating(highest)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Band {
    type Err = ScaleError;

    fn from_str(text: &str) -> Result<Self, ScaleError> {
        find_by_name(text, Self::all(), Self::name)
    }
}

/// Compares two names, ignoring letter case, separators between words, and a plural `s`.
pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    let letters = |name: &str| name.replace(['-', '_', ' ', '/'], "").to_ascii_lowercase();
    letters(a).trim_end_matches('s') == letters(b).trim_end_matches('s')
}

/// The item of `all` whose name is `text`, or an error that lists the valid names.
pub(super) fn find_by_name<T: Copy>(
    text: &str,
    all: impl Iterator<Item = T> + Clone,
    name: fn(T) -> &'static str,
) -> Result<T, ScaleError> {
    let expected = || ScaleError {
        expected: format!("one of {}", all.clone().map(name).collect::<Vec<_>>().join(", ")),
    };
    all.clone().find(|&known| is_same_name(name(known), text)).ok_or_else(expected)
}
