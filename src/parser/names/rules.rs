//! The names of variants and rules, and the keys and values that declare them.
//!
//! A variant is identified by its description, which is the phrase that messages use for it, such
//! as "cages (killer)".

use std::collections::HashMap;
use std::sync::LazyLock;

use super::words::{Words, list_contains, normalised_name};
use crate::grid::rules::RuleKind;
use crate::parser::thresholds::MAX_TITLE_LENGTH;

/// The words that name a variant, its description, and the kinds of rule that implement it.
type Variant = (&'static str, &'static str, &'static [RuleKind]);

/// The keys whose value may name a variant.
pub(crate) const KIND: &str =
    "kind type variant variants variation rule rules ruleset mode specifictype constraints";

/// The stem of "symmetry" and "symmetric".
pub(crate) const SYMMETRY: &str = "symmetr";

/// A list of rules may be longer than a title.
pub(crate) const MAX_DECLARATION_LENGTH: usize = 2 * MAX_TITLE_LENGTH;

/// The value of a column or a key.
#[derive(Clone, Copy)]
pub(crate) enum KeyValue<'a> {
    Text(&'a [u8]),
    /// A list or an object with something in it.
    Several,
}

pub(crate) const KILLER: &str = "cages (killer)";
pub(crate) const JIGSAW: &str = "irregular boxes (jigsaw)";
const PARITY: &str = "odd and even cells";
pub(crate) const SAMURAI: &str = "overlapping grids (samurai)";

#[rustfmt::skip]
const VARIANTS: &[Variant] = &[
    ("killer killercage cage sumdoku sumocue samunamupure", KILLER, &[RuleKind::CAGE]),
    ("jigsaw irregular squiggly nonomino geometric", JIGSAW, &[RuleKind::REGIONS]),
    ("diagonal sudokux xsudoku antidiagonal", "diagonals (Sudoku X)", &[RuleKind::DIAGONAL, RuleKind::DIAGONAL_DOWN, RuleKind::DIAGONAL_UP]),
    ("windoku hyper extraregion", "extra boxes (windoku)", &[RuleKind::WINDOKU, RuleKind::GROUP]),
    ("antiknight knightsmove knightmove", "the anti-knight rule", &[RuleKind::ANTI_KNIGHT]),
    ("antiking kingsmove kingmove", "the anti-king rule", &[RuleKind::ANTI_KING]),
    ("nonconsecutive anticonsecutive consecutive", "a rule on consecutive digits", &[RuleKind::NON_CONSECUTIVE, RuleKind::ALL_WHITE]),
    ("disjoint disjointgroup disjointset", "disjoint groups", &[RuleKind::DISJOINT]),
    ("thermo thermometer", "thermometers", &[RuleKind::THERMO]),
    ("kropki", "kropki dots", &[RuleKind::WHITE, RuleKind::BLACK]),
    ("littlekiller", "little killer clues", &[RuleKind::LITTLE_KILLER]),
    ("sandwich", "sandwich clues", &[RuleKind::SANDWICH]),
    ("skyscraper xsum", "skyscraper or X-sum clues", &[]),
    ("renban", "renban lines", &[RuleKind::RENBAN]),
    ("whisper germanwhisper", "whisper lines", &[RuleKind::WHISPER]),
    ("palindrome betweenline regionsum", "lines with rules", &[RuleKind::PALINDROME, RuleKind::BETWEEN, RuleKind::REGION_SUM]),
    ("slowthermometer zipperline entropicline modularline nabner doublearrow", "lines whose rule is not known", &[]),
    ("greaterthan comparison inequality inequalities futoshiki", "greater-than signs", &[RuleKind::GREATER_THAN]),
    ("oddeven evenodd", PARITY, &[RuleKind::ODD, RuleKind::EVEN]),
    ("samurai gattai twodoku sohei", SAMURAI, &[]),
    ("latinsquare", "no boxes", &[RuleKind::NO_BOXES, RuleKind::REGIONS]),
];

/// Variants named by everyday words. These declare a rule only as the key of a list, or as an item
/// in a list of rules.
const AMBIGUOUS_VARIANTS: &[Variant] = &[
    ("region zone", JIGSAW, &[]),
    ("arrow", "arrows", &[RuleKind::ARROW]),
    ("odd even", PARITY, &[]),
    ("xv", "X and V", &[RuleKind::X, RuleKind::V]),
    ("ratio difference negative minimum maximum clone quadruple constraint", "extra rules", &[]),
];

/// The names of rules that every sudoku has.
const CLASSIC: &str = "row rows column columns col cols box boxes block blocks classic standard normal usual regular default plain basic vanilla traditional none sudoku";

/// The description of the variant that a key and its value declare.
pub(crate) fn declared_variant(key: &[u8], value: KeyValue) -> Option<&'static str> {
    let key = Words::from_name(key);
    let KeyValue::Text(text) = value else {
        return exactly_named_variant(&key)
            .or_else(|| look_up_variant(&AMBIGUOUS_WORDS, key.stem()));
    };
    let is = |list: &str| {
        list.split(' ').any(|word| text.trim_ascii().eq_ignore_ascii_case(word.as_bytes()))
    };
    match key.joined.as_str() {
        "boxes" => is("false").then_some("no boxes"),
        "specifictype" if !is("plain") => named_variant(text).or(Some("a shape of its own")),
        name if list_contains(KIND, name) => named_variant(text),
        _ => exactly_named_variant(&key).filter(|_| is_true(text) || is_map_or_cell_list(text)),
    }
}

