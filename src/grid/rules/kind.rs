//! The kinds of rule, and how a name is matched to one.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::definition::{Check, Definition, ExpectedCells, HouseFamily};
use super::definitions::FAMILIES;

/// A kind of rule, as the position of its definition among all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleKind(u8);

const KIND_COUNT: usize = {
    let (mut count, mut family) = (0, 0);
    while family < FAMILIES.len() {
        count += FAMILIES[family].len();
        family += 1;
    }
    count
};

/// The definitions of all the families in one list.
const DEFINITIONS: &[&Definition; KIND_COUNT] = &{
    let mut all = [&FAMILIES[0][0]; KIND_COUNT];
    let (mut index, mut family, mut member) = (0, 0, 0);
    while index < KIND_COUNT {
        all[index] = &FAMILIES[family][member];
        (index, member) = (index + 1, member + 1);
        if member == FAMILIES[family].len() {
            (family, member) = (family + 1, 0);
        }
    }
    all
};

/// The kinds that other code refers to, such as that which draws rules or reads the formats of other
/// programs. A new kind needs no constant until such code does.
impl RuleKind {
    pub(crate) const NO_BOXES: Self = Self::defined_as("no-boxes");
    pub(crate) const DIAGONAL: Self = Self::defined_as("diagonal");
    pub(crate) const DIAGONAL_DOWN: Self = Self::defined_as("diagonal-down");
    pub(crate) const DIAGONAL_UP: Self = Self::defined_as("diagonal-up");
    pub(crate) const WINDOKU: Self = Self::defined_as("windoku");
    pub(crate) const DISJOINT: Self = Self::defined_as("disjoint");
    pub(crate) const ANTI_KNIGHT: Self = Self::defined_as("anti-knight");
    pub(crate) const ANTI_KING: Self = Self::defined_as("anti-king");
    pub(crate) const NON_CONSECUTIVE: Self = Self::defined_as("non-consecutive");
    pub(crate) const ALL_WHITE: Self = Self::defined_as("all-white-dots");
    pub(crate) const ALL_BLACK: Self = Self::defined_as("all-black-dots");
    pub(crate) const ALL_XV: Self = Self::defined_as("all-xv");
    pub(crate) const REGIONS: Self = Self::defined_as("regions");
    pub(crate) const CAGE: Self = Self::defined_as("cage");
    pub(crate) const GROUP: Self = Self::defined_as("group");
    pub(crate) const SUM: Self = Self::defined_as("sum");
    pub(crate) const LITTLE_KILLER: Self = Self::defined_as("little-killer");
    pub(crate) const SANDWICH: Self = Self::defined_as("sandwich");
    pub(crate) const ARROW: Self = Self::defined_as("arrow");
    pub(crate) const REGION_SUM: Self = Self::defined_as("region-sum");
    pub(crate) const THERMO: Self = Self::defined_as("thermo");
    pub(crate) const WHISPER: Self = Self::defined_as("whisper");
    pub(crate) const RENBAN: Self = Self::defined_as("renban");
    pub(crate) const PALINDROME: Self = Self::defined_as("palindrome");
    pub(crate) const BETWEEN: Self = Self::defined_as("between");
    pub(crate) const CLONE: Self = Self::defined_as("clone");
    pub(crate) const WHITE: Self = Self::defined_as("white");
    pub(crate) const BLACK: Self = Self::defined_as("black");
    pub(crate) const X: Self = Self::defined_as("x");
    pub(crate) const V: Self = Self::defined_as("v");
    pub(crate) const GREATER_THAN: Self = Self::defined_as("greater-than");
    pub(crate) const MINIMUM: Self = Self::defined_as("minimum");
    pub(crate) const MAXIMUM: Self = Self::defined_as("maximum");
    pub(crate) const QUADRUPLE: Self = Self::defined_as("quadruple");
    pub(crate) const ODD: Self = Self::defined_as("odd");
    pub(crate) const EVEN: Self = Self::defined_as("even");
    pub(crate) const DIGITS: Self = Self::defined_as("digits");

    /// The kind that has this name. A constant that names no kind does not compile.
    const fn defined_as(name: &str) -> Self {
        let mut index = 0;
        while !DEFINITIONS[index].name.eq_ignore_ascii_case(name) {
            index += 1;
        }
        Self(index as u8)
    }
}

/// The normalised name of every kind, followed by every normalised alias.
static NORMALISED_NAMES: LazyLock<Vec<(String, RuleKind)>> = LazyLock::new(|| {
    let all = || (0..KIND_COUNT as u8).map(RuleKind);
    let names = all().map(|kind| (kind.name(), kind));
    let aliases =
        all().flat_map(|kind| kind.definition().aliases.iter().map(move |&alias| (alias, kind)));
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
        NORMALISED_NAMES[..KIND_COUNT].iter().find(is_near).map(|&(_, kind)| kind)
    }

    /// Whether a sentence is the meaning of some kind of rule, with any number.
    pub(crate) fn is_meaning(sentence: &str) -> bool {
        DEFINITIONS.iter().any(|definition| match definition.meaning.split_once("{}") {
            Some((start, end)) => {
                let number = sentence.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
                number.is_some_and(|number| number.parse::<u16>().is_ok())
            }
            None => sentence == definition.meaning,
        })
    }

    #[inline]
    pub(super) fn definition(self) -> &'static Definition {
        DEFINITIONS[usize::from(self.0)]
    }

    pub(crate) fn name(self) -> &'static str {
        self.definition().name
    }

    /// The houses that a rule of this kind adds to the grid.
    pub(crate) fn houses(self) -> &'static [HouseFamily] {
        self.definition().houses
    }

    /// The steps between the cells that a rule of this kind makes peers.
    pub(crate) fn peer_steps(self) -> &'static [(isize, isize)] {
        self.definition().peer_steps
    }

    /// Whether the rule says something of each cell by itself, or of each with its neighbours.
    pub(crate) fn is_for_each_cell(self) -> bool {
        matches!(self.definition().check, Check::EachCell(_) | Check::EachPair(_))
    }

    /// Whether the rule is for the whole grid, and says which digits neighbours may have.
    pub(crate) fn relates_neighbours(self) -> bool {
        self.is_global() && !matches!(self.definition().check, Check::Geometry)
    }

    pub(crate) fn removes_boxes(self) -> bool {
        matches!(self, Self::NO_BOXES | Self::REGIONS)
    }

    pub(crate) fn lists_cells(self) -> bool {
        self.definition().cells != ExpectedCells::None
    }

    /// Whether the rule applies to the whole grid, so that its name is enough to state it.
    pub(crate) fn is_global(self) -> bool {
        !self.lists_cells() && self != Self::REGIONS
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
    fn each_kind_has_a_meaning_and_is_found_by_its_own_names() {
        for (index, Definition { name, aliases, meaning, .. }) in (0..).zip(DEFINITIONS) {
            assert!(meaning.ends_with('.'), "{name}");
            for name in aliases.iter().chain([name]) {
                assert_eq!(RuleKind::named(name.to_uppercase().as_bytes()), Some(RuleKind(index)));
            }
        }
    }
}
