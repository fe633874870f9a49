//! The kinds of rule: their names, and what each must be told.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// Rules are kept, and written, in this order.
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
pub(crate) enum CellList {
    None,
    /// Their order means nothing, and none comes twice.
    Set,
    /// In order, and at least so many. A line may cross itself.
    Path(usize),
    Pair,
    /// A whole row or column.
    Line,
}

/// What is known of one kind.
struct Row {
    kind: RuleKind,
    name: &'static str,
    /// Further names that are read, written without dashes.
    aliases: &'static [&'static str],
    /// How many numbers it takes.
    numbers: RangeInclusive<usize>,
    cells: CellList,
}

const fn row(
    kind: RuleKind,
    name: &'static str,
    aliases: &'static [&'static str],
    numbers: RangeInclusive<usize>,
    cells: CellList,
) -> Row {
    Row { kind, name, aliases, numbers, cells }
}

const MANY: usize = usize::MAX;

#[rustfmt::skip]
static KINDS: [Row; RuleKind::Digits as usize + 1] = [
    row(RuleKind::NoBoxes, "no-boxes", &["latin", "latinsquare"], 0..=0, CellList::None),
    row(RuleKind::Diagonal, "diagonal", &["diagonals", "sudokux", "xsudoku"], 0..=0, CellList::None),
    row(RuleKind::DiagonalDown, "diagonal-down", &["maindiagonal"], 0..=0, CellList::None),
    row(RuleKind::DiagonalUp, "diagonal-up", &[], 0..=0, CellList::None),
    row(RuleKind::Windoku, "windoku", &["hyper"], 0..=0, CellList::None),
    row(RuleKind::Disjoint, "disjoint", &["disjointgroups", "disjointsets"], 0..=0, CellList::None),
    row(RuleKind::AntiKnight, "anti-knight", &[], 0..=0, CellList::None),
    row(RuleKind::AntiKing, "anti-king", &[], 0..=0, CellList::None),
    row(RuleKind::NonConsecutive, "non-consecutive", &["anticonsecutive"], 0..=0, CellList::None),
    row(RuleKind::AllWhite, "all-white-dots", &[], 0..=0, CellList::None),
    row(RuleKind::AllBlack, "all-black-dots", &[], 0..=1, CellList::None),
    row(RuleKind::AllXv, "all-xv", &[], 0..=0, CellList::None),
    row(RuleKind::Regions, "regions", &["jigsaw"], 1..=MANY, CellList::None),
    row(RuleKind::Cage, "cage", &["killercage"], 1..=1, CellList::Set),
    row(RuleKind::Group, "group", &["extraregion", "alldifferent"], 0..=0, CellList::Set),
    row(RuleKind::Sum, "sum", &[], 1..=1, CellList::Path(1)),
    row(RuleKind::LittleKiller, "little-killer", &[], 1..=1, CellList::Path(1)),
    row(RuleKind::Sandwich, "sandwich", &[], 1..=1, CellList::Line),
    row(RuleKind::Arrow, "arrow", &[], 0..=1, CellList::Path(2)),
    row(RuleKind::RegionSum, "region-sum", &["regionsumline"], 0..=0, CellList::Path(2)),
    row(RuleKind::Thermo, "thermo", &["thermometer"], 0..=0, CellList::Path(2)),
    row(RuleKind::Whisper, "whisper", &["whispers", "germanwhisper"], 0..=1, CellList::Path(2)),
    row(RuleKind::Renban, "renban", &[], 0..=0, CellList::Path(1)),
    row(RuleKind::Palindrome, "palindrome", &[], 0..=0, CellList::Path(2)),
    row(RuleKind::Between, "between", &["betweenline"], 0..=0, CellList::Path(2)),
    row(RuleKind::Clone, "clone", &[], 0..=0, CellList::Path(2)),
    row(RuleKind::White, "white", &["whitedot"], 0..=1, CellList::Pair),
    row(RuleKind::Black, "black", &["blackdot"], 0..=1, CellList::Pair),
    row(RuleKind::X, "x", &[], 0..=0, CellList::Pair),
    row(RuleKind::V, "v", &[], 0..=0, CellList::Pair),
    row(RuleKind::GreaterThan, "greater-than", &["greater"], 0..=0, CellList::Pair),
    row(RuleKind::Minimum, "minimum", &[], 0..=0, CellList::Set),
    row(RuleKind::Maximum, "maximum", &[], 0..=0, CellList::Set),
    row(RuleKind::Quadruple, "quadruple", &["quad"], 1..=MANY, CellList::Set),
    row(RuleKind::Odd, "odd", &[], 0..=0, CellList::Set),
    row(RuleKind::Even, "even", &[], 0..=0, CellList::Set),
    row(RuleKind::Digits, "digits", &[], 1..=MANY, CellList::Set),
];

/// The spelling of each kind's name, and after those the spelling of each alias.
static SPELLINGS: LazyLock<Vec<(String, RuleKind)>> = LazyLock::new(|| {
    let names = KINDS.iter().map(|row| (row.name, row.kind));
    let aliases = KINDS.iter().flat_map(|row| row.aliases.iter().map(|&alias| (alias, row.kind)));
    names.chain(aliases).map(|(name, kind)| (spelling(name.as_bytes()), kind)).collect()
});

impl RuleKind {
    /// The kind of this name, whatever its letter case, dashes and spaces.
    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        let typed = spelling(name);
        SPELLINGS.iter().find(|(known, _)| *known == typed).map(|&(_, kind)| kind)
    }

    /// The kind whose name this is, or would be without one slip of the finger.
    pub(crate) fn nearly_named(name: &[u8]) -> Option<Self> {
        // One letter turns a shorter name into too many ordinary words.
        const SHORTEST: usize = 5;
        let typed = spelling(name);
        let is_near = |(known, _): &&(String, Self)| {
            // One slip leaves one end of a name as it is, which is quick to test.
            known.len() >= SHORTEST
                && known.len().abs_diff(typed.len()) <= 1
                && (typed.starts_with(&known[..1]) || typed.ends_with(&known[known.len() - 2..]))
                && strsim::osa_distance(known, &typed) <= 1
        };
        SPELLINGS[..KINDS.len()].iter().find(is_near).map(|&(_, kind)| kind)
    }

    pub(crate) fn name(self) -> &'static str {
        KINDS[self as usize].name
    }

    pub(super) fn numbers(self) -> RangeInclusive<usize> {
        KINDS[self as usize].numbers.clone()
    }

    pub(crate) fn cells(self) -> CellList {
        KINDS[self as usize].cells
    }

    pub(crate) fn removes_boxes(self) -> bool {
        matches!(self, Self::NoBoxes | Self::Regions)
    }

    /// Whether its name alone states it. Those kinds come first in the list.
    pub(crate) fn is_global(self) -> bool {
        self < Self::Regions
    }
}

/// A name in lower case, without its dashes and spaces.
fn spelling(name: &[u8]) -> String {
    let letters = name.iter().filter(|byte| !matches!(byte, b' ' | b'-' | b'_'));
    letters.map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_has_its_own_row_and_answers_to_its_names() {
        for (nth, Row { kind, name: usual, aliases, .. }) in KINDS.iter().enumerate() {
            assert_eq!(*kind as usize, nth);
            for name in aliases.iter().chain([usual]) {
                assert_eq!(RuleKind::named(name.to_uppercase().as_bytes()), Some(*kind));
            }
        }
    }
}