/// The global rule that a name such as `anti_knight`, `isDiagonal` or `Hyper Sudoku` refers to. A
/// global rule applies to the whole grid and lists no cells, so its name is enough to add it.
pub(crate) fn global_rule_kind(name: &[u8]) -> Option<RuleKind> {
    // In f-puzzles, `diagonal+` and `diagonal-` are one diagonal each.
    if !name.trim_ascii_end().last().is_some_and(u8::is_ascii_alphanumeric) {
        return None;
    }
    let words = Words::from_name(name);
    let forms = [Some(&words.joined[..]), Some(words.stem()), words.joined.strip_suffix("sudoku")];
    forms
        .into_iter()
        .flatten()
        .filter_map(|form| RuleKind::named(form.as_bytes()))
        .find(|kind| kind.is_global())
}

/// A set of variants, with one bit for each item of `all_variants`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variants(u32);

impl Variants {
    /// The variants that a title, a kind or the address of a page names.
    pub(crate) fn named_in(text: &[u8]) -> Option<Self> {
        Self::named_in_words(&Words::from_name(text))
    }

    pub(crate) fn named_in_words(words: &Words) -> Option<Self> {
        // A pattern of givens may have diagonal symmetry, and "Sudoku X-wing" is a technique.
        if [SYMMETRY, "xwing"].iter().any(|other| words.joined.contains(other)) {
            return None;
        }
        let mut variants = 0;
        let mut longer_names = Vec::<&str>::new();
        for name in [3, 2, 1].into_iter().flat_map(|length| words.runs(length)) {
            // A word inside a longer name does not count: "little killer" does not name a killer.
            if let Some(variant) = look_up_variant(&VARIANT_WORDS, name)
                && !longer_names.iter().any(|longer| longer.contains(name))
            {
                variants |= Self::with_description(variant).0;
                longer_names.push(name);
            }
        }
        (variants != 0).then_some(Self(variants))
    }

    /// The set of just the variant that has this description.
    pub(crate) fn with_description(description: &str) -> Self {
        let index = all_variants().position(|&(_, known, _)| known == description);
        Self(index.map_or(0, |index| 1 << index))
    }

    /// The description of the first variant in the set.
    pub(crate) fn description(self) -> &'static str {
        self.table_rows().next().map_or("extra rules", |&(_, description, _)| description)
    }

    /// The set without the variant that has this description, unless that leaves it empty.
    pub(crate) fn without(self, description: &str) -> Option<Self> {
        Some(Self(self.0 & !Self::with_description(description).0)).filter(|rest| rest.0 != 0)
    }

    /// For each variant, the rules that make a puzzle one of its kind.
    pub(crate) fn kinds(self) -> impl Iterator<Item = &'static [RuleKind]> {
        self.table_rows().map(|&(.., kinds)| kinds)
    }

    /// The global rules among these variants, which can be added by name alone.
    pub(crate) fn global_rule_kinds(self) -> impl Iterator<Item = RuleKind> {
        self.kinds().filter_map(|kinds| kinds.first().copied()).filter(|kind| kind.is_global())
    }

    fn table_rows(self) -> impl Iterator<Item = &'static Variant> {
        all_variants()
            .enumerate()
            .filter(move |(index, _)| self.0 >> index & 1 == 1)
            .map(|(_, row)| row)
    }
}

