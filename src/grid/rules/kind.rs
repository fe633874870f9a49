//! The kinds of rule: their names, and the numbers and cells that each takes.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use smallvec::SmallVec;

/// A kind of rule. A puzzle stores and prints its rules in this order.
///
/// The order matters in other ways too. `KINDS` is indexed by it, and ends with `Digits`. The kinds
/// that apply to the whole grid come before `Regions`, and those that list cells come after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum RuleKind {
    NoBoxes,
    Diagonal,
    DiagonalDown,
    DiagonalUp,
    Windoku,
    Disjoint,
    AntiKnight,
    AntiKing,
    NonConsecutive,
    AllWhite,
    AllBlack,
    AllXv,
    Regions,
    Cage,
    Group,
    Sum,
    LittleKiller,
    Sandwich,
    Arrow,
    RegionSum,
    Thermo,
    Whisper,
    Renban,
    Palindrome,
    Between,
    Clone,
    White,
    Black,
    X,
    V,
    GreaterThan,
    Minimum,
    Maximum,
    Quadruple,
    Odd,
    Even,
    Digits,
}

/// The cells that a kind of rule lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExpectedCells {
    None,
    /// The order of the cells does not matter, and no cell may appear twice.
    Set,
    /// Cells in order. The number is the minimum length, 1 or 2. A path may cross itself.
    Path(usize),
    Pair,
    /// A whole row or column.
    RowOrColumn,
}

/// The names and the arguments of one kind of rule.
struct KindInfo {
    kind: RuleKind,
    name: &'static str,
    /// Other names that are accepted as input, written without dashes.
    aliases: &'static [&'static str],
    /// How many numbers the rule takes.
    number_count: RangeInclusive<usize>,
    cells: ExpectedCells,
}

const fn info(
    kind: RuleKind,
    name: &'static str,
    aliases: &'static [&'static str],
    number_count: RangeInclusive<usize>,
    cells: ExpectedCells,
) -> KindInfo {
    KindInfo { kind, name, aliases, number_count, cells }
}

const UNLIMITED: usize = usize::MAX;

#[rustfmt::skip]
static KINDS: [KindInfo; RuleKind::Digits as usize + 1] = [
    info(RuleKind::NoBoxes, "no-boxes", &["latin", "latinsquare"], 0..=0, ExpectedCells::None),
    info(RuleKind::Diagonal, "diagonal", &["diagonals", "sudokux", "xsudoku"], 0..=0, ExpectedCells::None),
    info(RuleKind::DiagonalDown, "diagonal-down", &["maindiagonal"], 0..=0, ExpectedCells::None),
    info(RuleKind::DiagonalUp, "diagonal-up", &[], 0..=0, ExpectedCells::None),
    info(RuleKind::Windoku, "windoku", &["hyper"], 0..=0, ExpectedCells::None),
    info(RuleKind::Disjoint, "disjoint", &["disjointgroups", "disjointsets"], 0..=0, ExpectedCells::None),
    info(RuleKind::AntiKnight, "anti-knight", &[], 0..=0, ExpectedCells::None),
    info(RuleKind::AntiKing, "anti-king", &[], 0..=0, ExpectedCells::None),
    info(RuleKind::NonConsecutive, "non-consecutive", &["anticonsecutive"], 0..=0, ExpectedCells::None),
    info(RuleKind::AllWhite, "all-white-dots", &[], 0..=0, ExpectedCells::None),
    info(RuleKind::AllBlack, "all-black-dots", &[], 0..=1, ExpectedCells::None),
    info(RuleKind::AllXv, "all-xv", &[], 0..=0, ExpectedCells::None),
    info(RuleKind::Regions, "regions", &["jigsaw"], 1..=UNLIMITED, ExpectedCells::None),
    info(RuleKind::Cage, "cage", &["killercage"], 1..=1, ExpectedCells::Set),
    info(RuleKind::Group, "group", &["extraregion", "alldifferent"], 0..=0, ExpectedCells::Set),
    info(RuleKind::Sum, "sum", &[], 1..=1, ExpectedCells::Path(1)),
    info(RuleKind::LittleKiller, "little-killer", &[], 1..=1, ExpectedCells::Path(1)),
    info(RuleKind::Sandwich, "sandwich", &[], 1..=1, ExpectedCells::RowOrColumn),
    info(RuleKind::Arrow, "arrow", &[], 0..=1, ExpectedCells::Path(2)),
    info(RuleKind::RegionSum, "region-sum", &["regionsumline"], 0..=0, ExpectedCells::Path(2)),
    info(RuleKind::Thermo, "thermo", &["thermometer"], 0..=0, ExpectedCells::Path(2)),
    info(RuleKind::Whisper, "whisper", &["whispers", "germanwhisper"], 0..=1, ExpectedCells::Path(2)),
    info(RuleKind::Renban, "renban", &[], 0..=0, ExpectedCells::Path(1)),
    info(RuleKind::Palindrome, "palindrome", &[], 0..=0, ExpectedCells::Path(2)),
    info(RuleKind::Between, "between", &["betweenline"], 0..=0, ExpectedCells::Path(2)),
    info(RuleKind::Clone, "clone", &[], 0..=0, ExpectedCells::Path(2)),
    info(RuleKind::White, "white", &["whitedot"], 0..=1, ExpectedCells::Pair),
    info(RuleKind::Black, "black", &["blackdot"], 0..=1, ExpectedCells::Pair),
    info(RuleKind::X, "x", &[], 0..=0, ExpectedCells::Pair),
    info(RuleKind::V, "v", &[], 0..=0, ExpectedCells::Pair),
    info(RuleKind::GreaterThan, "greater-than", &["greater"], 0..=0, ExpectedCells::Pair),
    info(RuleKind::Minimum, "minimum", &[], 0..=0, ExpectedCells::Set),
    info(RuleKind::Maximum, "maximum", &[], 0..=0, ExpectedCells::Set),
    info(RuleKind::Quadruple, "quadruple", &["quad"], 1..=UNLIMITED, ExpectedCells::Set),
    info(RuleKind::Odd, "odd", &[], 0..=0, ExpectedCells::Set),
    info(RuleKind::Even, "even", &[], 0..=0, ExpectedCells::Set),
    info(RuleKind::Digits, "digits", &[], 1..=UNLIMITED, ExpectedCells::Set),
];