fn all_variants() -> impl Iterator<Item = &'static Variant> {
    VARIANTS.iter().chain(AMBIGUOUS_VARIANTS)
}

/// The description of the variant that a text names.
pub(crate) fn named_variant(text: &[u8]) -> Option<&'static str> {
    Variants::named_in(text).map(Variants::description)
}

/// The variant that a key names with nothing else, as `isKiller` does.
pub(crate) fn exactly_named_variant(key: &Words) -> Option<&'static str> {
    look_up_variant(&VARIANT_WORDS, key.stem())
}

/// The variant that one item in a list of rules names.
pub(crate) fn listed_variant(name: &[u8]) -> Option<&'static str> {
    let name = normalised_name(name);
    look_up_variant(&VARIANT_WORDS, &name).or_else(|| look_up_variant(&AMBIGUOUS_WORDS, &name))
}

/// The names in a list of rules, without those that every sudoku has. An item is split at spaces
/// only if it is not a known name as a whole.
pub(crate) fn split_rule_list(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    let items = list.split(|byte| b",;+&".contains(byte)).flat_map(move |item| {
        let words = item.split(u8::is_ascii_whitespace).filter(|word| *word != b"and");
        if is_known(item) { vec![item] } else { words.collect() }
    });
    let names = items.map(|item| item.trim_ascii().strip_suffix(b".").unwrap_or(item.trim_ascii()));
    names.filter(|name| !is_classic_rule(name))
}

/// Whether a value is a list of rule names, as opposed to prose. Under the key `rules`, a single
/// unknown name counts too.
pub(crate) fn is_list_of_rules(key: &[u8], value: &[u8]) -> bool {
    if !list_contains(KIND, &normalised_name(key)) || value.len() > MAX_DECLARATION_LENGTH {
        return false;
    }
    let (known, unknown): (Vec<_>, Vec<_>) =
        split_rule_list(value).partition(|name| is_known(name));
    let is_word = |name: &&[u8]| {
        name.len() > 1 && name.iter().all(|byte| byte.is_ascii_alphabetic() || *byte == b'-')
    };
    match (known.len(), &unknown[..]) {
        (0, [only]) => {
            is_word(only)
                && (key.trim_ascii() == b"rules"
                    || RuleKind::from_misspelt_name(only).is_some_and(RuleKind::is_global))
        }
        (known, unknown) => known > 0 && unknown.len() <= known,
    }
}

fn is_known(name: &[u8]) -> bool {
    global_rule_kind(name).is_some() || listed_variant(name).is_some()
}

/// Whether an item in a list of rules is empty, or names a rule that every sudoku has.
pub(crate) fn is_classic_rule(text: &[u8]) -> bool {
    text.is_empty()
        || list_contains(CLASSIC, &normalised_name(text)) && text[0].is_ascii_alphabetic()
}

pub(crate) fn is_true(value: &[u8]) -> bool {
    [&b"true"[..], b"yes", b"1"].iter().any(|word| value.trim_ascii().eq_ignore_ascii_case(word))
}

/// Whether a value is a map or a list of cells, rather than a word or a number.
fn is_map_or_cell_list(text: &[u8]) -> bool {
    text.iter().filter(|byte| byte.is_ascii_digit()).count() > 3
}

/// Maps each word for a variant to that variant's description.
type WordIndex = HashMap<&'static str, &'static str>;

static VARIANT_WORDS: LazyLock<WordIndex> = LazyLock::new(|| build_index(VARIANTS));
static AMBIGUOUS_WORDS: LazyLock<WordIndex> = LazyLock::new(|| build_index(AMBIGUOUS_VARIANTS));

fn build_index(table: &[Variant]) -> WordIndex {
    table
        .iter()
        .flat_map(|&(words, variant, _)| words.split(' ').map(move |word| (word, variant)))
        .collect()
}

fn look_up_variant(words: &WordIndex, word: &str) -> Option<&'static str> {
    let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("sudoku")];
    forms.into_iter().flatten().find_map(|form| words.get(form).copied())
}