/// The normalised name of every kind, followed by every normalised alias.
static NORMALISED_NAMES: LazyLock<Vec<(String, RuleKind)>> = LazyLock::new(|| {
    let names = KINDS.iter().map(|info| (info.name, info.kind));
    let aliases =
        KINDS.iter().flat_map(|info| info.aliases.iter().map(|&alias| (alias, info.kind)));
    names.chain(aliases).map(|(name, kind)| (normalise_name(name.as_bytes()), kind)).collect()
});

impl RuleKind {
    /// The kind that has this name or alias, ignoring letter case, dashes, underscores and spaces.
    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        let typed: SmallVec<[u8; 16]> = normalised_letters(name).collect();
        let typed = typed.as_slice();
        NORMALISED_NAMES.iter().find(|(known, _)| known.as_bytes() == typed).map(|&(_, kind)| kind)
    }

    /// The kind whose name is at most one typo away from `name`. Aliases are not considered.
    pub(crate) fn from_misspelt_name(name: &[u8]) -> Option<Self> {
        // A shorter name is one typo away from too many ordinary words.
        const MIN_NAME_LENGTH: usize = 5;
        let typed = normalise_name(name);
        let is_near = |(known, _): &&(String, Self)| {
            // A single typo leaves the start or the end of a name intact, which is quick to test.
            known.len() >= MIN_NAME_LENGTH
                && known.len().abs_diff(typed.len()) <= 1
                && (typed.starts_with(&known[..1]) || typed.ends_with(&known[known.len() - 2..]))
                && strsim::osa_distance(known, &typed) <= 1
        };
        NORMALISED_NAMES[..KINDS.len()].iter().find(is_near).map(|&(_, kind)| kind)
    }

    pub(crate) fn name(self) -> &'static str {
        KINDS[self as usize].name
    }

    /// How many numbers a rule of this kind takes.
    pub(super) fn number_count(self) -> RangeInclusive<usize> {
        KINDS[self as usize].number_count.clone()
    }

    pub(crate) fn cells(self) -> ExpectedCells {
        KINDS[self as usize].cells
    }

    pub(crate) fn removes_boxes(self) -> bool {
        matches!(self, Self::NoBoxes | Self::Regions)
    }

    /// Whether the rule applies to the whole grid, so that its name is enough to state it.
    pub(crate) fn is_global(self) -> bool {
        self < Self::Regions
    }
}

fn normalise_name(name: &[u8]) -> String {
    normalised_letters(name).map(char::from).collect()
}

/// The name in lower case, without dashes, underscores and spaces.
fn normalised_letters(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().filter(|byte| !matches!(byte, b' ' | b'-' | b'_')).map(u8::to_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_at_its_own_index_and_is_found_by_its_names() {
        for (index, KindInfo { kind, name: main_name, aliases, .. }) in KINDS.iter().enumerate() {
            assert_eq!(*kind as usize, index);
            for name in aliases.iter().chain([main_name]) {
                assert_eq!(RuleKind::named(name.to_uppercase().as_bytes()), Some(*kind));
            }
        }
    }
}
